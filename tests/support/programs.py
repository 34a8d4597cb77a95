"""Learners' programs, as source. Each faulty one is a right one with some text replaced."""

import io
from contextlib import redirect_stdout

MOVES = """
def hanoi(n, source, target, spare):
    if n <= 0:
        return
    hanoi(n - 1, source, spare, target)
    print(f"Move disk {n} from {source} to {target}")
    hanoi(n - 1, spare, target, source)
discs = int(input())
hanoi(discs, "A", "C", "B")
"""
FIRST, SECOND = "hanoi(n - 1, source, spare, target)", "hanoi(n - 1, spare, target, source)"
PRINT, BASE = 'print(f"Move disk {n} from {source} to {target}")', "if n <= 0:\n        return"
ONE_DISC = 'if n == 1:\n        print(f"Move disk 1 from {source} to {target}")'

COST = """
c = [list(map(int, input().split())) for _ in range(3)]
n = int(input())
T = [[0] * 3 for _ in range(3)]
for size in range(1, n + 1):
    U, T = T, [[0] * 3 for _ in range(3)]
    for a, b in ((0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)):
        r = 3 - a - b
        direct = U[a][r] + c[a][b] + U[r][b]
        detour = U[a][b] + c[a][r] + U[b][a] + c[r][b] + U[a][b]
        T[a][b] = min(direct, detour)
print(T[0][2])
"""
MINIMUM, COUNT = "min(direct, detour)", "n = int(input())"
WRAP = "(lambda x: (x + 2**31) % 2**32 - 2**31)"

# The mistakes' names, and the replacements that put them in.
FAULTY_MOVES = [
    ("first-call", {FIRST: "hanoi(n - 1, source, target, spare)"}),
    ("first-call", {FIRST: "hanoi(n - 1, target, spare, source)"}),
    ("first-call", {FIRST: "hanoi(n - 1, source, spare, source)"}),
    ("first-call", {FIRST: "hanoi(n - 2, source, spare, target)"}),
    ("second-call", {SECOND: "hanoi(n - 1, spare, source, target)"}),
    ("second-call", {SECOND: "hanoi(n - 1, target, spare, source)"}),
    ("second-call", {SECOND: "hanoi(n - 1, spare, target, target)"}),
    ("second-call", {SECOND: "hanoi(n - 2, spare, target, source)"}),
    ("printed-pegs", {"to {target}": "to {spare}"}),
    ("printed-pegs", {"from {source} to {target}": "from {target} to {source}"}),
    ("printed-pegs", {"from {source} to {target}": "from A to C"}),
    ("printed-pegs", {"to {target}": "to {spare}", BASE: ONE_DISC + "\n        return"}),
    ("base-pegs", {BASE: ONE_DISC.replace("{target}", "{spare}") + "\n        return"}),
    ("disc-number", {"disk {n}": "disk {n + 1}"}),
    ("disc-number", {"disk {n}": "disk {discs - n + 1}"}),
    ("disc-number", {"disk {n}": "disk 1"}),
    ("order", {f"{FIRST}\n    {PRINT}": f"{PRINT}\n    {FIRST}"}),
    ("order", {f"{PRINT}\n    {SECOND}": f"{SECOND}\n    {PRINT}"}),
    ("silent-base", {"n <= 0": "n <= 1"}),
    ("extra-base", {BASE: f"if n == 0:\n        {PRINT}\n        return"}),
    ("extra-base", {BASE: f"{BASE}\n    {ONE_DISC}"}),
    ("missing-call", {FIRST: "pass"}),
    ("missing-call", {SECOND: "pass"}),
    ("fixed-spare", {FIRST: 'spare = "B"\n    ' + FIRST}),
    ("outer-call", {'"A", "C", "B"': '"A", "B", "C"'}),
    ("outer-call", {'"A", "C", "B"': '"C", "A", "B"'}),
    ("disc-count", {"hanoi(discs,": "hanoi(discs - 1,"}),
    ("disc-count", {"hanoi(discs,": "hanoi(discs + 1,"}),
    (
        "first-call second-call",
        {FIRST: "hanoi(n - 1, source, target, spare)", SECOND: "hanoi(n - 1, source, target, spare)"},
    ),
    (
        "first-call second-call",
        {FIRST: "hanoi(n - 1, source, target, spare)", SECOND: "hanoi(n - 1, target, spare, source)"},
    ),
    ("silent-base second-call", {"n <= 0": "n <= 1", SECOND: "hanoi(n - 1, spare, source, target)"}),
    (
        "order first-call disc-number",
        {f"{FIRST}\n    {PRINT}": f"{PRINT}\n    hanoi(n - 1, target, spare, source)", "disk {n}": "disk {n + 1}"},
    ),
]
FAULTY_COSTS = [
    ("no-detour", {MINIMUM: "direct"}),
    ("no-detour", {MINIMUM: f"{MINIMUM} if size == 1 else direct"}),
    ("base-detour", {MINIMUM: f"{MINIMUM} if size > 1 else c[a][b]"}),
    ("detour-terms", {" + c[r][b] + U[a][b]": " + c[r][b]"}),
    ("detour-terms", {" + U[b][a]": ""}),
    ("detour-terms", {"U[b][a]": "U[a][b]"}),
    ("wrong-cost", {"c[r][b]": "c[b][r]"}),
    ("wrong-cost", {"c[a][r]": "c[r][a]"}),
    ("wrong-cost", {"c[a][b]": "c[a][r]"}),
    ("transposed", {COUNT: f"{COUNT}\nc = list(zip(*c))"}),
    (
        "cheapest-steps",
        {COUNT: f"{COUNT}\nc = [[min(c[a][k] + c[k][b] for k in range(3)) for b in range(3)] for a in range(3)]"},
    ),
    ("in-place", {"U, T = T, [[0] * 3 for _ in range(3)]": "U = T"}),
    ("greedy", {MINIMUM: "detour if c[a][r] + c[r][b] < c[a][b] else direct"}),
    ("wrong-goal", {"print(T[0][2])": "print(T[0][1])"}),
    ("disc-count", {"range(1, n + 1)": "range(1, n)"}),
    ("overflow", {MINIMUM: f"min({WRAP}(direct), {WRAP}(detour))"}),
    ("overflow", {"print(T[0][2])": f"print({WRAP}(T[0][2]))"}),
    ("small-infinity", {MINIMUM: "min(direct, detour, 0x3F3F3F3F)"}),
    ("floats", {MINIMUM: "float(min(direct, detour))", "print(T[0][2])": "print(int(T[0][2]))"}),
    ("floats", {"print(T[0][2])": 'print("%g" % T[0][2])'}),
]


def changed(source, replacements):
    for old, new in replacements.items():
        assert old in source
        source = source.replace(old, new, 1)
    return source


def output(source, text):
    lines = iter(text.splitlines())
    with redirect_stdout(io.StringIO()) as printed:
        exec(source, {"input": lambda: next(lines)})
    return printed.getvalue()


def body(*lines, head="def h(n, a, b, c):", base="if n == 0: return"):
    return "\n    ".join([head, base, *lines]) + "\n"


CALLS = "h(n - 1, a, c, b)", "h(n - 1, c, b, a)"


def moving(*lines, **parts):
    return body(CALLS[0], *lines, CALLS[1], **parts)
