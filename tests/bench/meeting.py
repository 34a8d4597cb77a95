"""A full room: 300 members join a meeting, and then answer its first round within the same ten seconds."""

import asyncio
import re
import time
from bisect import bisect_right
from itertools import pairwise

from tests.bench.crowds import running
from tests.bench.figures import Figure
from tests.process.rig import Person, Reply, until
from tests.support.student import right_answer

MEMBERS = 300
SECONDS = 10


async def spread(action):
    """Have each member act once, evenly over the ten seconds."""

    async def after_a_wait(number):
        await asyncio.sleep(SECONDS * number / MEMBERS)
        return await action(Person(number))

    return await asyncio.gather(*map(after_a_wait, range(MEMBERS)))


async def measure():
    async with running(1) as rig:
        host = Person(9999, admin=True)
        lobby = await rig.slash("hanoi meeting", host)
        joins = await spread(lambda who: rig.press(lobby, "Join", who))
        starting = asyncio.create_task(rig.press(lobby, "Start", host))
        await until(lambda: rig.discord.posts)
        starting.cancel()  # the press is acknowledged, and has no reply of its own
        post = Reply(rig.discord.posts[0])
        right = right_answer(post.text)
        told_at = []

        async def answer(who):
            box = await rig.press(post, "Answer", who)
            verdict = await rig.submit(box, right, who)
            told_at.append(time.perf_counter())
            return box, verdict

        answering = asyncio.create_task(spread(answer))
        oldest = 0
        while len(rig.discord.posts) < 2:
            shown = int(re.search(r"(\d+) of \d+ done", post.text)[1])
            now = time.perf_counter()
            if bisect_right(told_at, now) > shown:
                oldest = max(oldest, now - told_at[shown])
            await asyncio.sleep(0.05)
        answers = await answering
        reveal = Reply(rig.discord.posts[1])
        await until(lambda: "This round is over" in post.text)
        gaps = [later - earlier for earlier, later in pairwise(rig.discord.edited_at)]
    replies = [*joins, *(reply for pair in answers for reply in pair)]
    counted = int(re.search(r"Solved by (\d+)", reveal.text)[1])
    slowest = max(reply.exchange.first_response for reply in replies)
    yield Figure(f"A meeting of {MEMBERS}: answered / counted", MEMBERS, counted, "", 1)
    yield Figure("  slowest first response / Discord's three seconds", slowest, 3, "s", 1)
    yield Figure("  oldest count on the round's post / 5 s", oldest, 5, "s", 1)
    yield Figure("  2 s / shortest time between two edits", 2, min(gaps), "s", 1)
