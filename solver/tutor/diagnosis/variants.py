"""Faulty programs that are not the textbook's with one of its choices changed."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from solver.model.position import Move, pegs_of_steps, textbook_moves, tower_step
from solver.model.puzzle import Puzzle
from solver.tutor.diagnosis import catalogue
from solver.tutor.diagnosis.mistakes import Mistake, MistakeKind
from solver.tutor.output.moves import Reading

_ADJACENT_STEPS = (
    tower_step("n-1", "source", "target", "spare"),
    "disc n, source → spare",
    tower_step("n-1", "target", "source", "spare"),
    "disc n, spare → target",
    tower_step("n-1", "source", "target", "spare"),
)


_STEPS_OF_THE_LARGE_DISC = (1, 3)  # the others are recursive calls
_ENDLESS_FROM = 30  # moves
_MOST_DISCS = 100  # for the generators below, which nest as deep as the tower is tall

Printer = Callable[[int, int, int], Iterator[Move]]  # takes the discs, the source and the target


def variant_mistakes(runs: Sequence[tuple[Puzzle, Reading]]) -> list[Mistake]:
    """Find the mistakes that print exactly every one of these outputs, some of which is wrong."""
    puzzles = [puzzle for puzzle, _ in runs]
    puzzle = puzzles[0]
    most_discs = puzzles[-1].discs
    if puzzle.pegs > 3 or not puzzle.is_tower or puzzle.start == puzzle.goal or most_discs > _MOST_DISCS:
        return []
    printers: list[tuple[Mistake, Printer]] = []
    if puzzle.is_priced:
        printers.append((catalogue.NO_DETOUR_IN_MOVES, _textbook))
    if puzzle.is_classic:
        printers += [(catalogue.SAME_SIZE_IN_MOVES, partial(_keeping_n, base)) for base in (0, 1)]
    is_between_outer_pegs = {puzzle.start.pegs[0], puzzle.goal.pegs[0]} == {0, 2}
    if not puzzle.is_priced and is_between_outer_pegs and most_discs > 1:
        printers += [(_missing(step), partial(_adjacent, step, base)) for step in range(5) for base in (0, 1)]
    fitting: list[Mistake] = []
    for mistake, printer in printers:
        endless = mistake.name is MistakeKind.SAME_SIZE
        if mistake not in fitting and all(_prints(printer, *run, endless=endless) for run in runs):
            fitting.append(mistake)
    return fitting


def _textbook(discs: int, source: int, target: int) -> Iterator[Move]:
    return textbook_moves(discs, source, target, 3 - source - target)


def _prints(printer: Printer, puzzle: Puzzle, reading: Reading, *, endless: bool) -> bool:
    """Say whether a program prints these moves. An endless one is cut off somewhere, so its beginning is enough."""
    made = printer(puzzle.discs, puzzle.start.pegs[0], puzzle.goal.pegs[0])
    for step in reading.steps:
        move = next(made, None)
        if move is None or step.pair != move.pair or step.disc not in (None, move.disc):
            return False
    return next(made, None) is None or (endless and len(reading.steps) > _ENDLESS_FROM)


def _keeping_n(base: int, n: int, source: int, target: int) -> Iterator[Move]:
    """Give the moves of a program whose second call is for n discs again.

    The first call goes down to the base case, and the deepest call above it then repeats for ever.
    """
    while n > base + 1:
        n -= 1
        target = 3 - source - target
    while n > base:
        spare = 3 - source - target
        if base:
            yield Move(1, source, spare)
        yield Move(n, source, target)
        source = spare
    yield Move(1, source, target)


def _adjacent(missing: int, base: int, n: int, source: int, target: int) -> Iterator[Move]:
    """Give the moves between neighbouring pegs of a program that lacks one of the five steps.

    With a `base` of 1, one disc is a case of its own, and is right.
    """
    if n == 1 == base:
        yield from (Move(1, source, 1), Move(1, 1, target))
        return
    for step, ends in enumerate(pegs_of_steps(source, target, 5)):
        if n == 0 or step == missing:
            continue
        if step in _STEPS_OF_THE_LARGE_DISC:
            yield Move(n, *ends)
        else:
            yield from _adjacent(missing, base, n - 1, *ends)


def _missing(step: int) -> Mistake:
    mistake = catalogue.MISSING_STEP_IN_MOVES.filled(number=step + 1, step=_ADJACENT_STEPS[step])
    return mistake if step in _STEPS_OF_THE_LARGE_DISC else mistake.named(MistakeKind.MISSING_CALL)
