"""Who is in a server: the member who asks, and the bot itself, which can be installed there without joining."""

import discord

from bot.core.replies import Interaction
from bot.errors import RefusalError
from bot.tasks.members import Member

NEEDED_TO_POST = ("view_channel", "send_messages", "embed_links", "read_message_history")
_ALSO_WANTED = ("send_messages_in_threads", "attach_files", "create_public_threads")
PERMISSIONS = discord.Permissions(**dict.fromkeys((*NEEDED_TO_POST, *_ALSO_WANTED), True))


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


def bot_not_in_guild_error(interaction: Interaction) -> RefusalError | None:
    """An install without the `bot` scope has the commands, but nobody in the server to post with."""
    client = interaction.client
    if not (interaction.guild_id and interaction.is_guild_integration() and client.is_ready()):
        return None
    if client.get_guild(interaction.guild_id):
        return None
    return RefusalError(
        "My commands are installed here, but I am not a member of the server, so I cannot post. Someone with "
        f"Manage Server can add me, with the `bot` scope: {invite_link(interaction.application_id)}"
    )


def is_by_user_install(interaction: Interaction) -> bool:
    """Say whether the member brought the bot along, to a place that has not added it."""
    return interaction.is_user_integration() and not interaction.is_guild_integration()


def member_of(interaction: Interaction) -> Member:
    user = interaction.user
    if not isinstance(user, discord.Member):
        raise RefusalError("That needs a server, since scores belong to one. `/hanoi play` works here.")
    if is_by_user_install(interaction):
        raise RefusalError("That needs me to be added to this server. Ask someone with Manage Server.")
    roles = frozenset(role.id for role in user.roles)
    manager = interaction.permissions.manage_guild
    return Member(user.guild.id, user.id, user.display_name, manager, roles, user.name, request_id=interaction.id)
