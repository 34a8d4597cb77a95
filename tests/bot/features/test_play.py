import re
from dataclasses import replace
from functools import partial

from bot.group.challenges.triggers import BoardPress
from bot.puzzles import board
from solver.engine.game import Game
from solver.notation.puzzles import read_puzzle
from tests.support.puzzles import WIDEST


async def test_a_game_is_played_to_the_end_across_restarts(world):
    game = await world.slash("hanoi play", discs=2)
    places = list(game.buttons)
    assert game.enabled == ["A → B", "A → C", "Hint"]
    for move in ("A → C", "C → B", "A → C", "B → C"):
        await world.restart()
        await world.press(game, move)
    assert (game.title, list(game.buttons), game.enabled) == (
        "Solved, 1 move over the best possible",
        places,
        ["Undo", "Restart"],
    )
    await world.press(game, "Undo")
    assert "\n3 moves · best possible: 3 moves" in game.text
    await world.press(game, "Restart")
    assert "\n0 moves" in game.text


async def test_buttons_are_priced_and_forbidden_ones_disabled(world):
    game = await world.slash("hanoi play", matrix="0 1.5 x; 2 0 1; 3 2 0")
    assert game.enabled == ["A → B (1.5)", "Hint"]
    assert "cost 1.5 · best possible: cost" in (await world.press(game, "A → B")).text


async def test_hints_lead_home_from_wherever_the_player_is(world):
    game = await world.press(await world.slash("hanoi play"), "A → B")
    while not game.title.startswith("Solved"):
        await world.press(game, re.search(r"Hint: \*\*(.+?)\*\*", (await world.press(game, "Hint")).text)[1])
    assert game.title == "Solved, 1 move over the best possible"
    assert "7 hints" in game.text


async def test_a_hint_at_a_dead_end_says_so(world):
    game = await world.press(await world.slash("hanoi play", discs=1, matrix="0 1 1; x 0 x; 1 1 0"), "A → B")
    assert "cannot be reached" in (await world.press(game, "Hint")).text


async def test_a_scramble_is_scattered(world):
    assert re.search(r"Start `[ABC]: .*, [BC]: ", (await world.slash("hanoi play", discs=5, scramble=True)).text)
    assert "leave `start` empty" in (await world.slash("hanoi play", scramble=True, start="B")).text


async def test_the_start_may_state_the_number_of_discs(world):
    assert "5 discs" in (await world.slash("hanoi play", start="5 4 | 3 | 2 1")).text


async def test_a_late_second_press_moves_nothing(world):
    game = await world.slash("hanoi play")
    stale = game.buttons["A → C"]["custom_id"]
    await world.press(await world.press(game, "A → C"), "A → B")
    game.buttons["Hint"]["custom_id"] = stale  # as on a screen that has not caught up
    await world.press(game, "Hint")
    assert "\n2 moves" in game.text


async def test_someone_else_gets_a_game_of_their_own(world):
    game = await world.press(await world.slash("hanoi play"), "A → C")
    own = await world.press(game, "A → B", world.other)
    assert own.private
    assert "\n0 moves" in own.text
    await world.press(await world.press(own, "A → B", world.other), "A → C", world.other)
    assert "\n2 moves" in own.text
    assert "\n1 move" in game.text


def test_the_largest_state_fits_a_button():
    puzzle = read_puzzle(8, WIDEST)
    game = Game(puzzle, puzzle.goal, 10**6, 10**42, 0, ((2, 1),) * 64)
    assert board.unpacked(puzzle, board.packed(game)) == game
    longest = partial(BoardPress, 10**12 - 1)  # a challenge's board, with the largest id
    assert max(len(b.trigger.custom_id) for row in board.card(game, 1, longest).rows for b in row) <= 100
    assert "64 moves at most" in board.card(replace(game, trail=()), 1, longest).embeds[0].description


async def test_restart_keeps_the_hints_and_a_stranger_is_told_why_they_start_afresh(world):
    game = await world.press(await world.press(await world.slash("hanoi play"), "Hint"), "A → C")
    assert "1 hint" in (await world.press(game, "Restart")).text
    assert "someone else's" in (await world.press(game, "A → C", world.other)).text


async def test_a_hint_says_why(world):
    game = await world.press(await world.slash("hanoi play"), "Hint")
    assert "Now: all on peg A" in game.text
    assert "Disc 3 must go to C, so discs 1 and 2 must first go to B." in game.text


async def test_a_hint_says_why_that_disc_moves_now(world):
    game = await world.press(await world.slash("hanoi play", discs=3), "Hint")
    assert game.embed.description.endswith(
        "Disc 3 must go to C, so discs 1 and 2 must first go to B. Disc 2 must go to B, so disc 1 must first go to C. "
        "Nothing is in the way of disc 1, so it moves now."
    )
