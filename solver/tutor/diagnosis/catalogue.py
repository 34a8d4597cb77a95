"""Every sentence that describes a mistake, for the diagnosis, the reviewer and the bot.

The entries about one mistake stand together. They differ by the evidence, which decides how much can be said:

    ..._IN_MOVES   a list of moves shows it, so it is described in the textbook's terms
    ..._IN_TOTAL   a number fits it, which proves nothing, so the sentence says only what gives that number
    ..._IN_CODE    the source shows it, so the sentence uses the student's own names
    BY_HAND        someone worked the total out with a pencil, so the words are those of the lessons

`Mistake.filled` fills in the fields between braces.
"""

from solver.model.costs import READING_A_MATRIX
from solver.model.position import tower_step
from solver.tutor.diagnosis.mistakes import Mistake
from solver.tutor.diagnosis.mistakes import MistakeKind as Kind

_RIGHT_PRINT = "print(n, source, target)"
_RIGHT_BASE = "if n == 0: return"
_ONE_DISC = "if n == 1: print(1, source, target)"
_MINIMUM = "row[a][b] = min(direct, detour)"


def _you_get_that_if(kind: Kind, condition: str, wrong: str = "", right: str = "") -> Mistake:
    return Mistake(kind, f"That is what you get if {condition}", wrong, right)


# The call that starts the recursion

OUTER_CALL_IN_MOVES = Mistake(
    Kind.OUTER_CALL,
    "These moves take the tower from {source} to {target}; it must go from {start} to {goal}. "
    "If a recursive function prints them, find where you first call it, and {change} in that call.",
)
PEG_TWICE_IN_CODE = Mistake(Kind.OUTER_CALL, "The first call gives `{peg}` twice, and the three pegs must differ.")
WRONG_GOAL_IN_TOTAL = _you_get_that_if(
    Kind.WRONG_GOAL,
    "the tower goes from {source} to {target}, and not from {start} to {goal}.",
    "print row[{source}][{target}]",
    "print row[{start}][{goal}]",
)
DISC_COUNT_IN_MOVES = Mistake(
    Kind.DISC_COUNT,
    "Your program solves {solved} discs, not {discs}: its count is off by one.",
    "hanoi(discs{extra:+}, …)",
    "hanoi(discs, …)",
)
DISC_COUNT_IN_TOTAL = _you_get_that_if(
    Kind.DISC_COUNT, "you work with one disc too {few_or_many}.", "answer(n{extra:+})", "answer(n)"
)

# The recursive calls. An entry that fits either call is of the first's kind, and is `named` anew for the second.

CALL_SOURCE_IN_MOVES = Mistake(
    Kind.FIRST_CALL,
    "Your {call} recursive call takes the smaller discs from {peg}; they are on {right_peg}.",
    "{wrong}",
    "{right}",
)
CALL_TARGET_IN_MOVES = Mistake(
    Kind.FIRST_CALL,
    "Your {call} recursive call sends the smaller discs to {peg}; they belong on {right_peg}.",
    "{wrong}",
    "{right}",
)
CALL_SPARE_IN_MOVES = Mistake(
    Kind.FIRST_CALL, "Your {call} recursive call names {peg} twice; its spare is {right_peg}.", "{wrong}", "{right}"
)
CALL_ENDS_IN_CODE = Mistake(
    Kind.FIRST_CALL,
    "This call takes {discs} from `{given_source}` to `{given_target}`, "
    "but it should be from `{source}` to `{target}`.",
)
CALL_SPARE_IN_CODE = Mistake(
    Kind.FIRST_CALL, "This call takes {discs} from `{source}` to `{target}`, so its spare peg must be `{spare}`."
)

CALL_SIZE_IN_MOVES = Mistake(
    Kind.FIRST_CALL, "Your {call} recursive call is for {discs}; all n-1 smaller ones must move.", "{wrong}", "{right}"
)
SAME_SIZE_IN_MOVES = Mistake(
    Kind.SAME_SIZE,
    "Your second recursive call is for n discs again, so the calls never end.",
    tower_step("n", "spare", "target", "source"),
    tower_step("n-1", "spare", "target", "source"),
)
CALL_SIZE_IN_CODE = Mistake(
    Kind.SAME_SIZE, "This call is for `{size}` discs, but it must move the `{right_size}` smaller ones."
)

FIXED_SPARE_IN_MOVES = Mistake(
    Kind.FIXED_SPARE,
    "Your program always takes B as the spare peg; the spare is whichever peg a call does not use.",
    "spare = B",
    "spare = the peg that is neither source nor target",
)
FIXED_SPARE_IN_CODE = Mistake(
    Kind.FIXED_SPARE, "The spare is whichever peg this call does not use, which is `{formula}`."
)

NO_FIRST_CALL_IN_MOVES = Mistake(
    Kind.MISSING_CALL,
    "Your first recursive call is never made, so the smaller discs are never moved aside.",
    "(nothing)",
    tower_step("n-1", "source", "spare", "target"),
)
NO_SECOND_CALL_IN_MOVES = Mistake(
    Kind.MISSING_CALL,
    "Your second recursive call is never made, so the smaller discs never follow.",
    "(nothing)",
    tower_step("n-1", "spare", "target", "source"),
)
MISSING_STEP_IN_MOVES = Mistake(
    Kind.MISSING_STEP,
    "Between neighbouring pegs a tower takes five steps, and your program leaves out step {number}.",
    "(nothing)",
    "{step}",
)
MISSING_CALL_IN_CODE = Mistake(
    Kind.MISSING_CALL, "A call is missing: the smaller discs never go from `{source}` to `{target}`."
)
EARLY_RETURN_IN_CODE = Mistake(
    Kind.MISSING_CALL, "This `return` ends the function here, so the steps after it never happen."
)
LOST_GENERATOR_IN_CODE = Mistake(
    Kind.MISSING_CALL, "This call only makes a generator. Its moves are lost without `{keyword}`."
)

ORDER_IN_MOVES = Mistake(
    Kind.ORDER,
    "Your three steps are out of order: the smaller discs move aside, then disc n, then they follow.",
    "{steps}",
    "first call; print; second call",
)
ORDER_IN_CODE = Mistake(
    Kind.ORDER, "The steps are out of order: the smaller discs move aside, then the largest moves, then they follow it."
)

# The base case

SILENT_BASE_IN_MOVES = Mistake(
    Kind.SILENT_BASE,
    "Your base case stops at one disc without moving it, so disc 1 never moves.",
    "if n == 1: return",
    _RIGHT_BASE,
)
SILENT_BASE_IN_CODE = Mistake(
    Kind.SILENT_BASE, "The test `{test}` ends the calls too soon, so some moves are never made."
)

EXTRA_BASE_IN_MOVES = Mistake(
    Kind.EXTRA_BASE,
    "Your base case prints a move for no discs at all.",
    "if n == 0: print({disc}, source, target)",
    _RIGHT_BASE,
)
EXTRA_BASE_IN_CODE = Mistake(Kind.EXTRA_BASE, "The test `{test}` lets a call for no discs make a move.")

NO_RETURN_IN_MOVES = Mistake(
    Kind.EXTRA_BASE,
    "Your base case prints disc 1 and does not return, so it is printed twice.",
    _ONE_DISC,
    f"{_ONE_DISC}; return",
)
NO_RETURN_IN_CODE = Mistake(
    Kind.NO_RETURN, "The base case does its work and then goes on to the calls below, because it does not return."
)

NO_BASE_IN_CODE = Mistake(
    Kind.NO_BASE, "Nothing stops the calls: `{function}` needs a base case, which returns when no disc is left."
)
BASE_NEVER_MET_IN_CODE = Mistake(
    Kind.NO_BASE, "The test `{test}` of the base case does not stop the calls for one disc."
)

BASE_PEGS_IN_MOVES = Mistake(
    Kind.BASE_PEGS,
    "Your base case moves disc 1 from {source} to {target}; it goes from the source to the target.",
    "if n == 1: print(1, {pegs})",
    _ONE_DISC,
)

# The move

PRINTED_PEGS_IN_MOVES = Mistake(
    Kind.PRINTED_PEGS,
    "Your printed line goes from {source} to {target}; disc n goes from the source to the target.",
    "print(n, {pegs})",
    _RIGHT_PRINT,
)
PRINTED_PEGS_IN_CODE = Mistake(Kind.PRINTED_PEGS, "This move must take the disc from `{source}` to `{target}`.")

FIXED_TEXT_IN_MOVES = Mistake(
    Kind.PRINTED_PEGS,
    "Every line names the same two pegs, as if they were fixed text and not the call's own.",
    'print(n, "{source}", "{target}")',
    _RIGHT_PRINT,
)
FIXED_TEXT_IN_CODE = Mistake(
    Kind.PRINTED_PEGS, "This string shows the names in braces, and not their values. It needs {needed}."
)

DISC_NUMBER_IN_MOVES = Mistake(
    Kind.DISC_NUMBER,
    "Your disc numbers are wrong: the disc that a call moves is its own n, and disc 1 is the smallest.",
    "print({number}, source, target)",
    _RIGHT_PRINT,
)
DISC_NUMBER_IN_CODE = Mistake(Kind.DISC_NUMBER, "The disc that moves here is disc `{size}`, the largest of this call.")

EXTRA_MOVE_IN_CODE = Mistake(
    Kind.EXTRA_MOVE, "This makes the move a second time. Each call moves its largest disc once."
)

# Counting the moves

COUNT_FORMULA_IN_TOTAL = _you_get_that_if(Kind.COUNT_FORMULA, "you use {formula}. The count is 2^n - 1.")
COUNT_FORMULA_IN_CODE = Mistake(
    Kind.COUNT_FORMULA, "The count is twice the count for one disc fewer, and 1 more for the largest disc."
)
BASE_COUNT_IN_CODE = Mistake(
    Kind.COUNT_FORMULA, "The base case gives the wrong count: no discs take 0 moves, and one disc takes 1."
)

# The table of costs

NO_DETOUR_IN_MOVES = Mistake(
    Kind.NO_DETOUR,
    "That is the route with the fewest moves. With these costs, a detour through the third peg is cheaper somewhere.",
    "every disc goes straight to its peg",
    "each disc takes the cheaper of direct and detour",
)
NO_DETOUR_IN_TOTAL = _you_get_that_if(
    Kind.NO_DETOUR,
    "you never try the detour, in which the largest disc stops on the spare peg.",
    "row[a][b] = direct",
    _MINIMUM,
)
NO_LARGE_DETOUR_IN_TOTAL = _you_get_that_if(
    Kind.NO_DETOUR,
    "you try the detour for one disc, but not for a larger one.",
    "row[a][b] = direct, for n > 1",
    _MINIMUM,
)
BASE_DETOUR_IN_TOTAL = _you_get_that_if(
    Kind.BASE_DETOUR,
    "disc 1 always goes direct. Two moves through the spare peg can cost less.",
    "one disc: c[a][b]",
    "one disc: min(c[a][b], c[a][r] + c[r][b])",
)
GREEDY_IN_TOTAL = _you_get_that_if(
    Kind.GREEDY,
    "you choose direct or detour by the large disc's moves only. The smaller discs cost something too.",
    "detour if c[a][r] + c[r][b] < c[a][b]",
    _MINIMUM,
)
IN_PLACE_IN_TOTAL = _you_get_that_if(
    Kind.IN_PLACE,
    "you take numbers from the row that you are filling, and not from the row above.",
    "row[a][b] = … row[a][r] …",
    "row[a][b] = … above[a][r] …",
)
MEMO_KEY_IN_TOTAL = _you_get_that_if(
    Kind.MEMO_KEY,
    "the key of your memo leaves something out, so that one tower is given another's cost.",
    "memo[{key}]",
    "memo[n, from, to]",
)
DETOUR_TERMS_IN_TOTAL = _you_get_that_if(
    Kind.DETOUR_TERMS,
    "the detour {fault}. The smaller discs go to the target, back, and to the target again.",
    "detour = {towers} + …",
    "detour = above[a][b] + above[b][a] + above[a][b] + …",
)
WRONG_COST_IN_TOTAL = _you_get_that_if(
    Kind.WRONG_COST, "the {route} takes the cost of a move from the wrong cell.", "… + {cell} + …", "… + {right} + …"
)
TRANSPOSED_IN_TOTAL = _you_get_that_if(
    Kind.TRANSPOSED,
    "you exchange rows and columns. A move starts at the row's peg, and ends at the column's.",
    "c[to][from]",
    "c[from][to]",
)
CHEAPEST_STEPS_IN_TOTAL = _you_get_that_if(
    Kind.CHEAPEST_STEPS,
    "a large disc may take the cheapest path of disc 1. It cannot: the smaller discs are in its way.",
    "c[a][b] = min(c[a][b], c[a][r] + c[r][b])",
    "c[a][b], as it is given",
)

# Arithmetic

FLOATS_IN_TOTAL = _you_get_that_if(
    Kind.FLOATS, "the total is kept or printed as a floating-point number.", "double", "a 64-bit integer"
)
OVERFLOW_IN_TOTAL = _you_get_that_if(
    Kind.OVERFLOW, "the total is cut to {bits} bits, in a variable or where it is printed. It needs {wider}."
)
SMALL_INFINITY_IN_TOTAL = _you_get_that_if(
    Kind.SMALL_INFINITY, "{number} stands for infinity. Real totals are larger.", "best = {number}", "best = direct"
)

# Each completes "That is what you get if". The other kinds cannot happen with a pencil.
BY_HAND = {
    Kind.NO_DETOUR: "every disc goes direct. Add up the detour too, and take the lower",
    Kind.BASE_DETOUR: "disc 1 always goes direct. Even one disc can be cheaper through the spare peg",
    Kind.GREEDY: "you compare only the large disc's moves. Add the trips of the smaller tower too",
    Kind.DETOUR_TERMS: "a trip of the detour is missing or reversed. The smaller tower goes there, back, and there",
    Kind.WRONG_COST: f"one cost comes from the wrong cell. {READING_A_MATRIX}",
    Kind.TRANSPOSED: f"rows and columns are exchanged. {READING_A_MATRIX}",
    Kind.CHEAPEST_STEPS: "a large disc uses the spare peg as cheaply as disc 1. The smaller tower is in its way",
    Kind.IN_PLACE: "a number comes from the row that you are filling. Take it from the row above",
    Kind.WRONG_GOAL: "the tower goes between two other pegs. Check the start and the goal",
    Kind.DISC_COUNT: "there is one disc too few, or one too many",
    Kind.COUNT_FORMULA: "you use another formula. Each disc doubles the count and adds 1: 1, 3, 7, 15",
}
