"""The parts of an explanation: its pages, and tables with a row for each number of discs, for a phone or a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from bot.core.text import PHONE_COLUMNS, block, table
from bot.puzzles.drawing.paint import Drawing
from solver.engine.frame_stewart import splits
from solver.engine.plan import plan_for
from solver.engine.route import Route
from solver.engine.three_pegs import Engine
from solver.model.amounts import Amount, counted, grouped, plain
from solver.model.position import PAIRS, PEG_NAMES
from solver.model.puzzle import Puzzle

PAIR_NAMES = [PEG_NAMES[a] + PEG_NAMES[b] for a, b in PAIRS]


@dataclass
class Page:
    description: str
    title: str = ""
    fields: list[tuple[str, str]] = field(default_factory=list)
    drawing: Drawing | None = None


Pages = list[Callable[[], Page]]  # only the page that is asked for is made


def caption(amount: Amount, *, priced: bool) -> str:
    """Word what a step takes, to stand under its picture. A number that is too long for that is left out."""
    if len(text := grouped(amount)) > 9:
        return ""
    return f"cost {text}" if priced else counted(int(amount), "move")


def by_size(sizes: int, names: Sequence[str], values: Callable[[int], Sequence[Amount | None]]) -> str:
    """A row for each size, or the first and last rows. The columns are dealt over as many tables as a phone needs."""
    shown = range(1, sizes + 1) if sizes <= 9 else (1, 2, 3, None, sizes - 2, sizes - 1, sizes)
    room = 24 if len(names) == 1 else 12
    rows = [["n", *names]]
    rows += [[str(n), *(_cell(value, room) for value in values(n))] if n else ["…"] * len(rows[0]) for n in shown]
    for step in (6, 3, 2, 1):
        tables = [table([[row[0], *row[at : at + step]] for row in rows], " ") for at in range(1, len(names) + 1, step)]
        if all(len(lines[0]) <= PHONE_COLUMNS for lines in tables):
            break
    return block("\n\n".join("\n".join(lines) for lines in tables))


def _cell(value: Amount | None, room: int) -> str:
    if value is None:
        return "x"
    return text if len(text := plain(value)) <= room else f"≈{Decimal(value):.1e}".replace("e+", "×10^")


def whole_table_csv(puzzle: Puzzle) -> bytes:
    rows = _searched(puzzle) if puzzle.needs_search else _many_pegs(puzzle) if puzzle.pegs > 3 else _three_pegs(puzzle)
    return "".join(f"{','.join(map(str, row))}\r\n" for row in rows).encode()


def _searched(puzzle: Puzzle) -> Sequence[Sequence[object]]:
    plans = [plan_for(puzzle.smallest(discs)) for discs in range(1, puzzle.discs + 1)]
    return [["discs", "cost", "moves"], *([plan.puzzle.discs, plain(plan.cost), plan.length] for plan in plans)]


def _many_pegs(puzzle: Puzzle) -> Sequence[Sequence[object]]:
    best, pegs = splits(puzzle.discs, puzzle.pegs), range(puzzle.pegs, 2, -1)
    head: list[object] = ["discs", "park", *(f"{count} pegs" for count in pegs)]
    sizes = range(1, puzzle.discs + 1)
    return [head, *([n, best[puzzle.pegs][n].parked, *(best[p][n].length for p in pegs)] for n in sizes)]


def _three_pegs(puzzle: Puzzle) -> list[list[object]]:
    engine = Engine.of(puzzle)
    ends = [("start to {}", puzzle.start, engine.gather), ("{} to goal", puzzle.goal, engine.scatter)]
    ends = [end for end in ends if not end[1].is_tower]
    scattered = (name.format(peg) for name, _, _ in ends for peg in "ABC")
    rows: list[list[object]] = [["discs", *(" to ".join(pair) for pair in PAIR_NAMES), *scattered]]
    for n in range(1, puzzle.discs + 1):
        routes: list[Route | None] = [engine.towers[n][a][b] for a, b in PAIRS]
        routes += (route for _, end, find in ends for route in find(end.pegs[:n]))
        rows.append([n, *(plain(puzzle.amount(route.cost)) if route else "x" for route in routes)])
    return rows
