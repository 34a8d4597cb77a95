"""The plan as a CSV file, which a person can edit in a spreadsheet and send back."""

import contextlib
import csv
import io
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from enum import StrEnum
from importlib.resources import files
from typing import NamedTuple, TypeVar

from bot.core.text import escaped
from bot.errors import RefusalError
from bot.group.challenges.planned import PlannedPuzzle
from bot.group.challenges.rules import MAX_TEXT, MAX_TITLE
from bot.group.plan.rules import PlanRow, row_refused
from bot.tasks.generator import own_task
from bot.tasks.task import Difficulty, Kind, Task
from solver import HanoiError
from solver.engine.plan import plan_for
from solver.limits import MAX_LISTED_DISCS
from solver.model import codec
from solver.model.costs import RULES
from solver.notation.numbers import read_count
from solver.notation.puzzles import read_puzzle
from solver.notation.spreadsheet import as_text, from_text
from solver.notation.text import quoted

_OF_THE_PUZZLE = ("discs", "pegs", "matrix", "start", "goal", "weights")
COLUMNS = ("title", "kind", "difficulty", *_OF_THE_PUZZLE, "step", "text", "posted")
_READ = (*COLUMNS, "rules")
_TOTALS = re.compile(r"(?i)(grand )?(totals?|sum)\W*")
# A spreadsheet writes TRUE and FALSE in its own language.
_POSTED = {"posted", "yes", "y", "x", "1", "done", "✓", "✔", "true", "wahr", "vrai", "verdadero", "истина"}
_NOT_POSTED = {"not posted", "not yet", "no", "n", "-", "0", "false", "falsch", "faux", "falso", "ложь"}
_DATE = r"\d{1,4}[-/. ]\w{1,9}[-/. ]\d{1,4}([ t][\d:]+)?"
_DAY_NUMBER = r"[45]\d{4}"  # a date in a cell that has lost its format
_DAY_POSTED = re.compile(f"(posted (on )?)?{_DATE}|{_DAY_NUMBER}")
_MAX_ROWS = 2000  # an export has every puzzle that was ever posted from the plan, as well as those that wait
_LATEST_HEADING = 10  # lines from the top
_FENCES = ("```", "~~~")
_HOW = "Press **Export** under `/hanoi-admin plan` for a file to start from."

Choice = TypeVar("Choice", bound=StrEnum)


class SheetRow(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: dict[str, str]  # by column, without the empty ones


class Sheet(NamedTuple):
    """A plan file that has been cut into cells."""

    rows: list[SheetRow]
    ignored: list[str]  # the headings of the organiser's own columns


def course() -> str:
    return files(__package__).joinpath("course.csv").read_text(encoding="utf-8")


def write_plan(puzzles: Iterable[PlannedPuzzle]) -> bytes:
    """Write puzzles as a file that `read_sheet` and `read_row` read back."""
    file = io.StringIO()
    writer = csv.DictWriter(file, COLUMNS)
    writer.writeheader()
    for planned in puzzles:
        task = planned.task
        cells = codec.as_typed(task.puzzle)
        # A matrix has slashes between its rows, since some spreadsheets split a line at each semicolon.
        cells["matrix"] = task.puzzle.costs.rule or cells["matrix"].replace("\n", " / ")
        cells["title"] = as_text(planned.title or "")
        cells["text"] = as_text(planned.text or "")
        cells["kind"] = task.kind
        cells["difficulty"] = planned.difficulty
        cells["step"] = str(task.step) if task.step else ""
        cells["posted"] = f"posted {planned.posted_on}" if planned.posted_on else ""
        writer.writerow(cells)
    return file.getvalue().encode("utf-8-sig")  # without the byte-order mark, Excel garbles titles


def read_sheet(text: str) -> Sheet:
    """Cut a file into rows and cells. `read_row` makes a puzzle of each."""
    table = _table(text)
    heading_index = next(index for index, row in enumerate(table) if "discs" in map(_column, row))
    names = _checked([_column(heading) for heading in table[heading_index]])
    filled = [index for index in range(heading_index + 1, len(table)) if "".join(table[index]).strip()]
    if filled and _is_a_row_of_totals(table[filled[-1]], names):
        filled.pop()
    if not filled:
        raise RefusalError(f"That file has no puzzles under its headings. {_HOW}")
    if len(filled) > _MAX_ROWS:
        raise row_refused(filled[_MAX_ROWS] + 1, f"A plan file may have up to {_MAX_ROWS:,} rows.")
    rows = [_by_column(index + 1, table[index], names) for index in filled]
    return Sheet(rows, ignored=[name for name in names if name and name not in _READ])


def _by_column(number: int, row: list[str], names: list[str]) -> SheetRow:
    if "".join(row[len(names) :]).strip():
        raise row_refused(number, "It has more cells than there are headings.")
    return SheetRow(number, {name: cell.strip() for name, cell in zip(names, row, strict=False) if cell.strip()})


def _is_a_row_of_totals(row: list[str], names: list[str]) -> bool:
    """Say whether a row has the word Total and otherwise only numbers. Under `kind`, that word is a kind of puzzle."""
    worded = [(name, cell) for name, cell in zip(names, row, strict=False) if re.search(r"[^\d\s.,]", cell)]
    if len(worded) != 1:
        return False
    [(column, cell)] = worded
    return column != "kind" and bool(_TOTALS.fullmatch(cell.strip()))


def _table(text: str) -> list[list[str]]:
    """Split a file into cells. Spreadsheets differ in their separator; the right one shows the `discs` heading."""
    lines = io.StringIO(text, newline=None).readlines()
    for mark in ",;\t|":
        for place, line in enumerate(lines[:_LATEST_HEADING]):
            if _is_the_heading(line, mark):
                return _split(_without_closing_fence(lines, place), mark)
    raise RefusalError(f"That file has no row of headings with `discs` in it. {_HOW}")


def _is_the_heading(line: str, mark: str) -> bool:
    try:
        return "discs" in map(_column, next(csv.reader([line], delimiter=mark)))
    except csv.Error:
        return False


def _without_closing_fence(lines: list[str], heading: int) -> list[str]:
    """End a table that is in a Markdown code block where the block ends. A cell may hold a code block of its own."""
    if not any(line.lstrip().startswith(_FENCES) for line in lines[: heading + 1]):
        return lines
    closing = [place for place in range(heading, len(lines)) if lines[place].rstrip().endswith(_FENCES)]
    if not closing:
        return lines
    last = closing[-1]
    if below := "".join(lines[last + 1 :]).strip():
        cause = f"{escaped(quoted(below))} is below the end of the code block"
        raise RefusalError(f"I added nothing, because {cause}. Remove it, or move it into the table.")
    return [*lines[:last], lines[last].rstrip().rstrip("`~")]


def _split(lines: list[str], mark: str) -> list[list[str]]:
    with contextlib.suppress(csv.Error):
        return list(csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True))
    # A person may type spaces after a closing quote, where `strict` allows none.
    lines = [re.sub(rf'" +(?={re.escape(mark)}|$)', '"', line) for line in lines]
    rows: list[list[str]] = []
    try:
        rows.extend(csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True))
    except csv.Error:
        cause = 'A cell there begins with a quote and does not end with one. Write it like this: `"Easy, then hard"`.'
        raise row_refused(len(rows) + 1, cause) from None
    return rows


def _column(heading: str) -> str:
    return heading.strip(' \t\ufeff"`').lower().replace("disks", "discs")


def _checked(names: list[str]) -> list[str]:
    """Refuse a repeated heading, and one that looks like a slip for one of ours. Any other is left alone."""
    for name in filter(None, names):
        if name in _READ and names.count(name) > 1:
            raise RefusalError(f"I added nothing, because two columns are headed `{name}`.")
        if name not in _READ and (meant := get_close_matches(name, set(_READ) - set(names), 1, 0.75)):
            raise RefusalError(f"I added nothing, because of the heading {escaped(quoted(name))}. Is it `{meant[0]}`?")
    return names


def read_row(number: int, cells: Mapping[str, str]) -> PlanRow:
    """Make a puzzle of a row, or refuse the whole file with the row's number and the cause."""
    try:
        title = _words(cells, "title", MAX_TITLE)
        text = _words(cells, "text", MAX_TEXT)
        difficulty = _choice(cells, Difficulty) or Difficulty.medium
        return PlanRow(number, _task(cells), difficulty, title, text, was_posted=_was_posted(cells))
    except HanoiError as error:
        example = f" For example: `{error.example}`" if error.example else ""
        raise row_refused(number, f"{escaped(str(error))}{example}") from None
    except RefusalError as refusal:
        raise row_refused(number, str(refusal)) from None


def _was_posted(cells: Mapping[str, str]) -> bool:
    """Read the `posted` cell. Replace the plan leaves out the rows that it marks, so a doubtful one is refused."""
    cell = cells.get("posted", "no")
    said = " ".join(cell.casefold().split())
    if said in _NOT_POSTED:
        return False
    if said in _POSTED or _DAY_POSTED.fullmatch(said):
        return True
    raise HanoiError(f"Under posted it has {quoted(cell)}. Write yes or a date, or else no or nothing.", example="yes")


def _task(cells: Mapping[str, str]) -> Task:
    discs = _count(cells, "discs") if "discs" in cells else 0
    if not 1 <= discs <= MAX_LISTED_DISCS:
        raise HanoiError(f"The number of discs must be from 1 to {MAX_LISTED_DISCS}.", example="3")
    pegs = _count(cells, "pegs") if "pegs" in cells else None
    puzzle = read_puzzle(discs, _costs(cells), cells.get("start"), cells.get("goal"), pegs, cells.get("weights"))
    task = own_task(_choice(cells, Kind), puzzle, discs)
    if task.kind is not Kind.predict or "step" not in cells:
        return task
    step = _count(cells, "step")
    length = plan_for(puzzle).length
    if not 1 <= step < length:
        raise HanoiError(f"The step must be from 1 to {length - 1}, since the route has {length} moves.")
    return replace(task, step=step)


def _costs(cells: Mapping[str, str]) -> str | None:
    rule = cells.get("rules", "classic").lower()
    matrix = cells.get("matrix")
    if rule not in RULES:
        raise HanoiError(f"Under rules it has {quoted(rule)}, which must be one of: {', '.join(RULES)}.")
    if matrix and rule not in ("classic", matrix.lower()):
        raise HanoiError("It has both rules and a matrix. Keep one. In a matrix, x forbids a move.")
    return matrix or rule


def _count(cells: Mapping[str, str], column: str) -> int:
    try:
        return read_count(cells[column])
    except HanoiError:
        cause = f"Under {column} it has {quoted(cells[column])}, which is not a whole number."
        raise HanoiError(cause, example="3") from None


def _choice(cells: Mapping[str, str], choices: type[Choice]) -> Choice | None:
    column = choices.__name__.lower()
    try:
        return choices(cells[column].lower()) if column in cells else None
    except ValueError:
        allowed = ", ".join(choices)
        raise HanoiError(f"The {column} is {quoted(cells[column])}, and must be one of: {allowed}.") from None


def _words(cells: Mapping[str, str], column: str, most: int) -> str | None:
    words = from_text(cells.get(column, "")[: 2 * most + 2])  # a guard at most doubles the length
    if len(words) > most:
        raise HanoiError(f"The {column} is over the limit of {most:,} characters.")
    return words or None
