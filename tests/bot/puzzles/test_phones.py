"""Nothing in a code block is wider than a phone, and nothing is lost to make it so."""

from decimal import Decimal

import discord
from hypothesis import assume, given
from hypothesis import strategies as st

from bot.core import forms
from bot.core.text import escaped
from bot.puzzles import solution, statement, why
from bot.puzzles.explaining import laid_out
from bot.puzzles.statement import Question
from bot.submissions.triggers import Check
from solver import Costs, HanoiError
from solver.engine.plan import plan_for
from solver.notation.puzzles import read_puzzle
from tests.support import limits
from tests.support.cards import as_sent

cost = st.builds(
    lambda digits, places: Decimal(10**digits // 7).scaleb(-places), st.integers(0, 18), st.sampled_from([0, 0, 2, 18])
)
costs = st.tuples(*[cost] * 6).map(lambda c: Costs(((0, c[0], c[1]), (c[2], 0, c[3]), (c[4], c[5], 0))))


@given(
    st.integers(1, 100),
    st.one_of(costs, st.sampled_from(["classic", "cyclic", "adjacent"])),
    st.integers(0, 48),
    st.integers(-9, 9),
)
def test_any_page_fits_and_gives_its_puzzle_back(discs, matrix, power, offset):
    question = Question.about(read_puzzle(discs, matrix))
    try:
        move = max(1, min(10**power + offset, plan_for(question.puzzle).length))
    except HanoiError:
        assume(False)
    page = solution.card_at_move(question, move)
    for card in (page, *(laid_out(question, why.explain(question.puzzle, page)) for page in range(6))):
        message, files = as_sent(card.embeds), {file.name: file.data for file in card.attachments}
        assert (limits.too_wide(message), list(limits.faults_in(message, files))) == ([], [])
    assert max(map(len, page.embeds[0].title.split())) <= 27
    assert statement.read(page.embeds) == question


@given(st.text("ab \n\t`盘😀", min_size=1, max_size=60).filter(str.strip), st.integers(1, 40))
def test_echoed_text_fits_and_comes_back_whole(phrase, times):
    embeds = forms.with_typed(discord.Embed(title="x"), forms.Form(Check(), {"moves": phrase * times}))
    assert (limits.too_wide(as_sent(embeds)), list(limits.faults_in(as_sent(embeds), {}))) == ([], [])
    assert forms.form_from_embeds(embeds, Check()).get("moves") == phrase * times


def test_a_right_to_left_name_is_isolated():
    assert [escaped(name) for name in ("שרה", "\u202eabc", "Ann")] == ["\u2068שרה\u2069", "abc", "Ann"]
