import pytest

from tests.support import limits
from tests.support.pictures import stacks_in
from tests.support.puzzles import MATRIX, WIDEST


@pytest.mark.parametrize(
    ("moves", "title", "detail"),
    [
        ("AC AB CB AC BA BC AC", "Optimal: 7 moves", "no route is shorter"),
        ("AC AB CB AC BA BC AB BC", "Solved, 1 move over the best possible", "move 7 (A → B)"),
        ("AC AB CB AC", "Unfinished: 3 moves to go", "B: 2 1, C: 3"),
        ("AC AC", "Illegal move 2", "smaller disc 1"),
        ("AC AD", "I can't read those moves", "no peg D"),
    ],
)
async def test_the_verdict_leads_the_title(world, moves, title, detail):
    reply = await world.slash("hanoi check", discs=3, moves=moves)
    assert reply.title == title
    assert reply.private
    assert detail in reply.text


async def test_one_typed_line_is_read_whole(world):
    assert (await world.slash("hanoi check", discs=10, answer="(2^10)-1")).title == "Correct"
    assert "**1,024** is not" in (await world.slash("hanoi check", discs=10, answer="1023 + 1")).text
    assert "'not'" in (await world.slash("hanoi check", discs=10, answer="not 1023")).text
    route = await world.slash("hanoi check", discs=2, moves="1 to B, 2 to C, 1 to C")
    assert route.title == "Optimal: 3 moves"
    assert "I read 3 moves: AB AC BC." in route.text


async def test_an_illegal_move_is_pictured_and_can_be_fixed(world):
    reply = await world.slash("hanoi check", discs=2, moves="AB AB", rules="adjacent", goal="B")
    assert stacks_in(reply.files["pegs.png"]) == [[2], [1], []]
    modal = await world.press(reply, "Fix")
    assert modal.boxes["moves"] == "AB AB"
    assert (await world.submit(modal, moves="AB BC AB CB")).title == "Optimal: 4 moves"


async def test_the_check_modal_carries_its_puzzle_over_a_restart(world):
    modal = await world.slash("hanoi check", discs=1, matrix="0 1 5; 2 0 1; 3 2 0")
    await world.restart()
    assert (await world.submit(modal, moves="AC")).title == "Solved, at a cost of 3 over the best possible"


async def test_the_longest_texts_still_get_an_answer(world):
    long = {"moves": "AB BA " * 666, "matrix": MATRIX.ljust(2000), "start": "A".ljust(600), "goal": "C".ljust(600)}
    reply = await world.slash("hanoi check", discs=100, **long)
    assert reply.title.startswith("Unfinished")
    boxes = (await world.press(reply, "Fix")).boxes
    assert (boxes["moves"], boxes["matrix"]) == (long["moves"], MATRIX.replace("; ", "\n"))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("moves", {"discs": 5}),
        ("moves", {"discs": 3, "rules": "cyclic", "start": "3 | 2 1 |"}),
        ("cost", {"discs": 3, "matrix": "0 1 20.5; 2 0 1; 3 x 0"}),
        ("cost", {"discs": 3, "matrix": WIDEST}),
    ],
)
async def test_our_own_pages_and_files_are_optimal(world, name, options):
    reply = await world.slash(f"hanoi {name}", **options)
    pages = [reply.text]
    while "Next" in reply.enabled:
        pages.append((await world.press(reply, "Next")).text)
    file = (await world.press(reply, "Download")).files["hanoi.csv"].decode()
    for text in ("\n".join(pages), "\n".join(pages).replace("`", ""), file):
        assert (await world.slash("hanoi check", moves=text, **options)).text.startswith("Optimal")


async def test_matrix_and_rules_together_are_refused(world):
    assert "not both" in (await world.slash("hanoi play", matrix=MATRIX, rules="cyclic")).text


async def test_a_refusal_offers_a_format_which_then_reads_the_output(world):
    reply = await world.slash("hanoi check", discs=2, moves="su B da A\nsu C da A\nsu C da B")
    assert "Format box" in reply.text
    fixed = await world.submit(await world.press(reply, "Fix"), format="su {to} da {from}")
    assert fixed.title == "Optimal: 3 moves"


async def test_more_options_than_a_modal_holds_are_not_lost(world):
    options = {"matrix": MATRIX, "start": "B", "goal": "A", "format": "{to}<{from}"}
    box = await world.press(await world.slash("hanoi check", discs=1, **options), "Fix")
    assert len(box.boxes) == 5
    assert (await world.submit(box, moves="A<B")).title == "Optimal: cost 2"


async def test_a_flawless_tower_to_b_can_be_marked_so(world):
    reply = await world.slash("hanoi check", discs=3, moves="AB AC BC AB CA CB AB")
    assert reply.title == "The tower ends on B, not on C"
    marked = await world.press(reply, "Mark it with goal B")
    assert marked.title == "Optimal: 7 moves"
    assert "Goal `B`" in marked.text


async def test_in_debug_a_lone_number_is_the_count(world):
    box = await world.press(await world.slash("hanoi debug", task="moves"), "Paste output")
    more = await world.submit(box, moves="15")
    assert more.title == "Correct so far"
    wrong = await world.submit(await world.press(more, "Paste output"), moves="1, 15, 31, 1.04858e+06")
    assert "For 20 discs your program printed **1,048,580**" in wrong.text


async def test_in_practice_a_lone_number_costs_nothing(world):
    puzzle = await world.slash("hanoi practice", kind="shortest")
    reply = await world.answer(puzzle, "10")
    assert "I need the moves" in reply.text
    assert "Fix" in reply.buttons


async def test_each_opening_of_a_box_has_its_own_id(world):
    first, second = [(await world.slash("hanoi check", discs=discs)).result.modal["custom_id"] for discs in (2, 3)]
    assert first != second


async def test_a_value_with_a_line_break_comes_back_in_a_box_of_several_lines(world):
    box = await world.press(await world.slash("hanoi check", discs=3, start="A: 3 2\nB: 1", answer="Total\n1"), "Fix")
    styles = {part["custom_id"]: part["style"] for part in limits.components(box.result.modal) if part["type"] == 4}
    assert (styles["total"], styles["discs"]) == (2, 1)


async def test_if_discord_alters_a_long_paste_the_box_opens_empty_and_says_so(world):
    reply = await world.slash("hanoi check", discs=3, moves="AB BA " * 100)
    reply.stored.embeds[1]["url"] = reply.stored.embeds[1]["url"][:-9]
    box = await world.press(reply, "Fix")
    assert box.boxes["moves"] == ""
    assert "paste it again" in str(box.result.modal)
