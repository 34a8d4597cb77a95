"""The minimum cost of a tower too tall to play out."""

from decimal import Decimal
from random import Random

from bot.tasks import pools
from bot.tasks.kinds.base import TaskKind, aim
from bot.tasks.marks import Mark, compared
from bot.tasks.task import Difficulty, Kind, Task
from solver.engine.plan import Plan, plan_for
from solver.engine.three_pegs import SHORTEST, Engine
from solver.errors import NumberError
from solver.model.amounts import counted, grouped, places_in, plain, scale, unscale
from solver.model.position import PAIRS, PEG_NAMES
from solver.model.puzzle import Puzzle
from solver.notation.puzzles import read_puzzle
from solver.notation.text import quoted
from solver.tutor.diagnosis import Diagnosis, diagnose_totals
from solver.tutor.output import totals
from solver.tutor.output.answers import read_typed_total

_DISCS = {Difficulty.easy: (9, 10), Difficulty.medium: (12, 13, 14, 15), Difficulty.hard: (20, 22, 24, 26)}
_LADDER = (1, 2, 3, 4, 5, 6, 8, 10)  # discs
_PHONE_COLUMNS = 30  # of a code block


class TotalKind(TaskKind):
    name = Kind.total
    format = "One number or sum. Separators are fine"
    example = "12,345"
    levels = len(_LADDER)

    def practise(self, level: int, seed: int) -> Task:
        return Task(self.name, pools.puzzle_with_a_detour([_LADDER[level]], Random(seed)))

    def hint(self, task: Task) -> str:
        if task.puzzle.discs == 1:
            return "One disc can go in one move, or in two through the spare peg. Add up both, and take the lower."
        return f"{row_above(task.puzzle)}\nNow add up direct and detour for disc {task.puzzle.discs}."

    def variation(self, difficulty: Difficulty, dice: Random) -> Task:
        discs = dice.choice(_DISCS[difficulty])
        variant = dice.choice(("cyclic", "adjacent", "four pegs", "weights"))
        if variant == "weights":
            return Task(self.name, pools.with_weights(pools.puzzle_with_a_detour([discs], dice), dice))
        if variant == "four pegs":
            return Task(self.name, read_puzzle(discs, pegs=4))
        start, goal = dice.sample("ABC", 2)
        return Task(self.name, read_puzzle(discs, variant, start, goal))

    def describe(self, task: Task, answer: str) -> str:
        puzzle = task.puzzle
        said = Decimal(answer)
        if said < plan_for(puzzle).cost:
            return "That is too low: no route does it for so little." if puzzle.is_proven else "That is too low."
        if puzzle.pegs == 3 and said == plan_for(puzzle, SHORTEST).cost:
            return "That is too high. It is the cost of the route with the fewest moves."
        return "That is too high."

    def generate(self, difficulty: Difficulty, seed: int) -> Task:
        return Task(self.name, pools.with_telling_totals(_DISCS[difficulty], Random(seed)))

    def adopt(self, plan: Plan, seed: int) -> Task:
        return Task(self.name, plan.puzzle)

    def ask(self, task: Task) -> str:
        measured = "minimum cost" if task.puzzle.is_priced else "least number of moves"
        return f"What is the **{measured}** to {aim(task.puzzle)}? Answer with just the number."

    def mark(self, task: Task, text: str) -> Mark:
        number = read_typed_total(text, task.puzzle)
        if number.adjusted() > 100 or (places := places_in(number)) > 100:
            raise NumberError(f"{quoted(text)} has too many digits.")
        said = unscale(scale(number, places), places)
        if number < 0:
            raise NumberError(f"I read that as {plain(said)}, but no total is below 0.")
        if not task.puzzle.places and number != number.to_integral_value():
            raise NumberError(f"I read that as {plain(said)}, but this total is a whole number.")
        return compared(plain(said), self.solution(task), shown=grouped(said))

    def solution(self, task: Task) -> str:
        return plain(plan_for(task.puzzle).cost)

    def reveal(self, task: Task) -> str:
        return f"The answer: **{grouped(plan_for(task.puzzle).cost)}**."

    def diagnose(self, task: Task, answer: str) -> Diagnosis:
        return diagnose_totals([(task.puzzle, totals.Total(Decimal(answer)))])


def row_above(puzzle: Puzzle) -> str:
    """Give the row of a three-peg table from which the answer is worked out, laid out as in the lessons."""
    size = puzzle.discs - 1
    row = Engine.of(puzzle).towers[size]
    cells = {}
    for source, target in PAIRS:
        route = row[source][target]
        cells[PEG_NAMES[source] + PEG_NAMES[target]] = plain(puzzle.amount(route.cost)) if route else "x"
    best = "lowest costs" if puzzle.is_priced else "fewest moves"
    return f"These are the {best} for {counted(size, 'disc')}. AB means from A to B.\n```\n{_table(size, cells)}\n```"


def _table(size: int, cells: dict[str, str]) -> str:
    """Put each cell under its name, and deal the columns over as many tables as a phone needs."""
    width = max(map(len, [*cells, *cells.values()])) + 1
    room = _PHONE_COLUMNS - len(str(size))
    across = next((count for count in (6, 3, 2) if count * width <= room), 1)
    tables = []
    for first in range(0, len(cells), across):
        names = list(cells)[first : first + across]
        heading = "n".rjust(len(str(size))) + "".join(name.rjust(width) for name in names)
        values = str(size) + "".join(cells[name].rjust(width) for name in names)
        tables.append(f"{heading}\n{values}")
    return "\n\n".join(tables)
