"""Finding the fewest faults in the recursion that print exactly these moves."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver.engine.plan import plan_for
from solver.engine.verdict import Grade, check
from solver.model.amounts import counted
from solver.model.position import PEG_NAMES, Step
from solver.model.puzzle import Puzzle
from solver.notation.puzzles import read_puzzle
from solver.tutor.diagnosis import recursion
from solver.tutor.diagnosis.findings import Diagnosis
from solver.tutor.diagnosis.recursion import CHOICES, TEXTBOOK, Choices, Pegs
from solver.tutor.diagnosis.variants import variant_mistakes
from solver.tutor.output.moves import Reading

MOST_FAULTS = 3
_MOST_LINES = 2100
_TRY_FOUR = "Run it with 4 discs: that is enough to show any mistake that I know."
_NONE_FITS = "No mistake that I know gives exactly this output."
_NEVER_EXCHANGED = {"first": (0, 1, 2), "second": (0, 1, 2)}


class _Output(NamedTuple):
    discs: int
    pegs: Pegs  # source, target and spare
    lines: list[tuple[int, int, int | None]]
    crashed: bool


def diagnose_moves(runs: Sequence[tuple[Puzzle, Reading]]) -> Diagnosis:
    """Return the mistakes that explain every run of one program. Only towers on three pegs are diagnosed."""
    if not all(puzzle.is_tower and puzzle.pegs == 3 for puzzle, _ in runs):
        return Diagnosis()
    wrong = [run for run in runs if check(run[0], run[1].steps).grade is not Grade.CORRECT]
    if not wrong:
        return Diagnosis()
    textbook = _in_the_textbook(runs, wrong) if all(puzzle.is_classic_tower for puzzle, _ in runs) else Diagnosis()
    if textbook.explanations or not (variants := variant_mistakes(runs)):
        return textbook
    return Diagnosis(tuple((mistake,) for mistake in variants))


def _in_the_textbook(runs: Sequence[tuple[Puzzle, Reading]], wrong: Sequence[tuple[Puzzle, Reading]]) -> Diagnosis:
    short = [run for run in runs if _is_short(*run)]
    puzzle, reading = wrong[0]
    if not _is_short(puzzle, reading):
        return Diagnosis(advice=f"That is too long to diagnose. {_TRY_FOUR if puzzle.discs > 4 else ''}".strip())
    outputs = [_output(*run) for run in short]
    # Names that only the puzzle matched to pegs do not say which the program meant as which.
    free = {"outer"} if any(reading.matched for _, reading in short) else set()
    credible = MOST_FAULTS if len(wrong) > 1 else _credible(puzzle, reading)
    if reading.crash:  # the beginning of an output is little evidence
        credible = min(credible, 1)
    is_small = puzzle.discs < 4 and len(runs) == 1 and not reading.crash and not _is_by_hand(puzzle, reading)
    for faults in range(1, 1 + (MOST_FAULTS if is_small else credible)):
        if found := list(_search({}, outputs, faults, free)):
            if faults > credible:  # a longer output would show whether these faults are real
                return Diagnosis(advice=f"That is too short for me to be sure of a mistake. {_TRY_FOUR}")
            if any(isinstance(program.get("print"), str) for program in found):
                found += _search(dict(_NEVER_EXCHANGED), outputs, faults - 1, free)
            return _explained(found, _output(puzzle, reading), free)
    return Diagnosis(advice=_NONE_FITS)


def _is_short(puzzle: Puzzle, reading: Reading) -> bool:
    return len(reading.steps) <= _MOST_LINES and not (reading.crash and 2**puzzle.discs > _MOST_LINES)


def _output(puzzle: Puzzle, reading: Reading) -> _Output:
    source, target = puzzle.start.pegs[0], puzzle.goal.pegs[0]
    lines = [(step.source, step.target, disc) for step, disc in zip(reading.steps, reading.written_discs, strict=True)]
    return _Output(puzzle.discs, (source, target, 3 - source - target), lines, bool(reading.crash))


def _credible(puzzle: Puzzle, reading: Reading) -> int:
    """How many faults one list can be evidence of. With enough of them a slip of the hand could be explained too."""
    made = [step[:2] for step in reading.steps]
    right = [move[1:] for move in plan_for(puzzle).moves(0, len(made) + 3)]
    if puzzle.discs < 3:
        return 0 if made != right and _within(made, right, 1) else 1
    if _is_by_hand(puzzle, reading) or made == right[: len(made)] or _within(made, right, 2):
        return 1
    return MOST_FAULTS if len(made) > 7 or reading.steps[0].disc is not None else 2


def _is_by_hand(puzzle: Puzzle, reading: Reading) -> bool:
    """Say whether the list looks like a person's: every move is legal."""
    return puzzle.replay(reading.steps).moves == len(reading.steps)


def _within(one: Sequence[object], other: Sequence[object], slips: int) -> bool:
    """Say whether changing, adding, dropping or exchanging that many moves makes one list the other."""
    same = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
    one, other = one[same:], other[same:]
    if not one or not other or not slips:
        return max(len(one), len(other)) <= (0 if one and other else slips)
    skips = [(1, 1), (1, 0), (0, 1), *([(2, 2)] if list(one[:2]) == list(other[:2])[::-1] else [])]
    return any(_within(one[a:], other[b:], slips - 1) for a, b in skips)


def _search(program: Choices, outputs: list[_Output], faults: int, free: set[str]) -> Iterator[Choices]:
    """Run the program until it needs a choice that is still open, and then try each option for that."""
    try:
        if all(_prints(program, output) for output in outputs):
            yield program
    except KeyError as error:
        right, faulty = CHOICES[choice := error.args[0]]
        for options, left in ((right, faults), (faulty, faults - (choice not in free))):
            for option in options if left >= 0 else ():
                yield from _search({**program, choice: option}, outputs, left, free)


def _prints(program: Choices, output: _Output) -> bool:
    length, printed = recursion.length(program, output.discs), len(output.lines)
    is_cut_short = output.crashed and printed < length <= _MOST_LINES
    if length != printed and not is_cut_short:
        return False
    moves = {}
    for line in recursion.lines(program, output.discs, output.pegs):
        moves[line.place] = Step(line.source, line.target)
        if line.place >= printed:
            continue
        source, target, disc = output.lines[line.place]
        if (source, target) != line[2:] or (disc is not None and disc != recursion.label(program, line, output.discs)):
            return False
    return not is_cut_short or _would_crash(output, [moves[place] for place in range(printed + 1)])


def _would_crash(output: _Output, moves: list[Step]) -> bool:
    """A program that keeps stacks crashes at its first illegal move, or its first from an empty peg.

    That must be the last move that it printed, or the next.
    """
    tower = read_puzzle(output.discs, start=PEG_NAMES[output.pegs[0]])
    heights, from_empty = [len(tower.start.stack(peg)) for peg in range(3)], None
    for place, (source, target, _) in enumerate(moves):
        if not heights[source]:
            from_empty = place
            break
        heights[source] -= 1
        heights[target] += 1
    return not {tower.replay(moves).moves, from_empty}.isdisjoint({len(moves) - 2, len(moves) - 1})


def _explained(programs: list[Choices], output: _Output, free: set[str]) -> Diagnosis:
    found = {}
    for program in programs:
        faults = [
            (choice, program[choice])
            for choice in CHOICES
            if choice not in free and program.get(choice, TEXTBOOK[choice]) not in CHOICES[choice][0]
        ]
        found[tuple(recursion.described(*fault, output.discs, output.pegs) for fault in faults)] = TEXTBOOK | program
    found.pop((), None)
    if len(found) < 2:
        return Diagnosis(tuple(found), "" if found else _NONE_FITS)
    numbered = any(disc is not None for _, _, disc in output.lines)

    def run(program: Choices, discs: int) -> frozenset[tuple[int, ...]]:
        lines = recursion.lines(program, discs, output.pegs)
        return frozenset((line.place, *line[2:], numbered and recursion.label(program, line, discs)) for line in lines)

    kinds = {discs: len({run(program, discs) for program in found.values()}) for discs in range(1, 7)}
    discs = max(kinds, key=kinds.__getitem__)
    if kinds[discs] == 1:
        return Diagnosis(tuple(found), "No number of discs tells them apart, so look for each in your code.")
    told = "them" if kinds[discs] == len(found) else "some of them"
    return Diagnosis(tuple(found), f"To tell {told} apart, run it with {counted(discs, 'disc')}.")
