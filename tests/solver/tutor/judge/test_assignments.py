"""The judge, with the flags that fit an assignment, and on a folder."""

import contextlib
import csv
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from solver import diagnose, solve
from solver.engine.plan import plan_for
from solver.tutor.cases import COST_CASES
from solver.tutor.output.totals import read_total
from tests.support.judging import judge, judged, needs_the_sandbox
from tests.support.programs import COST, COUNT, FIRST, MINIMUM, MOVES, PRINT, SECOND, changed, output
from tests.support.terminal import HANOI, hanoi

READ, CALL = "discs = int(input())", 'hanoi(discs, "A", "C", "B")'
TO_B = {CALL: 'hanoi(discs, "A", "B", "C")'}
ADJACENT = """
def hanoi(n, a, c):
    if n:
        hanoi(n - 1, a, c) #1
        print(f"{a} -> B") #2
        hanoi(n - 1, c, a) #3
        print(f"B -> {c}") #4
        hanoi(n - 1, a, c) #5
hanoi(int(input()), "A", "C")
"""
FOUR_PEGS = "from solver import solve\nfor move in solve(int(input()), pegs=4).moves(): print('Move', move)"
WITH_STACKS = {
    PRINT: f"stacks[target].append(stacks[source].pop()); {PRINT}",
    CALL: f"stacks = dict(A=list(range(discs, 0, -1)), B=[], C=[])\n{CALL}",
}


def said(report):
    return "\n".join(report["text"])


@pytest.mark.parametrize(
    ("change", "flags"),
    [
        pytest.param({READ: "discs = 4"}, "--discs 4", id="fixed-size"),
        pytest.param(TO_B, "--goal B", id="to-b"),
        pytest.param({READ: "discs = 3", **TO_B}, "--discs 3 --goal B", id="both"),
    ],
)
def test_it_names_the_flag_and_no_bug_and_the_flag_works(change, flags):
    status, report, _ = judged("moves", changed(MOVES, change))
    assert (status, report["mistakes"]) == (1, [])
    assert f"pass {flags}." in said(report)
    assert judged("moves", changed(MOVES, change), *flags.split())[0] == 0


@pytest.mark.parametrize("size", ["int(sys.argv[1])", "int(sys.argv[1]) if sys.argv[1:] else 3"])
def test_a_size_given_as_an_argument(size):
    source = changed(MOVES, {READ: f"import sys; discs = {size}"})
    _, report, _ = judged("moves", source)
    assert "{n}" in said(report)
    assert report["mistakes"] == []
    assert judge("moves", "--", sys.executable, "-S", "-c", source, "{n}")[0] == 0


def test_the_size_before_the_matrix(tmp_path):
    size_first = f"{COUNT}\n{changed(COST, {COUNT: ''})}"
    assert "With --size-first it passes all 14 tests." in said(judged("cost", size_first)[1])
    assert judged("cost", size_first, "--size-first")[0] == 0
    assert "Without --size-first it passes all 14 tests." in said(judged("cost", COST, "--size-first")[1])
    also_wrong = changed(size_first, {MINIMUM: "direct"})
    assert "With --size-first it passes 5 of 14 tests." in said(judged("cost", also_wrong)[1])
    assert judged("cost", also_wrong, "--size-first")[1]["mistakes"] == ["no-detour"]
    assert judge("moves", "--size-first", "--", sys.executable)[0] == 2
    assert hanoi("tests", "cost", tmp_path, "--size-first")[0] == 0
    assert (tmp_path / "test/01-discs-1.in").read_text() == "1\n0 1 9\n1 0 1\n1 1 0\n"


@pytest.mark.parametrize(
    ("source", "is_told"),
    [("print(12)", True), ("input(); print(12)", False), ("1 / 0", False)],
)
def test_only_a_program_that_reads_no_input_is_told_so(source, is_told):
    text = judged("cost", source)[1]["text"]
    assert (text[1:] == ["It reads no input."]) == is_told
    assert ("no input" in " ".join(text)) == is_told


@pytest.mark.parametrize(
    "prompts",
    [
        "Row 1: Row 2: Row 3: Number of discs: Minimum cost: ",
        "Row 0: Row 1: Row 2: n? ",
        "Discs: Row 1: Row 2: Row 3: ",
        "Enter 3 rows of 3 costs: Discs: Minimum cost: ",
        "Cost from 1 to 2: Cost from 1 to 3: Cost from 2 to 1: Discs: ",
        "cost[0][1]: cost[0][2]: cost[1][0]: cost[1][2]: Answer = ",
        "Costs from peg 1 (3 numbers): Costs from peg 2 (3 numbers): Costs from peg 3 (3 numbers): Total ",
    ],
)
def test_numbers_in_prompts_are_not_the_total(prompts):
    for puzzle in COST_CASES:
        right = plan_for(puzzle).cost
        assert read_total(f"{prompts}{right}\n", puzzle).value == right
        assert read_total(f"{prompts}{right + 1}\n", puzzle).value == right + 1


def test_an_unread_total_is_not_sent_to_the_base_case():
    assert "base case" not in said(judged("cost", "input(); print('no idea')")[1])


def test_other_rules_and_more_pegs():
    assert judged("moves", ADJACENT, "--rules", "adjacent")[0] == 0
    assert judged("moves", ADJACENT, "--discs", "3")[0] == 1
    assert judge("moves", "--pegs", "4", "--no-sandbox", "--", sys.executable, "-c", FOUR_PEGS)[0] == 0
    assert judged("cost", changed(COST, {"T[0][2]": "T[0][1]"}), "--goal", "B")[0] == 0


@pytest.mark.parametrize(
    ("count", "flags", "status"),
    [
        ("print(2**discs - 1)", ["--count"], 0),
        ("print('Siirtoja:', 2**discs - 1)", ["--count"], 0),
        ("pass", ["--count"], 1),
        ("print(2**discs)", [], 1),
        ("print('Moves for n =', discs)", [], 0),
    ],
)
def test_the_count(count, flags, status):
    assert judged("moves", changed(MOVES, {CALL: f"{count}\n{CALL}"}), *flags)[0] == status


def test_a_prompt_on_the_line_of_the_only_move():
    assert judged("moves", changed(MOVES, {"input()": "input('How many disks? ')"}))[0] == 0
    long_names = {
        '"A", "C", "B"': '"el poste uno", "el poste tres", "el poste dos"',
        PRINT: "print('de', source, 'a', target)",
    }
    assert judged("moves", changed(MOVES, long_names))[0] == 0


@pytest.mark.parametrize("ending", ["input('Press Enter')", "1 / 0", "print('Press Enter', flush=True)\nwhile 1: pass"])
def test_right_moves_before_a_bad_end_are_called_right(ending):
    status, report, _ = judged("moves", MOVES + ending, "--discs", "3", "--timeout", "1")
    assert (status, report["mistakes"]) == (1, [])
    assert "The moves were right" in said(report)


def test_a_slow_first_launch_gets_a_second_try():
    slow_once = "import os, time\nif not os.path.exists('warm'): os.mkdir('warm'); time.sleep(60)"
    assert judged("moves", slow_once + MOVES, "--discs", "3")[0] == 0


def test_a_random_failure_is_shrunk_and_can_be_repeated():
    source = changed(COST, {"print(T[0][2])": "print(T[0][2] + (n > 20 and n != 40 and c[1][0] > 3))"})
    assert judged("cost", source)[0] == 0
    status, report, _ = judged("cost", source, "--random", "30", "--seed", "1")
    *rows, discs = report["input"].splitlines()
    assert (status, discs, rows[0], rows[2]) == (1, "21", "0 1 1", "1 1 0")
    assert 3 < int(rows[1].split()[0]) < 8
    assert judged("cost", source, "--random", "30", "--seed", "1")[1] == report


@needs_the_sandbox
def test_a_folder_with_a_hang_a_flood_and_awkward_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sources = {
        "-c.py": MOVES,
        "=cmd;{n} $(x).py": MOVES,
        "flood.py": "while True: print('x' * 9999)",
        "hang.py": "import time; time.sleep(60)",
        "wrong.py": changed(MOVES, {FIRST: "hanoi(n - 1, source, target, spare)"}),
    }
    for name, source in sources.items():
        (tmp_path / name).write_text(source)
    status, lines, _ = hanoi(
        "judge", "moves", "--discs", "4", "--each", "*.py", "--csv", "--", sys.executable, "{file}"
    )
    rows = list(csv.DictReader(lines))
    assert status == 1
    assert [row["file"].removeprefix("'") for row in rows] == list(sources)
    assert rows[1]["file"].startswith("'=")
    assert [row["verdict"] for row in rows] == ["Passed", "Passed", "Failed", "Failed", "Failed"]
    assert "--timeout" in rows[3]["note"]
    assert rows[4]["mistakes"] == "first-call"
    assert "Line 5" in rows[4]["note"]
    assert "+ hanoi(n - 1, source, spare, target)" in judge("moves", "--", sys.executable, "wrong.py")[1]


@needs_the_sandbox
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("each", [False, True])
def test_a_signal_ends_the_judged_program(tmp_path, how, each):
    script = tmp_path / "hang.py"
    script.write_text("import time; time.sleep(99)")
    words = ["--each", script, "--", sys.executable, "{file}"] if each else ["--", sys.executable, script]
    with subprocess.Popen([HANOI, "judge", "moves", "--timeout", "60", *words]) as process:
        while not (children := running(script, process)) and process.poll() is None:
            time.sleep(0.02)
        (child,) = children
        process.send_signal(how)
        assert process.wait(30) == 128 + how
    with contextlib.suppress(psutil.NoSuchProcess):  # it is a zombie until the system has reaped it
        assert child.status() == psutil.STATUS_ZOMBIE


def running(script, process):
    """Find the children of a process that run a copy of the script."""
    found = []
    for child in psutil.Process(process.pid).children():
        with suppress(psutil.Error):
            words = child.cmdline()
            if "judge" not in words and words and words[-1].endswith(script.name):
                found.append(child)
    return found


def test_two_packs_are_not_mixed(tmp_path):
    assert [hanoi("tests", "moves", tmp_path, "--goal", "B", "--count")[0] for _ in range(2)] == [0, 0]
    assert (tmp_path / "test/01-discs-1.out").read_text() == "1\nMove disk 1 from A to B\n"
    status, _, error = hanoi("tests", "cost", tmp_path)
    assert status == 2
    assert "No program could pass both" in error


def test_a_known_bug_that_a_crash_cuts_short():
    source = changed(MOVES, {SECOND: "hanoi(n - 1, source, target, spare)", **WITH_STACKS})
    assert judged("moves", source)[1]["mistakes"] == ["second-call"]
    assert diagnose(4, moves="AB AC BC AB CA\nIndexError: pop from empty list").mistakes == []


def test_a_call_that_keeps_n():
    assert judged("moves", changed(MOVES, {SECOND: "hanoi(n, spare, target, source)"}))[1]["mistakes"] == ["same-size"]


@pytest.mark.parametrize("step", range(1, 6))
def test_the_adjacent_recursion_with_a_step_missing(step):
    printed = output(re.sub(f".*#{step}\n", "", ADJACENT), "3")
    (explanation,) = diagnose(3, moves=printed, costs="adjacent").explanations
    assert f"leaves out step {step}" in explanation[0].sentence


def test_the_classic_route_for_a_puzzle_with_costs():
    classic = " ".join("ABC"[a] + "ABC"[b] for _, a, b in solve(3).moves())
    assert diagnose(3, moves=classic, costs="0 1 99; 1 0 1; 1 1 0").mistakes == ["no-detour"]


def test_the_likeliest_of_tied_mistakes_comes_first():
    total = output(changed(COST, {MINIMUM: "direct"}), "0 1 9\n1 0 1\n1 1 0\n2")
    mistakes = diagnose(2, total=total, costs="0 1 9; 1 0 1; 1 1 0").mistakes
    assert mistakes[0] == "no-detour"
    assert len(mistakes) > 1


def test_advice_is_given_only_where_it_helps():
    assert "4 discs" not in diagnose(3, moves="AB BA AB BA AC").advice
    assert "4 discs" not in diagnose(4, moves="AC " * 3000).advice
    assert "may be chance" in diagnose(4, total=1).advice
