"""What a released version stored opens whole, and a migration that fails leaves it as it was."""

import shutil
import sqlite3
from contextlib import aclosing, closing
from datetime import date
from pathlib import Path

import pytest
from sqlalchemy import MetaData, select, text
from sqlalchemy.exc import DBAPIError

from bot.db import schema
from bot.db.database import Database
from bot.db.engines import engine_for, read_url
from bot.errors import SettingError, StartError
from bot.group.challenges.store import challenges, markers, tallies
from bot.group.reports.store import report
from bot.tasks.members import Member
from solver.notation.puzzles import read_puzzle
from tests.support.databases import on_each_backend, on_postgres

_CHALLENGE = {"guild_id": 1, "channel_id": 2, "kind": "shortest", "difficulty": "hard", "seed": 3, "start": "000"}
_CHALLENGE |= {"goal": "222", "matrix": "0 1 1; 1 0 1; 1 1 0", "step": 0, "fingerprint": "f", "ranked": True}
_CHALLENGE |= {"state": "open", "opens_at": 10, "closes_at": 20, "tries": 0, "title": "é 😀"}
_ATTEMPT = {
    "guild_id": 1,
    "challenge_id": 7,
    "answer": "AC",
    "grade": "over par",
    "hints": 0,
    "season": 1,
    "made_at": 15,
}
RELEASED = {
    "guilds": [{"id": 1, "organiser_role_id": 1 << 60}],
    "seasons": [{"guild_id": 1, "number": 1, "name": "Spring", "started_at": 5}],
    "schedules": [
        {
            "guild_id": 1,
            "channel_id": 2,
            "minute": 0,
            "zone": "Etc/GMT+2",
            "days": "03",
            "difficulty": "easy",
            "next_at": 9,
        }
    ],
    "challenges": [_CHALLENGE | {"id": 7, "number": 1, "day": date(2027, 1, 4)}],
    "members": [{"guild_id": 1, "user_id": user, "name": f"member {user}"} for user in (4, 5)],
    "attempts": [
        _ATTEMPT | {"source_id": at, "sequence": at, "user_id": user, "number": number, "points": points}
        for at, (user, number, points) in enumerate([(4, 1, 13), (5, 1, 30), (4, 2, 0), (4, 3, 18)], 1)
    ],
    "hints": [{"challenge_id": 7, "user_id": 4, "position": "000"}],
    "markers": [{"challenge_id": 7, "digest": "d"}],
}


def as_released(connection):
    schema.migrate(connection, "0001")
    (tables := MetaData()).reflect(connection)
    for name, rows in RELEASED.items():
        connection.execute(tables.tables[name].insert(), rows)


def everything(connection):
    (tables := MetaData()).reflect(connection)
    rows = {
        name: connection.execute(select(t).order_by(*t.primary_key)).mappings() for name, t in tables.tables.items()
    }
    return {name: [dict(row) for row in found] for name, found in rows.items()}


@pytest.fixture
async def released(database_url):
    """A database as the first release left it, not yet opened by this one."""
    async with aclosing(Database(read_url(database_url))) as database:
        await database.write(as_released)
        yield database


@pytest.fixture
def next_migration(tmp_path, monkeypatch):
    """Add a migration after the real ones."""

    def add(*lines):
        head, folder = max(schema._versions()), shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        source = f"from alembic import op\nrevision, down_revision = '9000', '{head}'\ndef upgrade():\n"
        (folder / "versions/9000_next.py").write_text(source + "".join(f"    {line}\n" for line in lines))
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return add


def assert_kept(before, after):
    for name in RELEASED:
        assert [{column: row[column] for column in before[name][0]} for row in after[name]] == before[name], name


@on_each_backend
async def test_a_released_database_is_upgraded_row_by_row(released):
    before = await released.read(everything)
    await released.open()
    assert_kept(before, after := await released.read(everything))
    assert [row["gain"] for row in after["attempts"]] == [13, 30, 0, 5]
    assert [(row["user_id"], row["season"], row["points"]) for row in after["scores"]] == [(4, 1, 18), (5, 1, 30)]
    assert after["challenges"][0]["season"] == 1
    assert not after["members"][0]["hidden"]
    assert (after["guilds"][0]["zone"], after["hints"][0]["shown_in"]) == ("Etc/GMT+2", 0)


def with_a_half_forgotten_member(connection):
    schema.migrate(connection, "0006")
    connection.execute(text("DELETE FROM members WHERE user_id = 5"))
    connection.execute(text("INSERT INTO tallies VALUES (7, 1, 2, 0, '{}')"))


@on_each_backend
async def test_attempts_that_outlived_their_member_are_erased(released):
    await released.write(with_a_half_forgotten_member)
    await released.open()
    after = await released.read(everything)
    assert [row["user_id"] for row in after["attempts"]] == [4, 4, 4]
    assert [row["user_id"] for row in after["scores"]] == [4]
    assert after["tallies"] == []
    assert await released.read(markers.is_friendly_for, 7, 5)
    assert not await released.read(markers.is_friendly_for, 7, 4)


@on_each_backend
@pytest.mark.parametrize(
    ("matrix", "costs"),
    [
        pytest.param("0 1 1; 1 0 1; 1 1 0", ["3", "1", None, "40"], id="classic"),
        pytest.param("0 0.5 2; 1 0 0.25; x 1 0", ["275", "200", None, None], id="decimals-and-an-unknown-route"),
    ],
)
async def test_old_routes_get_their_costs(released, matrix, costs):
    def with_routes(connection):
        connection.execute(text("UPDATE challenges SET matrix = :matrix"), {"matrix": matrix})
        connection.execute(text("UPDATE attempts SET answer = 'AB AC BC', grade = 'correct' WHERE source_id = 1"))
        connection.execute(text("UPDATE attempts SET grade = 'unfinished' WHERE source_id = 3"))
        connection.execute(text("UPDATE attempts SET answer = '40 moves, played' WHERE source_id = 4"))

    await released.write(with_routes)
    await released.open()
    assert [row["cost"] for row in (await released.read(everything))["attempts"]] == costs


@on_each_backend
@pytest.mark.parametrize(
    ("row", "import_id"),
    [
        pytest.param("state = 'draft', place = 1", 3, id="waits-for-a-decision"),
        pytest.param("state = 'planned', place = 1", None, id="planned"),
        pytest.param("state = 'draft', host_id = 4", None, id="a-hosts-draft"),
    ],
)
async def test_the_rows_of_an_import_stay_together(released, row, import_id):
    await released.write(schema.migrate, "0006")
    await released.write(lambda connection: connection.execute(text(f"UPDATE challenges SET {row}")))
    await released.open()
    assert (await released.read(everything))["challenges"][0]["import_id"] == import_id


@on_each_backend
@pytest.mark.parametrize(
    ("rating", "tries", "level"),
    [(1.0986, 0, 0), (1.6, 1, 1), (1.0, 3, 1), (0.4, 5, 0), (3.2, 9, 3), (6.0, 40, 7)],
)
async def test_a_rating_becomes_the_practice_level_that_it_stood_for(released, rating, tries, level):
    def with_a_skill(connection):
        schema.migrate(connection, "0006")
        connection.execute(text(f"INSERT INTO skills VALUES (4, 'shortest', {rating}, {tries}, 50, 'AC')"))

    await released.write(with_a_skill)
    await released.open()
    (skill,) = (await released.read(everything))["skills"]
    assert (skill["level"], skill["served"], skill["last_answer"]) == (level, 50, "AC")


def as_second_release(connection):
    schema.migrate(connection, "0004")
    connection.execute(text("UPDATE members SET hidden = true WHERE user_id = 5"))
    connection.execute(text("UPDATE challenges SET state = 'closed'"))
    connection.execute(text("INSERT INTO tallies VALUES (7, 2, 0, '{}')"))


@on_each_backend
async def test_the_second_releases_database_is_upgraded_and_gives_the_same_tallies(released):
    await released.write(as_second_release)
    before = await released.read(everything)
    await released.open()
    assert_kept(before, after := await released.read(everything))
    assert after["scores"] == before["scores"]
    assert (await released.read(challenges.get, 1, 7)).task.puzzle == read_puzzle(3)
    assert await released.read(report.untallied, Member(1, 1, "host", manager=True), None) == (1, [7])
    await released.write(tallies.make, 1, 7, {})
    assert [(one.tried, one.solved) for one in (await released.read(report.report, 1, 1)).tallies] == [(2, 0)]


@on_each_backend
async def test_rebuilding_a_table_keeps_the_rows_that_refer_to_it(released, next_migration):
    next_migration("with op.batch_alter_table('challenges') as table: table.alter_column('seed', nullable=True)")
    before = await released.read(everything)
    await released.open()
    assert_kept(before, await released.read(everything))
    await released.write(lambda connection: connection.execute(text("DELETE FROM guilds")))
    assert (await released.read(everything))["attempts"] == []  # so foreign keys are on again


@on_each_backend
@pytest.mark.parametrize("fault", ["SELECT nothing FROM guilds", "UPDATE attempts SET challenge_id = 8"])
async def test_a_failed_migration_changes_nothing(released, next_migration, fault):
    next_migration("op.execute('DELETE FROM hints')", f"op.execute('{fault}')")
    before = await released.read(everything)
    with pytest.raises(StartError, match="left as it was"):
        await released.open()
    assert await released.read(everything) == before


async def test_an_sqlite_file_is_copied_first(released):
    await released.open()
    with closing(sqlite3.connect(Path(released.url.database).with_name("hanoi.db.0001.backup"))) as copy:
        assert copy.execute("SELECT version_num, (SELECT COUNT(*) FROM attempts) FROM alembic_version").fetchall() == [
            ("0001", 4)
        ]


@on_each_backend
async def test_a_schema_error_is_no_outage(released):
    with pytest.raises(DBAPIError, match="gain"):
        await released.read(lambda connection: connection.execute(text("SELECT gain FROM attempts")))


def test_an_old_sqlite_is_named_at_the_start(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(SettingError, match=r"3\.35 or later"):
        engine_for(read_url("sqlite:///hanoi.db"))


@on_postgres
@pytest.mark.parametrize(
    ("query", "encrypted"), [("ssl=true", True), ("ssl=require&sslsni=1", True), ("ssl=false", False)]
)
async def test_ssl_as_providers_write_it(database_url, query, encrypted):
    async with aclosing(Database(read_url(f"{database_url.partition('?')[0]}?{query}"))) as database:
        own = text("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
        assert await database.read(lambda connection: connection.scalar(own)) is encrypted


@on_postgres
async def test_the_systems_authorities_are_asked(database_url):
    async with aclosing(Database(read_url(f"{database_url}&sslrootcert=system"))) as database:
        with pytest.raises(StartError, match="certificate verify failed"):  # the tests' server signs its own
            await database.open()
