"""Exact amounts. Sums are done on scaled integers, because Decimal arithmetic rounds."""

from decimal import Decimal

Amount = int | Decimal


def unscale(units: int, places: int) -> Amount:
    """Turn units into an amount: `units / 10**places`, as an int when it is whole.

    >>> unscale(1250, 3), unscale(2000, 3)
    (Decimal('1.25'), 2)
    """
    while places and units % 10 == 0:
        units //= 10
        places -= 1
    if not places:
        return units
    whole = Decimal(units).as_tuple()
    return Decimal((whole.sign, whole.digits, -places))


def scale(amount: Amount, places: int) -> int:
    """Turn an amount into units: `amount * 10**places`. It must have at most that many decimal places."""
    numerator, denominator = amount.as_integer_ratio()
    return int(numerator * 10**places // denominator)


def places_in(amount: Amount) -> int:
    """Return how many decimal places it takes to write the amount."""
    if isinstance(amount, int) or not amount:
        return 0
    written = amount.as_tuple()
    trailing_zeros = next(count for count, digit in enumerate(reversed(written.digits)) if digit)
    return max(0, -int(written.exponent) - trailing_zeros)


def plain(amount: Amount) -> str:
    """Write every digit, with no separators and no exponent."""
    return str(amount) if isinstance(amount, int) else f"{amount:f}"


def grouped(amount: Amount) -> str:
    """Write every digit, with thousands separators."""
    return f"{amount:,}" if isinstance(amount, int) else f"{amount:,f}"


def counted(count: int, noun: str) -> str:
    """Write a count with its noun, in the singular or the plural.

    >>> counted(1, "move"), counted(1023, "move")
    ('1 move', '1,023 moves')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
