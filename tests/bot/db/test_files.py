"""SQLite's files: who can read them, whether a plain copy is whole, and how long the bot's own copies stay."""

import os
import shutil
import sqlite3
from contextlib import aclosing, closing

import pytest

from bot.db import guilds
from bot.db.copying import copy_database
from bot.db.database import Database
from bot.db.engines import sqlite_in
from bot.errors import StartError

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")


def modes(folder):
    return {path.name: path.stat().st_mode & 0o7777 for path in (folder, *folder.iterdir())}


@posix_only
async def test_a_new_database_and_its_copy_are_the_owners_alone(tmp_path):
    async with aclosing(Database(sqlite_in(tmp_path / "new"))) as database:
        await database.open()
        await database.write(guilds.lock, 1)
        assert modes(tmp_path / "new") == {
            "new": 0o700,
            "hanoi.db": 0o600,
            "hanoi.db-wal": 0o600,
            "hanoi.db-shm": 0o600,
        }
        await copy_database(database.url, sqlite_in(tmp_path / "copy"))
    assert modes(tmp_path / "copy") == {"copy": 0o700, "hanoi.db": 0o600}


@posix_only
@pytest.mark.parametrize(
    ("before", "neighbour", "after"),
    [
        pytest.param(0o755, "hanoi.db.0005.backup", (0o700, 0o600), id="its-own-folder"),
        pytest.param(0o755, "notes.txt", (0o755, 0o644), id="a-folder-with-other-uses"),
        pytest.param(0o1777, "hanoi.db.0005.backup", (0o1777, 0o600), id="a-folder-for-everyone"),
    ],
)
async def test_an_existing_database_is_made_private(tmp_path, before, neighbour, after):
    for name in ("hanoi.db", neighbour):
        (tmp_path / name).touch()
        (tmp_path / name).chmod(0o644)
    tmp_path.chmod(before)
    async with aclosing(Database(sqlite_in(tmp_path))) as database:
        await database.open()
    found = modes(tmp_path)
    assert found["hanoi.db"] == 0o600
    assert (found[tmp_path.name], found[neighbour]) == after


@posix_only
async def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (tmp_path / "hanoi.db").write_text("not a database " * 99)
    (tmp_path / "hanoi.db").chmod(0o644)
    async with aclosing(Database(sqlite_in(tmp_path))) as database:
        with pytest.raises(StartError):
            await database.open()
    assert modes(tmp_path)["hanoi.db"] == 0o644


async def test_the_file_alone_is_whole_once_writers_and_readers_pause(world):
    folder = world.settings.data_folder
    with closing(sqlite3.connect(folder / "hanoi.db", isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM challenges").fetchall()
        await world.challenge()
        await world.env.advance_time(1)
    await world.env.advance_time(1)
    shutil.copy(folder / "hanoi.db", folder / "plain.db")
    with closing(sqlite3.connect(folder / "plain.db")) as copy:
        assert copy.execute("SELECT COUNT(*) FROM challenges").fetchone() == (1,)


def copy_made_now(world, name="hanoi.db.0005.backup"):
    copy = world.settings.data_folder / name
    copy.touch()
    os.utime(copy, (world.now.timestamp(), world.now.timestamp()))
    return copy


async def test_forgetting_deletes_the_bots_own_copies_and_no_other(world):
    own = [copy_made_now(world), copy_made_now(world, "hanoi.db.0006.partial")]
    operators = [copy_made_now(world, "hanoi.db.backup"), copy_made_now(world, "other.db.0005.backup")]
    await world.press(await world.slash("hanoi forget"), "Delete my data")
    assert [copy for copy in own + operators if copy.exists()] == operators


async def test_a_copy_goes_within_fourteen_days(world):
    copy = copy_made_now(world)
    await world.wait(days=13)
    assert copy.exists()
    await world.wait(days=1)
    assert not copy.exists()


async def test_a_copy_goes_when_a_server_is_erased(world):
    guild, channel, host, _ = world.server("Leaving")
    await world.slash("hanoi challenge", host, channel)
    world.env.backend.remove_guild(guild.id)
    await world.wait()
    await world.wait(days=29)
    copy = copy_made_now(world)
    await world.wait(days=1)
    assert not copy.exists()
