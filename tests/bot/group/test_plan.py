import csv
import io
import re
from datetime import UTC, datetime

import discord
import pytest

from bot.group.plan import rules
from tests.support.databases import on_each_backend
from tests.support.plans import exported, imported, planned, titles
from tests.support.schedules import daily
from tests.support.student import read_post, right_answer

pytestmark = on_each_backend


async def test_the_plan_goes_out_in_order_on_the_days_shown_and_then_generated_ones_do(world):
    assert "no day yet" in (await planned(world, "One", "Two")).text
    await world.wait(days=7)
    await daily(world, time="9:00", days="mon,thu")
    listing = await world.slash("hanoi-admin plan", world.host)
    shown = [datetime.fromtimestamp(int(at), UTC) for at in re.findall(r"<t:(\d+):R>", listing.text)]
    assert listing.private
    assert titles(listing) == ["One", "Two"]
    assert world.posts() == []
    for moment, title in zip(
        [*shown, datetime(2027, 4, 5, 9, tzinfo=UTC)], ["One", "Two", "Puzzle for Monday 5 April"], strict=True
    ):
        world.now = moment
        await world.restart()
        await world.wait()
        assert world.posts()[-1].title == title
    assert len(world.posts()) == 5


async def test_an_organiser_reorders_retitles_and_removes(world):
    async def press(*labels):
        for label in labels:
            await world.press(card, label, world.host)
        return titles(card)

    card = await planned(world, "One", "Two", "Three")
    assert await press("View 3", "To the top", "Back") == ["Three", "One", "Two"]
    assert await press("View 2", "Later", "Back") == ["Three", "Two", "One"]
    await press("View 2", "Earlier")
    box = await world.press(card, "Retitle", world.host)
    assert box.boxes == {"title": "Two"}
    await world.submit(box, world.host, title="Deux")
    assert await press("Back", "View 3", "Remove") == ["Deux", "Three"]


async def test_a_generated_puzzle_is_seen_first_and_only_its_answer_costs_the_points(world):
    second = world.guild.add_member(
        world.env.create_user("second"),
        roles=[world.guild.create_role("T", permissions=discord.Permissions(manage_guild=True))],
    )
    card = await world.press(await world.slash("hanoi-admin plan", world.host), "Add a generated", world.host)
    offered = read_post(
        (await world.press(await world.press(card, "Change kind to cheapest", world.host), "Another", world.host)).text
    )
    await world.press(card, "Add to plan", world.host)
    view = await world.press(await world.slash("hanoi-admin plan", second), "View 1", second)
    assert "The answer" not in view.text
    assert "The answer" in (await world.press(view, "Show answer", second)).text
    await daily(world, time="7:00")
    (post,) = world.posts()
    for who in (world.host, second):
        await world.answer(post, right_answer(post.text), who)
    assert (read_post(post.text), await world.board()) == (offered, [(1, "host", 20)])
    assert "left the plan" in (await world.press(view, "Remove", second)).text


async def test_members_cannot_plan_and_the_plan_has_limits(world, monkeypatch):
    assert list((await world.challenge(world.me, discs=3)).buttons) == ["Post"]
    await planned(world, "One")
    assert "in the plan already" in (await planned(world, "Again")).text
    monkeypatch.setattr(rules, "MAX_PLANNED", 1)
    assert "the limit" in (await planned(world, "One", "Two")).text


async def test_a_planned_puzzle_that_could_not_go_out_is_not_lost(world):
    await planned(world, "One", "Two")
    world.env.inject_error("POST", "/channels/*/messages", status=404, code=10003)
    await daily(world, time="7:00")
    await world.wait(days=3)
    assert titles(await world.slash("hanoi-admin plan", world.host)) == ["One", "Two"]
    await daily(world, time="7:00")
    assert [post.title for post in world.posts()] == ["One"]


async def test_the_plan_is_headed_by_the_schedule_and_keeps_to_its_zone(world):
    assert "It will be **ranked**" in (await planned(world, "One", "Two")).text
    await daily(world, time="9:00", days="tue,thu", zone="Auckland")
    await world.slash("hanoi-admin daily", world.host, difficulty="hard")
    text = (await world.slash("hanoi-admin plan", world.host)).text
    assert f"Tuesday, Thursday at **09:00** (`Pacific/Auckland`) in <#{world.channel.id}>" in text
    assert re.findall(r"· (\w+day \d+)", text) == ["Tuesday 23", "Thursday 25"]


async def test_a_new_schedule_needs_its_channel_and_time(world):
    assert "needs a channel and a time" in (await world.slash("hanoi-admin daily", world.host, time="9:00")).text


async def test_a_planned_puzzle_whose_solution_was_since_posted_goes_out_friendly(world):
    await planned(world, "One")
    await world.end(await world.press(await world.challenge(discs=2), "Post", world.host))
    assert "**friendly**" in (await world.slash("hanoi-admin plan", world.host)).text
    await daily(world, time="7:00")
    assert world.posts()[-1].title == "One"
    assert "Friendly, no points" in world.posts()[-1].text


def resaved(data, mark, encoding):
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    rows = [[name.title() for name in rows[0]], *rows[1:], [""] * len(rows[0])]
    csv.writer(file := io.StringIO(), delimiter=mark).writerows(
        [*row[::-1], "" if at else "Week"] for at, row in enumerate(rows)
    )
    return file.getvalue().encode(encoding)


@pytest.mark.parametrize(("mark", "encoding"), [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16")])
async def test_a_term_goes_to_another_server_by_way_of_a_spreadsheet(world, mark, encoding):
    puzzles = [
        {"title": "Été à la française", "discs": 3, "matrix": "0 1.5 9; 2 0 1; 3 x 0", "weights": "size"},
        {"title": "=1+1;=2", "discs": 4, "kind": "predict", "start": "4 1 | 3 | 2", "difficulty": "hard"},
        {"discs": 4, "pegs": 4, "rules": "adjacent", "text": 'Four "pegs",\nin a row'},
    ]
    for options in puzzles:
        await world.press(await world.challenge(**options), "Add to plan", world.host)
    await daily(world, time="7:00")
    data = await exported(world, world.host)
    assert data.count(b"posted 2027-03-22") == 1
    assert b"'=1+1;'=2" in data
    _, channel, host, _ = world.server("Next year")
    await world.env.settle()
    assert "I added 3 puzzles" in (await imported(world, resaved(data, mark, encoding), host, channel)).text
    assert await exported(world, host, channel) == data.replace(b"posted 2027-03-22", b"")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("x,total,3,0 1 2 / 2 0 1 / 3 2", "row 3 has 2 cells"),
        ("x,longest,3,", "one of: shortest"),
        ("x,total,,", "number of discs"),
        ("x,cheapest,3,", "needs a matrix"),
        ('"Unclosed,total,3,', "quot"),
        ("x,total,3,0,1,2", "more cells"),
    ],
)
async def test_one_bad_row_stops_the_whole_file_and_is_named(world, row, cause):
    refusal = await imported(world, f"title,kind,discs,matrix\nFine,total,5,\n\n{row}".encode())
    assert "because of row 4" in refusal.text
    assert cause in refusal.text
    assert "Nothing is planned" in (await world.slash("hanoi-admin plan", world.host)).text


async def test_remove_stays_on_its_page(world):
    card = await imported(world, "\n".join(["discs,kind", *(f"{discs},total" for discs in range(1, 13))]).encode())
    for label in ("Next", "View 12", "Remove"):
        await world.press(card, label, world.host)
    assert "View 11" in card.buttons


async def test_a_hundred_large_searches_can_be_planned(world):
    rows = (f"9,0 1 x x / 1 0 {number} x / x 1 0 1 / x x 1 0" for number in range(1, 101))
    assert "I added 100 puzzles" in (await imported(world, "\n".join(["discs,matrix", *rows]).encode())).text


async def test_whoever_imports_a_puzzle_scores_nothing_on_it(world):
    await imported(world, b"discs\n2")
    await daily(world, time="7:00")
    assert "no points" in (await world.answer(world.posts()[-1], "AB AC BC", world.host)).text
