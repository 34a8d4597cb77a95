"""The Markdown page that a student gets back."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from solver.cli.judge.outcomes import Diff, Heading, Outcome, Passage, Quotation
from solver.cli.streams import printable
from solver.errors import HanoiError
from solver.tutor.diagnosis import Diagnosis
from solver.tutor.judge.workspace import absolute

_CODE = re.compile(r"((?<!`)`[^`]+`(?!`))")
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$@]|^[-+=]|:(?=//)|(?<=www)\.")


class FeedbackFolder:
    """A folder of pages, laid out as the submissions are: that of `subs/ann/main.py` is `ann/main.py.md`."""

    def __init__(self, folder: Path, files: Sequence[str]) -> None:
        self._folder = folder
        self._class_folder = Path(os.path.commonpath([absolute(file).parent for file in files]))
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise HanoiError(f"The folder {folder} cannot be made: {error.strerror}.") from None

    @staticmethod
    def holds(folder: str, file: str) -> bool:
        """Say whether a file is that folder, or one of its pages."""
        path = absolute(file)
        return path == absolute(folder) or (path.suffix == ".md" and path.is_relative_to(absolute(folder)))

    def write(self, file: str, outcome: Outcome) -> None:
        name = absolute(file).relative_to(self._class_folder)
        path = self._folder / f"{name}.md"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(page(name.as_posix(), outcome), encoding="utf-8")
        except OSError as error:
            raise HanoiError(f"{path} cannot be written: {error.strerror}.") from None


def page(name: str, outcome: Outcome) -> str:
    """Write a submission's page. Nothing in its name, code or output can become markup."""
    blocks = [f"# {_escaped(name)}: {outcome.verdict}", *map(_block, outcome.passages)]
    return "\n\n".join(blocks) + "\n"


def _block(passage: Passage) -> str:
    match passage:
        case Heading():
            return f"## {passage.title}"
        case Quotation():
            return f"{passage.label}:\n\n{_fenced(passage.lines, 'text')}"
        case Diff():
            return _fenced(passage.lines, "diff")
        case Diagnosis():
            return "\n\n".join(map(_paragraph, passage.lines("`", with_names=False)))
        case str():
            return _paragraph(passage)


def _paragraph(sentence: str) -> str:
    """Escape a sentence, apart from what stands between backticks, which Markdown shows as it is."""
    parts = _CODE.split(printable(sentence).strip())
    return "".join(part if _CODE.fullmatch(part) else _escaped(part) for part in parts)


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def _fenced(lines: Sequence[str], language: str) -> str:
    """Put lines in a code block, with a fence that is longer than any run of backticks in them."""
    text = "\n".join(map(printable, lines))
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}{language}\n{text}\n{fence}"
