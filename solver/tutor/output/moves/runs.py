"""Cutting apart an output that holds several runs of a program, such as those for 1, 2 and 3 discs."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from solver.model.puzzle import Puzzle
from solver.tutor.output.moves.reading import Aside, Proposal


def runs_of_the_asked_size(proposal: Proposal, puzzle: Puzzle) -> list[Proposal]:
    """Find the runs that are as long as the puzzle's solution.

    There are none unless the list's breaks cut it into pieces that are each as long as some tower's solution.
    """
    breaks = proposal.account.breaks or _line_breaks(proposal)
    if not breaks or not puzzle.is_classic_tower:
        return []
    edges = [0, *dict.fromkeys(aside.moves_before for aside in breaks), len(proposal.records)]
    lengths = [end - start for start, end in pairwise(edges)]
    if not all(map(_is_the_length_of_a_solution, lengths)):
        return []
    wanted = 2**puzzle.discs - 1
    # One move beside a solution is a move too many, unless headings show it to be a run of one disc.
    has_headings = all(aside.text for aside in breaks) and (proposal.lines[0] > 1 or len(lengths) > 2)
    are_in_order = lengths in (sorted(set(lengths)), sorted(set(lengths), reverse=True))
    if 1 in lengths and not (has_headings and are_in_order):
        if wanted in lengths:
            raise breaks[0].in_doubt("I can't tell whether a new run begins there. Send only one run.")
        return []
    account = replace(proposal.account, breaks=(), guess=None)
    return [
        replace(proposal, records=proposal.records[start:end], lines=proposal.lines[start:end], account=account)
        for start, end in pairwise(edges)
        if end - start == wanted
    ]


def _line_breaks(proposal: Proposal) -> Sequence[Aside]:
    """Give the start of each new line, where lines hold several moves and so may each be a run."""
    lines = list(dict.fromkeys(proposal.lines))
    if not 2 < len(lines) < len(proposal.lines):
        return []
    return [Aside(bisect_left(proposal.lines, line), line, "a new line") for line in lines[1:]]


def _is_the_length_of_a_solution(moves: int) -> bool:
    """Say whether a number is one less than a power of two."""
    return (moves + 1).bit_count() == 1
