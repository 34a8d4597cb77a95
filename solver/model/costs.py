"""What a move from each peg to each other peg costs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache

from solver.errors import MatrixError
from solver.limits import MAX_COST, MAX_PEGS, MAX_PLACES
from solver.model.amounts import Amount, places_in, plain, scale, unscale
from solver.model.position import arrow, pairs_of

Rows = tuple[tuple[Amount | None, ...], ...]


@dataclass(frozen=True, slots=True)
class Costs:
    """A matrix from 3×3 to 8×8: row is from, column is to, and None forbids a move.

    `units` is the same matrix as integers, scaled by `10**places`.

    >>> print(Costs.parse("[[0, 0.50, inf], [1, 0, 1], [1, 1, 0]]"))
    0 0.5 x; 1 0 1; 1 1 0
    """

    rows: Rows
    places: int = field(init=False, repr=False, compare=False)
    units: tuple[tuple[int | None, ...], ...] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if not 3 <= self.pegs <= MAX_PEGS or any(len(row) != self.pegs for row in self.rows):
            raise MatrixError(f"A matrix has a row and a column for each peg, and there are 3 to {MAX_PEGS} pegs.")
        for source, row in enumerate(self.rows):
            for target, cost in enumerate(row):
                _check(cost, source, target)
        places = max(places_in(cost or 0) for row in self.rows for cost in row)
        units = tuple(tuple(None if cost is None else scale(cost, places) for cost in row) for row in self.rows)
        rows = tuple(tuple(None if cost is None else unscale(cost, places) for cost in row) for row in units)
        object.__setattr__(self, "rows", rows)
        object.__setattr__(self, "places", places)
        object.__setattr__(self, "units", units)

    @staticmethod
    def parse(text: str, *, discs: int | None = None) -> "Costs":
        """Read a pasted matrix or the name of a rule. A disc count in the text must agree with `discs`."""
        from solver.notation.costs import read_costs  # the readers are built on the model, so they load after it

        return read_costs(text, discs).costs

    @property
    def pegs(self) -> int:
        return len(self.rows)

    @property
    def is_even(self) -> bool:
        """Say whether every move is allowed, and all cost the same."""
        cells = {self.rows[source][target] for source, target in pairs_of(self.pegs)}
        return len(cells) == 1 and None not in cells

    @property
    def rule(self) -> str | None:
        """Return the name of this matrix, if it has one."""
        return next((name for name in RULES if rule_costs(name, self.pegs).rows == self.rows), None)

    @property
    def weighted(self) -> bool:
        """Say whether the cost of a route can differ from its number of moves."""
        return any(self.rows[source][target] not in (1, None) for source, target in pairs_of(self.pegs))

    @property
    def joins_every_peg(self) -> bool:
        """Say whether allowed moves lead from each peg to each other. Then any position can reach any other."""
        joined = {pair for pair in pairs_of(self.pegs) if self.allows(*pair)}
        for between in range(self.pegs):
            for source, target in pairs_of(self.pegs):
                if (source, between) in joined and (between, target) in joined:
                    joined.add((source, target))
        return len(joined) == len(pairs_of(self.pegs))

    def allows(self, source: int, target: int) -> bool:
        return self.units[source][target] is not None

    def price(self, source: int, target: int) -> int:
        """Give the cell of an allowed move, in units. `Puzzle.price` also knows the disc's weight."""
        return self.units[source][target] or 0

    def amount(self, units: int) -> Amount:
        return unscale(units, self.places)

    def cells(self) -> list[list[str]]:
        """Write each cost out, with x for a forbidden move."""
        return [["x" if cost is None else plain(cost) for cost in row] for row in self.rows]

    def __str__(self) -> str:
        return "; ".join(" ".join(row) for row in self.cells())


def cell_name(source: int, target: int) -> str:
    return f"{arrow(source, target)} (row {source + 1}, cell {target + 1})"


def _check(cost: Amount | None, source: int, target: int) -> None:
    if source == target and cost != 0:
        fault = "must be 0, because a disc that stays put costs nothing"
    elif cost is None:
        return
    elif not (isinstance(cost, int) or (isinstance(cost, Decimal) and cost.is_finite())):
        fault = "must be an int or a finite Decimal"
    elif cost < 0:
        fault = "is negative. Costs start at 0; write x to forbid a move"
    elif cost > MAX_COST:
        fault = "is over the limit of 10^18 for a cost"
    elif places_in(cost) > MAX_PLACES:
        fault = f"is over the limit of {MAX_PLACES} decimal places"
    else:
        return
    raise MatrixError(f"{cell_name(source, target)} {fault}.")


_ALLOWS: dict[str, Callable[[int, int, int], bool]] = {
    "classic": lambda _source, _target, _pegs: True,
    "cyclic": lambda source, target, pegs: target == (source + 1) % pegs,
    "adjacent": lambda source, target, _pegs: abs(source - target) == 1,
}


@cache
def rule_costs(name: str, pegs: int) -> Costs:
    """Give the matrix of a named rule.

    >>> print(rule_costs("adjacent", 4))
    0 1 x x; 1 0 1 x; x 1 0 1; x x 1 0
    """

    def cell(source: int, target: int) -> int | None:
        if source == target:
            return 0
        return 1 if _ALLOWS[name](source, target, pegs) else None

    return Costs(tuple(tuple(cell(source, target) for target in range(pegs)) for source in range(pegs)))


READING_A_MATRIX = "A move goes from the peg of its row to the peg of its column"
RULES = {name: rule_costs(name, 3) for name in _ALLOWS}
CLASSIC = RULES["classic"]
