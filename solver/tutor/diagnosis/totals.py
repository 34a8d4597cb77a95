"""Finding the faults in the table that give exactly these totals."""

from collections.abc import Sequence
from decimal import Context, Decimal
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from solver.engine.plan import plan_for
from solver.model.amounts import counted
from solver.model.costs import CLASSIC
from solver.model.puzzle import Puzzle
from solver.notation.puzzles import read_puzzle
from solver.tutor.cases import COST_CASES, LARGE, PROBE
from solver.tutor.diagnosis import catalogue, table
from solver.tutor.diagnosis.findings import Diagnosis, unlikeliness
from solver.tutor.diagnosis.mistakes import Mistake
from solver.tutor.diagnosis.table import COUNTING, EXACT, RIGHT, Arithmetic, Logic
from solver.tutor.output.totals import Total


class Model(NamedTuple):
    """A cost program that may have printed a total."""

    logic: Logic
    arithmetic: Arithmetic


_NEAR = 10  # if no other number this close on either side has an explanation, under one in twenty has
_MOST_DISCS_OF_A_TEST = LARGE.discs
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
    counting = all(puzzle.costs == CLASSIC for puzzle, _ in runs)
    first_puzzle, first_total = wrong[0]
    logic_faults = _logic_faults(first_puzzle, counting)
    right_logic = COUNTING if counting else RIGHT
    with_one_fault = [Model(logic, EXACT) for logic in logic_faults]
    with_one_fault += [Model(right_logic, arithmetic) for arithmetic in _ARITHMETIC_FAULTS]

    if len(runs) > 1 and not counting and all(puzzle.discs <= _MOST_DISCS_OF_A_TEST for puzzle, _ in runs):
        with_one_fault += [Model(logic, EXACT) for logic in table.memo_faults()]  # several totals come from a program

    # Each round has its models, and says whether their totals are rounded. The simplest explanations come first.
    rounds = [(with_one_fault, False)]
    if any(said.digits for _, said in wrong):
        rounds += [([Model(RIGHT, EXACT)], True), (with_one_fault, True)]
    if len(wrong) > 1:
        with_two_faults = [Model(logic, arithmetic) for logic, arithmetic in product(logic_faults, _ARITHMETIC_FAULTS)]
        rounds.append((with_two_faults, False))

    evidence = (wrong[0], *runs)  # a wrong total rules out most models, so it is tried first
    for models, rounded in rounds:
        found = [model for model in models if all(_gives(model, *run, rounded=rounded) for run in evidence)]
        if found:
            has_probed = any(puzzle == PROBE for puzzle, _ in runs)
            # No slip gives just the digits that rounding or overflow does, nor fits the probe beside other runs.
            is_telling = rounded or any(model.arithmetic != EXACT for model in found) or (has_probed and len(runs) > 1)
            by_chance = (
                len(wrong) == 1 and not is_telling and _has_neighbours(first_puzzle, first_total, with_one_fault)
            )
            return _explained(found, rounded=rounded, by_chance=by_chance, counting=counting, has_probed=has_probed)
    advice = "No mistake that I know gives exactly this total."
    if len(runs) == 1 and first_puzzle != PROBE and not counting:
        advice += f" Try {_in_words(PROBE)}, which tells more."
    return Diagnosis(advice=advice)


def _has_neighbours(puzzle: Puzzle, said: Total, models: Sequence[Model]) -> bool:
    """Say whether the right total, or that of another mistake, is so near that a slip in adding could give this one."""
    totals = {_total(puzzle, *model) for model in (*models, Model(RIGHT, EXACT))}
    return any(0 < abs(total - said.value) <= puzzle.amount(_NEAR) for total in totals if total is not None)


def _has_a_table(puzzle: Puzzle) -> bool:
    """Say whether this is the exercise whose mistakes we know."""
    return puzzle.is_tower and puzzle.start != puzzle.goal and puzzle.pegs == 3 and not puzzle.weights


def _gives(model: Model, puzzle: Puzzle, said: Total, *, rounded: bool) -> bool:
    """Say whether a model prints this total."""
    made = _total(puzzle, *model)
    if made is None:
        return False
    if rounded and said.digits:
        return Context(prec=said.digits).create_decimal(made) == said.value
    # Some languages print only as many digits as tell one float from the next.
    return made == said.value or (model.arithmetic.real and Decimal(repr(float(made))) == said.value)


def _explained(models: list[Model], *, rounded: bool, by_chance: bool, counting: bool, has_probed: bool) -> Diagnosis:
    """Word the models that fit. Those with the same mistakes are one explanation."""
    found: dict[tuple[Mistake, ...], Model] = {}
    for model in models:
        mistakes = [part.mistake for part in (model.logic, model.arithmetic) if part.mistake]
        if rounded:
            mistakes.append(catalogue.FLOATS_IN_TOTAL)
        found.setdefault(tuple(dict.fromkeys(mistakes)), model)
    advice = ["The match may be chance."] if by_chance else []
    if len(found) > 1:
        advice.append(_how_to_tell_apart(list(found.values()), counting=counting))
    elif by_chance and not counting and not has_probed:
        advice.append(f"To be sure, try {_in_words(PROBE)}.")
    return Diagnosis(tuple(sorted(found, key=unlikeliness)), " ".join(advice), by_chance, label="Wrong")


def _how_to_tell_apart(models: list[Model], *, counting: bool) -> str:
    """Name the input on which the models give the most different totals."""

    def different_totals(puzzle: Puzzle) -> int:
        return len({_total(puzzle, *model) for model in models})

    inputs = [read_puzzle(discs) for discs in (*range(1, 9), 40, 70)] if counting else COST_CASES
    telling = max(inputs, key=different_totals)
    if different_totals(telling) == 1:
        return "No input that I know tells them apart, so look for each in your code."
    which = "them" if different_totals(telling) == len(models) else "some of them"
    return f"To tell {which} apart, try {_in_words(telling)}."


def _in_words(puzzle: Puzzle) -> str:
    discs = counted(puzzle.discs, "disc")
    return discs if puzzle.costs == CLASSIC else f"{discs} with the costs {puzzle.costs}"
