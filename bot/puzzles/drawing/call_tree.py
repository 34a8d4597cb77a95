"""The tree of calls at one move, with the open calls lit, above the pegs."""

from collections.abc import Sequence

from PIL import Image

from bot.puzzles.drawing import paint
from bot.puzzles.drawing.paint import Drawing
from bot.puzzles.drawing.scene import scene
from solver import Move, Position
from solver.engine.calls import Call
from solver.model.amounts import counted
from solver.model.position import PEG_NAMES

_WIDTH, _BOX_HEIGHT, _GAP = 480, 50, 20
_DRAWN_CALLS = 3  # the innermost
_OPEN, _MOVING = 11, 14  # hues

Caption = tuple[str, str]  # the two lines in a box


def call_tree(calls: Sequence[Call], move: Move, position: Position, *, hides_the_move: bool = False) -> Drawing:
    """Each row is the steps of the call that is lit in the row above."""
    shown = calls[-_DRAWN_CALLS:]
    rows = [([_tower(shown[0].discs, shown[0].source, shown[0].target)], 0), *map(_steps, shown)]
    if hides_the_move:
        last_boxes, moving = rows[-1]
        last_boxes[moving] = (f"disc {move.disc}", "? → ?")
    tree = paint.canvas((_WIDTH, len(rows) * (_BOX_HEIGHT + _GAP) - _GAP))
    pen, parent = paint.Pen(tree.size), None
    for depth, (boxes, lit) in enumerate(rows):
        top, width = depth * (_BOX_HEIGHT + _GAP), min(150, _WIDTH // len(boxes))
        centres = [(_WIDTH - width * len(boxes) + width) // 2 + place * width for place in range(len(boxes))]
        for place, (box, x) in enumerate(zip(boxes, centres, strict=True)):
            hue = None if place != lit else _MOVING if depth == len(rows) - 1 else _OPEN
            paint.paste_centred(tree, _box(box, width - 6, hue), x, top + _BOX_HEIGHT // 2)
            if parent is not None:
                pen.line(complex(parent, top - _GAP + 1), complex(x, top - 1), 3 if place == lit else 1)
        parent = centres[lit]
    pen.onto(tree, paint.FRAME)
    outer = len(calls) - len(shown)
    above = [paint.label(f"{counted(outer, 'more open call')} above", 21)] if outer else []
    pegs = scene(len(position.pegs), 3).draw(position) if hides_the_move else _about_to(move, position)
    image = paint.stacked(paint.canvas((_WIDTH, 2)), *above, tree, pegs, gap=10)
    lit_boxes = ", then ".join(" ".join(boxes[lit]).strip() for boxes, lit in rows)
    below = f"the discs are at {position}" if hides_the_move else f"an arrow shows {move}, from {position}"
    alt = f"The tree of calls. The open ones are coloured: {lit_boxes}. Below, {below}."
    return Drawing(paint.png(image), alt[:1024])


def _steps(call: Call) -> tuple[list[Caption], int]:
    """Give a call's steps, and the place of the one that it has reached."""
    a, b = call.source, call.target
    r = None if a is None or b is None else 3 - a - b
    pairs = [(a, r), (a, b), (r, b)] if call.steps == 3 else [(a, b), (a, r), (b, a), (r, b), (a, b)]
    boxes = [
        (f"disc {call.discs}", _between(*pair)) if place % 2 else _tower(call.discs - 1, *pair)
        for place, pair in enumerate(pairs)
    ]
    return (boxes, call.step - 1) if call.discs > 1 else (boxes[1::2], call.step // 2 - 1)


def _tower(discs: int, source: int | None, target: int | None) -> Caption:
    return (f"tower of {discs}", between) if (between := _between(source, target)) else (f"discs 1-{discs}", "")


def _between(source: int | None, target: int | None) -> str:
    return "" if source is None or target is None else f"{PEG_NAMES[source]} → {PEG_NAMES[target]}"


def _box(lines: Caption, width: int, hue: int | None) -> Image.Image:
    image = paint.canvas((width, _BOX_HEIGHT)) if hue is None else paint.bar(width, _BOX_HEIGHT, paint.disc_ramp(hue))
    ramp = paint.TEXT if hue is None else paint.number_ramp(hue)
    for text, y in zip(lines, (14, 36) if lines[1] else (25, 0), strict=True):
        if text:
            size = 21 if width > 100 else 18 if len(text) < 11 else 15
            paint.paste_centred(image, paint.label(text, size, ramp), width // 2, y)
    return image


def _about_to(move: Move, position: Position) -> Image.Image:
    """Draw the pegs, with an arrow from the disc that moves next to its peg."""
    pegs = scene(len(position.pegs), 3)
    image = paint.stacked(paint.canvas((_WIDTH, 24)), pegs.draw(position))
    top = 24 + pegs.place(move.disc, move.source, position.pegs.count(move.source) - 1)[1]
    top = top if pegs.numbered else 30  # above the label that names the top disc
    side = 1 if move.target > move.source else -1
    start, end = pegs.centre(move.source) + 12 * side, pegs.centre(move.target)
    pen = paint.Pen(image.size)
    pen.line(complex(start, top - 2), complex(start, 11))
    pen.arrow(complex(start, 12), complex(end, 12))
    pen.onto(image, paint.disc_ramp(_MOVING))
    return image
