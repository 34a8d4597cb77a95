"""Choosing the files of a folder that a program gets a copy of."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

MOST_FILES = 2000
MOST_BYTES = 100 << 20


def files_to_copy(folder: Path, withheld: Collection[Path]) -> list[Path]:
    """List a folder's files, without the `withheld` ones, hidden ones and virtual environments.

    Its subfolders are left out if something is withheld from it, as the folder is then the whole class's. They are
    also left out if they pass the limits, and so is everything if its own files do.
    """
    is_shared = any(path.is_relative_to(folder) for path in withheld)
    whole = None if is_shared else _within_limits(_files_in(folder, with_subfolders=True))
    if whole is not None:
        return whole
    own_files = (path for path in _files_in(folder, with_subfolders=False) if path not in withheld)
    return _within_limits(own_files) or []


def _files_in(folder: Path, *, with_subfolders: bool) -> Iterator[Path]:
    """Give the plain files. A link is left out, since it may lead to anything of the caller's."""
    with suppress(OSError):  # a folder may be closed to us
        for path in folder.iterdir():
            if path.name.startswith(".") or path.is_symlink():
                continue
            if path.is_file():
                yield path
            elif with_subfolders and path.is_dir() and not (path / "pyvenv.cfg").exists():
                yield from _files_in(path, with_subfolders=True)


def _within_limits(files: Iterable[Path]) -> list[Path] | None:
    kept = []
    size = 0
    for path in files:
        with suppress(OSError):  # it has gone meanwhile
            size += path.stat().st_size
            kept.append(path)
        if len(kept) > MOST_FILES or size > MOST_BYTES:
            return None
    return kept
