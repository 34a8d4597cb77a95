"""The schema. Any change here needs a migration; a test compares the two."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Column, Dialect, ForeignKey, Index, MetaData, Table, UniqueConstraint, false
from sqlalchemy.types import BigInteger, Boolean, Date, Integer, Text, TypeDecorator


class Instant(TypeDecorator[datetime]):
    """A moment as whole seconds since 1970, which every database stores alike."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else int(value.timestamp())

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else datetime.fromtimestamp(value, UTC)


def _guild(*, primary_key: bool = False) -> Column[int]:
    key = ForeignKey("guilds.id", ondelete="CASCADE")
    return Column("guild_id", BigInteger, key, primary_key=primary_key, nullable=False)


def _challenge(*, primary_key: bool = False) -> Column[int]:
    key = ForeignKey("challenges.id", ondelete="CASCADE")
    return Column("challenge_id", BigInteger, key, primary_key=primary_key, nullable=False)


def _meeting() -> Column[int]:
    key = ForeignKey("meetings.id", ondelete="CASCADE")
    return Column("meeting_id", BigInteger, key, primary_key=True, nullable=False)


def _required(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


metadata = MetaData()

guilds = Table(
    "guilds",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("organiser_role_id", BigInteger),
    Column("removed_at", Instant),
    Column("zone", Text),  # of the last schedule, since weeks keep to it when there is none
    Column("told_of_threads", Boolean),  # once a thread could not be made: whether an organiser has heard why
)

seasons = Table(
    "seasons",
    metadata,
    _guild(primary_key=True),
    Column("number", Integer, primary_key=True),  # from 1; attempts before the first season have 0
    _required("name", Text),
    _required("started_at", Instant),
    Column("started_by", BigInteger),  # the id of the interaction that began it; older records have none
)

schedules = Table(
    "schedules",
    metadata,
    _guild(primary_key=True),
    _required("channel_id", BigInteger),
    _required("minute", Integer),  # of the local day
    _required("zone", Text),
    _required("days", Text),  # digits, with Monday as 0
    Column("kind", Text),
    _required("difficulty", Text),
    Column("role_id", BigInteger),
    Column("paused", Text),
    _required("next_at", Instant),
    Column("until", Date),  # the last day with a puzzle
    Column("remind", Integer, nullable=False, server_default="0"),  # hours before a puzzle closes; 0 for none
    Column("is_off", Boolean, nullable=False, server_default=false()),  # its settings are kept
    Index("schedules_due", "next_at"),
)

challenges = Table(
    "challenges",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),  # random, so an old button never finds another's
    _guild(),
    _required("channel_id", BigInteger),
    Column("message_id", BigInteger),
    Column("number", Integer),
    Column("host_id", BigInteger),
    Column("day", Date),
    Column("title", Text),
    _required("kind", Text),
    _required("difficulty", Text),
    _required("seed", BigInteger),
    _required("start", Text),  # with `goal`, `matrix` and `weights`, the puzzle as `solver.model.codec` writes it
    _required("goal", Text),
    _required("matrix", Text),
    _required("step", Integer),
    _required("fingerprint", Text),
    _required("ranked", Boolean),
    _required("state", Text),
    _required("opens_at", Instant),
    _required("closes_at", Instant),
    Column("due_at", Instant),  # when the bot next has to do something about it
    _required("tries", Integer),  # how often it has begun to
    Column("season", Integer, nullable=False, server_default="0"),  # in which it opened
    Column("place", Integer),  # in the plan; it is kept, so that a puzzle that never went out can go back
    Column("duel", Text),  # how a duel stands. Its challenger is the host, and it has no number
    Column("opponent_id", BigInteger),
    Column("host_name", Text),  # in a duel, as a mention in an embed may show as a bare id
    Column("opponent_name", Text),
    Column("minutes", Integer),  # that a duel lasts
    Column("weights", Text, nullable=False, server_default=""),
    Column("text", Text),  # the exercise in its host's own words
    Column("closed_by", BigInteger),  # the id of the interaction that ended it early
    Column("import_id", BigInteger),  # shared by the drafts from one file, while they wait for the organiser's decision
    Column("meeting_id", BigInteger),  # of a round, which has no number
    UniqueConstraint("guild_id", "number", name="challenges_number"),
    UniqueConstraint("guild_id", "day", name="challenges_day"),
    Index("challenges_due", "due_at"),
    Index("challenges_host", "host_id"),
    Index("challenges_opponent", "opponent_id"),
    Index("challenges_state", "guild_id", "state"),
)

members = Table(
    "members",
    metadata,
    _guild(primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    _required("name", Text),
    Column("hidden", Boolean, nullable=False, server_default=false()),  # by their own choice
    Column("username", Text),
    Column("has_left", Boolean, nullable=False, server_default=false()),  # hidden by an organiser
    Index("members_user", "user_id"),
)

is_hidden = members.c.hidden | members.c.has_left

attempts = Table(
    "attempts",
    metadata,
    Column("source_id", BigInteger, primary_key=True, autoincrement=False),  # the interaction, or a game's message
    _guild(),
    _challenge(),
    _required("user_id", BigInteger),
    _required("number", Integer),  # among this member's attempts at the challenge
    _required("sequence", Integer),  # among everyone's
    _required("answer", Text),
    _required("grade", Text),
    _required("hints", Integer),
    _required("points", Integer),
    _required("season", Integer),
    _required("made_at", Instant),
    Column("gain", Integer, nullable=False, server_default="0"),  # by how much `points` beat the member's earlier best
    Column("cost", Text),  # in units, of a route that reaches the goal; as text, since it can pass 64 bits
    Column("mistakes", Text),  # their names with spaces between, once the challenge is tallied
    Column("arrival", BigInteger, nullable=False, server_default="0"),  # the interaction's id; 0 in older records
    UniqueConstraint("challenge_id", "user_id", "number", name="attempts_number"),
    Index("attempts_standings", "guild_id", "user_id", "season", "made_at", "gain"),
    Index("attempts_week", "guild_id", "made_at", "user_id", "gain"),
)

# The sum of `gain`, for each member who has made an attempt in the season, outside duels.
scores = Table(
    "scores",
    metadata,
    _guild(primary_key=True),
    Column("season", Integer, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    _required("points", Integer),
)

# Counts of members, made when a report first needs them. `mistakes` is a JSON object.
tallies = Table(
    "tallies",
    metadata,
    _challenge(primary_key=True),
    Column("season", Integer, primary_key=True),  # of the attempts
    _required("tried", Integer),
    _required("solved", Integer),
    _required("mistakes", Text),
)

hints = Table(
    "hints",
    metadata,
    _challenge(primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("position", Text, primary_key=True),
    Column("shown_in", BigInteger),  # the id of the reply that showed it, once one has
    Index("hints_user", "user_id"),
)

# Members for whom an open challenge is friendly, and hosts who were forgotten, by a hash in place of their id.
markers = Table("markers", metadata, _challenge(primary_key=True), Column("digest", Text, primary_key=True))


# Answers that have arrived and are not yet marked. Discord's ids rise with time, so `arrival` puts them in order.
inbox = Table(
    "inbox",
    metadata,
    Column("arrival", BigInteger, primary_key=True, autoincrement=False),
    _guild(),
    _challenge(),
    _required("source_id", BigInteger),
    _required("user_id", BigInteger),
    _required("name", Text),
    Column("username", Text),
    _required("answer", Text),
    Column("cost", Text),  # of a game
    _required("arrived_at", Instant),
    Column("set_aside", Boolean, nullable=False, server_default=false()),  # marking it failed, so nothing waits for it
)

# Members who have just been forgotten, by a hash of their id, so that a request still on its way is not stored.
erasures = Table(
    "erasures",
    metadata,
    Column("digest", Text, primary_key=True),
    _required("arrival", BigInteger),
    _required("made_at", Instant),
)


notices = Table(
    "notices",
    metadata,
    _guild(primary_key=True),
    Column("subject", BigInteger, primary_key=True),
    _required("channel_id", BigInteger),
    Column("due_at", Instant),  # none once it is sent or dropped
    _required("expires_at", Instant),
    _required("tries", Integer),
    Index("notices_due", "due_at"),
)

meetings = Table(
    "meetings",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    _guild(),
    _required("channel_id", BigInteger),
    _required("number", Integer),
    _required("season", Integer),  # in which it began
    Column("host_id", BigInteger),
    Column("topic", Text),  # none for the host's own rounds
    _required("rounds", Integer),
    _required("minutes", Integer),  # for each round
    _required("stage", Text),
    _required("round", Integer),  # the latest that was opened
    _required("started_at", Instant),
    _required("touched_at", Instant),
    # The rest is for posting.
    Column("due_at", Instant),
    _required("tries", Integer),
    Column("posts", Integer, nullable=False, server_default="0"),  # so far, which makes each one's nonce
    Column("shown", Text),  # the stage and the round of the latest message
    Column("message_id", BigInteger),
    Column("counted", Text),  # the count in that message
    Column("edited_at", Instant),
    Column("retired_message_id", BigInteger),  # the message before, while it still has buttons
    Column("retired_round", Integer),  # if that is a round's
    UniqueConstraint("guild_id", "number", name="meetings_number"),
    Index("meetings_due", "due_at"),
    Index("meetings_host", "host_id"),
)

meeting_rounds = Table(
    "meeting_rounds",
    metadata,
    _meeting(),
    Column("number", Integer, primary_key=True),
    _challenge(),
    _required("par", Text),  # the best cost, in units; as text, since it can pass 64 bits
    Column("opened_by", BigInteger),  # the id of the host's press, from which answers are timed
    Index("meeting_rounds_challenge", "challenge_id"),
)

meeting_members = Table(
    "meeting_members",
    metadata,
    _meeting(),
    Column("user_id", BigInteger, primary_key=True),
    _required("scores", Boolean),
    _required("joined_in", Integer),  # the round, or 0 for the lobby
    Index("meeting_members_user", "user_id"),
)

# An attempt at a duel or at a meeting's round is part of no season, report or record.
is_for_the_season = challenges.c.duel.is_(None) & challenges.c.meeting_id.is_(None)


# A member's practice, which belongs to no server.
skills = Table(
    "skills",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("kind", Text, primary_key=True),
    _required("served", Integer),
    Column("last_answer", Text),  # to the last puzzle served, so that the next can have another
    Column("level", Integer, nullable=False, server_default="0"),
    Column("run", Integer, nullable=False, server_default="0"),
    Column("is_placed", Boolean, nullable=False, server_default=false()),
)

drills = Table(
    "drills",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    _required("user_id", BigInteger),
    _required("kind", Text),
    _required("level", Integer),
    _required("seed", BigInteger),
    _required("again", Boolean),
    Column("due", Integer),  # for a missed one: at what count of puzzles served it comes back
    Index("drills_user", "user_id"),
)
