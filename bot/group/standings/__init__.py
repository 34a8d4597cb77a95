"""Leaderboards, records, seasons and the export."""
