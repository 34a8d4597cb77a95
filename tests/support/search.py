"""The solver's judge: Dijkstra's search over whole positions. It shares no code with the solver."""

import heapq
from fractions import Fraction
from itertools import permutations


def ones(pegs=3):
    return [[int(a != b) for b in range(pegs)] for a in range(pegs)]


def legal_moves(position, matrix):
    """(disc, source, target, position after) for each legal move. None in the matrix forbids a move."""
    for source, target in permutations(range(len(matrix)), 2):
        if source in position and matrix[source][target] is not None:
            index = position.index(source)
            if target not in position[:index]:
                yield index + 1, source, target, (*position[:index], target, *position[index + 1 :])


def search(start, goal, matrix, weights=None):
    """The least (cost, moves) and one route that has it, or None if there is no route."""
    frontier, done = [(Fraction(0), 0, start, ())], set()
    while frontier:
        cost, moves, position, route = heapq.heappop(frontier)
        if position == goal:
            return cost, moves, route
        if position not in done:
            done.add(position)
            for disc, a, b, after in legal_moves(position, matrix):
                price = Fraction(matrix[a][b]) * Fraction(weights[disc - 1] if weights else 1)
                heapq.heappush(frontier, (cost + price, moves + 1, after, (*route, (a, b))))
    return None


def replay(start, moves, matrix):
    """Every (position, cost so far) along a route of (disc, source, target), which must be legal."""
    trail = [(start, Fraction(0))]
    for disc, source, target in moves:
        position, cost = trail[-1]
        legal = {move[:3]: move[3] for move in legal_moves(position, matrix)}
        trail.append((legal[disc, source, target], cost + Fraction(matrix[source][target])))
    return trail
