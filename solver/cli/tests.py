"""`hanoi tests`, which writes the judge's cases as files."""

import argparse
import re
from pathlib import Path

from solver.cli.assignments import assignment_in
from solver.errors import HanoiError
from solver.model.amounts import counted

_NAME_OF_A_TEST = re.compile(r"(?:random-)?[0-9]+-discs-[0-9]+\.(?:in|out)")


def write_tests(args: argparse.Namespace) -> int:
    assignment = assignment_in(args)
    folder = Path(args.folder)
    files = dict(assignment.files())
    try:
        _refuse_to_mix(folder, files)
        (folder / "test").mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            if name.startswith("test/") or not (folder / name).exists():  # a README of their own stays
                (folder / name).write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise HanoiError(f"{error.filename} cannot be written: {error.strerror}.") from None
    seed = f" The random ones are from --seed {assignment.seed}." if assignment.random else ""
    print(f"Wrote {counted(len(assignment.cases), 'test')} in {folder / 'test'}.{seed}")
    return 0


def _refuse_to_mix(folder: Path, files: dict[str, str]) -> None:
    """Refuse a folder that holds tests of ours which differ from these."""
    for path in sorted((folder / "test").glob("*")):
        if _NAME_OF_A_TEST.fullmatch(path.name) and files.get(f"test/{path.name}", "").encode() != path.read_bytes():
            raise HanoiError(
                f"{folder / 'test'} already holds the tests of another exercise, such as {path.name}. "
                "No program could pass both sets, so choose another folder, or empty that one."
            )
