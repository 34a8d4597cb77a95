"""Puzzles for a channel: setting, answering and ending them."""
