"""A GIF in which discs lift, travel and drop.

Frames are encoded as they are made, and each holds only what changed. Pillow's `save_all` would keep
every whole frame in memory, about a thousand of them for the longest film.
"""

from collections.abc import Iterator

from PIL import GifImagePlugin

from bot.puzzles.drawing import paint
from bot.puzzles.drawing.scene import scene
from solver import Plan, Position
from solver.engine.listing import rows
from solver.engine.plan import plan_for
from solver.model.amounts import plain
from solver.model.puzzle import Puzzle

_CAPTION, _PAUSE_MS = 40, 800

Point = tuple[int, int]
Area = tuple[int, int, int, int]


def gif(puzzle: Puzzle, skip: int, count: int) -> bytes:
    plan = plan_for(puzzle)
    position = plan.position(skip)
    film = _Film(plan, position)
    film.caption(skip, plain(plan.cost_after(skip)))
    film.shoot(_PAUSE_MS)
    tick = 50 if count <= 31 else 30
    for number, move, _, total in rows(plan, skip, count):
        after = position.move(move.source, move.target)
        film.caption(number, total)
        film.fly(move.disc, position, after, tick)
        film.shoot(3 * _PAUSE_MS if number == skip + count else 4 * tick)
        position = after
    return film.finish()


def _tail(number: str) -> str:
    return number if len(number) <= 13 else f"…{number[-11:]}"


class _Film:
    def __init__(self, plan: Plan, position: Position) -> None:
        self._priced = plan.puzzle.is_priced
        self._scene = scene(plan.puzzle.discs, plan.puzzle.pegs)
        self._top = _CAPTION + self._scene.thickness  # room for the caption, and for a disc to fly
        self._stage = paint.canvas((self._scene.backdrop.width, self._scene.backdrop.height + self._top))
        self._stage.paste(self._scene.draw(position), (0, self._top))
        self._changed: list[Area] = [(0, 0, *self._stage.size)]
        first = self._stage.copy()
        first.putpalette([*paint.PALETTE, 0, 0, 0])
        self._data = GifImagePlugin.getheader(first, info={"loop": 0})[0]

    def caption(self, number: int, total: str) -> None:
        width, cost = self._stage.width, paint.label(f"Cost {_tail(total)}", 22)
        self._stage.paste(0, (0, 0, width, _CAPTION))
        self._stage.paste(paint.label(f"Move {_tail(f'{number:,}')}", 22), (12, 12))
        if self._priced:
            self._stage.paste(cost, (width - 12 - cost.width, 12))
        self._changed.append((0, 0, width, _CAPTION))

    def fly(self, disc: int, before: Position, after: Position, tick: int) -> None:
        """Shoot the disc's flight, and leave its landing on the stage."""
        source, target = before.pegs[disc - 1], after.pegs[disc - 1]
        start = self._resting(disc, source, before.pegs.count(source) - 1)
        end = self._resting(disc, target, before.pegs.count(target))
        sprite, empty = self._scene.discs[disc], self._stage.copy()
        last = (*start, start[0] + sprite.width, start[1] + sprite.height)
        empty.paste(self._scene.backdrop.crop((last[0], last[1] - self._top, last[2], last[3] - self._top)), start)
        for x, y in (*_path(start, end, _CAPTION), end):
            self._stage.paste(empty.crop(last), last)
            self._stage.paste(sprite, (x, y))
            self._changed += [last, last := (x, y, x + sprite.width, y + sprite.height)]
            if (x, y) != end:
                self.shoot(tick)
        if not self._scene.numbered:  # the counts above and below the pegs have changed too
            self._stage.paste(self._scene.draw(after), (0, self._top))
            width, height = self._stage.size
            self._changed += [(0, self._top, width, self._top + 34), (0, self._top + self._scene.floor, width, height)]

    def shoot(self, milliseconds: int) -> None:
        lefts, tops, rights, bottoms = zip(*self._changed, strict=True)
        x, y = min(lefts), min(tops)
        frame = paint.canvas((max(rights) - x, max(bottoms) - y), paint.UNCHANGED)
        for box in self._changed:
            frame.paste(self._stage.crop(box), (box[0] - x, box[1] - y))
        options = {"duration": milliseconds, "transparency": paint.UNCHANGED, "disposal": 1}
        self._data += GifImagePlugin.getdata(frame, (x, y), **options)
        self._changed = []

    def finish(self) -> bytes:
        return b"".join([*self._data, b";"])

    def _resting(self, disc: int, peg: int, below: int) -> Point:
        x, y = self._scene.place(disc, peg, below)
        return x, y + self._top


def _path(start: Point, end: Point, sky: int) -> Iterator[Point]:
    (x0, y0), (x1, y1) = start, end
    yield x0, (y0 + sky) // 2
    for share in (0, 0.2, 0.5, 0.8, 1):
        yield round(x0 + (x1 - x0) * share), sky
    yield x1, (y1 + sky) // 2
