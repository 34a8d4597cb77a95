"""A button under a message in a retired layout says so, and answers about no part of it."""

import pytest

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
