"""Someone acting in a server, and whether they may organise it."""

from dataclasses import dataclass

from bot.errors import RefusalError


@dataclass(frozen=True, slots=True)
class Member:
    """A person in one server, as an interaction describes them."""

    guild_id: int
    id: int
    name: str
    manager: bool = False  # they have Manage Server
    role_ids: frozenset[int] = frozenset()
    username: str | None = None
    request_id: int | None = None  # of the interaction in which they ask; Discord's ids rise with time

    def organises(self, organiser_role: int | None) -> bool:
        return self.manager or organiser_role in self.role_ids

    def require_organiser(self, organiser_role: int | None) -> None:
        if not self.organises(organiser_role):
            raise RefusalError("That is for organisers: members with Manage Server, or with the organisers' role.")

    def require_manager(self) -> None:
        if not self.manager:
            raise RefusalError("Only someone with Manage Server can name the organisers.")
