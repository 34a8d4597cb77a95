"""A solution message: the answer first, then one page of the moves."""

from collections.abc import Sequence
from functools import lru_cache

import discord

from bot.core.cards import BLUE, Button, Card, add_fields, page_count, pager
from bot.core.text import TITLE_ROOM, block, brief, brief_count
from bot.errors import RefusalError
from bot.puzzles import statement
from bot.puzzles.drawing.picture import pictured
from bot.puzzles.move_table import move_table
from bot.puzzles.statement import Question
from bot.puzzles.totals import Totals, totals_of
from bot.puzzles.triggers import Animate, Calls, Download, Edit, Jump, TurnPage, WhatIf, Why
from solver import Plan
from solver.engine.listing import Row, rows
from solver.engine.plan import plan_for
from solver.engine.ranges import has_ranges
from solver.limits import MAX_LISTED_DISCS
from solver.model.amounts import grouped
from solver.model.puzzle import Puzzle

_MOVES_A_PAGE = 16
_PRICED_MOVES_A_PAGE = 7  # so that a phone shows the total, the costs and the buttons together
_TOO_MANY_PAGES_TO_COUNT = 10**6


def listed_plan(question: Question) -> Plan:
    """Give the plan of a puzzle that is small enough to have pages."""
    if question.puzzle.discs > MAX_LISTED_DISCS:
        raise RefusalError(f"Moves are listed for up to {MAX_LISTED_DISCS} discs. Try `/hanoi moves discs:64`.")
    return _plan(question.puzzle)


_plan = lru_cache(maxsize=64)(plan_for)
_totals = lru_cache(maxsize=64)(totals_of)


def page_size(question: Question) -> int:
    return _PRICED_MOVES_A_PAGE if question.priced else _MOVES_A_PAGE


def first_move_of_page(question: Question, page: int) -> int:
    """Count the moves before this page. A page past the end is the last."""
    size = page_size(question)
    return min(page, page_count(listed_plan(question).length, size) - 1) * size


def card_at_move(question: Question, move: int) -> Card:
    """Build the page that has this move, and mark it."""
    return card(question, (move - 1) // page_size(question), marked=move)


def total_card(question: Question, found: Totals) -> Card:
    """Give the answer alone, for a puzzle with too many discs to list."""
    embed = add_fields(_headed(question, found), statement.fields(question))
    note = f"The total is exact. There is no list, because moves are listed up to {MAX_LISTED_DISCS} discs."
    embed.description = f"{embed.description}\n{note}".strip()
    why = [Button("Why?", Why())] if found.length else []
    return Card([embed], [why + _cost_buttons(question)])


def _cost_buttons(question: Question) -> list[Button]:
    if not question.priced:
        return []
    edit = Button("Edit", Edit())
    return [Button("What if?", WhatIf()), edit] if has_ranges(question.puzzle) else [edit]


def _headed(question: Question, found: Totals) -> discord.Embed:
    """Make the embed that gives the answer in its title, and says what else there is to know."""
    shown_cost = brief(found.cost, TITLE_ROOM)
    title = f"Minimum cost: {shown_cost}" if question.priced else brief_count(found.length, "move", TITLE_ROOM)
    lines = []
    if shown_cost != grouped(found.cost):
        lines.append(f"Exactly **{grouped(found.cost)}**.")
    if not found.length:
        lines.append(_already_solved(question.puzzle))
    else:
        if question.priced:
            lines.append(_about_the_length(found))
        if question.puzzle.pegs > 3:
            lines.append(_about_the_method(question.puzzle))
    return discord.Embed(title=title, description="\n".join(lines), colour=BLUE)


def _already_solved(puzzle: Puzzle) -> str:
    other_peg = "B" if puzzle.start.pegs[-1] == 0 else "A"
    return (
        "The discs are already where they belong: the start is the goal. "
        f"The goal is the last peg unless you give another, such as `goal:{other_peg}`."
    )


def _about_the_length(found: Totals) -> str:
    sentence = f"It takes {brief_count(found.length, 'move')}."
    if not found.shortest:
        return sentence
    length, cost = found.shortest
    return f"{sentence} The route with the fewest moves ({brief(length)}) would cost {brief(cost, 90)}."


def _about_the_method(puzzle: Puzzle) -> str:
    if puzzle.needs_search:
        return "An exact search found this route, and no other does better."
    standing = "optimal for four pegs" if puzzle.pegs == 4 else "the best known"
    return f"This is Frame–Stewart's route, {standing}."


@lru_cache(maxsize=128)
def card(question: Question, page: int = 0, marked: int | None = None) -> Card:
    """Build one page of a solution, with a mark at one move if that is given.

    A phone has no room for both a table of costs and a picture. So the first page of a cost reply has the table, and
    the others have the picture, with the puzzle in their footer.

    Most people ask for the same few towers, so the card is cached, and must not be changed.
    """
    plan = listed_plan(question)
    puzzle = question.puzzle
    embed = _headed(question, _totals(plan))
    if not plan.length:
        add_fields(embed, statement.fields(question))
        return pictured([embed], [_cost_buttons(question)], puzzle.start, puzzle.pegs)
    size = page_size(question)
    pages = page_count(plan.length, size)
    page = min(page, pages - 1)
    listed = list(rows(plan, page * size, size))
    table = move_table(listed, priced=question.priced, marked=marked)
    moves = block("\n".join(table.lines))
    embed.description = f"{embed.description}\n{moves}" if embed.description else moves
    footer = _footer(listed, page, pages, table.notes)
    if question.priced and page and (line := statement.for_a_footer(question)):
        footer = f"{footer} · {line}"
    else:
        add_fields(embed, statement.fields(question))
    if footer:
        embed.set_footer(text=footer)
    buttons = _button_rows(question, page, pages, move=marked or listed[0].number)
    if question.priced and page == 0:
        return Card([embed], buttons)
    rules = puzzle.costs if page == 0 else None
    return pictured([embed], buttons, plan.position(page * size), puzzle.pegs, "Before this page", puzzle.goal, rules)


def _footer(listed: Sequence[Row], page: int, pages: int, table_notes: Sequence[str]) -> str:
    notes = []
    if pages > 1:
        notes.append(f"Moves {listed[0].number:,}–{listed[-1].number:,}")
    if 1 < pages < _TOO_MANY_PAGES_TO_COUNT:
        notes.append(f"page {page + 1:,} of {pages:,}")
    notes += table_notes
    if page:
        notes.append("Pictured: just before this page")
    return " · ".join(notes)


def _button_rows(question: Question, page: int, pages: int, move: int) -> list[list[Button]]:
    """Lay out the buttons. `move` is the one that Calls opens at. No row of a cost reply wraps on a phone."""
    why = Button("Why?", Why())
    go_to = [Button("Go to…", Jump())] if pages > 1 else []
    calls = [Button("Calls", Calls(move))] if question.puzzle.pegs == 3 else []
    files = [Button("Animate", Animate(page)), Button("Download", Download(page))]
    if not question.priced:
        return [pager(TurnPage, page, pages, *go_to), [why, *calls, *files]]
    *what_if, edit = _cost_buttons(question)
    return [pager(TurnPage, page, pages), [*go_to, why, *calls, edit], [*what_if, *files]]
