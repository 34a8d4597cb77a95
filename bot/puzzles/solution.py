"""A solution message: the answer first, then one page of the moves."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import discord

from bot.core.cards import BLUE, Button, Card, page_count, pager
from bot.core.text import PHONE_COLUMNS, TITLE_ROOM, block, brief, brief_count, wrapped
from bot.errors import RefusalError
from bot.puzzles import statement
from bot.puzzles.drawing.picture import pictured
from bot.puzzles.statement import Question
from bot.puzzles.totals import Totals, totals_of
from bot.puzzles.triggers import Animate, Calls, Download, Edit, Jump, TurnPage, WhatIf, Why
from solver import Plan
from solver.amounts import grouped
from solver.limits import MAX_LISTED_DISCS
from solver.listing import Row, rows
from solver.plan import plan_for
from solver.position import arrow
from solver.ranges import has_ranges

PAGE = 16
_KEPT_DIGITS = 6
_STYLES = (("  ", "disc "), (" ", "disc "), (" ", "d"))


def listed_plan(question: Question) -> Plan:
    """Give the plan of a puzzle that is small enough to have pages."""
    if question.puzzle.discs > MAX_LISTED_DISCS:
        raise RefusalError(f"Moves are listed for up to {MAX_LISTED_DISCS} discs. Try `/hanoi moves discs:64`.")
    return _plan(question.puzzle)


_plan, _totals = lru_cache(maxsize=64)(plan_for), lru_cache(maxsize=64)(totals_of)


def first_move_of_page(plan: Plan, page: int) -> int:
    """Count the moves before this page. A page past the end is the last."""
    return min(page, page_count(plan.length, PAGE) - 1) * PAGE


def total_card(question: Question, found: Totals) -> Card:
    """Give the answer alone, for a puzzle with too many discs to list."""
    embed = _headed(question, found)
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
    puzzle, priced = question
    shown = brief(found.cost, TITLE_ROOM)
    title = f"Minimum cost: {shown}" if priced else brief_count(found.length, "move", TITLE_ROOM)
    lead = [] if shown == grouped(found.cost) else [f"Exactly **{grouped(found.cost)}**."]
    if not found.length:
        other = "A" if puzzle.start.pegs[-1] else "B"
        lead.append(
            "The discs are already where they belong: the start is the goal. "
            f"The goal is the last peg unless you give another, such as `goal:{other}`."
        )
    elif priced:
        lead.append(f"It takes {brief_count(found.length, 'move')}.")
        if found.shortest:
            length, cost = found.shortest
            lead[-1] += f" The route with the fewest moves ({brief(length)}) would cost {brief(cost, 90)}."
    if found.length and puzzle.needs_search:
        lead.append("An exact search found this route, and no other does better.")
    elif found.length and puzzle.pegs > 3:
        standing = "optimal for four pegs" if puzzle.pegs == 4 else "the best known"
        lead.append(f"This is Frame–Stewart's route, {standing}.")
    return statement.embed(title, "\n".join(lead), BLUE, question)


@lru_cache(maxsize=128)
def card(question: Question, page: int = 0, marked: int | None = None) -> Card:
    """One page of a solution. Most people ask for the same few towers, so it is cached, and must not be changed."""
    plan = listed_plan(question)
    embed, edit = _headed(question, _totals(plan)), _cost_buttons(question)
    if not plan.length:
        return pictured([embed], [edit], plan.puzzle.start, plan.puzzle.pegs)
    pages = page_count(plan.length, PAGE)
    page = min(page, pages - 1)
    listed = list(rows(plan, page * PAGE, PAGE))
    lines, notes = move_table(listed, priced=question.priced, marked=marked)
    if pages > 1:
        span = f"Moves {listed[0].number:,}–{listed[-1].number:,}"
        notes.insert(0, f"{span} · page {page + 1:,} of {pages:,}" if pages < 10**6 else span)
    if page:
        notes.append("Pictured: just before this page")
    embed.description = "\n".join(filter(None, [embed.description, block("\n".join(lines))]))
    if notes:
        embed.set_footer(text=" · ".join(notes))
    calls = [Button("Calls", Calls(marked or listed[0].number))] if plan.puzzle.pegs == 3 else []
    why, files = Button("Why?", Why()), [Button("Animate", Animate(page)), Button("Download", Download(page))]
    actions = [[why, *edit], [*calls, *files]] if edit else [[why, *calls, *files]]
    buttons = [pager(TurnPage, page, pages, Button("Go to…", Jump())), *actions]
    puzzle = plan.puzzle
    rules = None if page or question.priced else puzzle.costs  # the costs are in the text already
    return pictured([embed], buttons, plan.position(page * PAGE), puzzle.pegs, "Before this page", puzzle.goal, rules)


class MoveTable(NamedTuple):
    """`notes` say what each `…` stands for, so that no digit is lost."""

    lines: list[str]
    notes: list[str]


def move_table(rows: Sequence[Row], *, priced: bool, marked: int | None = None) -> MoveTable:
    """A wider page gets less space, then fewer leading digits, and at last the costs on lines of their own."""
    numbers, totals = [str(row.number) for row in rows], [row.total for row in rows]
    discs, prices = _aligned([str(row.move.disc) for row in rows]), _aligned([f"+{row.price}" for row in rows])

    def fitted(*, costs: bool) -> list[str] | None:
        for gap, word in _STYLES:
            columns = zip(rows, _aligned(numbers), discs, prices, _aligned(totals), strict=True)
            lines = [
                f"{number}{gap}{word}{disc}{gap}{arrow(*row.move[1:])}"
                + (f"{gap}{price}{gap}={gap[1:]}{total}".rstrip() if costs else "")
                + (" ◂" if row.number == marked else "")
                for row, number, disc, price, total in columns
            ]
            if max(map(len, lines)) <= PHONE_COLUMNS:
                if word == "d":
                    notes.append(f"d{rows[0].move.disc} means disc {rows[0].move.disc}")
                cost_ends = lines[0].rfind("=") - len(gap)
                return [f"{'cost':>{cost_ends}}{gap}total", *lines] if costs else lines
        return None

    notes = [f"◂ marks move {marked:,}"] if marked else []
    if lines := fitted(costs=priced):
        return MoveTable(lines, notes)
    numbers, note = _shortened(numbers, "move numbers")
    whole, (totals, total_note) = totals, _shortened(totals, "totals") if priced else (totals, [])
    if lines := fitted(costs=priced):
        return MoveTable(lines, [*note, *total_note, *notes])
    costs = (wrapped(f"  +{row.price}\n  ={total}") for row, total in zip(rows, whole, strict=True))
    lines = [f"{line}\n{cost}" for line, cost in zip(fitted(costs=False) or (), costs, strict=True)]
    return MoveTable(lines, [*note, *notes])


def _aligned(cells: list[str]) -> list[str]:
    """Pad cells to one width, with their decimal points in line."""
    if any("." in cell for cell in cells):
        places = [len(cell) - cell.index(".") if "." in cell else 0 for cell in cells]
        cells = [cell + " " * (max(places) - own) for cell, own in zip(cells, places, strict=True)]
    width = max(map(len, cells))
    return [cell.rjust(width) for cell in cells]


def _shortened(column: list[str], name: str) -> tuple[list[str], list[str]]:
    """Drop the leading groups of three digits, if they change at most once down the page."""
    whole = [cell.partition(".")[0] for cell in column]
    for kept in range(_KEPT_DIGITS, min(map(len, whole)) - 2, 3):
        if len(heads := list(dict.fromkeys(cell[:-kept] for cell in whole))) <= 2:
            cells = [f"…{cell[len(digits) - kept :]}" for cell, digits in zip(column, whole, strict=True)]
            return cells, [f"In the {name}, … stands for {', and then for '.join(f'{int(head):,}' for head in heads)}"]
    return column, []
