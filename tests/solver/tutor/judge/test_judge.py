import json
import shutil
import subprocess
import sys

import psutil
import pytest

from tests.support.judging import CPP, judge, judged, needs_the_sandbox
from tests.support.programs import COST, FAULTY_COSTS, FAULTY_MOVES, MINIMUM, MOVES, WRAP, changed
from tests.support.terminal import hanoi


@pytest.mark.parametrize(("task", "source"), [("moves", MOVES), ("cost", COST)])
def test_a_right_program_passes(task, source):
    status, report, progress = judged(task, source)
    assert (status, report["verdict"], report["mistakes"]) == (0, "Passed", [])
    assert (report["text"], progress) == ([f"Passed all {report['tests']} tests."], "")


@pytest.mark.parametrize(
    ("task", "source", "names", "smallest"),
    [
        ("moves", changed(MOVES, FAULTY_MOVES[0][1]), ["first-call"], "2\n"),
        ("moves", changed(MOVES, {"n <= 0": "n <= 1"}), ["silent-base"], "1\n"),
        ("cost", changed(COST, FAULTY_COSTS[2][1]), ["base-detour"], "0 1 9\n1 0 1\n1 1 0\n1\n"),
        ("cost", changed(COST, {MINIMUM: f"{WRAP}(direct)"}), ["no-detour", "overflow"], "0 1 9\n1 0 1\n1 1 0\n1\n"),
    ],
    ids=["first-call", "silent-base", "base-detour", "two"],
)
def test_the_mistake_fits_all_the_outputs(task, source, names, smallest):
    status, report, _ = judged(task, source)
    assert (status, report["verdict"], report["mistakes"], report["input"]) == (1, "Failed", names, smallest)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("while True: print('AC ' * 999)", "more than 16 MB"),
        ("pass", "printed nothing"),
    ],
)
def test_a_program_that_goes_wrong_is_described(source, said):
    status, report, _ = judged("moves", source)
    assert status == 1
    assert said in "\n".join(report["text"])


def test_a_hang_is_ended_with_its_children():
    source = "import subprocess, time; print(subprocess.Popen(['sleep', '60']).pid, flush=True); time.sleep(60)"
    _, report, _ = judged("cost", source, "--timeout", "1")
    child = int(report["text"][-1].split()[-1])
    assert "still running after 1 s" in report["text"][1]
    assert not psutil.pid_exists(child) or psutil.Process(child).status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize("rest", [["--", "./no such program; echo"], ["--"], []])
def test_a_program_that_cannot_run_is_status_two(rest):
    assert hanoi("judge", "cost", *rest)[:2] == (2, [])


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
@pytest.mark.parametrize(("number", "last"), [("long long", "Passed"), ("int", "(overflow)"), ("double", "(floats)")])
def test_a_compiled_program(tmp_path, number, last):
    subprocess.run(
        ["g++", "-fwrapv", f"-DNUMBER={number}", "-xc++", "-o", tmp_path / "a.out", "-"], input=CPP.encode(), check=True
    )
    assert last in "\n".join(judge("cost", "--", tmp_path / "a.out")[1])


def test_the_test_folder_holds_only_cases(tmp_path):
    assert hanoi("tests", "cost", tmp_path / "new")[0] == 0
    names = sorted(file.name for file in (tmp_path / "new/test").iterdir())
    assert [name.replace(".in", ".out") for name in names[::2]] == names[1::2]


@pytest.mark.parametrize(
    ("answer", "status", "verdict", "names"),
    [("1,099,511,627,775", 0, "Correct", []), ("-1", 1, "Wrong", ["overflow"]), ("-2.14748e+09", 1, "Wrong", [])],
)
def test_check_marks_a_total(answer, status, verdict, names):
    code, (line,), _ = hanoi("check", "40", "--answer", answer, "--json")
    assert (code, json.loads(line)["verdict"], json.loads(line)["mistakes"]) == (status, verdict, names)


def test_check_names_the_mistake_in_moves():
    code, (line,), _ = hanoi("check", "3", "--json", stdin=b"AB AC BC AB CA CB AB")
    assert (code, json.loads(line)["verdict"], json.loads(line)["mistakes"]) == (3, "Unfinished", ["outer-call"])


def test_a_wrong_total_comes_with_its_sum_and_a_known_mistake_with_no_other_advice():
    _, report, _ = judged("cost", changed(COST, FAULTY_COSTS[2][1]))
    assert report["text"][0].startswith(f"Failed {report['tests'] - report['passed']} of {report['tests']} tests.")
    assert "Detour: 1 (disc 1, A → B) + 1 (disc 1, B → C) = 2." in report["text"]
    assert report["mistakes"]
    assert not any(line.startswith("Look at") for line in report["text"])


def test_a_wrong_total_that_no_mistake_fits_comes_with_the_part_to_look_at():
    _, report, _ = judged("cost", changed(COST, {MINIMUM: f"{MINIMUM} + 17 * (detour < direct)"}))
    assert "Look at the base case: one disc can take the detour too." in report["text"]


def test_a_loop_that_never_swaps_is_right_for_odd_sizes_and_is_given_no_flag():
    source = "for k in range(1, 2 ** int(input())): print('ABC'[(k & k - 1) % 3], '->', 'ABC'[((k | k - 1) + 1) % 3])"
    text = " ".join(judged("moves", source)[1]["text"])
    assert "It is right for odd sizes, and ends on B for even ones" in text
    assert "--goal" not in text


def test_the_count_task_and_the_flags_for_a_format_and_any_status():
    assert judged("count", "print('Moves:', 2 ** int(input()) - 1)")[0] == 0
    assert judged("count", "print(2 ** int(input()))")[1]["mistakes"] == ["count-formula"]
    ends_badly = f"{MOVES}\nraise SystemExit(3)"
    assert [judged("moves", ends_badly, "--discs", "3", *flag)[0] for flag in ([], ["--any-status"])] == [1, 0]
    backwards = "print('su B da A', 'su C da A', 'su C da B', sep=chr(10))"
    assert judged("moves", backwards, "--discs", "2", "--format", "su {to} da {from}")[0] == 0


def test_a_size_inside_brackets_is_said_to_be_left_alone():
    assert "I left {n} as it is" in judged("moves", "print(2 ** {n})")[1]["text"][1]


@needs_the_sandbox
def test_each_submission_has_a_folder_of_its_own(tmp_path, monkeypatch):
    (tmp_path / "subs").mkdir()
    (tmp_path / "subs/size.txt").write_text("shared by all")
    checks_its_file = "import os\nopen('moves.txt', 'x').close()\nimport time; time.sleep(.1); os.remove('moves.txt')\n"
    for name in ("ann", "bob"):
        (tmp_path / f"subs/{name}.py").write_text(f"import random; open('subs/size.txt')\n{checks_its_file}{MOVES}")
    (tmp_path / "subs/random.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    _, lines, _ = judge("moves", "--discs", "3", "--each", "subs/*.py", "--", sys.executable, "{file}")
    assert [line.split(".py: ")[1][:6] for line in lines[:3]] == ["Passed", "Passed", "Failed"]
    assert not (tmp_path / "moves.txt").exists()


@pytest.mark.parametrize(
    ("goal", "status", "said"),
    [
        ("2", 0, "Passed all"),
        ("1", 0, "Passed all"),
        ("2 if n % 2 else 1", 1, "right for odd sizes"),
        ("1 if n % 2 else 2", 1, "right for even sizes"),
        ("1 if n == 1 else 2", 1, "Other sizes end on 'Z'"),
    ],
)
def test_pegs_with_other_names_have_one_goal_for_all_sizes(goal, status, said):
    call = f'n = discs; g = {goal}; hanoi(n, "X", "XYZ"[g], "XZY"[g])'
    found, report, _ = judged("moves", changed(MOVES, {'hanoi(discs, "A", "C", "B")': call}))
    assert found == status
    assert said in " ".join(report["text"])
