"""What is too large or too rare to reach through a simulated server."""

import io
import zipfile

import discord
import pytest

from bot.core import channels, members
from bot.errors import RefusalError
from bot.features.challenges import verdicts as answers
from bot.features.standings.sheets import Sheets
from bot.puzzles import board, statement
from bot.study.kinds.base import MAX_TYPED_MOVES
from solver import solve
from solver.notation.puzzles import read_puzzle


def test_an_export_too_large_for_discord_is_zipped(tmp_path):
    sheets = Sheets(tmp_path)
    for name, rows in (("members", [["name"], ["x"]]), ("attempts", [["answer"]]), ("attempts", [["AB AC BC"]] * 1000)):
        sheets.write(name, rows)
    (data,) = sheets.files(1000).values()
    assert zipfile.ZipFile(io.BytesIO(data)).read("attempts.csv") == b"\xef\xbb\xbfanswer\r\n" + b"AB AC BC\r\n" * 1000
    with pytest.raises(RefusalError, match="too large"):
        sheets.files(10)


def test_the_longest_opening_hint_starts_at_the_first_move_and_fits():
    text = answers.hint(list(solve(9).moves(0, MAX_TYPED_MOVES)), MAX_TYPED_MOVES).embeds[0].description
    assert text.startswith("A best route begins **A → C, A → B, C → B")
    assert text.count("→") == MAX_TYPED_MOVES
    assert len(text) <= 4096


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


def test_posting_in_a_voice_channels_chat_needs_connect():
    assert channels.missing_permissions(members.PERMISSIONS) == ""
    assert channels.missing_permissions(members.PERMISSIONS, in_voice=True) == "Connect"
