"""Faults tried on the real process: nothing acknowledged is lost, and nothing is posted twice."""

import asyncio
import signal
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import make_url

from tests.process import payloads
from tests.process.rig import HERE, Person, Reply, until
from tests.process.stand_in import RefusedError
from tests.support.databases import on_each_backend, on_postgres
from tests.support.processes import ADMIN, stored
from tests.support.student import right_answer

COST = {"discs": 3, "matrix": "0 1 2; 2 0 1; 3 2 0"}


async def daily(rig, guild=0):
    return await rig.slash("hanoi-admin daily", Person(999, guild, admin=True), channel=HERE, time="0:00")


async def settled(rig):
    """Wait until every challenge is known to be in its channel."""
    async with asyncio.timeout(40):
        while any("unsent" in row for row in await stored(rig, "challenges")):  # noqa: ASYNC110
            await asyncio.sleep(0.1)


async def crowd_answers(rig, size=50):
    """Everyone opens the box; then everyone submits at once."""
    post, people = await rig.slash("hanoi challenge", ADMIN), [Person(n) for n in range(size)]
    modals, text = await asyncio.gather(*(rig.press(post, "Answer", who) for who in people)), right_answer(post.text)
    return post, [asyncio.create_task(rig.submit(modal, text, who)) for modal, who in zip(modals, people, strict=True)]


@on_each_backend
async def test_fifty_answers_at_once_all_count_and_outlive_a_kill(rig):
    await rig.start()
    post, answers = await crowd_answers(rig)
    assert all(reply.text.startswith("Correct") for reply in await asyncio.gather(*answers))
    await rig.restart()
    assert "50 members" in (await rig.slash("hanoi leaderboard")).text
    await until(lambda: "Solved by **50**" in Reply(rig.discord.messages[post.message["id"]]).text)


@on_each_backend
async def test_a_kill_amid_answers_loses_none_that_got_a_verdict(rig):
    await rig.start()
    _, answers = await crowd_answers(rig)
    await asyncio.wait(answers, return_when=asyncio.FIRST_COMPLETED)
    await rig.restart()
    told = [number for number, answer in enumerate(answers) if not answer.cancel()]
    assert told
    for number in told:
        assert "20 all time" in (await rig.slash("hanoi stats", Person(number))).text


@pytest.mark.parametrize("point", ["before", "after"])
async def test_a_kill_amid_the_daily_post_leaves_exactly_one(rig, point):
    rig.discord.stall = point
    await rig.start()
    await daily(rig)
    await rig.discord.stalled.wait()
    await rig.stop(signal.SIGKILL)
    rig.discord.stall = None
    rig.discord.nonces.clear()
    await rig.start()
    await settled(rig)
    assert len(rig.discord.posts) == 1


async def test_a_kill_amid_the_results_leaves_exactly_one(rig):
    rig.discord.stall = "after"
    await rig.start()
    await rig.press(await rig.slash("hanoi challenge", ADMIN, ranked=False), "End now", ADMIN)
    await rig.discord.stalled.wait()
    rig.discord.stall = None
    rig.discord.nonces.clear()
    await rig.restart()
    async with asyncio.timeout(40):
        while "closed" not in (await stored(rig, "challenges"))[0]:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    assert len(rig.discord.posts) == 1


async def test_sigterm_finishes_the_work_in_hand(rig):
    await rig.start()
    page = await rig.slash("hanoi moves", discs=7)
    films = [asyncio.create_task(rig.press(page, "Animate", Person(n))) for n in range(3)]
    _, answers = await crowd_answers(rig, 20)
    await asyncio.wait(answers, return_when=asyncio.FIRST_COMPLETED)
    assert await rig.stop() == [0]
    assert all(task.done() for task in (*films, *answers))
    assert all(film.result().message["attachments"] for film in films)
    assert len(await stored(rig, "attempts")) == 20


async def test_a_dropped_gateway_is_resumed_and_a_replayed_answer_counts_once(rig):
    await rig.start()
    await daily(rig)
    await settled(rig)
    verdict = await rig.submit(await rig.press(Reply(rig.discord.posts[0]), "Answer"), "AB")
    await rig.discord.gateway.drop()
    await until(lambda: rig.discord.gateway.sockets)
    await rig.discord.gateway.dispatch("INTERACTION_CREATE", verdict.exchange.payload, rig.discord.guild_ids[0])
    assert "15 moves" in (await rig.slash("hanoi moves", discs=4)).text
    assert (rig.discord.gateway.resumes, len(rig.discord.posts), len(await stored(rig, "attempts"))) == (1, 1, 1)


async def test_refusals_from_discord_pause_or_delay_one_server_only(rig):
    rig.discord.guild_ids += [rig.discord.guild_ids[-1] + (n << 22) for n in (1, 2, 3)]
    errors = [
        RefusedError(403, 50001),
        RefusedError(404, 10003),
        RefusedError(429, times=6),
        RefusedError(500, times=2),
    ]
    rig.discord.refusals = {guild + 1: error for guild, error in zip(rig.discord.guild_ids, errors, strict=False)}
    await rig.start()
    for guild in range(5):
        await daily(rig, guild)
    await until(lambda: len(rig.discord.posts) == 3)
    assert sorted(int(post["channel_id"]) - 1 for post in rig.discord.posts) == rig.discord.guild_ids[2:]
    replies = [await rig.slash("hanoi-admin season", Person(1, guild, True), name="x") for guild in range(5)]
    assert ["paused" in reply.text for reply in replies] == [True, True, False, False, False]


@pytest.mark.parametrize("status", [429, 500])
async def test_a_reply_that_discord_drops_once_is_sent_again(rig, status):
    await rig.start()
    rig.discord.refusals["callback"] = RefusedError(status, times=1)
    assert (await rig.slash("hanoi moves", discs=4)).message["attachments"][0]["size"] > 0


async def test_a_challenge_whose_response_was_lost_stays_open(rig):
    await rig.start()
    rig.discord.loses_a_response = True
    post = await rig.slash("hanoi challenge", ADMIN)
    await until(lambda: "/hanoi challenge" in rig.log)
    assert (await rig.submit(await rig.press(post, "Answer"), right_answer(post.text))).text.startswith("Correct")
    assert rig.discord.faults.pop() == "acknowledged twice"  # by discord.py's own retry


async def outage(rig, begin, end):
    """Solving goes on, the answer is kept for Fix, and it counts as the first attempt afterwards."""
    await rig.start()
    post = await rig.slash("hanoi challenge", ADMIN, discs=3, matrix="0 1 20; 2 0 1; 3 2 0")
    post = await rig.press(post, "Post", ADMIN)
    modal = await rig.press(post, "Answer")
    await rig.slash("hanoi stats")
    begin()
    answering = asyncio.create_task(rig.submit(modal, right_answer(post.text)))
    assert "Minimum cost: 12" in (await rig.slash("hanoi cost", **COST)).text
    assert "not saved" in (await rig.slash("hanoi challenge", ADMIN)).text
    assert "not answering, so that was not saved" in (refusal := await answering).text
    end()
    assert "20 points" in (await rig.submit(await rig.press(refusal, "Fix"), right_answer(post.text))).text
    await rig.press(await rig.press(post, "End now", ADMIN), "End now", ADMIN)
    await until(lambda: rig.discord.posts)
    assert len(await stored(rig, "challenges")) == 1


async def test_a_locked_database(rig):
    with closing(sqlite3.connect(rig.folder / "hanoi.db", isolation_level=None)) as other:
        await outage(rig, lambda: other.execute("BEGIN EXCLUSIVE"), other.rollback)


@on_postgres
@pytest.mark.parametrize("how", ["cut", "silent"])
async def test_a_database_that_goes_away_and_comes_back(rig, how):
    url, up, links = make_url(rig.env["DATABASE_URL"]), asyncio.Event(), []

    async def pipe(reader, writer):
        with closing(writer):
            while data := await reader.read(65536):
                await up.wait()
                writer.write(data)

    async def relay(reader, writer):
        if how == "cut" and not up.is_set():
            return writer.close()
        links.append(writer)
        far_reader, far_writer = await asyncio.open_connection(url.host, url.port)
        return await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer), return_exceptions=True)

    def begin():
        up.clear()
        for link in links if how == "cut" else ():
            link.close()

    up.set()
    server = await asyncio.start_server(relay, "127.0.0.1", 0)
    rig.env["DATABASE_URL"] = url.set(port=server.sockets[0].getsockname()[1]).render_as_string(hide_password=False)
    await outage(rig, begin, up.set)
    assert await rig.stop() == [0]
    server.close()
    assert url.password not in rig.log


@on_postgres
async def test_two_processes_share_the_servers_and_migrate_once(rig):
    await rig.start({"SHARD_COUNT": "2", "SHARD_IDS": "0"}, {"SHARD_COUNT": "2", "SHARD_IDS": "1"})
    await asyncio.gather(daily(rig, 0), daily(rig, 1))
    await settled(rig)
    assert (len({post["channel_id"] for post in rig.discord.posts}), len(rig.discord.posts)) == (2, 2)
    assert rig.log.count("Migrated the database") == 1
    assert all(removed_at is None for _, _, removed_at, *_ in await stored(rig, "guilds"))


@on_each_backend
async def test_two_processes_on_one_shard_post_and_count_once(rig):
    rig.discord.guild_ids += [rig.discord.guild_ids[-1] + (n << 22) for n in range(1, 29)]
    rig.discord.honours_nonces = False
    await rig.start({}, {})
    await asyncio.gather(*(daily(rig, guild) for guild in range(30)))
    await settled(rig)
    post = await rig.slash("hanoi challenge", ADMIN, kind="total")
    await rig.submit(await rig.press(post, "Answer"), "12")
    assert await rig.stop() == [0, 0]
    assert (len(rig.discord.posts), len(await stored(rig, "attempts"))) == (30, 1)
    assert sum("open" in row for row in await stored(rig, "challenges")) == 31
    assert set(rig.discord.faults) == {"acknowledged twice"}  # both hear each interaction, and the slower is told so
    rig.discord.faults.clear()


async def test_two_presses_of_hint_at_once_cost_one(rig):
    await rig.start()
    post = await rig.slash("hanoi challenge", ADMIN, kind="shortest")
    replies = await asyncio.gather(rig.press(post, "Hint"), rig.press(post, "Hint"))
    assert ["had 1 hint." in reply.text for reply in replies] == [True, True]


@on_postgres
async def test_an_answer_whose_commit_got_no_reply_is_in_doubt_and_counts_once(rig):
    url, cutting = make_url(rig.env["DATABASE_URL"]), asyncio.Event()

    async def pipe(reader, writer, back):
        with closing(writer):
            inserted = False
            while data := await reader.read(65536):
                inserted |= b"INSERT INTO attempts" in data
                writer.write(data)
                if inserted and b"COMMIT" in data and not cutting.is_set():
                    cutting.set()
                    return back.close()
            return None

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(url.host, url.port)
        await asyncio.gather(pipe(reader, far_writer, writer), pipe(far_reader, writer, writer), return_exceptions=True)

    server = await asyncio.start_server(relay, "127.0.0.1", 0)
    near = url.set(port=server.sockets[0].getsockname()[1], query={"sslmode": "disable"})
    await rig.start({"DATABASE_URL": near.render_as_string(hide_password=False)})
    doubt = await rig.submit(await rig.press(await rig.slash("hanoi challenge", ADMIN, kind="total"), "Answer"), "1")
    assert "I have saved your answer" in doubt.text
    assert "4 attempts left" in (await rig.submit(await rig.press(doubt, "Fix"), "1")).text
    assert len(await stored(rig, "attempts")) == 1
    server.close()


async def test_a_removal_while_the_gateway_was_away_is_noticed(rig):
    await rig.start()
    await asyncio.gather(*(rig.slash("hanoi challenge", Person(guild=guild)) for guild in (0, 1)))
    await asyncio.sleep(3)  # discord.py waits this long for more servers before it calls a session ready
    gone = rig.discord.guild_ids.pop()
    await rig.discord.gateway.end_sessions()
    async with asyncio.timeout(40):
        while not (removed := [row[0] for row in await stored(rig, "guilds") if row[2]]):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    assert removed == [gone]


async def test_an_install_without_the_bot_scope_is_named(rig):
    await rig.start()
    await asyncio.sleep(3)
    rig.discord.guild_ids.append(rig.discord.guild_ids[-1] + (1 << 22))
    for reply in (await rig.slash("hanoi challenge", Person(guild=2)), await daily(rig, 2)):
        assert "not a member of the server" in reply.text
        assert "scope=bot" in reply.text


async def test_a_private_thread_that_the_bot_is_not_in_is_refused(rig, monkeypatch):
    await rig.start()
    text_channel = payloads.channel
    details = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01T00:00:00+00:00"}
    thread = {"id": "77", "type": 12, "parent_id": "1", "owner_id": "1", "message_count": 0, "member_count": 1}
    monkeypatch.setattr(payloads, "channel", lambda guild: text_channel(guild) | thread | {"thread_metadata": details})
    assert "not in this private thread" in (await rig.slash("hanoi challenge", ADMIN)).text


@on_each_backend
async def test_a_planned_puzzle_is_posted_once_across_a_kill_and_two_processes(rig):
    await rig.start()
    for discs in (3, 4):
        await rig.press(
            await rig.slash("hanoi challenge", ADMIN, discs=discs, title=f"Plan {discs}"), "Add to plan", ADMIN
        )
    rig.discord.stall, rig.discord.honours_nonces = "after", False
    await daily(rig)
    await rig.discord.stalled.wait()
    await rig.stop(signal.SIGKILL)
    rig.discord.stall = None
    await rig.start({}, {})
    await settled(rig)
    assert [Reply(post).text.split("\n")[0] for post in rig.discord.posts] == ["Plan 3"]
    assert sum("planned" in row for row in await stored(rig, "challenges")) == 1
