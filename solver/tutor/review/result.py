"""What a review says."""

import difflib
import textwrap
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from solver.tutor.cases import Exercise
from solver.tutor.diagnosis.mistakes import Mistake, MistakeKind


class TraceLine(NamedTuple):
    """One call or move of a trace. `depth` is how many calls are open, and the first wrong line has a `fault`."""

    depth: int
    text: str
    fault: str = ""


class ReviewVerdict(StrEnum):
    RIGHT = "Right"  # of a program that was run
    RECURSION_IS_RIGHT = "Recursion is right"  # of a function that was only read
    WRONG = "Wrong"
    NOT_FOLLOWED = "Not followed"


class Finding(NamedTuple):
    """One thing that is wrong, or that could not be followed. Names from the code are between backticks in `why`."""

    line: int | None
    why: str
    mistake: MistakeKind | None = None

    @classmethod
    def of(cls, line: int, mistake: Mistake) -> "Finding":
        """Place a mistake from the catalogue on a line."""
        return cls(line, mistake.sentence, mistake.name)

    def __str__(self) -> str:
        return f"Line {self.line}: {self.why}" if self.line else self.why


@dataclass(frozen=True, slots=True)
class Review:
    """The verdict on a program, and the reasons for it.

    `mended` is the whole source with the fix made. `notes` say what was checked, and how.

    The verdict is on the whole program if it `ran`, and otherwise on one function. `task` is the exercise as which a
    program that was not followed can be tested. `but` is what the heading adds to a right verdict.
    It `needs_the_sandbox` if it would have been run, had that been built.
    """

    verdict: ReviewVerdict
    source: str
    findings: tuple[Finding, ...] = ()
    notes: tuple[str, ...] = ()
    mended: str | None = None
    trace: tuple[TraceLine, ...] = ()
    ran: bool = False
    task: Exercise | None = None
    but: str = ""
    needs_the_sandbox: bool = False

    @property
    def heading(self) -> str:
        return f"{self.verdict}, but {self.but}" if self.but else self.verdict

    @property
    def found_no_fault(self) -> bool:
        return self.verdict in (ReviewVerdict.RIGHT, ReviewVerdict.RECURSION_IS_RIGHT)

    def with_note(self, note: str) -> "Review":
        return replace(self, notes=(*self.notes, note))

    @property
    def mistakes(self) -> list[MistakeKind]:
        return list(dict.fromkeys(finding.mistake for finding in self.findings if finding.mistake))

    @property
    def lines(self) -> list[int]:
        return sorted({finding.line for finding in self.findings if finding.line})

    @property
    def diff(self) -> list[str]:
        """Return the lines that the mend takes out and puts in, each after `-` or `+`, less the indent that they share.

        A line that is added or moved comes with its neighbours, which show where it goes.
        """
        if self.mended is None:
            return []
        before = self.source.splitlines()
        after = self.mended.splitlines()
        tags = {tag for tag, *_ in difflib.SequenceMatcher(None, before, after).get_opcodes()}
        is_in_place = tags <= {"equal", "replace"}
        neighbours = 0 if is_in_place else 1
        lines = list(difflib.unified_diff(before, after, n=neighbours, lineterm=""))[2:]  # after the files' names
        changes = [line for line in lines if not line.startswith("@@")]
        texts = textwrap.dedent("\n".join(line[1:].expandtabs(4) for line in changes)).split("\n")
        return [f"{line[0]} {text}" for line, text in zip(changes, texts, strict=True)]

    @property
    def text(self) -> list[str]:
        """Return the whole review, as the terminal prints it."""
        lines = [self.heading]
        for finding in self.findings:
            lines.append(f"{finding} ({finding.mistake})" if finding.mistake else str(finding))
        lines += [*self.diff, *self.notes]
        if self.task:
            lines.append(f"To test it, run: hanoi judge {self.task} -- YOUR COMMAND")
        return lines
