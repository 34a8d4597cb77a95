"""The rules of challenges: making puzzles, marking, scoring and timetables. The clock and the dice are passed in."""
