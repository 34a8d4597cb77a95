"""The queries of meetings. A round is a row of `challenges`, and its answers are attempts."""
