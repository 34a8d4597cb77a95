"""Python programs made from a method, a way to take the puzzle and a way to print, with CPython as their judge."""

import contextlib
import io
import re
import sys
from itertools import product
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from solver import solve
from tests.support.printing import textbook
from tests.support.python_programs import LOOP, MEMO, SLIPS, STACK, TABLE

OWN_COSTS = [[0, 4, 11], [6, 0, 5], [2, 3, 0]]
ROWS = "c = [list(map(int, input().split())) for _ in range(3)]\n"
ROLLING = """row = [[0] * 3 for _ in range(3)]
for k in range(1, n + 1):
    new = [[0] * 3 for _ in range(3)]
    for i, j in ((0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)):
        m = 3 - i - j
        new[i][j] = min(row[i][m] + c[i][j] + row[m][j], 2 * row[i][j] + c[i][m] + row[j][i] + c[m][j])
    row = new
answer = row[0][2]
"""
COUNTING_UP = """from functools import cache
@cache
def best(level, i, j):
    if level > n:
        return 0
    m = 3 - i - j
    one = best(level + 1, i, m) + c[i][j] + best(level + 1, m, j)
    two = 2 * best(level + 1, i, j) + c[i][m] + best(level + 1, j, i) + c[m][j]
    return min(one, two)
answer = best(1, 0, 2)
"""
GENERATOR = """def walk(k, s, t, a):
    if k == 0:
        return
    yield from walk(k - 1, s, a, t)
    yield s, t
    yield from walk(k - 1, a, t, s)
for p, q in walk(n, "A", "C", "B"):
    print(p, "->", q)
"""
COST_METHODS = [
    TABLE.replace("print(dp[n][0][2])", "answer = dp[n][0][2]"),
    MEMO.replace('print("Lowest cost:", best(n, 0, 2))', "answer = best(n, 0, 2)"),
    ROLLING,
    COUNTING_UP,
]
MOVE_METHODS = [LOOP.replace("n = int(input())\n", ""), STACK.replace("int(input())", "n"), GENERATOR]

# Each is the program's first lines, and its input.
COST_INPUTS = [
    (ROWS + "n = int(input())\n", "{rows}\n{n}"),
    ("n = int(input('Discs? '))\n" + ROWS, "{n}\n{rows}"),
    ("import sys\n*v, n = map(int, sys.stdin.read().split())\nc = [v[0:3], v[3:6], v[6:9]]\n", "{rows}\n{n}"),
    ("import sys\nn, *v = map(int, sys.stdin.read().split())\nc = [v[0:3], v[3:6], v[6:9]]\n", "{n}\n{rows}"),
    ("c = {costs}\nn = {n}\n", ""),
    ("c = {costs}\nn = int(input())\n", "{n}"),
]
SIZE_INPUTS = [("n = int(input())\n", "{n}"), ("n = {n}\n", ""), ("import sys\nn = int(sys.stdin.readline())\n", "{n}")]
# Each is the program's last lines, and a pattern for the answer among what they print.
TOTAL_PRINTS = [
    ("print(answer)\n", r"(.+)"),
    ("print(f'{n} discs cost {answer} at least')\n", r"cost (\S+)"),
    ("for line in c:\n    print(line)\nprint('Result:', answer)\nprint('Moves if free:', 2**n - 1)\n", r"Result: (.+)"),
    ("import time\nbegan = time.time()\nprint(answer)\nprint(time.time() - began)\n", r"(.+)"),
]
MOVE_PRINTS = [("", ""), ("print('Done in', 2**n - 1, 'moves')\n", "")]
MORE_SLIPS = [
    ("[0][2]", "[2][0]"),
    ("2 * ", ""),
    ("level > n", "level == n"),
    ("[i][j] + ", "[j][i] + "),
    ("3 - i", "2 - i"),
]


class Program(NamedTuple):
    head: str
    input: str
    body: str
    answer_pattern: str

    @property
    def source(self):
        return self.head.format(n=3, costs=OWN_COSTS) + self.body

    def is_right(self, source, goal="C"):
        """Judge this program, or a mended text of it, by running it."""
        dice = Random(1)
        for discs in [1, 2, 3, 4, 5] * (4 if self.answer_pattern else 1):
            costs = [[dice.choice([1, 7, 90]) * (start != end) for end in range(3)] for start in range(3)]
            rows = "\n".join(" ".join(map(str, row)) for row in costs)
            text = source.replace(self.head.format(n=3, costs=OWN_COSTS), self.head.format(n=discs, costs=costs))
            printed = under_cpython(text, self.input.format(n=discs, rows=rows)) or ""
            if self.answer_pattern:
                is_right = re.findall(self.answer_pattern, printed)[:1] == [str(solve(discs, rows).cost)]
            else:
                names = "ABC" if goal == "C" else "ACB"
                is_right = re.findall("[ABC]", printed) == [names[peg] for move in textbook(discs) for peg in move[1:]]
            if not is_right:
                return False
        return True


def right_programs():
    parts = [*product(COST_INPUTS, COST_METHODS, TOTAL_PRINTS), *product(SIZE_INPUTS, MOVE_METHODS, MOVE_PRINTS)]
    return [Program(*taking, method + ending, pattern) for taking, method, (ending, pattern) in parts]


def with_a_slip(program, dice):
    """Plant a slip in the method. A few of them happen to do no harm."""
    old, new = dice.choice([slip for slip in SLIPS + MORE_SLIPS if slip[0] in program.body])
    at = dice.choice([found.start() for found in re.finditer(re.escape(old), program.body)])
    return program._replace(body=program.body[:at] + new + program.body[at + len(old) :])


def under_cpython(source, text):
    """Give what a program prints, or None if it crashes or goes on too long. Prompts are left out."""
    steps = iter(range(300_000))

    def count(*_):
        next(steps)
        return count

    with patch("sys.stdin", io.StringIO(text)), contextlib.redirect_stdout(io.StringIO()) as printed:
        before = sys.gettrace()
        sys.settrace(count)
        try:
            exec(source, {"input": lambda *_: sys.stdin.readline().rstrip("\n")})
        except Exception:
            return None
        finally:
            sys.settrace(before)
    return printed.getvalue()
