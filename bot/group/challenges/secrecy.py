"""Which questions would give an open challenge away, and how strictly each is held back."""

from collections.abc import Hashable, Iterable
from enum import IntEnum
from functools import lru_cache
from math import gcd

from solver.model.costs import RULES, rule_costs
from solver.model.puzzle import Puzzle

Cells = tuple[tuple[int | None, ...], ...]
_FORBIDDEN = -1  # sorts among the costs, as None does not


class Secrecy(IntEnum):
    PRIVATE = 1  # answered only in private, in the challenge's server
    DECLINED = 2  # not answered in that server, nor anywhere for a member who has taken part there


def secrets_of(puzzle: Puzzle, *, is_contested: bool) -> dict[int, Secrecy]:
    """Give the secrecy of each question that would give this puzzle away, by that question's key.

    A puzzle is contested if it is played for points or in a duel. Even then a classic, cyclic or adjacent tower is
    only kept private, because everyone knows it.
    """
    strictest = Secrecy.DECLINED if is_contested else Secrecy.PRIVATE
    secrets = dict.fromkeys(keys_of(puzzle), strictest)
    if puzzle.is_tower and _rule_of(puzzle):
        secrets[keys_of(puzzle)[0]] = Secrecy.PRIVATE
    return secrets


@lru_cache(maxsize=128)
def keys_of(puzzle: Puzzle) -> tuple[int, ...]:
    """Give the keys under which a question is looked up. Questions that give each other away share a key.

    Costs of a puzzle's own are the key whatever its size, weights and positions, since the table for one such puzzle
    holds the answers to the others. Under a named rule the key is the positions, and a second one adds any weights.
    """
    rule = _rule_of(puzzle)
    if rule is None:
        return (hash(_without_peg_names(_in_lowest_terms(puzzle.costs.units))),)
    positions = (rule, puzzle.pegs, _positions(puzzle, rule))
    if puzzle.weights.is_even:
        return (hash(positions),)
    weighted = (positions, puzzle.discs, _in_lowest_terms([puzzle.weights.units]))
    return hash(positions), hash(weighted)


def _rule_of(puzzle: Puzzle) -> str | None:
    """Name the rule whose costs the puzzle has, or a multiple of them."""
    cells = _in_lowest_terms(puzzle.costs.units)
    return next((name for name in RULES if rule_costs(name, puzzle.pegs).units == cells), None)


def _in_lowest_terms(rows: Iterable[tuple[int | None, ...]]) -> Cells:
    rows = tuple(rows)
    divisor = gcd(*(cell for row in rows for cell in row if cell)) or 1
    return tuple(tuple(None if cell is None else cell // divisor for cell in row) for row in rows)


def _without_peg_names(cells: Cells) -> Hashable:
    """Describe each peg by what it costs to leave and to reach, so that renaming the pegs changes nothing."""
    rows = [[_FORBIDDEN if cell is None else cell for cell in row] for row in cells]
    columns = zip(*rows, strict=True)
    return tuple(sorted((*sorted(row), *sorted(column)) for row, column in zip(rows, columns, strict=True)))


def _positions(puzzle: Puzzle, rule: str) -> Hashable:
    """Describe the start and the goal, alike for all the puzzles whose answers follow from each other.

    The table for one tower holds the smaller ones, so towers are all alike. Only the classic one keeps its size and its
    pegs, or one challenge would hide every `/hanoi moves`.
    """
    ends = list(zip(puzzle.start.pegs, puzzle.goal.pegs, strict=True))
    while ends and ends[-1][0] == ends[-1][1]:  # the largest discs change nothing if they are in place
        ends.pop()
    if len(set(ends)) > 1:
        backwards = [(goal, start) for start, goal in ends]
        return min(_with_pegs_renamed(ends), _with_pegs_renamed(backwards))
    return tuple(ends) if rule == "classic" and puzzle.pegs == 3 else "a tower"


def _with_pegs_renamed(ends: list[tuple[int, int]]) -> tuple[int, ...]:
    """Number the pegs in the order in which they come up."""
    names: dict[int, int] = {}
    return tuple(names.setdefault(peg, len(names)) for pair in ends for peg in pair)
