"""Which records of a page are the moves: the likely choice, and the others that the text leaves open.

Each rule's example gives the moves that are read from a text, for three discs.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import lt

from solver.tutor.output.moves import words
from solver.tutor.output.moves.alphabets import NUMBER
from solver.tutor.output.moves.page import Page, Wording
from solver.tutor.output.moves.symbols import ARROW, number_in

_PROMPT_ENDS = (":", "?", "=", ARROW, NUMBER)
_NEARBY = 12  # records before the list, among which the first move may share its line with a prompt


@dataclass(frozen=True)
class Selection:
    """`trimmed` gives, by its place among the moves, a move without the prompt or remark on its line."""

    wordings: Sequence[Wording]
    places: Sequence[int]
    trimmed: Mapping[int, str] = field(default_factory=dict)
    likely: bool = True


def selections(page: Page) -> Iterator[Selection]:
    main, *others = page.wordings
    others = [one for one in others if _could_be_moves(one, main, page)]
    inner = [one for one in others if any(main.places[0] < place < main.places[-1] for place in one.places)]
    taken = [one for one in inner if not one.is_aside or _takes_turns(main, one)]
    if len(main.places) == 1 or len(taken) > 2:  # prose, in which every move is worded afresh
        outer = (one for one in others if one not in inner and not one.is_a_remark)
        taken += [one for one in outer if one.is_linked or _is_kin(one, main)]
    likely = _with_shared_lines(page, _with_typed_neighbours(page, _of(page, [main, *taken])))
    yield likely
    if taken and all(one.is_aside for one in taken):
        yield replace(_of(page, [main]), likely=False)
    for one in [one for one in inner if one not in likely.wordings][:2]:
        yield replace(_of(page, [*likely.wordings, one]), likely=False)


def _of(page: Page, wordings: list[Wording]) -> Selection:
    places = page.places_of(one.template.shape for one in wordings) if wordings[1:] else wordings[0].places
    return Selection(wordings, places)


def _could_be_moves(other: Wording, main: Wording, page: Page) -> bool:
    """A second wording may hold moves too, as a base case's does.

    >>> moves_in("top disc: A to C\\ndisc 2 from A to B\\ntop disc: C to B")
    'AC AB CB'
    """
    if other.has_one_peg or main.is_numbered or _echoes(other, main, page):
        return False
    has_lost_a_field = len(other.places) == 1 and other.template.slots != main.template.slots
    if has_lost_a_field and len(main.places) > 3 and other.template.resembles(main.template):
        return False
    return page.alphabet.peg != NUMBER or _is_kin(other, main) or (other.is_linked and other.is_unambiguous)


def _echoes(other: Wording, main: Wording, page: Page) -> bool:
    """It names the same two pegs as each of the main wording's moves.

    >>> moves_in("between A and C\\nA -> C\\nbetween A and B\\nA -> B\\nbetween B and C\\nC -> B")
    'AC AB CB'
    """
    are_both_typed = other.template.is_typed and main.template.is_typed
    if len(other.places) != len(main.places) or are_both_typed or len(main.places) == 1 < page.puzzle.discs:
        return False
    own, theirs = ([one.columns.cells[slot] for slot in one.ends[:2] if slot is not None] for one in (other, main))
    return [*map(set, zip(*own, strict=True))] == [*map(set, zip(*theirs, strict=True))]


def _is_kin(other: Wording, main: Wording) -> bool:
    """It is worded like the main wording, and not like the contents of a peg."""
    if not main.template.words:
        return not other.template.words and other.template.slots == main.template.slots and other.link == main.link
    stems = {part for part in other.link if len(part) == 1 and other.template.gaps[0][-1:] == [part]}  # the T of T1 T2
    link = set(other.link) - stems
    return any(map(str.isalpha, link)) and not link.isdisjoint(main.link)


def _takes_turns(main: Wording, other: Wording) -> bool:
    """Disc 1 makes every other move. So what always stands between two of a base case's lines is no trace.

    >>> moves_in("A to C\\ndisc 2 from A to B using C\\nC to B")
    'AC AB CB'
    """
    is_between = all(map(lt, main.places, other.places)) and all(map(lt, other.places, main.places[1:]))
    return len(other.places) == len(main.places) - 1 and is_between


def _with_typed_neighbours(page: Page, selection: Selection) -> Selection:
    """A typed list goes on for as long as the next record is a typed move, however that is written.

    >>> moves_in("AC AB CB then A to C")
    'AC AB CB AC'
    """
    main = selection.wordings[0]
    typed = {
        one.template.shape: one
        for one in page.wordings
        if one.template.is_typed and not (one.is_aside or one.has_one_peg or one.template.shape.endswith(":"))
        if len(one.template.slots) >= len(main.template.slots)
        if one.is_linked or (one.template.slots == [page.alphabet.peg] * 2 and not one.template.words)
    }
    while main.template.is_typed and not main.is_numbered:
        beside = (at for at in (selection.places[0] - 1, selection.places[-1] + 1) if 0 <= at < len(page.shapes))
        if not (more := [typed[page.shapes[at]] for at in beside if page.shapes[at] in typed]):
            break
        selection = _of(page, [*selection.wordings, *dict.fromkeys(more)])
    return selection


def _with_shared_lines(page: Page, selection: Selection) -> Selection:
    """The first move may follow a prompt, and the last may have a remark after it.

    >>> moves_in("How many discs? A -> C\\nA -> B\\nC -> B\\nA -> C (so far)")
    'AC AB CB AC'
    """
    for is_first in (True, False):
        if found := _move_on_a_shared_line(page, selection, is_first=is_first):
            places = [found[0], *selection.places] if is_first else [*selection.places, found[0]]
            selection = replace(selection, places=places, trimmed={**selection.trimmed, is_first - 1: found[1]})
    return selection


def _move_on_a_shared_line(page: Page, selection: Selection, *, is_first: bool) -> tuple[int, str] | None:
    """Give the move's place and the move alone, unless it is more likely the end of a heading."""
    before, after = range(selection.places[0] - 1, -1, -1), range(selection.places[-1] + 1, len(page.shapes))
    for place in (before if is_first else after)[:_NEARBY]:
        for wording in selection.wordings[:4]:
            template, shape, record = wording.template, page.shapes[place], page.records[place]
            size = len(template.shape)
            if not (shape.endswith if is_first else shape.startswith)(template.shape):
                continue
            move = record[-size:] if is_first else record[:size]
            target = number_in(move[template.places[wording.ends.target]])
            if page.alphabet.peg == NUMBER and (target is None or target > page.puzzle.pegs):
                continue
            is_distinctive = len(template.slots) > 2 or not template.words <= words.LINKS | words.FROM | words.PEG_NOUNS
            return (place, move) if is_distinctive or not is_first or shape[-size - 1] in _PROMPT_ENDS else None
    return None
