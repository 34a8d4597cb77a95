"""The demo's three pupils in a meeting. They join it, and answer each round by pressing its buttons."""

import discord
import simcord

from bot.app.client import HanoiBot
from bot.core.cards import button_ids
from bot.group.challenges.store import challenges
from bot.group.challenges.triggers import Answer
from bot.group.meetings.triggers import Join, RevealRound
from bot.tasks.kinds import KINDS
from bot.tasks.marks import spelled
from bot.tasks.task import Kind, Task
from solver.engine.plan import plan_for
from solver.engine.three_pegs import SHORTEST


class Pupils:
    def __init__(self, bot: HanoiBot, channel: simcord.ChannelHandle, pupils: list[simcord.MemberActor]) -> None:
        self._bot = bot
        self._channel = channel
        self._pupils = pupils
        self._seen: set[int] = set()

    async def take_part(self) -> None:
        for message in self._channel.history():
            if message.id in self._seen:
                continue
            self._seen.add(message.id)
            ids = {custom_id.partition(":")[0]: custom_id for custom_id in button_ids(message)}
            if Join.name in ids:
                for pupil in self._pupils:
                    await pupil.click(message, label="Join")
            elif RevealRound.name in ids:
                await self._answer(message, Answer.parse(ids[Answer.name]).key)

    async def _answer(self, message: discord.Message, round_id: int) -> None:
        """One pupil is right at once, one at the second try, and one stays stuck, so that the host reveals it."""
        assert message.guild
        task = (await self._bot.database.read(challenges.get, message.guild.id, round_id)).task
        right = KINDS[task.kind].solution(task)
        wrong = _likely_mistake(task)
        for pupil, answers in zip(self._pupils, [[right], [wrong, right], [wrong]], strict=True):
            for answer in answers:
                box = await pupil.click(message, label="Answer")
                if box.modal:  # not if the round has ended meanwhile
                    await pupil.submit_modal(box, {"answer": answer})


def _likely_mistake(task: Task) -> str:
    """Give the answer of someone who never thinks of the detour, or else of someone who is one move out."""
    best = plan_for(task.puzzle)
    fewest_moves = plan_for(task.puzzle, SHORTEST)
    misses_the_detour = fewest_moves.cost > best.cost
    if task.kind is Kind.predict:
        return str(best.position(task.step - 1))
    if task.kind is Kind.total:
        return str(fewest_moves.cost if misses_the_detour else best.cost + 1)
    moves = fewest_moves.moves() if misses_the_detour else best.moves(0, max(1, best.length - 1))
    return spelled(move.pair for move in moves)
