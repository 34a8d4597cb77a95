"""Fetching a member's file as text."""

import asyncio
import re

import aiohttp
import discord

from bot.core import replies
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.errors import RefusalError
from solver.notation.encoding import Decoded, decoded

MAX_BYTES = 1 << 20
A_PICTURE = "That is a picture, and I read only text."
_PICTURE_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")
_BINARY_STARTS = (b"%PDF", b"PK\x03\x04", b"\x7fELF", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"{\\rtf")


async def read(interaction: Interaction, services: Services, file: discord.Attachment, advice: str) -> Decoded:
    """Check its size first. This defers, since the download may be slow. `advice` says what to send instead."""
    await replies.defer(interaction)
    try:
        async with asyncio.timeout(20):
            data = await file.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise RefusalError("I could not download that file from Discord. Send it again.") from None
    if data.startswith(_PICTURE_STARTS):
        raise RefusalError(f"{A_PICTURE} {advice}")
    content = await services.worker.run(interaction, decoded, data)
    if data.startswith(_BINARY_STARTS) or len(re.findall("[\x01-\x06\x0e-\x1a]", content.text[:2000])) > 10:
        raise RefusalError(f"That is not a plain text file. {advice}")
    return content
