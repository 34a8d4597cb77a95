"""Holding a process to one folder and the tools, with no network.

linux   by Landlock and seccomp
macos   by Seatbelt
"""

import sys
from collections.abc import Callable, Collection
from functools import cache
from pathlib import Path


@cache
def why_unavailable() -> str:
    """Say why this system has no sandbox, or nothing if it has one."""
    if sys.platform not in ("linux", "darwin"):
        return "it needs Linux or macOS. On Windows, use WSL 2"
    try:
        if sys.platform == "linux":
            from solver.tutor.judge.sandbox import linux as system
        else:
            from solver.tutor.judge.sandbox import macos as system
    except (ImportError, RuntimeError) as error:  # pyseccomp raises the second if it finds no libseccomp
        return f"a library is missing ({error})"
    return system.why_unavailable()


def confinement(folder: Path, readable: Collection[Path], *, may_build: bool) -> Callable[[], None]:
    """Give a function by which a new process confines itself, just before it becomes the program.

    That function runs in a fork of a process with threads, so it imports nothing and takes no lock.
    """
    if sys.platform == "linux":
        from solver.tutor.judge.sandbox import linux

        return linux.confinement(folder, readable, may_build=may_build)
    from solver.tutor.judge.sandbox import macos

    return macos.confinement(folder, readable)
