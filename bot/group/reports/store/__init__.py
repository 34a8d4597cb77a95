"""Queries for the standings, the report and the export."""
