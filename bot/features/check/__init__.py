"""Checking a list of moves or a total."""
