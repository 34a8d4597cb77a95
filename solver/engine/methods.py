"""Choosing among the three ways to a route: the three-peg engine, Frame–Stewart and search."""

import threading
from collections.abc import Callable
from functools import partial

from cachetools import LRUCache

from solver.engine import frame_stewart
from solver.engine.route import STAY, Route
from solver.engine.search import Search, search_for
from solver.engine.three_pegs import CHEAPEST, SHORTEST, Engine, Order
from solver.model.position import Position
from solver.model.puzzle import Puzzle

_QUICK_POSITIONS = 1300  # a search of this many takes a few milliseconds
_searched: LRUCache[Puzzle, Route | None] = LRUCache(
    500_000,  # moves, of 8 bytes each. A route's puzzle and its different moves take about as much as 2,000
    getsizeof=lambda route: 2000 + (route.length if route else 0),
)
_searched_lock = threading.Lock()  # even reading reorders the cache


def best_route(puzzle: Puzzle, order: Order = CHEAPEST) -> Route | None:
    """Solve a puzzle by the method that fits it. Give None if the goal cannot be reached."""
    if puzzle.start == puzzle.goal:
        return STAY
    if puzzle.pegs == 3:
        return Engine.of(puzzle, order).route(puzzle.start, puzzle.goal)
    if not puzzle.needs_search:
        source = puzzle.start.pegs[0]
        target = puzzle.goal.pegs[0]
        return frame_stewart.route(puzzle.discs, puzzle.pegs, source, target, puzzle.price(1, source, target))
    if order is SHORTEST:
        return Search(puzzle, fewest_moves=True).route(puzzle.start)
    with _searched_lock:
        if puzzle in _searched:
            return _searched[puzzle]
    route = search_for(puzzle).route(puzzle.start)
    remember(puzzle, route)
    return route


def routes_to_goal(puzzle: Puzzle) -> Callable[[Position], Route | None] | None:
    """Give a function that finds the best route from any position, or None if the puzzle is too large for one."""
    if puzzle.pegs == 3:
        return partial(Engine.of(puzzle).route, goal=puzzle.goal)
    return search_for(puzzle).route if puzzle.is_searchable else None


def is_quick(puzzle: Puzzle) -> bool:
    """Say whether `best_route` needs no long search."""
    is_small = puzzle.pegs**puzzle.discs <= _QUICK_POSITIONS
    return not puzzle.needs_search or is_small or puzzle.start == puzzle.goal or puzzle in _searched


def remember(puzzle: Puzzle, route: Route | None) -> None:
    """Keep the result of a search, which another process may have made."""
    with _searched_lock:
        _searched[puzzle] = route
