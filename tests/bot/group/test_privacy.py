"""What is deleted when a member asks to be forgotten, or a server removes the bot."""

from tests.support.challenges import own
from tests.support.databases import contents, on_each_backend
from tests.support.student import right_answer

pytestmark = on_each_backend


async def dump(world):
    return await world.bot.database.read(contents)


async def test_forgetting_erases_everything_and_buys_no_fresh_attempts(world):
    tried, untried, _ = await world.challenge(), await world.challenge(), await world.challenge(world.me)
    await world.press(tried, "Hint")
    await world.answer(tried, "AB")
    warning = await world.slash("hanoi forget")
    assert str(world.me.id) in str(await dump(world))
    await world.press(warning, "Delete my data")
    assert str(world.me.id) not in str(await dump(world))
    assert not any(b"student1" in file.read_bytes() for file in world.settings.data_folder.glob("hanoi.db*"))
    assert "no points" in (await world.answer(tried, right_answer(tried.text))).text
    assert "20 points" in (await world.answer(untried, right_answer(untried.text))).text
    assert (await dump(world))["markers"]
    await world.wait(days=1)
    await world.wait(hours=1)
    assert not (await dump(world))["markers"]


async def test_taking_hints_and_then_forgetting_buys_no_fresh_start(world):
    post = await own(world, discs=2)
    await world.press(post, "Hint")
    await world.press(await world.slash("hanoi forget"), "Delete my data")
    assert "no points" in (await world.answer(post, "AB AC BC")).text
    assert await world.board() == []


async def test_a_servers_data_goes_thirty_days_after_removal(world):
    guild, channel, host, _ = world.server("Leaving")
    await world.slash("hanoi challenge", host, channel)
    await world.challenge()
    world.env.backend.remove_guild(guild.id)
    await world.wait()
    await world.wait(days=29)
    assert str(guild.id) in str(await dump(world))
    await world.wait(days=1)
    assert str(guild.id) not in str(await dump(world))
    assert str(world.guild.id) in str(await dump(world))
