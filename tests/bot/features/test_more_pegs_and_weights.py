"""Larger matrices, weights and more pegs, as members use them."""

import io
import re
from decimal import Decimal
from random import Random

import pytest
from hypothesis import assume, given, settings
from PIL import Image

from bot.puzzles import board, solution, statement
from bot.puzzles.explaining import laid_out
from bot.puzzles.statement import Question
from bot.puzzles.why import explain
from solver import Costs
from solver.engine import methods
from solver.engine.game import Game
from solver.engine.listing import rows
from solver.engine.plan import plan_for
from solver.engine.verdict import Grade, check
from solver.model import codec
from solver.model.position import Step
from solver.notation.puzzles import read_puzzle
from tests.support import limits
from tests.support.cards import as_sent
from tests.support.more_pegs import ROW, STAR, judged
from tests.support.search import search
from tests.support.strategies import any_puzzles


@pytest.fixture
def restart(world, monkeypatch):
    """Fail on a long search in the bot's own process. Gives a restart that also forgets the routes found."""
    quick = methods.search_for
    monkeypatch.setattr(methods, "search_for", lambda puzzle: quick(puzzle) if methods.is_quick(puzzle) else 1 / 0)

    async def forgetting():
        methods._searched.clear()
        solution.card.cache_clear()
        await world.restart()

    return forgetting


@settings(max_examples=120)
@given(any_puzzles())
def test_one_cost_everywhere(puzzle):
    assume(puzzle.start != puzzle.goal and (best := judged(puzzle)))
    plan, game, question = plan_for(puzzle), Game.new(puzzle), Question.about(puzzle)
    verdict = check(puzzle, [Step(a, b) for a, b in best[2]])
    while not game.solved:
        game = board.unpacked(puzzle, board.packed(game.move(*game.best_move()[1:])))
    why = laid_out(question, explain(puzzle)).embeds
    costs = {
        plan.cost,
        Decimal(list(rows(plan))[-1].total),
        puzzle.amount(verdict.cost),
        puzzle.amount(game.cost),
        Decimal(re.match(r"Why ([\d,.]+)( moves?)?\?", why[0].title)[1].replace(",", "")),
        plan_for(codec.decode(codec.encode(puzzle))).cost,
    }
    assert costs == {best[0]}
    assert verdict.grade is Grade.CORRECT
    assert statement.read(why) == question


@pytest.mark.parametrize(("pegs", "digits"), [(4, 1), (4, 18), (5, 3), (8, 1), (8, 3), (8, 18)])
def test_any_matrix_fits_a_message_and_a_phone(pegs, digits):
    dice = Random(pegs)
    cells = tuple(tuple(dice.randrange(10**digits) * (a != b) for b in range(pegs)) for a in range(pegs))
    question = Question.about(read_puzzle(4, Costs(cells), "4 1 | 3 2", weights="1000000.123456 2 3 4"))
    whys = (laid_out(question, explain(question.puzzle, page)) for page in range(2))
    for card in (solution.card(question), *whys):
        message, files = as_sent(card.embeds), {file.name: file.data for file in card.attachments}
        assert limits.too_wide(message) == []
        assert list(limits.faults_in(message, files)) == []
        assert statement.read(card.embeds) == question


def test_a_puzzle_that_is_shown_in_full_needs_no_link():
    embed = statement.embed("Title", "Text", 0, question := Question.about(read_puzzle(3, STAR)))
    assert "http" not in str(embed.to_dict())
    assert statement.read([embed]) == question


async def test_a_searched_route_has_every_button(world, restart):
    reply = await world.slash("hanoi cost", discs=8, matrix=ROW)
    assert reply.title == "Minimum cost: 176"
    assert not reply.private
    assert not (await world.press(reply, "Next")).result.deferred  # at once, so with no search
    await restart()
    assert "=176" in (await world.press(reply, "Last")).text.replace("= ", "=")
    await restart()
    assert "◂ marks move 100" in (await world.submit(await world.press(reply, "Go to"), move="100")).text
    await restart()
    assert len((await world.press(reply, "Download")).files["hanoi.csv"].splitlines()) == 177
    assert Image.open(io.BytesIO((await world.press(reply, "Animate")).files["hanoi.gif"])).n_frames > 16
    why = await world.press(reply, "Why?")
    assert "No recurrence is known" in why.text
    assert re.findall(r"(?m)^\d +(\d+)$", why.embed.description) == "3 10 19 34 57 88 123 176".split()
    assert "how often disc n moves" in (await world.press(why, "Last")).text
    await world.submit(await world.press(reply, "Edit"), discs="7", weights="2")
    assert reply.title == "Minimum cost: 246"


async def test_past_the_limit_it_says_how_many_discs_fit(world, restart):
    refusal = await world.slash("hanoi cost", discs=10, matrix=STAR)
    assert refusal.private
    assert "up to 9 discs" in refusal.text
    assert (await world.submit(await world.press(refusal, "Fix"), discs="6")).title == "Minimum cost: 48"


async def test_weights_reach_the_total_why_and_calls(world):
    reply = await world.slash("hanoi cost", discs=3, matrix="classic", weights="size")
    assert reply.title == "Minimum cost: 11"
    assert "4 + 3 + 4 = 11" in (await world.press(reply, "Why?")).text
    assert "Calls" in (await world.press(reply, "Calls")).title
    assert f"{2**1001 - 2:,}" in (await world.slash("hanoi cost", discs=1000, matrix="classic", weights="2")).text


async def test_four_pegs_are_checked(world, restart):
    assert (await world.slash("hanoi check", discs=3, pegs=4, moves="AB AC AD CD BD")).title == "Optimal: 5 moves"
    wrong = await world.slash("hanoi check", discs=3, pegs=4, weights="size", moves="AD AD")
    assert (await world.press(wrong, "Share")).files == wrong.files
    assert (await world.submit(await world.press(wrong, "Fix"), moves="AB AC AD CD BD")).title == "Optimal: cost 9"
    total = await world.slash("hanoi check", discs=6, matrix=STAR, answer="47")
    assert (await world.press(total, "Show the answer")).title == "Minimum cost: 48"


@pytest.mark.parametrize(
    "options", [{"pegs": 5, "discs": 5, "scramble": True}, {"pegs": 4, "discs": 6, "weights": "size"}]
)
async def test_a_game_on_more_pegs_is_won_by_hints(world, restart, options):
    game = await world.slash("hanoi play", **options)
    while not game.title.startswith("Solved"):
        await world.press(game, re.search(r"Hint: \*\*(.+?)\*\*", (await world.press(game, "Hint")).text)[1])
    assert game.title == "Solved, and nothing does better!"


async def test_a_challenge_with_four_pegs_weights_and_its_own_words(world, restart):
    preview = await world.challenge(discs=6, matrix=STAR, weights="size", text="Reve's *cheeses*\n@everyone")
    post = await world.press(preview, "Post", world.host)
    assert post.embed.description.startswith("> Reve's \\*cheeses\\*\n> @\u200beveryone")
    cost, _, route = search((0,) * 6, (3,) * 6, Costs.parse(STAR).rows, range(1, 7))
    await restart()
    assert "begins **A → B" in (await world.press(post, "Hint")).text
    assert "Hint: **A → B" in (await world.press(await world.press(post, "Play"), "Hint")).text
    assert (await world.answer(post, " ".join("ABCD"[a] + "ABCD"[b] for a, b in route))).title == "Correct!"
    assert "won't spoil" in (await world.slash("hanoi cost", discs=6, matrix=STAR, weights="size")).text
    await restart()
    await world.wait(days=1)
    assert f"cost {cost}" in world.posts()[-1].text
