"""The textbook recursion, as a set of choices of which any may be wrong.

hanoi(n, source, target, spare):
    if n == 0: return              (or: if n == 1: print, return)
    hanoi(n-1, source, spare, target)
    print(n, source, target)
    hanoi(n-1, spare, target, source)
"""

from collections import deque
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import permutations, product
from typing import Any, NamedTuple

from solver.model.position import PAIRS, PEG_NAMES, tower_step
from solver.tutor.diagnosis.findings import Mistake
from solver.tutor.diagnosis.mistakes import Bug

Choices = dict[str, Any]  # the option taken for each choice; looking up one that is still open raises KeyError
Pegs = tuple[int, ...]

_ROLES = ("source", "target", "spare")
_NOUNS = ("the source", "the target", "the spare peg")
_SIZES: dict[str, Callable[[int], int]] = {"n-1": lambda n: n - 1, "n-2": lambda n: n - 2, "1": lambda n: min(1, n - 1)}
_LABELS: dict[str, Callable[[int, int, int], int]] = {  # of the call's size, the tower's, and the line's number
    "n": lambda n, _discs, _line: n,
    "n, from 0": lambda n, _discs, _line: n - 1,
    "n+1": lambda n, _discs, _line: n + 1,
    "n-1": lambda n, _discs, _line: max(1, n - 1),
    "1": lambda _n, _discs, _line: 1,
    "discs": lambda _n, discs, _line: discs,
    "discs-n+1": lambda n, discs, _line: discs - n + 1,
    "discs-n": lambda n, discs, _line: discs - n,
    "count": lambda _n, _discs, line: line,
}
_STEPS = {"1": "first call", "p": "print", "2": "second call"}
_CALLS = {"1": "first", "2": "second"}
_RIGHT_CALLS = {"first": (0, 2, 1), "second": (2, 1, 0)}
_RIGHT_PRINT = "print(n, source, target)"
_RIGHT_BASE, _ONE_DISC = "if n == 0: return", "if n == 1: print(1, source, target)"
_SILENT = "Your base case stops at one disc without moving it, so disc 1 never moves."
_FOR_NONE = "Your base case prints a move for no discs at all."
_RUNS_ON = "Your base case prints disc 1 and does not return, so it is printed twice."
_BASES = {
    "silent": Mistake(Bug.SILENT_BASE, _SILENT, "if n == 1: return", _RIGHT_BASE),
    "prints at 0": Mistake(Bug.EXTRA_BASE, _FOR_NONE, "if n == 0: print(n, source, target)", _RIGHT_BASE),
    "prints 1 at 0": Mistake(Bug.EXTRA_BASE, _FOR_NONE, "if n == 0: print(1, source, target)", _RIGHT_BASE),
    "runs on": Mistake(Bug.EXTRA_BASE, _RUNS_ON, _ONE_DISC, f"{_ONE_DISC}; return"),
}
_WRONG_PAIRS = [pair for pair in product(range(3), repeat=2) if pair != (0, 1)]
_TRIPLES = list(product(range(3), repeat=3))

# For each choice, the right options and then the faulty ones. A pair or triple picks from source, target and spare.
CHOICES: dict[str, tuple[list[Any], list[Any]]] = {
    "count": ([0], [-1, 1]),
    "base": (["stops at 0", "prints at 1"], list(_BASES)),
    "first size": (["n-1"], ["n-2", "1", None]),
    "second size": (["n-1"], ["n-2", "1", None]),
    "order": (["1p2"], ["".join(order) for order in permutations("1p2")][1:]),
    "outer": ([(0, 1, 2)], list(permutations(range(3)))[1:]),
    "spare": (["passed"], ["middle"]),
    "print": ([(0, 1)], [*_WRONG_PAIRS, *(PEG_NAMES[a] + PEG_NAMES[b] for a, b in PAIRS)]),
    "base print": ([(0, 1)], _WRONG_PAIRS),
    "label": (list(_LABELS)[:2], list(_LABELS)[2:]),
    **{call: ([right], [pegs for pegs in _TRIPLES if pegs != right]) for call, right in _RIGHT_CALLS.items()},
}
TEXTBOOK: Choices = {choice: right[0] for choice, (right, _) in CHOICES.items()}


class Line(NamedTuple):
    """A printed move, and its place in the output from 0."""

    place: int
    size: int
    source: int
    target: int


def length(program: Choices, discs: int) -> int:
    return _lengths(program, discs + program["count"])[-1]


def label(program: Choices, line: Line, discs: int) -> int:
    return _LABELS[program["label"]](line.size, discs + program["count"], line.place + 1)


def lines(program: Choices, discs: int, pegs: Pegs) -> Iterator[Line]:
    """What the program prints, given source, target and spare. Outermost calls come first, as they tell the most."""
    lengths = _lengths(program, discs + program["count"])
    calls = deque([(discs + program["count"], pegs, "outer", 0)])
    while calls:
        n, callers, call, place = calls.popleft()
        # The call's pegs are looked up only now, so that each choice is tested before the next is made.
        pegs = _pick((*callers[:2], 1) if call != "outer" and program["spare"] == "middle" else callers, program[call])
        prints, stops = _at_base(program["base"], n)
        if prints:
            shown = program["print"] if isinstance(program.get("print"), str) else program["base print"]
            yield Line(place, max(n, program["base"] == "prints 1 at 0"), *_printed(pegs, shown))
            place += 1
        for step in "" if stops else program["order"]:
            if step == "p":
                yield Line(place, n, *_printed(pegs, program["print"]))
                place += 1
            elif (size := _size(program[f"{(call := _CALLS[step])} size"], n)) >= 0 and lengths[size]:
                calls.append((size, pegs, call, place))
                place += lengths[size]


def _at_base(base: str, n: int) -> tuple[bool, bool]:
    """Say whether the base case prints for a call of this size, and whether the call ends there."""
    if base in ("prints at 0", "prints 1 at 0"):
        return n == 0, n == 0
    return n == 1 and base in ("prints at 1", "runs on"), n == 0 or (n == 1 and base in ("prints at 1", "silent"))


def _size(size: str | None, n: int) -> int:
    return -1 if size is None else _SIZES[size](n)


def _lengths(program: Choices, discs: int) -> list[int]:
    return _counted(program["base"], program["first size"], program["second size"], discs)


@lru_cache(maxsize=1024)
def _counted(base: str, first: str | None, second: str | None, discs: int) -> list[int]:
    """Return how many lines a call of each size prints."""
    lengths: list[int] = []
    for n in range(discs + 1):
        prints, stops = _at_base(base, n)
        sizes = () if stops else (_size(first, n), _size(second, n))
        lengths.append(prints + (not stops) + sum(lengths[size] for size in sizes if size >= 0))
    return lengths


def _pick(pegs: Pegs, roles: Pegs) -> Pegs:
    return tuple([pegs[role] for role in roles])


def _printed(pegs: Pegs, shown: Pegs | str) -> Pegs:
    return tuple(map(PEG_NAMES.index, shown)) if isinstance(shown, str) else _pick(pegs, shown)


def described(choice: str, option: Any, discs: int, pegs: Pegs) -> Mistake:
    call = choice.split()[0]
    match choice:
        case "count":
            said = f"Your program solves {discs + option} discs, not {discs}: its count is off by one."
            return Mistake(Bug.DISC_COUNT, said, f"hanoi(discs{option:+}, …)", "hanoi(discs, …)")
        case "base":
            return _BASES[option]
        case "first size" | "second size" if option is None:
            job = "the smaller discs are never moved aside" if call == "first" else "the smaller discs never follow"
            said = f"Your {call} recursive call is never made, so {job}."
            return Mistake(Bug.MISSING_CALL, said, "(nothing)", _call(_RIGHT_CALLS[call]))
        case "first size" | "second size":
            discs_moved = f"{option} {'disc' if option == '1' else 'discs'}"
            said = f"Your {call} recursive call is for {discs_moved}; all n-1 smaller ones must move."
            return Mistake(Bug(f"{call}-call"), said, _call(_RIGHT_CALLS[call], option), _call(_RIGHT_CALLS[call]))
        case "first" | "second":
            return Mistake(Bug(f"{call}-call"), _wrong_call(call, option), _call(option), _call(_RIGHT_CALLS[call]))
        case "order":
            said = "Your three steps are out of order: the smaller discs move aside, then disc n, then they follow."
            return Mistake(Bug.ORDER, said, "; ".join(map(_STEPS.__getitem__, option)), "; ".join(_STEPS.values()))
        case "outer":
            used, wanted = ([PEG_NAMES[peg] for peg in each] for each in (_pick(pegs, option), pegs))
            change = "exchange the spare and the target" if used[0] == wanted[0] else "change the order of the pegs"
            said = (
                f"These moves take the tower from {used[0]} to {used[1]}; it must go from {wanted[0]} to {wanted[1]}. "
                f"If a recursive function prints them, find where you first call it, and {change} in that call."
            )
            return Mistake(Bug.OUTER_CALL, said, "", "")
        case "spare":
            said = "Your program always takes B as the spare peg; the spare is whichever peg a call does not use."
            return Mistake(Bug.FIXED_SPARE, said, "spare = B", "spare = the peg that is neither source nor target")
        case "print" if isinstance(option, str):
            said = "Every line names the same two pegs, as if they were fixed text and not the call's own."
            return Mistake(Bug.PRINTED_PEGS, said, f'print(n, "{option[0]}", "{option[1]}")', _RIGHT_PRINT)
        case "print":
            said = f"Your printed line goes {_from_to(option)}; disc n goes from the source to the target."
            return Mistake(Bug.PRINTED_PEGS, said, f"print(n, {_roles(option)})", _RIGHT_PRINT)
        case "base print":
            said = f"Your base case moves disc 1 {_from_to(option)}; it goes from the source to the target."
            return Mistake(Bug.BASE_PEGS, said, f"if n == 1: print(1, {_roles(option)})", _ONE_DISC)
        case _:
            said = "Your disc numbers are wrong: the disc that a call moves is its own n, and disc 1 is the smallest."
            return Mistake(Bug.DISC_NUMBER, said, f"print({option}, source, target)", _RIGHT_PRINT)


def _wrong_call(call: str, roles: Pegs) -> str:
    right = _RIGHT_CALLS[call]
    if roles[0] != right[0]:
        fault = f"takes the smaller discs from {_NOUNS[roles[0]]}; they are on {_NOUNS[right[0]]}"
    elif roles[1] != right[1]:
        fault = f"sends the smaller discs to {_NOUNS[roles[1]]}; they belong on {_NOUNS[right[1]]}"
    else:
        fault = f"names {_NOUNS[roles[2]]} twice; its spare is {_NOUNS[right[2]]}"
    return f"Your {call} recursive call {fault}."


def _from_to(roles: Pegs) -> str:
    return f"from {_NOUNS[roles[0]]} to {_NOUNS[roles[1]]}"


def _roles(roles: Pegs) -> str:
    return ", ".join(_ROLES[role] for role in roles)


def _call(roles: Pegs, size: str = "n-1") -> str:
    """Describe a call in words, since programs take their pegs in different orders."""
    source, target, spare = (_ROLES[role] for role in roles)
    return tower_step(size, source, target, spare)
