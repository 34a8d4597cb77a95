"""What a sandboxed program needs of this machine: the system, its compilers and interpreters, and a few settings."""

import os
import re
import shutil
import site
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path

_SYSTEM = (
    *("usr", "bin", "sbin", "lib*", "nix/store", "snap", "home/linuxbrew/.linuxbrew"),
    *("dev/random", "dev/urandom", "proc/cpuinfo", "proc/meminfo", "proc/stat", "sys/devices/system/cpu"),
    # Not all of /etc, where a server keeps its secrets.
    *("etc/ld*", "etc/alternatives", "etc/java*", "etc/python*", "etc/mono", "etc/crypto-policies"),
    *("etc/ssl/openssl.cnf", "etc/passwd", "etc/group", "etc/nsswitch.conf", "etc/localtime", "etc/os-release"),
    # macOS
    *("System/Library", "Library/Developer", "Library/Frameworks", "Library/Java", "Applications/Xcode.app"),
    *("opt/homebrew", "private/var/db/dyld", "private/var/db/timezone", "private/var/select"),
)
# The parts of an installation. Its folder as a whole may be a home folder or a project.
_PARTS = ("bin", "lib", "lib64", "libexec", "include", "conf", "release", "pyvenv.cfg", "*-linux-gnu")
_USUAL_TOOLS = ("python3", "python", "gcc", "g++", "clang", "clang++", "java", "javac", "node")
_SETTINGS = re.compile(r"PATH|LANG|LC_\w+|TZ|JAVA_HOME|LD_LIBRARY_PATH|SDKROOT|DEVELOPER_DIR|PYENV_(?:ROOT|VERSION)")
_PYTHON = re.compile(r"(?:python|pypy)[0-9.]*")
_WHERE_IS_PYTHON = "import sys; print(sys.executable); print(sys.base_prefix)"


def environment() -> dict[str, str]:
    """Give the caller's settings that tools need, and no others."""
    kept = {name: value for name, value in os.environ.items() if _SETTINGS.fullmatch(name)}
    return kept | {"PYTHONUSERBASE": site.getuserbase()}


@cache
def shared_paths() -> frozenset[Path]:
    """Find what every program may read: the system, and the tools on the path."""
    paths = {path for pattern in _SYSTEM for path in Path("/").glob(pattern)}
    paths.update(Path(site.getuserbase()).glob("lib/python*"))
    for folder in map(Path, os.get_exec_path()):
        if folder.is_absolute():
            paths.update(_installation_around(folder))
    for name in _USUAL_TOOLS:
        if found := shutil.which(name):
            paths.update(_installation_around(Path(found).resolve().parent))
    return frozenset(paths)


class Tool:
    """A compiler or interpreter. `path` starts it from any folder, and `paths` are what it must read."""

    def __init__(self, found: str) -> None:
        self.path = Path(found).absolute()
        folders = []
        if _PYTHON.fullmatch(self.path.stem):
            folders.extend(self._ask_python())
        folders.extend([self.path.parent, self.path.resolve().parent])
        self.paths = {self.path, *(path for folder in folders for path in _installation_around(folder))}

    def _ask_python(self) -> list[Path]:
        """Take the interpreter that a shim of pyenv chooses here, and give the `bin` folder behind its environment."""
        try:
            answer = subprocess.run([self.path, "-I", "-c", _WHERE_IS_PYTHON], capture_output=True, check=True)
            executable, base = os.fsdecode(answer.stdout).splitlines()
        except (OSError, ValueError, subprocess.CalledProcessError):
            return []  # it is taken as any other tool
        self.path = Path(executable)
        return [Path(base, "bin")]


@cache
def tool_called(word: str) -> Tool | None:
    """Find the tool that a command begins with. A path outside any installation is a program to judge, and no tool."""
    found = shutil.which(word)
    if found is None:
        return None
    is_on_the_path = Path(word).name == word
    return Tool(found) if is_on_the_path or Path(found).parent.name in ("bin", "shims", "Scripts") else None


def _installation_around(folder: Path) -> Iterator[Path]:
    """Give the parts of the installation whose programs are in this folder."""
    if folder.name == "shims" and folder.parent != Path.home():  # pyenv and its like keep every version beside these
        yield folder.parent
    elif folder.name == "bin":
        for part in _PARTS:
            yield from folder.parent.glob(part)
