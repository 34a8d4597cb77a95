"""The permissions that the bot needs in a channel."""

from bot.core import channels, members


def test_posting_in_a_voice_channels_chat_needs_connect():
    assert channels.missing_permissions(members.PERMISSIONS) == ""
    assert channels.missing_permissions(members.PERMISSIONS, in_voice=True) == "Connect"
