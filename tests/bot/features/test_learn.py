import re

import pytest

from bot.features.learn.commands import LESSONS
from bot.features.learn.costs import COSTS
from bot.features.learn.memo import USUAL_SAMPLE
from bot.tasks import course
from solver import Costs, diagnose, review, solve
from solver.tutor.cases import PROBE, Assignment, Exercise
from solver.tutor.diagnosis import table
from solver.tutor.diagnosis.mistakes import MistakeKind
from tests.support import reviews
from tests.support.databases import contents
from tests.support.programs import FAULTY_MOVES, output
from tests.support.search import ones, search
from tests.support.student import tower_cost
from tests.support.sums import sums_in


async def test_the_whole_course_in_a_direct_message_with_every_wrong_answer(world):
    user = world.env.create_user("newcomer")
    card = world.seen(await user.slash("hanoi learn"))
    for number, lesson in enumerate(LESSONS, 1):
        for question in lesson.questions:
            wrong = [choice for choice in question.choices if not choice.right]
            (right,) = set(question.choices) - set(wrong)
            assert len({choice.reply for choice in question.choices}) == len(question.choices)
            for choice in (*wrong, right):
                assert question.text.strip() in card.text
                assert list(card.files) == ["pegs.png"]
                await world.press(card, choice.label, user)
                assert f"{'Right' if choice.right else 'Not quite'}: {choice.label}\n{choice.reply}" in card.text
                sums_in(card.text)
            if lesson.pauses and question is not lesson.questions[-1]:
                assert "Your turn" not in card.text
                await world.press(card, "Continue", user)
        assert card.title.startswith(f"Lesson {number}:")
        assert lesson.closing in card.text
        for text in lesson.afterwards:
            assert text in (await world.press(card, "Continue", user)).text
        if number == 5:
            await world.restart()
        if number < len(LESSONS):
            await world.press(card, "Next lesson", user)
    assert not any((await world.bot.database.read(contents)).values())


def test_the_courses_numbers_agree_with_a_search():
    def answers(lesson):
        return [
            choice.label for question in LESSONS[lesson - 1].questions for choice in question.choices if choice.right
        ]

    def best(discs, costs=COSTS, pair=(0, 2)):
        return str(search((pair[0],) * discs, (pair[1],) * discs, Costs.parse(costs).rows)[0])

    assert answers(1) == [str(move)[-5:] for move in solve(2).moves()]
    assert answers(5)[1:] == [str(move)[-5:] for move in solve(3).moves()][1:4:2]
    assert (answers(6), answers(7)[-1]) == ([best(4, "classic"), f"{2**10 - 1:,}"], best(2, "adjacent"))
    assert (answers(8)[-1], answers(9)[1], best(2, "0 1 4; 1 0 1; 1 1 0")) == (best(1), best(2), "6")
    assert answers(10) == [best(1), best(2, pair=(0, 1)), str(3 * int(best(1, pair=(0, 1))) + 9 + 1), best(3)]
    pairs = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)]
    rows = re.findall(r"^(\d) +([\d ]+)$", LESSONS[9].questions[-1].text, re.MULTILINE)
    assert [row.split() for _, row in rows] == [[best(2, pair=pair) for pair in pairs]]
    (row,) = re.findall(r"^1 +([\d ]+)$", LESSONS[9].questions[0].text, re.MULTILINE)
    assert row.split() == [best(1, pair=pair) for pair in pairs]


def test_every_mistake_has_a_lesson():
    faults = [
        *table.logic_faults(PROBE, counting=False),
        *table.logic_faults(PROBE, counting=True),
        *table.arithmetic_faults(),
        *table.memo_faults(),
    ]
    named = {fault.mistake.name for fault in faults} | {names.split()[0] for names, _ in FAULTY_MOVES}
    named |= {case["mistake"] for case in reviews.CASES if "mistake" in case}
    named |= set(diagnose(2, moves="AB AB CB AB", costs="adjacent").mistakes)
    named |= set(review(program_in(4).replace(course.PRINT, f"{course.PRINT}\n{course.PRINT}")).mistakes)
    assert named == set(MistakeKind)


async def test_a_diagnosis_leads_to_its_lesson(world):
    verdict = await world.slash("hanoi check", discs=3, moves="AC AC BC AC BC BC AC")
    lesson = await world.press(verdict, "Lesson 2")
    assert lesson.title == "Lesson 2: The subgoal"
    assert lesson.private
    assert verdict.title == "Illegal move 2"


def program_in(lesson):
    return re.search("```python\n(.*?)```", LESSONS[lesson - 1].afterwards[0], re.DOTALL)[1]


def test_the_programs_that_the_lessons_end_in_run_and_are_right():
    printed = output(program_in(4), "")
    assert printed.splitlines() == [f"{'ABC'[a]} -> {'ABC'[b]}" for a, b in search((0,) * 3, (2,) * 3, ones())[2]]
    assert review(program_in(4)).verdict == "Right"
    for case in Assignment(Exercise.cost).cases:
        assert int(output(program_in(10), case.input)) == tower_cost(case.puzzle.discs, case.puzzle.costs.rows)


def test_the_memo_lessons_program_is_right_and_the_usual_sample_does_not_need_case_two():
    assert review(program_in(11)).verdict == "Right"
    for case in Assignment(Exercise.cost).cases:
        assert int(output(program_in(11), case.input)) == tower_cost(case.puzzle.discs, case.puzzle.costs.rows)
    only_case_one = program_in(11).replace("min(direct, detour)", "direct")
    for costs, is_enough in ((USUAL_SAMPLE, True), (COSTS, False)):
        rows = costs.replace(";", "\n")
        totals = [int(output(only_case_one, f"{rows}\n{discs}\n")) for discs in range(1, 13)]
        best = [tower_cost(discs, Costs.parse(costs).rows) for discs in range(1, 13)]
        assert (totals == best) == is_enough


def test_a_number_too_large_leads_to_the_lesson_on_large_totals():
    assert course.TITLES[MistakeKind.OVERFLOW.lesson - 1] == "Large totals"
    assert f"{solve(40, costs='0 10000 10000; 10000 0 10000; 10000 10000 0').cost:.1e}" == "1.1e+16"


async def test_back_and_the_way_on_from_the_table(world):
    card = await world.slash("hanoi learn", lesson=10)
    assert LESSONS[8].closing in (await world.press(card, "Back")).text
    await world.press(card, "Next lesson")
    for answer in ("2", "Continue", "4", "Continue", "13", "Continue", "17", "Continue", "Continue"):
        await world.press(card, answer)
    puzzle = await world.press(card, "Try three discs")
    assert puzzle.title == "Practice: total"
    assert "3 discs" in puzzle.text
    assert course.COST_PROGRAM in (await world.press(card, "Back")).text


def test_every_drawing_has_alt_text():
    pictures = [one for lesson in LESSONS for one in (lesson.last_picture, *(q.picture for q in lesson.questions))]
    drawings = [picture() for picture in pictures if callable(picture)]
    assert len(drawings) > 15
    assert all(20 < len(drawing.alt) <= 1024 for drawing in drawings)


async def test_back_from_lesson_five_opens_the_card_with_the_program(world):
    card = await world.press(await world.slash("hanoi learn", lesson=5), "Back")
    assert course.MOVES_PROGRAM in card.text


async def test_the_reply_to_a_wrong_answer_is_the_last_thing_above_the_buttons(world):
    card = await world.press(await world.slash("hanoi learn", lesson=10), "9")
    last = card.stored.embeds[-1]
    assert last["fields"][-1]["name"] == "Not quite: 9"
    assert "image" not in last


@pytest.mark.parametrize("lesson", LESSONS[6:10], ids=range(7, 11))
def test_the_last_sum_in_the_words_has_the_terms_in_the_picture(lesson):
    (reply,) = (choice.reply for choice in lesson.questions[-1].choices if choice.right)
    ways = lesson.last_picture().alt.split("The pegs after each step")
    pictured = [[int(number) for number in re.findall(r"→ . (?:cost )?(\d+)", way)] for way in ways]
    assert sums_in(reply)[0] in pictured


async def test_a_question_that_changes_a_cost_shows_the_changed_matrix(world):
    card = await world.slash("hanoi learn", lesson=9)
    assert re.search(r"from A +0 +1 +9", card.text)
    for label in ("11", "Continue", "7", "Continue"):
        await world.press(card, label)
    assert "A → C costs 4" in card.text
    assert re.search(r"from A +0 +1 +4", card.text)


def test_the_picture_does_not_show_the_move_that_lesson_five_asks_for():
    question = LESSONS[4].questions[1]
    assert "disc 2 ? → ?" in question.picture().alt
    assert "arrow" not in question.picture().alt
