"""Readers for matrices, positions, move lists and numbers as people type and paste them."""
