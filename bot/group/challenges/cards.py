"""A challenge in the channel: its post, its host's preview, and its results."""

from collections.abc import Sequence
from dataclasses import replace

import discord
from discord.utils import format_dt

from bot.core.cards import AMBER, EMBED_BUDGET, GREEN, GREY, PRIMARY, Button, Card, button_ids, embed_size, notice
from bot.core.problems import OfferError
from bot.core.text import clipped, defused, escaped, escaped_but_for_addresses, listed
from bot.group.challenges import rules
from bot.group.challenges.hosting import OpenChallengeConflictError
from bot.group.challenges.rules import Attempt, Challenge, State, Terms
from bot.group.challenges.triggers import AddToPlan, Answer, CatchUp, End, Hint, Post, Progress, Results, Try
from bot.puzzles import explaining, solution, statement
from bot.puzzles.drawing.picture import with_puzzle
from bot.puzzles.statement import Question
from bot.puzzles.triggers import TurnPage, Why
from bot.puzzles.why import working
from bot.tasks.kinds import KINDS, has_board
from bot.tasks.marks import ATTEMPTS, WORTH, shortened
from bot.tasks.task import Kind, Task
from solver.model.amounts import counted

_NAMES_ON_LINES = 5  # more than this run on, to keep the post short
_ROOM_FOR_NAMES = 1500  # characters


def link(challenge: Challenge) -> str:
    return f"https://discord.com/channels/{challenge.guild_id}/{challenge.channel_id}/{challenge.message_id}"


def name(challenge: Challenge) -> str:
    return escaped(challenge.name)


def post(challenge: Challenge, attempts: list[Attempt]) -> Card:
    """Build the post. Nothing in it depends on the answer. Its buttons' ids are how `is_post` knows it again."""
    key = challenge.id
    deadline = format_dt(challenge.closes_at, "f")
    progress = Button("Progress", Progress(key))
    if challenge.state in (State.CLOSING, State.CLOSED):
        when = f"Closed {deadline}"
        colour = GREY
        rows = [[Button("Results", Results(key)), Button("Try it", CatchUp(key)), progress]]
    else:
        when = f"Closes {deadline} ({format_dt(challenge.closes_at, 'R')})"
        colour = AMBER
        for_everyone = [Button("Answer", Answer(key), style=PRIMARY)]
        if has_board(challenge.task):
            for_everyone += [Button("Play", Try(key)), Button("Hint", Hint(key))]
        rows = [for_everyone, [progress, Button("End now", End(key))]]
    embed = _embed(challenge, f"{when}\nSolved by **{len(_solvers(attempts)):,}**", colour)
    return with_puzzle([embed], rows, challenge.task.puzzle)


def with_reason_if_friendly(card: Card, challenge: Challenge, asked: Terms | None) -> Card:
    """Say why a challenge is friendly, to a host who asked for a ranked one."""
    if asked and asked.ranked and not challenge.ranked:
        embed = card.embeds[0]
        embed.description = f"{embed.description}\nIt is friendly, because only organisers can set ranked challenges."
    return card


def conflict_refusal(error: OpenChallengeConflictError) -> OfferError:
    """Refuse a new challenge, and offer to end those that are in its way."""
    return OfferError(f"{error}\n{_list_of(error.endable)}".strip(), _end_buttons(error.endable))


def open_challenges(running: Sequence[Challenge]) -> Card:
    card = notice(_list_of(running) or "No challenge is open.", "Open challenges")
    return replace(card, rows=_end_buttons(running))


def _list_of(running: Sequence[Challenge]) -> str:
    lines = []
    for challenge in running:
        closes = format_dt(challenge.closes_at, "R")
        lines.append(f"`{challenge.number}` {name(challenge)}, in <#{challenge.channel_id}>, closes {closes}")
    return listed(lines, 2000, "\n")


def _end_buttons(running: Sequence[Challenge]) -> list[list[Button]]:
    """Give a way to end each challenge, since its post may be far up, or deleted. Discord allows five rows of five."""
    buttons = [Button(f"End now: {challenge.number}", End(challenge.id)) for challenge in running[:25]]
    return [buttons[first : first + 5] for first in range(0, len(buttons), 5)]


def is_post(message: discord.Message, challenge: Challenge) -> bool:
    has_its_button = any(custom_id.endswith(f":{challenge.id}") for custom_id in button_ids(message))
    return has_its_button and not is_reminder(message, challenge)


def preview(challenge: Challenge, *, may_plan: bool) -> Card:
    """Show a host their own puzzle, with its answer, before they post it."""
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
    """Return the answer, the worked solution and the solvers; and below them, any embeds that the caller adds."""
    task = challenge.task
    solved = worked(task)
    answer = discord.Embed(title=f"Results: {name(challenge)}", colour=GREEN)
    answer.description = f"{KINDS[task.kind].reveal(task)}\n{_turnout(attempts)}"
    answer.set_footer(text=_results_footer(challenge))
    if challenge.message_id:
        answer.url = link(challenge)
    if commonest := rules.commonest_wrong(attempts, 3):
        described = [
            f"{wrong.members} × `{shortened(wrong.answer, 80)}`\n{KINDS[task.kind].describe(task, wrong.answer)}"
            for wrong in commonest
        ]
        answer.add_field(name="Commonest wrong answers", value=listed(described, 1000, "\n"))
    embeds = [answer, *solved.embeds]
    if credits := _credits(attempts):
        room = EMBED_BUDGET - sum(map(embed_size, [*embeds, *own])) - 500  # the rest is for `Card.instead`
        names = listed(credits, min(room, _ROOM_FOR_NAMES), "\n" if len(credits) <= _NAMES_ON_LINES else ", ")
        embeds.append(discord.Embed(title="Who solved it, in order", description=names, colour=GREEN))
    return replace(solved, embeds=[*embeds, *own])


def reminder(challenge: Challenge, solved: int) -> Card:
    count = f"{counted(solved, 'member')} {'has' if solved == 1 else 'have'}" if solved else "Nobody has"
    text = f"**{name(challenge)}** closes {format_dt(challenge.closes_at, 'R')}. {count} solved it so far."
    embed = discord.Embed(description=text, colour=AMBER).set_footer(text=_reminder_footer(challenge))
    return Card([embed], [[Button("Answer", Answer(challenge.id), style=PRIMARY)]])


def is_reminder(message: discord.Message, challenge: Challenge) -> bool:
    return any(embed.footer.text == _reminder_footer(challenge) for embed in message.embeds)


def _reminder_footer(challenge: Challenge) -> str:
    return f"Reminder of challenge {challenge.number}"


def thread_name(challenge: Challenge) -> str:
    """Name the thread under the results. A name is plain text, of up to 100 characters."""
    return clipped(f"Solutions: {' '.join(defused(challenge.name).split())}", 50)


def _turnout(attempts: list[Attempt]) -> str:
    tried = len({attempt.user_id for attempt in attempts})
    solved = len(_solvers(attempts))
    if not tried:
        return "Nobody tried this one."
    return f"Solved by {solved:,} of the {tried:,} who tried."


def _credits(attempts: list[Attempt]) -> list[str]:
    """Give a line to each solver, and then to each other member who earned points."""
    points = rules.best_points(attempts)
    solvers = _solvers(attempts)
    lines = [f"`{place}` {_credit(solver, points[solver.user_id])}" for place, solver in enumerate(solvers, 1)]
    solver_ids = {solver.user_id for solver in solvers}
    others = {attempt.user_id: attempt for attempt in attempts if attempt.user_id not in solver_ids}
    for user_id, attempt in others.items():
        if points[user_id]:
            lines.append(f"`–` {_credit(attempt, points[user_id])}, who reached the goal but not by a best route")
    return lines


def _credit(attempt: Attempt, points: int) -> str:
    if attempt.hidden:
        return "A hidden member"
    return f"{escaped(attempt.name)} · {counted(points, 'point')}" if points else escaped(attempt.name)


def worked(task: Task) -> Card:
    """Show how the answer is reached: the table for a total that has one, and otherwise the moves."""
    puzzle = task.puzzle
    question = Question.about(puzzle)
    if task.kind is not Kind.total or puzzle.needs_search:
        return solution.card_at_move(question, task.step) if task.step else solution.card(question)
    table = explaining.laid_out(question, working(puzzle))
    table.embeds[0].remove_footer()
    return replace(table, rows=[[Button("Why?", Why()), Button("The moves", TurnPage(0, "F"))]])


def own_words(text: str | None) -> str:
    """Quote an exercise as its host worded it, to go above the question."""
    lines = [f"> {escaped_but_for_addresses(line)}" for line in (text or "").splitlines() if line.strip()]
    return clipped("\n".join(lines), 2500) + "\n\n" if lines else ""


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
    return [attempt for attempt in attempts if attempt.is_correct]
