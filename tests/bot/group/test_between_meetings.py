"""The welcome, threads, the season in the results, reminders, holidays and Post now."""

import json
import re

import discord
import pytest

from bot.core.text import escaped_but_for_addresses
from tests.support.buttons import press_id
from tests.support.challenges import OWN, own
from tests.support.databases import on_each_backend
from tests.support.plans import exported, imported
from tests.support.student import right_answer, wrong_answer


async def add_the_bot(world, guild):
    """simcord announces every server as one that has come back, so it never sends this event itself."""
    await world.env.settle()
    world.bot.dispatch("guild_join", world.bot.get_guild(guild.id))
    await world.wait()


def reminders(world):
    return [post for post in world.posts() if "solved it so far" in post.text]


def threads(world):
    return [thread.name for thread in world.bot.get_guild(world.guild.id).threads]


def deny_threads(world):
    denied = discord.PermissionOverwrite(create_public_threads=False)
    return world.guild.create_text_channel("plain", overwrites={world.guild.default_role: denied})


async def daily(world, **options):
    """Set a schedule whose first puzzle goes out at once, and whose next is in 23 hours."""
    reply = await world.slash("hanoi-admin daily", world.host, **{"channel": world.channel, "time": "7:00", **options})
    await world.wait()
    return reply


@on_each_backend
async def test_the_welcome_comes_once_and_sets_the_schedule_up_in_one_form(world):
    await add_the_bot(world, world.guild)
    await add_the_bot(world, world.guild)
    await world.restart(minutes=1)
    await add_the_bot(world, world.guild)
    (welcome,) = world.posts()
    assert "/hanoi moves" in welcome.text
    assert "for organisers" in (await world.press(welcome, "Set up")).text

    form = await world.press(welcome, "Set up", world.host)
    typed = {"channel": [world.channel], "days": "tue and thu", "time": "6pm", "zone": "nowhere"}
    refusal = await world.submit(form, world.host, **typed)
    fix = await world.press(refusal, "Fix", world.host)
    assert fix.boxes == {"days": "tue and thu", "time": "6pm", "zone": "nowhere"}
    assert str(world.channel.id) in json.dumps(fix.result.modal)
    done = await world.submit(fix, world.host, channel=[world.channel], zone="Berlin")
    assert f"Tuesday, Thursday at **18:00** (`Europe/Berlin`) in <#{world.channel.id}>" in done.text
    assert "I added 15 exercises" in (await world.press(done, "Add the course", world.host)).text


async def test_with_no_channel_to_post_in_there_is_no_welcome(world):
    guild = world.env.create_guild("Closed")
    shut = guild.create_text_channel(
        "a", overwrites={guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    )
    await add_the_bot(world, guild)
    assert shut.history() == []


async def test_a_server_that_has_had_the_bot_gets_no_welcome(world):
    await world.restart()  # which finds it in the server already
    await add_the_bot(world, world.guild)
    assert world.posts() == []


async def test_results_get_one_thread_and_only_once_the_challenge_has_closed(world):
    post = await own(world, title="Week 1", **OWN)
    await world.wait(hours=1)
    assert threads(world) == []
    await world.end(post)
    await world.restart()
    await world.wait(minutes=30)
    assert threads(world) == ["Solutions: Week 1"]


async def test_without_the_permission_results_go_out_and_one_organiser_is_told_once(world):
    channel = deny_threads(world)
    await world.wait()
    for _ in range(2):
        await world.slash("hanoi challenge", world.host, channel, minutes=5)
        await world.wait(minutes=5)
    assert [post.title for post in world.posts(channel)][1::2] == ["Results: Challenge 1", "Results: Challenge 2"]
    assert threads(world) == []
    told = ["Create Public Threads" in (await world.slash("hanoi-admin export", world.host)).text for _ in range(2)]
    assert told == [True, False]


@on_each_backend
async def test_scheduled_results_end_with_the_leaders_and_the_longest_streaks(world):
    always, lately, hidden, once, _ = world.members
    await world.press(await world.slash("hanoi stats", hidden), "Hide", hidden)
    await daily(world, kind="shortest", difficulty="easy")
    for solvers in ([always, once, hidden], [always, lately, hidden], [lately, always, hidden]):
        post = world.posts()[-1]
        for member in solvers:
            await world.answer(post, right_answer(post.text), member)
        await world.wait(hours=24)
    results = world.posts()[-2]
    assert [embed["title"] for embed in results.raw["embeds"]][2:] == ["Who solved it, in order", "The season so far"]
    assert results.text.partition("The season so far\n")[2].splitlines() == [
        "`#1` student1 · 30 points",
        "`#2` student2 · 20 points",
        "`#3` student4 · 10 points",
        "Longest streaks",
        "student1 · 3 in a row",
        "student2 · 2 in a row",
    ]


@on_each_backend
async def test_a_reminder_is_one_reply_under_the_puzzle_with_the_true_count(world):
    role = world.guild.create_role("Puzzlers", mentionable=True)
    await daily(world, remind=3, role=role)
    post = world.posts()[-1]
    await world.answer(post, right_answer(post.text))
    await world.answer(post, wrong_answer(post.text), world.other)
    await world.wait(hours=19, minutes=59)
    assert reminders(world) == []
    await world.wait(minutes=1)
    await world.restart(minutes=1)
    await daily(world, remind=2)
    await world.wait(hours=1)
    (reminder,) = reminders(world)
    assert "1 member has solved it so far" in reminder.text
    assert (reminder.raw["content"], reminder.handle.reference.message_id) == (role.mention, post.handle.id)


@pytest.mark.parametrize("why", ["not set", "set to 0", "the bot was away", "ended early", "the schedule is off"])
async def test_no_reminder_is_sent(world, why):
    await daily(world, **({} if why == "not set" else {"remind": 3}))
    if why == "set to 0":
        await daily(world, remind=0)
    if why == "ended early":
        await world.end(world.posts()[-1])
    if why == "the schedule is off":
        await world.slash("hanoi-admin daily-off", world.host)
    await world.restart(hours=21 if why == "the bot was away" else 20)
    await world.wait()
    assert reminders(world) == []


@on_each_backend
async def test_daily_alone_resumes_after_a_holiday_and_the_role_can_be_cleared(world):
    role = world.guild.create_role("Puzzlers", mentionable=True)
    await daily(world, days="mon", zone="Europe/Berlin", difficulty="easy", role=role)
    await world.slash("hanoi-admin daily-off", world.host)
    await world.wait(days=13)
    assert [post.title.startswith("Results") for post in world.posts()] == [False, True]
    resumed = await world.slash("hanoi-admin daily", world.host)
    assert "Monday at **07:00** (`Europe/Berlin`)" in resumed.text
    assert "Difficulty: easy" in resumed.text
    await world.press(resumed, "Stop pinging", world.host)
    await world.wait(days=1)
    assert (world.posts()[-1].title, world.posts()[-1].raw["content"]) == ("Puzzle for Monday 5 April", "")


@on_each_backend
async def test_post_now_sends_a_planned_puzzle_once_and_the_export_marks_it_as_posted(world):
    listing = await imported(world, b"title,discs\nFirst,3\nSecond,4\n")
    entry = await world.press(listing, "View 2", world.host)
    button = entry.buttons["Post now"]["custom_id"]
    assert "It is ranked" in (await world.press(entry, "Post now", world.host)).text
    assert "has left the plan" in world.seen(await press_id(world, entry, button, world.host)).text
    await world.wait()
    (post,) = world.posts()
    assert post.title == "Second"
    assert "You earn" in (await world.answer(post, right_answer(post.text))).text
    rows = (await exported(world, world.host)).decode("utf-8-sig").splitlines()[1:]
    assert ["2027-03-22" in row for row in rows] == [row.count("Second") == 1 for row in rows]


async def test_the_plan_says_that_more_follow_and_undo_goes_back_to_its_page(world):
    rows = "".join(f"total,{discs}\n" for discs in range(3, 15))
    listing = await imported(world, f"kind,discs\n{rows}".encode())
    assert "2 more puzzles to follow" in listing.text
    assert "After these" not in listing.text
    removed = await world.press(await world.press(listing, "View 2", world.host), "Remove", world.host)
    assert "View 2" in (await world.press(removed, "Undo", world.host)).buttons


async def test_the_kinds_are_offered_by_what_they_ask(world):
    for name in ("hanoi challenge", "hanoi duel", "hanoi practice", "hanoi-admin daily"):
        group, command = name.split()
        choices = world.bot.tree.get_command(group).get_command(command).get_parameter("kind").choices
        assert {("Cheapest route", "cheapest"), ("Minimum cost only", "total")} <= {(c.name, c.value) for c in choices}


async def test_a_hidden_duellist_is_told_the_result_in_private_and_no_mention_names_them(world):
    await world.press(await world.slash("hanoi stats", world.other), "Hide", world.other)
    duel = await world.slash("hanoi duel", opponent=world.other)
    await world.press(duel, "Accept", world.other)
    await world.answer(duel, right_answer(duel.text))
    await world.wait()
    in_public = "".join(json.dumps(post.raw) for post in world.posts())
    assert "student2" not in in_public
    assert str(world.other.id) not in in_public
    (told,) = world.other.user.dm_channel.history()
    assert told.embeds[0].description.startswith("**student1** wins.")


async def test_a_withdrawn_invitation_says_so_and_can_be_corrected_once(world):
    for _ in range(2):
        invitation = await world.slash("hanoi duel", opponent=world.other)
        assert "was withdrawn" in (await world.press(invitation, "Decline")).text
    assert "ask again in 10 minutes" in (await world.slash("hanoi duel", opponent=world.other)).text


async def test_when_both_press_rematch_it_begins(world):
    duel = await world.slash("hanoi duel", opponent=world.other)
    await world.press(duel, "Accept", world.other)
    await world.answer(duel, right_answer(duel.text))
    await world.wait()
    result = world.posts()[-1]
    invitation = await world.press(result, "Rematch")
    assert "You both asked" in (await world.press(result, "Rematch", world.other)).text
    await world.wait()
    assert "Answer" in invitation.buttons


@pytest.mark.parametrize(("box", "wrong"), [("weights", "heavy"), ("goal", "Z")])
async def test_fix_shows_the_box_that_is_wrong_however_many_are_filled(world, box, wrong):
    options = {
        "moves": "AC",
        "matrix": "AC=2 others=1",
        "format": "{from}{to}",
        "start": "A",
        "goal": "C",
        "weights": "2",
    }
    refusal = await world.slash("hanoi check", discs=1, **{**options, box: wrong})
    fix = await world.press(refusal, "Fix")
    assert fix.boxes[box] == wrong
    assert (await world.submit(fix, **{box: options[box]})).title == "Optimal: cost 4"


async def test_a_hint_speaks_of_points_only_to_a_member_who_plays_for_them(world):
    friendly = await world.challenge(kind="shortest", minutes=30)
    ranked = await own(world, **OWN)
    assert "points" not in (await world.press(friendly, "Hint")).text
    assert "points" not in (await world.press(ranked, "Hint", world.host)).text
    assert "lowers your points" in (await world.press(ranked, "Hint")).text


async def test_after_a_forget_a_closed_post_agrees_with_its_results(world):
    post = await world.challenge(kind="total")
    for member in (world.me, world.other):
        await world.answer(post, right_answer(post.text), member)
    await world.end(post)
    await world.press(await world.slash("hanoi forget"), "Delete my data")
    await world.wait()
    assert "Solved by **1**" in post.text
    assert "Solved by 1 of the 1" in (await world.press(post, "Results", world.other)).text
    assert len(world.posts()) == 2


@pytest.mark.parametrize(
    ("text", "addresses"),
    [
        ("Read https://example.org/a_b?c=1#d, then solve.", ["https://example.org/a_b?c=1#d"]),
        ("[https://example.org](https://example.com)", ["https://example.com"]),
        ("https://example.org@example.com", []),
        ("https://exаmple.org", []),
        ("https://discord.gg/abc", []),
        ("https://example.org/**x**", []),
    ],
)
def test_a_bare_address_works_and_no_disguised_one_does(text, addresses):
    shown = escaped_but_for_addresses(text)
    assert re.findall(r"<(https?://\S+)>", shown) == addresses
    assert shown.count("://") == len(addresses)
    assert not re.search(r"(?<!\\)[\[\]]", shown)
