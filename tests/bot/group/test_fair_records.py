"""Nobody loses points or a streak unasked, and the sheets say who tried what."""

import csv
import io

from tests.support.databases import on_each_backend
from tests.support.student import right_answer, wrong_answer

pytestmark = on_each_backend


async def sheet(world, name, **options):
    """Return the rows of an exported file, by the member's name."""
    data = (await world.slash("hanoi-admin export", world.host, **options)).files[name]
    return {row["name"]: row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}


async def test_one_press_of_progress_leaves_the_chance_of_points(world):
    post = await world.challenge(kind="total")
    await world.answer(post, "98765")
    question = await world.press(post, "Progress", world.host)
    assert "You can still earn points" in question.text
    assert "98765" not in question.text
    await world.answer(post, right_answer(post.text), world.host)
    assert await world.board() == [(1, "host", 20)]


async def test_progress_asks_again_if_more_is_at_stake_than_it_said(world):
    post = await world.challenge(kind="total")
    question = await world.press(post, "Progress", world.host)
    await world.answer(post, right_answer(post.text), world.host)
    again = await world.press(question, "Give up my points", world.host)
    assert "earned **20 points**" in again.text
    assert await world.board() == [(1, "host", 20)]
    assert (await world.press(again, "Give up my points", world.host)).title == "Progress: Challenge 1"
    assert await world.board() == []
    assert (await world.press(post, "Progress", world.host)).title == "Progress: Challenge 1"


async def test_progress_does_not_ask_about_a_friendly_challenge(world):
    post = await world.challenge(minutes=15)
    assert (await world.press(post, "Progress", world.host)).title == "Progress: Challenge 1"


async def test_a_streak_outlasts_a_repeat_and_an_early_end_but_not_a_miss(world):
    async def streak():
        return (await world.slash("hanoi stats")).text

    plan = b"discs,kind\n5,total\n6,total\n7,total\n8,total\n9,total"
    await world.slash("hanoi-admin plan", world.host, file=("plan.csv", plan))
    await world.end(await world.press(await world.challenge(discs=6, kind="total"), "Post", world.host))
    await world.slash("hanoi-admin daily", world.host, channel=world.channel, time="7:00")
    await world.answer(world.posts()[-1], "31")
    await world.wait(days=1)
    assert "Friendly, no points" in world.posts()[-1].text
    await world.wait(days=1)
    await world.end(world.posts()[-1])
    await world.wait(days=1)
    await world.answer(world.posts()[-1], "255")
    assert "Current 2 · best 2" in await streak()
    await world.wait(days=1)
    await world.wait(days=1)
    assert "Current 0 · best 2" in await streak()


async def test_the_sheets_of_a_season_count_it_alone_and_tell_absence_from_failure(world):
    for season, title in (("Autumn", "First"), ("Winter", "Second")):
        await world.slash("hanoi-admin season", world.host, name=season)
        await world.wait(minutes=1)
        post = await world.challenge(kind="total", title=title)
        await world.answer(post, right_answer(post.text))
        if season == "Autumn":
            await world.answer(post, wrong_answer(post.text), world.other)
        await world.end(post)
        await world.wait(minutes=1)

    for options, expected in (
        ({}, [("2", "2"), ("0", "1")]),
        ({"season": "Autumn"}, [("1", "1"), ("0", "1")]),
        ({"season": "Winter"}, [("1", "1"), ("0", "0")]),
    ):
        members = await sheet(world, "members.csv", **options)
        assert [(row["solved"], row["attempts"]) for row in members.values()] == expected
    grades = (await sheet(world, "grades.csv"))["student2"]
    assert (grades["1: First"], grades["2: Second"], grades["total"]) == ("0", "", "0")
