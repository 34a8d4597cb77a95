"""The recursion at one move: the calls that are waiting, and why the next move is the one to make."""

from typing import NamedTuple

from solver.engine.plan import Plan
from solver.engine.three_pegs import Engine
from solver.model.position import PEG_NAMES, Move, Position, third_peg
from solver.model.puzzle import Puzzle


class Call(NamedTuple):
    """A call for the `discs` smallest. A peg is None where they are scattered. `step` counts from 1, of 3 or 5."""

    discs: int
    source: int | None
    target: int | None
    step: int
    steps: int


def calls_at(plan: Plan, number: int) -> tuple[list[Call], Move]:
    """Return the calls under way at that move of a three-peg plan, outermost first, and the move. It is one descent.

    >>> from solver import solve
    >>> calls_at(solve(2), 3)[0]
    [Call(discs=2, source=0, target=2, step=3, steps=3), Call(discs=1, source=1, target=2, step=2, steps=3)]
    """
    calls = []
    route = plan.route
    skip = number - 1
    # The pegs of the call's discs at its two ends. They are empty once that end is known to be a tower.
    start = plan.puzzle.start.pegs
    goal = plan.puzzle.goal.pegs
    while route.move is None:
        # A node is a choice, whose second step and last but one are the large disc's.
        first = route.parts[1].move
        last = route.parts[-2].move
        assert first
        assert last
        step = 0
        while skip >= route.parts[step].length:
            skip -= route.parts[step].length
            step += 1
        source = first.source if _are_on_one_peg(start[: first.disc]) else None
        target = last.target if _are_on_one_peg(goal[: first.disc]) else None
        calls.append(Call(first.disc, source, target, step + 1, len(route.parts)))
        if step > 0:
            start = ()
        if step < len(route.parts) - 1:
            goal = ()
        route = route.parts[step]
    return calls, route.move


def _are_on_one_peg(pegs: tuple[int, ...]) -> bool:
    return len(set(pegs)) < 2


def reason(puzzle: Puzzle, position: Position) -> str:
    """Say why the best move from here is the one to make. Give nothing if there is none, or past three pegs.

    >>> reason(Puzzle(Position.tower(2, 0), Position.tower(2, 2)), Position.tower(2, 0))
    'Disc 2 must go to C, so disc 1 must first go to B. Nothing is in the way of disc 1, so it moves now.'
    """
    if puzzle.pegs > 3:
        return ""
    engine = Engine.of(puzzle)
    if position == puzzle.goal or engine.route(position, puzzle.goal) is None:
        return ""
    sentences: list[str] = []
    goal = puzzle.goal
    while choice := engine.choice(position, goal):
        disc = choice.disc
        target_name = PEG_NAMES[choice.target]
        spare = third_peg(choice.source, choice.target)
        takes_detour = engine.takes_detour(choice)
        aim = f"Disc {disc} must go to {target_name}"
        if takes_detour:
            aim += f", through {PEG_NAMES[spare]}"
        out_of_the_way = choice.target if takes_detour else spare
        position = Position(position.pegs[: disc - 1])
        goal = Position.tower(disc - 1, out_of_the_way)
        was_just_said = bool(sentences) and sentences[-1].endswith(f"disc {disc} must first go to {target_name}.")
        if position != goal:
            sentences.append(f"{aim}, so {discs_smaller_than(disc)} must first go to {PEG_NAMES[out_of_the_way]}.")
        elif was_just_said and not takes_detour:
            sentences.append(f"Nothing is in the way of disc {disc}, so it moves now.")
        else:
            sentences.append(f"{aim}, and nothing is in its way, so it moves now.")
    if len(sentences) > 4:
        sentences[1:-2] = ["The same goes for each smaller disc."]
    return " ".join(sentences)


def discs_smaller_than(disc: int) -> str:
    """Name the discs that are smaller than this one."""
    return {2: "disc 1", 3: "discs 1 and 2"}.get(disc, f"discs 1 to {disc - 1}")
