"""Python that is run in the sandbox. CPython is the judge of every verdict and every fix."""

import builtins
import contextlib
import io
import re
import sys
from random import Random

import pytest

from solver import review, solve
from tests.support.cases import cases
from tests.support.printing import textbook
from tests.support.programs import MOVES
from tests.support.python_programs import READ, SLIPS, STYLES

pytest.importorskip("pydantic_monty")


def under_cpython(source, text):
    """What the program prints, or None if it crashes or goes on too long."""
    lines, steps = iter(text.splitlines()), iter(range(300_000))

    def count(*_):
        next(steps)
        return count

    with contextlib.redirect_stdout(io.StringIO()) as printed:
        before = sys.gettrace()
        sys.settrace(count)
        try:
            exec(source, {"__builtins__": {**vars(builtins), "input": lambda *_: next(lines)}})
        except Exception:
            return None
        finally:
            sys.settrace(before)
    return printed.getvalue()


def is_right(source, goal="C"):
    dice = Random(1)
    for discs in [1, 2, 3, 4, 5] * (4 if READ[:9] in source else 1):
        if READ[:9] in source:
            costs = "\n".join(" ".join(str(dice.choice([1, 7, 90]) * (a != b)) for b in range(3)) for a in range(3))
            got = re.findall(r"\d+", under_cpython(source, f"{costs}\n{discs}") or "")
            wanted = [str(solve(discs, costs).cost)]
        else:
            got = re.findall("[ABC]", under_cpython(source, str(discs)) or "")
            wanted = [("ABC" if goal == "C" else "ACB")[peg] for move in textbook(discs) for peg in move[1:]]
        if got != wanted:
            return False
    return True


@pytest.mark.parametrize("style", STYLES)
def test_planted_faults_get_cpythons_verdict_and_most_get_a_fix_that_works(style):
    right, dice, fixed = STYLES[style], Random(style), []
    assert is_right(right)
    assert review(right).verdict == "Right"
    for old, new in (slip for slip in SLIPS if slip[0] in right):
        at = dice.choice([found.start() for found in re.finditer(re.escape(old), right)])
        source = right[:at] + new + right[at + len(old) :]
        found = review(source)
        goal = "B" if "from A to B; check that your task asks for that" in found.notes[0] else "C"
        assert found.verdict == ("Right" if is_right(source, goal) else "Wrong"), source
        assert found.mended is None or is_right(found.mended), found.mended
        fixed += [bool(found.mended)] * (found.verdict == "Wrong")
    assert sum(fixed) >= len(fixed) / 2 > 1


@pytest.mark.parametrize("case", cases("python-programs") + cases("doubtful-programs"), ids=lambda case: case["name"])
def test_each_shared_program(case):
    found = review(case["code"], case.get("ext", "py"))
    assert found.verdict == case["verdict"]
    assert found.mended or not case.get("fix")
    assert case.get("says", "") in " ".join(found.text)


def test_a_crash_comes_with_its_line_its_cause_and_a_fix():
    found = review("count = 0\n" + MOVES.replace("    print(", "    count += 1\n    print("))
    assert (found.verdict, found.ran) == ("Wrong", True)
    assert re.match(r"Line 6: It crashes with `UnboundLocalError.*without `global`", str(found.findings[0]))
    assert "+ global count" in [" ".join(line.split()) for line in found.diff]


@pytest.mark.parametrize(
    ("code", "said"),
    [("while True: pass", "kept running"), ("while True: print('A -> C')", "far more"), ("x = [0] * 10**9", "64 MB")],
)
def test_a_program_that_goes_too_far_is_stopped(code, said):
    found = review(f"{MOVES}\n{code}")
    assert found.verdict == "Wrong"
    assert said in " ".join(found.text)


@pytest.mark.parametrize(
    "code",
    [
        "raise ValueError(open({path!r}).read())",
        "from pathlib import Path\nraise ValueError(Path({path!r}).read_text())",
        "open({path!r}, 'w').write('changed')",
        "from pathlib import Path\nPath({path!r}).write_text('changed')",
        "import os\nraise ValueError(os.environ['HANOI_SECRET'])",
        "import os\nraise ValueError(os.getenv('HANOI_SECRET'))",
    ],
)
def test_a_program_has_no_files_and_no_environment(code, tmp_path, monkeypatch):
    (file := tmp_path / "own.txt").write_text("swordfish")
    monkeypatch.setenv("HANOI_SECRET", "swordfish")
    found = review(f"{code.format(path=str(file))}\n{MOVES}")
    assert "swordfish" not in " ".join(found.text)
    assert file.read_text() == "swordfish"


def test_what_the_sandbox_lacks_is_not_the_authors_fault():
    found = review(f"import numpy\n{MOVES}")
    assert (found.verdict, found.ran) == ("Right", False)
    assert "did not compile or run" in " ".join(found.notes)
    assert "I could not run it" in found.notes[-1]


def test_without_running_a_table_is_sent_on_to_the_judge():
    found = review(STYLES["table"], run=False)
    assert (found.verdict, found.ran) == ("Not followed", False)
    assert found.text[-1].startswith("To test it, run: hanoi judge cost")


MOVES_ON_STACKS = """import time
def shift(n, a, b, c):
    if n:
        shift(n - 1, a, c, b)
        c.append(a.pop())
        shift(n - 1, b, a, c)
discs = int(input())
first, last, began = list(range(discs, 0, -1)), [], time.time()
shift(discs, first, [], last)
"""


@pytest.mark.parametrize("shown", ["first, last", "len(last), 'discs have arrived'", "time.time() - began, 'seconds'"])
def test_a_number_that_is_not_meant_as_the_count_is_not_called_a_wrong_count(shown):
    assert review(f"{MOVES_ON_STACKS}print({shown})").verdict != "Wrong"


def test_a_count_that_moves_the_smaller_tower_once_is_fixed():
    found = review("def moves(n):\n    return 1 if n == 1 else moves(n - 1) + 1\nprint(moves(int(input())))")
    assert found.verdict == "Wrong"
    assert [under_cpython(found.mended, str(n)) for n in (1, 2, 5)] == ["1\n", "3\n", "31\n"]


@pytest.mark.parametrize(
    ("whole", "short"),
    [
        ("n - 1, source, spare, target", "n - 1, source, spare"),
        ("n - 1, spare, target, source", "n - 1, spare, source"),
        ('discs, "A", "C", "B"', 'discs, "A", "C"'),
    ],
)
def test_a_call_with_an_argument_too_few_gets_it_back(whole, short):
    found = review(MOVES.replace(whole, short))
    assert (found.verdict, found.mended) == ("Wrong", MOVES)


def test_a_call_in_a_replaced_definition_is_not_the_first_call():
    old = "function go(n, a, b) { if (n) go(n - 1, a, b); }\n"
    new = "function go(n, a, b) { if (n) { go(n - 1, a, 6 - a - b); console.log(a, b); go(n - 1, 6 - a - b, b); } }\n"
    assert "Your first call, on line 3," in " ".join(review(f"{old}{new}go(3, 1, 3);", "js").text)
