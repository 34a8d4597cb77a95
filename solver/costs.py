"""What each of the six moves costs."""

from dataclasses import dataclass, field
from decimal import Decimal

from solver.amounts import Amount, places_in, plain, scale, unscale
from solver.errors import MatrixError
from solver.limits import MAX_COST, MAX_PLACES
from solver.notation.matrix import Rows, cell_name, read_matrix
from solver.position import PAIRS


@dataclass(frozen=True, slots=True)
class Costs:
    """A 3×3 matrix: row is from, column is to, and None forbids a move.

    `units` is the same matrix as integers, scaled by `10**places`.

    >>> print(Costs.parse("[[0, 0.50, inf], [1, 0, 1], [1, 1, 0]]"))
    0 0.5 x; 1 0 1; 1 1 0
    """

    rows: Rows
    places: int = field(init=False, repr=False, compare=False)
    units: tuple[tuple[int | None, ...], ...] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if [len(row) for row in self.rows] != [3, 3, 3]:
            raise MatrixError("Costs are for three pegs: three rows of three cells.")
        for source, row in enumerate(self.rows):
            for target, cost in enumerate(row):
                _check(cost, source, target)
        places = max(places_in(cost or 0) for row in self.rows for cost in row)
        units = tuple(tuple(None if cost is None else scale(cost, places) for cost in row) for row in self.rows)
        rows = tuple(tuple(None if cost is None else unscale(cost, places) for cost in row) for row in units)
        for name, value in (("rows", rows), ("places", places), ("units", units)):
            object.__setattr__(self, name, value)

    @classmethod
    def parse(cls, text: str, *, discs: int | None = None) -> "Costs":
        """Read a pasted matrix or the name of a rule. A disc count in the text must agree with `discs`."""
        return cls.parse_with_discs(text, discs=discs)[0]

    @classmethod
    def parse_with_discs(cls, text: str, *, discs: int | None = None) -> tuple["Costs", int | None]:
        """Like `parse`, and also give the disc count, from `discs` or else from the text."""
        if not isinstance(text, str):
            raise MatrixError("Give the matrix as text.")
        if rule := RULES.get(text.strip().lower()):
            return rule, discs
        rows, stated = read_matrix(text)
        if discs is not None and stated not in (None, discs):
            raise MatrixError(f"The matrix comes with a disc count of {stated}, but the command says {discs}.")
        return cls(rows), stated if discs is None else discs

    @property
    def rule(self) -> str | None:
        """The name of this matrix, if it has one."""
        return next((name for name, costs in RULES.items() if costs == self), None)

    @property
    def weighted(self) -> bool:
        """Whether the cost of a route can differ from its number of moves."""
        return any(self.rows[source][target] not in (1, None) for source, target in PAIRS)

    def allows(self, source: int, target: int) -> bool:
        return self.units[source][target] is not None

    def price(self, source: int, target: int) -> int:
        """The cost of an allowed move, in units."""
        return self.units[source][target] or 0

    def amount(self, units: int) -> Amount:
        return unscale(units, self.places)

    def cells(self) -> list[list[str]]:
        return [["x" if cost is None else plain(cost) for cost in row] for row in self.rows]

    def __str__(self) -> str:
        return "; ".join(" ".join(row) for row in self.cells())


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


CLASSIC = Costs(((0, 1, 1), (1, 0, 1), (1, 1, 0)))
RULES = {
    "classic": CLASSIC,
    "cyclic": Costs(((0, 1, None), (None, 0, 1), (1, None, 0))),
    "adjacent": Costs(((0, 1, None), (1, 0, 1), (None, 1, 0))),
}
