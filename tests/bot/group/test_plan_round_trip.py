"""An exported plan comes back as it was, and replacing the plan does only what the question said."""

import re
from datetime import date
from random import Random
from types import SimpleNamespace

import pytest

from bot.errors import RefusalError
from bot.group.plan.plan_file import read_row, read_sheet, write_plan
from bot.group.plan.rules import each_puzzle_once
from bot.tasks.generator import generate
from bot.tasks.task import Difficulty, Kind
from solver.notation.spreadsheet import as_text, from_text
from tests.support.databases import on_each_backend

PIECES = (
    "\n",
    "\n\n",
    "- ",
    "=",
    "+",
    "@",
    "'",
    '"',
    '" ',
    ",",
    ";",
    "\t",
    "|",
    " ",
    "```",
    "Total",
    "discs",
    "é",
    "1",
)


def words(dice, most):
    return "".join(dice.choices(PIECES, k=dice.randrange(most))).strip() or None


def rows_in(text):
    return each_puzzle_once([read_row(*row) for row in read_sheet(text).rows])


def facts(puzzle):
    return puzzle.task, puzzle.difficulty, puzzle.title, puzzle.text


async def send(world, data):
    return await world.slash("hanoi-admin plan", world.host, file=("plan.csv", data))


async def export(world):
    listing = await world.slash("hanoi-admin plan", world.host)
    return (await world.press(listing, "Export", world.host)).files["plan.csv"]


async def titles(world):
    return re.findall(r"`\d+` (\w+):", (await world.slash("hanoi-admin plan", world.host)).text)


async def post_the_first(world):
    await world.slash("hanoi-admin daily", world.host, channel=world.channel, time="7:00")


async def question_about(world, data):
    return await world.press(await send(world, data), "Replace the plan", world.host)


@pytest.mark.parametrize("seed", range(8))
def test_a_generated_plan_comes_back_as_it_was(seed):
    dice, puzzles = Random(seed), {}
    for _ in range(20):
        difficulty = dice.choice(list(Difficulty))
        task = generate(dice.choice(list(Kind)), difficulty, dice.getrandbits(32))
        written = {"title": words(dice, 6), "text": words(dice, 30)}
        puzzles[task] = SimpleNamespace(task=task, difficulty=difficulty, posted_on=None, **written)
    waiting = list(puzzles.values())
    earlier_terms = dice.choices(waiting, k=15 * seed)
    posted = [SimpleNamespace(**vars(puzzle) | {"posted_on": date(2027, 3, 22)}) for puzzle in earlier_terms]
    rows = rows_in(write_plan([*posted, *waiting]).decode("utf-8-sig"))
    assert list(map(facts, rows)) == list(map(facts, waiting))
    assert not any(row.was_posted for row in rows)


def test_any_guarded_text_comes_back_and_starts_no_formula():
    dice = Random(1)
    for _ in range(3000):
        text = "".join(dice.choices("\n\r\t;-='\" a", k=dice.randrange(9)))
        assert from_text(as_text(text)) == text
        assert not any(cell.lstrip(' "').startswith(("-", "=")) for cell in re.split("[;\t\r\n]", as_text(text)))


@pytest.mark.parametrize(
    "layout", ["```csv\n{}\n```\n", "```\r\n{}\r\n```", "Your plan:\n\n```\n{}\n```\n\n", "```{}```", "~~~\n{}\n~~~"]
)
def test_a_plan_in_a_code_block_is_the_same_plan(layout):
    table = 'discs,text\n3,"Run this:\n```\nhanoi(3)\n```\nand count"\n4,Plain'
    assert list(map(facts, rows_in(layout.format(table)))) == list(map(facts, rows_in(table)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("```\ndiscs\n3\n```\nGood luck", "'Good luck' is below the end of the code block"),
        ("discs,kind,matrix\n" + "".join(f"3,total,AC={cost} others=1\n" for cost in range(101)), "row 102. A plan"),
        ("discs,posted\n" + "3,yes\n" * 2001, "up to 2,000 rows"),
        ("discs,title\n3," + "'-;" * 41, "title is over the limit"),
    ],
    ids=["words below the block", "too many wait", "too many rows", "a long guarded title"],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(RefusalError, match=cause):
        rows_in(text)


@on_each_backend
@pytest.mark.parametrize("meanwhile", ["added", "retitled"])
async def test_replace_asks_again_if_the_plan_has_changed(world, meanwhile):
    await send(world, b"title,discs\nOne,2\nTwo,3")
    question = await question_about(world, b"title,discs\nUn,2\nDeux,3")
    assert "No puzzle is removed" in question.text
    if meanwhile == "added":
        await send(world, b"title,discs\nThree,4")
    else:
        entry = await world.press(await world.slash("hanoi-admin plan", world.host), "View 1", world.host)
        await world.submit(await world.press(entry, "Retitle", world.host), world.host, title="Eins")
    before = await titles(world)
    await world.press(question, "Replace the plan", world.host)
    assert "has changed since I asked" in question.text
    assert ("This removes 1 puzzle:\n- Three" in question.text) == (meanwhile == "added")
    assert await titles(world) == before
    await world.press(question, "Replace the plan", world.host)
    assert await titles(world) == ["Un", "Deux"]


@on_each_backend
@pytest.mark.parametrize(("presses", "expected"), [([], ["Two"]), (["Plan those again"], ["One", "Two"])])
async def test_a_puzzle_posted_after_the_export_comes_back_only_if_asked_for(world, presses, expected):
    await send(world, b"title,discs\nOne,2\nTwo,3")
    question = await question_about(world, await export(world))
    await post_the_first(world)
    await world.press(question, "Replace the plan", world.host)
    assert "leave out 1 puzzle that I have posted from the plan:\n- One" in question.text
    for label in [*presses, "Replace the plan"]:
        await world.press(question, label, world.host)
    assert await titles(world) == expected


@on_each_backend
async def test_the_export_of_a_second_term_is_taken_here_and_elsewhere(world):
    await send(world, b"title,discs\nOne,2\nTwo,3")
    await post_the_first(world)
    await send(world, b"title,discs\nAgain,2")
    data = await export(world)
    await world.press(await question_about(world, data), "Replace the plan", world.host)
    assert await export(world) == data
    _, channel, host, _ = world.server("Next door")
    await world.env.settle()
    reply = await world.slash("hanoi-admin plan", host, channel, file=("plan.csv", data))
    assert "I added 2 puzzles" in reply.text
    assert "I left out 1 posted row whose puzzle is in the file again" in reply.text
