"""The report's chart."""

import io
import unicodedata
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from bot.group.reports.rules import Tally

CHARTED = 10  # the latest challenges; more would be too small to read on a phone
_WIDTH, _MARGIN, _HEADING, _ROW = 600, 16, 50, 58
_BACKGROUND, _TEXT, _TRIED, _SOLVED = "#1d2130", "#eef1f8", "#69728f", "#5cdba6"


def chart(tallies: Sequence[Tally]) -> bytes:
    """Draw a bar for each challenge, under its title: those who tried, and within it those who solved."""
    shown = tallies[-CHARTED:]
    image = Image.new("RGB", (_WIDTH, _HEADING + _ROW * len(shown)), _BACKGROUND)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(23)
    for x, colour, word in ((_MARGIN, _SOLVED, "solved"), (_MARGIN + 140, _TRIED, "tried, not solved")):
        draw.rectangle((x, 14, x + 20, 34), colour)
        draw.text((x + 28, 24), word, _TEXT, font, "lm")
    per_member = (_WIDTH - 2 * _MARGIN) / max((one.tried for one in shown), default=1)
    for row, one in enumerate(shown):
        top, figures, label = _HEADING + row * _ROW, f"{one.solved} of {one.tried}", _label(one)
        while draw.textlength(f"{label}   {figures}", font) > _WIDTH - 2 * _MARGIN:
            label = f"{label[:-4]}..."
        draw.text((_MARGIN, top + 14), label, _TEXT, font, "lm")
        draw.text((_WIDTH - _MARGIN, top + 14), figures, _TEXT, font, "rm")
        for count, colour in ((one.tried, _TRIED), (one.solved, _SOLVED)):
            if count:
                draw.rectangle((_MARGIN, top + 30, _MARGIN + count * per_member, top + 46), colour)
    image.save(png := io.BytesIO(), "PNG", compress_level=2)
    return png.getvalue()


def _label(tally: Tally) -> str:
    """The built-in font has only plain Latin letters, so a title in another script gives way to the number."""
    plain = unicodedata.normalize("NFKD", tally.name).encode("ascii", "ignore").decode()
    return " ".join(plain.split()) if any(map(str.isalpha, plain)) else f"Challenge {tally.number}"
