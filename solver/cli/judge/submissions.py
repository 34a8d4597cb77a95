"""Judging the files of a class, several at a time, each in a workspace of its own."""

from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from solver.cli.judge.outcomes import Outcome, not_built, not_judged, outcome_of, sources_named_in
from solver.errors import HanoiError
from solver.process_limits import usable_cores
from solver.tutor.judge import running
from solver.tutor.judge.command import Program, moved_into
from solver.tutor.judge.languages import BuildError, Language, language_of, sources_of
from solver.tutor.judge.workspace import Workspace, absolute, new_workspace


class Submissions:
    """The files and folders of a class. If the program has no command, each is built by its ending."""

    def __init__(
        self, program: Program, files: Sequence[str], also_withheld: Sequence[Path], *, is_sandboxed: bool
    ) -> None:
        self._program = program
        self._files = files
        self._is_sandboxed = is_sandboxed
        # A header or a file of data may match too. It is no program, and is there for all to use.
        self.programs = {file for file in files if program.command or sources_of(Path(file))}
        paths = [absolute(file) for file in files if file in self.programs or Path(file).is_dir()]
        self._withheld = {*paths, *also_withheld}
        self.unusable_languages = {} if program.command else self._unusable_languages(paths)

    def judged(self) -> Generator[Outcome]:
        """Give the outcome of each file, in order. Closing this early ends the programs that are running."""
        pool = ThreadPoolExecutor(max(2, usable_cores()))
        try:
            yield from pool.map(self._judge, self._files)
        finally:
            running.stop_all.set()
            pool.shutdown(cancel_futures=True)
            running.stop_all.clear()

    def _unusable_languages(self, paths: Sequence[Path]) -> dict[Language, str]:
        languages = set()
        for path in paths:
            with suppress(HanoiError):  # its own row will say why
                languages.add(language_of(sources_of(path)))
        with new_workspace(is_sandboxed=self._is_sandboxed) as workspace:
            reasons = {language: language.why_unusable(workspace) for language in sorted(languages)}
        return {language: reason for language, reason in reasons.items() if reason}

    def _judge(self, file: str) -> Outcome:
        assignment = self._program.assignment
        try:
            with new_workspace(is_sandboxed=self._is_sandboxed) as workspace:
                if self._program.command:
                    return self._judge_by_command(file, workspace)
                return self._judge_by_ending(file, workspace)
        except BuildError as error:
            return not_built(assignment, error)
        except HanoiError as error:
            return not_judged(assignment, str(error))
        except OSError as error:
            return not_judged(assignment, f"It cannot be copied: {error.strerror}.")

    def _judge_by_command(self, file: str, workspace: Workspace) -> Outcome:
        self._copy(absolute(file), workspace)
        program = replace(self._program, file=file)
        return outcome_of(moved_into(workspace, program, self._withheld), sources_named_in([file]))

    def _judge_by_ending(self, file: str, workspace: Workspace) -> Outcome:
        sources = sources_of(Path(file))
        language = language_of(sources)
        if language in self.unusable_languages:
            raise HanoiError(f"{language.name} cannot be run on this machine.")
        self._copy(absolute(file), workspace)
        command = language.build(workspace, sources)
        program = replace(self._program, command=command, workspace=workspace, is_built=True)
        return outcome_of(program, [str(source) for source in sources])

    def _copy(self, path: Path, workspace: Workspace) -> None:
        """Copy a submission's folder, without the other submissions."""
        if path.is_symlink() and self._is_sandboxed:
            raise HanoiError("It is a link, which could lead to any file of yours. --no-sandbox follows it.")
        others = self._withheld - {path}
        if path.is_dir():
            workspace.add_folder(path, others)
        else:
            workspace.add_file(path)
            workspace.add_folder(path.parent, others)
