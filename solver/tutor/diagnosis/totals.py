"""Finding the faults in the table that give exactly these totals."""

from collections.abc import Sequence
from decimal import Context, Decimal
from functools import lru_cache
from itertools import product

from solver.engine.plan import plan_for
from solver.model.amounts import counted
from solver.model.costs import CLASSIC
from solver.model.puzzle import Puzzle
from solver.notation.puzzles import read_puzzle
from solver.tutor.cases import COST_CASES, PROBE
from solver.tutor.diagnosis import table
from solver.tutor.diagnosis.findings import Diagnosis, Mistake, unlikeliness
from solver.tutor.diagnosis.table import COUNTING, EXACT, RIGHT, ROUNDING, Arithmetic, Logic
from solver.tutor.output.totals import Total

Model = tuple[Logic, Arithmetic]

_NEAR = 10  # if no other number this close on either side has an explanation, under one in twenty has
_ARITHMETIC_FAULTS = list(table.arithmetic_faults())
_total = lru_cache(maxsize=2048)(table.total)  # many members answer the same puzzle


@lru_cache(maxsize=16)
def _logic_faults(puzzle: Puzzle, counting: bool) -> list[Logic]:
    return list(table.logic_faults(puzzle, counting=counting))


def diagnose_totals(runs: Sequence[tuple[Puzzle, Total]]) -> Diagnosis:
    """Find the mistakes that explain every run of one program, smallest run first. Only whole towers are diagnosed."""
    wrong = [(puzzle, said) for puzzle, said in runs if said.value != plan_for(puzzle).cost]
    if not wrong or not all(_has_a_table(puzzle) for puzzle, _ in runs):
        return Diagnosis()
    puzzle = wrong[0][0]
    counting = all(one.costs == CLASSIC for one, _ in runs)
    logic, arithmetic = _logic_faults(puzzle, counting), _ARITHMETIC_FAULTS
    single = [*product(logic, [EXACT]), *product([COUNTING if counting else RIGHT], arithmetic)]
    rounds: list[tuple[list[Model], bool]] = [(single, False), ([(RIGHT, EXACT)], True), (single, True)]
    if len(wrong) > 1:
        rounds.append((list(product(logic, arithmetic)), False))
    for models, rounded in rounds:
        if rounded and not any(said.digits for _, said in wrong):
            continue
        evidence = (*wrong[:1], *runs)  # a wrong total rules out most models, so it is tried first
        if found := [model for model in models if all(_gives(model, *run, rounded=rounded) for run in evidence)]:
            by_chance = len(wrong) == 1 and not rounded and _has_neighbours(*wrong[0], single)
            return _explained(found, rounded=rounded, by_chance=by_chance, counting=counting)
    advice = "" if len(runs) > 1 or puzzle == PROBE or counting else f" Try {_in_words(PROBE)}, which tells more."
    return Diagnosis(advice=f"No mistake that I know gives exactly this total.{advice}")


def _has_neighbours(puzzle: Puzzle, said: Total, models: Sequence[Model]) -> bool:
    """Say whether the right total, or that of another mistake, is so near that a slip in adding could give this one."""
    totals = {_total(puzzle, *model) for model in (*models, (RIGHT, EXACT))}
    return any(0 < abs(total - said.value) <= puzzle.amount(_NEAR) for total in totals if total is not None)


def _has_a_table(puzzle: Puzzle) -> bool:
    """Say whether this is the exercise whose mistakes we know."""
    return puzzle.is_tower and puzzle.start != puzzle.goal and puzzle.pegs == 3 and not puzzle.weights


def _gives(model: Model, puzzle: Puzzle, said: Total, *, rounded: bool) -> bool:
    if (made := _total(puzzle, *model)) is None:
        return False
    if rounded and said.digits:
        return Context(prec=said.digits).create_decimal(made) == said.value
    # Some languages print only as many digits as tell one float from the next.
    return made == said.value or (model[1].real and Decimal(repr(float(made))) == said.value)


def _explained(models: list[Model], *, rounded: bool, by_chance: bool, counting: bool) -> Diagnosis:
    found: dict[tuple[Mistake, ...], Model] = {}
    for logic, arithmetic in models:
        mistakes = (logic.mistake, arithmetic.mistake, ROUNDING if rounded else None)
        found.setdefault(tuple(dict.fromkeys(filter(None, mistakes))), (logic, arithmetic))
    explanations = tuple(sorted(found, key=unlikeliness))
    caveat = "The match may be chance. " if by_chance else ""
    if len(found) == 1:
        advice = "" if counting or not by_chance else f"To be sure, try {_in_words(PROBE)}."
    else:
        inputs = [read_puzzle(discs) for discs in (*range(1, 9), 40, 70)] if counting else COST_CASES
        telling = max(inputs, key=lambda one: len({_total(one, *model) for model in found.values()}))
        kinds = len({_total(telling, *model) for model in found.values()})
        advice = f"To tell {'them' if kinds == len(found) else 'some of them'} apart, try {_in_words(telling)}."
        advice = advice if kinds > 1 else "No input that I know tells them apart, so look for each in your code."
    return Diagnosis(explanations, (caveat + advice).strip(), by_chance, "Wrong")


def _in_words(puzzle: Puzzle) -> str:
    discs = counted(puzzle.discs, "disc")
    return discs if puzzle.costs == CLASSIC else f"{discs} with the costs {puzzle.costs}"
