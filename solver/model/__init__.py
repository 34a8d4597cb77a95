"""What a puzzle is. Nothing here reads text or solves anything."""
