"""Hanoi Bot: the Discord side. The mathematics is in `solver`."""
