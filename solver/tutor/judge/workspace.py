"""Where a program runs: a copy of its folder, inside the sandbox."""

import os
import re
import shutil
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from solver.notation.text import quoted
from solver.tutor.grading import Ran
from solver.tutor.judge import sandbox, tools
from solver.tutor.judge.copying import files_to_copy
from solver.tutor.judge.running import Surroundings, run

_DENIED = re.compile(
    r"Permission denied|Operation not permitted|EACCES|EPERM|AccessDeniedException"
    r"|failure in name resolution|UnknownHostException|EAI_AGAIN"
)
_MISSING = re.compile(r"No such file|NoSuchFile|No module named|Cannot find module|KeyError")
_NAME = re.compile(r"""(?<=['"])[^'"\n]{1,200}(?=['"])|(?<=: )\S{1,200}(?=:? \(?No such file)""")
_LAST_OUTPUT = 500  # characters, in which a program that caught an error may have printed it


def absolute(path: str | Path) -> Path:
    """Give a path from the root, with no `..` in it, and with its links not followed."""
    return Path(os.path.normpath(Path(path).absolute()))


class Workspace:
    """A temporary folder. Each copy has its original's whole path below it, so that relative paths keep working."""

    def __init__(self, root: Path, *, is_sandboxed: bool) -> None:
        self.is_sandboxed = is_sandboxed
        self._root = root
        self._copies = root / "copy"
        self._readable: set[Path] = set()
        self.scratch = root / "tmp"
        self.scratch.mkdir()
        self.folder = self.copy_of(Path.cwd())
        self.folder.mkdir(parents=True)

    def copy_of(self, path: str | Path) -> Path:
        return self._copies.joinpath(*absolute(path).parts[1:])

    def add_file(self, path: Path) -> None:
        copy = self.copy_of(path)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if not copy.exists():
            shutil.copy(path, copy)

    def add_folder(self, folder: Path, withheld: Collection[Path] = ()) -> None:
        self.copy_of(folder).mkdir(parents=True, exist_ok=True)
        for path in files_to_copy(absolute(folder), withheld):
            with suppress(OSError):  # a file that is closed to us is closed to the program
                self.add_file(path)

    def add_tool(self, tool: tools.Tool) -> str:
        """Let programs use a tool, and give the word that starts it."""
        self._readable |= tool.paths
        return str(tool.path)

    def run(self, command: Sequence[str], text: str, seconds: float, *, may_build: bool) -> Ran:
        """Run a command in the copy of the working folder."""
        return self._with_real_paths(run(command, text, seconds, self._surroundings(may_build=may_build)))

    def build(self, command: Sequence[str], seconds: float) -> Ran:
        """Run a compiler. Its errors are in the output, which unlike standard error is kept from its start."""
        surroundings = self._surroundings(may_build=True)
        return self._with_real_paths(run(command, "", seconds, surroundings, errors_as_output=True))

    def refusal_in(self, ran: Ran) -> str:
        """Say what the sandbox refused a program that failed, if its last words show that."""
        if not self.is_sandboxed:
            return ""
        last_words = f"{ran.errors}\n{ran.output[-_LAST_OUTPUT:]}"
        way_out = "If you trust it, judge it alone with --no-sandbox."
        if _DENIED.search(last_words):
            return f"The sandbox refused it something, such as the network or a file outside its folder. {way_out}"
        for line in filter(_MISSING.search, last_words.splitlines()):
            for name in _NAME.findall(line):
                if self._is_kept_out(name.removesuffix(":"), line):
                    return f"The sandbox refused it {quoted(name)}. {way_out}"
        return ""

    def _is_kept_out(self, name: str, error: str) -> bool:
        """Say whether what an error calls missing is there outside the sandbox."""
        if "KeyError" in error:
            return name in os.environ and name not in tools.environment()
        paths = [name, f"{name}.py"] if "No module named" in error else [name]
        return any(os.path.lexists(path) and not os.path.lexists(self.copy_of(path)) for path in paths)

    def _surroundings(self, *, may_build: bool) -> Surroundings:
        if not self.is_sandboxed:
            return Surroundings(self.folder)
        environment = tools.environment() | {"HOME": str(self.scratch), "TMPDIR": str(self.scratch)}
        confine = sandbox.confinement(self._root, tools.shared_paths() | self._readable, may_build=may_build)
        return Surroundings(self.folder, environment, confine, streams_folder=self._root)

    def _with_real_paths(self, ran: Ran) -> Ran:
        """Take the temporary folder out of the paths in a program's messages."""

        def cleaned(text: str) -> str:
            for folder in (self.folder, self.scratch):
                text = text.replace(f"{folder}{os.sep}", "")
            return text.replace(str(self._copies), "")

        return ran._replace(output=cleaned(ran.output), errors=cleaned(ran.errors))


@contextmanager
def new_workspace(*, is_sandboxed: bool) -> Iterator[Workspace]:
    with TemporaryDirectory(prefix="hanoi-", ignore_cleanup_errors=True) as name:
        yield Workspace(Path(name).resolve(), is_sandboxed=is_sandboxed)
