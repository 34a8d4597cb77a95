"""What a diagnosis says."""

from collections.abc import Iterator
from dataclasses import dataclass

from solver.tutor.diagnosis.mistakes import Mistake, MistakeKind

_SHOWN = 3  # explanations


# For mistakes that give the same output, the one that people make more often is named first.
COMMONEST = (
    MistakeKind.NO_DETOUR,
    MistakeKind.BASE_DETOUR,
    MistakeKind.GREEDY,
    MistakeKind.DISC_COUNT,
    MistakeKind.CHEAPEST_STEPS,
    MistakeKind.TRANSPOSED,
)
_LIKELIEST_FIRST = (*COMMONEST, MistakeKind.DETOUR_TERMS)


def unlikeliness(explanation: tuple[Mistake, ...]) -> int:
    """Give a key that sorts explanations, with those that people make most often first."""
    ranks = {kind: rank for rank, kind in enumerate(_LIKELIEST_FIRST)}
    return sum(ranks.get(mistake.name, len(ranks)) for mistake in explanation)


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """What explains a program's wrong output, and the `advice` on what to try next.

    Each explanation is a set of mistakes that together give the output.
    A total is explained `by_chance` if the numbers around it have explanations too.
    """

    explanations: tuple[tuple[Mistake, ...], ...] = ()
    advice: str = ""
    by_chance: bool = False
    label: str = "Yours"  # of the faulty line

    @property
    def mistakes(self) -> list[MistakeKind]:
        return list(dict.fromkeys(mistake.name for explanation in self.explanations for mistake in explanation))

    @property
    def likeliest(self) -> list[MistakeKind]:
        """The mistakes of the likeliest explanation. If several are as likely, only those that all of them have."""
        best = min(map(unlikeliness, self.explanations), default=0)
        shared = set(self.mistakes)
        for explanation in self.explanations:
            if unlikeliness(explanation) == best:
                shared &= {mistake.name for mistake in explanation}
        return [name for name in self.mistakes if name in shared]

    @property
    def counted(self) -> list[MistakeKind]:
        """The mistakes that a report may say that someone made."""
        return [] if self.by_chance else self.likeliest

    def lines(self, tick: str = "", *, with_names: bool = True) -> Iterator[str]:
        """Return the diagnosis in words, with each line of pseudocode between two `tick`s.

        Names such as `(first-call)` are for the terminal. Without them, a mistake is only described.
        """
        if len(self.explanations) > 1:
            yield f"{len(self.explanations)} explanations give exactly your output, the likeliest first."
        pseudocode = ""
        for number, explanation in enumerate(self.explanations[:_SHOWN]):
            opening = "" if number == 0 else "Or: "
            for mistake in explanation:
                name = f" ({mistake.name})" if with_names else ""
                yield f"{opening}{mistake.sentence}{name}"
                if mistake.wrong:
                    yield f"{self.label}: {tick}{mistake.wrong}{tick}"
                    yield f"Right: {tick}{mistake.right}{tick}"
                pseudocode += mistake.wrong + mistake.right
                opening = "And: "
        not_shown = sorted({mistake.name for explanation in self.explanations[_SHOWN:] for mistake in explanation})
        if not_shown:
            others = not_shown if with_names else [kind.words for kind in not_shown]
            yield f"The others involve {', '.join(others)}."
        if "above[" in pseudocode or "c[" in pseudocode:
            cost = f"{tick}c[a][b]{tick} is the cost of one move from peg a to peg b"
            yield f"Here {cost}, r is the spare peg, and {tick}above{tick} is the table's row for one disc fewer."
        if self.advice:
            yield self.advice
