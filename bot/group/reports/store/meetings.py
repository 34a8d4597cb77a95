"""The export's sheet of meetings."""

from collections.abc import Iterator

from sqlalchemy import Connection, select

from bot.db.tables import meetings, members
from bot.group.meetings import rules
from bot.group.meetings.store import results
from bot.group.meetings.store.meetings import meeting_from

HEADER = ["meeting", "time", "topic", "rounds", "user_id", "username", "name", "answered", "right", "points", "place"]


def rows_by_meeting(connection: Connection, guild_id: int, season: int | None) -> Iterator[list[list[object]]]:
    """Give a row for each member of each meeting. Only rounds that are over count."""
    people = connection.execute(select(members.c.user_id, members.c.username).where(members.c.guild_id == guild_id))
    usernames = {person.user_id: person.username for person in people}
    query = select(meetings).where(meetings.c.guild_id == guild_id).order_by(meetings.c.number)
    if season is not None:
        query = query.where(meetings.c.season == season)
    for row in connection.execute(query).all():
        meeting = meeting_from(row)
        record = results.record(connection, meeting)
        about = [meeting.number, meeting.started_at, meeting.topic or "own", len(record.played)]
        places = {place.person.user_id: place for place in rules.standings(record.people, record.played)}
        yield [
            [*about, person.user_id, usernames[person.user_id], person.name, *_score(places.get(person.user_id))]
            for person in record.people
        ]


def _score(place: rules.Place | None) -> list[object]:
    """Give the last four cells. They are empty for a member who does not score, and no points earn no place."""
    if place is None:
        return [None] * 4
    return [place.answered, place.right, place.points, place.rank if place.points else None]
