"""Faulty programs that are not the textbook's with one of its choices changed."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from solver.model.position import Move, pegs_of_steps, textbook_moves, tower_step
from solver.model.puzzle import Puzzle
from solver.tutor.diagnosis.findings import Mistake
from solver.tutor.diagnosis.mistakes import Bug
from solver.tutor.output.moves import Reading

_ADJACENT_STEPS = (
    tower_step("n-1", "source", "target", "spare"),
    "disc n, source → spare",
    tower_step("n-1", "target", "source", "spare"),
    "disc n, spare → target",
    tower_step("n-1", "source", "target", "spare"),
)
_SAME_SIZE = Mistake(
    Bug.SAME_SIZE,
    "Your second recursive call is for n discs again, so the calls never end.",
    tower_step("n", "spare", "target", "source"),
    tower_step("n-1", "spare", "target", "source"),
)
_CLASSIC_ROUTE = Mistake(
    Bug.NO_DETOUR,
    "That is the route with the fewest moves. With these costs, a detour through the third peg is cheaper somewhere.",
    "every disc goes straight to its peg",
    "each disc takes the cheaper of direct and detour",
)

_ENDLESS_FROM = 30  # moves
_MOST_DISCS = 100  # for the generators below, which nest as deep as the tower is tall

Printer = Callable[[int, int, int], Iterator[Move]]  # takes the discs, the source and the target


def variant_mistakes(runs: Sequence[tuple[Puzzle, Reading]]) -> list[Mistake]:
    """Find the mistakes that print exactly every one of these outputs, some of which is wrong."""
    puzzle = runs[0][0]
    if puzzle.pegs > 3 or not puzzle.is_tower or puzzle.start == puzzle.goal or runs[-1][0].discs > _MOST_DISCS:
        return []
    printers: list[tuple[Mistake, Printer]] = []
    if puzzle.is_priced:
        printers.append((_CLASSIC_ROUTE, lambda n, a, b: textbook_moves(n, a, b, 3 - a - b)))
    if puzzle.is_classic:
        printers += [(_SAME_SIZE, partial(_keeping_n, base)) for base in (0, 1)]
    if not puzzle.is_priced and {puzzle.start.pegs[0], puzzle.goal.pegs[0]} == {0, 2} and runs[-1][0].discs > 1:
        printers += [(_missing(step), partial(_adjacent, step, base)) for step in range(5) for base in (0, 1)]
    fitting = (one for one, made in printers if all(_prints(made, *run, endless=one is _SAME_SIZE) for run in runs))
    return list(dict.fromkeys(fitting))


def _prints(printer: Printer, puzzle: Puzzle, reading: Reading, *, endless: bool) -> bool:
    """An endless program is cut off somewhere, so a long output need only be the beginning of its moves."""
    made = printer(puzzle.discs, puzzle.start.pegs[0], puzzle.goal.pegs[0])
    for step in reading.steps:
        if (move := next(made, None)) is None or step[:2] != move[1:] or step.disc not in (None, move.disc):
            return False
    return next(made, None) is None or (endless and len(reading.steps) > _ENDLESS_FROM)


def _keeping_n(base: int, n: int, source: int, target: int) -> Iterator[Move]:
    """The first call goes down to the base case, and the deepest call above it then repeats for ever."""
    while n > base + 1:
        n, target = n - 1, 3 - source - target
    while n > base:
        spare = 3 - source - target
        if base:
            yield Move(1, source, spare)
        yield Move(n, source, target)
        source = spare
    yield Move(1, source, target)


def _adjacent(missing: int, base: int, n: int, source: int, target: int) -> Iterator[Move]:
    """With a `base` of 1, one disc is a case of its own, and is right."""
    if n == 1 == base:
        yield from (Move(1, source, 1), Move(1, 1, target))
        return
    for step, ends in enumerate(pegs_of_steps(source, target, 5)):
        if n and step != missing:
            yield from [Move(n, *ends)] if step % 2 else _adjacent(missing, base, n - 1, *ends)


def _missing(step: int) -> Mistake:
    said = f"Between neighbouring pegs a tower takes five steps, and your program leaves out step {step + 1}."
    return Mistake(Bug.MISSING_STEP if step % 2 else Bug.MISSING_CALL, said, "(nothing)", _ADJACENT_STEPS[step])
