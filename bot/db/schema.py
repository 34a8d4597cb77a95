"""Bringing a database up to this version's schema.

Alembic takes 6 MB for the life of the process, so it is loaded only when there is an older database to migrate.
"""

import logging
from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, func, inspect, select

from bot.db import files
from bot.db.tables import metadata
from bot.errors import SettingError, StartError

log = logging.getLogger(__name__)

MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = 0x48414E4F49  # "HANOI"
_stamp = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


def is_current(connection: Connection) -> bool:
    """A database from a later version is refused here, before anything is written to it."""
    if (version := _version_of(connection)) not in (None, *_versions()):
        raise SettingError("The database is from a newer version of Hanoi Bot, and was not changed; upgrade the bot.")
    return version == max(_versions())


def upgrade(connection: Connection) -> None:
    """Migrate inside the caller's transaction. A second process waits here, and then finds nothing to do.

    On SQLite the caller turns foreign keys off first: to alter a table it is dropped and made again, and
    with them on, that would delete every row that refers to it.
    """
    is_sqlite = connection.dialect.name == "sqlite"
    if not is_sqlite:
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    if is_current(connection):
        return
    if version := _version_of(connection):
        if is_sqlite:
            files.keep_a_copy(Path(connection.engine.url.database or ""), version)
        migrate(connection, "head")
    else:
        metadata.create_all(connection, checkfirst=False)
        _stamp.create(connection, checkfirst=True)
        connection.execute(_stamp.insert().values(version_num=max(_versions())))
    if is_sqlite and (orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first()):
        raise StartError(f"The database was left as it was: upgrading it would orphan rows of {orphan[0]}.")
    log.info("Migrated the database")


def migrate(connection: Connection, version: str) -> None:
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, version)


def _versions() -> list[str]:
    return [file.name[:4] for file in MIGRATIONS.glob("versions/[0-9]*.py")]


def _version_of(connection: Connection) -> str | None:
    return connection.scalar(select(_stamp)) if inspect(connection).has_table(_stamp.name) else None
