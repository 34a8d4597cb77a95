import asyncio
import re
from datetime import UTC, datetime

import discord
import pytest

from bot.core.channels import Channels
from tests.support.databases import on_each_backend
from tests.support.schedules import daily, puzzles
from tests.support.student import right_answer, wrong_answer
from tests.support.world import Seen

pytestmark = on_each_backend


def days(world, channel=None):
    return [int(post.title.split()[3]) for post in puzzles(world, channel)]


async def test_a_week_of_a_study_group(world):
    """Each day's letter: R right; W wrong, then right; H a hint, then right; X only wrong; - absent."""
    habits = ["RRRRRRRR", "WR-RRWRR", "HH--HH--", "XXXXXXXX", "---RRR-R"]
    await daily(world, time="10.00", zone="Europe/Berlin")
    for day in range(8):
        world.now = datetime(2027, 3, 22 + day, 9 if day < 6 else 8, tzinfo=UTC)  # the clocks go forward on day 6
        await world.wait(minutes=-1)
        assert len(puzzles(world)) == day
        await (world.restart(minutes=1) if day % 3 == 0 else world.wait(minutes=1))
        await world.wait()
        post = puzzles(world)[day]
        for who, habit in zip(world.members, habits, strict=True):
            if habit[day] == "H":
                await world.press(post, "Hint", who)
            if habit[day] in "WX":
                await world.answer(post, wrong_answer(post.text), who)
            if habit[day] in "RWH":
                await world.answer(post, right_answer(post.text), who)
        if day % 2:
            await world.restart()

    assert days(world) == list(range(22, 30))
    assert [post.title.split()[0] for post in world.posts()] == ["Puzzle", *["Results:", "Puzzle"] * 7]
    assert [re.search(r"· (\w+) ·", post.text)[1] for post in puzzles(world)[3:5]] == ["predict", "shortest"]
    # By hand: 20 for R, 16 for W or H.
    assert await world.board() == [(1, "student1", 160), (2, "student2", 132), (3, "student5", 80), (4, "student3", 64)]
    assert await world.board(period="week") == [(1, "student1", 20), (1, "student2", 20), (1, "student5", 20)]
    stats = [(await world.slash("hanoi stats", who)).text for who in world.members]
    streaks = [re.search(r"Current (\d) · best (\d)", text).groups() for text in stats]
    assert streaks == [("8", "8"), ("5", "5"), ("0", "2"), ("0", "0"), ("1", "3")]
    assert "shortest 2 · cheapest 2 · total 1 · predict 2" in stats[1]


async def test_a_time_that_has_passed_posts_now_and_pings_only_its_role(world):
    role = world.guild.create_role("Solvers", mentionable=True)
    reply = await daily(world, time="6am", role=role, kind="total", difficulty="easy")
    (post,) = world.posts()
    assert reply.private
    assert "today now" in reply.text
    assert "· total · easy" in post.text
    assert post.stored.ping_role_ids == [role.id]
    assert not post.stored.mention_everyone


async def test_a_changed_setting_makes_no_second_post_and_moves_the_deadline(world):
    await daily(world, time="7:00")
    west = {"time": "0:00", "zone": "Pacific/Pago_Pago"}  # where it is still the 21st
    for options in (west, {"time": "11:00"}, {"time": "7:30"}):
        assert "today now" not in (await daily(world, **options)).text
        await world.wait(hours=2)
    await world.slash("hanoi-admin daily-off", world.host)
    await daily(world, time="6pm", zone="UTC")
    await world.wait(hours=12)
    assert days(world) == [22]
    assert f"<t:{int(datetime(2027, 3, 23, 18, tzinfo=UTC).timestamp())}:R>" in puzzles(world)[0].text


async def test_the_repeated_hour_in_autumn_has_one_post(world):
    world.now = datetime(2027, 10, 30, 23, tzinfo=UTC)
    await daily(world, time="2:30", zone="Berlin")
    for _ in range(8):
        await world.wait(minutes=30)
    assert days(world) == [31]


async def test_chosen_days_and_an_outage_bring_no_backlog(world):
    await daily(world, time="9:00", days="mon,thu")
    for hours in (1, 24, 24, 24, 24):
        await world.wait(hours=hours)
    assert days(world) == [22, 25]
    await world.restart(days=10)
    await world.wait()
    assert days(world) == [22, 25, 5]


async def test_daily_off_stops_it_and_the_open_puzzle_runs_out(world):
    await daily(world, time="7:00")
    await world.slash("hanoi-admin daily-off", world.host)
    await world.wait(days=1)
    assert [post.title.split()[0] for post in world.posts()] == ["Puzzle", "Results:"]


@pytest.mark.parametrize(("status", "code", "reason"), [(403, 50001, "no access"), (404, 10003, "was deleted")])
async def test_a_refusing_channel_pauses_that_server_alone(world, status, code, reason):
    _, elsewhere, their_host, _ = world.server("Another group")
    await daily(world, time="9:00")
    await world.slash("hanoi-admin daily", their_host, elsewhere, channel=elsewhere, time="9:00")
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=status, code=code, times=None)
    await world.wait(hours=1)
    await world.wait(days=1)
    assert (days(world), days(world, elsewhere)) == ([], [22, 23])
    for name, options in (("export", {}), ("season", {"name": "x"}), ("organisers", {})):
        assert reason in (await world.slash(f"hanoi-admin {name}", world.host, **options)).text
    other = world.guild.create_text_channel("other")
    await world.env.settle()
    assert reason in (await daily(world, channel=other, time="9:00")).text
    assert days(world, other) == [23]
    assert "paused" not in (await world.slash("hanoi-admin export", world.host)).text


async def test_a_puzzle_that_was_refused_goes_out_when_the_schedule_is_set_again(world):
    world.env.inject_error("POST", "/channels/*/messages", status=404, code=10003)
    await daily(world, time="7:00")
    assert days(world) == []
    assert "today now" in (await daily(world, time="7:00")).text
    assert days(world) == [22]


async def test_a_server_error_is_tried_again(world):
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=2)
    await daily(world, time="7:00")
    for posted in ([], [22], [22]):
        await world.wait(minutes=1)
        assert days(world) == posted


async def test_a_deleted_post_still_gets_its_results(world):
    await daily(world, time="7:00", days="mon")
    world.env.backend.delete_message(world.channel.id, puzzles(world)[0].handle.id)
    await world.wait(days=7)
    assert [post.title.split()[0] for post in world.posts()] == ["Results:", "Puzzle"]


async def test_what_would_fail_later_is_refused_at_once(world):
    denied = {world.guild.me: discord.PermissionOverwrite(embed_links=False, read_message_history=False)}
    closed, shy = world.guild.create_text_channel("closed", overwrites=denied), world.guild.create_role("Shy")
    quiet = world.guild.create_text_channel(
        "q", overwrites={world.guild.me: discord.PermissionOverwrite(mention_everyone=False)}
    )
    await world.env.settle()
    for options, reason in (
        ({"channel": closed}, "Embed Links, Read Message History"),
        ({"channel": quiet, "role": shy}, "can't ping"),
        ({"role": world.guild.default_role}, "don't ping everyone"),
        ({"time": "teatime"}, "18:30"),
        ({"zone": "Mars"}, "Europe/Berlin"),
    ):
        assert reason in (await daily(world, **{"time": "7:00"} | options)).text
    assert world.posts() == []


async def test_zones_are_offered(world):
    choices = await world.host.autocomplete(world.channel, "hanoi-admin daily", "zone", "new y")
    assert [choice["value"] for choice in choices] == ["America/New_York"]


async def test_a_post_whose_sending_seemed_to_fail_is_found_in_a_busy_channel(world, monkeypatch):
    send = Channels.send

    async def lose_the_reply(*args):
        await send(*args)
        raise ConnectionResetError

    world.now = world.env.now()
    with monkeypatch.context() as patch:
        patch.setattr(Channels, "send", lose_the_reply)
        await daily(world, time="0:00")
    for _ in range(230):
        await world.me.send(world.channel, "chatter")
    await world.wait(hours=1)
    assert sum(request.method == "POST" and "/channels/" in request.path for request in world.env.http_requests) == 1
    (post,) = (
        Seen(world, message) for message in world.channel.history() if message.embeds and not message.flags.ephemeral
    )
    await world.answer(post, right_answer(post.text))
    assert "Solved by **1**" in post.text


async def test_what_is_left_out_of_daily_stays_as_it_was(world):
    await daily(world, time="23:00", zone="Tokyo", days="mon", kind="total", difficulty="hard")
    text = (await daily(world, time="22:00")).text
    assert "Monday at **22:00** (`Asia/Tokyo`)" in text
    assert "It is **17:00 on Monday** there now" in text
    assert "Kind: total. Difficulty: hard" in text
    assert "Kind: each in turn" in (await daily(world, time="22:00", kind="each in turn")).text


async def test_every_scheduled_puzzle_is_open_for_twelve_hours_at_least(world):
    world.now = datetime(2027, 3, 22, 23, 55, tzinfo=UTC)
    noon = f"<t:{int(world.now.timestamp()) + 12 * 3600}:"
    assert f"closes {noon}" in (await daily(world, time="0:00")).text
    assert f"stays open until {noon}" in (await daily(world, time="0:00", zone="Berlin")).text
    await world.wait(hours=11)
    assert [noon in post.text and "Answer" in post.buttons for post in puzzles(world)] == [True, False]


async def test_the_week_keeps_its_zone_when_the_schedule_stops(world):
    world.now = datetime(2027, 3, 21, 20, tzinfo=UTC)  # Monday has begun in Tokyo
    await daily(world, time="0:00", zone="Tokyo")
    await world.answer(puzzles(world)[0], right_answer(puzzles(world)[0].text))
    await world.slash("hanoi-admin daily-off", world.host)
    await world.wait(hours=10)
    assert await world.board(period="week") == [(1, "student1", 20)]


@pytest.mark.parametrize(
    ("typed", "first"), [("gmt+2", "Europe/"), ("EST", "America/New_York"), ("utc-8", "America/Los")]
)
async def test_an_offset_or_abbreviation_suggests_places(world, typed, first):
    choices = [one["value"] for one in await world.host.autocomplete(world.channel, "hanoi-admin daily", "zone", typed)]
    assert choices[0].startswith(first)
    assert [name for name in choices if "Etc" in name or "/" not in name] == []


async def test_a_zone_that_is_no_place_works_and_is_queried(world):
    text = (await daily(world, time="9:00", zone="EST")).text
    assert "It is **03:00 on Monday**" in text
    assert "Did you mean `America/New_York`" in text


@pytest.mark.parametrize("code", [40004, 40333])
async def test_a_403_that_passes_pauses_nothing(world, code):
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=code)
    await daily(world, time="7:00")
    await world.wait(minutes=1)
    assert days(world) == [22]


@pytest.mark.parametrize("code", [40004, 50013, 50001])
async def test_refused_results_are_tried_again(world, code):
    post = await world.challenge()
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=code, times=4)
    await world.end(post)
    assert len(world.posts()) == 1
    for _ in range(5):
        await world.wait(hours=1)
    assert [post.title.split()[0] for post in world.posts()] == ["Challenge", "Results:"]


async def test_results_are_given_up_after_a_week(world):
    await world.challenge(minutes=1)
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
    await world.wait(days=8)
    requests = len(world.env.http_requests)
    await world.wait(days=1)
    assert len(world.env.http_requests) == requests


async def test_the_results_are_sent_before_the_post_is_edited(world):
    await world.end(await world.challenge())
    requests = [request for request in world.env.http_requests if request.path.startswith("/channels/")]
    assert [request.method for request in requests if not request.path.endswith("/threads")] == ["POST", "PATCH"]


async def test_where_uploads_are_limited_a_post_goes_out_in_words(world):
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=400001)
    await daily(world, time="7:00")
    assert [post.files for post in puzzles(world)] == [{}]


async def test_a_long_wait_on_discord_is_never_cancelled(world, monkeypatch):
    """discord.py leaves its global lock shut if a request is cancelled while it waits out a global 429."""
    send, waits = Channels.send, []

    async def limited(*args):
        await asyncio.sleep(200)
        waits.append("whole")
        return await send(*args)

    monkeypatch.setattr(Channels, "send", limited)
    await daily(world, time="7:00")
    await world.env.advance_time(201)
    await world.wait()
    assert (waits, days(world)) == (["whole"], [22])
