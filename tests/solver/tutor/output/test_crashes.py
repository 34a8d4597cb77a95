"""What `hanoi check` says of the reports of programs that really crashed."""

import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from tests.support.programs import MOVES, PRINT, changed
from tests.support.sources import can_run, right_source
from tests.support.terminal import hanoi


def crashed(tmp_path, name, command, source):
    (tmp_path / name).write_text(source)
    return subprocess.run(
        f"{command} 2>&1", shell=True, cwd=tmp_path, input=b"3", capture_output=True, check=False
    ).stdout


def test_a_real_traceback_is_explained_and_is_not_taken_for_code(tmp_path):
    report = crashed(tmp_path, "a.py", f"{sys.executable} a.py", changed(MOVES, {"n <= 0": "n == 9"}))
    status, _, error = hanoi("check", "3", stdin=report)
    assert status == 2
    assert "crashed: RecursionError" in error
    assert "base case is missing" in error
    assert "hanoi review" in error


def test_moves_before_a_crash_are_marked(tmp_path):
    source = changed(MOVES, {PRINT: f"[].pop() if n == 3 else {PRINT}"})
    status, lines, _ = hanoi("check", "3", stdin=crashed(tmp_path, "a.py", f"{sys.executable} a.py", source))
    assert (status, lines[0]) == (3, "Unfinished: 4 moves to go")
    assert any("took a disc from an empty peg" in line for line in lines)


@pytest.mark.parametrize(
    ("language", "command", "said"),
    [
        ("js", "node a.js", "RangeError. Here that usually means that the recursion never ends"),
        ("java", "java a.java", "StackOverflowError"),
        ("c", "gcc a.c && bash -c './a.out; :'", "Segmentation fault"),
    ],
)
def test_other_languages_crashes_are_explained(tmp_path, language, command, said):
    if not can_run(language):
        pytest.skip("There is no compiler.")
    source = replace(right_source(Random(1), language), names=tuple("nabc"), has_base=False).text()
    assert said in hanoi("check", "3", stdin=crashed(tmp_path, f"a.{language}", f"({command})", source))[2]


@pytest.mark.parametrize(
    ("report", "said"),
    [
        ("Time limit exceeded on test 12", "was stopped: Time limit exceeded"),
        (
            "Unhandled exception. System.FormatException: bad\n   at A.Main() in A.cs:line 12",
            "crashed: FormatException",
        ),
        ("panic: runtime error: index out of range\n\ngoroutine 1 [running]:\n\ta.go:12", "crashed: runtime error"),
        ("thread 'main' panicked at src/main.rs:12:5:\nattempt to subtract with overflow", "crashed"),
    ],
)
def test_a_report_that_holds_the_right_total_is_not_marked(report, said):
    status, _, error = hanoi("check", "3", "--matrix", "0 1 2; 2 0 1; 3 2 0", "--answer", report)
    assert status == 2
    assert f"Your program {said}" in error
