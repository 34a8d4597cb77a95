"""The puzzles that an organiser has lined up for the schedule."""
