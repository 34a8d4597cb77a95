"""Accounting for every record that is not taken for a move: it is harmless, a remark, a break, or a damaged move.

Each rule's example gives the name of the rule that refuses a text, for three discs.
"""

from bisect import bisect_left
from collections import Counter
from itertools import compress, pairwise
from operator import ne, sub

from solver.errors import MoveListError
from solver.model.position import PEG_NAMES
from solver.tutor.output.moves import words
from solver.tutor.output.moves.alphabets import NUMBER, PAIRED, PEG
from solver.tutor.output.moves.page import Page
from solver.tutor.output.moves.reading import Account, Aside, Guess, by_rule, no_such_peg, unreadable
from solver.tutor.output.moves.selecting import Selection
from solver.tutor.output.moves.symbols import ARROW

_MOST_ASIDES = 200  # a text with more has a fault among the first


class _Leftover:
    """A record that is not taken for a move. It `recurs` if its like stands between most of the moves."""

    def __init__(self, page: Page, selection: Selection, place: int, is_regular: bool) -> None:
        places, self.main = selection.places, selection.wordings[0]
        self.page, self.record, self.template = page, page.records[place], page.template(page.shapes[place])
        self.aside = Aside(bisect_left(places, place), page.lines[place], page.text_of(place))
        self.is_inside, self.is_near = places[0] < place < places[-1], places[0] - 1 <= place <= places[-1] + 1
        self.is_regular, self.recurs = is_regular, is_regular and page.counts[self.template.shape] > 1
        self.line_has_a_move = page.lines[places[min(self.aside.moves_before, len(places) - 1)]] == self.aside.line
        self.moves, self.usual = len(places), [wording.template for wording in selection.wordings[:4]]
        self.wording = next((one for one in page.wordings if one.template is self.template), None)
        pegs = {*"".join(self.main.columns.cells[slot] for slot in self.main.ends[:2] if slot is not None)}
        self.pegs_named = sum(symbol in pegs or "a" <= symbol <= "z" for symbol in self.record)


def account_for(page: Page, selection: Selection) -> Account:
    places = selection.places
    others = sorted(set(range(len(page.records))).difference(places)) if len(places) < len(page.records) else []
    inner = others[bisect_left(others, places[0]) : bisect_left(others, places[-1])]
    # Text that comes between most of the moves, as traces and pictures do, hides none of them.
    interruptions = len(inner) - sum(two == one + 1 for one, two in pairwise(inner))
    is_regular = selection.wordings[0].is_numbered or 3 * interruptions >= max(len(places) - 1, 6)
    first_of_each = {(page.shapes[place], places[0] < place < places[-1]): place for place in reversed(others)}
    remarks, breaks, guess = [], [], None
    for place in sorted([*first_of_each.values()][-_MOST_ASIDES:] if len(others) > _MOST_ASIDES else others):
        one = _Leftover(page, selection, place, is_regular)
        if pegs := _pegs_of_a_heading(one):
            remarks.append(one.aside._replace(pegs=pegs))
        elif damage := _damage(one):
            return Account(damage=damage)
        rules = (has_a_move_in_it,) if pegs else (interrupts_the_list, has_a_move_in_it, may_hold_part_of_a_move)
        if not guess and (rule := next((rule for rule in (*rules, could_complete_the_list) if rule(one)), None)):
            guess = Guess(rule.__name__, str(one.aside.in_doubt()))
        breaks += [one.aside] if interrupts_the_list(one) else []
    skipped = set(map(page.lines.__getitem__, others)).difference(map(page.lines.__getitem__, places)) if others else ()
    return Account(len(skipped), None, remarks, breaks or ([] if is_regular else _blank_lines(page, selection)), guess)


def _damage(one: _Leftover) -> MoveListError | None:
    move, line = one.aside.moves_before + 1, one.aside.line
    if name := has_a_wrong_peg(one):
        pegs = f"The pegs are A to {PEG_NAMES[one.page.puzzle.pegs - 1]}." if one.page.alphabet.are_letters else ""
        return by_rule("has_a_wrong_peg", no_such_peg(move, line, name, pegs))
    rules = lacks_a_part, is_a_stray_field, is_a_move_in_other_words, is_half_a_typed_move
    rule = None if _is_a_trace(one) else next((rule for rule in rules if rule(one)), None)
    return rule and by_rule(rule.__name__, unreadable(move, line, one.aside.text))


def _is_a_trace(one: _Leftover) -> bool:
    usual = one.usual[0]
    has_more_pegs = one.template.slots.count(PEG) > max(2, usual.slots.count(PEG))
    return one.template.is_about_a_tower > usual.is_about_a_tower or has_more_pegs


def _pegs_of_a_heading(one: _Leftover) -> tuple[str, str] | None:
    """A line before or after the list, which says enough beside two pegs to be no garbled move."""
    if one.is_inside or one.recurs or not one.wording or _is_a_trace(one) or has_a_wrong_peg(one):
        return None
    own = one.template.words.difference(*(usual.words for usual in one.usual))
    holds_a_move = any(usual.words <= one.template.words for usual in one.usual)
    says_enough = own & words.WHOLE_TASK or len(own - words.TYPED) >= 2 + holds_a_move
    source, target, _ = one.wording.written(one.record, one.wording.ends, None)
    seems_a_move = lacks_a_part(one) or is_a_stray_field(one) or is_a_move_in_other_words(one)
    return (source, target) if source and says_enough and seems_a_move else None


def has_a_wrong_peg(one: _Leftover) -> str:
    """
    >>> refused_by("A -> C; A -> B; C -> D")
    'has_a_wrong_peg'
    """
    for usual in one.usual:
        pairs = (word for word in one.template.words if len(word) == 2 and words.is_mistyped_pair(word))
        if one.is_near and PAIRED in usual.shape and (pair := next(pairs, None)):
            return max(pair)
        if len(one.record) == len(usual.shape) > 2 and one.pegs_named:
            odd = list(compress(range(len(one.record)), map(ne, one.template.shape, usual.shape)))
            name = one.page.alphabet.name_of(one.record[odd[0]]) if [usual.shape[at] for at in odd] == [PEG] else ""
            if name.isalpha() and name not in words.TYPED - {"d"} and (one.is_near or len(name) == 1):
                return name
    return ""


def lacks_a_part(one: _Leftover) -> bool:
    """
    >>> refused_by("from A to C\\nfrom A to\\nfrom C to B")
    'lacks_a_part'
    """
    for usual in (usual for usual in one.usual if not usual.is_bare and one.template.resembles(usual)):
        has_lost_a_field = one.template.missing_from(usual) == 1 and len(one.template.slots) < len(usual.slots)
        if (one.pegs_named or len(usual.words) > 1) and (not one.recurs or (has_lost_a_field and usual.words)):
            return True
    return False


def is_a_stray_field(one: _Leftover) -> bool:
    """Bare fields are in many harmless lines too, such as a count, a prompt's answer or a picture's labels.

    >>> refused_by("1 3\\n1 2\\n3\\n1 3\\n2 1")
    'is_a_stray_field'
    """
    own, alike = one.template, [usual for usual in one.usual if usual.is_bare and one.template.resembles(usual)]
    if interrupts_the_list(one) and one.pegs_named and len(own.slots) <= 2 and not own.words:
        return True
    if one.recurs or not one.pegs_named or not alike:
        return False
    if any(len(word) > 2 for word in own.words - words.IDLE):
        return one.pegs_named > 1 and len(own.words) < 3
    is_a_count = own.shape == NUMBER and not one.is_inside
    return not is_a_count and not own.words & words.IDLE and len(own.shape) <= len(alike[0].shape) + 1


def is_a_move_in_other_words(one: _Leftover) -> bool:
    """
    >>> refused_by("1. from A to C\\n2. from A to B\\n3. from C to B\\nback C -> A")
    'is_a_move_in_other_words'
    """
    return bool(one.wording and one.wording.is_linked and one.is_near and not one.recurs and one.pegs_named > 1)


def is_half_a_typed_move(one: _Leftover) -> bool:
    """
    >>> refused_by("AC AB ABB AC")
    'is_half_a_typed_move'
    """
    own, peg = one.template, one.page.alphabet.peg
    if not one.is_near or not one.main.template.is_typed or one.main.is_numbered:
        return False
    is_a_slip = peg == PEG and len(own.words) == 1 and words.is_mistyped_pair(min(own.words))
    is_a_lone_peg = 0 < own.slots.count(PEG) < 3 and (len(own.shape) == 1 or one.line_has_a_move)
    return is_a_slip or (own.is_typed and (is_a_lone_peg or peg + ARROW in own.shape or ARROW + peg in own.shape))


def has_a_move_in_it(one: _Leftover) -> bool:
    """
    >>> refused_by("Solving from A to C\\nfrom A to B\\nfrom C to B")
    'has_a_move_in_it'
    """
    return one.is_near and not one.recurs and one.main.template.shape in one.template.shape


def interrupts_the_list(one: _Leftover) -> bool:
    """
    >>> refused_by("A -> C\\nA -> B\\nhmm, wait\\nA -> C")
    'interrupts_the_list'
    """
    return one.is_inside and not one.is_regular


def may_hold_part_of_a_move(one: _Leftover) -> bool:
    """It is beside the list or on a line of it, and has a peg, or a number that may be a peg or a disc.

    >>> refused_by("size of the towers -> d\\ns -> h\\nd -> h\\ns -> d\\nh -> s")
    'may_hold_part_of_a_move'
    """
    own, usual, is_numeric = one.template, one.main.template, one.page.alphabet.peg == NUMBER
    if one.line_has_a_move or one.page.lines[0] == one.page.lines[-1]:
        has_a_field = NUMBER in own.shape if is_numeric and not one.main.is_linked else one.pegs_named
        is_left_over = one.aside.moves_before and own.shape[0] == usual.shape[0] == NUMBER
        return bool(has_a_field or is_left_over or (one.is_inside and not one.recurs)) and not one.main.is_numbered
    has_the_words = one.pegs_named > is_numeric and (usual.words & own.words or ARROW in own.shape)
    return bool(one.is_near and not one.recurs and has_the_words and not _is_a_trace(one))


def could_complete_the_list(one: _Leftover) -> bool:
    """Moves are missing, and there are just enough records like this one to be them.

    >>> refused_by("Tower from 1 to 3:\\n13\\n12\\n32\\n13\\n21\\n23\\n13")
    'could_complete_the_list'
    """
    count, needed = one.page.counts[one.template.shape], 2**one.page.puzzle.discs - 1
    is_enough = one.moves < needed and count > 1 and count in (needed, needed - one.moves)
    return is_enough and bool(one.template.slots) and not _is_a_trace(one)


def _blank_lines(page: Page, selection: Selection) -> list[Aside]:
    """Return the places where the moves are further apart than usual."""
    lines = list(map(page.lines.__getitem__, selection.places[: 50 * _MOST_ASIDES]))
    gaps = list(map(sub, lines[1:], lines))
    usual = Counter(gaps).most_common(1)[0][0] if gaps else 0
    return [Aside(at + 1, lines[at] + 1, "") for at, gap in enumerate(gaps) if gap > max(usual, 1)][:_MOST_ASIDES]
