"""A live meeting, as its host and its members use it."""

import csv
import io
import re
from itertools import product

import pytest

from bot.group.meetings.rules import MAX_ROUNDS, Topic
from bot.group.meetings.story import story
from bot.puzzles.why import working
from solver.engine.plan import plan_for
from solver.notation.puzzles import read_puzzle
from tests.support.buttons import press_id
from tests.support.databases import contents, on_each_backend
from tests.support.search import search
from tests.support.student import right_answer, wrong_answer

DEAR = "0 1 9; 1 0 1; 1 1 0"
OWN_ROUNDS = f"title,kind,discs,matrix\nA route,cheapest,2,{DEAR}\nA total,total,3,0 2 20; 1 0 2; 3 1 0\n".encode()
BEST_ROUTE = "AB BC AB CA BC AB BC"  # it costs 7
FEWEST_MOVES = "AB AC BC"  # it costs 11


def latest(world):
    return world.posts()[-1]


async def own_meeting(world, *members, who=None, data=OWN_ROUNDS):
    """Open the first of the host's own rounds, with these members joined."""
    who = who or world.host
    lobby = await world.slash("hanoi meeting", who, file=("rounds.csv", data))
    for member in members:
        await world.press(lobby, "Join", member)
    return await onward(world, lobby, "Start", who)


async def onward(world, message, label, who=None):
    await (who or world.host).click(message.handle, label=label)
    await world.wait(seconds=3)
    return latest(world)


async def exported_meetings(world):
    data = (await world.slash("hanoi-admin export", world.host)).files["meetings.csv"]
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


@on_each_backend
async def test_a_meeting_with_no_options_from_lobby_to_results_with_a_restart_in_every_stage(world):
    first, second, third = world.members[:3]
    lobby = await world.slash("hanoi meeting", world.host)
    assert not lobby.private
    assert "5 rounds of 3 minutes" in lobby.text
    for member in (first, second, third):
        assert (await world.press(lobby, "Join", member)).private
    await world.restart(seconds=3)
    await world.wait()
    assert "Joined: 3\nstudent1, student2, student3" in lobby.text

    post = await onward(world, lobby, "Start")
    for number in range(1, 6):
        assert post.title.startswith(f"Round {number} of 5")
        right = right_answer(post.text)
        wrong = wrong_answer(post.text)
        await world.answer(post, wrong, first)
        assert (await world.answer(post, right, second)).private
        if number == 2:
            await world.restart()
        await world.answer(post, right, first)
        await world.answer(post, right if number == 1 else wrong, third)
        await world.wait(seconds=3)
        if number > 1:  # in the first round all were done, which revealed it
            assert "2 of 3 done" in post.text
            await world.wait(minutes=3)
        reveal = latest(world)
        assert reveal.title == f"Round {number}: the answer"
        assert list(reveal.files) == ["answers.png"]
        assert f"`1` student2 · {100 * number} points\n`2` student1 · {100 * number} points" in reveal.text
        if number == 3:
            await world.restart()
        await world.wait(seconds=3)
        assert post.buttons == {}
        post = await onward(world, reveal, "Next round" if number < 5 else "Finish")

    assert "🥇 student2 · 500 points\n🥈 student1 · 500 points\n🥉 student3 · 100 points" in post.text
    assert "rounds 2, 3, 4 and 5, each solved by 67% of the room" in post.text
    assert len(world.posts()) == 12
    own = await world.press(post, "My results", third)
    assert own.private
    assert "**100 points**, in place 3 of 3" in own.text
    assert (own.text.count("Not solved"), own.text.count("Right, on attempt 1")) == (4, 1)
    assert (await world.press(own, "Why? 5", third)).private

    rows = await exported_meetings(world)
    assert [(row["name"], row["answered"], row["right"], row["points"], row["place"]) for row in rows] == [
        ("student1", "5", "5", "500", "2"),
        ("student2", "5", "5", "500", "1"),
        ("student3", "5", "1", "100", "3"),
    ]
    assert await world.board() == []
    assert "0 attempts" in (await world.slash("hanoi-admin export", world.host)).text


async def test_the_reveal_says_what_is_true_of_the_room_and_names_nobody_for_a_wrong_answer(world):
    slow, near, late, hidden, silent = world.members
    await world.press(await world.slash("hanoi stats", hidden), "Hide", hidden)
    post = await own_meeting(world, slow, near, hidden, silent)
    await world.answer(post, BEST_ROUTE, world.host)  # who supplied it
    await world.answer(post, FEWEST_MOVES, near)
    await world.answer(post, BEST_ROUTE, hidden)
    for attempt in (FEWEST_MOVES, "AB", "AC", "AB AC", BEST_ROUTE):
        await world.answer(post, attempt, slow)
    await world.answer(post, "AC AC", late)
    await world.wait(seconds=3)
    assert "2 of 5 done" in post.text

    reveal = await onward(world, post, "Reveal")
    assert "Solved by 2 of the 4 who answered, and by 1 at the first try." in reveal.text
    before_leaders, _, leaders = reveal.text.partition("Leaders")
    assert f"2 × `{FEWEST_MOVES}`" in before_leaders
    assert "never trying the detour" in before_leaders
    assert "student" not in before_leaders
    assert leaders.strip().splitlines() == [
        "`1` A hidden member · 100 points",
        "`2` student1 · 100 points",
        "`3` student2 · 31 points",
    ]
    assert "student4" not in "".join(message.text for message in world.posts())


async def test_the_host_walks_the_room_through_why_and_others_read_it_in_private(world):
    reveal = await onward(world, await own_meeting(world, world.me), "Reveal")
    assert (await world.press(reveal, "Why?", world.me)).private
    walk = await world.press(reveal, "Why?", world.host)
    assert not walk.private
    assert (await world.press(walk, "Next", world.me)).private
    assert "Page 1 of" in walk.text
    await world.host.click(walk.handle, label="Next")
    assert "Page 2 of" in walk.text
    assert (await onward(world, walk, "Next round")).title == "Round 2 of 2: A total"


@on_each_backend
async def test_a_second_press_acts_once_and_only_the_host_or_an_organiser_may_press(world):
    lobby = await world.slash("hanoi meeting", world.me, rounds=3)
    assert "for the meeting's host" in (await world.press(lobby, "Start", world.other)).text
    start = lobby.buttons["Start"]["custom_id"]
    post = await onward(world, lobby, "Start", world.me)
    again = await press_id(world, lobby, start, world.me)
    assert "has moved on" in world.seen(again).text
    reveal = await onward(world, post, "Reveal", world.host)  # an organiser takes over
    assert [message.title.partition(":")[0] for message in world.posts()[1:]] == ["Round 1 of 3", "Round 1"]
    question = await world.press(reveal, "Finish", world.host)
    assert question.title == "Finish the meeting?"
    assert "0 members took part in 1 round" in (await onward(world, question, "Finish")).text


async def test_one_runs_in_a_channel_and_an_idle_one_ends_after_an_hour(world):
    await world.slash("hanoi meeting", world.host)
    refusal = await world.slash("hanoi meeting", world.me)
    assert refusal.private
    assert "running in this channel already" in refusal.text
    assert not (await world.slash("hanoi meeting", world.me, world.guild.create_text_channel("other"))).private
    await world.wait(minutes=59)
    assert latest(world).title == "A meeting is about to start"
    await world.wait(minutes=1)
    assert "No round was played" in latest(world).text
    assert not (await world.slash("hanoi meeting", world.me)).private


async def test_the_first_to_answer_does_not_end_a_round_that_nobody_had_joined(world):
    post = await own_meeting(world)
    await world.answer(post, BEST_ROUTE)
    await world.wait(seconds=3)
    assert "1 of 1 done" in latest(world).text


async def test_a_deleted_round_is_posted_again(world):
    post = await own_meeting(world, world.me, world.other)
    await world.answer(post, BEST_ROUTE)
    await post.handle.delete()
    await world.wait(seconds=3)
    assert "1 of 2 done" in latest(world).text


@on_each_backend
async def test_a_round_is_secret_while_it_is_open_and_takes_no_room_from_challenges(world):
    post = await own_meeting(world, world.other, who=world.me)
    await world.restart()
    assert "won't spoil" in (await world.slash("hanoi cost", discs=5, matrix=DEAR)).text
    assert "No challenge is open" in (await world.slash("hanoi-admin open", world.host)).text
    for _ in range(2):
        assert not (await world.challenge(world.me)).private
    await onward(world, post, "Reveal")
    assert not (await world.slash("hanoi cost", discs=5, matrix=DEAR)).private


@on_each_backend
async def test_forget_reaches_all_of_a_meeting(world):
    post = await own_meeting(world, world.me, world.other, who=world.me)
    await world.answer(post, BEST_ROUTE, world.me)
    await world.answer(post, FEWEST_MOVES, world.other)
    for member in (world.me, world.other):
        await world.press(await world.slash("hanoi forget", member), "Delete my data", member)
    stored = str(await world.bot.database.read(contents))
    assert not re.search(f"{world.me.id}|{world.other.id}|student", stored)
    await world.answer(post, BEST_ROUTE, world.me)
    assert "Nobody has points yet" in (await onward(world, post, "Reveal")).text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"file": ("a.csv", OWN_ROUNDS), "rounds": 2}, "leave out `topic` and `rounds`"),
        ({"file": ("a.csv", b"discs\n" + b"3\n" * 11)}, "up to 10 rounds, and that file has 11"),
        ({"file": ("a.csv", b"discs,costs of moves\n3,AC=9 others=1\n")}, "can't use these columns"),
        ({"file": ("a.csv", b"discs,matrix\n2,0 1 20; 2 0 1; 3 2 0\n")}, "won't spoil"),
    ],
)
async def test_rounds_that_cannot_be_played_are_refused_in_private(world, options, cause):
    await world.press(await world.challenge(discs=3, matrix="0 1 20; 2 0 1; 3 2 0"), "Post", world.host)
    refusal = await world.slash("hanoi meeting", **options)
    assert refusal.private
    assert cause in refusal.text
    assert len(world.posts()) == 1


@pytest.mark.parametrize(("topic", "rounds"), list(product(Topic, (1, 2, 5, MAX_ROUNDS))))
def test_a_story_is_short_enough_for_paper_and_differs_from_meeting_to_meeting(topic, rounds):
    stories = [story(topic, rounds, seed, still_open=()) for seed in range(8)]
    assert len({tuple(exercise.task for exercise in drawn) for drawn in stories}) > 2
    for drawn in stories:
        assert len({exercise.task.puzzle for exercise in drawn}) == len(drawn) == rounds
        for exercise in drawn:
            is_a_route = exercise.task.kind in ("shortest", "cheapest")
            assert not is_a_route or plan_for(exercise.task.puzzle).length <= 10


def test_the_story_of_costs_meets_the_detour_where_its_words_say():
    for seed in range(20):
        puzzles = [exercise.task.puzzle for exercise in story(Topic.costs, 5, seed, still_open=())]
        assert [puzzle.discs for puzzle in puzzles] == [1, 1, 2, 2, 3]
        lengths = [search(puzzle.start.pegs, puzzle.goal.pegs, puzzle.costs.rows)[1] for puzzle in puzzles]
        has_a_detour = [length > 2**puzzle.discs - 1 for puzzle, length in zip(puzzles, lengths, strict=True)]
        assert has_a_detour == [False, True, False, True, True]


@pytest.mark.parametrize(
    "puzzle",
    [
        read_puzzle(1, DEAR),
        read_puzzle(2, DEAR),
        read_puzzle(5, "0 2 20; 1 0 2; 3 1 0"),
        read_puzzle(26, "0 2 20; 1 0 2; 3 1 0", "C", "B", weights="size"),
        read_puzzle(4, DEAR, "4 1 | 3 | 2"),
        read_puzzle(6, "cyclic"),
        read_puzzle(10),
        read_puzzle(9, pegs=4),
        read_puzzle(9, pegs=4, weights=3),
    ],
    ids=lambda puzzle: f"{puzzle.discs} discs, {puzzle.costs}",
)
def test_the_posted_working_of_a_total_ends_in_a_sum_that_gives_its_answer(puzzle):
    page = working(puzzle).page
    text = "\n".join([page.description, *(value for _, value in page.fields)]).replace("*", "")
    assert re.search(rf"(?:=|the total is) {plan_for(puzzle).cost:,}\b", text), text


async def test_the_lobby_drops_the_name_of_a_member_who_hides_or_is_forgotten(world):
    hiding, leaving, staying = world.members[:3]
    lobby = await world.slash("hanoi meeting", world.host)
    for member in (hiding, leaving):
        await world.press(lobby, "Join", member)
    await world.wait(seconds=3)
    await world.press(await world.slash("hanoi forget", leaving), "Delete my data", leaving)
    await world.press(lobby, "Join", staying)
    await world.wait(seconds=3)
    assert "Joined: 2\nstudent1, student3" in lobby.text
    await world.press(await world.slash("hanoi stats", hiding), "Hide", hiding)
    await world.wait(seconds=20)
    assert "Joined: 2\nstudent3, 1 hidden member" in lobby.text


async def test_the_hardest_round_is_not_one_before_most_had_come_nor_one_that_was_skipped(world):
    early, *late = world.members
    post = await own_meeting(world, early, data=OWN_ROUNDS + b"Skipped,total,4,\n")
    await world.answer(post, BEST_ROUTE, early)
    await world.wait(seconds=3)
    post = await onward(world, latest(world), "Next round")
    for member, answer in zip(late, ("34", "34", "33", "33"), strict=True):
        await world.answer(post, answer, member)
    post = await onward(world, await onward(world, post, "Reveal"), "Next round")
    end = await onward(world, await onward(world, post, "Reveal"), "Finish")
    assert "The hardest was round 2 (A total), solved by 2 of 5." in end.text
