"""The ready course, and changing a plan through its file."""

import re

import pytest

from bot.group.plan.plan_file import course, read_row, read_sheet
from bot.tasks.kinds import KINDS
from tests.support.databases import on_each_backend
from tests.support.plans import exported, imported, planned, titles
from tests.support.schedules import daily, puzzles
from tests.support.search import search
from tests.support.student import tower_cost

EXERCISES = {cells["title"]: read_row(number, cells) for number, cells in read_sheet(course()).rows}


def moves_of_the_largest_disc(puzzle, weights=None):
    position, moves = puzzle.start, 0
    for source, target in search(puzzle.start.pegs, puzzle.goal.pegs, puzzle.costs.rows, weights)[2]:
        moves += position.top(source) == puzzle.discs
        position = position.move(source, target)
    return moves


def test_each_exercise_is_short_enough_for_paper_or_says_that_it_needs_a_program():
    assert 12 <= len(EXERCISES) <= 16
    for row in EXERCISES.values():
        assert (KINDS[row.task.kind].minutes_by_hand(row.task) <= 15) != ("needs a program" in row.text), row.title


def test_what_the_exercises_say_to_notice_is_true():
    def puzzle(title):
        return EXERCISES[title].task.puzzle

    assert moves_of_the_largest_disc(puzzle("The first detour")) == 2
    assert moves_of_the_largest_disc(puzzle("Heavy discs"), (1, 2, 5)) == 2
    assert moves_of_the_largest_disc(puzzle("Heavy discs")) == 1
    assert tower_cost(30, puzzle("A table too long for paper").costs.rows) > 2**32
    costs = puzzle("A table of costs").costs.rows
    direct = [tower_cost(n - 1, costs, 0, 1) + costs[0][2] + tower_cost(n - 1, costs, 1, 2) for n in range(1, 5)]
    detour_wins = [tower_cost(n, costs) < cost for n, cost in enumerate(direct, 1)]
    assert detour_wins == [True, True, False, False]


@on_each_backend
async def test_the_course_is_added_once_and_goes_out_with_its_text(world):
    listing = await world.press(await world.slash("hanoi-admin plan", world.host), "Add the course", world.host)
    assert f"I added {len(EXERCISES)} exercises" in listing.text
    await world.press(listing, "Add the course", world.host)
    assert f"{len(EXERCISES)} of 100" in (await world.slash("hanoi-admin plan", world.host)).text
    assert "Start with the largest disc" in (await world.press(listing, "View 1", world.host)).text
    await daily(world, time="7:00")
    assert "Start with the largest disc" in world.posts()[-1].text


@on_each_backend
async def test_an_edited_export_replaces_the_plan_after_a_question(world):
    await planned(world, "One", "Two", "Three")
    lines = (await exported(world, world.host)).replace(b"One", b"Un").splitlines()
    question = await world.press(await imported(world, b"\n".join(lines[:3])), "Replace the plan", world.host)
    assert "This removes 1 puzzle:\n- Three" in question.text
    assert titles(await world.slash("hanoi-admin plan", world.host)) == ["One", "Two", "Three"]
    assert titles(await world.press(question, "Replace the plan", world.host)) == ["Un", "Two"]


@on_each_backend
async def test_remove_can_be_undone(world):
    card = await planned(world, "One", "Two", "Three")
    for label in ("View 2", "Remove", "Undo"):
        await world.press(card, label, world.host)
    assert titles(card) == ["One", "Two", "Three"]


async def test_rules_are_read_and_a_column_of_ones_own_is_named(world):
    listing = await imported(world, b"title,discs,rules,Week\nRound,3,cyclic,1\nTotal,3,,1")
    assert "I added 1 puzzle" in listing.text
    assert re.search("I do not use this column: .week.", listing.text)
    assert "cyclic" in (await world.press(listing, "View 1", world.host)).text


async def test_an_unclosed_quote_is_refused_with_its_row(world):
    refusal = await imported(world, b'discs,text\n2,Fine\n3,"Easy, then hard\n4,Later\n')
    assert refusal.private
    for words in ("I added nothing", "row 3", "begins with a quote and does not end with one"):
        assert words in refusal.text


async def test_two_questions_on_one_puzzle_are_no_repeat(world):
    rows = b"discs,kind,step\n4,predict,3\n4,predict,9\n"
    assert "row 4 repeats row 2" in (await imported(world, rows + b"4,predict,3")).text
    assert "I added 2 puzzles" in (await imported(world, rows)).text


@on_each_backend
async def test_the_term_ends_on_its_last_day_and_keeps_its_settings(world):
    await daily(world, time="7:00", until="23 March")
    for _ in range(4):
        await world.wait(days=1)
    assert len(puzzles(world)) == 2
    assert "07:00" in (await world.slash("hanoi-admin daily", world.host, until="never")).text
    await world.wait(days=1)
    assert len(puzzles(world)) > 2


@pytest.mark.parametrize("place", ["Wellington", "New Zealand"])
async def test_a_place_that_is_not_a_zones_name_leads_to_its_zone(world, place):
    assert "Pacific/Auckland" in (await daily(world, time="7:00", zone=place)).text
