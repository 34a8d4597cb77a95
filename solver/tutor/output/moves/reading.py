"""What a reader proposes, and what the chooser makes of it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from solver.errors import MoveListError
from solver.model.position import PEG_NAMES, Step
from solver.notation.text import quoted
from solver.tutor.output.moves.naming import listed

_MOVE_OR_REMARK = "I can't tell whether that is a move or a remark. Remove it, or word it like the other moves."


class Written(NamedTuple):
    """A move in the text's own names. With no `source`, the disc says where the move starts."""

    source: str | None
    target: str
    disc: int | None = None


class Guess(NamedTuple):
    """Something that a reading takes for granted: the rule that saw it, and a sentence for the member."""

    rule: str
    why: str


class Aside(NamedTuple):
    """Text that is not taken for a move, and how many moves come before it. `pegs` are two that it names."""

    moves_before: int
    line: int
    text: str
    pegs: tuple[str, str] | None = None

    def in_doubt(self, why: str = _MOVE_OR_REMARK) -> MoveListError:
        return unreadable(self.moves_before + 1, self.line, self.text, why)


@dataclass(frozen=True, slots=True)
class Account:
    """What a reader found among the lines that it did not use.

    `damage` is about a line that must have been a move. `remarks` look like moves, and can be passed over only if
    they name the two ends of the whole tower. `breaks` are words or blank lines that interrupt the list now and then.
    With a `guess`, moves that are no solution may be the reader's fault, so they get no verdict.
    """

    skipped_lines: int = 0
    damage: MoveListError | None = None
    remarks: Sequence[Aside] = ()
    breaks: Sequence[Aside] = ()
    guess: Guess | None = None


@dataclass(frozen=True, slots=True)
class Proposal:
    """One way to read a text. Move i stands on `lines[i]`, and is `meanings[records[i]]`.

    `clauses` each finish the sentence "I …". One that is not `likely` is taken only if it alone is a solution.
    """

    records: Sequence[Hashable]
    meanings: Mapping[Hashable, Written]
    lines: Sequence[int]
    account: Account = Account()
    likely: bool = True
    clauses: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Reading:
    """The moves in a text, and how they were written.

    `lines[i]` is the line that `steps[i]` stood on, from 1. `names` are the text's own for pegs A, B and C;
    `matched` says that the puzzle, not their spelling, told which is which. Discs in `steps` count from 1,
    and `first_disc` is what the text called that one. `clauses` each finish the sentence "I …".
    """

    steps: Sequence[Step]
    lines: Sequence[int] = ()
    names: tuple[str, ...] = ("A", "B", "C")
    matched: bool = False
    first_disc: int = 1
    clauses: tuple[str, ...] = ()
    legal_moves: int = 0
    doubt: str = ""  # about something that was passed over, though it could have been a move
    count: int | None = None  # the number of moves that the text itself gives
    crash: str = ""  # what to say of the crash that the text reports

    @property
    def pegs_used(self) -> set[int]:
        return {peg for step in set(self.steps) for peg in (step.source, step.target)}

    def renamed(self, names: tuple[str, ...]) -> "Reading":
        """Return the same text as it reads when these are its names for pegs A, B and C."""
        pegs = {peg: names.index(self.names[peg]) for peg in self.pegs_used}
        steps = [Step(pegs[step.source], pegs[step.target], step.disc) for step in self.steps]
        own = {peg: self.names[peg] for peg in pegs}
        new = {peg: names[peg] for peg in pegs.values()}
        clauses = tuple(naming_clause(new) if clause == naming_clause(own) else clause for clause in self.clauses)
        return replace(self, steps=steps, names=names, matched=False, clauses=clauses)

    @property
    def written_discs(self) -> list[int | None]:
        """The number that the text gave each move's disc, if it gave one."""
        return [None if step.disc is None else step.disc - 1 + self.first_disc for step in self.steps]

    @property
    def note(self) -> str:
        """Return how the text was read, or nothing where that was obvious; and whether the count in it is wrong."""
        sentences = []
        if self.clauses:
            *most, last = self.clauses
            sentences.append(f"I {', '.join(most)}, and {last}." if most else f"I {last}.")
        if self.count not in (None, len(self.steps)):
            listed = len(self.steps)
            sentences.append(f"Your output gives the number of moves as {self.count:,}, but it lists {listed:,}.")
        return " ".join(sentences)


def naming_clause(names: Mapping[int, str]) -> str:
    """Finish the sentence "I …" with the text's own name for each peg.

    >>> naming_clause({2: "R", 0: "L"})
    'read L and R as A and C'
    """
    pegs = sorted(names)
    return f"read {listed([names[peg] for peg in pegs])} as {listed([PEG_NAMES[peg] for peg in pegs])}"


def unreadable(move: int, line: int, text: str, why: str = "Each move needs two pegs: from and to.") -> MoveListError:
    return MoveListError(f"I can't read move {move:,}, on line {line:,}: {quoted(text)}. {why}")


def no_such_peg(move: int, line: int, name: str, pegs: str = "") -> MoveListError:
    shown = name.upper() if len(name) == 1 else quoted(name)
    return MoveListError(f"I can't read move {move:,}: there is no peg {shown} (line {line:,}). {pegs}".strip())


def by_rule(rule: str, error: MoveListError) -> MoveListError:
    """Note the rule that refused, for `python -m solver.tutor.output.moves`."""
    error.add_note(rule)
    return error


def rank(**reasons: int) -> tuple[int, ...]:
    """Give a key to sort by. Each reason counts only where all those before it are equal."""
    return tuple(reasons.values())
