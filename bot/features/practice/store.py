"""Skills, and the puzzles that are in hand or due to come back. They belong to a member, not to a server."""

from itertools import count

from sqlalchemy import Connection, func, select

from bot.db import erasures
from bot.db.guilds import put
from bot.db.tables import drills, skills
from bot.features.practice.rules import RETURNS_AFTER, Skill, Ticket
from bot.study.kinds import KINDS, solution
from bot.study.tasks import Kind

s, d = skills.c, drills.c


def serve(
    connection: Connection,
    user_id: int,
    kind: Kind | None,
    seed: int,
    level: int | None = None,
    request_id: int | None = None,
) -> Ticket:
    """Give a missed puzzle that is due, or else a new one at the member's level. With no kind, the kinds take turns."""
    erasures.admit(connection, user_id, request_id)
    served, in_hand = _served(connection, user_id), (d.user_id == user_id) & d.due.is_(None)
    connection.execute(drills.update().where(in_hand, d.again).values(due=served + RETURNS_AFTER))  # it was skipped
    connection.execute(drills.delete().where(in_hand))
    last = dict(connection.execute(select(s.kind, s.last_answer).where(s.user_id == user_id)).all())
    due = select(drills).where(d.user_id == user_id, d.due <= served).order_by(d.due)
    for missed in connection.execute(due.where(d.kind == kind) if kind else due).all() if level is None else ():
        task = KINDS[Kind(missed.kind)].practise(missed.level, missed.seed)
        if solution(task) != last.get(task.kind):
            connection.execute(drills.delete().where(d.id == missed.id))
            return _hand_out(connection, user_id, Ticket(seed, task, missed.level, True), missed.seed)
    rules = KINDS[kind or Kind.in_turn(served)]
    if level is None:
        level = _skill(connection, user_id, rules.name)[0].level(rules.levels)
    new = next(one for one in count(seed) if solution(rules.practise(level, one)) != last.get(rules.name))
    return _hand_out(connection, user_id, Ticket(seed, rules.practise(level, new), level, False), new)


def _hand_out(connection: Connection, user_id: int, ticket: Ticket, seed: int) -> Ticket:
    own = {"user_id": user_id, "kind": ticket.task.kind}
    skill, served = _skill(connection, user_id, ticket.task.kind)
    put(connection, skills, **own, **skill._asdict(), served=served + 1, last_answer=solution(ticket.task))
    put(connection, drills, **own, id=ticket.id, level=ticket.level, seed=seed, again=ticket.again)
    return ticket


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
