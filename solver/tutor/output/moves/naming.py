"""Which peg each of a text's names could be, and which disc each of its numbers is."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from solver.errors import MoveListError
from solver.model.position import PEG_NAMES
from solver.model.puzzle import Puzzle
from solver.notation.text import quoted
from solver.tutor.output.moves import words
from solver.tutor.output.moves.symbols import shared_start

# The third is A, B and C in the Cyrillic letters that look like them.
_SPELLINGS = (PEG_NAMES.lower(), "абвгдежз", "авс", "12345678", "01234567")


class Naming(NamedTuple):
    """Each name's peg, if it has one. `matched` says that the puzzle, not the spelling, told which is which."""

    pegs: dict[str, int]
    matched: bool = False


def namings(names: Sequence[str], puzzle: Puzzle, moves: int) -> Iterator[Naming]:
    """Give each way to match a text's names to the pegs.

    `names` are in the order in which they come. Unless they say which pegs they are, the first is the start.
    """
    pegs = _spelled(names, puzzle)
    if pegs is not None:
        yield Naming(pegs)
        return
    start = puzzle.start.pegs[0]
    goal = puzzle.goal.pegs[0]
    if not puzzle.is_tower or start == goal:
        raise MoveListError(f"{quoted(names[0])} could be any peg in this puzzle. Name the pegs A, B and C.")
    spares = [peg for peg in range(puzzle.pegs) if peg not in (start, goal)]
    roles = list(zip((start, spares[0], goal), words.ROLES, strict=True))
    by_role = {name: peg for name in names for peg, role in roles if name.lower() in role}
    if len(set(by_role.values())) == len(names):
        yield Naming(by_role)
    elif moves == 1 and puzzle.discs > 1:
        yield Naming({})
    else:
        for place in range(puzzle.pegs - 1):
            others = [*spares[:place], goal, *spares[place:]]
            yield Naming(dict(zip(names, (start, *others), strict=False)), matched=True)


def _spelled(names: Sequence[str], puzzle: Puzzle) -> dict[str, int] | None:
    """Return the peg of each name, if the names say it themselves.

    >>> from solver.notation.puzzles import read_puzzle
    >>> _spelled(["rod_b", "rod_c"], read_puzzle(3)), _spelled(["x", "y", "z"], read_puzzle(3))
    ({'rod_b': 1, 'rod_c': 2}, None)
    """
    pegs = puzzle.pegs
    if all(name.isdecimal() or name == "…" for name in names):
        numbers = {name: int(name) for name in names if name.isdecimal()}
        first = 0 if 0 in numbers.values() else 1
        known = {name: number - first for name, number in numbers.items() if number - first < pegs}
        return None if len(numbers) == pegs and len(known) < 2 else known  # 7, 8 and 9 are three other names
    lower = [name.lower() for name in names]
    stem = len(shared_start(lower)) if len(set(lower)) > 1 and len(set(map(len, lower))) == 1 else 0
    endings = {name: name.lower()[stem:] for name in names}
    for spelling in _SPELLINGS:
        places = {letter: peg for peg, letter in enumerate(spelling[:pegs])}
        known = {name: places[ending] for name, ending in endings.items() if ending in places}
        if len(known) == len(names):
            return known
        unused = set(range(pegs)) - set(known.values())
        if spelling == _SPELLINGS[0] and len(known) > 1 and known.get(names[0]) == puzzle.start.pegs[0]:
            is_partly = len(names) == pegs and len(unused) == 1  # A, T and C
            return {name: known.get(name, min(unused)) for name in names} if is_partly else known
    sides = {name: peg for name in names for peg, side in enumerate(words.SIDES) if name.lower() in side}
    return sides if len(sides) == len(names) and pegs == 3 else None


class DiscNumbers(NamedTuple):
    """The disc that each of a text's numbers stands for.

    `first` is what the text calls disc 1, if it counts. `clause` finishes the sentence "I …".
    """

    discs: dict[int, int]
    first: int = 1
    clause: str = ""


def disc_numbers(written: set[int], puzzle: Puzzle) -> DiscNumbers:
    """Match a text's numbers to the discs. They may count from 0, or be widths that rise evenly: 3, 5, 7."""
    numbers = sorted(written)
    gaps = {larger - smaller for smaller, larger in pairwise(numbers)}
    if len(numbers) == puzzle.discs > 2 and len(gaps) == 1 and min(gaps) > 1:
        widths = {number: disc for disc, number in enumerate(numbers, 1)}
        return DiscNumbers(widths, 1, f"read {numbers[0]} to {numbers[-1]} as the discs' widths")
    if 0 in written and numbers[-1] < puzzle.discs:
        return DiscNumbers({number: number + 1 for number in numbers}, 0, "counted the discs from 0")
    return DiscNumbers({number: number for number in numbers})


def listed(names: Sequence[str]) -> str:
    """Join names as a sentence does.

    >>> listed(["L", "M", "R"])
    'L, M and R'
    """
    *most, last = (name[:30] for name in names)
    return f"{', '.join(most)} and {last}" if most else last
