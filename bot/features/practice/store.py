"""Skills, and the puzzles that are in hand or due to come back. They belong to a member, not to a server."""

from sqlalchemy import Connection, func, select

from bot.db import erasures
from bot.db.guilds import put
from bot.db.tables import drills, skills
from bot.features.practice.rules import RETURNS_AFTER, Choice, LevelChange, Missed, Outlook, Skill
from bot.tasks.kinds import KINDS
from bot.tasks.task import Kind


def outlook(connection: Connection, user_id: int, kind: Kind | None, level: int | None) -> Outlook:
    """Read what decides the next puzzle. With no kind, the kinds take turns. With a level, no missed one comes back."""
    new_kind = kind or Kind.in_turn(_served(connection, user_id))
    last_answer = connection.scalar(
        select(skills.c.last_answer).where(skills.c.user_id == user_id, skills.c.kind == new_kind)
    )
    if level is not None:
        return Outlook(None, last_answer, new_kind, level)
    skill = _skill(connection, user_id, new_kind)
    return Outlook(_first_due(connection, user_id, kind), last_answer, new_kind, skill.level)


def _first_due(connection: Connection, user_id: int, kind: Kind | None) -> Missed | None:
    due = select(drills).where(drills.c.user_id == user_id, drills.c.due <= _served(connection, user_id))
    if kind:
        due = due.where(drills.c.kind == kind)
    row = connection.execute(due.order_by(drills.c.due)).first()
    return Missed(row.id, Kind(row.kind), row.level, row.seed) if row else None


def serve(connection: Connection, user_id: int, choice: Choice, request_id: int | None = None) -> None:
    """Make the chosen puzzle the one in hand. If the one before had come back and was skipped, it comes back again.

    A member who asks for a new puzzle above their level, as at the end of a lesson, goes on from that level.
    """
    erasures.admit(connection, user_id, request_id)
    ticket = choice.ticket
    kind = ticket.task.kind
    in_hand = (drills.c.user_id == user_id) & drills.c.due.is_(None)
    skipped = in_hand & drills.c.again & (drills.c.seed != choice.seed)  # a double tap chooses the same puzzle twice
    connection.execute(drills.update().where(skipped).values(due=_served(connection, user_id) + RETURNS_AFTER))
    connection.execute(drills.delete().where(in_hand))
    if choice.missed_id is not None:
        connection.execute(drills.delete().where(drills.c.id == choice.missed_id))
    skill = _skill(connection, user_id, kind)
    if ticket.level > skill.level and not ticket.again:
        skill = skill._replace(level=ticket.level, run=0)
    served = _served(connection, user_id, kind) + 1
    owner = {"user_id": user_id, "kind": kind}
    put(connection, skills, **owner, **skill._asdict(), served=served, last_answer=choice.answer)
    put(connection, drills, **owner, id=ticket.id, level=ticket.level, seed=choice.seed, again=ticket.again)


def settle(connection: Connection, user_id: int, ticket_id: int, solved: bool | None) -> LevelChange | None:
    """Note the first thing done about a puzzle: an answer, or with None a call for help.

    If that is rated, give the member's level before and after it.
    """
    erasures.admit(connection, user_id, None)  # after an erasure there is no puzzle in hand to settle
    in_hand = (drills.c.id == ticket_id) & (drills.c.user_id == user_id) & drills.c.due.is_(None)
    drill = connection.execute(select(drills).where(in_hand)).first()
    if drill is None:
        return None
    if solved:
        connection.execute(drills.delete().where(in_hand))
    else:
        connection.execute(drills.update().where(in_hand).values(due=_served(connection, user_id) + RETURNS_AFTER))
    kind = Kind(drill.kind)
    before = _skill(connection, user_id, kind)
    if solved is None or drill.again or drill.level != before.level:
        return None
    after = before.after_a_right_answer(KINDS[kind].levels) if solved else before.after_a_miss()
    own_skill = (skills.c.user_id == user_id) & (skills.c.kind == kind)
    connection.execute(skills.update().where(own_skill).values(after._asdict()))
    return LevelChange(before.level, after.level)


def profile(connection: Connection, _guild_id: int | None, user_id: int, own: bool) -> tuple[str, str] | None:
    practised = _skills(connection, user_id) if own else {}
    if not practised:
        return None
    levels = [
        f"{kind} {practised[kind].level + 1} of {rules.levels}" for kind, rules in KINDS.items() if kind in practised
    ]
    return "Practice levels, which only you see", " · ".join(levels)


def erase(connection: Connection, user_id: int) -> None:
    for table in (skills, drills):
        connection.execute(table.delete().where(table.c.user_id == user_id))


def _served(connection: Connection, user_id: int, kind: Kind | None = None) -> int:
    """Count the puzzles that a member has been given: of one kind, or of all."""
    total = select(func.sum(skills.c.served)).where(skills.c.user_id == user_id)
    if kind:
        total = total.where(skills.c.kind == kind)
    return connection.scalar(total) or 0


def _skill(connection: Connection, user_id: int, kind: Kind) -> Skill:
    return _skills(connection, user_id).get(kind, Skill())


def _skills(connection: Connection, user_id: int) -> dict[Kind, Skill]:
    """Read a member's skill at each kind that they have practised."""
    found = {}
    for row in connection.execute(select(skills).where(skills.c.user_id == user_id)):
        kind = Kind(row.kind)
        found[kind] = Skill(min(row.level, KINDS[kind].levels - 1), row.run, row.is_placed)
    return found
