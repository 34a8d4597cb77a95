"""A duel in the channel: the invitation, the puzzle and the result."""

from dataclasses import replace

import discord
from discord.utils import format_dt

from bot.core.cards import AMBER, DANGER, GREEN, GREY, PRIMARY, Button, Card, button_ids, notice
from bot.core.text import escaped
from bot.group.challenges.cards import link
from bot.group.challenges.duel import NEVER_PLAYED, RESIGNED, Duel, DuelStatus, Player, best_attempt
from bot.group.challenges.rules import Attempt
from bot.group.challenges.triggers import Answer, Try
from bot.group.duels.triggers import Rematch, Resign, Respond
from bot.puzzles import statement
from bot.puzzles.drawing.picture import with_puzzle
from bot.puzzles.exercises import WORDS
from bot.puzzles.triggers import Why
from bot.tasks.kinds import KINDS
from bot.tasks.marks import ATTEMPTS, shortened
from bot.tasks.task import Task
from solver.engine.verdict import Grade, measure
from solver.model.amounts import counted


def post(duel: Duel) -> Card:
    """Build the duel's post as it now stands. The puzzle is shown only once both players are in."""
    if duel.status is DuelStatus.INVITED:
        return _invitation(replace(duel, hidden_ids=frozenset()))  # it has to say who is asking whom
    card = _no_duel(duel) if duel.status in NEVER_PLAYED else _puzzle(duel)
    return replace(card, removes_pings=True)


def _invitation(duel: Duel) -> Card:
    terms = f"{duel.task.kind} · {duel.difficulty} · {counted(duel.minutes, 'minute')}"
    text = (
        f"{_name(duel, duel.host)} challenges {_name(duel, duel.opponent)}: {terms}.\n"
        "The better answer wins. If both are equally good, the earlier one wins. There are no points.\n"
        f"This invitation expires {format_dt(duel.closes_at, 'R')}."
    )
    accept = Button("Accept", Respond(accept=True, key=duel.id), style=PRIMARY)
    decline = Button("Decline", Respond(accept=False, key=duel.id))
    embed = discord.Embed(title="A duel?", description=text, colour=AMBER)
    return Card([embed], [[accept, decline]], ping=[duel.opponent.id])


def _no_duel(duel: Duel) -> Card:
    outcome = {DuelStatus.DECLINED: "was declined", DuelStatus.WITHDRAWN: "was withdrawn"}.get(
        duel.status, "has expired"
    )
    text = f"The invitation from {_name(duel, duel.host)} to {_name(duel, duel.opponent)} {outcome}."
    return Card([discord.Embed(title="No duel", description=text, colour=GREY)])


def _puzzle(duel: Duel) -> Card:
    task = duel.task
    kind = KINDS[task.kind]
    is_running = duel.status is DuelStatus.RUNNING
    heading = f"{_name(duel, duel.host)} against {_name(duel, duel.opponent)} · {task.kind} · {duel.difficulty}"
    when = f"Ends {format_dt(duel.closes_at, 'R')}, or at the first best answer." if is_running else "It is over."
    text = f"{heading}\n\n{kind.ask(task)}\n\n{when}"
    embed = statement.embed("Duel", text, AMBER if is_running else GREY, task.puzzle)
    embed.set_footer(text=f"{ATTEMPTS} attempts each, in private, and no hints.")
    if not is_running:
        return with_puzzle([embed], [], task.puzzle)
    buttons = [Button("Answer", Answer(duel.id), style=PRIMARY)]
    if kind.playable:
        buttons.append(Button("Play", Try(duel.id)))
    buttons.append(way_out(duel))
    return with_puzzle([embed], [buttons], task.puzzle)


def results(duel: Duel, attempts: list[Attempt]) -> Card:
    """Name the winner, and show each player's best answer beside the right one."""
    task = duel.task
    lines = [_outcome(duel)]
    for player in duel.players:
        if player.id is not None:
            best = best_attempt([attempt for attempt in attempts if attempt.user_id == player.id])
            lines.append(f"{_name(duel, player)}: {_graded(task, best) if best else 'no answer'}")
    lines.append(KINDS[task.kind].with_route(task))
    embed = statement.embed("Duel result", "\n".join(lines), GREEN, task.puzzle)
    buttons = [Button("Rematch", Rematch(duel.id), style=PRIMARY), Button("Why?", Why())]
    return Card([embed], [buttons], ping=[player.id for player in duel.players if player.id not in duel.hidden_ids])


def _outcome(duel: Duel) -> str:
    winner = duel.winner
    if winner is None:
        if KINDS[duel.task.kind].playable:
            return "A draw: neither had an answer that reaches the goal."
        return "A draw: neither was right."
    if duel.status not in RESIGNED:
        return f"{_name(duel, winner)} wins."
    someone_is_forgotten = any(player.id is None for player in duel.players)
    how = "left the duel" if someone_is_forgotten else "resigned"
    return f"{_name(duel, winner)} wins, as {_name(duel, duel.rival_of(winner.id))} {how}."


def is_results(message: discord.Message, duel: Duel) -> bool:
    return Rematch(duel.id).custom_id in button_ids(message)


def started(duel: Duel) -> Card:
    """Tell the challenger that their clock is now running."""
    text = f"{_name(duel, duel.opponent)} has accepted. [The duel]({link(duel)}) ends {format_dt(duel.closes_at, 'R')}."
    return replace(notice(text), ping=[duel.host.id])


def way_out(duel: Duel) -> Button:
    """Give the button with which a player ends this invitation or duel."""
    if duel.status is DuelStatus.INVITED:
        return Button("Decline", Respond(accept=False, key=duel.id), style=DANGER)
    return Button("Resign", Resign(duel.id), style=DANGER)


def _name(duel: Duel, player: Player) -> str:
    if player.id in duel.hidden_ids:
        return "a hidden member"
    return f"**{escaped(player.name)}**" if player.name else "a forgotten member"


def _graded(task: Task, attempt: Attempt) -> str:
    heading, _advice = WORDS[attempt.grade]
    verdict = heading.lower().rstrip("!")
    if attempt.grade is Grade.OVER_PAR and attempt.cost is not None:
        verdict = f"{measure(task.puzzle, attempt.cost)}: {verdict}"
    return f"`{shortened(attempt.answer, 400)}` ({verdict})"
