import io
import math
import re
from itertools import pairwise, product
from random import Random

import pytest
from PIL import Image

from bot.core.text import PHONE_COLUMNS
from bot.features.practice.rules import Skill
from bot.tasks.feedback import feedback
from bot.tasks.kinds import KINDS
from solver import Position
from solver.engine.verdict import Grade
from tests.support.databases import contents, on_each_backend
from tests.support.pictures import stacks_in
from tests.support.student import read_post, right_answer, tower_cost, wrong_answer


def as_a_post(card):
    """The student's helpers know the kind from a challenge's wording."""
    return f"· {card.title.split()[1]} ·\n{card.text}"


def level(card):
    return int(re.search(r"Level (\d)", card.text)[1])


def puzzle(card):
    return [field.value for field in card.embed.fields]


@on_each_backend
@pytest.mark.parametrize("kind", list(KINDS))
async def test_right_answers_raise_the_level(world, kind):
    card = await world.slash("hanoi practice", kind=kind)
    assert card.private
    assert level(card) == 1
    assert list(card.buttons) == ["Answer", "Play", "Hint", "Why?", "Next puzzle"]
    for _ in range(4):
        verdict = await world.answer(card, right_answer(as_a_post(card)))
        assert verdict.title == "Correct!"
        card = await world.press(verdict, "Next puzzle")
    assert level(card) > 1
    assert f"{kind} {level(card)} of" in (await world.slash("hanoi stats")).text
    assert "Practice" not in (await world.slash("hanoi stats", world.other, member=world.me)).text
    assert await world.board() == []


@on_each_backend
async def test_only_a_first_try_with_no_help_counts_and_a_miss_comes_back(world):
    async def skill():
        return (await world.bot.database.read(contents))["skills"][0][-3:]

    helped = await world.slash("hanoi practice", kind="total")
    assert "spare peg" in (await world.press(helped, "Hint")).text
    await world.answer(helped, right_answer(as_a_post(helped)))
    assert await skill() == Skill()
    missed = await world.press(helped, "Next puzzle")
    typo = await world.answer(missed, "many")
    wrong = await world.submit(await world.press(typo, "Fix"), answer=wrong_answer(as_a_post(missed)))
    after = await skill()
    await world.restart()
    fixed = await world.submit(await world.press(wrong, "Fix"), answer=right_answer(as_a_post(missed)))
    assert fixed.title == "Correct!"
    assert await skill() == after
    assert after == Skill(is_placed=True)
    later = [await world.press(missed, "Next puzzle") for _ in range(5)]
    assert [puzzle(card) for card in later if "before" in card.text] == [puzzle(helped), puzzle(missed)]
    await world.press(await world.slash("hanoi forget"), "Delete my data")
    assert str(world.me.id) not in str(await world.bot.database.read(contents))
    assert not (await world.bot.database.read(contents))["skills"]


async def test_practice_can_be_played_in_a_direct_message(world):
    user = world.env.create_user("visitor")
    card = world.seen(await user.slash("hanoi practice"))
    game = await world.press(card, "Play", user)
    for move in right_answer(as_a_post(card)).split():
        await world.press(game, " → ".join(move), user)
    assert game.title == "Correct!"
    assert "The answer" in (await world.press(game, "Why?", user)).text
    assert (await world.press(game, "Next", user)).title == "Practice: cheapest"
    assert "shortest" in world.seen(await user.slash("hanoi stats")).text


@pytest.mark.parametrize("kind", KINDS.values(), ids=list(KINDS))
def test_every_level_has_puzzles(kind):
    for level in range(kind.levels):
        task = kind.practise(level, 12345)
        assert kind.mark(task, kind.solution(task)).grade == "correct"
        assert bool(kind.hint(task))


def after(skill, is_right, levels=8):
    return skill.after_a_right_answer(levels) if is_right else skill.after_a_miss()


@pytest.mark.parametrize("ability", [2.5, 5.5], ids=["weak", "strong"])
@pytest.mark.parametrize("steepness", [0.7, 1.0])
def test_a_learner_settles_at_about_four_in_five(ability, steepness):
    dice, skill, results = Random(1), Skill(), []
    for _ in range(2000):
        results.append(dice.random() < 1 / (1 + math.exp(skill.level * steepness - ability)))
        skill = after(skill, results[-1])
    assert 0.72 < sum(results) / 2000 < 0.85


def test_after_any_twelve_answers_a_level_has_moved_by_single_steps_and_three_right_raise_it():
    for answers in product((True, False), repeat=12):
        skill = Skill()
        for is_right in answers:
            before, skill = skill, after(skill, is_right)
            assert skill.level - before.level in ((0, 1) if is_right else (0, -1))
        raised = after(after(after(skill, True), True), True)
        assert raised.level > skill.level or skill.level == 7, answers


def test_only_two_misses_in_a_row_lead_back_to_one_disc():
    slipped = after(after(Skill(), True), False)
    assert slipped.level == 1
    assert after(after(slipped, True), False).level == 1
    assert after(slipped, False).level == 0


async def test_practice_goes_on_from_the_level_that_a_lesson_offers(world):
    card = await world.slash("hanoi learn", lesson=10)
    for answer in ("2", "Continue", "4", "Continue", "13", "Continue", "17", "Continue", "Continue"):
        await world.press(card, answer)
    offered = await world.press(card, "Try three discs")
    verdict = await world.answer(offered, wrong_answer(as_a_post(offered)))
    assert level(offered) == 3
    assert "down to **level 2**" in verdict.text
    assert level(await world.press(verdict, "Next puzzle")) == 2


@on_each_backend
async def test_a_closed_challenge_can_be_tried_for_no_points(world):
    post = await world.challenge(kind="total")
    await world.end(post)
    wrong = await world.submit(await world.press(post, "Try it"), answer="1")
    right = await world.submit(await world.press(wrong, "Fix"), answer=right_answer(post.text))
    assert wrong.title == "Not right"
    assert right.title == "Correct!"
    assert right.private
    assert await world.board() == []
    assert (await world.bot.database.read(contents))["attempts"] == []


async def test_a_wrong_total_is_explained_in_the_lessons_words(world):
    card = await world.slash("hanoi practice", kind="total")
    direct = read_post(card.text)[2][0][2]
    verdict = await world.answer(card, str(direct))
    assert "too high" in verdict.text
    assert "disc 1 always goes direct" in verdict.text
    assert "program" not in verdict.text


async def test_a_wrong_prediction_is_pictured_beside_the_right_one(world):
    card = await world.slash("hanoi practice", kind="predict")
    verdict = await world.answer(card, wrong_answer(as_a_post(card)))
    drawn = Image.open(io.BytesIO(verdict.files["pegs.png"]))
    yours, right = (stacks_in(drawn.crop((left, 0, left + 312, drawn.height))) for left in (0, drawn.width - 312))
    assert " | ".join(" ".join(map(str, stack)) for stack in right) == right_answer(as_a_post(card))
    assert yours == [Position(read_post(card.text)[0]).stack(peg) for peg in range(3)]
    assert re.search(r"(?m)^1\. disc \d . → .: `", (await world.press(verdict, "Why?")).text)


async def test_a_wasteful_route_gets_its_cost_and_its_first_wasted_move(world):
    card = await world.slash("hanoi practice", kind="shortest")
    route = right_answer(as_a_post(card))
    verdict = await world.answer(card, f"{route[:2]} {route[1::-1]} {route}")
    assert f"Yours: {len(route.split()) + 2} moves" in verdict.text
    assert "first wasted move is move 2" in verdict.text
    assert f"`{route}`" in (await world.press(verdict, "Why?")).text


async def test_a_change_of_level_is_announced_and_a_late_answer_is_not_rated(world):
    early = await world.slash("hanoi practice")
    latest = await world.press(early, "Next puzzle")
    assert "not rated" in (await world.answer(early, right_answer(as_a_post(early)))).text
    assert "up to **level 2**" in (await world.answer(latest, right_answer(as_a_post(latest)))).text


async def test_no_answer_comes_twice_running(world):
    answers = [right_answer(as_a_post(await world.slash("hanoi practice", kind="cheapest"))) for _ in range(15)]
    assert all(one != other for one, other in pairwise(answers))


async def test_a_missed_puzzle_returns_among_other_kinds_even_if_skipped(world):
    missed = await world.slash("hanoi practice")
    await world.answer(missed, wrong_answer(as_a_post(missed)))
    later = [await world.slash("hanoi practice") for _ in range(10)]
    returns = [at for at, card in enumerate(later) if "seen this one" in card.text]
    assert returns == [3, 7]
    assert {tuple(puzzle(later[at])) for at in returns} == {tuple(puzzle(missed))}


async def test_a_finished_board_on_a_total_says_what_to_do_next(world):
    game = await world.press(await world.slash("hanoi practice", kind="total"), "Play")
    for move in ("A → B", "B → C"):
        await world.press(game, move)
    assert "press **Answer**" in game.text
    assert (await world.answer(game, re.search(r"· cost (\d+)", game.embed.footer.text)[1])).title == "Correct!"


@pytest.mark.parametrize("level", range(1, 8))
def test_a_wrong_total_is_too_high_or_too_low_and_gets_a_true_row_to_compare_with(level):
    task = KINDS["total"].practise(level, 7)
    discs, matrix = task.puzzle.discs, task.puzzle.costs.rows
    for error, said in ((1, "too high"), (-1, "too low")):
        text = feedback(task, Grade.WRONG, str(tower_cost(discs, matrix) + error)).text
        lines = [line.split() for line in text.split("```")[1].splitlines() if line]
        row = {}
        for names, costs in zip(lines[::2], lines[1::2], strict=True):
            row.update(zip(names, map(int, costs), strict=True))
        assert said in text
        assert row.pop("n") == discs - 1
        assert len(row) == 6
        assert all(cost == tower_cost(discs - 1, matrix, *map("ABC".index, pair)) for pair, cost in row.items())
        assert max(map(len, text.split("```")[1].splitlines())) <= PHONE_COLUMNS


async def test_an_unfinished_route_shows_where_the_discs_ended(world):
    card = await world.slash("hanoi practice", kind="shortest")
    first = right_answer(as_a_post(card))[:2]
    verdict = await world.answer(card, first)
    ended = Position(read_post(card.text)[0]).move(*map("ABC".index, first))
    assert f"the discs end at `{ended}`" in verdict.text
    assert verdict.files
