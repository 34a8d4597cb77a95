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

from solver.codec import position_number
from solver.position import Move, Position, Step, pairs_of
from solver.puzzle import Puzzle
from solver.route import Route

Edges = list[tuple[int, int]]  # what each move adds to a position's number, and to its distance


class Search:
    """Finds best routes to the puzzle's goal. It goes only as far as each question needs, and carries on later.

    A position is one number, and so is a distance: its cost and its moves, scaled so that cost compares first.
    """

    def __init__(self, puzzle: Puzzle, *, fewest_moves: bool = False) -> None:
        puzzle.require_searchable()
        discs = range(1, puzzle.discs + 1)
        size: int = puzzle.pegs**puzzle.discs
        dearest = max(puzzle.price(disc, *pair) for disc in discs for pair in pairs_of(puzzle.pegs))
        per_unit, per_move = (1, size * dearest + 1) if fewest_moves else (size, 1)
        self._puzzle, self._unreached = puzzle, (dearest * per_unit + per_move) * size
        moves = (Move(disc, *pair) for disc in discs for pair in pairs_of(puzzle.pegs) if puzzle.costs.allows(*pair))
        self._lengths = {move: puzzle.price(*move) * per_unit + per_move for move in moves}
        small, large = discs[: puzzle.discs * 2 // 3], discs[puzzle.discs * 2 // 3 :]
        self._tables = self._edge_tables(small, large)
        self._small_from_start, self._large_from_start = self._from_start(small), self._from_start(large)
        self._distances = [self._unreached] * size
        self._distances[goal := position_number(puzzle.goal, puzzle.pegs)] = 0
        self._frontier = [self._estimate(goal) * size + goal]  # a heap of (distance + estimate) * size + position

    def route(self, start: Position) -> Route | None:
        """Give a best route from here to the goal, or None if there is none."""
        puzzle, position, parts = self._puzzle, start, []
        if (left := self._settle(position_number(start, puzzle.pegs))) == self._unreached:
            return None
        single = {move: Route(puzzle.price(*move), 1, move=move) for move in self._lengths}  # shared, to save memory
        while left:
            for source, target in pairs_of(puzzle.pegs):
                legal, _, after = puzzle.replay([Step(source, target)], position)
                move, rest = Move(position.top(source) or 0, source, target), position_number(after, puzzle.pegs)
                if legal and self._distances[rest] + self._lengths[move] == left:
                    parts.append(single[move])
                    position, left = after, self._distances[rest]
                    break
        return Route(sum(part.cost for part in parts), len(parts), tuple(parts))

    def _settle(self, wanted: int) -> int:
        """Search on until this position's distance from the goal is certain, and give it."""
        distances, frontier, tables = self._distances, self._frontier, self._tables
        small_part, large_part = self._small_from_start, self._large_from_start
        size, placings, beyond = len(distances), len(tables), self._estimate(wanted)
        while frontier and frontier[0] // size < distances[wanted] + beyond:
            through, position = divmod(heappop(frontier), size)
            large, small = divmod(position, placings)
            if (distance := distances[position]) + small_part[small] + large_part[large] < through:
                continue  # a nearer way to it was found since
            small_edges, large_edges = tables[small]
            for change, length in small_edges + large_edges[large]:
                if (nearer := distance + length) < distances[other := position + change]:
                    distances[other] = nearer
                    through = nearer + small_part[other % placings] + large_part[other // placings]
                    heappush(frontier, through * size + other)
        return distances[wanted]

    def _estimate(self, position: int) -> int:
        large, small = divmod(position, len(self._tables))
        return self._small_from_start[small] + self._large_from_start[large]

    def _from_start(self, discs: range) -> list[int]:
        """Find the distance from the start to each placing of these discs, as if there were no others."""
        placings, below = list(self._placings(discs)), self._puzzle.pegs ** (discs.start - 1)
        distances = [self._unreached] * len(placings)
        frontier = [(0, placings.index(tuple(self._puzzle.start.pegs[disc - 1] for disc in discs)))]
        while frontier:
            distance, number = heappop(frontier)
            if distance < distances[number]:
                distances[number] = distance
                for change, length in self._edges(discs, placings[number], frozenset(), forwards=True):
                    if distance + length < distances[other := number + change // below]:
                        heappush(frontier, (distance + length, other))
        return distances

    def _edge_tables(self, small: range, large: range) -> list[tuple[Edges, list[Edges]]]:
        """For each placing of the small discs, give their own edges, and the large discs' for each placing of those."""
        by_covered_pegs: dict[frozenset[int], list[Edges]] = {}
        tables = []
        for placing in self._placings(small):
            if (covered := frozenset(placing)) not in by_covered_pegs:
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
        edges, free = [], set(range(self._puzzle.pegs)) - covered
        for disc, peg in zip(discs, placing, strict=True):
            if peg in free:
                free.remove(peg)
                for other in free:
                    if length := self._lengths.get(Move(disc, peg, other) if forwards else Move(disc, other, peg)):
                        edges.append(((other - peg) * self._puzzle.pegs ** (disc - 1), length))
        return edges


def search_for(puzzle: Puzzle) -> Search:
    """Give a search, which is kept: marking asks for the best route, and then for others to the same goal."""
    return _latest_search(puzzle, threading.get_ident())


@lru_cache(maxsize=1)
def _latest_search(puzzle: Puzzle, _thread: int) -> Search:
    """The thread is part of the key, because a search changes as it is used."""
    return Search(puzzle)
