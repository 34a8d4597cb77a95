"""A duel's own buttons. `key` is its id."""

from bot.core.triggers import Key, Trigger


class Respond(Trigger, name="duel"):
    accept: bool
    key: Key


class Resign(Trigger, name="resign"):
    key: Key
    sure: bool = False


class Rematch(Trigger, name="rematch"):
    key: Key
