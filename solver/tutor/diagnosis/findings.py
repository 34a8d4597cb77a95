"""What a diagnosis says."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from solver.tutor.diagnosis.mistakes import Bug

_SHOWN = 3  # explanations


# For mistakes that give the same output, the one that people make more often is named first.
COMMONEST = (Bug.NO_DETOUR, Bug.BASE_DETOUR, Bug.GREEDY, Bug.DISC_COUNT, Bug.CHEAPEST_STEPS, Bug.TRANSPOSED)
_LIKELIEST_FIRST = (*COMMONEST, Bug.DETOUR_TERMS)


class Mistake(NamedTuple):
    """`wrong` is the faulty line of pseudocode, and `right` what belongs there."""

    name: Bug
    sentence: str
    wrong: str
    right: str


def unlikeliness(explanation: tuple[Mistake, ...]) -> int:
    rare = len(_LIKELIEST_FIRST)
    return sum(_LIKELIEST_FIRST.index(one.name) if one.name in _LIKELIEST_FIRST else rare for one in explanation)


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """Each explanation is a set of mistakes that together give the output. `advice` says what to try next.

    A total is explained `by_chance` if the numbers around it have explanations too.
    """

    explanations: tuple[tuple[Mistake, ...], ...] = ()
    advice: str = ""
    by_chance: bool = False
    label: str = "Yours"  # of the faulty line

    @property
    def mistakes(self) -> list[Bug]:
        return list(dict.fromkeys(mistake.name for explanation in self.explanations for mistake in explanation))

    @property
    def likeliest(self) -> list[Bug]:
        """The mistakes of the likeliest explanation. If several are as likely, only those that all of them have."""
        best = min(map(unlikeliness, self.explanations), default=0)
        tied = [[mistake.name for mistake in one] for one in self.explanations if unlikeliness(one) == best]
        return [name for name in self.mistakes if all(name in names for names in tied)]

    @property
    def counted(self) -> list[Bug]:
        """The mistakes that a report may say that someone made."""
        return [] if self.by_chance else self.likeliest

    def lines(self, tick: str = "", *, with_names: bool = True) -> Iterator[str]:
        """Return the diagnosis in words, with each line of pseudocode between two `tick`s.

        Names such as `(first-call)` are for the terminal. Without them, a mistake is only described.
        """
        if len(self.explanations) > 1:
            yield f"{len(self.explanations)} explanations give exactly your output, the likeliest first."
        for number, explanation in enumerate(self.explanations[:_SHOWN]):
            for place, (name, sentence, wrong, right) in enumerate(explanation):
                label = f" ({name})" if with_names else ""
                yield f"{'And: ' if place else 'Or: ' if number else ''}{sentence}{label}"
                yield from (f"{self.label}: {tick}{wrong}{tick}", f"Right: {tick}{right}{tick}") if wrong else ()
        if rest := {mistake.name for explanation in self.explanations[_SHOWN:] for mistake in explanation}:
            others = sorted(rest) if with_names else [name.words for name in sorted(rest)]
            yield f"The others involve {', '.join(others)}."
        shown = "".join(one.wrong + one.right for explanation in self.explanations[:_SHOWN] for one in explanation)
        if "above[" in shown or "c[" in shown:
            cost = f"{tick}c[a][b]{tick} is the cost of one move from peg a to peg b"
            yield f"Here {cost}, r is the spare peg, and {tick}above{tick} is the table's row for one disc fewer."
        if self.advice:
            yield self.advice
