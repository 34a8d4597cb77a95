"""The kinds of task: making, asking and marking them. Nothing here knows of Discord or the database."""
