import re

import pytest

from bot.group.privacy import store as privacy_store
from bot.tasks.supply import TaskSupply
from tests.support.buttons import press_id
from tests.support.databases import contents, on_each_backend
from tests.support.student import right_answer, wrong_answer

pytestmark = on_each_backend


async def running(world, **options):
    invitation = await world.slash("hanoi duel", opponent=world.other, difficulty="easy", **options)
    assert "Start" not in invitation.text
    assert invitation.stored.ping_user_ids == [world.other.id]
    return await world.press(invitation, "Accept", world.other)


async def resign(world, card):
    return await world.press(await world.press(card, "Resign"), "Resign")


def longer(post, extra):
    """The best route, after going there and back with the first move."""
    route = right_answer(post.text)
    return f"{route[:2]} {route[1::-1]} " * extra + route


async def record(world, who):
    return re.search(r"Wins (\d) · losses (\d) · draws (\d)", (await world.slash("hanoi stats", who)).text).groups()


async def test_the_first_best_answer_wins_at_once_and_earns_nothing(world):
    post = await running(world)
    await world.answer(post, longer(post, 1))
    await world.restart()
    game = await world.press(post, "Play", world.other)
    assert "Hint" not in game.buttons
    for move in right_answer(post.text).split():
        await world.press(game, " → ".join(move), world.other)
    result = world.posts()[-1]
    assert "You win the duel" in game.text
    assert f"({len(longer(post, 1).split())} moves: reaches the goal" in result.text
    assert game.private
    assert post.buttons == {}
    assert f"**{world.other.name}** wins." in result.text
    assert f"**{world.me.name}**: `{longer(post, 1)}`" in result.text
    assert f"**{world.other.name}**: `{right_answer(post.text)}` (correct)" in result.text
    assert [await record(world, who) for who in (world.me, world.other)] == [("0", "1", "0"), ("1", "0", "0")]
    assert (await world.board(), (await world.challenge()).title) == ([], "Challenge 1")
    again = await world.press(result, "Rematch", world.other)
    assert f"**{world.other.name}** challenges **{world.me.name}**: shortest" in again.text


@pytest.mark.parametrize(("mine", "theirs", "i_win"), [(2, 1, False), (1, 2, True), (1, 1, True)])
async def test_at_the_deadline_the_better_answer_wins_and_then_the_earlier(world, mine, theirs, i_win):
    post = await running(world, minutes=5)
    await world.answer(post, longer(post, mine))
    await world.answer(post, longer(post, theirs), world.other)
    await world.wait(minutes=4)
    assert len(world.posts()) == 2  # the duel, and the ping for its challenger
    await world.restart(minutes=1)
    await world.wait()
    assert f"**{(world.me if i_win else world.other).name}** wins" in world.posts()[-1].text


async def test_a_rematch_does_not_bring_back_an_opponent_who_is_forgotten_meanwhile(world, monkeypatch):
    await resign(world, await running(world))
    generate = TaskSupply.generate

    async def forget_while_generating(*arguments):
        await world.bot.database.write(privacy_store.forget, world.other.id, [], world.now, 1)
        await generate(*arguments)

    monkeypatch.setattr(TaskSupply, "generate", forget_while_generating)
    reply = await world.press(world.posts()[-1], "Rematch")
    assert "asked to be forgotten" in reply.text
    stored = repr(await world.bot.database.read(contents))
    assert repr(world.me.name) in stored
    assert repr(world.other.name) not in stored


async def test_two_wrong_answers_are_a_draw_and_resigning_loses(world):
    post = await running(world, kind="total")
    await world.answer(post, wrong_answer(post.text))
    await world.wait(minutes=10)
    assert "A draw" in world.posts()[-1].text
    await resign(world, await running(world))
    assert f"**{world.other.name}** wins, as **{world.me.name}** resigned" in world.posts()[-1].text
    assert await record(world, world.me) == ("0", "1", "1")


async def test_an_invitation_can_be_declined_and_expires_after_ten_minutes(world):
    declined = await world.press(await world.slash("hanoi duel", opponent=world.other), "Decline", world.other)
    assert "was declined" in declined.text
    assert "ask again in 10 minutes" in (await world.slash("hanoi duel", opponent=world.other)).text
    await world.wait(minutes=10)
    invitation = await world.slash("hanoi duel", opponent=world.other)
    await world.wait(minutes=10)
    assert "has expired" in invitation.text
    assert invitation.buttons == {}
    assert len(world.posts()) == 2


async def test_what_is_refused_says_why(world):
    robot = world.guild.add_member(world.env.create_user("robot", bot=True))
    invitation, stranger = await world.slash("hanoi duel", opponent=world.other), world.members[2]
    for reply, reason in (
        (await world.slash("hanoi duel", opponent=world.me), "yourself"),
        (await world.slash("hanoi duel", opponent=robot), "A bot"),
        (await world.slash("hanoi duel", opponent=world.env.create_user("outsider")), "not in this server"),
        (await world.slash("hanoi duel", opponent=world.other), "already have an invitation"),
        (await world.press(invitation, "Accept"), "can accept"),
        (await world.press(invitation, "Accept", stranger), "two other members"),
        (
            await world.press(await world.press(invitation, "Accept", world.other), "Answer", stranger),
            "two other members",
        ),
    ):
        assert reply.private
        assert reason in reply.text


@pytest.mark.parametrize("side", ["me", "other"])
async def test_forgetting_loses_a_duel_and_leaves_no_id_or_name(world, side):
    post, who = await running(world), getattr(world, side)
    await world.answer(post, longer(post, 1), who)
    await world.press(await world.slash("hanoi forget", who), "Delete my data", who)
    stored = str(await world.bot.database.read(contents))
    assert str(who.id) not in stored
    assert who.name not in stored
    assert "wins, as a forgotten member left the duel" in world.posts()[-1].text


async def test_the_puzzle_is_shown_and_the_challenger_pinged_even_if_accept_cannot_edit(world):
    invitation = await world.slash("hanoi duel", opponent=world.other)
    world.env.inject_error("PATCH", "/webhooks/*", status=404, code=10015)
    await world.other.click(invitation.handle, label="Accept")
    assert "Answer" in invitation.buttons
    assert world.posts()[-1].stored.ping_user_ids == [world.me.id]


async def test_a_duel_whose_post_is_deleted_can_be_resigned_from_the_refusal(world):
    post = await running(world)
    world.env.backend.delete_message(world.channel.id, post.handle.id)
    await resign(world, await world.slash("hanoi duel", opponent=world.other))
    assert "resigned" in world.posts()[-1].text
    assert (await world.slash("hanoi duel", opponent=world.other)).title == "A duel?"


async def test_a_long_played_game_is_ranked_by_its_cost(world):
    post = await running(world)
    game = await world.press(post, "Play")
    for move in longer(post, 33).split():
        await world.press(game, " → ".join(move))
    await world.answer(post, longer(post, 150), world.other)
    await world.wait(minutes=10)
    assert f"**{world.me.name}** wins" in world.posts()[-1].text


async def test_a_hidden_member_is_not_named_in_the_result(world):
    await world.press(await world.slash("hanoi stats"), "Hide me")
    await resign(world, await running(world))
    assert "as a hidden member resigned" in world.posts()[-1].text
    assert world.me.name not in "".join(post.text for post in world.posts())


async def test_a_duels_puzzle_is_not_solved_for_anyone_and_three_duels_is_the_limit(world):
    post = await running(world)
    start, goal = re.search(r"Start `(.+?)`\s+Goal `(.+?)`", post.text).groups()
    assert "won't spoil" in (await world.slash("hanoi moves", discs=4, start=start, goal=goal)).text
    replies = [await world.slash("hanoi duel", opponent=opponent) for opponent in world.members[2:]]
    assert ["the limit" in reply.text for reply in replies] == [False, False, True]


async def test_a_duel_gives_no_hint_even_to_a_forged_button(world):
    post = await running(world)
    key = post.buttons["Answer"]["custom_id"].partition(":")[2]
    assert "no hints" in world.seen(await press_id(world, post, f"hint:{key}", world.me)).text
    assert not (await world.bot.database.read(contents))["hints"]


async def test_resign_asks_first(world):
    post = await running(world)
    question = await world.press(post, "Resign")
    assert question.private
    assert "Answer" in post.buttons


async def test_the_result_pings_both_and_the_losers_board_says_why_it_ended(world):
    post = await running(world)
    game = await world.press(post, "Play")
    await world.answer(post, right_answer(post.text), world.other)
    assert set(world.posts()[-1].stored.ping_user_ids) == {world.me.id, world.other.id}
    board = await world.press(game, " → ".join(right_answer(post.text)[:2]))
    assert "your opponent's best answer reached me first" in board.text
