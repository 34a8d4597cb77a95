"""A meeting in a real process that is killed."""

import asyncio
import signal

from tests.process.rig import Person, Reply, until
from tests.support.databases import on_each_backend
from tests.support.processes import ADMIN
from tests.support.student import right_answer


@on_each_backend
async def test_a_kill_amid_a_rounds_post_leaves_one_and_the_meeting_goes_on(rig):
    await rig.start()
    lobby = await rig.slash("hanoi meeting", ADMIN, rounds=1)
    await rig.press(lobby, "Join", Person(1))
    rig.discord.stall = "after"
    starting = asyncio.create_task(rig.press(lobby, "Start", ADMIN))
    await rig.discord.stalled.wait()
    await rig.stop(signal.SIGKILL)
    starting.cancel()
    rig.discord.stall = None
    rig.discord.nonces.clear()

    await rig.start()
    post = Reply(rig.discord.posts[0])
    await until(
        lambda: not lobby.exchange.message["components"]
    )  # the lobby loses its buttons once the round's post is found
    verdict = await rig.submit(await rig.press(post, "Answer", Person(1)), right_answer(post.text), Person(1))
    assert verdict.text.startswith("Correct")
    await until(lambda: len(rig.discord.posts) > 1)
    assert [message["embeds"][0]["title"] for message in rig.discord.posts] == [
        "Round 1 of 1: A small tower",
        "Round 1: the answer",
    ]
