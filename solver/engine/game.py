"""Playing a puzzle one move at a time."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from solver.engine.methods import best_route, routes_to_goal
from solver.engine.plan import plan_for
from solver.engine.route import Route, first_move
from solver.engine.search import search_for
from solver.errors import IllegalMoveError
from solver.model.position import Move, Position, Step, pairs_of
from solver.model.puzzle import Puzzle

MAX_GAME_DISCS = 8
MAX_GAME_PEGS = 5
UNDO_DEPTH = 64


@dataclass(frozen=True, slots=True)
class Game:
    """Where a game stands. It may be of any length: `trail` holds its last moves, as far back as they can be undone.

    >>> game = Game.new(Puzzle(Position.tower(1, 0), Position.tower(1, 2))).move(0, 1)
    >>> game.solved, game.best_move()
    (False, Move(disc=1, source=1, target=2))
    """

    puzzle: Puzzle
    position: Position
    moves: int = 0
    cost: int = 0
    hints: int = 0
    trail: tuple[tuple[int, int], ...] = ()

    @classmethod
    def new(cls, puzzle: Puzzle) -> "Game":
        return cls(puzzle, puzzle.start)

    @property
    def solved(self) -> bool:
        return self.position == self.puzzle.goal

    def allows(self, source: int, target: int) -> bool:
        return self.puzzle.replay([Step(source, target)], self.position).moves == 1

    def move(self, source: int, target: int) -> "Game":
        position = self.puzzle.move(self.position, source, target)
        cost = self.cost + self.puzzle.price(position.pegs.index(target) + 1, source, target)
        trail = (*self.trail, (source, target))[-UNDO_DEPTH:]
        return replace(self, position=position, moves=self.moves + 1, cost=cost, trail=trail)

    def undo(self) -> "Game":
        if not self.trail:
            raise IllegalMoveError(f"There is nothing to undo. Undo goes back {UNDO_DEPTH} moves at most.")
        source, target = self.trail[-1]
        position = self.position.move(target, source)
        cost = self.cost - self.puzzle.price(position.pegs.index(source) + 1, source, target)
        return replace(self, position=position, moves=self.moves - 1, cost=cost, trail=self.trail[:-1])

    @property
    def rest(self) -> Puzzle:
        """Give the puzzle that is left to solve."""
        return replace(self.puzzle, start=self.position)

    def best_move(self) -> Move | None:
        """Return the best move from where the game stands, or None if there is no way on to the goal."""
        return first_move(best_route(self.rest))


def can_be_played(puzzle: Puzzle) -> bool:
    """Say whether its moves fit on buttons, and a hint can be found from any position."""
    return puzzle.discs <= MAX_GAME_DISCS and puzzle.pegs <= MAX_GAME_PEGS and puzzle.is_searchable


def scrambled(puzzle: Puzzle, dice: Random) -> Puzzle:
    """Give the puzzle a random start that can reach the goal: scattered, and more moves away than it has discs."""
    route_from = _routes(puzzle)
    for _ in range(500):
        start = Position(tuple(dice.randrange(puzzle.pegs) for _ in range(puzzle.discs)))
        route = route_from(start)
        if route and route.length > puzzle.discs and not start.is_tower:
            return replace(puzzle, start=start)
    # There is one disc, or so many moves are forbidden that such starts are rare: take one from along the route.
    plan = plan_for(puzzle)
    return replace(puzzle, start=plan.position(dice.randrange(plan.length // 2 or 1)))


def has_one_best_route(puzzle: Puzzle) -> bool:
    """Say whether no other route equals the plan in both cost and length."""
    route_from = _routes(puzzle)
    plan = plan_for(puzzle)
    game = Game.new(puzzle)
    for move in plan.moves():
        for pair in pairs_of(puzzle.pegs):
            if pair == move.pair or not game.allows(*pair):
                continue
            other = game.move(*pair)
            rest = route_from(other.position)
            if rest and other.cost + rest.cost == plan.route.cost and other.moves + rest.length == plan.length:
                return False
        game = game.move(move.source, move.target)
    return True


def _routes(puzzle: Puzzle) -> Callable[[Position], Route | None]:
    return routes_to_goal(puzzle) or search_for(puzzle).route  # the search refuses a puzzle that is too large
