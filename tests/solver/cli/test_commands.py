import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.support.terminal import HANOI, hanoi

MATRIX = "0 1 2; 2 0 1; 3 2 0"


def test_moves_are_listed_one_a_line():
    assert hanoi("moves", "2") == (0, ["1 disc 1 A → B", "2 disc 2 A → C", "3 disc 1 B → C"], "")


def test_moves_takes_pegs():
    assert len(hanoi("moves", "10", "--pegs", "4")[1]) == 49


def test_a_closed_pipe_is_quiet():
    with subprocess.Popen([HANOI, "moves", "64"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"1 disc 1")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize(
    ("args", "stdin"),
    [
        pytest.param(["3", MATRIX], b"", id="arguments"),
        pytest.param(["3"], MATRIX.encode(), id="standard-input"),
        pytest.param([], b"0 1 2\n2 0 1\n3 2 0\n3\n", id="judge"),
        pytest.param([], "3\r\n0 1 2\r\n2 0 1\r\n3 2 0".encode("utf-16"), id="powershell"),
    ],
)
def test_cost_prints_the_bare_number(args, stdin):
    assert hanoi("cost", *args, stdin=stdin) == (0, ["12"], "")


def test_cost_can_add_the_route():
    assert hanoi("cost", "2", MATRIX, "--moves")[1][::3] == ["4", "3 disc 1 B → C +1 =4"]


@pytest.mark.parametrize(
    ("args", "reason"),
    [(["cost", "3", "0 1"], "Example: 0 1 2"), (["moves", "1001"], "1 to 1,000"), (["cost"], "discs is missing")],
)
def test_bad_input_is_one_line_and_status_two(args, reason):
    status, lines, error = hanoi(*args, stdin=MATRIX.encode())
    assert (status, lines, error.count("\n")) == (2, [], 1)
    assert reason in error


@pytest.mark.parametrize(
    ("moves", "status", "start"),
    [("AB AC BC", 0, "Optimal"), ("AC CB AC BC", 1, "Solved"), ("AB", 3, "Unfinished"), ("CA", 4, "Illegal move 1")],
)
def test_check_gives_a_status_for_each_verdict(moves, status, start):
    code, lines, _ = hanoi("check", "2", stdin=moves.encode())
    assert code == status
    assert lines[0].startswith(start)


def test_check_reads_our_own_output():
    matrix = "0 1 20.5; 2 0 1; 3 2 0"
    listed, priced = hanoi("moves", "5", "--rules", "cyclic")[1], hanoi("cost", "4", matrix, "--moves")[1]
    assert hanoi("check", "5", "--rules", "cyclic", stdin="\n".join(listed).encode())[0] == 0
    assert hanoi("check", "4", "--matrix", matrix, stdin="\n".join(priced).encode())[0] == 0


@pytest.mark.parametrize("text", ["A: [" * 999, "A: [3, 2] B: [] C: [1] " * 40 + "Done"], ids=["brackets", "states"])
def test_a_line_of_peg_states_is_refused_and_does_not_hang(text):
    assert hanoi("check", "3", stdin=text.encode())[0] in (2, 3)


def test_check_says_how_it_read():
    assert (
        hanoi("check", "2", stdin=b"n?\nL M\nL R\nM R")[1][-1]
        == "I read L, M and R as A, B and C, and skipped 1 line with no move in it."
    )


@pytest.mark.parametrize(
    ("command", "sentence"),
    [
        ("yes AC | {} check 3", "Standard input is over the limit of 64 MB."),
        ("{} check 3 <&-", "Standard input is closed."),
        ("{} moves 3 >&-", "Standard output is closed."),
        ("{} moves 3 >/dev/full", "The output cannot be written: No space left on device."),
        ("{} moves 20 >/dev/full", "The output cannot be written: No space left on device."),
        ("{} moves 0 2>/dev/full", None),
        ("{} moves 0 2>&-", None),
    ],
)
@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_stream_that_fails_gets_one_sentence(command, sentence):
    done = subprocess.run(command.format(HANOI), shell=True, capture_output=True, text=True, timeout=60, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (2, "", f"hanoi: {sentence}\n" if sentence else "")


def test_the_version_is_the_packages():
    assert hanoi("--version")[:2] == (0, [f"hanoi {version('hanoi-bot')}"])
