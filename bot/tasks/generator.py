"""Making tasks: from a seed, or from a host's own puzzle."""

import secrets
from collections.abc import Container
from random import Random
from typing import NamedTuple

from bot.errors import RefusalError
from bot.tasks.kinds import KINDS
from bot.tasks.kinds.base import is_typeable
from bot.tasks.task import Difficulty, Kind, Task
from solver.engine.game import MAX_GAME_DISCS
from solver.engine.plan import Plan, plan_for
from solver.model.codec import fingerprint
from solver.model.puzzle import Puzzle

BY_HAND_MINUTES = 30  # with no more time than this, nobody is expected to write a program
_SHARE_OF_THE_TIME = {Difficulty.easy: 0.6, Difficulty.medium: 0.8, Difficulty.hard: 1.0}
_TRIES_BY_HAND = 50
_VARIED = 0.4  # of medium and hard puzzles have other rules, weights or a fourth peg


def new_seed() -> int:
    return secrets.randbits(48)


class Seeded(NamedTuple):
    """A generated task, and the seed that gave it."""

    seed: int
    task: Task


class Wanted(NamedTuple):
    """What task to generate."""

    kind: Kind
    difficulty: Difficulty
    minutes: int | None = None  # how long there is to solve it, if that is known

    @property
    def is_by_hand(self) -> bool:
        return self.minutes is not None and self.minutes <= BY_HAND_MINUTES


def generate(kind: Kind, difficulty: Difficulty, seed: int) -> Task:
    """Make a task. The same seed always gives the same one."""
    dice = Random(f"variation {seed}")
    if difficulty is not Difficulty.easy and dice.random() < _VARIED:
        return KINDS[kind].variation(difficulty, dice)
    return KINDS[kind].generate(difficulty, seed)


def _generate_in_time(wanted: Wanted, seed: int) -> Task:
    """Make the usual task or, if that would take too long by hand, the largest from practice that does not."""
    kind = KINDS[wanted.kind]
    usual = generate(wanted.kind, wanted.difficulty, seed)
    minutes = (wanted.minutes or 0) * _SHARE_OF_THE_TIME[wanted.difficulty]
    if not wanted.is_by_hand or kind.minutes_by_hand(usual) <= minutes:
        return usual
    largest = kind.practise(0, seed)
    for level in range(1, kind.levels):
        larger = kind.practise(level, seed)
        if kind.minutes_by_hand(larger) > minutes:
            break
        largest = larger
    return largest


def unused_task(wanted: Wanted, seed: int, used: Container[tuple[str, int]], still_open: Container[str]) -> Seeded:
    """Find the first task, from this seed on, whose fingerprint and step have not been `used`.

    If none is found, one is repeated; but not one that is still open, since its twin's results would give it away.
    """
    repeat = None
    tries = _TRIES_BY_HAND if wanted.is_by_hand else KINDS[wanted.kind].variety(wanted.difficulty)
    for candidate in range(seed, seed + tries):
        task = _generate_in_time(wanted, candidate)
        its_fingerprint = fingerprint(task.puzzle)
        if its_fingerprint in still_open:
            continue
        if (its_fingerprint, task.step) not in used:
            return Seeded(candidate, task)
        if repeat is None:
            repeat = Seeded(candidate, task)
    return repeat or Seeded(seed, _generate_in_time(wanted, seed))


def own_task(kind: Kind | None, puzzle: Puzzle, seed: int) -> Task:
    """Return a host's own puzzle, if it is fit for the kind; with no kind, the one that fits it."""
    if puzzle.start == puzzle.goal:
        raise RefusalError("The start is the goal, so there is nothing to solve. Try start `A` and goal `C`.")
    is_a_total = kind is Kind.total or (kind is None and puzzle.discs > MAX_GAME_DISCS)
    if is_a_total and puzzle.costs.joins_every_peg:  # it has an answer, so the search for that can wait
        return Task(Kind.total, puzzle)
    plan = plan_for(puzzle)
    return KINDS[kind or _fitting_kind(plan)].adopt(plan, seed)


def _fitting_kind(plan: Plan) -> Kind:
    if not is_typeable(plan):
        return Kind.total
    return Kind.cheapest if plan.puzzle.is_priced else Kind.shortest
