"""Searching for the fewest edits that make a followed function right."""
