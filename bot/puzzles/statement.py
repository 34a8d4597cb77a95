"""A puzzle, written into an embed and read back from it.

The bot reads the same words as the member. Only a matrix too long to show comes with a link that holds its code.
"""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

import discord

from bot.core.cards import add_fields
from bot.core.older_messages import refuse_if_older
from bot.core.stash import stash_links, stashed_in_links
from bot.core.text import PHONE_COLUMNS, block, listed, table
from bot.errors import RefusalError
from solver import Costs, Position
from solver.model import codec
from solver.model.amounts import counted
from solver.model.costs import READING_A_MATRIX
from solver.model.position import PEG_NAMES, arrow, pairs_of
from solver.model.puzzle import Puzzle
from solver.model.weights import Weights
from solver.notation.puzzles import read_puzzle

_RULE_NOTES = {"cyclic": "cyclic (only to the next peg, in a circle)", "adjacent": "adjacent (only between neighbours)"}
_NO_NAME = "\u200b"  # of a field that holds a link
_KEY = "puzzle"
_LONGEST_FOOTER = 200
_PRICED = "priced "
_WEIGHTS = "Discs' weights"
_PART = re.compile(r"(Start|Goal|Costs|Weights) `?([^`·\n]+)")
_SIZE = re.compile(r"(?P<discs>[\d,]+) discs? ·(?: (?P<pegs>\d) pegs ·)?(?: (?P<rule>cyclic|adjacent))?")
_ROW_OF_COSTS = re.compile(r"(?:^(?:from )?[A-H] |^(?=[\dx])|; )([\d.x ]+)(?=;|$)", re.MULTILINE)
_COST_OF_A_MOVE = re.compile(r"([A-H]) → ([A-H]) costs (\S+)")
_WEIGHTS_WORDS = re.compile(r"Every disc weighs (?P<all>\S+)\. |From disc 1 up: `(?P<each>.+)`")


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
    """Give the fields that state a puzzle. If its matrix had to be cut short, links that hold its code follow."""
    written = in_plain_fields(question)
    is_cut_short = dict(written).get("Costs", "").endswith(" more")
    if not is_cut_short:
        return written
    code = codec.encode(question.puzzle)
    if question.priced:
        code = _PRICED + code
    return [*written, *((_NO_NAME, link) for link in stash_links(_KEY, code))]


def in_plain_fields(question: Question) -> list[tuple[str, str]]:
    puzzle = question.puzzle
    written = [("Puzzle", _summary(question))]
    if question.priced:
        written.append(("Costs", costs_text(puzzle.costs)))
    if puzzle.weights:
        written.append((_WEIGHTS, f"{_weights_text(puzzle.weights)} A move costs its disc's weight × its cell."))
    return written


def in_a_line(question: Question) -> str:
    """Describe the whole puzzle without markdown, for a footer.

    >>> in_a_line(Question(read_puzzle(3, "0 1 9; 1 0 1; 1 1 0"), priced=True))
    '3 discs · Start A · Goal C · Costs 0 1 9; 1 0 1; 1 1 0'
    """
    puzzle = question.puzzle
    parts = [_summary(question).replace("`", "").replace("\n", " · ")]
    if question.priced:
        parts.append(f"Costs {puzzle.costs}")
    if puzzle.weights:
        parts.append(f"Weights {puzzle.weights}")
    return " · ".join(parts)


def for_a_footer(question: Question) -> str | None:
    """Give the puzzle in a line, unless that is too long to take the place of its fields."""
    line = in_a_line(question)
    return line if len(line) <= _LONGEST_FOOTER else None


def _summary(question: Question) -> str:
    puzzle = question.puzzle
    parts = [counted(puzzle.discs, "disc")]
    if puzzle.pegs > 3:
        parts.append(f"{puzzle.pegs} pegs")
    rule = puzzle.costs.rule
    if not question.priced and rule in _RULE_NOTES:
        parts.append(_RULE_NOTES[rule])
    parts.append(f"Start `{puzzle.start}`")
    before_goal = " · " if puzzle.is_tower else "\n"
    return f"{' · '.join(parts)}{before_goal}Goal `{puzzle.goal}`"


def in_words(position: Position) -> str:
    return f"all on peg {position}" if position.is_tower else f"`{position}`"


def costs_text(costs: Costs) -> str:
    """Return a table if a phone has room for it, and otherwise lines that wrap."""
    for gap in ("  ", " "):
        if worded := _table_that_fits(costs, "from ", "to ", gap):
            return worded
    if costs.pegs > 3 and (bare := _table_that_fits(costs, "", "", " ")):
        return f"{READING_A_MATRIX}.\n{bare}"
    cells = costs.cells()
    lines = [f"{arrow(source, target)} costs {cells[source][target]}" for source, target in pairs_of(costs.pegs)]
    return listed(lines, 1000, "\n")


def _table_that_fits(costs: Costs, before_row: str, before_column: str, gap: str) -> str | None:
    names = PEG_NAMES[: costs.pegs]
    header = ["", *(before_column + name for name in names)]
    rows = [[before_row + name, *row] for name, row in zip(names, costs.cells(), strict=True)]
    lines = table([header, *rows], gap)
    return block("\n".join(lines)) if max(map(len, lines)) <= PHONE_COLUMNS else None


def _weights_text(weights: Weights) -> str:
    if weights.is_even:
        return f"Every disc weighs {weights}."
    if str(weights) == "size":
        return "Disc 1 weighs 1, disc 2 weighs 2, and so on."
    return f"From disc 1 up: `{weights}`."


def read(embeds: Sequence[discord.Embed]) -> Question:
    """Read back the puzzle that the first of these embeds states."""
    refuse_if_older(embeds)
    for embed in embeds:
        links = "".join(field.value or "" for field in embed.fields if field.name == _NO_NAME)
        if code := stashed_in_links(links, _KEY):
            return Question(codec.decode(code.removeprefix(_PRICED)), priced=code.startswith(_PRICED))
        shown = {field.name: field.value or "" for field in embed.fields}
        summary = shown.get("Puzzle") or embed.footer.text or ""
        if question := _from_words(summary, shown.get("Costs"), shown.get(_WEIGHTS)):
            return question
    raise RefusalError("I can't find the puzzle in that message. Run the command again.")


@lru_cache(maxsize=128)
def _from_words(summary: str, costs_field: str | None, weights_field: str | None) -> Question | None:
    """Read a summary. In a footer it also holds the costs and the weights, which otherwise have fields of their own."""
    size = _SIZE.search(summary)
    parts = {name: text.strip() for name, text in _PART.findall(summary)}
    if not size or "Start" not in parts or "Goal" not in parts:
        return None
    written_costs = costs_field or parts.get("Costs")
    puzzle = read_puzzle(
        discs=int(size["discs"].replace(",", "")),
        costs=_costs_in(written_costs) if written_costs else size["rule"],
        start=parts["Start"],
        goal=parts["Goal"],
        pegs=int(size["pegs"] or 3),
        weights=_weights_in(weights_field) if weights_field else parts.get("Weights"),
    )
    return Question(puzzle, priced=written_costs is not None)


def _costs_in(text: str) -> Costs:
    """Read back a table, a footer's rows, or a line for each move."""
    if rows := _ROW_OF_COSTS.findall(text):
        return Costs(tuple(tuple(map(_cost_in, row.split())) for row in rows))
    named = {(source, target): _cost_in(cell) for source, target, cell in _COST_OF_A_MOVE.findall(text)}
    names = sorted({source for source, _ in named})
    return Costs(tuple(tuple(named.get((source, target), 0) for target in names) for source in names))


def _cost_in(cell: str) -> Decimal | None:
    return None if cell == "x" else Decimal(cell)


def _weights_in(text: str) -> str:
    """Turn the words of `_weights_text` back into weights as they are typed."""
    found = _WEIGHTS_WORDS.match(text)
    if found is None:
        return "size"
    return found["all"] or found["each"]
