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

# The places of the first move and the last, among the moves.
FIRST = 0
LAST = -1

_PROMPT_ENDS = (":", "?", "=", ARROW, NUMBER)
_NEARBY = 12  # records before the list, among which the first move may share its line with a prompt


@dataclass(frozen=True)
class Selection:
    """The records that are taken for moves, by their `places` on the page.

    `trimmed` gives the `FIRST` or the `LAST` move without the prompt or remark on its line.
    """

    wordings: Sequence[Wording]
    places: Sequence[int]
    trimmed: Mapping[int, str] = field(default_factory=dict)
    likely: bool = True


def selections(page: Page) -> Iterator[Selection]:
    """Give the likely choice of records, and then the unlikely ones."""
    main, *others = page.wordings
    others = [other for other in others if _could_be_moves(other, main, page)]
    inner = [other for other in others if any(main.places[0] < place < main.places[-1] for place in other.places)]
    taken = [other for other in inner if not other.is_aside or _takes_turns(main, other)]
    if len(main.places) == 1 or len(taken) > 2:  # prose, in which every move is worded afresh
        outer = [other for other in others if other not in inner and not other.is_a_remark]
        taken += [other for other in outer if other.is_linked or _is_kin(other, main)]
    likely = _of(page, [main, *taken])
    likely = _with_typed_neighbours(page, likely)
    likely = _with_shared_lines(page, likely)
    yield likely
    if taken and all(other.is_aside for other in taken):
        yield replace(_of(page, [main]), likely=False)
    left_out = [other for other in inner if other not in likely.wordings]
    for other in left_out[:2]:
        yield replace(_of(page, [*likely.wordings, other]), likely=False)


def _of(page: Page, wordings: list[Wording]) -> Selection:
    """Select all the records of these wordings."""
    if len(wordings) == 1:
        return Selection(wordings, wordings[0].places)
    return Selection(wordings, page.places_of(wording.template.shape for wording in wordings))


def _could_be_moves(other: Wording, main: Wording, page: Page) -> bool:
    """Say whether a second wording may hold moves too, as a base case's does.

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
    """Say whether a wording only names the same two pegs as each of the main wording's moves.

    >>> moves_in("between A and C\\nA -> C\\nbetween A and B\\nA -> B\\nbetween B and C\\nC -> B")
    'AC AB CB'
    """
    are_both_typed = other.template.is_typed and main.template.is_typed
    if len(other.places) != len(main.places) or are_both_typed or len(main.places) == 1 < page.puzzle.discs:
        return False
    return _pegs_of_each_row(other) == _pegs_of_each_row(main)


def _pegs_of_each_row(wording: Wording) -> list[set[str]]:
    return [set(row) for row in zip(*wording.peg_columns, strict=True)]


def _is_kin(other: Wording, main: Wording) -> bool:
    """Say whether a wording is like the main one, and not like the contents of a peg."""
    if not main.template.words:
        return not other.template.words and other.template.slots == main.template.slots and other.link == main.link
    stems = {part for part in other.link if len(part) == 1 and other.template.gaps[0][-1:] == [part]}  # the T of T1 T2
    link = set(other.link) - stems
    return any(map(str.isalpha, link)) and not link.isdisjoint(main.link)


def _takes_turns(main: Wording, other: Wording) -> bool:
    """Say whether a wording always stands between two of the main one's records.

    Disc 1 makes every other move, so what stands between each two lines of a base case is a move, and no trace.

    >>> moves_in("A to C\\ndisc 2 from A to B using C\\nC to B")
    'AC AB CB'
    """
    is_between = all(map(lt, main.places, other.places)) and all(map(lt, other.places, main.places[1:]))
    return len(other.places) == len(main.places) - 1 and is_between


def _with_typed_neighbours(page: Page, selection: Selection) -> Selection:
    """Extend a typed list for as long as the next record is a typed move, however that is written.

    >>> moves_in("AC AB CB then A to C")
    'AC AB CB AC'
    """
    main = selection.wordings[0]
    if not main.template.is_typed or main.is_numbered:
        return selection

    def is_a_typed_move(wording: Wording) -> bool:
        template = wording.template
        if not template.is_typed or wording.is_aside or wording.has_one_peg or template.shape.endswith(":"):
            return False
        is_two_bare_pegs = template.slots == [page.alphabet.peg] * 2 and not template.words
        return len(template.slots) >= len(main.template.slots) and (wording.is_linked or is_two_bare_pegs)

    typed = {wording.template.shape: wording for wording in page.wordings if is_a_typed_move(wording)}
    while True:
        beside = (at for at in (selection.places[0] - 1, selection.places[-1] + 1) if 0 <= at < len(page.shapes))
        more = [typed[page.shapes[at]] for at in beside if page.shapes[at] in typed]
        if not more:
            return selection
        selection = _of(page, [*selection.wordings, *dict.fromkeys(more)])


def _with_shared_lines(page: Page, selection: Selection) -> Selection:
    """Add a first move that follows a prompt, and a last one that has a remark after it.

    >>> moves_in("How many discs? A -> C\\nA -> B\\nC -> B\\nA -> C (so far)")
    'AC AB CB AC'
    """
    for end in (FIRST, LAST):
        if found := _move_on_a_shared_line(page, selection, is_first=end == FIRST):
            place, move = found
            places = [place, *selection.places] if end == FIRST else [*selection.places, place]
            selection = replace(selection, places=places, trimmed={**selection.trimmed, end: move})
    return selection


def _move_on_a_shared_line(page: Page, selection: Selection, *, is_first: bool) -> tuple[int, str] | None:
    """Give the move's place and the move alone, unless it is more likely the end of a heading."""
    before = range(selection.places[0] - 1, -1, -1)
    after = range(selection.places[-1] + 1, len(page.shapes))
    outwards = before if is_first else after
    for place in outwards[:_NEARBY]:
        shape = page.shapes[place]
        for wording in selection.wordings[:4]:
            template = wording.template
            size = len(template.shape)
            stretch = slice(-size, None) if is_first else slice(size)
            if shape[stretch] != template.shape:
                continue
            move = page.records[place][stretch]
            target = number_in(move[template.places[wording.ends.target]])
            if page.alphabet.peg == NUMBER and (target is None or target > page.puzzle.pegs):
                continue
            is_distinctive = len(template.slots) > 2 or not template.words <= words.LINKS | words.FROM | words.PEG_NOUNS
            return (place, move) if is_distinctive or not is_first or shape[-size - 1] in _PROMPT_ENDS else None
    return None
