"""Checking the moves or the code in any message, from its Apps menu."""
