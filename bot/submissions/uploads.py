"""A member's file: a program, or what it printed."""

from pathlib import PurePath

import discord

from bot.core import downloads
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.errors import RefusalError
from solver.limits import MAX_SOURCE_BYTES
from solver.tutor.review.syntax.recognition import is_source_file

_PICTURES = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".heic", ".tif", ".tiff"}
_HOW = "Paste the text, or send a text file, such as `hanoi.py` or the one that `./program > output.txt` makes."
_A_PICTURE = f"{downloads.A_PICTURE} {_HOW}"


async def text_of(interaction: Interaction, services: Services, file: discord.Attachment) -> str:
    content = await downloads.read(interaction, services, file, _HOW)
    return content.text


def screen(file: discord.Attachment) -> None:
    """Refuse what can be refused without a download."""
    if is_picture(file):
        raise RefusalError(_A_PICTURE)
    if is_source_file(file.filename):
        screen_code(file)
    if file.size > downloads.MAX_BYTES:
        raise RefusalError("That file is over the limit of 1 MB. Try 4 discs, which show any mistake that I know.")


def screen_code(file: discord.Attachment) -> None:
    if is_picture(file):
        raise RefusalError(_A_PICTURE)
    if file.size > 2 * MAX_SOURCE_BYTES + 2:  # in UTF-16 it is twice as long
        raise RefusalError("That file is over the limit of 32 kB for code. Send only the Hanoi function.")


def is_picture(file: discord.Attachment) -> bool:
    return PurePath(file.filename).suffix.lower() in _PICTURES or (file.content_type or "").startswith("image/")
