"""What marking an answer gives, and what that is worth."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from bot.tasks.task import Difficulty
from solver.engine.game import Game
from solver.engine.plan import plan_for
from solver.engine.verdict import Grade
from solver.model.position import PEG_NAMES, Step

ATTEMPTS = 5
WORTH = {Difficulty.easy: 10, Difficulty.medium: 20, Difficulty.hard: 30}

_PLAYED = "moves, played"


@dataclass(frozen=True, slots=True)
class Mark:
    """The judgement on one answer."""

    grade: Grade
    answer: str  # in one standard form, so that equal answers can be counted
    share: Fraction = Fraction(0)  # of the points
    note: str = ""  # why a move is illegal, and what was read
    cost: int | None = None  # in units, of a route that reaches the goal

    def repeats(self, grade: Grade, answer: str) -> bool:
        """Say whether an earlier attempt was this one. Of a very long game only the length is kept, so it never is."""
        return (grade, answer) == (self.grade, self.answer) and not moves_played(answer)


def compared(answer: str, solution: str, *, shown: str) -> Mark:
    """Mark an answer that is right or wrong as a whole. `shown` is the answer as the verdict words it."""
    note = f"I read your answer as {shown}."
    if answer == solution:
        return Mark(Grade.CORRECT, answer, Fraction(1), note)
    return Mark(Grade.WRONG, answer, note=note)


def finished(route: str, cost: int, par: int, note: str = "") -> Mark:
    """Mark a route that reaches the goal. One over par earns less than half of the points."""
    if cost <= par:
        return Mark(Grade.CORRECT, route, Fraction(1), note, cost)
    return Mark(Grade.OVER_PAR, route, Fraction(par, 2 * cost), note, cost)


def mark_game(game: Game) -> Mark:
    return finished(route_of(game), game.cost, plan_for(game.puzzle).route.cost)


def route_of(game: Game) -> str:
    """Write a game as an answer: its moves, or only their number if it was too long to keep them."""
    return spelled(game.trail) if len(game.trail) == game.moves else f"{game.moves} {_PLAYED}"


def moves_played(answer: str) -> int | None:
    """Return the length of a game that was too long for its moves to be kept."""
    return int(answer.split()[0]) if answer.endswith(_PLAYED) else None


def spelled(moves: Iterable[tuple[int, int]]) -> str:
    """Write moves in the standard form, such as `AC AB CB`."""
    return " ".join(PEG_NAMES[source] + PEG_NAMES[target] for source, target in moves)


def steps_in(route: str) -> list[Step]:
    """Read back what `spelled` wrote."""
    return [Step(*map(PEG_NAMES.index, move)) for move in route.split()]


def shortened(answer: str, room: int) -> str:
    """Cut a long answer between two moves.

    >>> shortened("AB AC BC AB", 10)
    'AB AC BC …'
    """
    return answer if len(answer) <= room else f"{answer[: room - 1].rsplit(' ', 1)[0]} …"


def points(difficulty: Difficulty, share: Fraction, penalties: int) -> int:
    """Return the points for an answer. Each hint or earlier attempt costs 20%, and the rest is rounded down.

    >>> points(Difficulty.medium, Fraction(1), 2), points(Difficulty.hard, Fraction(7, 16), 0)
    (12, 13)
    """
    return int(WORTH[difficulty] * share * max(0, 5 - penalties) / 5)
