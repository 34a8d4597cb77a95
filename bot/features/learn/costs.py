"""Lessons 7 to 10: from the detour to the table of lowest costs."""

from bot.core.cards import PRIMARY, Button
from bot.core.text import block
from bot.features.learn.lessons import Choice, Lesson, added, ask, detour, direct, pictured_as, yes
from bot.puzzles.triggers import PasteCode, Practise
from bot.tasks.course import CELL_NAMES, COST_PROGRAM, WHERE_TABLES_ARE_CHECKED
from bot.tasks.task import Kind
from solver.model.amounts import counted
from solver.model.costs import READING_A_MATRIX

COSTS = "0 1 9; 1 0 1; 1 1 0"


def _rows(*rows: str) -> str:
    return block("\n".join(["n  AB AC BA BC CA CB", *rows])) + "\n"


_ADJACENT_MOVES = (2, 1, 2, 1, 2)
_ADJACENT = Lesson(
    2,
    "Here is a new rule: no disc may move between A and C. So the large disc needs two moves, A → B and B → C. "
    "That is called a detour.",
    (
        ask(
            "A",
            "Disc 2 is about to go A → B. Where must disc 1 be?",
            Choice("On A", "It would be on top of disc 2."),
            Choice("On B", "That is where disc 2 is going."),
            yes("On C", "C is the one peg that this move does not use."),
        ),
        ask(
            "B: 2, C: 1",
            "Now disc 2 is about to go B → C. Where must disc 1 be?",
            yes("On A", "It has to go all the way back."),
            Choice("On B", "It would be on top of disc 2."),
            Choice("On C", "That is where disc 2 is going."),
        ),
        ask(
            pictured_as(detour(2, "AC")),
            "The picture shows all five steps. Each trip of disc 1 goes through B, so it takes 2 moves. "
            "How many moves is that in all?",
            Choice("5", "That is the number of steps. Three of them take 2 moves each."),
            Choice("6", "That counts only disc 1. Add the two moves of disc 2."),
            yes("8", f"The moves are {added(_ADJACENT_MOVES)}."),
        ),
    ),
    pictured_as(detour(2, "AC", [counted(moves, "move") for moves in _ADJACENT_MOVES])),
    "A detour has five steps. The smaller tower goes to the target, back to the source, and to the target again. "
    "Between those three trips, the large disc makes its two moves.",
    pauses=True,
)
_ONE_DISC = Lesson(
    1,
    f"Now every move is allowed, and each has a cost. The arrows and the table show the costs. {READING_A_MATRIX}.",
    (
        ask(
            "A",
            "What does the one move A → C cost?",
            Choice("1", "That is the cost of C → A. For A → C, find the row “from A” and the column “to C”."),
            yes("9", "It is in row A and column C."),
            Choice("10", "Don't add up the row. One move is one cell."),
        ),
        ask(
            "A",
            "What is the lowest cost of getting the disc from A to C?",
            Choice("1", "That gets it only to B. It needs one more move."),
            yes("2", f"A → B and B → C cost {added((1, 1))}."),
            Choice("9", "That is the direct move. Try going through B."),
        ),
    ),
    pictured_as(direct(1, "AC", (0, 9, 0)), detour(1, "AC", (0, 1, 0, 1, 0))),
    "Even one disc has two ways, direct and detour. "
    "So the lowest cost for one disc can be less than the cost of one move.",
    COSTS,
    pauses=True,
)
_DIRECT_FOR_TWO, _CHEAPER_DIRECT, _DETOUR_FOR_TWO = (1, 9, 1), (1, 4, 1), (2, 1, 1, 1, 2)
_AT_THE_CHEAPER_COST = pictured_as(direct(2, "AC", _CHEAPER_DIRECT), detour(2, "AC", _DETOUR_FOR_TWO))
_SMALL_TOWER = "A tower of 1 costs 2 from A to C, and 1 between any other pegs."
_TWO_DISCS = Lesson(
    2,
    "Now two discs go from A to C. Disc 2 can go direct, or on the detour. Disc 1 always takes its cheapest way.",
    (
        ask(
            pictured_as(direct(2, "AC", "???")),
            f"{_SMALL_TOWER} The picture shows the direct route. What does it cost?",
            Choice("4", "Disc 2 cannot go through B, because disc 1 is there. Its one move costs 9."),
            Choice("9", "That counts only disc 2. The tower of 1 moves twice."),
            yes("11", f"The direct route costs {added(_DIRECT_FOR_TWO)}."),
        ),
        ask(
            pictured_as(detour(2, "AC", "?????")),
            f"{_SMALL_TOWER} The picture shows the detour. What does it cost?",
            Choice("5", "That counts the steps. The tower of 1 costs 2 each time that it goes from A to C."),
            yes("7", f"The detour costs {added(_DETOUR_FOR_TWO)}. That is less than 11, though it has more moves."),
            Choice("21", "The tower of 1 does not have to pay 9. It goes from A to C through B, for 2."),
        ),
        ask(
            _AT_THE_CHEAPER_COST,
            f"Now the move A → C costs {_CHEAPER_DIRECT[1]} and not 9. Which way is cheaper?",
            yes("Direct", f"With A → C at 4, direct is {added(_CHEAPER_DIRECT)}, and the detour still costs 7."),
            Choice("Detour", "The detour still costs 7, but the direct route has become cheaper. Add it up again."),
            Choice("A tie", "The detour costs 7. Add up the direct route again, with 4 for disc 2."),
            costs=COSTS.replace("9", str(_CHEAPER_DIRECT[1])),
        ),
    ),
    _AT_THE_CHEAPER_COST,
    "Neither way always wins. Add up both, and take the lower.",
    COSTS,
    pauses=True,
)
_ONE_ROW = _rows("1   1  2  1  1  1  1", "2   ?  7  3  4  3  3")
_DIRECT_FOR_THREE = (4, 9, 4)
_TABLE = Lesson(
    3,
    "For more discs, keep a table of lowest costs. Row n is for a tower of n, and column AB is from A to B. "
    "The smaller tower takes its cost from the row above.",
    (
        ask(
            pictured_as(direct(2, "AB", ("?", "", ""))),
            f"{_ONE_ROW}The `?` is for a tower of 2, A → B. What does step 1 of its direct route cost?",
            Choice("1", "That is the cell for A → B. The tower of 1 must go to C, to be out of the way."),
            yes("2", "A tower of 1 from A to C costs 2. It is in row 1, column AC."),
            Choice("9", "That is one move. The smaller tower takes its cost from row 1."),
        ),
        ask(
            pictured_as(direct(2, "AB", (2, "?", "?"))),
            f"{_ONE_ROW}What does the whole direct route cost, for a tower of 2, A → B?",
            Choice("3", "Step 1 costs 2, and two more steps follow."),
            yes("4", f"The direct route costs {added((2, 1, 1))}."),
            Choice("13", "Disc 2 goes from A to B, which costs 1. No step here costs 9."),
        ),
        ask(
            pictured_as(detour(2, "AB", "?????")),
            f"{_ONE_ROW}What does the detour cost, for a tower of 2, A → B?",
            Choice("6", "Disc 2 pays the full 9 for A → C. It cannot use the 2 from row 1."),
            Choice("12", "The smaller tower makes three trips, and you counted two."),
            yes("13", f"The detour costs {added((1, 9, 1, 1, 1))}. Direct costs 4, so the cell for AB is 4."),
            Choice("4", "That is the direct route. Add up the five steps."),
        ),
        ask(
            pictured_as(direct(3, "AC", "???"), detour(3, "AC", "?????")),
            f"{_rows('2   4  7  3  4  3  3')}Add up both ways for a tower of 3, A → C. What is the lowest cost?",
            Choice("10", "Disc 3 pays the full 9 for its move. Only the smaller tower uses row 2."),
            Choice("12", "The detour has three trips of the smaller tower, and you counted two."),
            yes("17", f"Direct is {added(_DIRECT_FOR_THREE)}, and the detour is {added((7, 1, 3, 1, 7))}."),
            Choice("19", "That is the detour. It won for two discs, but add up the direct route too."),
        ),
    ),
    pictured_as(direct(3, "AC", _DIRECT_FOR_THREE)),
    "Fill in one row at a time. Each cell is the lower of direct and detour. The Python program on the next card "
    f"does that. It reads three rows of costs, and then the number of discs `n`. {CELL_NAMES}",
    COSTS,
    afterwards=(block(COST_PROGRAM, "python"), f"**Now you.** {WHERE_TABLES_ARE_CHECKED}"),
    onward=(Button("Try three discs", Practise(Kind.total, 2), style=PRIMARY), Button("Review my code", PasteCode())),
    pauses=True,
)
LESSONS = (_ADJACENT, _ONE_DISC, _TWO_DISCS, _TABLE)
