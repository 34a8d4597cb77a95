"""The export, as files that are safe to open in a spreadsheet. They are written to disk as the rows come."""

import csv
import zipfile
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path

from bot.core.text import escaped, listed
from bot.errors import RefusalError
from solver.model.amounts import counted
from solver.notation.spreadsheet import as_text

_UNZIPPED = 4 << 20  # bytes; more than this is zipped even where Discord would take it, to spare memory


class Sheets:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._rows: Counter[str] = Counter()

    def write(self, name: str, rows: Iterable[Sequence[object]]) -> None:
        """Add rows to a sheet. It begins with a byte-order mark, without which Excel garbles names."""
        cells = [list(map(_cell, row)) for row in rows]
        with (self._folder / f"{name}.csv").open("a", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows(cells)
        self._rows[name] += len(cells)

    def files(self, size_limit: int) -> dict[str, bytes]:
        """Return a CSV file for each sheet; together in one ZIP file if they are large."""
        paths = [self._folder / f"{name}.csv" for name in self._rows]
        if sum(path.stat().st_size for path in paths) > min(size_limit, _UNZIPPED):
            packed = self._folder / "hanoi.zip"
            with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
                for path in paths:
                    archive.write(path, path.name)
            if packed.stat().st_size > size_limit:
                raise RefusalError("The export is too large for Discord, even zipped. Ask whoever hosts me for a copy.")
            paths = [packed]
        return {path.name: path.read_bytes() for path in paths}

    def summary(self, seasons: list[str], still_open: int) -> str:
        """Say what the files hold."""
        members = self._rows["members"] - 1  # each sheet has a header
        attempts = self._rows["attempts"] - 1
        lines = [f"{counted(members, 'member')} and {counted(attempts, 'attempt')}."]
        if seasons:
            lines.append(f"Seasons in these files: {listed([escaped(name) for name in seasons], 1000, ', ')}.")
        if len(seasons) > 1:
            lines.append("For the grades of just one, use the `season` option.")
        if still_open:
            lines.append(f"`grades.csv` leaves out {counted(still_open, 'open challenge')}.")
        lines.append("Import `user_id` as text, or a spreadsheet will round it.")
        return "\n".join(lines)


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%dT%H:%M:%SZ}"
    return as_text(value) if isinstance(value, str) else value
