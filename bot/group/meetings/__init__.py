"""A live meeting: the whole room on one puzzle, round after round."""
