"""The reviewer in a terminal."""

import csv
import json

import pytest

from tests.support.programs import COST, FIRST, MOVES
from tests.support.reviews import FAULTY
from tests.support.terminal import hanoi


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name, text in {"right.py": MOVES, "=wrong.py": FAULTY, "table.py": COST}.items():
        (tmp_path / name).write_text(text, encoding="utf-16" if name == "right.py" else "utf-8")
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize(
    ("files", "status"),
    [
        ("right.py table.py", 0),
        ("r*.py", 0),
        ("right.py table.py --no-run", 3),
        ("table.py =wrong.py", 1),
        ("gone.py =wrong.py", 2),
    ],
)
def test_the_exit_status_is_that_of_the_worst_file(files, status):
    assert hanoi("review", *files.split())[0] == status


@pytest.mark.usefixtures("folder")
def test_json_and_csv_have_a_line_for_each_file():
    right, wrong = map(json.loads, hanoi("review", "right.py", "=wrong.py", "--json")[1])
    assert list(right) == ["file", "verdict", "mistakes", "lines", "mended", "text"]
    assert list(wrong.values())[:5] == ["=wrong.py", "Wrong", ["first-call"], [5], MOVES]
    rows = list(csv.reader(hanoi("review", "=wrong.py", "gone.py", "--csv")[1]))
    assert rows[0] == ["file", "verdict", "mistakes", "note"]
    assert [row[:3] for row in rows[1:]] == [["'=wrong.py", "Wrong", "first-call"], ["gone.py", "Not followed", ""]]


def test_check_sends_code_to_the_reviewer():
    status, lines, _ = hanoi("check", "3", stdin=FAULTY.encode())
    assert status == 1
    assert f"+ {FIRST}" in lines
    assert "on my own puzzles" in hanoi("check", "3", "--rules", "cyclic", stdin=MOVES.encode())[1][1]
