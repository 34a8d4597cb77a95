"""Queries on challenges, the answers to them, and the puzzles that wait to become challenges."""
