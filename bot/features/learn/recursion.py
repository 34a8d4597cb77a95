"""Lessons 1 to 6: from the rules to the recursion and its count."""

from bot.core.cards import PRIMARY, Button
from bot.core.text import block
from bot.features.learn.lessons import Choice, Lesson, added, ask, calls_before, direct, pictured_as, yes
from bot.puzzles.triggers import PasteCode
from bot.tasks.course import BASE_CASE, DEFINITION, FIRST_CALL, MOVES_PROGRAM, PRINT

_STOP = "if n == 0: return"
_ASIDE = "hanoi(n-1, source, spare, target)"
_PRINT = 'print(source, "->", target)'
_FOLLOW = "hanoi(n-1, spare, target, source)"
_FALSE = Choice("hanoi(n-1, source, target, spare)", "That is the wrong line. It blocks the peg that disc n needs.")


def _code(*lines: str) -> str:
    return block("\n".join([DEFINITION, *lines]), "python") + "\n"


_RULES = Lesson(
    2,
    "Move the whole tower from peg A to peg C. "
    "Move one disc at a time, only from the top of a peg, and never onto a smaller disc.",
    (
        ask(
            "A",
            "Make the first move.",
            yes("A → B", "Disc 1 is out of the way, and C is still free."),
            Choice("A → C", "That is allowed, but disc 2 needs C, and it cannot go on top of disc 1."),
            Choice("B → C", "Peg B is empty, so there is nothing to move."),
        ),
        ask(
            "A: 2, B: 1",
            "Make the second move.",
            Choice("A → B", "Disc 2 cannot go onto the smaller disc 1."),
            yes("A → C", "The large disc is on C, and never has to move again."),
            Choice("B → C", "That is allowed, but it blocks C, where disc 2 must go first."),
        ),
        ask(
            "B: 1, C: 2",
            "Finish the tower.",
            Choice("B → A", "That is allowed, but disc 1 belongs on C, and can go there now."),
            Choice("C → A", "Disc 2 is where it belongs. Leave it there."),
            yes("B → C", "The tower is on C."),
        ),
    ),
    "C",
    "Move the small disc out of the way, move the large disc, and put the small one on top. That solves any tower.",
)
_SUBGOAL = Lesson(
    3,
    "With three discs, don't start by thinking about the first move. Think about the largest disc: "
    "sooner or later it must go from A to C.",
    (
        ask(
            "A",
            "At that moment, where must discs 1 and 2 be?",
            Choice("Both on A", "Then they are on top of disc 3, and it cannot move."),
            yes("Both on B", "A and C must both be clear, and that leaves only B."),
            Choice("Both on C", "Disc 3 cannot land on smaller discs."),
            Choice("One on B, one on C", "The one on C is in the way: disc 3 cannot land on it."),
        ),
        ask(
            "B: 2 1, C: 3",
            "Disc 3 has moved. What is left to do?",
            Choice("Move disc 3 again", "It is on C already. Any disc may go on top of it, so it can stay."),
            yes("Move the tower of 2, B → C", "That is the puzzle of the first lesson, between other pegs."),
            Choice("Move the tower of 2, A → C", "They are on B now, not on A."),
        ),
    ),
    pictured_as(direct(3, "AC", heading="The three steps")),
    "So three discs are two smaller towers, with one move between them. Stacking the others on B is called a subgoal.",
)
_TRUST = Lesson(
    4,
    "You can already move a tower of three between any two pegs, using the third peg as a spare. So treat that as "
    "one step. Solving a puzzle with smaller puzzles of the same kind is called recursion.",
    (
        ask(
            "A",
            "Get four discs to C in three steps. What is the first step?",
            Choice("Tower of 3, A → C, using B", "Then disc 4 could not land on C."),
            yes("Tower of 3, A → B, using C", "That is seven moves, and you did not have to think about them."),
            Choice("Disc 4, A → C", "Three discs are still on top of it."),
        ),
        ask(
            "A: 4, B: 3 2 1",
            "The tower of 3 is on B. What is the second step?",
            yes("Disc 4, A → C", "That is the only single move that you have to make yourself."),
            Choice("Tower of 3, B → C, using A", "They would take the peg that disc 4 needs."),
            Choice("Disc 4, A → B", "It cannot land on smaller discs."),
        ),
        ask(
            "B: 3 2 1, C: 4",
            "Disc 4 is on C. What is the last step?",
            Choice("Tower of 3, A → C, using B", "Peg A is empty. The three discs are on B."),
            Choice("Tower of 3, B → A, using C", "They belong on C, and they can go on top of disc 4."),
            yes("Tower of 3, B → C, using A", "That is seven more moves, which you already know how to make."),
        ),
    ),
    pictured_as(direct(4, "AC", ("7 moves", "1 move", "7 moves"), "The three steps")),
    "Any tower takes those three steps. Each smaller tower is moved in the same way, down to no discs at all.",
)
_CODE = Lesson(
    3,
    "Now write that in Python. `hanoi(n, source, target, spare)` moves a tower of `n` discs from the `source` peg to "
    "the `target`, using the `spare`. Using a function is called a call. Put its four lines in order. "
    "One of the buttons has a wrong line, which you do not need.",
    (
        ask(
            "A",
            f"{_code()}Which line comes first?",
            Choice(_ASIDE, "It would call itself for ever. Something must stop it first."),
            Choice(_PRINT, "With no discs there is nothing to print, so test for that first."),
            yes(_STOP, "That is the base case: no discs take no moves."),
            _FALSE,
            Choice(_FOLLOW, "Nothing is on the spare peg yet, and nothing stops the calls."),
        ),
        ask(
            "A",
            f"{_code(BASE_CASE)}Which is next?",
            _FALSE,
            Choice(_PRINT, "Disc n cannot move while the smaller discs are on it."),
            yes(_ASIDE, "The smaller discs go aside, to the spare peg."),
            Choice(_FOLLOW, "The smaller discs are not on the spare peg yet."),
        ),
        ask(
            "A: 3, B: 2 1",
            f"{_code(BASE_CASE, FIRST_CALL)}Which is next?",
            Choice(_FOLLOW, "Disc n must move first, or the smaller discs are in its way."),
            yes(_PRINT, "That is disc n's own move."),
            _FALSE,
        ),
        ask(
            "B: 2 1, C: 3",
            f"{_code(BASE_CASE, FIRST_CALL, PRINT)}Which line comes last?",
            Choice(_FALSE.label, "That is the wrong line. The smaller discs are on the spare peg now."),
            yes(_FOLLOW, "The smaller discs go on top of disc n."),
        ),
    ),
    pictured_as(direct(3, "AC", heading="What the first call does")),
    "Stop at no discs. Otherwise move the smaller tower aside, move disc n, and put the smaller tower on top of it.",
    afterwards=(
        f"{block(MOVES_PROGRAM, 'python')}\nThat is the whole program, and it runs as it is. "
        "Its last line is the first call: a tower of 3, A → C, using B.\n\n"
        "**Now you.** Write your own, in Python, C, C++, Java or JavaScript, without looking. "
        "Then send it to `/hanoi review`, which says whether it is right, and looks for the bug if it is not.",
    ),
    onward=(Button("Review my code", PasteCode(), style=PRIMARY),),
    pauses=True,
)

_RETURNING = Lesson(
    3,
    "A call that makes another call is paused until that one returns. In the picture, each row shows the steps of "
    "the coloured call above it. The coloured calls are open: they have started, and have not returned yet.",
    (
        ask(
            calls_before(1),
            "The call for the tower of 1 is about to print A → C, and return. Which call goes on then?",
            Choice("Tower of 3, A → C, using B", "It is still waiting for its tower of 2 to finish."),
            yes("Tower of 2, A → B, using C", "The call that was paused last goes on first."),
            Choice("None: it all ends", "A return ends only the one call. Two others are still paused."),
        ),
        ask(
            calls_before(2, hides_the_move=True),
            "The call for the tower of 2, A → B, using C, has moved its smaller tower aside. "
            "It goes on from where it stopped. What does it print?",
            Choice("A → C", "Those were the pegs of the call that returned. Each call keeps its own."),
            Choice("C → B", "That comes next, from its second call. First it prints its own move."),
            yes("A → B", "Each call remembers its own pegs."),
        ),
        ask(
            calls_before(3),
            "Disc 1 is about to go C → B. That ends both the tower of 1 and the tower of 2. What is printed next?",
            yes("A → C", "The call for the tower of 3 goes on at last, and moves disc 3."),
            Choice("B → A", "That comes one line later. First the call for the tower of 3 prints its own move."),
            Choice("Nothing", "The call for the tower of 3 has done only the first of its three steps."),
        ),
    ),
    calls_before(4),
    "The open calls are called the stack. Press **Calls** under `/hanoi moves discs:3` to watch it at every move.",
    pauses=True,
)

_COUNTING = Lesson(
    10,
    "One disc takes 1 move, two take 3, and three take 7. "
    "A tower is the smaller tower, one move, and the smaller tower again.",
    (
        ask(
            pictured_as(direct(4, "AC", heading="The three steps")),
            "How many moves do four discs take?",
            Choice("8", "That moves the three smaller discs only once. They go aside, and then follow."),
            Choice("13", "The counts do not rise by 2, 4 and 6. Add the three steps: 7, then 1, then 7."),
            Choice("14", "That is the smaller tower twice. Disc 4 has a move of its own."),
            yes("15", f"Four discs take {added((7, 1, 7))} moves."),
        ),
        ask(
            "A",
            "Add 1 to each of 1, 3, 7, 15, and you get 2, 4, 8, 16. How many moves do ten discs take?",
            Choice("99", "That is 10² − 1, but each disc doubles the count."),
            Choice("511", "That is nine discs. Double 2 until you have ten numbers."),
            yes("1,023", "The tenth number of 2, 4, 8, … is 1,024, and the count is one less."),
            Choice("1,024", "That is 2¹⁰. Now subtract the 1 that you added."),
        ),
    ),
    "C",
    "So n discs take 2ⁿ − 1 moves. A rule that gives each answer from the one before, as here, is called a recurrence.",
)
LESSONS = (_RULES, _SUBGOAL, _TRUST, _CODE, _RETURNING, _COUNTING)
