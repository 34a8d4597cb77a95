"""The real bot in simcord, with one server, used as members would use it."""

import re
from datetime import UTC, datetime, timedelta

import discord

from bot.app.client import HanoiBot
from bot.app.settings import Settings
from bot.db.engines import read_url
from bot.group.posting.publisher import POLL_SECONDS
from tests.support import limits


class Seen:
    """A message as it stands now, or an open modal. Looking at a message checks it against Discord's limits."""

    def __init__(self, world, handle, result=None):
        self.world, self.handle, self.result = world, handle, result
        if handle:
            assert not list(limits.faults_in(self.raw, self.files))
            assert not limits.too_wide(self.raw)

    @property
    def stored(self):
        return self.world.env.backend.get_message(self.world.channel_of(self.handle), self.handle.id)

    @property
    def raw(self):
        return {key: getattr(self.stored, key) for key in ("content", "embeds", "components")}

    @property
    def embed(self):
        return discord.Embed.from_dict(self.stored.embeds[0])

    @property
    def title(self):
        return self.embed.title

    @property
    def text(self):
        return limits.text_of(self.raw)

    @property
    def private(self):
        return self.stored.is_ephemeral

    @property
    def files(self):
        return {file["filename"]: self.world.env.backend.cdn.get(file["url"]) for file in self.stored.attachments}

    @property
    def buttons(self):
        return {part["label"]: part for part in limits.components(self.raw) if part["type"] == 2}

    @property
    def enabled(self):
        return [label for label, button in self.buttons.items() if not button.get("disabled")]

    @property
    def move_lines(self):
        return [line for line in (self.embed.description or "").splitlines() if re.search("[A-H] → [A-H]", line)]

    @property
    def boxes(self):
        parts = limits.components(self.result.modal)
        return {part["custom_id"]: part.get("value") or "" for part in parts if part["type"] == 4}


class World:
    def __init__(self, folder, url):
        self.settings = Settings(token="test", data_folder=folder, database_url=read_url(url), shard_count=1, workers=1)
        self.now = datetime(2027, 3, 22, 8, tzinfo=UTC)  # a Monday; Europe's clocks go forward that Sunday
        self.crashes = 0  # how many commands the test expects to reach the tree's `on_error`
        self.bot = self._new_bot()

    def _new_bot(self):
        return HanoiBot(self.settings, lambda: self.now)

    async def furnish(self, env):
        self.env = env
        self.guild, self.channel, self.host, self.members = self.server("Study group")
        self.me, self.other = self.members[:2]
        await env.settle()

    def server(self, name):
        guild = self.env.create_guild(name)
        channel = guild.create_text_channel("hanoi")
        staff = guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
        host = guild.add_member(self.env.create_user("host"), roles=[staff])
        return guild, channel, host, [guild.add_member(self.env.create_user(f"student{n}")) for n in range(1, 6)]

    def channel_of(self, handle):
        return handle.channel.id if isinstance(handle, discord.Message) else handle.channel_id

    async def stop(self):
        await self.bot.finish_work()
        await self.bot.database.aclose()

    async def restart(self, **outage):
        await self.stop()
        self.now += timedelta(**outage)
        self.bot = self._new_bot()
        await self.env.restart_bot(self.bot)

    async def wait(self, **span):
        """Move the bot's clock, and let its scheduler look round once."""
        self.now += timedelta(**span)
        await self.env.advance_time(POLL_SECONDS + 1)
        await self.env.settle()

    async def slash(self, name, who=None, where=None, /, **options):
        return self.seen(await (who or self.me).slash(where or self.channel, name, **options))

    async def press(self, seen, label, who=None):
        (full,) = [one for one in seen.buttons if one == label] or [b for b in seen.buttons if b.startswith(label)]
        return self.seen(await (who or self.me).click(seen.handle, label=full))

    async def submit(self, seen, who=None, **texts):
        return self.seen(await (who or self.me).submit_modal(seen.result, seen.boxes | texts))

    async def challenge(self, who=None, /, **options):
        return await self.slash("hanoi challenge", who or self.host, **options)

    async def end(self, post):
        """Press End now as the organiser, and again if the bot asks."""
        reply = await self.press(post, "End now", self.host)
        return await self.press(reply, "End now", self.host) if "End now" in reply.buttons else reply

    async def answer(self, post, text, who=None):
        return await self.submit(await self.press(post, "Answer", who), who, answer=text)

    async def board(self, who=None, where=None, **options):
        """The leaderboard's first page, as (rank, name, points)."""
        text = (await self.slash("hanoi leaderboard", who, where, **options)).embed.description
        return [(int(rank), name, int(won)) for rank, name, won in re.findall(r"`#(\d+) *` (.+) · \*\*(\d+)", text)]

    def seen(self, result):
        assert result.acknowledged
        message = (result.followups or [result.response])[-1]
        assert result.modal or not message.flags.loading
        return Seen(self, message, result)

    def posts(self, channel=None):
        """The public messages in a channel, oldest first, but for Discord's own notes of new threads."""
        history = (channel or self.channel).history()
        return [Seen(self, message) for message in history if not (message.flags.ephemeral or message.is_system())]
