"""The solver and the pictures, in process."""

import heapq
import random
import subprocess
import sys
import time
import tracemalloc
from functools import partial
from itertools import count
from pathlib import Path

import psutil

from bot.puzzles.drawing.picture import picture
from solver import diagnose, solve
from solver.engine.calls import calls_at
from solver.engine.listing import rows
from solver.engine.search import Search
from solver.model.puzzle import most_searched_discs
from solver.notation.puzzles import read_puzzle
from solver.tutor.cases import LARGE
from tests.bench.figures import Figure, against_the_yardstick, drain, side_by_side, textbook
from tests.support.search import legal_moves

# Outputs that no mistake explains, or only three together, so that the whole search is made.
DIAGNOSES = {
    "8 discs of moves": (
        lambda moves: diagnose(8, moves=moves),
        ["AC AB " * 127 + "AC", "AB " * 255, "AC " * 255, "AB BA AC " * 85],
    ),
    "a total of 100 discs": (lambda total: diagnose(100, total=total, costs=LARGE.costs), ["123456789", "1.23457e+30"]),
}
SEARCHED = {"four pegs in a row": "adjacent", "a full 4 by 4 matrix": "0 3 8 5; 2 0 4 9; 7 1 0 6; 4 8 2 0"}
STARTS = [Path(sys.executable).with_name("hanoi"), "moves", "4"], [sys.executable, "-c", ""]


def peak_kilobytes(discs):
    tracemalloc.start()
    drain(solve(discs).moves())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1024


def last_page(discs):
    plan = solve(discs)
    skip = (plan.length - 1) // 16 * 16
    return list(rows(plan, skip, 16)), plan.position(skip)


def drawing(discs):
    plan, moves = solve(discs), count(1)
    return lambda: picture.__wrapped__(plan.position(next(moves) * 7919**9 % plan.length))


def ranges(discs, seed):
    """A random matrix; with every other seed the discs have weights and start scattered."""
    dice = random.Random(seed)
    matrix = "; ".join(" ".join(str(dice.randint(1, 99) * (a != b)) for b in range(3)) for a in range(3))
    pegs = {disc: dice.randrange(3) for disc in range(discs, 0, -1)}
    start = " | ".join(" ".join(str(disc) for disc in pegs if pegs[disc] == peg) for peg in range(3))
    return solve(discs, matrix, **({"start": start, "weights": "size"} if seed % 2 else {})).ranges()


def slowest_what_if(discs):
    return max(side_by_side(partial(ranges, discs, seed), tuple, 1)[0] for seed in range(8))


def our_search(puzzle):
    return Search(puzzle).route(puzzle.start)


def plain_dijkstra(puzzle):
    frontier, done, matrix = [(0, 0, puzzle.start.pegs)], set(), puzzle.costs.rows
    while (entry := heapq.heappop(frontier))[2] != puzzle.goal.pegs:
        cost, moves, position = entry
        if position not in done:
            done.add(position)
            for _, a, b, after in legal_moves(position, matrix):
                if after not in done:
                    heapq.heappush(frontier, (cost + matrix[a][b], moves + 1, after))


def largest_search(pegs, seed):
    """Give the seconds and peak megabytes of `hanoi cost`, on a random matrix with as many discs as it takes."""
    dice = random.Random(seed)
    cells = [1, 2, 3, 10**18] if seed % 2 else ["x", *range(1, 9)]
    matrix = "; ".join(" ".join(str(0 if a == b else dice.choice(cells)) for b in range(pegs)) for a in range(pegs))
    command = [Path(sys.executable).with_name("hanoi"), "cost", str(most_searched_discs(pegs)), matrix]
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.005)
    return time.perf_counter() - started, peak / 2**20


async def measure():
    listing = side_by_side(lambda: drain(solve(20).moves()), lambda: drain(textbook(20, 0, 2, 1)), 7)
    yield Figure("Listing 20 discs / the textbook generator", *listing, "ms", 1 / 50)
    yield Figure("Peak memory listing 24 discs / 16 discs", peak_kilobytes(24), peak_kilobytes(16), "kB", 1.5)
    paging = side_by_side(lambda: last_page(100), lambda: last_page(10), 301)
    yield Figure("Solving and the last page, 100 discs / 10 discs", *paging, "ms", 15)
    yield Figure("An uncached picture, 100 discs / 6 discs", *side_by_side(drawing(100), drawing(6), 301), "ms", None)
    for name, (job, worst) in DIAGNOSES.items():
        slowest = max(side_by_side(partial(job, one), tuple, 3)[0] for one in worst)
        yield against_the_yardstick(f"Diagnosing {name}", slowest, 5)
    yield against_the_yardstick("What if?, 10 discs, the slowest of eight", slowest_what_if(10), 1.5)
    yield Figure("What if?, 100 discs, the slowest of eight / 2 s", slowest_what_if(100), 2000, "ms", 1)
    starts = (partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True) for command in STARTS)
    yield Figure("hanoi moves 4, as a process / Python doing nothing", *side_by_side(*starts, 21), "ms", None)
    plans = solve(64), solve(3)
    calls = side_by_side(*(partial(calls_at, plan, plan.length) for plan in plans), 301)
    yield Figure("The calls at one move, 64 discs / 3 discs", *calls, "ms", 40)
    for name, matrix in SEARCHED.items():
        puzzle = read_puzzle(8, matrix, pegs=4)
        searching = side_by_side(partial(our_search, puzzle), partial(plain_dijkstra, puzzle), 3)
        yield Figure(f"Searching 8 discs, {name} / plain Dijkstra", *searching, "ms", 1 / 3)
    seconds, megabytes = map(
        max, zip(*(largest_search(pegs, seed) for pegs in (4, 6, 8) for seed in range(4)), strict=True)
    )
    yield Figure("The slowest of twelve largest searches / 3 s", seconds, 3, "s", 1)
    yield Figure("  its process's peak memory / 150 MB", megabytes, 150, "MB", 1)
