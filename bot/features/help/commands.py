"""`/hanoi help`."""

import discord

from bot.core import replies
from bot.core.cards import BLUE, Button, Card, add_fields
from bot.core.feature import Feature
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.core.triggers import Trigger
from bot.tasks.marks import ATTEMPTS, WORTH
from solver import solve

_SECONDS_A_YEAR = 31_556_952  # the Gregorian mean

_RULES = "Move the tower from peg A to peg C, one top disc at a time, and never onto a smaller one."
_SECTIONS = {
    "See the moves": "`/hanoi moves 4` lists the fewest moves for 4 discs.",
    "Give each move a cost": "`/hanoi cost discs:3 matrix:AC=9 others=1` finds the cheapest route.",
    "New to recursion?": "`/hanoi learn` has twelve short lessons. Then try `/hanoi practice` or `/hanoi play`.",
    "Writing a program?": (
        "`/hanoi review` checks and fixes your code. `/hanoi debug task:moves` finds a bug from its output. "
        "`/hanoi check` checks an answer."
    ),
    "In a group?": (
        "`/hanoi challenge`, `/hanoi meeting`, `/hanoi duel`, `/hanoi leaderboard`, `/hanoi stats`. "
        "`/hanoi forget` deletes your data."
    ),
    "Organising?": "`/hanoi-admin daily`, `/hanoi-admin plan`, `/hanoi-admin report`",
}
_DETAILS = {
    "Costs and positions": (
        "`/hanoi cost discs:3 matrix:0 1 9; 1 0 1; 1 1 0`\n"
        "The first row has the costs from A to A, to B and to C. `x` forbids a move. "
        "`start` and `goal` take a peg, or a position such as `A: 3 2, B: 1`.\n"
        "`/hanoi check discs:2 moves:AB AC BC`"
    ),
    "Points": (
        "Scheduled puzzles and organisers' challenges are ranked, and earn points. Other challenges earn none. "
        "An optimal answer earns {easy}, {medium} or {hard} points by difficulty, "
        "and another route to the goal up to half. "
        "You have {attempts} attempts, and each hint or earlier attempt costs 20% of the points. "
        "Your best attempt counts, and speed never does."
    ).format(**WORTH, attempts=ATTEMPTS),
    "More for organisers": (
        "`/hanoi-admin season name:Spring`, `/hanoi-admin organisers role:@Tutors`, `/hanoi-admin export`, "
        "`/hanoi-admin hide`, `/hanoi-admin open`, `/hanoi-admin daily-off`"
    ),
}


class More(Trigger, name="help"):
    pass


feature = Feature()


@feature.command("help")
async def show(interaction: Interaction, _services: Services) -> None:
    """The rules of the puzzle, and where to begin."""
    await replies.send(interaction, card(), private=True)


@feature.on(More)
async def _more(interaction: Interaction, _services: Services, _trigger: More) -> None:
    await replies.send(interaction, Card([_embed("Notation and points", None, _DETAILS)]), private=True)


def card() -> Card:
    billions = round(solve(64).length // _SECONDS_A_YEAR, -9) // 10**9
    legend = f"Édouard Lucas sold it in 1883. At a move a second, his 64 golden discs take {billions} billion years."
    embed = _embed("The Tower of Hanoi", _RULES, _SECTIONS).set_footer(text=legend)
    return Card([embed], [[Button("Notation and points", More())]])


def _embed(title: str, description: str | None, sections: dict[str, str]) -> discord.Embed:
    return add_fields(discord.Embed(title=title, description=description, colour=BLUE), sections.items())
