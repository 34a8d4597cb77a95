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
    """What one run printed. The discs of its `lines` are numbered as the program wrote them."""

    discs: int
    pegs: Pegs  # source, target and spare
    lines: list[Step]
    crashed: bool


def diagnose_moves(runs: Sequence[tuple[Puzzle, Reading]]) -> Diagnosis:
    """Return the mistakes that explain every run of one program. Only towers on three pegs are diagnosed."""
    if not all(puzzle.is_tower and puzzle.pegs == 3 for puzzle, _ in runs):
        return Diagnosis()
    wrong = [(puzzle, reading) for puzzle, reading in runs if check(puzzle, reading.steps).grade is not Grade.CORRECT]
    if not wrong:
        return Diagnosis()
    textbook = _in_the_textbook(runs, wrong) if all(puzzle.is_classic_tower for puzzle, _ in runs) else Diagnosis()
    if textbook.explanations:
        return textbook
    variants = variant_mistakes(runs)
    if not variants:
        return textbook
    return Diagnosis(tuple((mistake,) for mistake in variants))


def _in_the_textbook(runs: Sequence[tuple[Puzzle, Reading]], wrong: Sequence[tuple[Puzzle, Reading]]) -> Diagnosis:
    """Search the textbook's recursion for one fault, then two, then three, as far as the outputs are evidence."""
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
    most_faults = MOST_FAULTS if is_small else credible
    for faults in range(1, most_faults + 1):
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
    source = puzzle.start.pegs[0]
    target = puzzle.goal.pegs[0]
    lines = [Step(*step.pair, disc) for step, disc in zip(reading.steps, reading.written_discs, strict=True)]
    return _Output(puzzle.discs, (source, target, 3 - source - target), lines, bool(reading.crash))


def _credible(puzzle: Puzzle, reading: Reading) -> int:
    """How many faults one list can be evidence of. With enough of them a slip of the hand could be explained too."""
    made = [step.pair for step in reading.steps]
    right = [move.pair for move in plan_for(puzzle).moves(0, len(made) + 3)]
    if puzzle.discs < 3:
        return 0 if made != right and _within(made, right, 1) else 1
    if _is_by_hand(puzzle, reading) or made == right[: len(made)] or _within(made, right, 2):
        return 1
    return MOST_FAULTS if len(made) > 7 or reading.steps[0].disc is not None else 2


def _is_by_hand(puzzle: Puzzle, reading: Reading) -> bool:
    """Say whether the list looks like a person's: every move is legal."""
    return puzzle.replay(reading.steps).moves == len(reading.steps)


def _within(made: Sequence[object], right: Sequence[object], slips: int) -> bool:
    """Say whether changing, adding, dropping or exchanging that many moves makes one list the other."""
    shorter = min(len(made), len(right))
    same = next((place for place in range(shorter) if made[place] != right[place]), shorter)
    made = made[same:]
    right = right[same:]
    if not made or not right:
        return max(len(made), len(right)) <= slips
    if slips == 0:
        return False
    rests = [(made[1:], right[1:]), (made[1:], right), (made, right[1:])]  # a move was changed, added or dropped
    if list(made[:2]) == list(reversed(right[:2])):
        rests.append((made[2:], right[2:]))
    return any(_within(rest_made, rest_right, slips - 1) for rest_made, rest_right in rests)


def _search(program: Choices, outputs: list[_Output], faults: int, free: set[str]) -> Iterator[Choices]:
    """Find the programs with at most so many faults that print these outputs. A `free` choice is never a fault.

    The program is run until it needs a choice that is still open, and then each option for that is tried.
    """
    try:
        if all(_prints(program, output) for output in outputs):
            yield program
    except KeyError as error:
        choice = error.args[0]
        if faults < 0:
            return
        for option in CHOICES[choice].right:
            yield from _search({**program, choice: option}, outputs, faults, free)
        faults_left = faults if choice in free else faults - 1
        if faults_left >= 0:
            for option in CHOICES[choice].faulty:
                yield from _search({**program, choice: option}, outputs, faults_left, free)


def _prints(program: Choices, output: _Output) -> bool:
    """Say whether the program prints this output, or prints it and then crashes."""
    length = recursion.length(program, output.discs)
    printed = len(output.lines)
    is_cut_short = output.crashed and printed < length <= _MOST_LINES
    if length != printed and not is_cut_short:
        return False
    moves = {}
    for line in recursion.lines(program, output.discs, output.pegs):
        moves[line.place] = Step(line.source, line.target)
        if line.place >= printed:
            continue
        step = output.lines[line.place]
        if step.pair != line.pair:
            return False
        if step.disc is not None and step.disc != recursion.label(program, line, output.discs):
            return False
    return not is_cut_short or _would_crash(output, [moves[place] for place in range(printed + 1)])


def _would_crash(output: _Output, moves: list[Step]) -> bool:
    """Say whether a program that keeps stacks would crash at one of the last two of these moves.

    It crashes at its first illegal move, or its first from an empty peg. That must be the last move that it printed,
    or the next.
    """
    tower = read_puzzle(output.discs, start=PEG_NAMES[output.pegs[0]])
    heights = [len(tower.start.stack(peg)) for peg in range(3)]
    first_from_empty = None
    for place, move in enumerate(moves):
        if heights[move.source] == 0:
            first_from_empty = place
            break
        heights[move.source] -= 1
        heights[move.target] += 1
    first_illegal = tower.replay(moves).moves
    last_two = (len(moves) - 2, len(moves) - 1)
    return first_illegal in last_two or first_from_empty in last_two


def _explained(programs: list[Choices], output: _Output, free: set[str]) -> Diagnosis:
    """Word the programs that fit. Those with the same mistakes are one explanation."""
    found = {}
    for program in programs:
        whole = TEXTBOOK | program
        mistakes = tuple(
            recursion.described(choice, whole[choice], output.discs, output.pegs)
            for choice, options in CHOICES.items()
            if choice not in free and whole[choice] not in options.right
        )
        if mistakes:
            found[mistakes] = whole
    if not found:
        return Diagnosis(advice=_NONE_FITS)
    advice = _how_to_tell_apart(list(found.values()), output) if len(found) > 1 else ""
    return Diagnosis(tuple(found), advice)


def _how_to_tell_apart(programs: list[Choices], output: _Output) -> str:
    """Name the number of discs for which the programs print the most different outputs."""
    is_numbered = any(step.disc is not None for step in output.lines)

    def printed(program: Choices, discs: int) -> frozenset[object]:
        return frozenset(
            (line.place, line.pair, recursion.label(program, line, discs) if is_numbered else None)
            for line in recursion.lines(program, discs, output.pegs)
        )

    different_outputs = {discs: len({printed(program, discs) for program in programs}) for discs in range(1, 7)}
    telling = max(different_outputs, key=lambda discs: different_outputs[discs])
    if different_outputs[telling] == 1:
        return "No number of discs tells them apart, so look for each in your code."
    which = "them" if different_outputs[telling] == len(programs) else "some of them"
    return f"To tell {which} apart, run it with {counted(telling, 'disc')}."
