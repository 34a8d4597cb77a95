"""Exact search, for the puzzles on four pegs or more that have no known recurrence.

It is A*, from the goal backwards, so that one search can say what is best from any position. The discs are split
into the small and the large. Each group has a table of its moves, so that no position is ever unpacked, and is solved
once on its own: the two results together never overestimate, and so steer the search towards the start.
"""

import threading
from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import product

from solver.engine.route import Route
from solver.model.codec import position_number
from solver.model.position import Move, Position, Step, pairs_of
from solver.model.puzzle import Puzzle

Edges = list[tuple[int, int]]  # what each move adds to a position's number, and to its distance


class Search:
    """Finds best routes to the puzzle's goal. It goes only as far as each question needs, and carries on later.

    A position is one number, and so is a distance: its cost and its moves, scaled so that cost compares first.
    """

    def __init__(self, puzzle: Puzzle, *, fewest_moves: bool = False) -> None:
        puzzle.require_searchable()
        self._puzzle = puzzle
        discs = range(1, puzzle.discs + 1)
        size: int = puzzle.pegs**puzzle.discs
        moves = [Move(disc, *pair) for disc in discs for pair in pairs_of(puzzle.pegs) if puzzle.costs.allows(*pair)]

        # A best route has fewer moves than there are positions, so this scale keeps cost and moves apart.
        dearest = max((puzzle.price(*move) for move in moves), default=0)
        per_unit = 1 if fewest_moves else size
        per_move = size * dearest + 1 if fewest_moves else 1
        self._lengths = {move: puzzle.price(*move) * per_unit + per_move for move in moves}
        self._unreached = (dearest * per_unit + per_move) * size

        small = discs[: puzzle.discs * 2 // 3]
        large = discs[len(small) :]
        self._tables = self._edge_tables(small, large)
        self._small_from_start = self._from_start(small)
        self._large_from_start = self._from_start(large)

        goal = position_number(puzzle.goal, puzzle.pegs)
        self._distances = [self._unreached] * size
        self._distances[goal] = 0
        self._frontier = [self._estimate(goal) * size + goal]  # a heap of (distance + estimate) * size + position

    def route(self, start: Position) -> Route | None:
        """Give a best route from here to the goal, or None if there is none."""
        puzzle = self._puzzle
        if self._settle(position_number(start, puzzle.pegs)) == self._unreached:
            return None
        single = {move: Route(puzzle.price(*move), 1, move=move) for move in self._lengths}  # shared, to save memory
        parts = []
        position = start
        while position != puzzle.goal:
            move, position = self._step_towards_goal(position)
            parts.append(single[move])
        return Route(sum(part.cost for part in parts), len(parts), tuple(parts))

    def _step_towards_goal(self, position: Position) -> tuple[Move, Position]:
        """Give the first move of a best route from a position whose distance is settled, and where it leads."""
        puzzle = self._puzzle
        distance = self._distances[position_number(position, puzzle.pegs)]
        for source, target in pairs_of(puzzle.pegs):
            played = puzzle.replay([Step(source, target)], position)
            if played.moves:
                move = Move(position.top(source) or 0, source, target)
                if self._distances[position_number(played.position, puzzle.pegs)] + self._lengths[move] == distance:
                    return move, played.position
        raise AssertionError("A settled position has a neighbour that is nearer to the goal.")

    def _settle(self, wanted: int) -> int:
        """Search on until this position's distance from the goal is certain, and give it."""
        # This loop takes nearly all the time, so it works on local names, and spells `_estimate` out.
        distances = self._distances
        frontier = self._frontier
        tables = self._tables
        small_from_start = self._small_from_start
        large_from_start = self._large_from_start
        size = len(distances)
        placings = len(tables)
        wanted_estimate = self._estimate(wanted)
        while frontier and frontier[0] // size < distances[wanted] + wanted_estimate:
            priority, position = divmod(heappop(frontier), size)
            large, small = divmod(position, placings)
            distance = distances[position]
            if distance + small_from_start[small] + large_from_start[large] < priority:
                continue  # a nearer way to it was found since
            small_edges, large_edges = tables[small]
            for change, length in small_edges + large_edges[large]:
                neighbour = position + change
                nearer = distance + length
                if nearer < distances[neighbour]:
                    distances[neighbour] = nearer
                    estimate = small_from_start[neighbour % placings] + large_from_start[neighbour // placings]
                    heappush(frontier, (nearer + estimate) * size + neighbour)
        return distances[wanted]

    def _estimate(self, position: int) -> int:
        """Give a distance that the start is at least away from this position."""
        large, small = divmod(position, len(self._tables))
        return self._small_from_start[small] + self._large_from_start[large]

    def _from_start(self, discs: range) -> list[int]:
        """Find the distance from the start to each placing of these discs, as if there were no others."""
        placings = list(self._placings(discs))
        placings_of_smaller_discs = self._puzzle.pegs ** (discs.start - 1)
        distances = [self._unreached] * len(placings)
        start = placings.index(tuple(self._puzzle.start.pegs[disc - 1] for disc in discs))
        frontier = [(0, start)]
        while frontier:
            distance, number = heappop(frontier)
            if distance >= distances[number]:
                continue
            distances[number] = distance
            for change, length in self._edges(discs, placings[number], frozenset(), forwards=True):
                neighbour = number + change // placings_of_smaller_discs
                if distance + length < distances[neighbour]:
                    heappush(frontier, (distance + length, neighbour))
        return distances

    def _edge_tables(self, small: range, large: range) -> list[tuple[Edges, list[Edges]]]:
        """For each placing of the small discs, give their own edges, and the large discs' for each placing of those."""
        by_covered_pegs: dict[frozenset[int], list[Edges]] = {}
        tables = []
        for placing in self._placings(small):
            covered = frozenset(placing)
            if covered not in by_covered_pegs:
                by_covered_pegs[covered] = [self._edges(large, pegs, covered) for pegs in self._placings(large)]
            tables.append((self._edges(small, placing, frozenset()), by_covered_pegs[covered]))
        return tables

    def _placings(self, discs: range) -> Iterator[tuple[int, ...]]:
        """Give every way to put these discs on the pegs, in the order of the positions' numbers."""
        return (pegs[::-1] for pegs in product(range(self._puzzle.pegs), repeat=len(discs)))

    def _edges(
        self, discs: range, placing: tuple[int, ...], covered: frozenset[int], *, forwards: bool = False
    ) -> Edges:
        """List the moves into this placing, or `forwards` out of it, when smaller discs cover some pegs."""
        edges = []
        free = set(range(self._puzzle.pegs)) - covered
        for disc, peg in zip(discs, placing, strict=True):
            if peg not in free:
                continue  # a smaller disc lies on this one
            free.remove(peg)
            for other in free:
                move = Move(disc, peg, other) if forwards else Move(disc, other, peg)
                if move in self._lengths:
                    edges.append(((other - peg) * self._puzzle.pegs ** (disc - 1), self._lengths[move]))
        return edges


def search_for(puzzle: Puzzle) -> Search:
    """Give a search, which is kept: marking asks for the best route, and then for others to the same goal."""
    return _latest_search(puzzle, threading.get_ident())


@lru_cache(maxsize=1)
def _latest_search(puzzle: Puzzle, _thread: int) -> Search:
    """The thread is part of the key, because a search changes as it is used."""
    return Search(puzzle)
