"""The kinds whose answer is a list of moves."""

from random import Random

from bot.errors import RefusalError
from bot.tasks import pools
from bot.tasks.kinds.base import TaskKind, aim
from bot.tasks.marks import Mark, finished, moves_played, spelled, steps_in
from bot.tasks.task import Difficulty, Kind, Task
from solver.engine.plan import Plan, plan_for
from solver.engine.verdict import Grade, check, measure, over_par
from solver.tutor.diagnosis.findings import Diagnosis
from solver.tutor.diagnosis.moves import diagnose_moves
from solver.tutor.output.answers import as_read, read_typed_route
from solver.tutor.output.moves import Reading

_PRICED_DISCS = {Difficulty.easy: (3,), Difficulty.medium: (3, 4), Difficulty.hard: (4,)}
# For practice, by level: the discs, and how long the route may be.
_LADDER_DISCS = (1, 2, 3, 3, 4, 4, 5)
_LADDER_LENGTHS = (None, None, range(8, 11), range(11, 27), range(16, 21), range(21, 32), range(32, 46))


class _RouteKind(TaskKind):
    format = "Each move as from and to, such as: AC AB CB"
    example = "AC AB CB …"
    playable = True

    def mark(self, task: Task, text: str) -> Mark:
        reading = read_typed_route(text, task.puzzle)
        verdict = check(task.puzzle, reading.steps, trace=False)
        route = spelled((step.source, step.target) for step in reading.steps)
        note = f"I read {as_read(reading.steps)}. {reading.note}".strip()
        if verdict.grade is Grade.ILLEGAL:
            return Mark(Grade.ILLEGAL, route, note=f"Move {verdict.moves + 1}, {verdict.fault}\n{note}")
        if verdict.grade is Grade.UNFINISHED:
            return Mark(Grade.UNFINISHED, route, note=note)
        return finished(route, verdict.cost, verdict.par, note)

    def solution(self, task: Task) -> str:
        return spelled((move.source, move.target) for move in plan_for(task.puzzle).moves())

    def reveal(self, task: Task) -> str:
        best = "a best possible route" if task.puzzle.is_proven else "a route as short as the best known"
        return f"The answer: {best}, **{measure(task.puzzle, plan_for(task.puzzle).route.cost)}**."

    def describe(self, task: Task, answer: str) -> str:
        if moves_played(answer):
            return "It reaches the goal, but not by a best route."
        verdict = check(task.puzzle, steps_in(answer), trace=False)
        if verdict.grade is Grade.ILLEGAL:
            return f"Move {verdict.moves + 1} is illegal. {verdict.fault}"
        if verdict.grade is Grade.UNFINISHED:
            return f"It is legal, but the discs end at `{verdict.position}`."
        return f"It reaches the goal, but {over_par(task.puzzle, verdict.cost - verdict.par)}."

    def diagnose(self, task: Task, answer: str) -> Diagnosis:
        if moves_played(answer) or not task.puzzle.is_tower:
            return Diagnosis()
        return diagnose_moves([(task.puzzle, Reading(steps_in(answer)))])


class ShortestKind(_RouteKind):
    name = Kind.shortest
    levels = len(pools.SCRAMBLE_LADDER)

    def practise(self, level: int, seed: int) -> Task:
        return Task(self.name, pools.scramble_at(level, seed))

    def generate(self, difficulty: Difficulty, seed: int) -> Task:
        pool = pools.scrambles(difficulty)
        return Task(self.name, pool[seed % len(pool)].puzzle)

    def variation(self, difficulty: Difficulty, dice: Random) -> Task:
        if dice.randrange(3) != 0:  # two times in three
            return Task(self.name, pools.under_a_rule(difficulty, dice))
        lengths = range(8, 11) if difficulty is Difficulty.medium else range(11, 20)  # a fourth peg makes routes short
        return Task(self.name, pools.scrambled_under("classic", pegs=4, discs=5, lengths=lengths, dice=dice))

    def variety(self, difficulty: Difficulty) -> int:
        return len(pools.scrambles(difficulty))

    def adopt(self, plan: Plan, seed: int) -> Task:
        self._require_short(plan)
        self._require_unpriced(plan)
        return Task(self.name, plan.puzzle)

    def ask(self, task: Task) -> str:
        return f"Find the **fewest moves** that {aim(task.puzzle)}."


class CheapestKind(_RouteKind):
    name = Kind.cheapest
    levels = len(_LADDER_DISCS)

    def practise(self, level: int, seed: int) -> Task:
        discs = _LADDER_DISCS[level]
        lengths = _LADDER_LENGTHS[level]
        dice = Random(seed)
        if discs < 3:  # so small a puzzle has few routes, and would soon be known by heart between A and C
            return Task(self.name, pools.between_any_pegs(discs, dice))
        return Task(self.name, pools.puzzle_with_a_detour([discs], dice, lengths))

    def generate(self, difficulty: Difficulty, seed: int) -> Task:
        puzzle = pools.puzzle_with_a_detour(_PRICED_DISCS[difficulty], Random(seed), pools.LENGTHS[difficulty])
        return Task(self.name, puzzle)

    def variation(self, difficulty: Difficulty, dice: Random) -> Task:
        if dice.randrange(3) == 0:
            return Task(self.name, pools.priced_on_four_pegs(3 if difficulty is Difficulty.medium else 4, dice))
        while True:
            puzzle = pools.with_weights(self.generate(difficulty, dice.getrandbits(32)).puzzle, dice)
            if plan_for(puzzle).length in pools.LENGTHS[difficulty]:
                return Task(self.name, puzzle)

    def adopt(self, plan: Plan, seed: int) -> Task:
        self._require_short(plan)
        if not plan.puzzle.is_priced:
            raise RefusalError("A `cheapest` challenge needs a matrix of costs, such as `0 1 9; 2 0 1; 3 2 0`.")
        return Task(self.name, plan.puzzle)

    def ask(self, task: Task) -> str:
        return f"Find the **cheapest moves** that {aim(task.puzzle)}. A longer route can be cheaper."
