"""The real process marks a program's output as the terminal does."""

import pytest

from solver import HanoiError
from solver.notation.puzzles import read_puzzle
from solver.tutor.output.answers import read_typed_route
from tests.process.rig import Person
from tests.support.outputs import CASES, verdict

GRADES = {"Optimal": "Correct", "Solved": "Reaches the goal", "Unfinished": "Unfinished", "Illegal": "Illegal move"}
ADMIN = Person(999, admin=True)


def is_an_answer(text, discs):
    """An answer for points is refused if any of it would have to be passed over."""
    try:
        read_typed_route(text, read_puzzle(discs))
    except HanoiError:
        return False
    return True


@pytest.mark.parametrize("joined", [False, True], ids=["lines", "one-line"])
async def test_check_and_challenges_mark_the_sample_outputs(rig, joined):
    await rig.start()
    previews = {discs: await rig.slash("hanoi challenge", ADMIN, discs=discs) for discs in (3, 4)}
    posts = {discs: await rig.press(preview, "Post", ADMIN) for discs, preview in previews.items()}
    for number, case in enumerate(CASES):
        text, who = " ".join(case["text"].split()) if joined else case["text"], Person(number)
        expected = verdict(text, case["discs"])
        checked = await rig.slash("hanoi check", who, discs=case["discs"], moves=text)
        answered = await rig.submit(await rig.press(posts[case["discs"]], "Answer", who), text, who)
        if expected.startswith("refused"):
            assert [reply.text.split("\n")[0] for reply in (checked, answered)] == ["I can't read those moves"] * 2
        else:
            assert checked.text.startswith((expected, expected.removeprefix("Unfinished: "))), case["name"]
            is_read_whole = is_an_answer(text, case["discs"])
            grade = GRADES[expected.split()[0].strip(":,")] if is_read_whole else "I can't read those moves"
            assert answered.text.startswith(grade), case["name"]
