"""An answer is held up in its marking process, and something else happens meanwhile."""

import asyncio
import signal

import psutil

from tests.process.rig import Person, Reply, until
from tests.support.databases import on_each_backend
from tests.support.processes import ADMIN, stored
from tests.support.student import right_answer


async def held_answer(rig, post, who=Person()):
    """Stop the process that marks, and send the right answer. Gives the reply to come, and that process."""
    await rig.submit(await rig.press(post, "Answer", who), "?", who)
    marker = next(one for one in psutil.Process(rig.processes[0].pid).children() if "spawn_main" in one.cmdline()[-2])
    marker.suspend()
    reply = asyncio.create_task(rig.submit(await rig.press(post, "Answer", who), right_answer(post.text), who))
    async with asyncio.timeout(40):
        while not await stored(rig, "inbox"):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return reply, marker


async def end(rig, post):
    await rig.press(await rig.press(post, "End now", ADMIN), "End now", ADMIN)


async def grades(rig):
    await rig.slash("hanoi-admin export", ADMIN)
    return rig.discord.uploads["grades.csv"].decode()


@on_each_backend
async def test_another_process_ends_and_exports_a_challenge_whose_answer_is_waiting(rig):
    await rig.start()
    post = await rig.slash("hanoi challenge", ADMIN)
    reply, marker = await held_answer(rig, post)
    await rig.start()
    first = psutil.Process(rig.processes[0].pid)
    first.suspend()
    await end(rig, post)
    assert "Member 0,20,20" in await grades(rig)
    await until(lambda: rig.discord.posts)
    assert "Member 0 · 20 points" in Reply(rig.discord.posts[0]).text
    marker.resume()
    first.resume()
    assert "You earn **20 points**" in (await reply).text
    assert len(await stored(rig, "attempts")) == 1
    await rig.stop(signal.SIGKILL)
    rig.discord.faults[:] = [fault for fault in rig.discord.faults if fault != "acknowledged twice"]


async def test_a_waiting_answer_holds_up_no_other_post_and_does_not_undo_forget(rig):
    await rig.start()
    post, other = await rig.slash("hanoi challenge", ADMIN), await rig.slash("hanoi challenge", ADMIN)
    reply, marker = await held_answer(rig, post)
    await end(rig, other)
    await until(lambda: rig.discord.posts)
    assert "erased" in (await rig.press(await rig.slash("hanoi forget"), "Delete my data")).text
    marker.resume()
    assert "did not store it" in (await reply).text
    assert await stored(rig, "members") == await stored(rig, "attempts") == await stored(rig, "inbox") == []


async def test_the_earlier_right_answer_wins_a_duel(rig):
    await rig.start()
    post = await rig.press(await rig.slash("hanoi duel", opponent=Person(1)), "Accept", Person(1))
    box = await rig.press(post, "Answer")
    earlier, marker = await held_answer(rig, post, Person(1))
    later = asyncio.create_task(rig.submit(box, right_answer(post.text)))
    await asyncio.sleep(0.3)
    marker.resume()
    assert "You win" in (await earlier).text
    assert "You win" not in (await later).text
    await until(lambda: any("**Member 1** wins" in Reply(one).text for one in rig.discord.posts))


async def test_an_answer_that_sigterm_overtakes_is_kept_and_its_member_is_told(rig):
    await rig.start()
    post = await rig.slash("hanoi challenge", ADMIN)
    reply, marker = await held_answer(rig, post)
    stopping = asyncio.create_task(rig.stop())
    assert "saved your answer" in (await reply).text
    marker.resume()
    assert await stopping == [0]
    await rig.start()
    await end(rig, post)
    assert "Member 0,20,20" in await grades(rig)
