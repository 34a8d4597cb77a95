"""Running the judge on a program."""

import io
import json
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from tempfile import TemporaryDirectory

import pytest

from solver.cli import main
from solver.tutor.judge import sandbox

needs_the_sandbox = pytest.mark.skipif(bool(sandbox.why_unavailable()), reason="needs the sandbox")

CPP = """
#include <algorithm>
#include <iostream>
int main() {
    NUMBER c[3][3], T[41][3][3] = {};
    int n;
    for (auto& row : c) for (auto& cell : row) std::cin >> cell;
    std::cin >> n;
    for (int k = 1; k <= n; k++) for (int a = 0; a < 3; a++) for (int b = 0; b < 3; b++) if (a != b) {
        int r = 3 - a - b;
        auto U = T[k - 1];
        T[k][a][b] = std::min(U[a][r] + c[a][b] + U[r][b], 2 * U[a][b] + c[a][r] + U[b][a] + c[r][b]);
    }
    std::cout << "Minimum cost for " << n << " discs: " << T[n][0][2] << std::endl;
}
"""


def judge(*words):
    """Run `hanoi judge` in this process, which saves its start-up. Give its status, its lines and its errors."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as errors:
        status = main(["judge", *map(str, words)])
    return status, out.getvalue().splitlines(), errors.getvalue()


def judged(task, source, *flags):
    """Judge a Python program that is given as text, in an empty folder."""
    with TemporaryDirectory() as folder, chdir(folder):
        status, (line,), progress = judge(task, "--json", *flags, "--", sys.executable, "-S", "-c", source)
    return status, json.loads(line), progress


def rows_of(lines):
    """Give the objects of `--each --json` by the names of their files, each with its text as one string."""
    rows = map(json.loads, lines)
    return {row["file"].removeprefix("subs/"): row | {"text": "\n".join(row["text"])} for row in rows}
