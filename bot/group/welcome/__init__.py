"""Greeting a server that has just added the bot, and setting it up in one form."""
