"""A lesson: a few sentences and then some questions, with a reply for every answer."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from bot.core.cards import Button
from bot.puzzles.drawing import strips
from bot.puzzles.drawing.call_tree import call_tree
from bot.puzzles.drawing.paint import Drawing
from bot.puzzles.drawing.strips import Strip
from solver import solve
from solver.engine.calls import calls_at


class Choice(NamedTuple):
    label: str
    reply: str
    right: bool = False


Picture = str | Callable[[], Drawing]  # a position in the notation of `start`, or a function that draws an idea


class Prompt(NamedTuple):
    picture: Picture
    text: str
    choices: tuple[Choice, ...]
    costs: str | None  # in place of the lesson's


class Lesson(NamedTuple):
    """`closing` follows the last question. Each text of `afterwards` has a card, and the last has the `onward` buttons.

    In a lesson that `pauses`, a right answer has a card to itself, since a phone has no room for the next question too.
    """

    discs: int
    intro: str
    questions: tuple[Prompt, ...]
    last_picture: Picture
    closing: str
    costs: str | None = None
    afterwards: tuple[str, ...] = ()
    onward: tuple[Button, ...] = ()
    pauses: bool = False

    @property
    def last_place(self) -> int:
        """The questions are at places from 0. Then comes the closing, and then each card of `afterwards`."""
        return len(self.questions) + len(self.afterwards)


def yes(label: str, reply: str) -> Choice:
    return Choice(label, reply, True)


def ask(picture: Picture, text: str, *choices: Choice, costs: str | None = None) -> Prompt:
    return Prompt(picture, text, choices, costs)


def direct(disc: int, pegs: str, costs: Sequence[object] = ("",) * 3, heading: str = "Direct") -> Strip:
    """`pegs` are the source and the target, such as "AC"."""
    return strips.direct(disc, "ABC".index(pegs[0]), "ABC".index(pegs[1]), _captions(costs), heading)


def detour(disc: int, pegs: str, costs: Sequence[object] = ("",) * 5) -> Strip:
    return strips.detour(disc, "ABC".index(pegs[0]), "ABC".index(pegs[1]), _captions(costs))


def _captions(costs: Sequence[object]) -> list[str]:
    return [f"cost {cost}" if isinstance(cost, int) or cost == "?" else str(cost) for cost in costs]


def added(terms: Sequence[int]) -> str:
    """Write out the sum of the numbers that a picture shows."""
    return f"`{' + '.join(map(str, terms))} = {sum(terms)}`"


def pictured_as(*ways: Strip) -> Picture:
    return cache(partial(strips.drawn, *ways))


def calls_before(number: int, *, hides_the_move: bool = False) -> Picture:
    """Picture the calls for three discs, just before this move."""

    @cache
    def draw() -> Drawing:
        plan = solve(3)
        return call_tree(*calls_at(plan, number), plan.position(number - 1), hides_the_move=hides_the_move)

    return draw
