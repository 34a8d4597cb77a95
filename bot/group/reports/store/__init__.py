"""Queries for the report and the export."""
