"""The scheduled puzzle: its timetable, and making each day's challenge. `posting` sends it."""
