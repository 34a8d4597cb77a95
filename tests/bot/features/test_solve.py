import random
import re

import pytest

from bot.core.text import PHONE_COLUMNS
from bot.puzzles import solution
from solver import Position, solve
from tests.support.puzzles import MATRIX, WIDEST


def numbers(seen):
    return [int(line.split()[0]) for line in seen.move_lines]


async def test_the_answer_leads_and_each_move_has_a_line(world):
    reply = await world.slash("hanoi moves", discs=2)
    assert reply.title == "3 moves"
    assert not reply.private
    assert reply.move_lines == ["1  disc 1  A → B", "2  disc 2  A → C", "3  disc 1  B → C"]


async def test_four_discs_fit_one_page(world):
    reply = await world.slash("hanoi moves", discs=4, private=True)
    assert len(reply.move_lines) == 15
    assert reply.private
    assert "Next" not in reply.buttons


@pytest.mark.parametrize(
    ("options", "title"),
    [
        ({"rules": "cyclic"}, "163 moves"),
        ({"rules": "adjacent"}, "242 moves"),
        ({"start": "5 4 | 3 | 2 1", "goal": "2"}, "27 moves"),
        ({"start": "C"}, "0 moves"),
        ({"pegs": 4}, "13 moves"),
    ],
)
async def test_variations(world, options, title):
    assert (await world.slash("hanoi moves", discs=5, **options)).title == title


async def test_only_four_pegs_are_called_optimal(world):
    assert "optimal" in (await world.slash("hanoi moves", discs=5, pegs=4)).text
    five = (await world.slash("hanoi moves", discs=5, pegs=5)).text
    assert "best known" in five
    assert "optimal" not in five


async def test_a_cost_reply_shows_its_working(world):
    reply = await world.slash("hanoi cost", discs=1, matrix="[[0,1,2.5],[2,0,1],[3,inf,0]]")
    assert reply.title == "Minimum cost: 2"
    assert reply.move_lines == ["1  disc 1  A → B  +1  = 1", "2  disc 1  B → C  +1  = 2"]
    assert "fewest moves (1) would cost 2.5" in reply.text
    assert re.search(r"to A +to B +to C\nfrom A +0 +1 +2.5\nfrom B +2 +0 +1\nfrom C +3 +x +0", reply.text)
    assert "fewest" not in (await world.slash("hanoi cost", discs=3, matrix=MATRIX)).text


async def test_every_pager_button_works_after_a_restart(world):
    reply = await world.slash("hanoi moves", discs=6)
    assert not {"First", "Back"} & set(reply.enabled)
    for label, first in (("Next", 17), ("Last", 49), ("Back", 33), ("First", 1)):
        await world.restart()
        await world.press(reply, label)
        assert numbers(reply)[0] == first


async def test_go_to_takes_any_move_and_outlives_a_restart(world):
    reply = await world.slash("hanoi moves", discs=64)
    modal = await world.press(reply, "Go to")
    await world.restart()
    await world.submit(modal, move=f"{2**63:,}")
    assert [line.split() for line in reply.move_lines if "◂" in line] == [["…775808", "disc", "64", "A", "→", "C", "◂"]]
    assert f"… stands for {2**63 // 10**6:,}" in reply.text


@pytest.mark.parametrize(("text", "reason"), [("0", "`1` to `63`"), ("64", "`1` to `63`"), ("ten", "not a number")])
async def test_go_to_refuses_privately(world, text, reason):
    reply = await world.slash("hanoi moves", discs=6)
    refusal = await world.submit(await world.press(reply, "Go to"), move=text)
    assert refusal.private
    assert reason in refusal.text
    assert numbers(reply)[0] == 1


async def test_someone_else_pages_through_a_private_copy(world):
    reply = await world.slash("hanoi cost", discs=6, matrix=MATRIX, start="6 5 | 4 3 | 2 1")
    copy = await world.press(reply, "Next", world.other)
    await world.press(copy, "Next", world.other)
    assert copy.private
    assert copy.title == reply.title
    assert numbers(copy)[0] == 15
    assert numbers(reply)[0] == 1


async def test_above_a_hundred_discs_there_is_only_the_total(world):
    reply = await world.slash("hanoi moves", discs=1000)
    assert f"{2**1000 - 1:,}" in reply.embed.description.splitlines()[0]
    assert "up to 100 discs" in reply.text
    assert reply.move_lines == []


async def test_the_largest_input_fits_and_is_exact(world):
    dice = random.Random(1)
    start, goal = (str(Position([dice.randrange(3) for _ in range(100)])) for _ in "ab")
    reply = await world.slash("hanoi cost", discs=100, matrix=WIDEST, start=start, goal=goal)
    assert len((await world.press(reply, "Last")).move_lines) > 0
    assert f"{solve(100, WIDEST, start=start, goal=goal).cost:,f}" in reply.text
    assert f"{solve(1000, WIDEST).cost:,f}" in (await world.slash("hanoi cost", discs=1000, matrix=WIDEST)).text


@pytest.mark.parametrize(("name", "options"), [("moves", {}), ("cost", {"matrix": MATRIX})])
async def test_long_numbers_fit_a_phone_and_lose_no_digit(world, name, options):
    reply = await world.press(await world.slash(f"hanoi {name}", discs=100, **options), "Last")
    assert max(map(len, reply.move_lines)) <= PHONE_COLUMNS
    head = re.search("move numbers, … stands for ([0-9,]+)", reply.text)[1].replace(",", "")
    assert head + reply.move_lines[-1].split()[0][1:] == str(solve(100, options.get("matrix")).length)


async def test_edit_is_prefilled_and_changes_the_reply(world):
    reply = await world.slash("hanoi cost", discs=3, matrix=MATRIX)
    modal = await world.press(reply, "Edit")
    assert modal.boxes == {"matrix": "0 1 2\n2 0 1\n3 2 0", "discs": "3", "start": "A", "goal": "C", "weights": ""}
    await world.submit(modal, discs="2")
    copy = await world.submit(await world.press(reply, "Edit", world.other), world.other, discs="1")
    assert reply.title == "Minimum cost: 4"
    assert copy.title == "Minimum cost: 2"
    assert copy.private


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("text", ["```\n0 @everyone 2\n2 0 1\n3 2 0```", "0 **four** 6; 1 0 1; 1 1".ljust(1999) + "0"])
async def test_fix_returns_exactly_what_was_typed(world, text, private):
    error = await world.slash("hanoi cost", discs=3, matrix=text, goal="c", private=private)
    assert error.private
    assert "row 1, cell 2" in error.text
    assert MATRIX in error.text
    await world.restart()
    modal = await world.press(error, "Fix")
    assert modal.boxes == {"matrix": text, "discs": "3", "start": "", "goal": "c", "weights": ""}
    reply = await world.submit(modal, matrix=MATRIX)
    assert (reply.title, reply.private) == ("Minimum cost: 12", private)


async def test_a_failed_edit_of_a_private_reply_stays_private(world):
    reply = await world.slash("hanoi cost", discs=3, matrix=MATRIX, private=True)
    error = await world.submit(await world.press(reply, "Edit"), discs="1001")
    assert "1 to 1,000" in error.text
    assert (await world.submit(await world.press(error, "Fix"), discs="2")).private


async def test_a_position_can_be_fixed_and_the_rules_are_kept(world):
    error = await world.slash("hanoi moves", discs=3, start="3 2 | |", rules="adjacent")
    assert "Disc 1 is missing" in error.text
    assert (await world.submit(await world.press(error, "Fix"), start="3 2 1 | |")).title == "26 moves"


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"discs": 101, "start": "101..2 | 1 |"}, "more than 100 discs"),
        ({"discs": 10, "pegs": 4, "rules": "cyclic"}, "up to 9 discs"),
        ({"discs": 3, "goal": "D"}, "no peg D"),
    ],
)
async def test_limits_are_refused_privately(world, options, reason):
    error = await world.slash("hanoi moves", **options)
    assert error.private
    assert reason in error.text


async def test_a_crash_is_logged_and_answered(world, errors_logged, monkeypatch):
    reply = await world.slash("hanoi moves", discs=6)
    monkeypatch.setattr(solution, "card", lambda *_: 1 / 0)
    for error in (await world.slash("hanoi moves", discs=3), await world.press(reply, "Next")):
        assert error.private
        assert error.title == "Something went wrong"
        assert "ZeroDivisionError" in errors_logged.pop()
    world.crashes = 1


async def test_it_works_in_a_direct_message(world):
    user = world.env.create_user("visitor")
    reply = world.seen(await user.slash("hanoi moves", discs=5))
    assert numbers(await world.press(reply, "Next", user))[0] == 17


async def test_nothing_may_ping(world):
    await world.slash("hanoi moves", discs=3)
    assert world.env.http_requests[-1].json["data"]["allowed_mentions"] == {"parse": []}


async def test_help_has_every_command(world):
    first = await world.slash("hanoi help")
    text = first.text + (await world.press(first, "Notation and points")).text
    assert all(
        f"/{command.qualified_name}" in text for command in world.bot.tree.walk_commands() if command.name != "help"
    )


async def test_help_tells_the_legend(world):
    text = (await world.slash("hanoi help")).text
    assert "1883" in text
    assert "585 billion years" in text


@pytest.mark.parametrize("private", [False, True])
async def test_fix_after_a_failed_edit_changes_the_first_message(world, private):
    reply = await world.slash("hanoi cost", discs=3, matrix=MATRIX, private=private)
    error = await world.submit(await world.press(reply, "Edit"), discs="six")
    again = await world.submit(await world.press(error, "Fix"), discs=" ")
    assert again.private
    assert "Discs box is empty" in again.text
    await world.submit(await world.press(again, "Fix"), discs="6")
    assert reply.title == f"Minimum cost: {solve(6, MATRIX).cost}"
    assert again.title == "Fixed"


@pytest.mark.parametrize("private", [False, True])
async def test_fix_after_a_failed_go_to_changes_the_first_message(world, private):
    reply = await world.slash("hanoi moves", discs=6, private=private)
    fix = await world.press(await world.submit(await world.press(reply, "Go to"), move="4o"), "Fix")
    assert fix.boxes == {"move": "4o"}
    await world.submit(fix, move="40")
    assert numbers(reply)[0] == 33
    assert len(world.posts()) == (0 if private else 1)


async def test_after_a_restart_fix_gives_a_private_copy(world):
    error = await world.submit(await world.press(await world.slash("hanoi moves", discs=6), "Go to"), move="99")
    await world.restart()
    page = await world.submit(await world.press(error, "Fix"), move="2^6-1")
    assert page.private
    assert numbers(page)[0] == 49


@pytest.mark.parametrize(
    ("options", "box"),
    [
        ({"discs": 3, "pegs": 4, "start": "3 | 2 | |"}, "start"),
        ({"discs": 3, "pegs": 5, "goal": "Z"}, "goal"),
        ({"discs": 1, "start": "2 | |"}, "start"),
        ({"discs": 5, "start": "5 4 | |"}, "start"),
        ({"discs": 40, "goal": "nowhere"}, "goal"),
        ({"discs": 101, "start": "101..2 | 1 |"}, "start"),
        ({"discs": 500, "start": "1 | |"}, "start"),
    ],
)
async def test_a_right_example_is_accepted(world, options, box):
    example = re.search("For example: `(.+)`", (await world.slash("hanoi moves", **options)).text)[1]
    assert re.search(r"moves?$", (await world.slash("hanoi moves", **options | {box: example})).title)


async def test_no_moves_says_why_and_what_to_type(world):
    reply = await world.slash("hanoi moves", discs=3, start="C")
    goal = re.search("the start is the goal.*`goal:(.)`", reply.text)[1]
    assert (await world.slash("hanoi moves", discs=3, start="C", goal=goal)).title == "7 moves"


async def test_a_page_across_a_power_of_ten_shows_its_pegs_and_marker(world):
    reply = await world.slash("hanoi moves", discs=64, rules="adjacent")
    assert reply.title == "≈ 3.434 × 10^30 moves"
    assert f"{3**64 - 1:,}" in reply.text
    await world.submit(await world.press(reply, "Go to"), move="10^24")
    assert re.fullmatch(r"…000000 +disc +\d+ +[ABC] → [ABC] ◂", reply.move_lines[-1])
    assert f"… stands for {10**18 - 1:,}, and then for {10**18:,}" in reply.text


async def test_an_old_fix_does_not_undo_a_later_edit(world):
    reply = await world.slash("hanoi cost", discs=3, matrix=MATRIX)
    error = await world.submit(await world.press(reply, "Edit"), discs="none")
    await world.submit(await world.press(reply, "Edit"), discs="5")
    fixed = await world.submit(await world.press(error, "Fix"), discs="2")
    assert "5 discs" in reply.text
    assert "2 discs" in fixed.text
