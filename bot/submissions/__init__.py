"""What `check`, `debug`, `review` and the message command share: taking in output or code, and the verdict on it."""
