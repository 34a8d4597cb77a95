"""Playing a puzzle one move at a time."""

from dataclasses import dataclass, replace
from random import Random

from solver.errors import IllegalMoveError
from solver.plan import plan_for
from solver.position import PAIRS, Move, Position
from solver.puzzle import Puzzle
from solver.three_pegs import Engine

MAX_GAME_DISCS = 8
UNDO_DEPTH = 64


@dataclass(frozen=True, slots=True)
class Game:
    """A game may be of any length; `trail` holds its last moves, as far back as they can be undone.

    >>> game = Game.new(Puzzle.read(1)).move(0, 1)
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
        try:
            self.puzzle.move(self.position, source, target)
        except IllegalMoveError:
            return False
        return True

    def move(self, source: int, target: int) -> "Game":
        position = self.puzzle.move(self.position, source, target)
        cost = self.cost + self.puzzle.costs.price(source, target)
        trail = (*self.trail, (source, target))[-UNDO_DEPTH:]
        return replace(self, position=position, moves=self.moves + 1, cost=cost, trail=trail)

    def undo(self) -> "Game":
        if not self.trail:
            raise IllegalMoveError(f"There is nothing to undo. Undo goes back {UNDO_DEPTH} moves at most.")
        source, target = self.trail[-1]
        position, cost = self.position.move(target, source), self.cost - self.puzzle.costs.price(source, target)
        return replace(self, position=position, moves=self.moves - 1, cost=cost, trail=self.trail[:-1])

    def best_move(self) -> Move | None:
        """The best move from where the game stands, or None if there is no way on to the goal."""
        return Engine(self.puzzle.costs, self.puzzle.discs).best_move(self.position, self.puzzle.goal)


def scrambled(puzzle: Puzzle, dice: Random) -> Puzzle:
    """The puzzle from a random start that can reach the goal, scattered if it can be."""
    engine = Engine(puzzle.costs, puzzle.discs)
    for _ in range(500):
        start = Position(tuple(dice.randrange(3) for _ in range(puzzle.discs)))
        if (puzzle.discs == 1 or not start.is_tower) and engine.best_move(start, puzzle.goal):
            return replace(puzzle, start=start)
    # So many moves are forbidden that such starts are rare: take one from along the route, if there is a route.
    plan = plan_for(puzzle)
    return replace(puzzle, start=plan.position(dice.randrange(plan.length or 1)))


def has_one_best_route(puzzle: Puzzle) -> bool:
    """Whether no other route equals the plan in both cost and length."""
    engine, game = Engine(puzzle.costs, puzzle.discs), Game.new(puzzle)
    plan = plan_for(puzzle)
    for move in plan.moves():
        for other in (game.move(*pair) for pair in PAIRS if pair != move[1:] and game.allows(*pair)):
            rest = engine.route(other.position, puzzle.goal)
            if rest and (other.cost + rest.cost, other.moves + rest.length) == (plan.route.cost, plan.length):
                return False
        game = game.move(*move[1:])
    return True
