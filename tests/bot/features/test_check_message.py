"""Apps → Check Hanoi moves."""

import discord
import pytest

RIGHT = "AC AB CB AC BA BC AC"
PICTURE = ("screenshot.png", b"\x89PNG....")
PROGRAM = (
    "```py\ndef h(n, a, b, c):\n    if n == 0: return\n    h(n-1, a, c, b)\n    print(a, c)\n    h(n-1, b, a, c)\n```"
)


async def checked(world, message):
    return world.seen(await world.me.context_menu(world.channel, "Check Hanoi moves", message))


@pytest.mark.parametrize(
    ("text", "files"),
    [
        pytest.param(RIGHT, [PICTURE], id="beside-a-screenshot"),
        pytest.param(
            "Is this right?", [("notes.txt", b"due on Friday"), ("out.txt", RIGHT.encode())], id="second-file"
        ),
        pytest.param(f"```\n{RIGHT}\n```\nand then\n```\nProcess finished\n```", [], id="before-a-second-block"),
        pytest.param(f"{PROGRAM}\nprints\n{RIGHT}", [], id="after-the-program"),
    ],
)
async def test_the_moves_are_found_in_any_part(world, text, files):
    message = await world.other.send(world.channel, text, attachments=files)
    assert (await checked(world, message)).title == "Optimal: 7 moves"


async def test_a_forwarded_message_is_read(world):
    forwarded = await world.me.forward(await world.other.send(world.channel, RIGHT), world.channel)
    assert (await checked(world, forwarded)).title == "Optimal: 7 moves"


async def test_a_stated_size_is_used_and_no_false_bug_is_named(world):
    reply = await checked(world, await world.other.send(world.channel, "4 discs, stuck after: AB AC BC AB CA CB AB"))
    assert reply.title == "Unfinished: 8 moves to go"
    assert "Yours: `" not in reply.text


async def test_a_screenshot_alone_is_refused_as_one(world):
    message = await world.other.send(world.channel, "help", attachments=[PICTURE])
    assert "That is a picture" in (await checked(world, message)).text


async def test_of_two_files_the_program_is_reviewed(world):
    files = [("helpers.py", b"def twice(x):\n    return 2 * x\n"), ("main.py", PROGRAM[6:-3].encode())]
    assert (await checked(world, await world.other.send(world.channel, "", attachments=files))).title == "Right"


async def test_fields_and_text_components_are_read(world):
    channel, view = world.bot.get_channel(world.channel.id), discord.ui.LayoutView()
    view.add_item(discord.ui.Container(discord.ui.TextDisplay(RIGHT)))
    for parts in ({"embed": discord.Embed().add_field(name="Output", value=RIGHT)}, {"view": view}):
        assert (await checked(world, await channel.send(**parts))).title == "Optimal: 7 moves"
