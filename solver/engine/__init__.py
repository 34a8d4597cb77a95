"""Solving a puzzle, and using the solution. Start with `plan` and `three_pegs`."""
