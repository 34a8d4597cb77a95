"""Accounting for every record that is not taken for a move: it is harmless, a remark, a break, or a damaged move."""

from bisect import bisect_left
from collections import Counter
from itertools import pairwise

from solver.errors import MoveListError
from solver.model.position import PEG_NAMES
from solver.tutor.output.moves.leftover import Leftover
from solver.tutor.output.moves.page import Page
from solver.tutor.output.moves.reading import Account, Aside, Guess, by_rule, no_such_peg, unreadable
from solver.tutor.output.moves.selecting import Selection

_MOST_ASIDES = 200  # a text with more has a fault among the first


def account_for(page: Page, selection: Selection) -> Account:
    """Sort the records that a selection leaves out. The first damaged move ends the search."""
    places = selection.places
    others = sorted(set(range(len(page.records))).difference(places)) if len(places) < len(page.records) else []
    is_regular = _is_regular(selection, others)
    remarks = []
    breaks = []
    guess = None
    for place in _worth_a_look(page, selection, others):
        leftover = Leftover(page, selection, place, is_regular=is_regular)
        pegs = leftover.pegs_of_a_heading()
        if pegs:
            remarks.append(leftover.aside._replace(pegs=pegs))
        elif damage := _damage(leftover):
            return Account(damage=damage)
        guess = guess or _guess(leftover, is_a_heading=pegs is not None)
        if leftover.interrupts_the_list():
            breaks.append(leftover.aside)
    if not breaks and not is_regular:
        breaks = _blank_lines(page, selection)
    skipped_lines = {page.lines[place] for place in others}
    if skipped_lines:
        skipped_lines.difference_update(page.lines[place] for place in places)
    return Account(len(skipped_lines), remarks=remarks, breaks=breaks, guess=guess)


def _is_regular(selection: Selection, others: list[int]) -> bool:
    """Say whether other text comes between most of the moves, as traces and pictures do. Then it hides none of them."""
    if selection.wordings[0].is_numbered:
        return True
    places = selection.places
    inner = others[bisect_left(others, places[0]) : bisect_left(others, places[-1])]
    continuing = [place for before, place in pairwise(inner) if place == before + 1]
    interruptions = len(inner) - len(continuing)
    return 3 * interruptions >= max(len(places) - 1, 6)


def _worth_a_look(page: Page, selection: Selection, others: list[int]) -> list[int]:
    """Choose the records to examine. Of very many, those are the first of each shape, inside the list and outside."""
    if len(others) <= _MOST_ASIDES:
        return others
    first_of_each = {}
    for place in reversed(others):
        is_inside = selection.places[0] < place < selection.places[-1]
        first_of_each[page.shapes[place], is_inside] = place
    return sorted(list(first_of_each.values())[-_MOST_ASIDES:])


def _damage(leftover: Leftover) -> MoveListError | None:
    """Give the refusal for a record that must have been a move."""
    aside = leftover.aside
    move = aside.moves_before + 1
    if name := leftover.wrong_peg():
        page = leftover.page
        pegs = f"The pegs are A to {PEG_NAMES[page.puzzle.pegs - 1]}." if page.alphabet.are_letters else ""
        return by_rule("has_a_wrong_peg", no_such_peg(move, aside.line, name, pegs))
    if leftover.is_a_trace():
        return None
    rules = (
        leftover.lacks_a_part,
        leftover.is_a_stray_field,
        leftover.is_a_move_in_other_words,
        leftover.is_half_a_typed_move,
    )
    for rule in rules:
        if rule():
            return by_rule(rule.__name__, unreadable(move, aside.line, aside.text))
    return None


def _guess(leftover: Leftover, *, is_a_heading: bool) -> Guess | None:
    """Give what is taken for granted in passing over a record, if it could have been a move."""
    if is_a_heading:
        rules = [leftover.has_a_move_in_it]
    else:
        rules = [leftover.interrupts_the_list, leftover.has_a_move_in_it, leftover.may_hold_part_of_a_move]
    rules.append(leftover.could_complete_the_list)
    for rule in rules:
        if rule():
            return Guess(rule.__name__, str(leftover.aside.in_doubt()))
    return None


def _blank_lines(page: Page, selection: Selection) -> list[Aside]:
    """Return the places where the moves are further apart than usual."""
    lines = [page.lines[place] for place in selection.places[: 50 * _MOST_ASIDES]]
    gaps = [following - line for line, following in pairwise(lines)]
    if not gaps:
        return []
    ((usual, _),) = Counter(gaps).most_common(1)
    blanks = [Aside(at + 1, lines[at] + 1, "") for at, gap in enumerate(gaps) if gap > max(usual, 1)]
    return blanks[:_MOST_ASIDES]
