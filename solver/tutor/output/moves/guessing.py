"""The signs that the wording of a list had to be guessed at. A wrong list with one is refused, and never diagnosed."""

from solver.tutor.output.moves import words
from solver.tutor.output.moves.alphabets import NUMBER
from solver.tutor.output.moves.page import Page
from solver.tutor.output.moves.reading import Guess
from solver.tutor.output.moves.selecting import FIRST, Selection
from solver.tutor.output.moves.symbols import number_in

_MOST_FIELDS = 7  # in a move: a time, a counter, a disc and three pegs
_LONGEST_MOVE = 24  # symbols; a longer line also holds other text
_BETWEEN_CELLS = (",", ";", "|")
_IN_ANY_MOVE = words.TYPED.difference(*words.ROLES) | words.VIA  # "Source: A, Target: C" may be a heading


def guess_in(page: Page, selection: Selection) -> Guess | None:
    """Give the first sign that the wording of these moves had to be guessed at."""
    rules = {
        has_unknown_words: "I don't know its words, so I can't be sure which peg is the source.",
        has_unknown_headings: "I can't match its headings to its columns, so I can't be sure which is the source.",
        has_fields_to_choose: "I can't be sure which of its fields are the two pegs.",
        has_doubtful_names: "I can't be sure which of its words are pegs.",
        has_several_wordings: "I can't be sure that all those lines are moves.",
        has_a_doubtful_start: "I can't be sure that the first line is a move.",
    }
    return next((Guess(rule.__name__, why) for rule, why in rules.items() if rule(page, selection)), None)


def has_unknown_words(_page: Page, selection: Selection) -> bool:
    """Say whether the words between the pegs leave open which of them is the source.

    >>> refused_by("swap A with C\\nswap A with B\\nswap A with C")
    'has_unknown_words'
    """
    main = selection.wordings[0]
    has_words_between = any(map(str.isalpha, main.link))
    return not main.states_direction and not main.template.is_typed and has_words_between


def has_unknown_headings(page: Page, selection: Selection) -> bool:
    """Say whether the line above a table was not understood, and may put the target's column before the source's.

    >>> refused_by("ziel,quelle\\nC,A\\nB,A\\nB,C")
    'has_unknown_headings'
    """
    main = selection.wordings[0]
    first = main.places[0]
    if first == 0 or main.states_direction or main.template.words:
        return False
    above = page.template(page.shapes[first - 1])
    if above.slots:
        return False
    headings = [part for part in above.gaps[0] if part.isalpha()]
    ends = [heading for heading in headings if heading in words.TO | words.FROM]
    if not words.FROM.isdisjoint(ends) and not words.TO.isdisjoint(ends):
        return ends[0] in words.TO
    marks_above = [part for part in above.gaps[0] if part in _BETWEEN_CELLS]
    marks_in_a_row = [part for gap in main.template.gaps for part in gap if part in _BETWEEN_CELLS]
    return bool(marks_above) and marks_above == marks_in_a_row


def has_fields_to_choose(page: Page, selection: Selection) -> bool:
    """Say whether other fields of a move could have been taken for its pegs.

    >>> refused_by("[] [] [3, 1, 2]")
    'has_fields_to_choose'
    """
    main = selection.wordings[0]
    is_open = page.alphabet.peg == NUMBER and len(main.template.slots) > 2 and not main.states_direction
    is_a_sentence = len(main.places) == 1 and len(main.template.shape) > _LONGEST_MOVE
    return is_a_sentence or (is_open and (len(main.places) < 5 or not main.is_unambiguous))


def has_doubtful_names(page: Page, selection: Selection) -> bool:
    """Say whether the pegs are not A, B and C, and little shows that these words or numbers are pegs.

    >>> refused_by("up down\\nup side\\nside down\\nup down\\ndown side")
    'has_doubtful_names'
    """
    main = selection.wordings[0]
    is_one_line = page.lines[0] == page.lines[-1]
    if page.alphabet.are_letters:
        return False
    is_a_sentence = not main.template.is_typed and (len(main.places) == 1 or len(main.template.slots) > _MOST_FIELDS)
    is_among_prose = is_one_line and len(page.records) > len(selection.places)
    return is_a_sentence or is_among_prose or (page.alphabet.peg != NUMBER and not main.states_direction)


def has_several_wordings(_page: Page, selection: Selection) -> bool:
    """Say whether some of the lines have words of their own, which may make them something else than moves.

    >>> refused_by("moved A -> C\\nchecking A -> C\\nmoved A -> B\\nmoved C -> B")
    'has_several_wordings'
    """
    main, *others = selection.wordings
    return any(not other.template.words <= _IN_ANY_MOVE | main.template.words for other in others)


def has_a_doubtful_start(page: Page, selection: Selection) -> bool:
    """Say whether the first move may be the end of a heading, or what was typed at a prompt.

    >>> refused_by("Tower of Hanoi: A -> C\\nA -> C\\nA -> B")
    'has_a_doubtful_start'
    """
    first = selection.places[0]
    usual = selection.wordings[0].template
    own = page.template(page.shapes[first])
    if FIRST in selection.trimmed:
        return len(usual.slots) < 3 and "?" not in own.shape and not own.words & words.PROMPT
    follows_a_prompt = first > 0 and page.shapes[first - 1][-1] in "?:"
    return follows_a_prompt and usual.is_bare and number_in(page.records[first][0]) == page.puzzle.discs
