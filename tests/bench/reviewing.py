"""The reviewer, on generated programs in all five languages: followed, and for Python also run."""

from functools import partial
from random import Random
from statistics import median

from solver import review
from tests.bench.crowds import running
from tests.bench.figures import Figure, against_the_yardstick, side_by_side
from tests.bench.reading import checked
from tests.process.rig import Person, Upload
from tests.support.python_programs import SLIPS, STYLES
from tests.support.sources import LANGUAGES, right_source, with_faults

TANGLED = ["x=>" * 1330, "x=>" * 10_000, "f" + "()" * 15_000, "(a)" * 10_000, "`" * 30_000]
TANGLED += [f"int f(int n) {{ f(n - 1); {piece * (31_000 // len(piece))} }}" for piece in ("x=>;", "x=>" * 130 + ";")]


async def measure():
    costs = [checked(source, "review", "-") for source in TANGLED]
    yield Figure("The slowest tangled source, in a terminal / 5 s", max(one for one, _ in costs), 5, "s", 1)
    yield Figure("  its memory / 500 MB", max(one for _, one in costs), 500, "MB", 1)
    async with running(2) as rig:
        uploads = (Upload("code.txt", source.encode()) for source in TANGLED)
        replies = [await rig.slash("hanoi review", Person(n), file=file) for n, file in enumerate(uploads)]
    yield Figure("The same in Discord / 5 s", max(reply.exchange.seconds for reply in replies), 5, "s", 1)
    dice = Random(1)
    sources = [right_source(dice, language) for language in LANGUAGES for _ in range(12)]
    for name, faults, limit in (("a right program", 0, 1.25), ("one fault", 1, 10), ("three faults", 3, 10)):
        texts = [with_faults(dice, source, faults)[0].text() for source in sources]
        yield against_the_yardstick(f"Following {name}, the slowest", max(review_times(texts, run=False)), limit)
    recursions = [right_source(dice, "py") for _ in range(12)]
    right = [*STYLES.values(), *(source.text() for source in recursions)]
    wrong = [text.replace(old, new, 1) for text in STYLES.values() for old, new in SLIPS if old in text]
    wrong += [with_faults(dice, source, 1)[0].text() for source in recursions]
    for name, texts, limit in (("a right program", right, 500), ("a faulty program", wrong, 4000)):
        times = review_times(texts, run=True)
        yield Figure(f"Running {name}, the median of {len(texts)} / {limit} ms", median(times), limit, "ms", 1)
        yield Figure(f"Running {name}, the slowest / {limit} ms", max(times), limit, "ms", 1)


def review_times(texts, *, run):
    """Give the milliseconds of each review, by the clock, since it is done in another process."""
    jobs = [partial(review, text, run=run) for text in texts]
    return [min(side_by_side(job, job, 1)) for job in jobs]
