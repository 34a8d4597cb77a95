"""A puzzle, written into an embed and read back from it.

The bot reads the same words as the member. Only a matrix too long to show comes with a link that holds its code.
Whatever a release has written must stay readable.
"""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

import discord

from bot.core.cards import add_fields
from bot.core.stash import stash_links, stashed_in_links
from bot.core.text import PHONE_COLUMNS, block, listed, table
from bot.errors import RefusalError
from bot.study.course import READING_A_MATRIX
from solver import Costs, Position, codec
from solver.amounts import counted
from solver.notation.puzzles import read_puzzle
from solver.position import PEG_NAMES, arrow, pairs_of
from solver.puzzle import Puzzle
from solver.weights import Weights

_RULE_NOTES = {"cyclic": "cyclic (only to the next peg, in a circle)", "adjacent": "adjacent (only between neighbours)"}
_KEY = "puzzle"
_PRICED = "priced "
_WEIGHTS = "Discs' weights"
_PART = re.compile(r"(Start|Goal|Costs|Weights) `?([^`·\n]+)")
_WEIGHTS_WORDS = re.compile(r"Every disc weighs (\S+)\. |From disc 1 up: `(.+)`")


class Question(NamedTuple):
    """A puzzle, and whether it was asked in terms of costs."""

    puzzle: Puzzle
    priced: bool

    @classmethod
    def about(cls, puzzle: Puzzle) -> "Question":
        return cls(puzzle, puzzle.costs.rule is None or bool(puzzle.weights))


def embed(title: str, text: str, colour: int, about: Question | Puzzle) -> discord.Embed:
    """Make an embed that ends by stating its puzzle."""
    question = about if isinstance(about, Question) else Question.about(about)
    return add_fields(discord.Embed(title=title, description=text, colour=colour), fields(question))


def fields(question: Question) -> list[tuple[str, str]]:
    written = in_plain_fields(question)
    if not dict(written).get("Costs", "").endswith(" more"):
        return written
    code = (_PRICED if question.priced else "") + codec.encode(question.puzzle)
    return [*written, *(("\u200b", link) for link in stash_links(_KEY, code))]


def in_plain_fields(question: Question) -> list[tuple[str, str]]:
    puzzle, priced = question
    written = [("Puzzle", _summary(question)), *([("Costs", costs_text(puzzle.costs))] if priced else [])]
    if puzzle.weights:
        written.append((_WEIGHTS, f"{_weights_text(puzzle.weights)} A move costs its disc's weight × its cell."))
    return written


def in_a_line(question: Question) -> str:
    """Describe the whole puzzle without markdown, for a footer.

    >>> in_a_line(Question(read_puzzle(3, "0 1 9; 1 0 1; 1 1 0"), priced=True))
    '3 discs · Start A · Goal C · Costs 0 1 9; 1 0 1; 1 1 0'
    """
    puzzle, priced = question
    parts = [_summary(question), priced and f"Costs {puzzle.costs}", puzzle.weights and f"Weights {puzzle.weights}"]
    return " · ".join(part for part in parts if part).replace("`", "").replace("\n", " · ")


def _summary(question: Question) -> str:
    puzzle, priced = question
    parts = [counted(puzzle.discs, "disc"), puzzle.pegs > 3 and f"{puzzle.pegs} pegs"]
    parts.append(not priced and _RULE_NOTES.get(puzzle.costs.rule or "", ""))
    between = " · " if puzzle.is_tower else "\n"
    return f"{' · '.join(part for part in parts if part)} · Start `{puzzle.start}`{between}Goal `{puzzle.goal}`"


def in_words(position: Position) -> str:
    return f"all on peg {position}" if position.is_tower else f"`{position}`"


def costs_text(costs: Costs) -> str:
    """Return a table if a phone has room for it, and otherwise lines that wrap."""
    cells, names = costs.cells(), PEG_NAMES[: costs.pegs]
    for start, end, gap in (("from ", "to ", "  "), ("from ", "to ", " "), ("", "", " ")):
        rows = [[start + peg, *row] for peg, row in zip(names, cells, strict=True)]
        lines = table([["", *(end + peg for peg in names)], *rows], gap)
        if max(map(len, lines)) <= PHONE_COLUMNS and (start or costs.pegs > 3):
            return ("" if start else f"{READING_A_MATRIX}.\n") + block("\n".join(lines))
    return listed([f"{arrow(a, b)} costs {cells[a][b]}" for a, b in pairs_of(costs.pegs)], 1000, "\n")


def _weights_text(weights: Weights) -> str:
    if weights.is_even:
        return f"Every disc weighs {weights}."
    return "Disc 1 weighs 1, disc 2 weighs 2, and so on." if str(weights) == "size" else f"From disc 1 up: `{weights}`."


def read(embeds: Iterable[discord.Embed]) -> Question:
    for embed in embeds:
        shown = {field.name: field.value or "" for field in embed.fields}
        own = (field.value or "" for field in embed.fields if field.name in ("Puzzle", "\u200b"))
        if code := stashed_in_links("".join(own), _KEY):
            return Question(codec.decode(code.removeprefix(_PRICED)), code.startswith(_PRICED))
        summary = shown.get("Puzzle") or embed.footer.text or ""
        if question := _from_words(summary, shown.get("Costs"), shown.get(_WEIGHTS)):
            return question
    raise RefusalError("I can't find the puzzle in that message. Run the command again.")


@lru_cache(maxsize=128)
def _from_words(summary: str, matrix: str | None, weights: str | None) -> Question | None:
    parts = {name: text.strip() for name, text in _PART.findall(summary)}
    if not (found := re.search(r"([\d,]+) discs? ·(?: (\d) pegs ·)?(?: (cyclic|adjacent))?", summary)) or not parts:
        return None
    discs, pegs, matrix = int(found[1].replace(",", "")), int(found[2] or 3), matrix or parts.get("Costs")
    costs: Costs | str | None = matrix or found[3]
    if matrix and (rows := re.findall(r"(?m)(?:^(?:from )?[A-H] |^(?=[\dx])|; )([\d.x ]+)(?=;|$)", matrix)):
        costs = Costs(tuple(tuple(None if cell == "x" else Decimal(cell) for cell in row.split()) for row in rows))
    if weights:
        weights = found[1] or found[2] if (found := _WEIGHTS_WORDS.match(weights)) else "size"
    puzzle = read_puzzle(discs, costs, parts["Start"], parts["Goal"], pegs, weights or parts.get("Weights"))
    return Question(puzzle, matrix is not None)
