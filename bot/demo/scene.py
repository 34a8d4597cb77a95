"""What the demo opens on: a closed challenge, an open one and a welcome. Its members use the bot as anyone would."""

from typing import NamedTuple

import discord
import simcord

from solver import solve
from solver.notation.puzzles import read_puzzle

_DISCS, _COSTS = 3, "0 3 700; 41 0 5; 2 90 0"
FAULTY_PROGRAM = """\
def hanoi(n, a, b, c):
  if n > 0:
    hanoi(n-1, a, b, c)
    print(a, "->", c)
    hanoi(n-1, b, a, c)
"""
_WELCOME = f"""**Welcome to the demo.** Hanoi Bot is for people who study the Tower of Hanoi together. \
It solves the puzzle, checks your programs, and runs challenges. The members here are made up. Type:
`/hanoi moves 4` for the fewest moves
`/hanoi cost 3 AC=9 others=1` for the cheapest route
`/hanoi learn 1` for a lesson
`/hanoi meeting` for a live quiz with the three pupils
`/hanoi-admin report` or `/hanoi help`
`/hanoi review bug.py` to find the bug in this:
```python
{FAULTY_PROGRAM}```"""


class Scene(NamedTuple):
    """The organiser is the first of the `members`."""

    channel: simcord.ChannelHandle
    members: list[simcord.MemberActor]
    roles: list[simcord.RoleHandle]


async def furnish(env: simcord.Env) -> Scene:
    guild = env.create_guild("Demo study group")
    channel = guild.create_text_channel("hanoi")
    staff = guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    tutors = guild.create_role("Tutors")  # which the help names
    organiser = guild.add_member(env.create_user("Organiser"), roles=[staff])
    students = [guild.add_member(env.create_user(f"Pupil {number}")) for number in (1, 2, 3)]
    await env.settle()
    await _closed_challenge(channel, organiser, students)
    await organiser.slash(channel, "hanoi challenge", kind="shortest", difficulty="easy")
    await organiser.send(channel, _WELCOME)
    return Scene(channel, [organiser, *students], [staff, tutors])


async def _closed_challenge(
    channel: simcord.ChannelHandle, organiser: simcord.MemberActor, students: list[simcord.MemberActor]
) -> None:
    """One student is right at once, one at the second try, and one never thinks of the detour."""
    own = {"kind": "total", "discs": _DISCS, "matrix": _COSTS, "title": "Warm-up"}
    preview = await organiser.slash(channel, "hanoi challenge", **own)
    assert preview.response
    post = (await organiser.click(preview.response, label="Post")).response
    assert post
    right, wrong = solve(_DISCS, _COSTS).cost, _without_detours()
    tries = [[f"{right}"], [f"{wrong}", f"{right}"], [f"{wrong}"]]
    for student, answers in zip(students, tries, strict=True):
        for answer in answers:
            await student.submit_modal(await student.click(post, label="Answer"), {"answer": answer})
    question = (await organiser.click(post, label="End now")).response
    assert question
    await organiser.click(question, label="End now")


def _without_detours() -> int:
    """Return the cost of the classic route, which a program with no detour prints."""
    puzzle = read_puzzle(_DISCS, _COSTS)
    return sum(puzzle.price(*move) for move in solve(_DISCS).moves())
