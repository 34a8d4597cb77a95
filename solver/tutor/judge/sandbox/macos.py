"""The sandbox on macOS, where nono writes the profile for Seatbelt."""

import os
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

import nono_py
from nono_py import AccessMode


def why_unavailable() -> str:
    return "" if nono_py.is_supported() else str(nono_py.support_info().details)


def confinement(folder: Path, readable: Collection[Path]) -> Callable[[], None]:
    rights = nono_py.CapabilitySet()
    rights.block_network()
    rights.allow_path(str(folder), AccessMode.READ_WRITE)
    rights.allow_file(os.devnull, AccessMode.READ_WRITE)
    for path in readable:
        with suppress(OSError):  # a broken link, or a folder that is closed to the caller too
            allow = rights.allow_path if path.is_dir() else rights.allow_file
            allow(str(path), AccessMode.READ)
    return lambda: nono_py.apply(rights)
