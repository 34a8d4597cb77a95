"""A program that a command starts, with no sandbox, and the folder that it runs in. The bot never imports this."""

import re
import shutil
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from solver.engine.plan import plan_for
from solver.tutor import grading
from solver.tutor.cases import Assignment, Case, Exercise
from solver.tutor.grading import Ran, Result
from solver.tutor.judge.running import run

DEFAULT_SECONDS = 2
_MOVES_A_SECOND = 4000  # what a program that writes each line at once manages on a busy machine
_PLACEHOLDER = re.compile(r"\{(n|file)\}")
_LARGEST_COPY = 1 << 20  # bytes; a larger file, like a folder, is linked


@dataclass(frozen=True, slots=True)
class Program:
    """A command, and the assignment that it is judged on.

    `{n}` and `{file}` in the command are filled in. With no `seconds`, a long output is given longer.
    It runs in `folder`, or else in the working folder.
    """

    assignment: Assignment
    command: Sequence[str]
    seconds: float | None = None
    file: str | None = None
    folder: Path | None = None

    def words(self, discs: int) -> list[str]:
        """Fill in the command. A file's name stays one word, whatever it holds, and never looks like an option."""
        file = f"./{self.file}" if self.file and self.file.startswith("-") else self.file
        values = {"n": str(discs), "file": file or "{file}"}
        fill = partial(_PLACEHOLDER.sub, lambda name: values[name[1]])
        return [word if _is_code(word) else fill(word) for word in self.command]

    def uses(self, placeholder: str) -> bool:
        return any(placeholder in word and not _is_code(word) for word in self.command)

    def leaves_alone(self, placeholder: str) -> bool:
        return any(placeholder in word and _is_code(word) for word in self.command)

    def on(self, case: Case, *, second_try: bool = True) -> Result:
        """Run and mark one case. A time-out gets a second try, since a first launch can be slow."""
        lines = plan_for(case.puzzle).length if self.assignment.exercise is Exercise.moves else 0
        seconds = self.seconds or DEFAULT_SECONDS + lines // _MOVES_A_SECOND
        ran = run(self.words(case.puzzle.discs), case.input, seconds, self.folder)
        if ran.timed_out and second_try:
            return self.on(case, second_try=False)
        return grading.judged(self.assignment, case, ran)

    def marked(self, case: Case, ran: Ran) -> Result:
        return grading.marked(self.assignment, case, ran)


def _is_code(word: str) -> bool:
    """Say whether a word is a program, as that of `python -c` is. A `{n}` in it is the program's own."""
    return "(" in word or "\n" in word


@contextmanager
def in_its_own_folder(program: Program, file: str, submissions: Collection[Path]) -> Iterator[Program]:
    """Give the program in a likeness of the working folder, in which the other `submissions` are missing."""
    here = Path.cwd()
    own = Path(file).absolute()
    with TemporaryDirectory(prefix="hanoi-", ignore_cleanup_errors=True) as name:
        likeness = Path(name).resolve() / own.anchor.strip(":\\/")

        def place(path: Path) -> Path:
            return likeness.joinpath(*path.parts[1:])

        own = own.parent.resolve() / own.name
        folders = {here, *here.parents, *own.parents}
        for folder in folders:
            place(folder).mkdir(parents=True, exist_ok=True)
        for folder in folders:
            with suppress(OSError):  # a folder far above may be closed to us
                for path in folder.iterdir():
                    if path not in folders and (path == own or path not in submissions):
                        _mirror(path, place(path), is_near=folder in (here, own.parent))
        yield replace(program, file=str(place(own)) if Path(file).is_absolute() else file, folder=place(here))


def _mirror(path: Path, copy: Path, *, is_near: bool) -> None:
    """Copy a file that the program may write to, and link the rest. Windows may refuse links; those are left out."""
    with suppress(OSError):
        if is_near and path.is_file() and not path.is_symlink() and path.stat().st_size <= _LARGEST_COPY:
            shutil.copy2(path, copy)
        else:
            copy.symlink_to(path, path.is_dir())
