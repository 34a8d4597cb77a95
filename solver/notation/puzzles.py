"""Building a puzzle from its parts, each given as text or as a value."""

from collections.abc import Sequence

from solver.errors import HanoiError, MatrixError, PositionError
from solver.limits import MAX_PEGS
from solver.model.amounts import Amount
from solver.model.costs import Costs, rule_costs
from solver.model.position import Position
from solver.model.puzzle import Puzzle
from solver.model.weights import UNWEIGHTED, Weights
from solver.notation.costs import read_costs
from solver.notation.positions import read_position
from solver.notation.weights import read_weights

GivenWeights = Weights | str | Amount | Sequence[Amount] | None


def read_puzzle(
    discs: int,
    costs: Costs | str | None = None,
    start: Position | str | None = None,
    goal: Position | str | None = None,
    pegs: int | None = None,
    weights: GivenWeights = None,
) -> Puzzle:
    """Build a puzzle from what a person gave. By default the tower goes from the first peg to the last."""
    if not isinstance(discs, int) or isinstance(discs, bool) or discs < 1:
        raise HanoiError("The number of discs must be a whole number, 1 or more.")
    if pegs is not None and (not isinstance(pegs, int) or not 3 <= pegs <= MAX_PEGS):
        raise HanoiError(f"The number of pegs must be from 3 to {MAX_PEGS}.", part="pegs")
    costs = _costs(costs, discs, pegs)
    weights = _weights(weights, discs)
    if start is None:
        start = Position.tower(discs, 0)
    if goal is None:
        goal = Position.tower(discs, costs.pegs - 1)
    puzzle = Puzzle(
        start=_position("Start", start, discs, costs.pegs),
        goal=_position("Goal", goal, discs, costs.pegs),
        costs=costs,
        weights=weights,
    )
    if puzzle.needs_search:
        puzzle.require_searchable()
    return puzzle


def read_position_in(puzzle: Puzzle, given: Position | str) -> Position:
    """Read a position of this puzzle's discs and pegs."""
    return _position("Position", given, puzzle.discs, puzzle.pegs)


def _costs(given: Costs | str | None, discs: int, pegs: int | None) -> Costs:
    """Read the costs. A rule's name fits any number of pegs, and a matrix has its own, which `pegs` must agree with."""
    if given is None:
        return rule_costs("classic", pegs or 3)
    costs = given if isinstance(given, Costs) else read_costs(given, discs, pegs).costs
    if pegs is None or pegs == costs.pegs:
        return costs
    cause = f"The matrix is for {costs.pegs} pegs, but you asked for {pegs}."
    advice = f"Leave out the number of pegs, or give {pegs} rows."
    raise MatrixError(f"{cause} {advice}", example=str(rule_costs("classic", pegs)), part="pegs")


def _weights(given: GivenWeights, discs: int) -> Weights:
    if given is None:
        return UNWEIGHTED
    return given if isinstance(given, Weights) else read_weights(given, discs)


def _position(name: str, given: Position | str, discs: int, pegs: int) -> Position:
    """Read a position, or check one that was given as a value. An error begins with its `name`."""
    if isinstance(given, str):
        try:
            return read_position(given, discs, pegs)
        except PositionError as error:
            raise PositionError(f"{name}: {error}", example=error.example, part=name.lower()) from None
    if not isinstance(given, Position):
        raise PositionError(f"{name}: Give a peg's name, a position as text, or a Position.")
    if len(given.pegs) != discs or not all(isinstance(peg, int) and 0 <= peg < pegs for peg in given.pegs):
        raise PositionError(f"{name}: The position must put each of {discs} discs on a peg from 0 to {pegs - 1}.")
    return given
