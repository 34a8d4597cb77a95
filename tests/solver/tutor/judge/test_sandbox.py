"""What a judged program can reach, and what the verdict says when it is refused."""

import os
import re
import shutil
import socket
import subprocess
import sys
import venv

import pytest

from solver.tutor.judge import sandbox
from tests.support.classes import hand_in
from tests.support.judging import judge, judged, needs_the_sandbox, rows_of
from tests.support.terminal import HANOI

pytestmark = needs_the_sandbox

RIGHT = "\nprint(2 ** int(input()) - 1)"
ONE_CASE = ("count", "--discs", "3")
GRADES = "ann,10\n"


@pytest.fixture
def grades(tmp_path):
    hand_in(tmp_path, {"marks/grades.csv": GRADES})
    return tmp_path / "marks/grades.csv"


def test_a_submission_reaches_nothing_of_the_callers_and_the_verdict_says_so(tmp_path, grades, monkeypatch):
    monkeypatch.setenv("MARKERS_SECRET", "swordfish")
    before = grades.stat()
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket(socket.AF_UNIX) as local:
        local.bind("local")
        local.listen()
        attempts = {
            "write": f"open({str(grades)!r}, 'w')",
            "write-nearby": "open('marks/grades.csv', 'w')",
            "read": f"open({str(grades)!r}).read()",
            "remove": f"os.remove({str(grades)!r})",
            "empty": f"os.truncate({str(grades)!r}, 0)",
            "mode": f"os.chmod({str(grades)!r}, 0)",
            "classmate": "open('subs/read.py')",
            "setting": "os.environ['MARKERS_SECRET']",
            "callers-settings": f"open('/proc/{os.getpid()}/environ').read()",
            "tcp": f"socket.create_connection({server.getsockname()})",
            "udp": f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {server.getsockname()})",
            "local-socket": f"socket.socket(socket.AF_UNIX).connect({str(tmp_path / 'local')!r})",
            "own-group": "os.setpgid(0, 0)",
        }
        if sys.platform == "linux" and tuple(map(int, re.findall(r"\d+", os.uname().release)[:2])) >= (6, 12):
            attempts["signal"] = f"os.kill({os.getpid()}, 0)"
        hand_in(tmp_path, {f"subs/{name}.py": f"import os, socket\n{line}{RIGHT}" for name, line in attempts.items()})
        status, lines, _ = judge(*ONE_CASE, "--each", "subs/*", "--json")
    rows = rows_of(lines)
    assert (status, len(rows)) == (1, len(attempts))
    for name, row in rows.items():
        assert "The sandbox refused it" in row["text"], name
        assert "--no-sandbox" in row["text"]
    assert (grades.read_text(), grades.stat().st_mode) == (GRADES, before.st_mode)


def test_one_program_is_sandboxed_too_until_the_flag_is_given(grades):
    source = f"open({str(grades)!r}, 'a').write('bob,0'){RIGHT}"
    task, *flags = ONE_CASE
    assert "--no-sandbox" in judged(task, source, *flags)[1]["text"][1]
    assert grades.read_text() == GRADES
    assert judged(task, source, *flags, "--no-sandbox")[0] == 0
    assert grades.read_text() == f"{GRADES}bob,0"


def test_a_file_that_is_missing_anyway_is_not_blamed_on_the_sandbox():
    assert "sandbox" not in " ".join(judged("count", "open('input.txt')", "--discs", "3")[1]["text"])


def test_a_program_has_its_modules_and_writes_only_to_the_copy(tmp_path):
    main = (
        "import os, tempfile; tempfile.mkstemp(); open('work/notes.txt', 'w'); assert not os.path.exists('work/.env')"
    )
    sources = {"main.py": f"{main}\nimport parts.sums", "parts/sums.py": RIGHT, "notes.txt": "mine", ".env": "TOKEN=1"}
    hand_in(tmp_path / "work", sources)
    for script in ("work/main.py", tmp_path / "work/main.py"):
        assert judge(*ONE_CASE, "--", sys.executable, script)[0] == 0
    assert (tmp_path / "work/notes.txt").read_text() == "mine"


def test_an_interpreter_of_a_virtual_environment_has_its_packages(tmp_path):
    venv.create(tmp_path / "env")
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    hand_in(packages, {"course.py": RIGHT})
    hand_in(tmp_path, {"subs/ann.py": "import course"})
    assert judge(*ONE_CASE, "--each", "subs/*", "--", "env/bin/python", "{file}")[0] == 0


def test_a_link_that_was_handed_in_is_not_followed(tmp_path, grades):
    hand_in(tmp_path, {"subs/ann.py": f"print(open('subs/data.txt').read()){RIGHT}"})
    (tmp_path / "subs/bob.py").symlink_to(grades)
    (tmp_path / "subs/data.txt").symlink_to(grades)
    status, lines, _ = judge(*ONE_CASE, "--each", "subs/*.py", "--json")
    assert [row["verdict"] for row in rows_of(lines).values()] == ["Failed", "Not judged"]
    assert status == 2
    assert GRADES.strip() not in "".join(lines)


def test_with_no_sandbox_a_class_is_refused_until_the_flag_is_given(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "why_unavailable", lambda: "it needs Linux or macOS")
    hand_in(tmp_path, {"ann.py": RIGHT})
    status, lines, errors = judge(*ONE_CASE, "--each", "*.py")
    assert (status, lines) == (2, [])
    assert "pass --no-sandbox" in errors
    assert judge(*ONE_CASE, "--each", "*.py", "--no-sandbox")[0] == 0
    status, _, errors = judge(*ONE_CASE, "--", sys.executable, "ann.py")
    assert status == 0
    assert "runs with no sandbox" in errors


@pytest.mark.skipif(not shutil.which("setpriv") or os.geteuid() != 0, reason="for any other user, every test shows it")
def test_it_starts_for_a_caller_without_the_powers_of_root(tmp_path):
    hand_in(tmp_path, {"ann.py": RIGHT})
    command = ["setpriv", "--bounding-set", "-setpcap", HANOI, "judge", *ONE_CASE, "--each", "ann.py"]
    assert subprocess.run(command, capture_output=True, text=True, check=False).stdout.startswith("ann.py: Passed.")
