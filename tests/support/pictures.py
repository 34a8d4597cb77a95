"""Reading a picture of the pegs from its pixels, with none of the code that drew it."""

import io
from itertools import groupby

from PIL import Image


def stacks_in(picture, pegs=3):
    """The discs on each peg from the bottom up, numbered by their widths. A disc is anything colourful."""
    image = (
        (picture if isinstance(picture, Image.Image) else Image.open(io.BytesIO(picture))).convert("RGB").convert("HSV")
    )
    column, stacks = image.width // pegs, []
    for left in range(0, column * pegs, column):
        rows = []
        for y in reversed(range(image.height)):
            lit = [
                x for x in range(left, left + column) if (pixel := image.getpixel((x, y)))[1] > 70 and pixel[2] > 200
            ]
            rows.append(lit[-1] - lit[0] if lit else 0)
        stacks.append([max(widths) for filled, widths in groupby(rows, bool) if filled])
    sizes = sorted(width for stack in stacks for width in stack)
    return [[sizes.index(width) + 1 for width in stack] for stack in stacks]
