"""A game on one message. The puzzle is in the embed, and the rest of the game in every button's `custom_id`.

A press therefore means "this move from this very state", and pressing twice cannot move twice.
"""

import re
import string
from collections.abc import Callable, Iterable
from dataclasses import replace

import discord

from bot.core.cards import BLUE, GREEN, Button, Card, button_ids
from bot.core.text import brief
from bot.core.triggers import Trigger
from bot.errors import RefusalError
from bot.puzzles import statement
from bot.puzzles.drawing.picture import pictured
from solver import Move
from solver.engine.calls import reason
from solver.engine.game import UNDO_DEPTH, Game, can_be_played
from solver.engine.verdict import measure, over_par
from solver.model.amounts import counted, grouped
from solver.model.codec import position_from_number, position_number
from solver.model.position import arrow, pairs_of
from solver.model.puzzle import Puzzle

HINT, _UNDO, _RESTART = "hint", "undo", "restart"
_DIGITS = string.digits + string.ascii_lowercase
_THREE_PEG_ROWS = [[(0, 1), (1, 2), (0, 2)], [(1, 0), (2, 1), (2, 0)]]  # rightwards above, leftwards below
_STATE_ROOM = 72  # characters of a `custom_id`


def packed(game: Game) -> str:
    """Write the state in base 36. With many pegs and huge costs, fewer moves can be undone, so that it fits."""
    pairs = pairs_of(game.puzzle.pegs)
    trail = _number([*map(pairs.index, reversed(game.trail)), 1], len(pairs))
    numbers = (position_number(game.position, game.puzzle.pegs), game.moves, game.cost, game.hints, trail)
    state = ".".join("".join(_DIGITS[digit] for digit in reversed(_digits(number, 36))) for number in numbers)
    return state if len(state) <= _STATE_ROOM else packed(replace(game, trail=game.trail[1:]))


def unpacked(puzzle: Puzzle, state: str) -> Game:
    number, moves, cost, hints, trail = (int(part or "0", 36) for part in state.split("."))
    pairs, position = pairs_of(puzzle.pegs), position_from_number(number, puzzle.discs, puzzle.pegs)
    return Game(puzzle, position, moves, cost, hints, tuple(pairs[at] for at in _digits(trail, len(pairs))[-2::-1]))


def pressed(message: discord.Message, action: str, state: str) -> tuple[Game, str]:
    """The game after a press, and the action taken: none, if the board has moved on since the button was drawn."""
    current = next((custom_id.rpartition(":")[2] for custom_id in button_ids(message)), state)
    puzzle = statement.read(message.embeds).puzzle
    if not can_be_played(puzzle) or not re.fullmatch(r"[0-9a-z]*(\.[0-9a-z]*){4}", current):
        raise RefusalError("I can't find the game in that message. Start another with `/hanoi play`.")
    game = unpacked(puzzle, current)
    if current != state:
        return game, ""
    if action in (f"{source}{target}" for source, target in pairs_of(puzzle.pegs)):
        return game.move(int(action[0]), int(action[1])), action
    if action == _UNDO:
        return game.undo(), action
    return replace(Game.new(game.puzzle), hints=game.hints) if action == _RESTART else game, action


def offers_hints(message: discord.Message) -> bool:
    return any(f":{HINT}:" in custom_id for custom_id in button_ids(message))


def card(
    game: Game,
    par: int | None,
    trigger: Callable[[str, str], Trigger],
    *,
    title: str = "Your move",
    hint: bool = False,
    note: str = "",
    offers_hints: bool = True,
) -> Card:
    """`trigger` takes an action and the state, in that order and last. With `par` None it stays hidden.

    With `hint`, the best move is named and its button lit.
    """
    puzzle, best = game.puzzle, game.best_move() if hint else None
    lines = []
    if game.solved and par is not None:
        how = "and nothing does better!" if game.cost == par else over_par(puzzle, game.cost - par)
        title = f"Solved, {how}"
    else:
        lines.append(f"Now: {statement.in_words(game.position)}")
    if hint or note:
        lines.append(f"{_hint(game, best) if hint else ''} {note}".strip())
    if game.moves and not game.trail:
        lines.append(f"Undo goes back {UNDO_DEPTH} moves at most. Keep playing, or press Restart.")
    embed = statement.embed(title, "\n".join(lines), GREEN if game.solved else BLUE, puzzle)
    embed.set_footer(text=_score(game, par))  # the footer is by the buttons

    state, playing = packed(game), not game.solved

    def move_button(source: int, target: int) -> Button:
        label, disc = arrow(source, target), game.position.top(source)
        if puzzle.is_priced and puzzle.costs.allows(source, target) and (disc or not puzzle.weights):
            label += f" ({brief(puzzle.amount(puzzle.price(disc or 1, source, target)), 24)})"
        legal = playing and game.allows(source, target)
        style = discord.ButtonStyle.primary if legal else discord.ButtonStyle.secondary
        lit = best is not None and best[1:] == (source, target)
        return Button(label, trigger(f"{source}{target}", state), legal, discord.ButtonStyle.success if lit else style)

    controls = [Button("Undo", trigger(_UNDO, state), bool(game.trail))]
    if offers_hints:
        controls.append(Button("Hint", trigger(HINT, state), playing and not hint))
    controls.append(Button("Restart", trigger(_RESTART, state), game.moves > 0))
    rows = [*([move_button(*pair) for pair in row] for row in _move_rows(game)), controls]
    return pictured([embed], rows, game.position, puzzle.pegs, goal=puzzle.goal, costs=puzzle.costs)


def _move_rows(game: Game) -> list[list[tuple[int, int]]]:
    """Lay out the moves. Twenty buttons would fill a phone, so five pegs show only the moves that can be made."""
    if game.puzzle.pegs == 3:
        return _THREE_PEG_ROWS
    pairs = [pair for pair in pairs_of(game.puzzle.pegs) if game.puzzle.pegs == 4 or game.allows(*pair)]
    return [pairs[at : at + 3] for at in range(0, len(pairs), 3)]


def _hint(game: Game, best: Move | None) -> str:
    if best is None:
        return "Hint: the goal cannot be reached from here. Press Undo or Restart."
    move = f"**{arrow(best.source, best.target)}**, with disc {best.disc}"
    return f"Hint: {move}. {reason(game.puzzle, game.position) or 'A best route from here begins with it.'}"


def _score(game: Game, par: int | None) -> str:
    parts = [counted(game.moves, "move")]
    if game.puzzle.is_priced:
        parts.append(f"cost {grouped(game.puzzle.amount(game.cost))}")
    if par is not None:
        parts.append(f"best possible: {measure(game.puzzle, par)}")
    if game.hints:
        parts.append(counted(game.hints, "hint"))
    return " · ".join(parts)


def _number(digits: Iterable[int], base: int) -> int:
    return sum(digit * base**place for place, digit in enumerate(digits))


def _digits(number: int, base: int) -> list[int]:
    """Return the digits, lowest first. Zero has none."""
    digits = []
    while number:
        number, digit = divmod(number, base)
        digits.append(digit)
    return digits
