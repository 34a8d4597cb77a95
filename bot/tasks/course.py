"""The lessons' titles, and the programs that they end in. Why? shows those too. They run, and fit a phone."""

DEFINITION = "def hanoi(n, source,\n          target, spare):"
BASE_CASE = "  if n == 0:\n    return"
FIRST_CALL = "  hanoi(n - 1, source,\n        spare, target)"
PRINT = '  print(source, "->", target)'
SECOND_CALL = "  hanoi(n - 1, spare,\n        target, source)"
MOVES_PROGRAM = "\n".join([DEFINITION, BASE_CASE, FIRST_CALL, PRINT, SECOND_CALL, "", 'hanoi(3, "A", "C", "B")'])

CELL_FUNCTION = """\
def cell(above, a, b):
  if a == b:
    return 0
  r = 3 - a - b
  direct = (above[a][r]
    + c[a][b] + above[r][b])
  detour = (above[a][b]
    + c[a][r] + above[b][a]
    + c[r][b] + above[a][b])
  return min(direct, detour)"""
CELL_NAMES = (
    "The pegs are 0, 1 and 2. A tower goes from peg `a` to peg `b`, and `r` is the spare. `c[a][b]` is the cost of "
    "one move, and `above` is the table's row for one disc fewer."
)


COST_PROGRAM = f"""\
c = []
for _ in range(3):
  c.append([int(cost) for cost
    in input().split()])
n = int(input())

{CELL_FUNCTION}

row = [[0, 0, 0], [0, 0, 0],
       [0, 0, 0]]
for _ in range(n):
  row = [[cell(row, a, b)
    for b in range(3)]
    for a in range(3)]
print(row[0][2])"""

MEMO_PROGRAM = """\
from functools import cache

c = []
for _ in range(3):
  c.append([int(cost) for cost
    in input().split()])

@cache  # the memo
def best(n, a, b):
  if n == 0:
    return 0
  r = 3 - a - b  # the spare
  direct = (best(n - 1, a, r)
    + c[a][b]
    + best(n - 1, r, b))
  detour = (best(n - 1, a, b)
    + c[a][r]
    + best(n - 1, b, a)
    + c[r][b]
    + best(n - 1, a, b))
  return min(direct, detour)

n = int(input())
print(best(n, 0, 2))"""

WHERE_TABLES_ARE_CHECKED = (
    "Write your own program. `/hanoi review` runs a table only if it is in Python. For another language, give "
    "its total to `/hanoi check`, or run `hanoi judge` on your computer."
)


TITLES = (
    "The rules",
    "The subgoal",
    "Three big steps",
    "The code",
    "Returning",
    "Counting",
    "The detour",
    "Costs",
    "Direct or detour",
    "Fill in the table",
    "Top down, with a memo",
    "Large totals",
)
