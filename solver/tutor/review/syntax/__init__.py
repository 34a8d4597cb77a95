"""From source text to the functions of a small language of our own."""
