"""Queries on challenges, attempts and hints."""
