"""The rounds of a meeting that brings none of its own. Each builds on the last, and takes a few minutes on paper."""

from collections.abc import Callable, Container
from random import Random
from typing import NamedTuple

from bot.group.meetings.rules import Topic
from bot.tasks import pools
from bot.tasks.task import Kind, Task
from solver.engine.plan import plan_for
from solver.engine.three_pegs import Engine
from solver.model.codec import fingerprint
from solver.model.costs import Costs
from solver.model.position import arrow
from solver.model.puzzle import Puzzle
from solver.notation.puzzles import read_puzzle

_TRIES = 50  # to draw a puzzle that is new


class Exercise(NamedTuple):
    """What a round asks."""

    task: Task
    title: str | None
    text: str | None


def _tower(discs: int, dice: Random) -> Puzzle:
    start, goal = dice.sample("ABC", 2)
    return read_puzzle(discs, start=start, goal=goal)


def _without_a_detour(discs: int, dice: Random) -> Puzzle:
    """Draw costs under which the route with the fewest moves is a cheapest one."""
    while True:
        rows = tuple(tuple(0 if source == target else dice.randint(1, 9) for target in range(3)) for source in range(3))
        puzzle = read_puzzle(discs, Costs(rows))
        if plan_for(puzzle).length == 2**discs - 1:
            return puzzle


def _small_tower(dice: Random) -> Exercise:
    text = "Start with the largest disc: where must the other two be when it moves?"
    return Exercise(Task(Kind.shortest, _tower(3, dice)), "A small tower", text)


def _counting(dice: Random) -> Exercise:
    text = "Do not write out the moves. How does each count follow from the count for one disc fewer?"
    return Exercise(Task(Kind.total, _tower(dice.randint(5, 8), dice)), "Count without moving", text)


def _scattered(dice: Random) -> Exercise:
    puzzle = dice.choice(pools.scrambles_of(3, range(4, 8))).puzzle
    text = "Find the largest disc that is on the wrong peg, and clear its way."
    return Exercise(Task(Kind.shortest, puzzle), "A scattered start", text)


def _more_scattered(dice: Random) -> Exercise:
    puzzle = dice.choice(pools.scrambles_of(4, range(7, 11))).puzzle
    text = "Ask the same question of each disc in turn, from the largest down."
    return Exercise(Task(Kind.shortest, puzzle), "One disc more", text)


def _predicting(dice: Random) -> Exercise:
    text = "The largest disc moves exactly in the middle of the route. Start from there."
    return Exercise(Task(Kind.predict, _tower(4, dice), step=dice.randint(9, 13)), "Look ahead", text)


def _one_disc(dice: Random) -> Exercise:
    text = "Each move now has a cost. Find it in the row of the peg that the disc leaves."
    return Exercise(Task(Kind.total, _without_a_detour(1, dice)), "One disc", text)


def _first_detour(dice: Random) -> Exercise:
    text = "One move is not the only way to the goal."
    return Exercise(Task(Kind.total, pools.puzzle_with_a_detour([1], dice)), "Another way", text)


def _two_discs(dice: Random) -> Exercise:
    text = "Disc 1 must get out of the way first. Add up the moves one by one."
    return Exercise(Task(Kind.total, _without_a_detour(2, dice)), "Two discs", text)


def _two_discs_with_a_detour(dice: Random) -> Exercise:
    text = "The fewest moves are not the cheapest here. Which disc should take a detour?"
    puzzle = pools.puzzle_with_a_detour([2], dice, lengths=range(4, 8))
    return Exercise(Task(Kind.cheapest, puzzle), "More moves for less", text)


def _small_table(dice: Random) -> Exercise:
    """Ask for the last row's cell only, as three whole rows would take too long."""
    puzzle = pools.puzzle_with_a_detour([3], dice)
    row = Engine.of(puzzle).towers[2]
    lines = []
    for source, routes in enumerate(row):
        cells = [
            f"{arrow(source, target)} is {route.cost}" for target, route in enumerate(routes) if route and route.cost
        ]
        lines.append(", ".join(cells))
    text = "\n".join(["The lowest cost of a tower of 2:", *lines, "Add up direct and detour for disc 3."])
    return Exercise(Task(Kind.total, puzzle), "A small table", text)


_Step = Callable[[Random], Exercise]
_STORIES: dict[Topic, list[_Step]] = {
    Topic.moves: [_small_tower, _counting, _scattered, _more_scattered, _predicting],
    Topic.costs: [_one_disc, _first_detour, _two_discs, _two_discs_with_a_detour, _small_table],
    Topic.mixed: [_small_tower, _scattered, _first_detour, _two_discs_with_a_detour, _small_table],
}


def story(topic: Topic, rounds: int, seed: int, still_open: Container[str]) -> list[Exercise]:
    """Draw the rounds. None repeats another, or a challenge whose fingerprint is `still_open`."""
    dice = Random(seed)
    exercises: list[Exercise] = []
    for step in _steps(_STORIES[topic], rounds):
        used = {exercise.task.puzzle for exercise in exercises}
        for _ in range(_TRIES):
            exercise = step(dice)
            if exercise.task.puzzle not in used and fingerprint(exercise.task.puzzle) not in still_open:
                break
        exercises.append(exercise)
    return exercises


def _steps(steps: list[_Step], rounds: int) -> list[_Step]:
    """Stretch or shorten a story. It keeps its order and its beginning, and with two rounds or more its end."""
    if rounds >= len(steps):
        return [steps[number * len(steps) // rounds] for number in range(rounds)]
    return [steps[number * (len(steps) - 1) // max(rounds - 1, 1)] for number in range(rounds)]
