"""Embeds, buttons and pictures: values in, messages out, and no I/O."""
