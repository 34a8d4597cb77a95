import statistics
import time
import timeit
from typing import NamedTuple


class Figure(NamedTuple):
    """`value / baseline` should be at most `limit`; None means that the figure only informs."""

    name: str
    value: float
    baseline: float
    unit: str
    limit: float | None

    @property
    def missed(self):
        return self.limit is not None and self.value / self.baseline > self.limit

    def __str__(self):
        ratio = self.value / self.baseline
        shown = f"{ratio:.2f}×" if ratio > 0.1 else f"1/{1 / ratio:.0f}"
        limit = "" if self.limit is None else f"{self.limit:.3g}×" if self.limit > 0.1 else f"1/{1 / self.limit:.0f}"
        numbers = f"{self.value:10.2f}{self.baseline:10.2f} {self.unit:3}{shown:>8}{limit:>7}"
        return f"{self.name:58}{numbers}{'  MISSED' * self.missed}"


def side_by_side(one, other, rounds):
    """The median milliseconds of two jobs, which take turns so that both meet the same noise."""
    times = [], []
    for _ in range(rounds):
        for job, taken in zip((one, other), times, strict=True):
            started = time.perf_counter()
            job()
            taken.append(1000 * (time.perf_counter() - started))
    return tuple(map(statistics.median, times))


def textbook(n, a, b, spare):
    if n:
        yield from textbook(n - 1, a, spare, b)
        yield n, a, b
        yield from textbook(n - 1, spare, b, a)


def drain(moves):
    for _ in moves:
        pass


def _list_sixteen_discs():
    drain(textbook(16, 0, 2, 1))


def against_the_yardstick(name, milliseconds, limit):
    """Compare a time with that of a plain Python job on the same machine, which is timed straight after it."""
    yardstick = statistics.median(timeit.repeat(_list_sixteen_discs, number=1, repeat=9))
    return Figure(f"{name} / the yardstick", milliseconds, 1000 * yardstick, "ms", limit)
