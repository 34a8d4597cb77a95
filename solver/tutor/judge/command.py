"""A program that a command starts, and what of the caller's it gets a copy of."""

import os
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from solver.engine.plan import plan_for
from solver.errors import HanoiError
from solver.tutor import grading
from solver.tutor.cases import Assignment, Case, Exercise
from solver.tutor.grading import Ran, Result
from solver.tutor.judge.running import Surroundings, run
from solver.tutor.judge.tools import shared_paths, tool_called
from solver.tutor.judge.workspace import Workspace, absolute

DEFAULT_SECONDS = 2
_MOVES_A_SECOND = 4000  # what a program that writes each line at once manages on a busy machine
_PLACEHOLDER = re.compile(r"\{(n|file)\}")
_BETWEEN_NAMES = re.compile(r"[\s:;&|<>=]+")  # in the line of a shell, or a class path


@dataclass(frozen=True, slots=True)
class Program:
    """A command, and the assignment that it is judged on.

    `{n}` and `{file}` in the command are filled in. With no `seconds`, a long output is given longer.
    With no `workspace` it runs in place, with no sandbox. It `is_built` if the judge built it and wrote the command.
    """

    assignment: Assignment
    command: Sequence[str]
    seconds: float | None = None
    file: str | None = None
    workspace: Workspace | None = None
    is_built: bool = False

    def words(self, discs: int) -> list[str]:
        """Fill in the command. A file's name stays one word, whatever it holds, and never looks like an option."""
        if self.is_built:
            return [str(discs) if word == "{n}" else word for word in self.command]
        file = f"./{self.file}" if self.file and self.file.startswith("-") else self.file
        values = {"n": str(discs), "file": file or "{file}"}
        fill = partial(_PLACEHOLDER.sub, lambda name: values[name[1]])
        return [word if _is_code(word) else fill(word) for word in self.command]

    def uses(self, placeholder: str) -> bool:
        if self.is_built:
            return placeholder in self.command
        return any(placeholder in word and not _is_code(word) for word in self.command)

    def leaves_alone(self, placeholder: str) -> bool:
        return any(placeholder in word and _is_code(word) for word in self.command)

    def on(self, case: Case, *, second_try: bool = True) -> Result:
        """Run and mark one case. A time-out gets a second try, since a first launch can be slow."""
        lines = plan_for(case.puzzle).length if self.assignment.exercise is Exercise.moves else 0
        seconds = self.seconds or DEFAULT_SECONDS + lines // _MOVES_A_SECOND
        words = self.words(case.puzzle.discs)
        if self.workspace:
            ran = self.workspace.run(words, case.input, seconds, may_build=not self.is_built)
        else:
            ran = run(words, case.input, seconds, Surroundings())
        if ran.timed_out and second_try:
            return self.on(case, second_try=False)
        return grading.judged(self.assignment, case, ran)

    def marked(self, case: Case, ran: Ran) -> Result:
        return grading.marked(self.assignment, case, ran)


def _is_code(word: str) -> bool:
    """Say whether a word is a program, as that of `python -c` is. A `{n}` in it is the program's own."""
    return "(" in word or "\n" in word


def moved_into(workspace: Workspace, program: Program, withheld: Collection[Path] = ()) -> Program:
    """Copy what a program's command names into a workspace, and give the program as it runs there.

    A program that is judged alone gets the folder of each file that is named, or else the working folder.
    """
    first, *rest = program.command
    tool = tool_called(first)
    named = _paths_in(rest if tool else program.command)
    try:
        for path in named:
            if path.is_dir():
                workspace.add_folder(path, withheld)
                continue
            workspace.add_file(path)
            if not program.file:
                workspace.add_folder(path.parent)
    except OSError as error:
        raise HanoiError(f"{error.filename} cannot be copied: {error.strerror}.") from None
    if not named and not program.file:
        workspace.add_folder(Path.cwd())

    def in_the_copy(word: str) -> str:
        is_copied = Path(word).is_absolute() and (word == program.file or absolute(word) in named)
        return str(workspace.copy_of(word)) if is_copied else word

    command = [workspace.add_tool(tool) if tool else in_the_copy(first), *map(in_the_copy, rest)]
    return replace(program, command=command, file=program.file and in_the_copy(program.file), workspace=workspace)


def _paths_in(words: Sequence[str]) -> list[Path]:
    """Find the files and folders that the words of a command name, other than the system's."""
    names = []
    for word in words:
        if os.path.exists(word):  # noqa: PTH110, as this form takes a word that is too long for a name
            names.append(word)
        elif not _is_code(word):
            names.extend(filter(os.path.exists, _BETWEEN_NAMES.split(word)))

    def is_the_systems(name: str) -> bool:
        return Path(name).is_absolute() and any(Path(name).is_relative_to(path) for path in shared_paths())

    paths = [absolute(name) for name in names if not is_the_systems(name)]
    return [path for path in paths if path.is_file() or path.is_dir()]
