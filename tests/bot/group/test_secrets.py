"""An open challenge is not given away, by any command or button."""

import pytest
from sqlalchemy import Engine, event

from bot.app.features import FEATURES
from bot.group.challenges.secrecy import Secrecy, keys_of, secrets_of
from solver.notation.puzzles import read_puzzle
from tests.support.databases import on_each_backend

COSTS = "0 1 20; 2 0 1; 3 2 0"
OWN = {"discs": 3, "matrix": COSTS}
SCATTERED = {"start": "3 | 2 | 1"}


async def post(world, **options):
    return await world.press(await world.challenge(**options), "Post", world.host)


def is_declined(reply):
    return reply.private and "won't spoil" in reply.text


@pytest.mark.parametrize(
    ("challenge", "question", "contested", "friendly"),
    [
        ((3, COSTS), (4, COSTS), Secrecy.DECLINED, Secrecy.PRIVATE),
        ((3, COSTS), (3, "0 0.5 10; 1 0 0.5; 1.5 1 0"), Secrecy.DECLINED, Secrecy.PRIVATE),
        ((3, COSTS), (9, COSTS, "B", "A", None, "size"), Secrecy.DECLINED, Secrecy.PRIVATE),
        ((3, COSTS), (3, "0 2 3; 1 0 2; 20 1 0", "C", "A"), Secrecy.DECLINED, Secrecy.PRIVATE),
        ((3, COSTS), (3, "0 1 21; 2 0 1; 3 2 0"), None, None),
        ((3,), (3,), Secrecy.PRIVATE, Secrecy.PRIVATE),
        ((3,), (3, "0 5 5; 5 0 5; 5 5 0", None, None, None, 2), Secrecy.PRIVATE, Secrecy.PRIVATE),
        ((3,), (4,), None, None),
        ((3, "cyclic"), (3, "cyclic"), Secrecy.PRIVATE, Secrecy.PRIVATE),
        ((3, "cyclic"), (3, "adjacent"), None, None),
        ((3, None, "3 | 2 | 1"), (3, None, "3 | 2 | 1", None, None, "size"), Secrecy.DECLINED, Secrecy.PRIVATE),
        ((3, None, "3 | 2 | 1"), (4, None, "3 | 2 | 4 1"), Secrecy.DECLINED, Secrecy.PRIVATE),
        ((3, None, "3 | 2 | 1"), (3, None, "C", "3 | 2 | 1"), Secrecy.DECLINED, Secrecy.PRIVATE),
        ((3, None, "3 | 2 | 1"), (3, None, "2 | 3 | 1"), Secrecy.DECLINED, Secrecy.PRIVATE),
        ((3, None, "3 | 2 | 1"), (3, None, "3 | 1 | 2"), None, None),
        ((3, None, "3 | 2 | 1"), (3,), None, None),
        ((14, None, None, None, 4), (15, None, None, None, 4), Secrecy.PRIVATE, Secrecy.PRIVATE),
        ((2, "cyclic"), (3, "cyclic", "B", "A"), Secrecy.PRIVATE, Secrecy.PRIVATE),
        ((3, None, None, None, None, "size"), (3, None, None, None, None, "2 4 6"), Secrecy.DECLINED, Secrecy.PRIVATE),
        ((3, None, None, None, None, "size"), (3,), Secrecy.PRIVATE, Secrecy.PRIVATE),
    ],
)
def test_which_questions_give_a_challenge_away(challenge, question, contested, friendly):
    for is_contested, expected in ((True, contested), (False, friendly)):
        secrets = secrets_of(read_puzzle(*challenge), is_contested=is_contested)
        found = [secrets[key] for key in keys_of(read_puzzle(*question)) if key in secrets]
        assert max(found, default=None) == expected


@on_each_backend
async def test_every_command_that_takes_costs_declines_those_of_a_ranked_challenge(world):
    commands = [command for feature in FEATURES for command in feature.commands if command.get_parameter("matrix")]
    assert {"cost", "check", "play", "challenge"} <= {command.name for command in commands}
    opened = await post(world, **OWN)
    await world.restart()
    for command in commands:
        reply = await world.slash(f"hanoi {command.name}", discs=4, matrix="0 2 40; 4 0 2; 6 4 0", weights="2")
        assert is_declined(reply), command.name
    assert "Post" in (await world.challenge(discs=4, matrix=COSTS)).buttons
    await world.end(opened)
    assert not (await world.slash("hanoi cost", discs=4, matrix=COSTS)).private


async def test_every_button_under_an_older_answer_is_declined(world):
    answer = await world.slash("hanoi cost", discs=5, matrix=COSTS)
    why = await world.press(answer, "Why?")
    calls = await world.press(answer, "Calls")
    await post(world, **OWN)
    for message in (answer, why, calls):
        for label in set(message.enabled) - {"Edit"}:
            assert is_declined(await world.press(message, label)), label
    edited = await world.submit(await world.press(answer, "Edit"), matrix="0 1 7; 1 0 1; 1 1 0")
    assert edited.title.startswith("Minimum cost")


@on_each_backend
async def test_a_member_who_has_taken_part_is_declined_anywhere_and_others_are_not(world):
    await world.answer(await post(world, **OWN), "AB")
    guild, elsewhere, stranger, _ = world.server("Another group")
    assert is_declined(await world.slash("hanoi cost", guild.add_member(world.me.user), elsewhere, **OWN))
    assert "won't spoil" in world.seen(await world.me.user.slash("hanoi cost", **OWN)).text
    assert (await world.slash("hanoi cost", stranger, elsewhere, **OWN)).title == "Minimum cost: 27"
    assert world.seen(await world.other.user.slash("hanoi cost", **OWN)).title == "Minimum cost: 27"


@pytest.mark.parametrize(
    ("challenge", "command", "options"),
    [
        pytest.param({"discs": 5}, "moves", {"discs": 5}, id="a ranked classic tower"),
        pytest.param({**OWN, "ranked": False}, "cost", {"discs": 5, "matrix": COSTS}, id="friendly costs"),
    ],
)
async def test_any_other_challenge_is_answered_only_in_private(world, challenge, command, options):
    older = await world.slash(f"hanoi {command}", **options)
    shown = older.text
    await post(world, **challenge)
    public_messages = len(world.posts())

    answer = await world.slash(f"hanoi {command}", **options)
    assert answer.private
    assert answer.title == older.title
    assert "Only you can see this" in answer.text
    for label in ("Why?", "Calls", "Animate"):
        assert "Share" not in (await world.press(answer, label)).buttons
    assert (await world.press(older, "Next")).private
    assert (await world.slash("hanoi play", **options)).private
    assert older.text == shown
    assert len(world.posts()) == public_messages


async def test_an_edit_does_not_put_a_friendly_answer_in_the_channel(world):
    older = await world.slash("hanoi cost", discs=3, matrix="0 1 7; 1 0 1; 1 1 0")
    shown = older.text
    await post(world, ranked=False, **OWN)
    edited = await world.submit(await world.press(older, "Edit"), matrix=COSTS)
    mistaken = await world.submit(await world.press(older, "Edit"), matrix="0 1")
    fixed = await world.submit(await world.press(mistaken, "Fix"), matrix=COSTS)
    for reply in (edited, fixed):
        assert (reply.private, reply.title) == (True, "Minimum cost: 27")
    assert older.text == shown


async def test_the_main_commands_make_no_query_unless_they_ask_about_an_open_puzzle(world):
    await post(world, **OWN)
    await post(world, discs=3, **SCATTERED)
    await world.restart(minutes=10)
    queries = []

    def note(_connection, _cursor, statement, *_rest):
        queries.append(statement)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        await world.slash("hanoi moves", discs=3)
        await world.slash("hanoi cost", discs=3, matrix="AC=9 others=1")
        assert queries == []
        await world.slash("hanoi cost", **OWN)
        assert queries != []
    finally:
        event.remove(Engine, "before_cursor_execute", note)
