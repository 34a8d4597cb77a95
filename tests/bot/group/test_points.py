"""Points are the same wherever they are shown, and nobody gains or loses any by accident."""

import asyncio
import re
from datetime import timedelta

import pytest

from bot.errors import RefusalError
from bot.group.challenges.rules import Arrival, marked
from bot.group.challenges.store import attempts, inbox
from bot.tasks.members import Member
from solver import solve
from tests.support.buttons import press_id
from tests.support.challenges import OWN, own
from tests.support.databases import contents, on_each_backend
from tests.support.student import right_answer

pytestmark = on_each_backend

LONG, BEST = "AC AB CB AC BA BC AB BC", "AC AB CB AC BA BC AC"


async def test_the_best_attempt_is_what_every_message_gives(world):
    post = await own(world, discs=3)
    for who in (world.me, world.other):
        await world.answer(post, LONG, who)
    for _ in range(3):
        await world.press(post, "Hint")
    assert "You earn **8 points**, from an earlier attempt" in (await world.answer(post, BEST)).text
    await world.end(post)
    assert "`1` student1 · 8 points\n`–` student2 · 8 points" in world.posts()[-1].text
    assert await world.board() == [(1, "student1", 8), (1, "student2", 8)]


async def test_seasons_and_weeks_add_up_to_all_time(world):
    post = await own(world, discs=3, difficulty="hard", minutes=20_000)
    await world.answer(post, LONG)
    assert await world.board() == await world.board(period="week") == [(1, "student1", 13)]
    await world.slash("hanoi-admin season", world.host, name="Next")
    await world.wait(days=7)
    await world.answer(post, BEST)
    assert await world.board() == await world.board(period="week") == [(1, "student1", 11)]
    assert await world.board(period="all") == [(1, "student1", 24)]


async def test_the_same_answer_is_one_attempt(world):
    post = await world.challenge(kind="total")
    replies = [await world.answer(post, text) for text in ("1000", "1,000", "7", "1000")]
    assert [re.search(r"(\d) attempts left", reply.text)[1] for reply in replies] == ["4", "4", "3", "3"]
    assert ["attempt 1 already" in reply.text for reply in replies] == [False, True, False, True]


async def test_a_hint_moves_on_only_once_it_has_been_seen(world):
    post = await own(world, discs=3)
    key, member = int(post.buttons["Hint"]["custom_id"].split(":")[1]), Member(world.guild.id, world.me.id, "me")

    async def press(press_id):
        hint = attempts.take_opening_hint, member, key, solve(3), press_id, world.now
        return (await world.bot.database.write(*hint)).taken.so_far

    assert await asyncio.gather(press(10), press(11)) == [1, 1]
    await world.bot.database.write(attempts.hints_shown, member, key, 20)
    assert [await press(12), await press(21), await press(22)] == [1, 2, 2]


async def test_a_puzzle_is_open_only_once_and_its_host_can_end_it_without_the_post(world):
    first, second = await world.challenge(**OWN), await world.challenge(**OWN)
    post = await world.press(first, "Post", world.host)
    world.env.backend.delete_message(world.channel.id, post.handle.id)
    refusal = await world.press(second, "Post", world.host)
    assert refusal.private
    assert "open challenge here already" in refusal.text
    assert list((await world.challenge(world.me, **OWN)).buttons) == ["Fix"]
    await world.end(refusal)
    assert not (await world.press(second, "Post", world.host)).private


async def test_older_messages_do_not_spoil_a_puzzle_that_has_become_ranked(world):
    game, solution = await world.slash("hanoi play", **OWN), await world.slash("hanoi cost", **OWN)
    await own(world, **OWN)
    for message, label in ((game, "Hint"), (solution, "Why?"), (solution, "Animate"), (solution, "Download")):
        assert "won't spoil" in (await world.press(message, label)).text


async def test_a_closed_challenges_board_takes_no_moves(world):
    post = await own(world, discs=3)
    game = await world.press(post, "Play")
    await world.end(post)
    assert "has closed" in (await world.press(game, "A → C")).text
    assert "\n0 moves" in game.text


async def test_a_member_is_told_why_their_challenge_is_friendly(world):
    for options in ({}, OWN):
        assert "only organisers can set ranked" in (await world.challenge(world.me, ranked=True, **options)).text
    assert "only organisers" not in (await world.challenge(world.other)).text


async def test_a_season_needs_a_name(world):
    for name in (" ", "\u200b", "\u3164"):
        assert "needs a name" in (await world.slash("hanoi-admin season", world.host, name=name)).text


async def test_forgetting_recounts_the_post_and_keeps_the_limit(world):
    post, *_ = [await world.challenge(world.me) for _ in range(2)]
    await world.answer(post, right_answer(post.text))
    dialog = await world.slash("hanoi forget")
    assert "What stays:** results" in dialog.text
    assert "Solved by **1**" in post.text
    await world.press(dialog, "Delete my data")
    assert "Solved by **0**" in post.text
    refusal = await world.challenge(world.me)
    assert "2 challenges open" in refusal.text
    assert list(refusal.buttons) == ["End now: 1", "End now: 2"]
    await world.press(refusal, "End now: 2")
    assert not (await world.challenge(world.me)).private


async def test_an_answer_at_the_very_deadline_is_late_and_has_no_fix(world):
    post = await own(world, discs=3)
    box = await world.press(post, "Answer")
    world.now += timedelta(hours=24)
    assert "has closed" in (await world.press(post, "Answer")).text
    refusal = await world.submit(box, answer=BEST)
    assert "has closed" in refusal.text
    assert BEST in refusal.text
    assert refusal.buttons == {}


async def test_an_open_challenge_gives_no_results_and_no_free_tries(world):
    post = await own(world, **OWN)
    key = post.buttons["Answer"]["custom_id"].partition(":")[2]
    assert "when the challenge closes" in world.seen(await press_id(world, post, f"results:{key}", world.me)).text
    assert "still open" in world.seen(await press_id(world, post, f"catchup:{key}", world.me)).text


async def test_a_draft_is_friendly_if_its_host_has_stopped_being_an_organiser(world):
    role = world.guild.create_role("Tutors")
    tutor = world.guild.add_member(world.env.create_user("tutor"), roles=[role])
    await world.slash("hanoi-admin organisers", world.host, role=role)
    draft = await world.challenge(tutor, **OWN)
    assert "Ranked" in draft.text
    await world.slash("hanoi-admin organisers", world.host)
    assert "Friendly" in (await world.press(draft, "Post", tutor)).text


async def test_forgetting_erases_a_draft(world):
    await world.challenge(world.me, title="Mine", **OWN)
    await world.press(await world.slash("hanoi forget"), "Delete my data")
    assert not (await world.bot.database.read(contents))["challenges"]


async def arrives_late_in_another_process(world, who, text, sent):
    """Store an answer that was sent just before the interaction `sent`, as a process that was held up would."""
    key, member = (
        (await world.bot.database.read(contents))["challenges"][0][0],
        Member(world.guild.id, who.id, who.name),
    )
    arrival = Arrival(sent - 1, world.now, member, key, sent - 1, text)
    challenge = await world.bot.database.write(inbox.receive, arrival)
    await world.bot.database.write(attempts.record, arrival, marked(challenge.task, arrival))
    await world.wait(seconds=1)


async def test_results_are_corrected_for_an_answer_that_was_in_time(world):
    post = await own(world, discs=3)
    before_the_end = (await world.slash("hanoi help")).handle.id
    await world.end(post)
    assert "Nobody tried" in world.posts()[-1].text
    await arrives_late_in_another_process(world, world.me, BEST, before_the_end)
    assert "`1` student1 · 20 points" in world.posts()[-1].text
    assert len(world.posts()) == 2


async def test_solvers_are_listed_by_arrival(world):
    post = await own(world, discs=3)
    earlier = (await world.slash("hanoi help")).handle.id
    await world.answer(post, BEST, world.other)
    await arrives_late_in_another_process(world, world.me, BEST, earlier)
    await world.end(post)
    assert "`1` student1 · 20 points\n`2` student2" in world.posts()[-1].text


async def test_an_answer_from_before_a_forgetting_is_not_stored_after_it(world):
    await own(world, discs=3)
    dialog = await world.slash("hanoi forget")
    await world.press(dialog, "Delete my data")
    with pytest.raises(RefusalError, match="deleted your data"):
        await arrives_late_in_another_process(world, world.me, BEST, dialog.handle.id)
    await world.wait(hours=2)
    assert not (await world.bot.database.read(contents))["erasures"]


async def test_an_answer_that_could_not_be_marked_is_marked_later(world):
    post = await own(world, discs=3)
    world.bot.services.marker.close()
    assert "saved your answer" in (await world.answer(post, BEST)).text
    await world.wait(seconds=10)
    assert await world.board() == [(1, "student1", 20)]
