"""`/hanoi help`."""

from discord import app_commands

from bot import replies
from bot.routing import Interaction, answered
from bot.ui import help


@app_commands.command(name="help")
@answered
async def show(interaction: Interaction) -> None:
    """The rules of the puzzle, and an example of each command."""
    await replies.send(interaction, help.card(), private=True)
