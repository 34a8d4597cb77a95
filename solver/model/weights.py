"""What each disc weighs. A move costs its disc's weight times its cell of the matrix."""

from dataclasses import dataclass, field
from decimal import Decimal

from solver.errors import WeightsError
from solver.limits import MAX_WEIGHT, MAX_WEIGHT_PLACES
from solver.model.amounts import Amount, places_in, plain, scale, unscale


@dataclass(frozen=True, slots=True)
class Weights:
    """The weight of each disc, from disc 1 up.

    `values` are empty if every disc weighs 1. `units` are the same as integers, scaled by `10**places`.

    >>> [str(Weights(values)) for values in [(1, 2, 3), (2, 2, 2), (5, 1, 10), (1, 1, 1)]]
    ['size', '2', '5 1 10', '']
    """

    values: tuple[Amount, ...] = ()
    places: int = field(init=False, repr=False, compare=False)
    units: tuple[int, ...] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        for weight in self.values:
            _check(weight)
        places = max(map(places_in, self.values), default=0)
        all_weigh_one = set(self.values) == {1}
        units = () if all_weigh_one else tuple(scale(weight, places) for weight in self.values)
        object.__setattr__(self, "values", tuple(unscale(weight, places) for weight in units))
        object.__setattr__(self, "places", places)
        object.__setattr__(self, "units", units)

    @property
    def is_even(self) -> bool:
        """Say whether all discs weigh the same."""
        return len(set(self.values)) < 2

    def of(self, disc: int) -> int:
        """Give a disc's weight, in units."""
        return self.units[disc - 1] if self.units else 1

    def __bool__(self) -> bool:
        return bool(self.values)

    def __str__(self) -> str:
        if not self.values:
            return ""
        if self.is_even:
            return plain(self.values[0])
        if self.values == tuple(range(1, len(self.values) + 1)):
            return "size"
        return " ".join(map(plain, self.values))


def _check(weight: Amount) -> None:
    if not (isinstance(weight, int) or (isinstance(weight, Decimal) and weight.is_finite())):
        raise WeightsError("A weight must be an int or a finite Decimal.")
    if not 0 <= weight <= MAX_WEIGHT or places_in(weight) > MAX_WEIGHT_PLACES:
        raise WeightsError(f"A weight must be from 0 to 10^12, with up to {MAX_WEIGHT_PLACES} decimal places.")


UNWEIGHTED = Weights()
