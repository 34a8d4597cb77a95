"""The reviewer, on generated programs in all five languages: followed, and for Python also run."""

from functools import partial
from random import Random

from solver import review
from tests.bench.crowds import running
from tests.bench.figures import Figure, side_by_side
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
    for name, faults, limit in (("a right program", 0, 50), ("one fault", 1, 500), ("three faults", 3, 500)):
        texts = [with_faults(dice, source, faults)[0].text() for source in sources]
        for figure in timed(f"Following {name}", texts, limit, run=False):
            yield figure
    recursions = [right_source(dice, "py") for _ in range(12)]
    right = [*STYLES.values(), *(source.text() for source in recursions)]
    wrong = [text.replace(old, new, 1) for text in STYLES.values() for old, new in SLIPS if old in text]
    wrong += [with_faults(dice, source, 1)[0].text() for source in recursions]
    for name, texts, limit in (("a right program", right, 500), ("a faulty program", wrong, 4000)):
        for figure in timed(f"Running {name}", texts, limit, run=True):
            yield figure


def timed(name, texts, limit, *, run):
    """By the clock, since the review is done in another process."""
    times = sorted(min(side_by_side(*[partial(review, text, run=run)] * 2, 1)) for text in texts)
    yield Figure(f"{name}, the median of {len(texts)} / {limit} ms", times[len(texts) // 2], limit, "ms", 1)
    yield Figure(f"{name}, the slowest / {limit} ms", times[-1], limit, "ms", 1)
