"""Reading a puzzle and a game back from a message."""

import discord

from bot.puzzles import board, statement
from solver.notation.puzzles import read_puzzle


def test_what_old_messages_hold_stays_readable():
    """These literals are in members' channels for good. Add to them; never change them."""
    embed = discord.Embed().add_field(
        name="Puzzle", value="3 discs · 3 pegs · with costs\nStart `A: 3 2, B: 1`\nGoal `C`"
    )
    embed.add_field(name="Costs", value="```\n to A to B to C\nfrom A 0 1.5 x\nfrom B 2 0 1\nfrom C 3 2 0\n```")
    puzzle = statement.read([embed]).puzzle
    assert puzzle == read_puzzle(3, "0 1.5 x; 2 0 1; 3 2 0", "3 2 | 1 |")
    game = board.unpacked(puzzle, "2.1.a..9")
    assert (game.position.pegs, game.moves, game.cost, game.trail) == ((2, 0, 0), 1, 10, ((1, 2),))
