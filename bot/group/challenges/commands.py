"""`/hanoi challenge`, and its host's buttons."""

import contextlib
from collections.abc import Iterator

import discord
from discord.app_commands import Range, choices

from bot.core import forms, replies
from bot.core.cards import DANGER, Button, Card, notice
from bot.core.channels import require_can_post, why_cannot_post
from bot.core.feature import Feature
from bot.core.forms import Form
from bot.core.members import member_of
from bot.core.problems import ALREADY_ANSWERED
from bot.core.replies import Interaction
from bot.core.services import Services
from bot.db.database import UnavailableError
from bot.errors import RefusalError
from bot.group.challenges import answering, cards, generating, verdicts
from bot.group.challenges.hosting import OpenChallengeConflictError, PointsAtStakeError, RankedChallengeError
from bot.group.challenges.rules import DEFAULT_MINUTES, MAX_MINUTES, MAX_TEXT, MAX_TITLE, Challenge, Terms
from bot.group.challenges.spoilers import keep_secret
from bot.group.challenges.store import attempts, challenges, transitions
from bot.group.challenges.triggers import End, ListOpen, Own, Post, Progress, Results
from bot.puzzles import options
from bot.puzzles.options import KIND_CHOICES, Matrix, Pegs, Place, Rules, Weights, puzzle_in_form
from bot.puzzles.preparing import prepare
from bot.tasks.feedback import feedback
from bot.tasks.generator import new_seed, own_task
from bot.tasks.task import Difficulty, Kind
from solver.limits import MAX_LISTED_DISCS

feature = Feature(screened=False)
feature.include(answering.feature)


@feature.command(
    "challenge",
    minutes="How long it stays open (24 hours by default)",
    ranked="Whether it earns points. For organisers; on by default from 12 hours up",
    title="A name for it",
    discs="For your own puzzle: how many discs",
    matrix="For your own puzzle: what each move costs, such as 0 1 9; 2 0 1; 3 2 0",
    rules=options.RULES,
    pegs=options.PEGS,
    weights=options.WEIGHTS,
    text="For your own puzzle: the exercise in your own words, shown above the question",
    **options.ASKING,
    **options.ENDS,
)
@choices(kind=KIND_CHOICES)
async def challenge(
    interaction: Interaction,
    services: Services,
    kind: Kind | None = None,
    difficulty: Difficulty = Difficulty.medium,
    minutes: Range[int, 1, MAX_MINUTES] = DEFAULT_MINUTES,
    ranked: bool | None = None,
    title: Range[str, 1, MAX_TITLE] | None = None,
    discs: Range[int, 1, MAX_LISTED_DISCS] | None = None,
    matrix: Matrix | None = None,
    rules: Rules | None = None,
    start: Place | None = None,
    goal: Place | None = None,
    pegs: Pegs | None = None,
    weights: Weights | None = None,
    text: Range[str, 1, MAX_TEXT] | None = None,
) -> None:
    """Set the channel a puzzle: a generated one, or your own."""
    host = member_of(interaction)
    require_can_post(interaction)
    puzzle = {"discs": discs, "start": start, "goal": goal, "pegs": pegs, "weights": weights}
    is_own = matrix or rules or any(puzzle.values())
    if is_own or text:
        trigger = Own(kind, difficulty, minutes, ranked)
        typed = options.remember_puzzle_form(interaction, trigger, matrix, rules, title=title, text=text, **puzzle)
        if not is_own:
            raise RefusalError("Your text needs its puzzle. Press **Fix** to add it, or give an option like `discs:4`.")
        return await _preview(interaction, services, trigger, typed)
    terms = Terms(difficulty, minutes, ranked, title and title.strip())
    with _with_end_buttons_on_conflict():
        opened = await generating.write_undeferred(
            services.database, challenges.create, host, interaction.channel_id or 0, kind, terms, services.now()
        )
    card = cards.with_reason_if_friendly(cards.post(opened, []), opened, terms)
    return await announce(interaction, services, opened, card)


@feature.on(Own)
async def _preview(interaction: Interaction, services: Services, trigger: Own, typed: Form | None = None) -> None:
    host = member_of(interaction)
    seed = new_seed()
    typed = typed or forms.submitted(interaction, trigger)
    terms = Terms(trigger.difficulty, trigger.minutes, trigger.ranked, typed.get("title"), typed.get("text"))
    puzzle = puzzle_in_form(typed, most=MAX_LISTED_DISCS, default=10 if trigger.kind is Kind.total else 3)
    task = await services.worker.run(interaction, own_task, trigger.kind, puzzle, seed)
    with _with_end_buttons_on_conflict():
        channel_id = interaction.channel_id or 0
        draft = await services.database.write(challenges.draft, host, channel_id, task, terms, seed, services.now())
    # The preview shows the answer, so it is screened. But an organiser may set the same costs at several sizes.
    if not draft.by_organiser:
        await services.spoilers.screen(interaction, puzzle)
    await prepare(interaction, services, puzzle)
    preview = cards.preview(draft.challenge, may_plan=draft.by_organiser)
    card = cards.with_reason_if_friendly(preview, draft.challenge, terms)
    await replies.send(interaction, card, private=True)


@feature.on(Post)
async def _post(interaction: Interaction, services: Services, trigger: Post) -> None:
    database = services.database.with_timeout(replies.UNDEFERRED_SECONDS)
    with _with_end_buttons_on_conflict():
        opened = await database.write(challenges.publish, member_of(interaction), trigger.key, services.now())
    await announce(interaction, services, opened, cards.post(opened, []))


@contextlib.contextmanager
def _with_end_buttons_on_conflict() -> Iterator[None]:
    try:
        yield
    except OpenChallengeConflictError as error:
        raise cards.conflict_refusal(error) from None


async def announce(interaction: Interaction, services: Services, opened: Challenge, card: Card) -> None:
    """Post a challenge as the reply to its host. If Discord refuses that, the challenge is withdrawn."""
    keep_secret(services.spoilers, opened, services.now())
    try:
        message_id = await replies.send(interaction, card)
    except discord.HTTPException as error:
        # "Already answered" may be another process's doing, or our own first try's, whose response was lost.
        answer = await interaction.original_response() if error.code == ALREADY_ANSWERED else None
        if not (answer and cards.is_post(answer, opened)):
            if error.status < 500:  # after a server error the post may exist
                await services.database.write(transitions.withdraw, opened.id, services.now())
            raise
        message_id = answer.id
    with contextlib.suppress(UnavailableError):  # the publisher can find the post without its id
        await services.database.write(transitions.record_message, opened.id, message_id)


@feature.on(Progress)
async def _progress(interaction: Interaction, services: Services, trigger: Progress) -> None:
    await replies.defer(interaction)
    try:
        member = member_of(interaction)
        agreed = trigger.points if trigger.sure else None
        seen = await services.database.write(attempts.progress, member, trigger.key, services.now(), agreed=agreed)
    except PointsAtStakeError as warning:
        button = Button("Give up my points", Progress(trigger.key, sure=True, points=warning.points), style=DANGER)
        card = notice(str(warning), "Open Progress?", button)
    else:
        card = verdicts.progress(seen.challenge, seen.attempts, is_open=seen.challenge.is_open(services.now()))
    await replies.send(interaction, card, private=True)


@feature.on(End)
async def _end(interaction: Interaction, services: Services, trigger: End) -> None:
    await replies.defer(interaction)
    try:
        ended = await services.database.write(
            challenges.end, member_of(interaction), trigger.key, interaction.id, services.now(), sure=trigger.sure
        )
    except RankedChallengeError as warning:
        button = Button("End now", End(trigger.key, sure=True), style=DANGER)
        question = notice(str(warning), f"End {cards.name(warning.challenge)}?", button)
        await replies.send(interaction, question, private=True)
        return
    services.publisher.wake(ended.guild_id)
    text = "The challenge has ended. I am posting the results."
    if ended.channel_id == interaction.channel_id and (reason := why_cannot_post(interaction)):
        text = f"The challenge has ended, but I can't post the results, because {reason}. I will try for a week."
    await replies.send(interaction, notice(text, None, Button("Results", Results(trigger.key))), private=True)


@feature.admin_command("open")
async def list_open(interaction: Interaction, services: Services) -> None:
    """List the open challenges, with a button to end each."""
    await replies.defer(interaction)
    running = await services.database.read(challenges.open_for_organiser, member_of(interaction), services.now())
    await replies.send(interaction, cards.open_challenges(running), private=True)


@feature.on(ListOpen)
async def _list_open(interaction: Interaction, services: Services, _trigger: ListOpen) -> None:
    await list_open(interaction, services)


@feature.on(Results)
async def _results(interaction: Interaction, services: Services, trigger: Results) -> None:
    await replies.defer(interaction)
    seen = await services.database.read(attempts.results, member_of(interaction).guild_id, trigger.key)
    if not seen.challenge.is_over(services.now()):
        raise RefusalError("The results come when the challenge closes.")
    task = seen.challenge.task
    own = {}
    for attempt in seen.attempts:
        if attempt.user_id == interaction.user.id and not attempt.is_correct:
            own[attempt] = await services.worker.run(interaction, feedback, task, attempt.grade, attempt.answer)
    await prepare(interaction, services, task.puzzle)
    await replies.send(interaction, verdicts.own_results(seen.challenge, seen.attempts, own), private=True)
