"""Marking someone's own route."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from solver.engine.methods import routes_to_goal
from solver.engine.plan import plan_for
from solver.engine.route import STAY, Route, first_move
from solver.errors import IllegalMoveError
from solver.model.amounts import counted, grouped
from solver.model.position import PEG_NAMES, Move, Position, Step, arrow
from solver.model.puzzle import Puzzle


class Grade(StrEnum):
    """How good an answer is. The bot stores these values, so they never change."""

    CORRECT = "correct"  # of a route: it is a best one
    OVER_PAR = "over par"  # the route reaches the goal, but a better one exists
    UNFINISHED = "unfinished"
    ILLEGAL = "illegal"
    WRONG = "wrong"  # only of an answer that is not a route, such as a total


@dataclass(frozen=True, slots=True)
class Slip:
    """The first move after which the best cost was out of reach, and a move that would have kept to it."""

    number: int
    made: Step
    better: Move | None


@dataclass(frozen=True, slots=True)
class Verdict:
    """What is true of someone's route.

    `moves`, `cost` and `position` are as they stand after the last legal move. Costs are in units.
    """

    puzzle: Puzzle
    grade: Grade
    moves: int
    cost: int
    par: int
    position: Position
    remaining: Route | None = None
    slip: Slip | None = None
    fault: str = ""
    expected: Move | None = None  # the best move in place of an illegal one
    flawless_to: int | None = None  # the peg, if the moves take a tower to another than the goal in the best way
    is_traced: bool = True  # false if the puzzle is too large to find `remaining` and `slip`

    @property
    def headline(self) -> str:
        match self.grade:
            case Grade.CORRECT if not self.puzzle.is_proven:
                return f"As short as the best known: {measure(self.puzzle, self.cost)}"
            case Grade.CORRECT:
                return f"Optimal: {measure(self.puzzle, self.cost)}"
            case Grade.OVER_PAR:
                return f"Solved, {over_par(self.puzzle, self.cost - self.par)}"
            case Grade.UNFINISHED if self.flawless_to is not None:
                return f"The tower ends on {self.position}, not on {self.puzzle.goal}"
            case Grade.UNFINISHED if self.remaining:
                return f"Unfinished: {counted(self.remaining.length, 'move')} to go"
            case Grade.UNFINISHED if not self.is_traced:
                return f"Unfinished after {counted(self.moves, 'move')}"
            case Grade.UNFINISHED:
                return "Unfinished, with no way left to the goal"
            case _:
                return f"Illegal move {self.moves + 1:,}"

    @property
    def details(self) -> list[str]:
        """Give the sentences that go under the headline."""
        if self.grade is Grade.ILLEGAL:
            return self._about_the_illegal_move()
        if self.grade is Grade.CORRECT and not self.puzzle.is_proven:
            return ["Every move is legal. No shorter route is known, but nobody has proven that there is none."]
        if self.grade is Grade.CORRECT:
            return [f"Every move is legal, and no route is {'cheaper' if self.puzzle.is_priced else 'shorter'}."]
        if self.flawless_to is not None:
            tower = f"This is a flawless tower to {PEG_NAMES[self.flawless_to]}, in {counted(self.moves, 'move')}"
            return [f"{tower}, but the goal is {self.puzzle.goal}."]
        best = "Best possible" if self.puzzle.is_proven else "Best known"
        lines = [f"Yours: {measure(self.puzzle, self.cost)}. {best}: {measure(self.puzzle, self.par)}."]
        if not self.is_traced:
            return [*lines, "Every move is legal. With so many discs, I can't tell which was the first wasted one."]
        if self.remaining and self.remaining.length and self.puzzle.is_priced:
            lines.append(f"The cheapest way to finish from here: {measure(self.puzzle, self.remaining.cost)}.")
        return [*lines, self._about_the_first_wasted_move()]

    def _about_the_illegal_move(self) -> list[str]:
        slip = self.slip
        if slip and slip.better:
            first = f"The first move that differs from a best solution is move {slip.number:,}"
            correction = f"yours is {arrow(*slip.made.pair)}, and it should be {arrow(*slip.better.pair)}"
            return [self.fault, f"{first}: {correction}."]
        if self.expected:
            return [self.fault, f"The move to make there: {self.expected}."]
        return [self.fault]

    def _about_the_first_wasted_move(self) -> str:
        slip = self.slip
        if slip is None:
            return "Every move so far is on a best route."
        wasted = f"The first wasted move is move {slip.number:,} ({arrow(*slip.made.pair)})"
        if slip.better is None:
            return f"{wasted}; the puzzle was solved already."
        return f"{wasted}; {arrow(*slip.better.pair)} is the best move there."


def measure(puzzle: Puzzle, units: int) -> str:
    """Return a cost in the puzzle's own terms."""
    return f"cost {grouped(puzzle.amount(units))}" if puzzle.is_priced else counted(units, "move")


def over_par(puzzle: Puzzle, units: int) -> str:
    """Say by how much a route is worse than the best."""
    best = "the best possible" if puzzle.is_proven else "the best known"
    if puzzle.is_priced:
        return f"at a cost of {grouped(puzzle.amount(units))} over {best}"
    return f"{counted(units, 'move')} over {best}"


def check(puzzle: Puzzle, steps: Sequence[Step], *, trace: bool = True) -> Verdict:
    """Mark a list of moves. Any route with the best cost is optimal, not only the one that `solve` gives.

    Without `trace` it does not look for the first wasted move, which on four pegs takes a search.
    """
    par = plan_for(puzzle).route.cost
    played = puzzle.replay(steps)
    done = played.moves
    cost = played.cost
    position = played.position
    verdict = Verdict(puzzle, Grade.UNFINISHED, done, cost, par, position)
    if done < len(steps):
        verdict = replace(verdict, grade=Grade.ILLEGAL, fault=_fault(puzzle, position, steps[done]))
    elif position == puzzle.goal and cost <= par:
        return replace(verdict, grade=Grade.CORRECT, remaining=STAY)
    elif position == puzzle.goal:
        verdict = replace(verdict, grade=Grade.OVER_PAR)
    elif trace and puzzle.is_tower and position.is_tower and position != puzzle.start:
        is_flawless = cost == plan_for(replace(puzzle, goal=position)).route.cost
        verdict = replace(verdict, flawless_to=position.pegs[0] if is_flawless else None)
    route_from = routes_to_goal(puzzle) if trace else None
    if route_from is None:
        return replace(verdict, is_traced=False)
    remaining = route_from(position)
    if remaining is None or cost + remaining.cost > par:
        verdict = replace(verdict, slip=_first_slip(puzzle, route_from, steps[:done], par))
    if verdict.grade is Grade.ILLEGAL:
        return replace(verdict, expected=first_move(remaining))
    return replace(verdict, remaining=remaining)


def _fault(puzzle: Puzzle, position: Position, step: Step) -> str:
    """Say why a move is illegal."""
    top = position.top(step.source)
    reason = f"The top of peg {PEG_NAMES[step.source]} is disc {top}, not disc {step.disc}."
    if top is None or step.disc in (None, top):
        try:
            puzzle.move(position, step.source, step.target)
        except IllegalMoveError as error:
            reason = str(error)
    name = arrow(step.source, step.target)
    return reason if reason.startswith(name) else f"{name}: {reason}"


def _first_slip(
    puzzle: Puzzle, route_from: Callable[[Position], Route | None], steps: Sequence[Step], par: int
) -> Slip:
    """Find the first wasted move. Once a route has left the best ones it never gets back to par, so bisect."""
    good = 0  # after this many moves the route is still a best one
    bad = len(steps)  # and after this many it is not
    position = puzzle.start
    cost = 0
    while bad - good > 1:
        middle = min((good + bad) // 2, 2 * good + 1)  # most slips come early, and then little is replayed
        played = puzzle.replay(steps[good:middle], position)
        rest = route_from(played.position)
        if rest is not None and cost + played.cost + rest.cost == par:
            good = middle
            position = played.position
            cost += played.cost
        else:
            bad = middle
    return Slip(bad, steps[good], first_move(route_from(position)))
