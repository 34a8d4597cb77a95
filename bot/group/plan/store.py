"""Reading and changing the plan. Every query here checks that an organiser asks."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import Connection, func, select

from bot.db import guilds
from bot.db.tables import challenges
from bot.errors import RefusalError
from bot.group.challenges.hosting import check_room
from bot.group.challenges.planned import PlannedPuzzle, Repeat
from bot.group.challenges.rules import DEFAULT_MINUTES, Challenge, State
from bot.group.challenges.store import challenges as challenge_store
from bot.group.challenges.store import markers, planned, transitions
from bot.group.challenges.store.rows import planned_puzzle_from
from bot.group.plan.rules import (
    PlannedTerm,
    PlanRow,
    Replacement,
    check_plannable,
    index_of,
    spoiled_by_the_plan,
    why_not_added,
)
from bot.group.schedule import store as schedule_store
from bot.tasks.generator import Seeded, Wanted
from bot.tasks.members import Member
from bot.tasks.supply import TaskSupply
from bot.tasks.task import Difficulty, Task

_NO_CHANNEL = 0  # a planned puzzle gets its channel from the schedule, on its day
_NO_SEED = 0  # of a puzzle that was not generated


def outlook(connection: Connection, member: Member) -> PlannedTerm:
    """Return the plan and its days."""
    guilds.check_organiser(connection, member)
    puzzles = planned.waiting(connection, member.guild_id)
    repeats = planned.repeats(connection, member.guild_id) | spoiled_by_the_plan(puzzles)
    schedule = schedule_store.get(connection, member.guild_id)
    if schedule is None or schedule.paused:
        return PlannedTerm(puzzles, [], schedule, repeats)
    slots = [schedule_store.next_due(connection, member.guild_id)]
    while len(slots) < len(puzzles):
        slots.append(schedule.timetable.next_slot(slots[-1]))
    in_term = [slot for slot in slots if schedule.timetable.is_in_term(slot)]
    return PlannedTerm(puzzles, in_term, schedule, repeats)


def whole_term(connection: Connection, member: Member) -> list[PlannedPuzzle]:
    """Give the planned puzzles that have been posted, and then those that wait."""
    guilds.check_organiser(connection, member)
    return [*planned.posted(connection, member.guild_id), *planned.waiting(connection, member.guild_id)]


def get(connection: Connection, member: Member, puzzle_id: int) -> PlannedPuzzle:
    """Lock the plan and read one puzzle, if it is still there."""
    plan = _locked_plan(connection, member)
    return plan[index_of(puzzle_id, plan)]


def add_rows(
    connection: Connection,
    member: Member,
    rows: Sequence[PlanRow],
    import_id: int,
    now: datetime,
    *,
    ask_first: bool = False,
) -> str:
    """Add every row of a file, or say why not. Whoever supplies a puzzle scores nothing on it.

    If the rows cannot be added, and with `ask_first`, they wait as drafts under `import_id`.
    """
    obstacle = why_not_added(rows, _locked_plan(connection, member))
    if obstacle:
        rows = [row for row in rows if not row.was_posted]
    must_wait = bool(obstacle) or ask_first
    for puzzle_id in _append(connection, member, rows, now, import_id=import_id if must_wait else None):
        markers.make_friendly(connection, puzzle_id, member.id)
    return obstacle


def add_import(connection: Connection, member: Member, import_id: int) -> int:
    """Add the drafts from a file at the end of the plan, and count them."""
    plan = _locked_plan(connection, member)
    drafts = _imported_drafts(connection, member, import_id)
    for place, draft in enumerate(drafts, _next_place(connection, member)):
        check_plannable(draft.task, plan)  # the plan may have changed since the file was sent
        transitions.plan_at(connection, draft.id, place)
        plan.append(draft)
    return len(drafts)


def add_course(connection: Connection, member: Member, rows: Sequence[PlanRow], now: datetime) -> int:
    """Add the exercises that the plan lacks, and count them."""
    plan = _locked_plan(connection, member)
    planned_tasks = {puzzle.task for puzzle in plan}
    missing = [row for row in rows if row.task not in planned_tasks]
    if not missing:
        raise RefusalError("The whole course is in the plan already.")
    if obstacle := why_not_added(missing, plan):
        raise RefusalError(f"I added nothing, because {obstacle}. Remove some first.")
    _append(connection, member, missing, now)
    return len(missing)


def add_draft(connection: Connection, member: Member, draft_id: int) -> None:
    """Move a draft into the plan. One that was removed from the plan goes back to its place."""
    plan = _locked_plan(connection, member)
    draft = challenge_store.get(connection, member.guild_id, draft_id)
    if draft.state is not State.DRAFT:
        raise RefusalError("That puzzle has been posted or planned already.")
    check_plannable(draft.task, plan)
    transitions.plan_draft(connection, draft_id, _next_place(connection, member))


def suggest(connection: Connection, supply: TaskSupply, member: Member, wanted: Wanted, now: datetime) -> Seeded:
    """Generate a task that this server has not had. Nothing is stored."""
    guilds.check_organiser(connection, member)
    return supply.take(wanted, challenge_store.history(connection, member.guild_id, now))


def add_generated(
    connection: Connection, member: Member, task: Task, difficulty: Difficulty, seed: int, now: datetime
) -> None:
    check_plannable(task, _locked_plan(connection, member))
    row = PlanRow(number=1, task=task, difficulty=difficulty, title=None, text=None)
    _append(connection, member, [row], now, seed=seed)


def replacement(connection: Connection, member: Member, import_id: int, *, repeat: bool) -> Replacement:
    """Work out what the drafts from a file would make of the plan.

    A file may be older than the latest posts, so what has gone out from the plan comes back only with `repeat`.
    """
    plan = _locked_plan(connection, member)
    drafts = _imported_drafts(connection, member, import_id)
    if repeat:
        return Replacement(plan, arriving=drafts, posted=[])
    posted_tasks = {puzzle.task for puzzle in planned.posted(connection, member.guild_id)}
    gone_out = posted_tasks - {puzzle.task for puzzle in plan}
    arriving = [draft for draft in drafts if draft.task not in gone_out]
    posted = [draft for draft in drafts if draft.task in gone_out]
    return Replacement(plan, arriving, posted)


def replace(connection: Connection, member: Member, import_id: int, shown: str, *, repeat: bool) -> bool:
    """Replace the plan, if that still does what was `shown`, which is a digest. Say whether it was replaced.

    A puzzle that stays keeps its row, and so it is still known who has seen its answer.
    """
    proposed = replacement(connection, member, import_id, repeat=repeat)
    if proposed.digest != shown:
        return False
    planned_ids = {puzzle.task: puzzle.id for puzzle in proposed.plan}
    for place, draft in enumerate(proposed.arriving, 1):
        puzzle_id = planned_ids.get(draft.task, draft.id)
        row = challenges.update().where(challenges.c.id == puzzle_id)
        connection.execute(row.values(title=draft.title, text=draft.text, difficulty=draft.difficulty))
        transitions.plan_at(connection, puzzle_id, place)
    copies = [draft for draft in proposed.arriving if draft.task in planned_ids]
    unwanted_ids = [puzzle.id for puzzle in (*proposed.going, *proposed.posted, *copies)]
    connection.execute(challenges.delete().where(challenges.c.id.in_(unwanted_ids)))
    return True


def reveal(connection: Connection, member: Member, puzzle_id: int, now: datetime) -> None:
    """Let the organiser see an answer. They then score nothing on any planned question about that puzzle."""
    plan = _locked_plan(connection, member)
    puzzle = plan[index_of(puzzle_id, plan)].task.puzzle
    running = challenge_store.running(connection, member.guild_id, now)
    if any(challenge.is_contested and challenge.task.puzzle == puzzle for challenge in running):
        raise RefusalError("That puzzle is also an open ranked challenge or a duel, so I won't show its answer yet.")
    for question in plan:
        if question.task.puzzle == puzzle:
            markers.make_friendly(connection, question.id, member.id)


def post_now(connection: Connection, member: Member, puzzle_id: int, channel_id: int, now: datetime) -> Challenge:
    """Make a planned puzzle a challenge that goes out at once. The schedule's own days are not touched."""
    guild_id = member.guild_id
    puzzle = get(connection, member, puzzle_id)
    check_room(puzzle.task, challenge_store.running(connection, guild_id, now), own=[], organiser=True)
    transitions.schedule(
        connection,
        puzzle_id,
        now,
        day=None,
        channel_id=channel_id,
        number=challenge_store.next_number(connection, guild_id),
        season=guilds.current_season(connection, guild_id),
        closes_at=now + timedelta(minutes=DEFAULT_MINUTES),
        ranked=planned.repeats(connection, guild_id).get(puzzle_id) is not Repeat.SPOILED,
    )
    return challenge_store.get(connection, guild_id, puzzle_id)


def retitle(connection: Connection, member: Member, puzzle_id: int, title: str | None) -> None:
    puzzle = get(connection, member, puzzle_id)
    connection.execute(challenges.update().where(challenges.c.id == puzzle.id).values(title=title))


def move(connection: Connection, member: Member, puzzle_id: int, index: int) -> None:
    """Move a puzzle to a place, and not by a step, so that a double tap moves it once."""
    plan = _locked_plan(connection, member)
    moved = plan.pop(index_of(puzzle_id, plan))
    plan.insert(index, moved)
    for place, puzzle in enumerate(plan, 1):
        transitions.plan_at(connection, puzzle.id, place)


def remove(connection: Connection, member: Member, puzzle_id: int, now: datetime) -> int:
    """Take a puzzle out of the plan, and give the index that it had."""
    index = index_of(puzzle_id, _locked_plan(connection, member))
    transitions.remove_from_plan(connection, puzzle_id, now)
    return index


def _locked_plan(connection: Connection, member: Member) -> list[PlannedPuzzle]:
    guilds.lock_as_organiser(connection, member)
    return planned.waiting(connection, member.guild_id)


def _imported_drafts(connection: Connection, member: Member, import_id: int) -> list[PlannedPuzzle]:
    """Give the rows of a file that wait for the organiser's decision."""
    query = (
        select(challenges)
        .where(challenges.c.guild_id == member.guild_id, challenges.c.state == State.DRAFT)
        .where(challenges.c.import_id == import_id)
        .order_by(challenges.c.place)
    )
    drafts = [planned_puzzle_from(row) for row in connection.execute(query)]
    if not drafts:
        raise RefusalError("I have no rows left from that file. Send it again with `/hanoi-admin plan file:`.")
    return drafts


def _append(
    connection: Connection,
    member: Member,
    rows: Sequence[PlanRow],
    now: datetime,
    *,
    seed: int = _NO_SEED,
    import_id: int | None = None,
) -> list[int]:
    """Store rows at the end of the plan, and give their ids. With an `import_id` they are only drafts."""
    is_draft = import_id is not None
    ids = []
    for place, row in enumerate(rows, _next_place(connection, member)):
        stored = challenge_store.insert(
            connection,
            row.task,
            seed,
            guild_id=member.guild_id,
            channel_id=_NO_CHANNEL,
            state=State.DRAFT if is_draft else State.PLANNED,
            due_at=now + transitions.DRAFT_LIFE if is_draft else None,
            import_id=import_id,
            place=place,
            title=row.title,
            text=row.text,
            difficulty=row.difficulty,
            ranked=True,
            opens_at=now,
            closes_at=now,
        )
        ids.append(stored.id)
    return ids


def _next_place(connection: Connection, member: Member) -> int:
    last = connection.scalar(select(func.max(challenges.c.place)).where(challenges.c.guild_id == member.guild_id))
    return (last or 0) + 1
