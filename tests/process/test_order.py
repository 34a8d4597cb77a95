"""Requests that reach the database in another order than the one in which they were sent."""

import asyncio
import signal
import socket
import time
from contextlib import aclosing, asynccontextmanager
from unittest.mock import patch

import aiohttp
import psutil
from sqlalchemy import text
from sqlalchemy.util import await_only

from bot.db.database import Database
from bot.db.engines import read_url
from tests.process.rig import Person, Reply, until
from tests.support.databases import on_each_backend
from tests.support.student import right_answer, wrong_answer

pytestmark = on_each_backend

ADMIN = Person(999, admin=True)


async def sql(rig, statement):
    def run(connection):
        result = connection.execute(text(statement))
        return [tuple(row) for row in result] if result.returns_rows else None

    async with aclosing(Database(read_url(rig.env["DATABASE_URL"]))) as database:
        return await database.write(run)


async def metrics(rig):
    async with aiohttp.request("GET", f"http://{rig.env['MONITOR_ADDRESS']}/metrics") as response:
        return await response.text()


async def delayed(rig, request):
    """Let Discord give a request its id now. Gives a function that delivers it to one process, for the reply."""
    gateway, events = rig.discord.gateway, asyncio.Queue()
    with patch.object(gateway, "dispatch", lambda event, data, _guild_id: events.put((event, data))):
        reply = asyncio.create_task(request)
        event, data = await events.get()

    async def deliver(process=0):
        rig.discord.exchanges[data["token"]].sent_at = time.perf_counter()  # the three seconds begin now
        await gateway._send(list(gateway.sockets)[process], event, data)
        return await reply

    return deliver


async def delayed_answer(rig, post, answer, who=Person()):
    return await delayed(rig, rig.submit(await rig.press(post, "Answer", who), answer, who))


async def left_by_a_crash(rig, *answers):
    """Kill the bot while these delayed answers wait in the inbox, and start it again."""
    children = psutil.Process(rig.processes[0].pid).children()
    for child in children:
        child.suspend()
    replies = [asyncio.create_task(deliver()) for deliver in answers]
    async with asyncio.timeout(40):
        while len(await sql(rig, "SELECT * FROM inbox")) < len(answers):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    rig.processes[0].kill()
    for child in children:
        child.kill()
    await rig.stop(signal.SIGKILL)
    for reply in replies:
        reply.cancel()
    await rig.start()


async def challenge_with_a_marker(rig):
    """Set a challenge, and have the process that marks answers started."""
    await rig.start()
    post = await rig.slash("hanoi challenge", ADMIN, kind="total")
    await rig.submit(await rig.press(post, "Answer"), "?")
    return post


@asynccontextmanager
async def practice_locked(rig):
    """Hold up an erasure at its last step on PostgreSQL, and every write on SQLite."""
    async with aclosing(Database(read_url(rig.env["DATABASE_URL"]))) as database, database.engine.begin() as connection:
        is_sqlite = database.url.drivername == "sqlite"
        await connection.execute(text("DELETE FROM skills" if is_sqlite else "LOCK TABLE skills"))
        yield


async def test_nothing_that_was_sent_before_forget_is_stored_after_it(rig):
    post = await challenge_with_a_marker(rig)
    with_hints = await rig.slash("hanoi challenge", ADMIN, kind="shortest")
    warning = await rig.slash("hanoi forget")
    first_answer = await delayed_answer(rig, post, right_answer(post.text))
    others = [
        await delayed(rig, rig.press(with_hints, "Hint")),
        await delayed(rig, rig.slash("hanoi practice")),
        await delayed(rig, rig.slash("hanoi challenge")),
        await delayed(rig, rig.slash("hanoi duel", opponent=Person(1))),
    ]
    async with practice_locked(rig):
        forgetting = asyncio.create_task(rig.press(warning, "Delete my data"))
        await asyncio.sleep(0.4)
        answering = asyncio.create_task(first_answer())
        await asyncio.sleep(0.4)
    assert "Your records are erased" in (await forgetting).text
    assert "did not store it" in (await answering).text
    for deliver in others:
        assert "did not store it" in (await deliver()).text
    for table in ("members", "attempts", "scores", "inbox", "hints", "skills", "drills"):
        assert await sql(rig, f"SELECT * FROM {table}") == [], table
    assert len(await sql(rig, "SELECT * FROM challenges")) == 2
    assert "You earn" in (await rig.submit(await rig.press(post, "Answer"), right_answer(post.text))).text


async def test_answers_left_by_a_crash_keep_their_place_before_answers_hints_and_a_new_season(rig):
    post = await challenge_with_a_marker(rig)
    with_hints = await rig.slash("hanoi challenge", ADMIN, kind="shortest")
    right, wrong = right_answer(post.text), wrong_answer(post.text)
    next_boxes = [await rig.press(post, "Answer", Person(number)) for number in (0, 1)]
    await left_by_a_crash(
        rig,
        await delayed_answer(rig, post, right, Person(0)),
        await delayed_answer(rig, post, wrong, Person(1)),
        await delayed_answer(rig, with_hints, right_answer(with_hints.text), Person(2)),
    )
    await rig.slash("hanoi-admin season", ADMIN, name="Spring")
    assert "solved this one already" in (await rig.submit(next_boxes[0], wrong, Person(0))).text
    assert "Solved on attempt 2" in (await rig.submit(next_boxes[1], right, Person(1))).text
    assert "solved this one already" in (await rig.press(with_hints, "Hint", Person(2))).text
    made = await sql(rig, "SELECT number, points, season FROM attempts ORDER BY arrival")
    assert made == [(1, 20, 0), (1, 0, 0), (1, 20, 0), (2, 16, 1)]


async def test_one_player_is_told_of_a_win_when_two_processes_have_an_answer_each(rig):
    await rig.start()
    post = await rig.press(await rig.slash("hanoi duel", opponent=Person(1)), "Accept", Person(1))
    earlier = await delayed_answer(rig, post, right_answer(post.text), Person(0))
    later = await delayed_answer(rig, post, right_answer(post.text), Person(1))
    await until(lambda: rig.discord.posts)  # the ping for the challenger
    await rig.start()
    assert "You win the duel" in (await later(process=1)).text
    assert "your opponent's best answer reached me first" in (await earlier(process=0)).text
    await until(lambda: any("**Member 1** wins" in Reply(message).text for message in rig.discord.posts))
    assert await sql(rig, "SELECT duel FROM challenges") == [("opponent won",)]


async def test_an_answer_that_cannot_be_stored_is_set_aside_and_counts_once_that_is_mended(rig):
    with socket.create_server(("127.0.0.1", 0)) as free:
        rig.env["MONITOR_ADDRESS"] = f"127.0.0.1:{free.getsockname()[1]}"
    post = await challenge_with_a_marker(rig)
    await rig.submit(await rig.press(post, "Answer", Person(1)), wrong_answer(post.text), Person(1))
    await sql(rig, "CREATE UNIQUE INDEX fault ON attempts (grade)")  # so no other answer can be wrong
    await left_by_a_crash(
        rig,
        await delayed_answer(rig, post, wrong_answer(post.text), Person(2)),
        await delayed_answer(rig, post, right_answer(post.text), Person(3)),
    )
    await rig.press(await rig.press(post, "End now", ADMIN), "End now", ADMIN)
    assert "Export" in (await rig.slash("hanoi-admin export", ADMIN)).text
    assert "Member 3,20,20" in rig.discord.uploads["grades.csv"].decode()
    await until(lambda: rig.discord.posts)
    assert await sql(rig, "SELECT name FROM inbox WHERE set_aside") == [("Member 2",)]
    assert "is set aside" in rig.log
    async with asyncio.timeout(40):
        while "hanoi_answers_set_aside 1.0" not in await metrics(rig):  # noqa: ASYNC110
            await asyncio.sleep(0.2)

    await sql(rig, "DROP INDEX fault")
    await sql(rig, "UPDATE inbox SET arrived_at = arrived_at - 10")
    await rig.stop(signal.SIGKILL)
    (rig.folder / "log").write_text("")  # that error was expected
    await rig.start()
    async with asyncio.timeout(40):
        while await sql(rig, "SELECT * FROM inbox"):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    assert len(await sql(rig, "SELECT * FROM attempts")) == 3


async def test_a_read_sees_one_moment_while_another_process_takes_an_answer(rig):
    post = await challenge_with_a_marker(rig)
    box, loop = await rig.press(post, "Answer"), asyncio.get_running_loop()

    def count_before_and_after_an_answer(connection):
        count = text("SELECT COUNT(*) FROM attempts")
        before = connection.scalar(count)
        await_only(loop.create_task(rig.submit(box, right_answer(post.text))))
        return before, connection.scalar(count)

    async with aclosing(Database(read_url(rig.env["DATABASE_URL"]))) as database:
        assert await database.with_timeout(40).read(count_before_and_after_an_answer) == (0, 0)
    assert len(await sql(rig, "SELECT * FROM attempts")) == 1
