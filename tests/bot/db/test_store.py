import asyncio
from contextlib import aclosing
from datetime import time, timedelta
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import inspect, text

from bot.db import erasures, guilds, notices, schema
from bot.db.copying import copy_database
from bot.db.database import Database
from bot.db.engines import read_url
from bot.db.tables import metadata
from bot.errors import RefusalError, SettingError, StartError
from bot.features.practice import store as practice
from bot.features.practice.rules import choose
from bot.group.challenges import generating
from bot.group.challenges.rules import Arrival, Terms
from bot.group.challenges.store import attempts, challenges, inbox, tallies
from bot.group.meetings.store import meetings
from bot.group.meetings.story import Exercise
from bot.group.plan import store as plan
from bot.group.plan.plan_file import read_row
from bot.group.posting import outbox
from bot.group.privacy import store as erasure
from bot.group.reports.store import report
from bot.group.reports.store.export import export
from bot.group.schedule import store as schedules
from bot.group.schedule.rules import Change
from bot.tasks.marks import Mark
from bot.tasks.members import Member
from bot.tasks.task import Kind
from solver.engine.plan import plan_for
from solver.engine.verdict import Grade
from tests.support.databases import contents, empty_database, on_each_backend
from tests.support.records import HOST, NOW, STUDENT, record

pytestmark = on_each_backend

WRONG = Mark(Grade.UNFINISHED, "AB")


@pytest.fixture
async def database(database_url):
    async with aclosing(Database(read_url(database_url))) as database:
        await database.open()
        yield database


@pytest.fixture
async def challenge(database):
    return await generating.write(database, challenges.create, HOST, 5, Kind.shortest, Terms(title="é 😀"), NOW)


def layout(connection):
    """Every column with its type and default, and every key and index, in any order."""
    found = inspect(connection)
    parts = found.get_columns, found.get_foreign_keys, found.get_indexes, found.get_unique_constraints
    tables = {
        name: [*(sorted(map(repr, part(name))) for part in parts), found.get_pk_constraint(name)]
        for name in set(found.get_table_names()) - {"alembic_version"}
    }
    return tables, connection.execute(text("SELECT * FROM alembic_version")).all()


def made_again_by_the_migrations(connection):
    metadata.drop_all(connection)
    connection.execute(text("DROP TABLE alembic_version"))
    schema.migrate(connection, "head")


async def test_a_new_database_is_just_what_the_migrations_would_make(database):
    new = await database.read(layout)
    await database.write(made_again_by_the_migrations)
    assert new[0].keys() == metadata.tables.keys()
    assert await database.read(layout) == new


async def test_processes_that_start_together_migrate_once(database_url, caplog):
    caplog.set_level("INFO", "bot")
    databases = [Database(read_url(database_url)) for _ in range(3)]
    await asyncio.gather(*(database.open() for database in databases))
    await asyncio.gather(*(database.aclose() for database in databases))
    assert caplog.messages.count("Migrated the database") == 1


async def test_a_newer_database_is_refused_untouched(database, challenge, tmp_path):
    await database.write(lambda c: c.execute(text("UPDATE alembic_version SET version_num = '9999'")))
    rows = await database.read(contents)
    await database.aclose()
    files = [file.read_bytes() for file in tmp_path.glob("*.db")]
    async with aclosing(Database(database.url)) as again:
        with pytest.raises(SettingError, match="newer version"):
            await again.open()
        assert await again.read(contents) == rows
    assert [file.read_bytes() for file in tmp_path.glob("*.db")] == files


async def test_an_attempt_counts_once_however_often_it_is_delivered(database, challenge):
    deliveries = (database.write(record, STUDENT, challenge.id, 77, WRONG, NOW) for _ in range(6))
    assert {receipt.attempt.number for receipt in await asyncio.gather(*deliveries)} == {1}
    assert [attempt.name for attempt in await database.read(attempts.of, challenge.id)] == [STUDENT.name]


async def test_a_rush_from_two_processes_gets_five_attempts(database, challenge):
    async with aclosing(Database(database.url)) as twin:
        rush = [
            (database, twin)[n % 2].write(record, STUDENT, challenge.id, n, Mark(Grade.ILLEGAL, "AB " * (n + 1)), NOW)
            for n in range(9)
        ]
        outcomes = await asyncio.gather(*rush, return_exceptions=True)
    assert sorted(one.attempt.number for one in outcomes if not isinstance(one, RefusalError)) == [1, 2, 3, 4, 5]


async def test_a_challenge_cannot_be_reached_from_another_server(database, challenge):
    with pytest.raises(RefusalError, match="no longer have"):
        await database.write(record, Member(9, 2, "stranger"), challenge.id, 1, WRONG, NOW)


async def test_admin_queries_check_for_themselves_who_asks(database):
    schedule = Change(5, time(9))
    for query, *rest in (
        (guilds.start_season, "x", NOW),
        (guilds.set_organisers, 1),
        (schedules.turn_off,),
        (export, None, NOW, print),
        (report.untallied, None),
        (plan.outlook,),
        (plan.remove, 1, NOW),
        (plan.add_draft, 1),
    ):
        with pytest.raises(RefusalError, match="Manage Server"):
            await database.write(query, STUDENT, *rest)
    with pytest.raises(RefusalError, match="Manage Server"):
        await generating.write(database, schedules.save, STUDENT, schedule, NOW)


async def test_a_chore_is_claimed_by_one_and_offered_again_later(database):
    await generating.write(database, schedules.save, HOST, Change(5, time(9)), NOW)
    claims = await asyncio.gather(*(generating.write(database, outbox.claim, HOST.guild_id, NOW) for _ in range(4)))
    assert [chore.is_retry for chore in claims if chore] == [False]
    assert (await generating.write(database, outbox.claim, HOST.guild_id, NOW + timedelta(seconds=10))).is_retry


@pytest.mark.parametrize(("planned_again", "titles"), [(False, ["First", "Second"]), (True, ["Second", "First again"])])
async def test_a_puzzle_that_never_went_out_is_in_the_plan_once(database, planned_again, titles):
    rows = [read_row(2, {"title": "First", "discs": "3"}), read_row(3, {"title": "Second", "discs": "4"})]
    await database.write(plan.add_rows, HOST, rows, 1, NOW)
    await generating.write(database, schedules.save, HOST, Change(5, time(9)), NOW)
    failing = await generating.write(database, outbox.claim, HOST.guild_id, NOW)
    if planned_again:
        await database.write(plan.add_rows, HOST, [rows[0]._replace(title="First again")], 2, NOW)
    await database.write(outbox.drop, failing)
    assert [puzzle.title for puzzle in await database.read(plan.whole_term, HOST)] == titles


async def test_results_go_out_before_a_count_of_solvers(database, challenge):
    later = await generating.write(database, challenges.create, HOST, 5, Kind.total, Terms(), NOW)
    await database.write(record, STUDENT, challenge.id, 1, Mark(Grade.CORRECT, "AB"), NOW)
    await database.write(challenges.end, HOST, later.id, 1, NOW)
    claims = [await generating.write(database, outbox.claim, HOST.guild_id, NOW) for _ in range(2)]
    assert [claim.challenge.id for claim in claims] == [later.id, challenge.id]


async def test_a_busy_post_is_edited_twice_a_minute(database, challenge):
    edits = []
    for second in range(100):
        now, solver = NOW + timedelta(seconds=second), Member(HOST.guild_id, second, "student")
        await database.write(record, solver, challenge.id, second, Mark(Grade.CORRECT, "AB"), now)
        if pending := await generating.write(database, outbox.claim, HOST.guild_id, now):
            await database.write(outbox.redrawn, pending)
            edits.append(second)
    assert edits == [*range(10), 40, 71]


async def test_a_server_that_invites_the_bot_back_keeps_its_data(database, challenge):
    for days, present in ((0, False), (20, True), (40, False), (69, False), (90, None)):
        assert await database.write(erasure.sweep, lambda _, p=present: p, NOW + timedelta(days=days)) == 0
    assert await database.write(erasure.sweep, lambda _: False, NOW + timedelta(days=70)) == 1
    assert not any((await database.read(contents)).values())


async def test_a_copy_has_every_row_there_and_back(database, challenge, backend, tmp_path):
    await database.write(guilds.start_season, HOST, "Spring", NOW)
    await generating.write(database, schedules.save, HOST, Change(5, time(9), ZoneInfo("Asia/Tokyo")), NOW)
    await database.write(record, STUDENT, challenge.id, 77, WRONG, NOW)
    await database.write(attempts.take_opening_hint, STUDENT, challenge.id, plan_for(challenge.task.puzzle), 78, NOW)
    await database.write(attempts.progress, HOST, challenge.id, NOW, agreed=0)
    outlook = await database.read(practice.outlook, STUDENT.id, None, None)
    await database.write(practice.serve, STUDENT.id, choose(outlook, 5))
    await database.write(tallies.make, HOST.guild_id, challenge.id, {})
    await database.write(inbox.receive, Arrival(79, NOW, STUDENT, challenge.id, 79, "AC"))
    await database.write(erasures.begin, 3, 80, NOW)
    await database.write(notices.set_for, HOST.guild_id, challenge.id, 5, NOW)
    agenda = meetings.Agenda(None, 3, [Exercise(challenge.task, "A round", None)], pars=[7])
    meeting = await database.write(meetings.create, HOST, 5, agenda, NOW)
    await database.write(meetings.join, STUDENT, meeting.id, NOW)
    rows, backup = await database.read(contents), read_url(f"sqlite:///{tmp_path}/new folder/backup.db")
    assert all(rows.values())
    assert await copy_database(database.url, backup) == sum(map(len, rows.values()))
    async with empty_database(backend, tmp_path / "restored") as url, aclosing(Database(read_url(url))) as restored:
        await copy_database(backup, restored.url)
        assert await restored.read(contents) == rows
    with pytest.raises(SettingError, match="already holds data"):
        await copy_database(backup, database.url)


async def test_a_database_that_cannot_be_opened_is_one_sentence(database_url, backend, tmp_path):
    (tmp_path / "hanoi.db").write_text("not a database " * 99)
    url = read_url(database_url) if backend == "sqlite" else read_url(database_url).set(password="hunter2")
    async with aclosing(Database(url)) as database:
        with pytest.raises(StartError, match=r"^The database in DATABASE_URL cannot be [^\n]+\.$") as raised:
            await database.open()
    assert "hunter2" not in str(raised.value)
