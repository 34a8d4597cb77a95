"""The private side of a challenge: verdicts, hints and the host's view of progress."""

from dataclasses import replace

import discord

from bot.core.cards import AMBER, BLUE, GREEN, Button, Card, notice
from bot.core.forms import Form, fixable, with_typed
from bot.core.text import clipped, escaped, listed
from bot.group.challenges.cards import name, results
from bot.group.challenges.duel import Duel
from bot.group.challenges.round import Round
from bot.group.challenges.rules import Attempt, Challenge, HintsTaken, Receipt, commonest_wrong
from bot.group.challenges.triggers import Try
from bot.puzzles import findings
from bot.puzzles.exercises import WORDS
from bot.tasks.feedback import Feedback
from bot.tasks.marks import ATTEMPTS, shortened
from solver import Move
from solver.engine.verdict import Grade, measure
from solver.model.amounts import counted
from solver.model.position import arrow


def verdict(receipt: Receipt, typed: Form | None) -> Card:
    """Tell a member what became of their answer. `typed` is None after a game.

    Part points are not named, because they would give the best cost away.
    """
    challenge = receipt.challenge
    attempt = receipt.attempt
    mark = receipt.mark
    title, advice = WORDS[attempt.grade]
    if attempt.is_correct:
        text = f"Solved on attempt {attempt.number}. {_reward(receipt)}\n{escaped(mark.note)}".strip()
        return Card([discord.Embed(title=title, description=text, colour=GREEN)])
    left = ATTEMPTS - receipt.used
    lines = [advice, escaped(mark.note)]
    if mark.cost is not None:
        lines.append(f"Your route: {measure(challenge.task.puzzle, mark.cost)}.")
    if attempt.grade is Grade.OVER_PAR and attempt.points:
        lines.append("It earns part of the points, and your best attempt counts.")
    if receipt.is_repeat:
        lines.append(f"That was your attempt {attempt.number} already, so it does not count again.")
    lines.append(f"You have {counted(left, 'attempt')} left." if left else "That was your last attempt.")
    embed = discord.Embed(title=title, description="\n".join(filter(None, lines)), colour=AMBER)
    if typed is None:
        return Card([embed], [[Button("Play again", Try(challenge.id))]] if left else [])
    return fixable(embed, typed) if left else Card(with_typed(embed, typed))


def _reward(receipt: Receipt) -> str:
    if isinstance(receipt.challenge, Duel):
        return "**You win the duel.**" if receipt.wins_duel else "The result of the duel is in the channel."
    if isinstance(receipt.challenge, Round):
        return "The leaders come with the reveal."
    if receipt.scoring:
        earlier = ", from an earlier attempt, since your best counts" if receipt.best > receipt.attempt.points else ""
        return f"You earn **{counted(receipt.best, 'point')}**{earlier}."
    if receipt.challenge.ranked:
        return "You get no points, because you set it, saw its answer or Progress, or deleted your earlier attempts."
    return "This is a friendly challenge, so it gives no points."


def hint(opening: list[Move], taken: HintsTaken, why: str = "") -> Card:
    moves = ", ".join(arrow(move.source, move.target) for move in opening)
    return notice(f"A best route begins **{moves}**. {why}\n{hints_taken(taken)}", "Hint")


def hints_taken(taken: HintsTaken) -> str:
    said = f"You have had {counted(taken.so_far, 'hint')}."
    return f"{said} Each hint lowers your points for this puzzle by 20%." if taken.cost_points else said


def progress(challenge: Challenge, attempts: list[Attempt], *, is_open: bool) -> Card:
    """Show a host who has solved the challenge, who is still trying, and what they get wrong."""
    latest = {attempt.user_id: attempt for attempt in attempts}
    solved = [last for last in latest.values() if last.is_correct]
    trying = [last for last in latest.values() if not last.is_correct]
    text = f"{len(latest):,} tried, {len(solved):,} solved."
    if challenge.ranked and is_open:
        text += "\nYou have seen this, so you get no points for this challenge."
    embed = discord.Embed(title=f"Progress: {name(challenge)}", description=text, colour=BLUE)
    for heading, people in (("Solved", solved), ("Tried, not solved", trying)):
        if people:
            names = [f"{escaped(person.name)} ({counted(person.number, 'attempt')})" for person in people]
            embed.add_field(name=heading, value=listed(names, 1000, ", "), inline=False)
    if commonest := commonest_wrong(attempts, 5):
        lines = [f"{wrong.members} × `{shortened(wrong.answer, 150)}`" for wrong in commonest]
        embed.add_field(name="Commonest wrong answers", value="\n".join(lines), inline=False)
    return Card([embed])


def own_results(challenge: Challenge, attempts: list[Attempt], own: dict[Attempt, Feedback]) -> Card:
    """Return the results, with the mistake in each of a member's wrong answers. Only for a closed challenge."""
    embed = discord.Embed(title="Your answers", colour=AMBER)
    lessons: list[Button] = []
    for attempt, feedback in own.items():
        if feedback.text and len(embed) < 700:
            heading = f"Attempt {attempt.number}: {shortened(attempt.answer, 40)}"
            embed.add_field(name=heading, value=clipped(feedback.text, 600), inline=False)
            lessons += (button for button in findings.lessons(feedback.mistakes) if button not in lessons)
    card = results(challenge, attempts, embed) if embed.fields else results(challenge, attempts)
    return replace(card, rows=[*card.rows, lessons[:3]])
