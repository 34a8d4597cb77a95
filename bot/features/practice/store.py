"""Skills, and the puzzles that are in hand or due to come back. They belong to a member, not to a server."""

from sqlalchemy import Connection, func, select

from bot.db import erasures
from bot.db.guilds import put
from bot.db.tables import drills, skills
from bot.features.practice.rules import RETURNS_AFTER, Choice, Missed, Outlook, Skill
from bot.tasks.kinds import KINDS
from bot.tasks.task import Kind

s, d = skills.c, drills.c


def outlook(connection: Connection, user_id: int, kind: Kind | None, level: int | None) -> Outlook:
    """Read what decides the next puzzle. With no kind, the kinds take turns. With a level, no missed one comes back."""
    served = _served(connection, user_id)
    last_answers = dict(connection.execute(select(s.kind, s.last_answer).where(s.user_id == user_id)).all())
    new_kind = kind or Kind.in_turn(served)
    if level is not None:
        return Outlook([], last_answers, new_kind, level)
    due = select(drills).where(d.user_id == user_id, d.due <= served).order_by(d.due)
    rows = connection.execute(due.where(d.kind == kind) if kind else due)
    missed = [Missed(row.id, Kind(row.kind), row.level, row.seed) for row in rows]
    skill, _ = _skill(connection, user_id, new_kind)
    return Outlook(missed, last_answers, new_kind, skill.level(KINDS[new_kind].levels))


def serve(connection: Connection, user_id: int, choice: Choice, request_id: int | None = None) -> None:
    """Make the chosen puzzle the one in hand. If the one before had come back and was skipped, it comes back again."""
    erasures.admit(connection, user_id, request_id)
    ticket = choice.ticket
    in_hand = (d.user_id == user_id) & d.due.is_(None)
    skipped = in_hand & d.again & (d.seed != choice.seed)  # a double tap chooses the same puzzle twice
    connection.execute(drills.update().where(skipped).values(due=_served(connection, user_id) + RETURNS_AFTER))
    connection.execute(drills.delete().where(in_hand))
    if choice.missed_id is not None:
        connection.execute(drills.delete().where(d.id == choice.missed_id))
    own = {"user_id": user_id, "kind": ticket.task.kind}
    skill, served = _skill(connection, user_id, ticket.task.kind)
    put(connection, skills, **own, **skill._asdict(), served=served + 1, last_answer=choice.answer)
    put(connection, drills, **own, id=ticket.id, level=ticket.level, seed=choice.seed, again=ticket.again)


def settle(connection: Connection, user_id: int, ticket_id: int, solved: bool | None) -> tuple[int, int] | None:
    """Note the first thing done about a puzzle: an answer, or with None a call for help.

    If that is rated, give the member's level before and after it.
    """
    erasures.admit(connection, user_id, None)  # after an erasure there is no puzzle in hand to settle
    pending = (d.id == ticket_id) & (d.user_id == user_id) & d.due.is_(None)
    if (drill := connection.execute(select(drills).where(pending)).first()) is None:
        return None
    comes_back = drills.update().where(pending).values(due=_served(connection, user_id) + RETURNS_AFTER)
    connection.execute(drills.delete().where(pending) if solved else comes_back)
    if solved is None or drill.again:
        return None
    (before, served), levels = _skill(connection, user_id, Kind(drill.kind)), KINDS[Kind(drill.kind)].levels
    after = before.after(drill.level, levels, solved=solved)
    put(connection, skills, user_id=user_id, kind=drill.kind, **after._asdict(), served=served)
    return before.level(levels), after.level(levels)


def _served(connection: Connection, user_id: int) -> int:
    return connection.scalar(select(func.sum(s.served)).where(s.user_id == user_id)) or 0


def profile(connection: Connection, _guild_id: int | None, user_id: int, own: bool) -> tuple[str, str] | None:
    rows = connection.execute(select(s.kind, s.rating, s.tries).where(s.user_id == user_id)).all()
    ratings = {Kind(kind): Skill(rating, tries) for kind, rating, tries in rows}
    practised = [(kind, rules.levels) for kind, rules in KINDS.items() if kind in ratings]
    levels = (f"{kind} {ratings[kind].level(most) + 1} of {most}" for kind, most in practised)
    return ("Practice levels, which only you see", " · ".join(levels)) if ratings and own else None


def erase(connection: Connection, user_id: int) -> None:
    for table in (skills, drills):
        connection.execute(table.delete().where(table.c.user_id == user_id))


def _skill(connection: Connection, user_id: int, kind: Kind) -> tuple[Skill, int]:
    row = connection.execute(select(s.rating, s.tries, s.served).where(s.user_id == user_id, s.kind == kind)).first()
    return (Skill(row.rating, row.tries), row.served) if row else (Skill(), 0)
