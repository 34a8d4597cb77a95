"""Reviewing a program from its source."""
