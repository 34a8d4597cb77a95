"""Lessons 11 and 12: the table of lowest costs filled from the top down, and totals too large for their type."""

from bot.core.cards import Button
from bot.core.text import block
from bot.features.learn.costs import COSTS
from bot.features.learn.lessons import Choice, Lesson, ask, detour, direct, pictured_as, yes
from bot.puzzles.triggers import PasteCode
from bot.tasks.course import MEMO_PROGRAM, WHERE_TABLES_ARE_CHECKED

USUAL_SAMPLE = "0 1 2; 2 0 1; 3 2 0"

_TOP_DOWN = Lesson(
    3,
    "The same table can be filled from the top down. `best(n, a, b)` is the cell for a tower of n from peg a to "
    "peg b, and it calls itself for the cells that it needs.",
    (
        ask(
            pictured_as(detour(3, "AC")),
            "Many write-ups name the two ways Case 1 and Case 2. Case 1 calls itself twice, and Case 2 three times. "
            "Which one is in the picture?",
            Choice("Case 1", "In Case 1 the large disc goes direct, and the smaller tower makes two trips."),
            yes("Case 2", "Case 1 is direct, and Case 2 is the detour. Each trip of the smaller tower is a call."),
        ),
        ask(
            pictured_as(direct(3, "AC")),
            "With these costs Case 2 never lowers a total. A program has only Case 1, and gets every total right "
            "here. What does that show?",
            Choice("It is right", "With an expensive A → C it pays too much. These costs cannot show that."),
            yes("Not enough", f"Test it also where the detour wins, as with `{COSTS}`."),
            costs=USUAL_SAMPLE,
        ),
        ask(
            pictured_as(detour(3, "AC")),
            "Steps 1 and 5 ask for the same cell. A memo keeps each answer under a key, so that it is worked out "
            "only once. What must the key hold?",
            Choice("n", "Steps 1 and 3 have the same n, but they go opposite ways, which may cost differently."),
            Choice("a and b", "A tower of 2 and a tower of 3 would then share an answer."),
            yes("n, a and b", "They name the row and the column. That makes six cells for each disc."),
        ),
    ),
    "C",
    "The Python program on the next card keeps such a memo. "
    "It reads three rows of costs, and then the number of discs.",
    afterwards=(block(MEMO_PROGRAM, "python"), f"**Now you.** {WHERE_TABLES_ARE_CHECKED}"),
    onward=(Button("Review my code", PasteCode()),),
    pauses=True,
)
_LARGE_TOTALS = Lesson(
    3,
    "Totals double with each disc. Forty discs take 2⁴⁰ − 1 moves. At 10,000 a move, they cost about 1.1 × 10¹⁶.",
    (
        ask(
            "A",
            "Which type holds that total exactly?",
            Choice("32-bit integer", "That stops at about 2.1 × 10⁹. Past that, the total wraps, often to below 0."),
            Choice("Double", "A double holds every whole number only up to about 9 × 10¹⁵. Past that, it may round."),
            yes("64-bit integer", "That reaches about 9.2 × 10¹⁸."),
        ),
        ask(
            "A",
            "A program starts with `lowest = 1000000000`, as an infinity, and keeps any way that costs less. "
            "What does it print for those forty discs?",
            Choice("The right total", "No way costs less than its infinity, so it keeps neither."),
            yes("1000000000", "Take the lower of direct and detour themselves, and you need no infinity."),
        ),
    ),
    "C",
    "Keep the table, every sum and the printed total in 64-bit integers: `long long` in C and C++, and `long` in "
    "Java and C#. In JavaScript use `BigInt`. Python's integers never overflow, but `float` and `/` round.",
    onward=(Button("Review my code", PasteCode()),),
)
LESSONS = (_TOP_DOWN, _LARGE_TOTALS)
