"""A challenge in the channel: its post, its host's preview, and its results."""

from collections.abc import Sequence
from dataclasses import replace

import discord
from discord.utils import format_dt

from bot.core.cards import AMBER, EMBED_BUDGET, GREEN, GREY, PRIMARY, Button, Card, button_ids, embed_size, notice
from bot.core.problems import OfferError
from bot.core.text import clipped, escaped, listed, size
from bot.group.challenges import rules
from bot.group.challenges.hosting import OpenChallengeConflictError
from bot.group.challenges.rules import Attempt, Challenge, State, Terms
from bot.group.challenges.triggers import AddToPlan, Answer, CatchUp, End, Hint, Post, Progress, Results, Try
from bot.puzzles import explaining, solution, statement
from bot.puzzles.drawing.picture import with_puzzle
from bot.puzzles.statement import Question
from bot.puzzles.triggers import TurnPage, Why
from bot.puzzles.why import explain, page_with_the_table
from bot.tasks.kinds import KINDS, has_board
from bot.tasks.marks import ATTEMPTS, WORTH, shortened
from bot.tasks.task import Kind, Task
from solver.engine.verdict import Grade
from solver.model.amounts import counted


def link(challenge: Challenge) -> str:
    return f"https://discord.com/channels/{challenge.guild_id}/{challenge.channel_id}/{challenge.message_id}"


def name(challenge: Challenge) -> str:
    return escaped(challenge.name)


def post(challenge: Challenge, attempts: list[Attempt]) -> Card:
    """Build the post. Nothing in it depends on the answer. Its buttons' ids are how `is_post` knows it again."""
    over, deadline = challenge.state in (State.CLOSING, State.CLOSED), challenge.closes_at
    at = format_dt(deadline, "f")
    when = f"Closed {at}" if over else f"Closes {at} ({format_dt(deadline, 'R')})"
    embed = _embed(challenge, f"{when}\nSolved by **{len(_solvers(attempts)):,}**", GREY if over else AMBER)
    key = challenge.id
    rows = [[Button("Results", Results(key)), Button("Try it", CatchUp(key)), Button("Progress", Progress(key))]]
    if not over:
        helps = [Button("Play", Try(key)), Button("Hint", Hint(key))] if has_board(challenge.task) else []
        for_the_host = [Button("Progress", Progress(key)), Button("End now", End(key))]
        rows = [[Button("Answer", Answer(key), style=PRIMARY), *helps], for_the_host]
    return with_puzzle([embed], rows, challenge.task.puzzle)


def with_reason_if_friendly(card: Card, challenge: Challenge, asked: Terms | None) -> Card:
    """Say why a challenge is friendly, to a host who asked for a ranked one."""
    if asked and asked.ranked and not challenge.ranked:
        embed = card.embeds[0]
        embed.description = f"{embed.description}\nIt is friendly, because only organisers can set ranked challenges."
    return card


def conflict_refusal(error: OpenChallengeConflictError) -> OfferError:
    lines, rows = _with_end_buttons(error.endable)
    return OfferError(f"{error}\n{lines}".strip(), rows)


def open_challenges(running: Sequence[Challenge]) -> Card:
    lines, rows = _with_end_buttons(running)
    return replace(notice(lines or "No challenge is open.", "Open challenges"), rows=rows)


def _with_end_buttons(running: Sequence[Challenge]) -> tuple[str, list[list[Button]]]:
    """List challenges with a way to end each, since their posts may be far up, or deleted."""
    lines = [f"`{c.number}` {name(c)}, in <#{c.channel_id}>, closes {format_dt(c.closes_at, 'R')}" for c in running]
    buttons = [Button(f"End now: {one.number}", End(one.id)) for one in running[:25]]
    return listed(lines, 2000, "\n"), [buttons[at : at + 5] for at in range(0, len(buttons), 5)]


def is_post(message: discord.Message, challenge: Challenge) -> bool:
    return any(custom_id.endswith(f":{challenge.id}") for custom_id in button_ids(message))


def preview(challenge: Challenge, *, may_plan: bool) -> Card:
    minutes = int((challenge.closes_at - challenge.opens_at).total_seconds()) // 60
    span = counted(minutes, "minute") if minutes % 60 else counted(minutes // 60, "hour")
    text = f"Open for {span} once posted.\n\nOnly you see this preview. It shows the answer, so you get no points.\n"
    if may_plan:
        text += "**Add to plan** makes it a ranked scheduled puzzle instead, open until the next one.\n"
    embed = _embed(challenge, text + KINDS[challenge.task.kind].with_route(challenge.task), AMBER)
    buttons = [Button("Post", Post(challenge.id), style=PRIMARY)]
    if may_plan:
        buttons.append(Button("Add to plan", AddToPlan(challenge.id)))
    return with_puzzle([embed], [buttons], challenge.task.puzzle)


def results(challenge: Challenge, attempts: list[Attempt], *own: discord.Embed) -> Card:
    """Return the answer and the solvers, above the worked solution; and below it, anything that is for one member."""
    task, worked = challenge.task, _worked(challenge.task)
    solvers, tried = _solvers(attempts), len({attempt.user_id for attempt in attempts})
    embed = discord.Embed(title=f"Results: {name(challenge)}", colour=GREEN)
    embed.set_footer(text=_results_footer(challenge))
    if challenge.message_id:
        embed.url = link(challenge)
    if wrong := rules.commonest_wrong(attempts, 3):
        told = (f"{n} × `{shortened(answer, 80)}`\n{KINDS[task.kind].describe(task, answer)}" for answer, n in wrong)
        embed.add_field(name="Commonest wrong answers", value=listed(list(told), 1000, "\n"))
    count = f"Solved by {len(solvers):,} of the {tried:,} who tried" if tried else "Nobody tried this one"
    head = f"{KINDS[task.kind].reveal(task)}\n\n{count}{', in this order:' if solvers else '.'}\n"
    best = rules.best_points(attempts)

    def credit(attempt: Attempt) -> str:
        won = best.pop(attempt.user_id)
        if attempt.hidden:
            return "A hidden member"
        return f"{escaped(attempt.name)} · {counted(won, 'point')}" if won else escaped(attempt.name)

    lines = [f"`{place}` {credit(solver)}" for place, solver in enumerate(solvers, 1)]
    partly = {attempt.user_id: attempt for attempt in attempts if best.get(attempt.user_id)}
    lines += [f"`–` {credit(attempt)}, who reached the goal but not by a best route" for attempt in partly.values()]
    taken = sum(map(embed_size, [*worked.embeds, embed, *own])) + size(head)
    room = EMBED_BUDGET - taken - 500  # the rest is for `Card.instead`
    embed.description = head + listed(lines, min(room, 3000), "\n")
    return replace(worked, embeds=[embed, *worked.embeds, *own])


def _worked(task: Task) -> Card:
    puzzle, question = task.puzzle, Question.about(task.puzzle)
    if task.kind is not Kind.total or puzzle.needs_search:
        return solution.card(question, max(task.step - 1, 0) // solution.PAGE, task.step or None)
    table = explaining.laid_out(question, explain(puzzle, page_with_the_table(puzzle)))
    return replace(table, rows=[[Button("Why?", Why()), Button("The moves", TurnPage(0, "F"))]])


def own_words(text: str | None) -> str:
    """Quote an exercise as its host worded it, to go above the question."""
    lines = [f"> {escaped(line)}" for line in (text or "").splitlines() if line.strip()]
    return clipped("\n".join(lines), 2000) + "\n" if lines else ""


def is_results(message: discord.Message, challenge: Challenge) -> bool:
    return any(embed.footer.text == _results_footer(challenge) for embed in message.embeds)


def _results_footer(challenge: Challenge) -> str:
    return f"Results of challenge {challenge.number} · {'ranked' if challenge.ranked else 'friendly, no points'}"


def _embed(challenge: Challenge, text: str, colour: int) -> discord.Embed:
    task = challenge.task
    stakes = f"Ranked, up to {WORTH[challenge.difficulty]} points" if challenge.ranked else "Friendly, no points"
    terms = f"**{stakes}** · {task.kind} · {challenge.difficulty}"
    text = f"{own_words(challenge.text)}{KINDS[task.kind].ask(task)}\n\n{terms}\n{text}"
    small_print = f"{ATTEMPTS} attempts each."
    if challenge.ranked:
        small_print += f" Each {'hint or ' if has_board(task) else ''}earlier attempt lowers your points by 20%."
    return statement.embed(name(challenge), text, colour, task.puzzle).set_footer(text=small_print)


def _solvers(attempts: list[Attempt]) -> list[Attempt]:
    return [attempt for attempt in attempts if attempt.grade is Grade.CORRECT]
