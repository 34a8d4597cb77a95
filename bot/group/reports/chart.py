"""The report's chart."""

import io
import unicodedata
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from bot.group.reports.rules import Tally

CHARTED = 10  # the latest challenges; more would be too small to read on a phone

# Pixels
_WIDTH = 600
_MARGIN = 16
_INNER_WIDTH = _WIDTH - 2 * _MARGIN
_LEGEND_HEIGHT = 50
_ROW_HEIGHT = 58

_BACKGROUND = "#1d2130"
_TEXT = "#eef1f8"
_TRIED = "#69728f"
_SOLVED = "#5cdba6"


def chart(tallies: Sequence[Tally]) -> bytes:
    """Draw a bar for each challenge, under its title: those who tried, and within it those who solved."""
    shown = tallies[-CHARTED:]
    image = Image.new("RGB", (_WIDTH, _LEGEND_HEIGHT + _ROW_HEIGHT * len(shown)), _BACKGROUND)
    draw = ImageDraw.Draw(image)
    font = ImageFont.load_default(23)
    for left, colour, word in ((_MARGIN, _SOLVED, "solved"), (_MARGIN + 140, _TRIED, "tried, not solved")):
        draw.rectangle((left, 14, left + 20, 34), colour)
        draw.text((left + 28, 24), word, _TEXT, font, anchor="lm")
    width_per_member = _INNER_WIDTH / max((tally.tried for tally in shown), default=1)
    for row, tally in enumerate(shown):
        top = _LEGEND_HEIGHT + row * _ROW_HEIGHT
        figures = f"{tally.solved} of {tally.tried}"
        label = _label(tally)
        while draw.textlength(f"{label}   {figures}", font) > _INNER_WIDTH:
            label = f"{label[:-4]}..."
        draw.text((_MARGIN, top + 14), label, _TEXT, font, anchor="lm")
        draw.text((_WIDTH - _MARGIN, top + 14), figures, _TEXT, font, anchor="rm")
        for count, colour in ((tally.tried, _TRIED), (tally.solved, _SOLVED)):
            if count:
                draw.rectangle((_MARGIN, top + 30, _MARGIN + count * width_per_member, top + 46), colour)
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=2)
    return png.getvalue()


def _label(tally: Tally) -> str:
    """Name a challenge in plain Latin letters, as the built-in font has no others, or else by its number."""
    plain = unicodedata.normalize("NFKD", tally.name).encode("ascii", "ignore").decode()
    return " ".join(plain.split()) if any(map(str.isalpha, plain)) else f"Challenge {tally.number}"
