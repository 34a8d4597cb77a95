"""A button under a message in a retired layout says so, and answers about no part of it."""

import pytest

from tests.support.student import right_answer

LINK = "[(code)](https://discord.com/#options=eJwDAAAAAAE=)"


@pytest.mark.parametrize(
    "change",
    [
        pytest.param({"description": f"Disc 2 cannot go there. {LINK}"}, id="options in a link"),
        pytest.param({"fields": [{"name": "Puzzle", "value": f"3 discs {LINK}"}]}, id="the puzzle in a link"),
        pytest.param({"fields": [{"name": "Costs: row is from, column is to", "value": "0 1 2"}]}, id="a retired box"),
    ],
)
async def test_fix_under_an_older_verdict_names_the_command_to_run(world, change):
    verdict = await world.slash("hanoi check", discs=3, moves="AC AC")
    verdict.stored.embeds[0].update(change)
    reply = await world.press(verdict, "Fix")
    assert reply.private
    assert reply.text == "That message is from an older version of the bot. Run `/hanoi check` again."


async def test_a_members_own_text_does_not_make_a_message_older(world):
    verdict = await world.slash("hanoi check", discs=3, moves=f"AC AC\n{LINK}")
    assert (await world.press(verdict, "Fix")).boxes["moves"] == f"AC AC\n{LINK}"


async def test_an_open_challenge_in_an_older_layout_still_takes_answers(world):
    post = await world.challenge(kind="total")
    answer = right_answer(post.text)
    post.stored.embeds[0]["fields"].append({"name": "Costs: row is from, column is to", "value": "0 1 2"})
    assert (await world.answer(post, answer)).title == "Correct!"


async def test_edit_does_not_read_part_of_an_older_cost_reply(world):
    reply = await world.slash("hanoi cost", discs=3, matrix="0 1 2; 2 0 1; 3 2 0")
    reply.stored.embeds[0].setdefault("fields", []).append({"name": "Costs: row is from, column is to", "value": "0"})
    assert "older version of the bot. Run `/hanoi moves` or `/hanoi cost`" in (await world.press(reply, "Edit")).text
