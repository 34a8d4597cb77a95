"""Start the installed bot as real processes against the stand-in, and use it as people would."""

import asyncio
import os
import signal
import sys
from dataclasses import dataclass
from pathlib import Path

from tests.process import payloads
from tests.process.stand_in import Exchange, StandIn
from tests.support import limits

_SETTINGS = ("DISCORD_TOKEN", "DISCORD_GUILD_ID", "DATABASE_URL", "SHARD_COUNT", "SHARD_IDS", "LOG_LEVEL")
_SETTINGS += ("MONITOR_ADDRESS", "WORKERS", "SECONDS_BETWEEN_STARTS", "RUN_PYTHON")
_OPTION_TYPES = {bool: 5, int: 4, str: 3}
PYTHON = os.environ.get("HANOI_TEST_PYTHON", sys.executable)  # another install of the bot, such as a wheel
HERE = object()  # as the value of an option: the server's one channel


@dataclass(frozen=True)
class Person:
    number: int = 0
    guild: int = 0  # an index into the stand-in's servers
    admin: bool = False

    @property
    def name(self):
        return f"Member {self.number}"


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes


@dataclass
class Reply:
    message: dict | None
    exchange: Exchange | None = None

    @property
    def text(self):
        return limits.text_of(self.message)

    @property
    def private(self):
        return bool(self.message["flags"] & payloads.EPHEMERAL)


async def until(condition, seconds=40):
    """Wait for something to come true; the limit is only there to end a test that has failed."""
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


class Rig:
    def __init__(self, folder, *, module="bot", guilds=2, python=PYTHON, **env):
        self.folder, self.module, self.python = Path(folder), module, python
        self.discord = StandIn(guilds)
        self.processes, self.patience = [], 40
        self.env = {name: value for name, value in os.environ.items() if name not in _SETTINGS}
        self.env |= {"DISCORD_TOKEN": "stand-in-token", "XDG_DATA_HOME": str(folder), "HOME": str(folder)}
        self.env |= {"DATABASE_URL": f"sqlite:///{folder}/hanoi.db", **env}

    async def __aenter__(self):
        await self.discord.start()
        return self

    async def __aexit__(self, *_):
        await self.stop(signal.SIGKILL)
        await self.discord.stop()

    @property
    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    async def launch(self, stdin=asyncio.subprocess.DEVNULL, **env):
        with (self.folder / "log").open("ab") as log:
            command = (self.python, Path(__file__).with_name("launch.py"), str(self.discord.port), self.module)
            options = {"cwd": self.folder, "env": self.env | env, "start_new_session": True}
            process = await asyncio.create_subprocess_exec(*command, stdin=stdin, stdout=log, stderr=log, **options)
        self.processes.append(process)
        return process

    async def start(self, *envs):
        """Start a process for each set of extra settings, all at once, and wait until they are connected."""
        wanted = len(self.discord.gateway.sessions) + len(envs := envs or [{}])
        started = [await self.launch(**env) for env in envs]
        await until(lambda: len(self.discord.gateway.sessions) >= wanted or any(p.returncode for p in started))
        assert not any(process.returncode for process in started), self.log

    async def stop(self, how=signal.SIGTERM):
        """Signal every process, and return their exit statuses."""
        for process in self.processes:
            if process.returncode is None:
                process.send_signal(how)
        statuses = [await asyncio.wait_for(process.wait(), 30) for process in self.processes]
        self.processes.clear()
        await until(lambda: not self.discord.gateway.sockets)
        return statuses

    async def restart(self):
        await self.stop(signal.SIGKILL)
        await self.start()

    async def slash(self, path, who=Person(), /, **values):
        top, name = path.split()
        channel = payloads.channel(self.discord.guild_ids[who.guild])
        options, resolved = [], {"channels": {channel["id"]: channel}, "attachments": {}}
        for key, value in values.items():
            if isinstance(value, Person):
                user = payloads.user(payloads.fixed_id(5000 + value.number), value.name)
                resolved |= {"users": {user["id"]: user}, "members": {user["id"]: payloads.member(user)}}
                options.append({"name": key, "type": 6, "value": user["id"]})
            elif value is HERE:
                options.append({"name": key, "type": 7, "value": channel["id"]})
            elif isinstance(value, Upload):
                file = self.discord.hold(value.name, value.data)
                resolved["attachments"][file["id"]] = file
                options.append({"name": key, "type": 11, "value": file["id"]})
            else:
                options.append({"name": key, "type": _OPTION_TYPES[type(value)], "value": value})
        data = {"id": "1", "name": top, "type": 1, "options": [{"name": name, "type": 1, "options": options}]}
        return await self._interact(2, data | {"resolved": resolved}, who)

    async def press(self, reply, label, who=Person()):
        buttons = (part for part in limits.components(reply.message) if not part.get("disabled"))
        (button,) = (part for part in buttons if part.get("label", "").startswith(label))
        return await self._interact(3, {"component_type": 2, "custom_id": button["custom_id"]}, who, reply.message)

    async def submit(self, reply, text, who=Person()):
        """Type into a modal's first box, and leave the others as they are."""
        boxes = [part for part in limits.components(reply.exchange.modal) if part["type"] == 4]
        rows = [{"type": 18, "component": box | {"value": text} if box is boxes[0] else box} for box in boxes]
        data = {"custom_id": reply.exchange.modal["custom_id"], "components": rows}
        return await self._interact(5, data, who, reply.exchange.payload.get("message"))

    async def _interact(self, kind, data, who, source=None):
        guild_id = self.discord.guild_ids[who.guild]
        payload = payloads.interaction(kind, data, who, guild_id, source)
        exchange = self.discord.exchanges[payload["token"]] = Exchange(payload)
        await self.discord.gateway.dispatch("INTERACTION_CREATE", payload, guild_id)
        await asyncio.wait_for(exchange.done.wait(), self.patience)
        return Reply(exchange.message and dict(exchange.message), exchange)
