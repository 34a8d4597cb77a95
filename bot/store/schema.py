"""Bringing a database up to this version's schema."""

import logging
from importlib import resources

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from bot.errors import SettingError

log = logging.getLogger(__name__)

_MIGRATION_LOCK = 0x48414E4F49  # "HANOI"


def is_current(connection: Connection) -> bool:
    """A database from a later version is refused, before anything is written to it."""
    scripts = ScriptDirectory.from_config(_config())
    version = MigrationContext.configure(connection).get_current_revision()
    if version not in (None, *(script.revision for script in scripts.walk_revisions())):
        raise SettingError(
            "The database is from a newer version of Hanoi Bot, and was left untouched; upgrade the bot."
        )
    return version == scripts.get_current_head()


def upgrade(connection: Connection) -> None:
    """Migrate inside the caller's transaction. A second process waits here, and then finds nothing to do."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    if not is_current(connection):
        config = _config()
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        log.info("Migrated the database")


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(resources.files(__package__) / "migrations").replace("%", "%%"))
    return config
