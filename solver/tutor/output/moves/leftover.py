"""A record that is not taken for a move, and the rules that say whether it may have been one.

Each rule's example gives the name of the rule that refuses a text, for three discs.
"""

from bisect import bisect_left

from solver.tutor.output.moves import words
from solver.tutor.output.moves.alphabets import NUMBER, PAIRED, PEG
from solver.tutor.output.moves.page import Page
from solver.tutor.output.moves.reading import Aside
from solver.tutor.output.moves.selecting import Selection
from solver.tutor.output.moves.symbols import ARROW


class Leftover:
    """One record outside a selection. `is_regular` says that other text stands between most of the moves."""

    def __init__(self, page: Page, selection: Selection, place: int, *, is_regular: bool) -> None:
        places = selection.places
        self.page = page
        self.record = page.records[place]
        self.template = page.template(page.shapes[place])
        self.wording = next((wording for wording in page.wordings if wording.template is self.template), None)
        self.aside = Aside(bisect_left(places, place), page.lines[place], page.text_of(place))

        # The list of moves
        self.main = selection.wordings[0]
        self.usual_templates = [wording.template for wording in selection.wordings[:4]]
        self.moves = len(places)
        self.is_regular = is_regular

        # How the record stands to the list
        self.is_inside = places[0] < place < places[-1]
        self.is_near = places[0] - 1 <= place <= places[-1] + 1
        self.recurs = is_regular and page.counts[self.template.shape] > 1
        nearest_move = places[min(self.aside.moves_before, len(places) - 1)]
        self.line_has_a_move = page.lines[nearest_move] == self.aside.line
        pegs = set("".join(self.main.peg_columns))
        self.pegs_named = len([symbol for symbol in self.record if symbol in pegs or "a" <= symbol <= "z"])

    def is_a_trace(self) -> bool:
        """Say whether it shows a call: unlike the moves, it speaks of a tower, or it names more pegs."""
        usual = self.main.template
        has_more_pegs = self.template.slots.count(PEG) > max(2, usual.slots.count(PEG))
        return (self.template.is_about_a_tower and not usual.is_about_a_tower) or has_more_pegs

    def pegs_of_a_heading(self) -> tuple[str, str] | None:
        """Give the two pegs of a line before or after the list, if it says enough else to be no garbled move."""
        if self.is_inside or self.recurs or not self.wording or self.is_a_trace() or self.wrong_peg():
            return None
        own_words = self.template.words.difference(*(usual.words for usual in self.usual_templates))
        holds_a_move = any(usual.words <= self.template.words for usual in self.usual_templates)
        words_needed = 3 if holds_a_move else 2
        says_enough = own_words & words.WHOLE_TASK or len(own_words - words.TYPED) >= words_needed
        move = self.wording.written(self.record, self.wording.ends, None)
        seems_a_move = self.lacks_a_part() or self.is_a_stray_field() or self.is_a_move_in_other_words()
        return (move.source, move.target) if move.source and says_enough and seems_a_move else None

    # Signs of a damaged move

    def wrong_peg(self) -> str:
        """Give the name that stands where a move has a peg, but is none.

        >>> refused_by("A -> C; A -> B; C -> D")
        'has_a_wrong_peg'
        """
        shape = self.template.shape
        mistyped = [word for word in self.template.words if len(word) == 2 and words.is_mistyped_pair(word)]
        for usual in self.usual_templates:
            if self.is_near and PAIRED in usual.shape and mistyped:
                return max(mistyped[0])
            if len(shape) != len(usual.shape) or len(shape) <= 2 or not self.pegs_named:
                continue
            differences = [at for at in range(len(shape)) if shape[at] != usual.shape[at]]
            if len(differences) == 1 and usual.shape[differences[0]] == PEG:
                name = self.page.alphabet.name_of(self.record[differences[0]])
                if name.isalpha() and name not in words.TYPED - {"d"} and (self.is_near or len(name) == 1):
                    return name
        return ""

    def lacks_a_part(self) -> bool:
        """Say whether it is worded like the moves, with something missing.

        >>> refused_by("from A to C\\nfrom A to\\nfrom C to B")
        'lacks_a_part'
        """
        own = self.template
        for usual in self.usual_templates:
            if usual.is_bare or not own.resembles(usual):
                continue
            has_lost_a_field = own.missing_from(usual) == 1 and len(own.slots) < len(usual.slots)
            if (self.pegs_named or len(usual.words) > 1) and (not self.recurs or (has_lost_a_field and usual.words)):
                return True
        return False

    def is_a_stray_field(self) -> bool:
        """Say whether it is a part of a move that has no words.

        Bare fields are in many harmless lines too, such as a count, a prompt's answer or a picture's labels.

        >>> refused_by("1 3\\n1 2\\n3\\n1 3\\n2 1")
        'is_a_stray_field'
        """
        own = self.template
        if self.interrupts_the_list() and self.pegs_named and len(own.slots) <= 2 and not own.words:
            return True
        alike = [usual for usual in self.usual_templates if usual.is_bare and own.resembles(usual)]
        if self.recurs or not self.pegs_named or not alike:
            return False
        if any(len(word) > 2 for word in own.words - words.IDLE):
            return self.pegs_named > 1 and len(own.words) < 3
        is_a_count = own.shape == NUMBER and not self.is_inside
        return not is_a_count and not own.words & words.IDLE and len(own.shape) <= len(alike[0].shape) + 1

    def is_a_move_in_other_words(self) -> bool:
        """Say whether it stands by the list, and links two pegs.

        >>> refused_by("1. from A to C\\n2. from A to B\\n3. from C to B\\nback C -> A")
        'is_a_move_in_other_words'
        """
        is_linked = self.wording is not None and self.wording.is_linked
        return is_linked and self.is_near and not self.recurs and self.pegs_named > 1

    def is_half_a_typed_move(self) -> bool:
        """Say whether it is a slip of the finger in a typed list.

        >>> refused_by("AC AB ABB AC")
        'is_half_a_typed_move'
        """
        if not self.is_near or not self.main.template.is_typed or self.main.is_numbered:
            return False
        own = self.template
        peg = self.page.alphabet.peg
        is_mistyped = peg == PEG and len(own.words) == 1 and words.is_mistyped_pair(min(own.words))
        is_a_lone_peg = 0 < own.slots.count(PEG) < 3 and (len(own.shape) == 1 or self.line_has_a_move)
        has_half_an_arrow = peg + ARROW in own.shape or ARROW + peg in own.shape
        return is_mistyped or (own.is_typed and (is_a_lone_peg or has_half_an_arrow))

    # Signs that passing over it is a guess

    def has_a_move_in_it(self) -> bool:
        """Say whether it stands by the list, and holds the whole wording of a move.

        >>> refused_by("Solving from A to C\\nfrom A to B\\nfrom C to B")
        'has_a_move_in_it'
        """
        return self.is_near and not self.recurs and self.main.template.shape in self.template.shape

    def interrupts_the_list(self) -> bool:
        """Say whether it stands among moves that otherwise follow each other.

        >>> refused_by("A -> C\\nA -> B\\nhmm, wait\\nA -> C")
        'interrupts_the_list'
        """
        return self.is_inside and not self.is_regular

    def may_hold_part_of_a_move(self) -> bool:
        """Say whether it is beside the list or on a line of it, and has a peg, or a number that may be one.

        >>> refused_by("size of the towers -> d\\ns -> h\\nd -> h\\ns -> d\\nh -> s")
        'may_hold_part_of_a_move'
        """
        own = self.template
        usual = self.main.template
        is_numeric = self.page.alphabet.peg == NUMBER
        is_all_one_line = self.page.lines[0] == self.page.lines[-1]
        if self.line_has_a_move or is_all_one_line:
            has_a_field = NUMBER in own.shape if is_numeric and not self.main.is_linked else self.pegs_named > 0
            starts_like_a_move = self.aside.moves_before > 0 and own.shape[0] == usual.shape[0] == NUMBER
            is_out_of_place = self.is_inside and not self.recurs
            return (has_a_field or starts_like_a_move or is_out_of_place) and not self.main.is_numbered
        pegs_needed = 2 if is_numeric else 1  # one number may be anything
        has_the_words = not usual.words.isdisjoint(own.words) or ARROW in own.shape
        seems_a_move = self.pegs_named >= pegs_needed and has_the_words
        return seems_a_move and self.is_near and not self.recurs and not self.is_a_trace()

    def could_complete_the_list(self) -> bool:
        """Say whether moves are missing, and there are just enough records like this one to be them.

        >>> refused_by("Tower from 1 to 3:\\n13\\n12\\n32\\n13\\n21\\n23\\n13")
        'could_complete_the_list'
        """
        count = self.page.counts[self.template.shape]
        needed = 2**self.page.puzzle.discs - 1
        is_enough = self.moves < needed and count > 1 and count in (needed, needed - self.moves)
        return is_enough and bool(self.template.slots) and not self.is_a_trace()
