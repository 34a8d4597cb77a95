"""The sandbox: what a program in it can reach, its limits, and how it is built."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from solver.tutor.review.python.sandbox import building
from solver.tutor.review.python.sandbox.running import Job, Limit, run
from tests.support.programs import MOVES

FUEL = 10**9


@pytest.mark.parametrize(
    "code",
    [
        "print(open({path!r}).read())",
        "import _io\nprint(_io.FileIO({path!r}).read())",
        "import os\nprint(os.read(os.open({path!r}, os.O_RDONLY), 99))",
        "import _io\n_io.FileIO({path!r}, 'w').write(b'changed')",
        "import os\nos.remove({path!r})",
        "import os\nprint(os.environ['HANOI_SECRET'])",
        "import posix\nprint(posix.environ[b'HANOI_SECRET'])",
    ],
)
def test_a_program_has_no_files_and_no_settings(code, tmp_path, monkeypatch):
    file = tmp_path / "own.txt"
    file.write_text("swordfish")
    monkeypatch.setenv("HANOI_SECRET", "swordfish")
    ran = run(Job(code.format(path=str(file))), FUEL)
    assert not ran.ended_well
    assert "swordfish" not in repr(ran)
    assert file.read_text() == "swordfish"


def test_a_program_cannot_reach_a_socket():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        ran = run(Job(f"import _socket\n_socket.socket().connect({server.getsockname()})"), FUEL)
        assert ran.lacking == "the operating system"
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    ("code", "limit"),
    [
        ("while True: pass", Limit.FUEL),
        ("9**9**9", Limit.FUEL),
        ("import time\nwhile True: time.sleep(60)", Limit.FUEL),
        ("while True: b'a' * 40_000_000", Limit.FUEL),
        ("[0] * 10**8", Limit.MEMORY),
        ("while True: print('A -> C' * 99)", Limit.OUTPUT),
    ],
)
def test_a_program_that_goes_too_far_is_stopped(code, limit):
    assert run(Job(code), FUEL // 10).limit is limit


def test_a_run_repeats_exactly_and_leaves_nothing_for_the_next():
    code = "import sys, time, random\nprint(time.time(), random.random(), hasattr(sys, 'mark'))\nsys.mark = 1"
    assert run(Job(code), FUEL) == run(Job(code), FUEL)


@pytest.mark.parametrize(
    ("code", "output"),
    [
        ("import sys\nprint(sys.maxsize == 2**63 - 1)", "True"),
        ("print(open(0).read().split())", "['3']"),
        ("import argparse\nprint(argparse.ArgumentParser().parse_args())", "Namespace()"),
        ("'''\n>>> 1\n1\n'''\nimport doctest\nprint(doctest.testmod().attempted)", "1"),
        (
            "import unittest\nclass T(unittest.TestCase):\n  def test(self): self.assertEqual(1, 2)\n"
            "print(len(unittest.main(exit=False).result.failures))",
            "1",
        ),
        ("import functools\n@functools.cache\ndef f(n): return n and f(n - 1)\nprint(f(300))", "0"),
    ],
)
def test_the_common_library_works(code, output):
    assert run(Job(code, "3\n"), FUEL).output == f"{output}\n"


def test_where_it_cannot_be_built_that_is_said_once_and_python_is_read(tmp_path):
    for name in ("a.py", "b.py", "not-a-folder"):
        (tmp_path / name).write_text(MOVES)
    command = [Path(sys.executable).with_name("hanoi"), "review", "a.py", "b.py"]
    settings = {**os.environ, "HANOI_CACHE": str(tmp_path / "not-a-folder")}
    done = subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, text=True)
    assert done.returncode == 0
    assert done.stderr.count("The sandbox cannot be built") == 1
    assert done.stdout.count(": Recursion is right") == 2


def test_a_build_that_fails_half_way_leaves_no_file(tmp_path, monkeypatch):
    def compile_half(_component, target):
        target.write_bytes(b"half")
        raise KeyboardInterrupt

    monkeypatch.setenv("HANOI_CACHE", str(tmp_path))
    monkeypatch.setattr(building, "_componentized", lambda folder: folder)
    monkeypatch.setattr(building, "_compile", compile_half)
    with pytest.raises(KeyboardInterrupt):
        building._build_here()
    assert not building.is_built()
    assert not list(tmp_path.rglob("*.cwasm"))
