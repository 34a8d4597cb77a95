"""Test cases for a student's program, smallest first. Every known mistake fails at least one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import NamedTuple

from solver.engine.plan import plan_for
from solver.errors import HanoiError
from solver.limits import MAX_DISCS
from solver.model.amounts import plain
from solver.model.costs import Costs
from solver.model.position import PEG_NAMES
from solver.model.puzzle import Puzzle, most_searched_discs
from solver.notation.puzzles import read_puzzle

# Found by a search: every fault of logic shows here, and nearly each gives a total of its own.
PROBE = read_puzzle(4, "0 11 343; 151 0 9553; 49 153 0")
# The limits of Codeforces 392B. The total passes 2⁵³, so that it shows rounding as well as overflow.
LARGE = read_puzzle(40, "0 9973 9998; 9998 0 9967; 9949 9997 0")
_DIRECT_WINS = "0 17 9; 29 0 26; 8 40 0"
_DETOUR_WINS = "0 3 700; 41 0 5; 2 90 0"
# Smallest first, each of these tries one more part of a cost program. See `diagnosis/parts.py`.
PART_BY_PART = [
    *(read_puzzle(discs, costs) for discs in (1, 2) for costs in (_DIRECT_WINS, _DETOUR_WINS)),
    read_puzzle(3, "0 997 9; 29 0 26; 8 1 0"),
    PROBE,
    LARGE,
]

COST_CASES = sorted(
    [
        *(read_puzzle(discs, "0 1 9; 1 0 1; 1 1 0") for discs in (1, 2)),
        *(read_puzzle(discs, "0 997 9; 29 0 26; 8 1 0") for discs in (1, 2, 3, 4)),
        read_puzzle(3, "0 1 2; 2 0 1; 3 2 0"),
        read_puzzle(3, "0 3 700; 41 0 5; 2 90 0"),
        PROBE,
        read_puzzle(10),
        read_puzzle(12, "0 1 10000; 10000 0 1; 1 10000 0"),
        read_puzzle(20, "0 7001 4999; 6007 0 8009; 9001 5003 0"),
        read_puzzle(40, "0 1 10000; 1 0 1; 10000 1 0"),
        LARGE,
    ],
    key=lambda puzzle: puzzle.discs,
)
_MOVE_SIZES = (*range(1, 11), 16)
_MOST_MOVES = 1 << 18  # so that a right output stays under the limit on its size

_LINE = "Move disk {} from {} to {}\n"


class Case(NamedTuple):
    """One test: a puzzle, and the text that a program is given for it."""

    name: str
    puzzle: Puzzle
    input: str


class Exercise(StrEnum):
    """What a program must print: the moves, their minimum cost, or their number."""

    moves = "moves"
    cost = "cost"
    count = "count"  # type: ignore[assignment]  # it hides `str.count`, which no exercise needs

    def input(self, puzzle: Puzzle, *, size_first: bool = False) -> str:
        """Write a puzzle as a program reads it: any matrix of costs, and the number of discs after or before it."""
        rows = [" ".join(row) for row in puzzle.costs.cells()] if self is Exercise.cost else []
        lines = [str(puzzle.discs), *rows] if size_first else [*rows, str(puzzle.discs)]
        return "\n".join(lines) + "\n"

    def output(self, puzzle: Puzzle) -> str:
        """Write the right answer to a puzzle."""
        plan = plan_for(puzzle)
        if self is not Exercise.moves:
            return f"{plain(plan.cost)}\n"
        return "".join(_LINE.format(move.disc, PEG_NAMES[move.source], PEG_NAMES[move.target]) for move in plan.moves())


@dataclass(frozen=True, slots=True)
class Assignment:
    """An exercise as one course sets it. `random` cases are added after the usual ones.

    `format` says how a move is written. With `any_status`, right output passes whatever the exit status.
    With `size_first`, the number of discs comes before the matrix.
    """

    exercise: Exercise
    goal: str | None = None
    rules: str | None = None
    pegs: int = 3
    discs: int | None = None
    needs_count: bool = False
    random: int = 0
    seed: int = 0
    format: str | None = None
    any_status: bool = False
    size_first: bool = False

    def __post_init__(self) -> None:
        if self.exercise is Exercise.cost and (self.rules not in (None, "classic") or self.needs_count):
            raise HanoiError("--rules and --count are for the moves exercise. A cost program reads a matrix instead.")
        if self.exercise is not Exercise.moves and (self.format or self.needs_count):
            raise HanoiError("--format and --count are for the moves exercise. This one prints a single number.")
        if self.size_first and self.exercise is not Exercise.cost:
            raise HanoiError("--size-first is for the cost exercise. This one reads only the number of discs.")
        if self.puzzle(1).start == self.puzzle(1).goal:
            raise HanoiError("The tower starts on A, so the goal must be another peg.", example="--goal B")
        if self.exercise is Exercise.moves and self.discs and plan_for(self.puzzle(self.discs)).length > _MOST_MOVES:
            raise HanoiError(f"That puzzle takes more than {_MOST_MOVES:,} moves. Use fewer discs.")

    def puzzle(self, discs: int, costs: Costs | None = None) -> Puzzle:
        return read_puzzle(discs, costs or self.rules, goal=self.goal, pegs=self.pegs)

    def case(self, name: str, puzzle: Puzzle) -> Case:
        return Case(f"{name}-discs-{puzzle.discs}", puzzle, self.exercise.input(puzzle, size_first=self.size_first))

    @property
    def cases(self) -> list[Case]:
        """The usual cases, smallest first, and then the random ones."""
        puzzles = dict.fromkeys(self._usual())
        cases = [self.case(f"{number:02}", puzzle) for number, puzzle in enumerate(puzzles, 1)]
        dice = Random(self.seed)
        for number in range(1, self.random + 1):
            cases.append(self.case(f"random-{number:03}", self._random(dice)))
        return cases

    def output(self, puzzle: Puzzle) -> str:
        """Write the right answer, after the number of moves if the assignment asks for that."""
        count = f"{plan_for(puzzle).length}\n" if self.needs_count else ""
        return count + self.exercise.output(puzzle)

    def files(self) -> Iterator[tuple[str, str]]:
        """Give the path and text of each test file, laid out as `oj test` reads them."""
        yield "README.txt", self._readme()
        for case in self.cases:
            yield f"test/{case.name}.in", case.input
            yield f"test/{case.name}.out", self.output(case.puzzle)

    def _readme(self) -> str:
        if self.exercise is Exercise.moves:
            count = "the number of moves, and then " if self.needs_count else ""
            what = f"the number of discs.\nPrint {count}the moves, one a line: {_LINE.format(1, 'A', 'C')}"
        elif self.exercise is Exercise.count:
            what = "the number of discs.\nPrint the fewest moves that solve the puzzle, as one number.\n"
        else:
            parts = ["a row for each peg, with the cost of a move from it to each peg", "the number of discs"]
            what = ", and then ".join(reversed(parts) if self.size_first else parts)
            what += ".\nPrint the minimum cost.\n"
        puzzle = f"There are {self.pegs} pegs, and the tower goes from A to {self.puzzle(1).goal}."
        if self.rules:
            puzzle += f" The rules are {self.rules}."
        tools = "In this folder, `oj test -c ./program` compares the text exactly.\n"
        flag = " --size-first" if self.size_first else ""
        tools += f"`hanoi judge {self.exercise}{flag} -- ./program` reads any wording, and names the mistake.\n"
        return f"{puzzle}\nThe input is {what}\n{tools}"

    def _usual(self) -> list[Puzzle]:
        if self.exercise is not Exercise.cost:
            return [self.puzzle(discs) for discs in ([self.discs] if self.discs else self._sizes(_MOVE_SIZES))]
        if self.pegs == 3:
            return [self.puzzle(self.discs or puzzle.discs, puzzle.costs) for puzzle in COST_CASES]
        dice = Random(self.pegs)
        sizes = (1, 1, 2, 2, 3, 3, 4, 4, 5, 5)
        return [self.puzzle(self.discs or discs, self._random_costs(dice)) for discs in sizes]

    def _sizes(self, wanted: Iterable[int]) -> list[int]:
        """Keep the sizes that we can solve, and whose moves a program can print quickly."""
        most = most_searched_discs(self.pegs) if self.puzzle(1).needs_search else MAX_DISCS
        return [discs for discs in wanted if discs <= most and plan_for(self.puzzle(discs)).length < 1 << 16]

    def _random(self, dice: Random) -> Puzzle:
        if self.exercise is not Exercise.cost:
            return self.puzzle(self.discs or dice.choice(self._sizes(range(1, 13))))
        return self.puzzle(self.discs or dice.randint(1, 40 if self.pegs == 3 else 5), self._random_costs(dice))

    def _random_costs(self, dice: Random) -> Costs:
        """Draw a matrix within the limits of Codeforces 392B, in which some moves are cheap and some dear."""
        pegs = range(self.pegs)
        ceilings = dice.choice([(9,), (9, 100), (9, 10_000), (10_000,)])

        def cost(source: int, target: int) -> int:
            return 0 if source == target else dice.randint(1, dice.choice(ceilings))

        return Costs(tuple(tuple(cost(source, target) for target in pegs) for source in pegs))
