"""The words of a challenge's hint."""

from bot.group.challenges import verdicts as answers
from bot.group.challenges.rules import HintsTaken
from bot.tasks.kinds.base import MAX_TYPED_MOVES
from solver import solve


def test_the_longest_opening_hint_starts_at_the_first_move_and_fits():
    text = (
        answers.hint(list(solve(9).moves(0, MAX_TYPED_MOVES)), HintsTaken(MAX_TYPED_MOVES, True)).embeds[0].description
    )
    assert text.startswith("A best route begins **A → C, A → B, C → B")
    assert text.count("→") == MAX_TYPED_MOVES
    assert len(text) <= 4096
