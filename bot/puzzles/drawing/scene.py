"""The pegs and discs as images. Size and number tell the discs apart; colour only helps."""

from functools import lru_cache

from PIL import Image

from bot.puzzles.drawing import paint
from solver import Position
from solver.model.amounts import counted
from solver.model.position import PEG_NAMES

_HUE_STEP = 3  # so that neighbours differ, and a disc has its colour in every tower
_NUMBERED = 16  # the most discs that leave room for a number on each
_STACK_HEIGHT, _BASE, _LABELS, _SKY = 256, 8, 40, 14


def hue_of(disc: int) -> int:
    return (disc - 1) * _HUE_STEP % paint.HUES


class Scene:
    """The empty pegs and one image for each disc, for a puzzle of a given size."""

    def __init__(self, discs: int, pegs: int, column: int = 160) -> None:
        self.numbered = discs <= _NUMBERED
        self.thickness = max(3, min(28, _STACK_HEIGHT // discs))
        self._column = column if pegs == 3 else 560 // pegs
        self._pegs = pegs
        rod = max(discs * self.thickness + 12, 72)
        self.floor = (_SKY if self.numbered else _SKY + 22) + rod
        self.backdrop = paint.canvas((self._column * pegs, self.floor + _BASE + _LABELS))
        for peg in range(pegs):
            self.backdrop.paste(paint.pill(8, rod + 4, paint.FRAME), (self.centre(peg) - 4, self.floor - rod))
            if self.numbered:
                self._caption(self.backdrop, peg, PEG_NAMES[peg])
        self.backdrop.paste(paint.pill(self.backdrop.width - 8, _BASE, paint.FRAME), (4, self.floor))
        self.discs = {disc: self._disc(disc, discs) for disc in range(1, discs + 1)}

    def centre(self, peg: int) -> int:
        return self._column * peg + self._column // 2

    def place(self, disc: int, peg: int, below: int) -> tuple[int, int]:
        """Return the top left corner of a disc that has `below` discs under it."""
        return self.centre(peg) - self.discs[disc].width // 2, self.floor - (below + 1) * self.thickness

    def draw(self, position: Position) -> Image.Image:
        image, heights = self.backdrop.copy(), [0] * self._pegs
        for disc in range(len(position.pegs), 0, -1):
            peg = position.pegs[disc - 1]
            image.paste(self.discs[disc], self.place(disc, peg, heights[peg]))
            heights[peg] += 1
        if not self.numbered:  # the discs are too thin to read, so give each peg's count and top disc
            for peg, height in enumerate(heights):
                count = counted(height, "disc") if self._column > 150 else height
                self._caption(image, peg, f"{PEG_NAMES[peg]}: {count}")
                if height:
                    paint.paste_centred(image, paint.label(f"top {position.top(peg)}", 20), self.centre(peg), 18)
        return image

    def _caption(self, image: Image.Image, peg: int, text: str) -> None:
        size = 26 if self.numbered else 22 if self._pegs < 7 else 19
        paint.paste_centred(image, paint.label(text, size), self.centre(peg), self.floor + _BASE + _LABELS // 2)

    def _disc(self, disc: int, discs: int) -> Image.Image:
        share = (disc - 1) / max(discs - 1, 1)
        widest, hue = self._column - 10, hue_of(disc)
        narrowest = max(self._column // 4, 26) if self.numbered else 14
        width = 2 * round((narrowest + (widest - narrowest) * (share if discs > 1 else 0.5)) / 2)
        if self.thickness < 8:
            return paint.bar(width, self.thickness, paint.disc_ramp(hue), dim=disc % 2 == 0)
        image = paint.pill(width, self.thickness - 1 - (self.thickness > 20), paint.disc_ramp(hue))
        if self.numbered:
            number = paint.label(str(disc), min(22, self.thickness + 1), paint.number_ramp(hue))
            paint.paste_centred(image, number, width // 2, image.height // 2)
        return image


scene = lru_cache(maxsize=24)(Scene)
