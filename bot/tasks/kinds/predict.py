"""The position after some move of the one shortest route."""

from random import Random

from bot.errors import RefusalError
from bot.tasks import pools
from bot.tasks.kinds.base import TaskKind, aim
from bot.tasks.marks import Mark, compared
from bot.tasks.task import Difficulty, Kind, Task
from solver.engine.game import has_one_best_route
from solver.engine.plan import Plan, plan_for
from solver.notation.positions import read_position


class PredictKind(TaskKind):
    name = Kind.predict
    format = "Each peg's name, and then its discs from the bottom up"
    example = "A: 4 3, B: 1, C: 2"
    levels = len(pools.SCRAMBLE_LADDER)

    def practise(self, level: int, seed: int) -> Task:
        return self.adopt(plan_for(pools.scramble_at(level, seed)), seed)

    def generate(self, difficulty: Difficulty, seed: int) -> Task:
        pool = pools.scrambles(difficulty)
        turn, index = divmod(seed, len(pool))
        scramble = pool[index]
        steps = range(max(3, scramble.length // 3), scramble.length - 1)
        return Task(self.name, scramble.puzzle, steps[turn % len(steps)])

    def variation(self, difficulty: Difficulty, dice: Random) -> Task:
        while True:
            puzzle = pools.under_a_rule(difficulty, dice)
            if has_one_best_route(puzzle):
                return self.adopt(plan_for(puzzle), dice.getrandbits(32))

    def describe(self, task: Task, answer: str) -> str:
        plan = plan_for(task.puzzle)
        move = next((move for move in range(plan.length + 1) if str(plan.position(move)) == answer), None)
        if move is None:
            return "The shortest route never passes through that position."
        return f"That is the position after move {move}." if move else "That is the start."

    def variety(self, difficulty: Difficulty) -> int:
        return len(pools.scrambles(difficulty)) * pools.LENGTHS[difficulty].stop

    def adopt(self, plan: Plan, seed: int) -> Task:
        self._require_short(plan)
        self._require_unpriced(plan)
        is_too_large = plan.puzzle.pegs > 3 and not plan.puzzle.is_searchable
        if plan.length < 2 or is_too_large or not has_one_best_route(plan.puzzle):
            raise RefusalError(
                "A `predict` challenge needs exactly one shortest route, of two moves or more. "
                "On three pegs, a whole tower as the goal, such as `C`, gives one."
            )
        return Task(self.name, plan.puzzle, Random(seed).randint(max(1, plan.length // 3), plan.length - 1))

    def ask(self, task: Task) -> str:
        return f"Take the one shortest route to {aim(task.puzzle)}. Where is each disc **after move {task.step}**?"

    def mark(self, task: Task, text: str) -> Mark:
        position = read_position(text, task.puzzle.discs, task.puzzle.pegs)
        shown = f"every disc on {position}" if position.is_tower else str(position)
        return compared(str(position), self.solution(task), shown=shown)

    def solution(self, task: Task) -> str:
        return str(plan_for(task.puzzle).position(task.step))

    def reveal(self, task: Task) -> str:
        return f"The answer: after move {task.step} the position is `{self.solution(task)}`."

    def worked(self, task: Task) -> str:
        plan = plan_for(task.puzzle)
        steps = (f"{number}. {plan.move(number)}: `{plan.position(number)}`" for number in range(1, task.step + 1))
        return "\n".join([self.reveal(task), *steps])
