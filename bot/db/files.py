"""An SQLite database's files: who may read them, and the copies that are made before a migration."""

import contextlib
import logging
import re
import sqlite3
import stat
from datetime import datetime
from pathlib import Path

from bot.errors import StartError

log = logging.getLogger(__name__)

_SIDE_FILES = "(-wal|-shm|-journal)?"  # which SQLite keeps beside a database
_COPY = r"\.[0-9]{4}\.(backup|partial)"


def create(file: Path) -> None:
    """Make the file and its folder if they are missing, so that neither is ever open to others."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with contextlib.suppress(FileExistsError):
        file.resolve().touch(mode=0o600, exist_ok=False)


def make_private(file: Path) -> None:
    """Keep other users out of a database's files, and out of its folder unless that has other uses."""
    file = file.resolve()
    own = _named_after(file, f"({_COPY})?")
    for path in own:
        keep_to_owner(path)
    is_for_everyone = file.parent.stat().st_mode & stat.S_ISVTX  # as /tmp is
    if not is_for_everyone and set(file.parent.iterdir()) <= set(own):
        keep_to_owner(file.parent)


def keep_to_owner(path: Path) -> None:
    """Take away whatever the group and other users may do with a file or a folder, if it exists."""
    try:
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & 0o077:
            path.chmod(mode & ~0o077)
    except FileNotFoundError:
        pass
    except OSError as error:  # it is another user's, or its file system has no permissions
        log.warning("Other users may be able to read %s, and I cannot change that: %s", path, error.strerror)


def keep_a_copy(file: Path, version: str) -> None:
    """Copy the database beside itself. The caller holds the write lock, so this is just what will be migrated."""
    copy = file.with_name(f"{file.name}.{version}.backup")
    partial = file.with_name(f"{file.name}.{version}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with (
            contextlib.closing(sqlite3.connect(file)) as source,
            contextlib.closing(sqlite3.connect(partial)) as target,
        ):
            source.backup(target)
        partial.replace(copy)
    except (OSError, sqlite3.Error) as error:
        raise StartError(f"The database was left as it was, since it could not be copied to {copy}: {error}.") from None
    log.info("Copied the database to %s, which is kept until data is next erased, and for 14 days at most", copy)


def delete_copies(file: Path, made_before: datetime | None = None) -> None:
    """Delete the copies that `keep_a_copy` made: all of them, or only the older ones."""
    for copy in _named_after(file, _COPY):
        try:
            if made_before is None or copy.stat().st_mtime < made_before.timestamp():
                copy.unlink()
                log.info("Deleted %s", copy)
        except FileNotFoundError:  # another process was quicker
            pass
        except OSError as error:
            log.error("%s may hold erased data, and I cannot delete it: %s", copy, error.strerror)


def empty_log(file: Path) -> bool:
    """Move SQLite's log into the file, and say whether that worked.

    It does not wait for readers, since SQLite keeps writers out for as long as it waits.
    """
    try:
        with contextlib.closing(sqlite3.connect(file, timeout=0)) as connection:
            was_blocked, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.Error:
        return False
    return not was_blocked


def _named_after(file: Path, ending: str) -> list[Path]:
    name = re.compile(re.escape(file.name) + ending + _SIDE_FILES)
    return [path for path in file.parent.iterdir() if name.fullmatch(path.name)]
