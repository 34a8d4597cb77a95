"""A duel in the channel: the invitation, the puzzle and the result."""

from dataclasses import replace

import discord
from discord.utils import format_dt

from bot.core.cards import AMBER, DANGER, GREEN, GREY, PRIMARY, Button, Card, button_ids, notice
from bot.core.text import escaped
from bot.core.triggers import Key, Trigger
from bot.group.challenges.cards import link
from bot.group.challenges.rules import Attempt, Challenge, Duel, best_attempt, cost_of
from bot.group.challenges.triggers import Answer, Try
from bot.puzzles import statement
from bot.puzzles.drawing.picture import with_puzzle
from bot.puzzles.exercises import WORDS
from bot.puzzles.triggers import Why
from bot.tasks.kinds import KINDS
from bot.tasks.marks import ATTEMPTS, shortened
from bot.tasks.task import Task
from solver.engine.verdict import Grade, measure
from solver.model.amounts import counted


class Respond(Trigger, name="duel"):
    accept: bool
    key: Key


class Resign(Trigger, name="resign"):
    key: Key
    sure: bool = False


class Rematch(Trigger, name="rematch"):
    key: Key


def post(duel: Challenge, _attempts: list[Attempt]) -> Card:
    """Build the duel's post. The puzzle is shown only once both are in."""
    (host, opponent), task = _players(duel), duel.task
    if duel.duel is Duel.INVITED:
        text = (
            f"{host} challenges {opponent}: {task.kind} · {duel.difficulty} · {counted(duel.minutes or 0, 'minute')}.\n"
            "The better answer wins. If both are equally good, the earlier one wins. There are no points.\n"
            f"This invitation expires {format_dt(duel.closes_at, 'R')}."
        )
        buttons = [Button("Accept", Respond(True, duel.id), style=PRIMARY), Button("Decline", Respond(False, duel.id))]
        embed = discord.Embed(title="A duel?", description=text, colour=AMBER)
        return Card([embed], [buttons], ping=[duel.opponent_id])
    if duel.duel in (Duel.DECLINED, Duel.LAPSED):
        outcome = "was declined" if duel.duel is Duel.DECLINED else "has expired"
        text = f"The invitation from {host} to {opponent} {outcome}."
        return Card([discord.Embed(title="No duel", description=text, colour=GREY)])
    running, kind = duel.duel is Duel.RUNNING, KINDS[task.kind]
    when = f"Ends {format_dt(duel.closes_at, 'R')}, or at the first best answer." if running else "It is over."
    text = f"{host} against {opponent} · {task.kind} · {duel.difficulty}\n\n{kind.ask(task)}\n\n{when}"
    embed = statement.embed("Duel", text, AMBER if running else GREY, task.puzzle)
    embed.set_footer(text=f"{ATTEMPTS} attempts each, in private, and no hints.")
    play = [Button("Play", Try(duel.id))] if kind.playable else []
    buttons = [Button("Answer", Answer(duel.id), style=PRIMARY), *play, way_out(duel)]
    return with_puzzle([embed], [buttons] if running else [], task.puzzle)


def results(duel: Challenge, attempts: list[Attempt]) -> Card:
    task, kind, host_won = duel.task, KINDS[duel.task.kind], duel.duel.host_won if duel.duel else None
    players = _players(duel)
    winner, loser = players if host_won else players[::-1]
    if host_won is None:
        lines = [f"A draw: neither {'had an answer that reaches the goal' if kind.playable else 'was right'}."]
    else:
        resigned = duel.duel in (Duel.HOST_RESIGNED, Duel.OPPONENT_RESIGNED)
        how = "left the duel" if None in duel.players else "resigned"
        lines = [f"{winner} wins{f', as {loser} {how}' if resigned else ''}."]
    for player, name in zip(duel.players, players, strict=True):
        best = best_attempt(task, [attempt for attempt in attempts if attempt.user_id == player])
        if player is not None:
            lines.append(f"{name}: {_graded(task, best) if best else 'no answer'}")
    lines.append(kind.with_route(task))
    embed = statement.embed("Duel result", "\n".join(lines), GREEN, task.puzzle)
    buttons = [Button("Rematch", Rematch(duel.id), style=PRIMARY), Button("Why?", Why())]
    return Card([embed], [buttons], ping=[one for one in duel.players if one not in duel.hidden_ids])


def is_results(message: discord.Message, challenge: Challenge) -> bool:
    return Rematch(challenge.id).custom_id in button_ids(message)


def started(duel: Challenge) -> Card:
    """Tell the challenger, whose clock is now running."""
    text = f"{_players(duel)[1]} has accepted. [The duel]({link(duel)}) ends {format_dt(duel.closes_at, 'R')}."
    return replace(notice(text), ping=[duel.host_id])


def way_out(duel: Challenge) -> Button:
    if duel.duel is Duel.INVITED:
        return Button("Decline", Respond(False, duel.id), style=DANGER)
    return Button("Resign", Resign(duel.id), style=DANGER)


def _players(duel: Challenge) -> tuple[str, str]:
    def named(user_id: int | None, name: str | None) -> str:
        if user_id in duel.hidden_ids:
            return "a hidden member"
        return f"**{escaped(name)}**" if name else "a forgotten member"

    return named(duel.host_id, duel.host_name), named(duel.opponent_id, duel.opponent_name)


def _graded(task: Task, attempt: Attempt) -> str:
    verdict = WORDS[attempt.grade][0].lower().rstrip("!")
    if attempt.grade is Grade.OVER_PAR:
        verdict = f"{measure(task.puzzle, cost_of(task, attempt))}: {verdict}"
    return f"`{shortened(attempt.answer, 400)}` ({verdict})"
