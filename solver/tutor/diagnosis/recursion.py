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
from itertools import product
from typing import Any, NamedTuple

from solver.model.position import PAIRS, PEG_NAMES, tower_step
from solver.tutor.diagnosis import catalogue
from solver.tutor.diagnosis.mistakes import Mistake, MistakeKind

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
_FAULTY_BASES = {
    "silent": catalogue.SILENT_BASE_IN_MOVES,
    "prints at 0": catalogue.EXTRA_BASE_IN_MOVES.filled(disc="n"),
    "prints 1 at 0": catalogue.EXTRA_BASE_IN_MOVES.filled(disc="1"),
    "runs on": catalogue.NO_RETURN_IN_MOVES,
}
_WRONG_PAIRS = [pair for pair in product(range(3), repeat=2) if pair != (0, 1)]
_TRIPLES = list(product(range(3), repeat=3))


class Options(NamedTuple):
    """The ways in which one choice of the program can be made."""

    right: list[Any]
    faulty: list[Any]


# A pair or a triple picks from source, target and spare. Two letters are pegs that are printed as fixed text.
CHOICES = {
    "count": Options([0], [-1, 1]),
    "base": Options(["stops at 0", "prints at 1"], list(_FAULTY_BASES)),
    "first size": Options(["n-1"], ["n-2", "1", None]),
    "second size": Options(["n-1"], ["n-2", "1", None]),
    "order": Options(["1p2"], ["12p", "p12", "p21", "21p", "2p1"]),
    "outer": Options([(0, 1, 2)], [(0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0)]),
    "spare": Options(["passed"], ["middle"]),
    "print": Options([(0, 1)], [*_WRONG_PAIRS, *(PEG_NAMES[source] + PEG_NAMES[target] for source, target in PAIRS)]),
    "base print": Options([(0, 1)], _WRONG_PAIRS),
    "label": Options(["n", "n, from 0"], ["n+1", "n-1", "1", "discs", "discs-n+1", "discs-n", "count"]),
    **{call: Options([right], [pegs for pegs in _TRIPLES if pegs != right]) for call, right in _RIGHT_CALLS.items()},
}
TEXTBOOK: Choices = {choice: options.right[0] for choice, options in CHOICES.items()}


class Line(NamedTuple):
    """A printed move, and its place in the output from 0."""

    place: int
    size: int
    source: int
    target: int

    @property
    def pair(self) -> tuple[int, int]:
        return self.source, self.target


def length(program: Choices, discs: int) -> int:
    """Count the lines that the program prints."""
    return _lengths(program, discs + program["count"])[-1]


def label(program: Choices, line: Line, discs: int) -> int:
    """Give the number that the program prints for the disc of a line."""
    return _LABELS[program["label"]](line.size, discs + program["count"], line.place + 1)


def lines(program: Choices, discs: int, pegs: Pegs) -> Iterator[Line]:
    """Give what the program prints for source, target and spare. Outermost calls come first, as they tell the most."""
    lengths = _lengths(program, discs + program["count"])
    calls = deque([(discs + program["count"], pegs, "outer", 0)])
    while calls:
        n, callers_pegs, call, place = calls.popleft()
        # The call's pegs are looked up only now, so that each choice is tested before the next is made.
        if call != "outer" and program["spare"] == "middle":
            source, target, _ = callers_pegs
            callers_pegs = (source, target, PEG_NAMES.index("B"))
        pegs = _pick(callers_pegs, program[call])
        prints, stops = _at_base(program["base"], n)
        if prints:
            shown = program["print"] if isinstance(program.get("print"), str) else program["base print"]
            disc = 1 if program["base"] == "prints 1 at 0" else n
            yield Line(place, disc, *_printed(pegs, shown))
            place += 1
        if stops:
            continue
        for step in program["order"]:
            if step == "p":
                yield Line(place, n, *_printed(pegs, program["print"]))
                place += 1
                continue
            size = _size(program[f"{_CALLS[step]} size"], n)
            if size >= 0 and lengths[size]:
                calls.append((size, pegs, _CALLS[step], place))
                place += lengths[size]


def _at_base(base: str, n: int) -> tuple[bool, bool]:
    """Say whether the base case prints for a call of this size, and whether the call ends there."""
    if base in ("prints at 0", "prints 1 at 0"):
        return n == 0, n == 0
    prints = n == 1 and base in ("prints at 1", "runs on")
    stops = n == 0 or (n == 1 and base in ("prints at 1", "silent"))
    return prints, stops


def _size(size: str | None, n: int) -> int:
    """Give the number of discs of a recursive call. It is negative if the call is not made."""
    return -1 if size is None else _SIZES[size](n)


def _lengths(program: Choices, discs: int) -> list[int]:
    return _counted(program["base"], program["first size"], program["second size"], discs)


@lru_cache(maxsize=1024)
def _counted(base: str, first: str | None, second: str | None, discs: int) -> list[int]:
    """Return how many lines a call of each size prints."""
    lengths: list[int] = []
    for n in range(discs + 1):
        prints, stops = _at_base(base, n)
        printed = 1 if prints else 0
        if not stops:
            sizes = (_size(first, n), _size(second, n))
            printed += 1 + sum(lengths[size] for size in sizes if size >= 0)
        lengths.append(printed)
    return lengths


def _pick(pegs: Pegs, roles: Pegs) -> Pegs:
    return tuple([pegs[role] for role in roles])


def _printed(pegs: Pegs, shown: Pegs | str) -> Pegs:
    return tuple(map(PEG_NAMES.index, shown)) if isinstance(shown, str) else _pick(pegs, shown)


def described(choice: str, option: Any, discs: int, pegs: Pegs) -> Mistake:
    """Put a faulty option into words."""
    match choice:
        case "count":
            return catalogue.DISC_COUNT_IN_MOVES.filled(solved=discs + option, discs=discs, extra=option)
        case "base":
            return _FAULTY_BASES[option]
        case "first size" if option is None:
            return catalogue.NO_FIRST_CALL_IN_MOVES
        case "second size" if option is None:
            return catalogue.NO_SECOND_CALL_IN_MOVES
        case "first size" | "second size":
            return _wrong_size(choice.removesuffix(" size"), option)
        case "first" | "second":
            return _wrong_call(choice, option)
        case "order":
            return catalogue.ORDER_IN_MOVES.filled(steps="; ".join(_STEPS[step] for step in option))
        case "outer":
            return _wrong_outer_call(_pick(pegs, option), pegs)
        case "spare":
            return catalogue.FIXED_SPARE_IN_MOVES
        case "print" if isinstance(option, str):
            return catalogue.FIXED_TEXT_IN_MOVES.filled(source=option[0], target=option[1])
        case "print":
            return _wrong_print(catalogue.PRINTED_PEGS_IN_MOVES, option)
        case "base print":
            return _wrong_print(catalogue.BASE_PEGS_IN_MOVES, option)
        case _:
            return catalogue.DISC_NUMBER_IN_MOVES.filled(number=option)


def _wrong_size(call: str, size: str) -> Mistake:
    roles = _RIGHT_CALLS[call]
    discs = "1 disc" if size == "1" else f"{size} discs"
    mistake = catalogue.CALL_SIZE_IN_MOVES.filled(call=call, discs=discs, wrong=_call(roles, size), right=_call(roles))
    return mistake.named(MistakeKind(f"{call}-call"))


def _wrong_call(call: str, roles: Pegs) -> Mistake:
    """Describe the first of a call's three pegs that is wrong."""
    right = _RIGHT_CALLS[call]
    place = next(place for place in range(3) if roles[place] != right[place])
    entries = (catalogue.CALL_SOURCE_IN_MOVES, catalogue.CALL_TARGET_IN_MOVES, catalogue.CALL_SPARE_IN_MOVES)
    mistake = entries[place].filled(
        call=call, peg=_NOUNS[roles[place]], right_peg=_NOUNS[right[place]], wrong=_call(roles), right=_call(right)
    )
    return mistake.named(MistakeKind(f"{call}-call"))


def _wrong_outer_call(used: Pegs, wanted: Pegs) -> Mistake:
    source, target, _ = (PEG_NAMES[peg] for peg in used)
    start, goal, _ = (PEG_NAMES[peg] for peg in wanted)
    change = "exchange the spare and the target" if source == start else "change the order of the pegs"
    return catalogue.OUTER_CALL_IN_MOVES.filled(source=source, target=target, start=start, goal=goal, change=change)


def _wrong_print(entry: Mistake, roles: Pegs) -> Mistake:
    source, target = roles
    return entry.filled(source=_NOUNS[source], target=_NOUNS[target], pegs=f"{_ROLES[source]}, {_ROLES[target]}")


def _call(roles: Pegs, size: str = "n-1") -> str:
    """Describe a call in words, since programs take their pegs in different orders."""
    source, target, spare = (_ROLES[role] for role in roles)
    return tower_step(size, source, target, spare)
