"""The reader of numbers with nothing to group them, such as `13 12 32` or `1 3 1 2 3 2`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from solver.model.puzzle import Puzzle
from solver.tutor.output.moves import repeated
from solver.tutor.output.moves.reading import Guess, Proposal, unreadable
from solver.tutor.output.moves.repeated import Listing

_RUN = re.compile(r"(?<![\w.])[0-9]++(?:[^\w.]++[0-9]++(?![\w.]))*+")
_AMONG_TEXT = Guess("numbers_among_text", "I can't tell the moves from the numbers around them.")


class BareNumbers(NamedTuple):
    """Numbers that follow each other with no word between, and the line on which they start.

    `follows_words` says that words come before them on that line, so the first may be the answer to a prompt.
    `is_a_fragment` says that the text has more numbers outside them than among them.
    """

    numbers: list[str]
    line: int
    follows_words: bool
    is_a_fragment: bool


def find(text: str, has_other_reading: bool) -> BareNumbers | None:
    """Find the longest run of numbers in a text, if it could be a list of moves."""
    run = max(_RUN.finditer(text), key=lambda match: match.end() - match.start(), default=None)
    if run is None or (re.search("[→←<>]", run[0]) and not re.match("[0-9]{2}", run[0])):
        return None
    before = text[: run.start()]
    follows_words = any(map(str.isalpha, before.rpartition("\n")[2]))
    ends_a_heading = follows_words and re.fullmatch("[0-9]+:[^:]*", run[0])  # Moves for size 2: 1 2 1 3 2 3
    numbers = re.findall("[0-9]+", run[0])
    if ends_a_heading:
        del numbers[0]
    are_a_few_pairs = not has_other_reading and len(numbers[-1]) == 2 and not any(map(str.isalpha, text))
    if len(numbers) <= 3 and not are_a_few_pairs:
        return None
    is_a_fragment = len(re.findall("[0-9]+", f"{before} {text[run.end() :]}")) > len(numbers)
    return BareNumbers(numbers, before.count("\n") + 1, follows_words, is_a_fragment)


def propose(run: BareNumbers, by_lines: Listing | None, puzzle: Puzzle) -> Iterator[Proposal]:
    """Return the text's own lines, if it has several, and each way to deal the numbers into moves."""
    proposals = list(by_lines.propose()) if by_lines and len(set(by_lines.page.lines)) > 1 else []
    for text in _dealt(run.numbers, puzzle):
        if listing := repeated.find_in_numbers(text, run.line, puzzle):
            # A stray number before a list of pairs can make it divide into threes by chance.
            is_unsure = run.is_a_fragment or (run.follows_words and len(listing.main.template.slots) > 2)
            proposals += map(_as_a_guess, listing.propose()) if is_unsure else listing.propose()
    if not proposals:
        raise unreadable(len(run.numbers) // 2 + 1, run.line, " ".join(run.numbers[-5:]))
    return iter(sorted(proposals, key=lambda proposal: not proposal.likely))


def _as_a_guess(proposal: Proposal) -> Proposal:
    return replace(proposal, account=replace(proposal.account, guess=_AMONG_TEXT))


def _dealt(numbers: list[str], puzzle: Puzzle) -> Iterator[str]:
    """Make lines of one move each. The number of discs may come first, and the number of moves first or last."""
    sample = numbers[:99]
    with_two_digits = [number for number in sample if len(number) == 2]
    are_pairs = 2 * len(with_two_digits) > len(sample) and len(set(numbers)) < 20  # as 13 is the move from 1 to 3
    discs = str(puzzle.discs)
    widths = (1,) if are_pairs else (2, 3, 4)  # numbers to a move
    for width in widths:
        fewest_moves = 2 if width > 2 and puzzle.discs > 1 else 1
        for head, tail in ((0, 0), (1, 0), (0, 1), (2, 0), (1, 1)):  # numbers before the moves, and after them
            end = len(numbers) - tail
            body = numbers[head:end]
            extras = numbers[:head] + numbers[end:]
            moves, left_over = divmod(len(body), width)
            are_harmless = extras in ([], [str(moves)], [discs, str(moves)]) or (head > 0 and extras == [discs])
            if moves < fewest_moves or left_over or not are_harmless:
                continue
            if are_pairs:
                yield "\n".join(f"{number[0]} → {number[1:]}" for number in body)
            else:
                yield "\n".join(" ".join(body[at : at + width]) for at in range(0, len(body), width))
