"""A lab hour: crowds of answers and uploads, beside the heaviest jobs that members can ask for."""

import asyncio
import time

from solver import solve
from tests.bench.crowds import running
from tests.bench.figures import Figure
from tests.process.rig import Person, Upload, until
from tests.support.student import right_answer

WRONG_PASTE = "AB BA AC " * 85  # no mistake explains it, so the whole search is made
SMALL = Upload("out.txt", b"A -> C\nA -> B\nC -> B\nA -> C\nB -> A\nB -> C\nA -> C\n")
# Legal throughout and as dense as can be, so that all of the megabyte has to be read.
LARGEST = Upload("out.txt", " ".join("ABC"[a] + "ABC"[b] for _, a, b in solve(19).moves(0, 349_000)).encode())


async def answers_beside_heavy_work(count):
    async with running(2) as rig:
        rig.patience = 600
        post, people = await rig.slash("hanoi challenge", Person(9999, admin=True)), [Person(n) for n in range(count)]
        modals, text = [await rig.press(post, "Answer", who) for who in people], right_answer(post.text)
        heavy = asyncio.gather(
            rig.slash("hanoi check", Person(5000, 1), discs=19, file=LARGEST),
            *(rig.slash("hanoi check", Person(6000 + n, 1), discs=8, moves=WRONG_PASTE) for n in range(60)),
        )
        await asyncio.sleep(1)
        verdicts = await asyncio.gather(*(rig.submit(box, text, who) for box, who in zip(modals, people, strict=True)))
        await heavy
        rig.discord.faults[:] = [fault for fault in rig.discord.faults if fault != "acknowledged too late"]
    marked = sum(bool(reply.message) and reply.text.startswith("Correct") for reply in verdicts)
    slowest, limit = max(reply.exchange.first_response for reply in verdicts), 1 if count <= 300 else None
    yield Figure(f"{count:,} answers beside heavy work: sent / marked", count, max(marked, 1), "", limit)
    yield Figure("  slowest first response / Discord's three seconds", slowest, 3, "s", limit)
    yield Figure(
        "  last verdict / the life of a deferred reply", max(r.exchange.seconds for r in verdicts), 900, "s", 1
    )


def heaviest_jobs(rig):
    """Twelve members each ask for a search at the size limit."""
    matrices = (f"0 1 x x; 1 0 {number + 1} x; x 1 0 1; x x 1 0" for number in range(12))
    return asyncio.gather(*(rig.slash("hanoi cost", Person(70 + n), discs=9, matrix=m) for n, m in enumerate(matrices)))


async def one_answer_beside_the_heaviest_jobs():
    async with running(2) as rig:
        rig.patience, host = 600, Person(9999, admin=True)
        post = await rig.slash("hanoi challenge", host)
        box, ending = await rig.press(post, "Answer"), await rig.press(post, "End now", host)
        heavy = heaviest_jobs(rig)
        await asyncio.sleep(1)
        verdict = await rig.submit(box, right_answer(post.text))
        started = time.perf_counter()
        await rig.press(ending, "End now", host)
        await until(lambda: rig.discord.posts)
        posted = time.perf_counter() - started
        assert verdict.text.startswith("Correct")
        assert not heavy.done()
        await heavy
    yield Figure("A ranked answer beside twelve largest searches / 2 s", verdict.exchange.seconds, 2, "s", 1)
    yield Figure("  its results' post / 3 s", posted, 3, "s", 1)


async def measure():
    async for figure in one_answer_beside_the_heaviest_jobs():
        yield figure
    for count in (300, 1000):
        async for figure in answers_beside_heavy_work(count):
            yield figure
    async with running(2) as rig:
        rig.patience = 600
        replies = await asyncio.gather(*(rig.slash("hanoi check", Person(n), discs=3, file=SMALL) for n in range(300)))
        yield Figure("Small uploads at once / served", 300, sum("Optimal" in reply.text for reply in replies), "", 1)
        debug = await rig.slash("hanoi debug", task="moves")
        replies = await asyncio.gather(*(rig.press(debug, "Test files", Person(n)) for n in range(100)))
        served = sum(bool(reply.message["attachments"]) for reply in replies)
        yield Figure("Presses of Test files at once / served", 100, served, "", 1)
        sheet = await rig.slash("hanoi moves", Person(1, 1), discs=10)
        uploads = asyncio.gather(*(rig.slash("hanoi check", discs=19, file=LARGEST) for _ in range(6)))
        waits = []
        while not uploads.done():
            await asyncio.sleep(0.3)
            waits.append((await rig.press(sheet, "Download", Person(1, 1))).exchange.seconds)
        yield Figure("Slowest Download behind six largest uploads / 3 s", max(waits), 3, "s", 1)
