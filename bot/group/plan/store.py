"""The plan: challenges that wait, hidden, for a scheduled day. `place` is their order."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, func, select

from bot.db import guilds, tables
from bot.errors import RefusalError
from bot.group.challenges.rules import Challenge, Duel, State
from bot.group.challenges.store import challenges
from bot.group.challenges.store.challenges import c
from bot.group.schedule.rules import PlanRow, Replacement, check_plannable, why_not_added
from bot.tasks.generator import Wanted
from bot.tasks.members import Member
from bot.tasks.supply import TaskSupply
from bot.tasks.task import Difficulty, Task
from solver.model.codec import fingerprint


def planned(connection: Connection, guild_id: int) -> list[Challenge]:
    waiting = select(tables.challenges).where(c.guild_id == guild_id, c.state == State.PLANNED)
    return [challenges.from_row(row) for row in connection.execute(waiting.order_by(c.place, c.id))]


def played_before(connection: Connection, guild_id: int) -> dict[int, bool]:
    """Find the planned puzzles that have been played here. If that was after planning, one goes out as friendly."""
    twin = tables.challenges.alias().c
    same = (twin.guild_id == guild_id) & (twin.fingerprint == c.fingerprint)
    was_shown = twin.number.is_not(None) | twin.duel.not_in([Duel.INVITED, Duel.DECLINED, Duel.LAPSED])
    query = select(c.id, twin.closes_at >= c.opens_at).where(c.guild_id == guild_id, c.state == State.PLANNED)
    return dict(connection.execute(query.where(same, was_shown).order_by(twin.closes_at)).all())


def whole_term(connection: Connection, member: Member) -> list[Challenge]:
    """Give the planned puzzles that have been posted, and then those that wait."""
    guilds.check_organiser(connection, member)
    return [*_posted(connection, member.guild_id), *planned(connection, member.guild_id)]


def _posted(connection: Connection, guild_id: int) -> list[Challenge]:
    """Give the puzzles that have gone out from the plan."""
    posted = select(tables.challenges).where(c.guild_id == guild_id, c.place.is_not(None), c.number.is_not(None))
    return [challenges.from_row(row) for row in connection.execute(posted.order_by(c.number))]


def add_rows(
    connection: Connection,
    member: Member,
    rows: Sequence[PlanRow],
    batch: int,
    now: datetime,
    *,
    ask_first: bool = False,
) -> str:
    """Add every row of a file, or say why not.

    In that case, and with `ask_first`, its rows wait as drafts, with `batch` as their seed.
    Whoever supplies a puzzle scores nothing on it.
    """
    guilds.lock_as_organiser(connection, member)
    if obstacle := why_not_added(rows, planned(connection, member.guild_id)):
        rows = [row for row in rows if not row.was_posted]
    state: dict[str, Any] = {"state": State.PLANNED}
    if obstacle or ask_first:
        state = {"state": State.DRAFT, "due_at": now + challenges.DRAFT_LIFE}
    for one in _insert_rows(connection, member, rows, batch, now, **state):
        challenges.make_friendly(connection, one.id, member.id)
    return obstacle


def add_batch(connection: Connection, member: Member, batch: int) -> int:
    """Add the drafts from a file at the end of the plan, and count them."""
    guilds.lock_as_organiser(connection, member)
    drafts = _drafts(connection, member, batch)
    plan = planned(connection, member.guild_id)
    for place, draft in enumerate(drafts, _last_place(connection, member) + 1):
        check_plannable(draft.task, plan)  # the plan may have changed since the file was sent
        challenges.change(connection, draft.id, place=place, state=State.PLANNED, due_at=None, seed=0)
        plan.append(draft)
    return len(drafts)


def _drafts(connection: Connection, member: Member, batch: int) -> list[Challenge]:
    """Give the rows of a file that wait for the organiser's decision."""
    kept = select(tables.challenges).where(c.guild_id == member.guild_id, c.state == State.DRAFT, c.seed == batch)
    if not (drafts := [challenges.from_row(row) for row in connection.execute(kept.order_by(c.place))]):
        raise RefusalError("I have no rows left from that file. Send it again with `/hanoi-admin plan file:`.")
    return drafts


def add_course(connection: Connection, member: Member, rows: Sequence[PlanRow], now: datetime) -> int:
    """Add the exercises that the plan lacks, and count them."""
    guilds.lock_as_organiser(connection, member)
    plan = planned(connection, member.guild_id)
    if not (new := [row for row in rows if all(one.task != row.task for one in plan)]):
        raise RefusalError("The whole course is in the plan already.")
    if obstacle := why_not_added(new, plan):
        raise RefusalError(f"I added nothing, because {obstacle}. Remove some first.")
    return len(_insert_rows(connection, member, new, 0, now, state=State.PLANNED))


def _insert_rows(
    connection: Connection, member: Member, rows: Sequence[PlanRow], seed: int, now: datetime, **values: Any
) -> list[Challenge]:
    values |= {"guild_id": member.guild_id, "channel_id": 0, "opens_at": now, "closes_at": now, "ranked": True}
    return [
        challenges.insert(connection, row.task, seed, **values, **_words(row), place=place)
        for place, row in enumerate(rows, _last_place(connection, member) + 1)
    ]


def _words(puzzle: PlanRow | Challenge) -> dict[str, Any]:
    return {"title": puzzle.title, "text": puzzle.text, "difficulty": puzzle.difficulty}


def replacement(connection: Connection, member: Member, batch: int, *, repeat: bool) -> Replacement:
    """Work out what the drafts from a file would make of the plan.

    A file may be older than the latest posts, so what has gone out from the plan comes back only with `repeat`.
    """
    guilds.lock_as_organiser(connection, member)
    drafts = _drafts(connection, member, batch)
    plan = planned(connection, member.guild_id)
    if repeat:
        return Replacement(plan, drafts, [])
    gone_out = {puzzle.task for puzzle in _posted(connection, member.guild_id)} - {puzzle.task for puzzle in plan}
    arriving = [draft for draft in drafts if draft.task not in gone_out]
    posted = [draft for draft in drafts if draft.task in gone_out]
    return Replacement(plan, arriving, posted)


def replace(connection: Connection, member: Member, batch: int, shown: str, *, repeat: bool) -> bool:
    """Replace the plan, if that still does what was `shown`, which is a digest. Say whether it was replaced.

    A puzzle that stays keeps its row, and so it is still known who has seen its answer.
    """
    proposed = replacement(connection, member, batch, repeat=repeat)
    if proposed.digest != shown:
        return False
    staying = {puzzle.task: puzzle.id for puzzle in proposed.plan}
    for place, draft in enumerate(proposed.arriving, 1):
        key = staying.get(draft.task, draft.id)
        challenges.change(connection, key, **_words(draft), place=place, state=State.PLANNED, due_at=None, seed=0)
    copies = [draft for draft in proposed.arriving if draft.task in staying]
    unwanted = [*proposed.going, *proposed.posted, *copies]
    connection.execute(tables.challenges.delete().where(c.id.in_([puzzle.id for puzzle in unwanted])))
    return True


def add_draft(connection: Connection, member: Member, key: int) -> None:
    """Move a draft into the plan. One that was removed from the plan goes back to its place."""
    guilds.lock_as_organiser(connection, member)
    if (draft := challenges.get(connection, member.guild_id, key)).state is not State.DRAFT:
        raise RefusalError("That puzzle has been posted or planned already.")
    values = _waiting(connection, member, draft.task)
    values["place"] = func.coalesce(c.place, values["place"])
    challenges.change(connection, key, **values, host_id=None, due_at=None)


def add_generated(
    connection: Connection, member: Member, task: Task, difficulty: Difficulty, seed: int, now: datetime
) -> None:
    guilds.lock_as_organiser(connection, member)
    where = {"guild_id": member.guild_id, "channel_id": 0, "opens_at": now, "closes_at": now}
    challenges.insert(connection, task, seed, **where, **_waiting(connection, member, task), difficulty=difficulty)


def suggest(
    connection: Connection, supply: TaskSupply, member: Member, wanted: Wanted, now: datetime
) -> tuple[int, Task]:
    guilds.check_organiser(connection, member)
    return supply.take(wanted, challenges.history(connection, member.guild_id, now))


def _waiting(connection: Connection, member: Member, task: Task) -> dict[str, Any]:
    check_plannable(task, planned(connection, member.guild_id))
    return {"state": State.PLANNED, "place": _last_place(connection, member) + 1, "ranked": True}


def _last_place(connection: Connection, member: Member) -> int:
    return connection.scalar(select(func.max(c.place)).where(c.guild_id == member.guild_id)) or 0


def require(connection: Connection, member: Member, key: int) -> list[Challenge]:
    """Return the plan, if this member may change it and that puzzle is still in it."""
    guilds.lock_as_organiser(connection, member)
    plan = planned(connection, member.guild_id)
    if all(one.id != key for one in plan):
        raise RefusalError("That puzzle has left the plan: it was posted or removed. See `/hanoi-admin plan`.")
    return plan


def reveal(connection: Connection, member: Member, key: int, now: datetime) -> None:
    """Whoever sees an answer scores nothing on any planned question about that puzzle."""
    plan = require(connection, member, key)
    puzzle = next(one.task.puzzle for one in plan if one.id == key)
    if fingerprint(puzzle) in challenges.open_ranked(connection, member.guild_id, now):
        raise RefusalError("That puzzle is also an open ranked challenge or a duel, so I won't show its answer yet.")
    for one in plan:
        if one.task.puzzle == puzzle:
            challenges.make_friendly(connection, one.id, member.id)


def retitle(connection: Connection, member: Member, key: int, title: str | None) -> None:
    require(connection, member, key)
    challenges.change(connection, key, title=title)


def move(connection: Connection, member: Member, key: int, index: int) -> None:
    """Move a puzzle to a place, and not by a step, so that a double tap moves it once."""
    order = [one.id for one in require(connection, member, key) if one.id != key]
    order.insert(index, key)
    for place, one in enumerate(order, 1):
        challenges.change(connection, one, place=place)


def remove(connection: Connection, member: Member, key: int, now: datetime) -> int:
    """Make it a draft, so that this can be undone for a day. Give the place that it had, from 0."""
    place = [one.id for one in require(connection, member, key)].index(key)
    challenges.change(connection, key, state=State.DRAFT, due_at=now + challenges.DRAFT_LIFE)
    return place
