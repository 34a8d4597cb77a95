"""The scheduled puzzle, and everything else that the bot posts unasked."""
