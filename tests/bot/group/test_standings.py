import csv
import io
import re
from datetime import timedelta

from PIL import Image

from tests.support.challenges import own
from tests.support.databases import on_each_backend
from tests.support.student import right_answer, wrong_answer

pytestmark = on_each_backend


async def test_a_past_season_is_on_the_leaderboard_and_in_the_export(world):
    for name, difficulty in ((None, "easy"), ("Autumn", "medium"), ("Winter", "hard")):
        if name:
            await world.slash("hanoi-admin season", world.host, name=name)
        post = await world.challenge(difficulty=difficulty)
        await world.answer(post, right_answer(post.text))
    offered = await world.me.autocomplete(world.channel, "hanoi leaderboard", "season", "")
    assert [(await world.board(season=choice["value"]))[0][2] for choice in offered] == [30, 20, 10]
    assert [(await world.board(season=choice["name"]))[0][2] for choice in offered] == [30, 20, 10]
    assert await world.board(season="autumn") == [(1, "student1", 20)]
    assert "no season of that name" in (await world.slash("hanoi leaderboard", season="Spring")).text
    (row,) = csv.DictReader(
        io.StringIO((await world.slash("hanoi-admin export", world.host)).files["members.csv"].decode("utf-8-sig"))
    )
    assert list(row.items())[2:] == [
        *(("season_points", "30"), ("all_time_points", "60"), ("solved", "3"), ("attempts", "3")),
        *(("before season 1", "10"), ("season 1: Autumn", "20"), ("season 2: Winter", "30")),
    ]


async def test_a_member_hides_and_comes_back_with_their_points(world):
    post = await world.challenge()
    stats = await world.press(await world.slash("hanoi stats"), "Hide me")
    for who in (world.me, world.other):
        await world.answer(post, right_answer(post.text), who)
    await world.end(post)
    assert "`1` A hidden member\n`2` student2" in world.posts()[-1].text
    assert await world.board() == [(1, "student2", 20)]
    assert "is hidden" in (await world.slash("hanoi stats", world.other, member=world.me)).text
    await world.press(stats, "Show me again")
    (choice,) = await world.host.autocomplete(world.channel, "hanoi-admin hide", "member", "ENT2")
    await world.slash("hanoi-admin hide", world.host, member=choice["value"])
    assert "is hidden" in (await world.slash("hanoi-admin hide", world.host, member=choice["name"])).text
    assert await world.board() == [(1, "student1", 20)]


async def test_stats_link_to_the_open_challenges_not_yet_solved(world):
    solved, tried, closed = [await world.challenge() for _ in range(3)]
    await world.answer(solved, right_answer(solved.text))
    await world.answer(tried, wrong_answer(tried.text))
    await world.end(closed)
    links = re.findall(r"\[(.+?)\]\((.+?)\)", (await world.slash("hanoi stats")).text)
    assert links == [
        ("Challenge 2", f"https://discord.com/channels/{world.guild.id}/{world.channel.id}/{tried.handle.id}")
    ]


async def test_the_report_covers_closed_challenges_and_follows_a_forgetting(world, monkeypatch):
    """Each letter is a challenge: R right; W wrong; D the total with no detour; - absent. The last stays open."""
    habits = ["RRRRR", "DWWWR", "R----", "DR--W", "----R"]
    assert "This season has none" in (await world.slash("hanoi-admin report", world.host)).text
    for at in range(5):
        post = (
            await own(world, kind="total", discs=3, matrix="0 3 700; 41 0 5; 2 90 0")
            if at == 0
            else await world.challenge(kind="shortest")
        )
        answers = {"R": right_answer(post.text), "W": wrong_answer(post.text), "D": str(no_detour(3, 0, 2))}
        for who, habit in zip(world.members, habits, strict=True):
            if habit[at] != "-":
                await world.answer(post, answers[habit[at]], who)
        if at < 4:
            await world.end(post)
        world.now += timedelta(hours=1)
    report = await world.slash("hanoi-admin report", world.host)
    values = [field.value.replace("makes an illegal move", "stops before the goal") for field in report.embed.fields]
    assert values == [  # the wrong answer is AB, which may or may not be legal
        "Finding the fewest moves: **57%** (4 of 7)\nWorking out a total: **50%** (2 of 4)",
        "2 × never trying the detour: `/hanoi learn lesson:9`, Direct or detour",
        "**student2**, on *Challenge 4*: stops before the goal",
        "**student3**, who last answered *Challenge 1*",
    ]
    chart = Image.open(io.BytesIO(report.files["report.png"]))
    bars = [[chart.getpixel((x, 88 + 58 * at)) for x in range(16, 584)] for at in range(4)]
    lengths = [(sum(p[2] > 100 for p in bar) / 142, sum(p[1] > 200 for p in bar) / 142) for bar in bars]
    assert [(round(tried), round(solved)) for tried, solved in lengths] == [(4, 2), (3, 2), (2, 1), (2, 1)]
    await world.press(await world.slash("hanoi forget", world.other), "Delete my data", world.other)
    monkeypatch.setattr("bot.group.reports.commands.mistakes_in", None)  # nothing is tallied again
    again = await world.slash("hanoi-admin report", world.host)
    assert again.private
    assert "1 × never trying the detour" in again.text
    assert "student2" not in again.text


def no_detour(n, a, b):
    return n and no_detour(n - 1, a, 3 - a - b) + ((0, 3, 700), (41, 0, 5), (2, 90, 0))[a][b] + no_detour(
        n - 1, 3 - a - b, b
    )


async def test_stats_works_in_a_direct_message(world):
    user = world.env.create_user("alone")
    assert world.seen(await user.slash("hanoi stats")).title == "Stats: alone"


async def test_servers_do_not_share_standings(world):
    guild, elsewhere, _, _ = world.server("Another group")
    post = await world.challenge()
    await world.answer(post, right_answer(post.text))
    me_there = guild.add_member(world.me.user)
    assert await world.board(me_there, elsewhere) == []
    assert "0 all time" in (await world.slash("hanoi stats", me_there, elsewhere)).text


async def test_the_leaderboard_pages_and_shows_ties_and_the_askers_place(world):
    post = await world.challenge(kind="total")
    crowd = [world.guild.add_member(world.env.create_user(f"u{n}"), nick=f"`x` {n:02}") for n in range(11)]
    await world.answer(post, "1")
    for who in (*crowd, world.me):
        await world.answer(post, right_answer(post.text), who)
    board = await world.slash("hanoi leaderboard", public=True)
    assert not board.private
    assert board.text.count("`#1` \\`x\\`") == 10
    assert "Your place" not in board.text
    assert (await world.slash("hanoi leaderboard")).embed.fields[0].value == "`#12` student1 · **16**"
    copy = await world.press(board, "Next", crowd[0])
    assert (copy.private, "`#12` student1" in copy.embed.description, "page 1 of 2" in board.text) == (True,) * 3


async def test_a_season_starts_afresh_and_deletes_nothing(world):
    post = await world.challenge()
    await world.answer(post, right_answer(post.text))
    await world.slash("hanoi-admin season", world.host, name="**Spring**")
    await world.answer(post, right_answer(post.text), world.other)
    board = await world.slash("hanoi leaderboard")
    assert board.private
    assert board.title == "Leaderboard: \\*\\*Spring\\*\\*"
    assert await world.board() == [(1, "student2", 20)]
    assert await world.board(period="all") == [(1, "student1", 20), (1, "student2", 20)]
    assert "0 this season · 20 all time" in (await world.slash("hanoi stats", world.other, member=world.me)).text


async def test_the_export_is_safe_in_a_spreadsheet(world):
    sly = world.guild.add_member(world.env.create_user("sly"), nick='=1+1,"é"')
    post = await world.challenge(kind="total", title="@title")
    await world.answer(post, "5", sly)
    await world.answer(post, right_answer(post.text), sly)

    async def sheets():
        reply = await world.slash("hanoi-admin export", world.host)
        assert reply.private
        return [
            list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
            for data in (reply.files["members.csv"], reply.files["attempts.csv"])
        ]

    assert {row["answer"] for row in (await sheets())[1]} == {"(hidden while open)"}
    await world.wait(days=1)
    (member,), (first, second) = await sheets()
    assert list(member.values()) == [str(sly.id), '\'=1+1,"é"', "16", "16", "1", "2"]
    assert (first["answer"], first["title"], first["time"]) == ("5", "'@title", "2027-03-22T08:00:00Z")
    assert (second["user_id"], second["grade"], second["points"]) == (str(sly.id), "correct", "16")
