"""`/healthz` and `/metrics`, for whoever hosts the bot."""

import asyncio
import contextlib
import errno
import math
import re
import time
from collections.abc import AsyncIterator

import aiohttp
from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from sqlalchemy import select

from bot.app import features
from bot.app.client import HanoiBot
from bot.db.database import BusyError, UnavailableError
from bot.db.tables import guilds
from bot.errors import SettingError, StartError
from bot.group.challenges.store import inbox

_TIMEOUT_SECONDS = 2
_TICK = 0.25  # seconds
_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3)
_CALLBACK = re.compile(r"/interactions/(?P<id>\d+)/[^/]+/callback$")


class Monitor:
    """Serves the bot's health and its metrics.

    `trace` must be the one that the bot was made with: it is how an acknowledgement is seen.
    """

    def __init__(self, bot: HanoiBot, trace: aiohttp.TraceConfig) -> None:
        self._bot = bot
        self._registry = own = CollectorRegistry()
        requests = Counter("hanoi_requests", "Commands, buttons and modals", ["command", "outcome"], registry=own)
        meaning = "From receipt to the first response"
        self._acknowledged = Histogram("hanoi_acknowledge_seconds", meaning, buckets=_BUCKETS, registry=own)
        self._delay = Histogram("hanoi_loop_delay_seconds", "How late a timer fires", buckets=_BUCKETS, registry=own)
        self._latency = Gauge("hanoi_gateway_latency_seconds", "The mean of the shards' heartbeats", registry=own)
        self._waiting = Gauge("hanoi_posts_waiting", "Posts and edits that are due", registry=own)
        self._oldest = Gauge("hanoi_oldest_post_age_seconds", "How long the oldest has been due", registry=own)
        self._set_aside = Gauge("hanoi_answers_set_aside", "Answers that could not be marked", registry=own)
        self._healthy = Gauge("hanoi_healthy", "1 while /healthz gives 200, and otherwise 0", registry=own)
        for name in features.request_names():  # `increase()` cannot see a series' first burst unless it began at 0
            for outcome in ("ok", "failed", "too late"):
                requests.labels(name, outcome)
        bot.tree.on_finished = lambda name, outcome: requests.labels(name, outcome).inc()
        trace.on_request_end.append(self._request_ended)

    @contextlib.asynccontextmanager
    async def serving(self, host: str, port: int) -> AsyncIterator[None]:
        app = web.Application()
        app.add_routes([web.get("/healthz", self._health), web.get("/metrics", self._metrics)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        watching = asyncio.create_task(self._watch_the_loop())
        try:
            try:
                await web.TCPSite(runner, host, port).start()
            except OSError as error:
                may_pass = error.errno in (errno.EADDRINUSE, errno.EADDRNOTAVAIL)  # so a supervisor should try again
                failure = StartError if may_pass else SettingError
                raise failure(f"MONITOR_ADDRESS cannot be listened on: {error.strerror}.") from None
            yield
        finally:
            watching.cancel()
            await runner.cleanup()

    async def _health(self, _request: web.Request) -> web.Response:
        faults = [fault async for fault in self._faults()]
        return web.Response(text="\n".join(faults or ["ok"]) + "\n", status=503 if faults else 200)

    async def _faults(self) -> AsyncIterator[str]:
        """Give a sentence for each thing that is wrong."""
        bot = self._bot
        if not bot.is_ready():
            yield "The bot is starting, and its shards are not connected yet."
            return
        for number, shard in bot.shards.items():
            if shard.is_closed():
                yield f"Shard {number} is not connected to the gateway."
        try:  # as a write, since a locked SQLite file can still be read
            database = bot.database.with_timeout(_TIMEOUT_SECONDS)
            await database.write(lambda connection: connection.scalar(select(guilds).limit(1)))
        except BusyError:
            pass
        except UnavailableError:
            yield "The database is not answering."
        if not await bot.services.marker.can_run():
            yield "No worker process can run a job."
        if not bot.publisher.is_making_rounds():
            yield "The publisher is not making its rounds."

    async def _metrics(self, _request: web.Request) -> web.Response:
        self._latency.set(self._bot.latency if math.isfinite(self._bot.latency) else math.nan)
        faults = [fault async for fault in self._faults()]
        self._healthy.set(0 if faults else 1)
        count = oldest = set_aside = math.nan  # unknown, unless the database answers
        with contextlib.suppress(UnavailableError):
            if self._bot.is_ready():
                ages = await self._bot.publisher.backlog(_TIMEOUT_SECONDS)
                count = len(ages)
                oldest = max(ages, default=0)
                set_aside = await self._bot.database.with_timeout(_TIMEOUT_SECONDS).read(inbox.count_set_aside)
        self._waiting.set(count)
        self._oldest.set(oldest)
        self._set_aside.set(set_aside)
        return web.Response(body=generate_latest(self._registry), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def _request_ended(self, _session: object, _context: object, ended: aiohttp.TraceRequestEndParams) -> None:
        """Time the first response to an interaction."""
        callback = _CALLBACK.search(ended.url.path)
        if callback is None or ended.response.status >= 500:
            return
        if received_at := self._bot.tree.received.get(int(callback["id"])):
            self._acknowledged.observe(time.perf_counter() - received_at)

    async def _watch_the_loop(self) -> None:
        while True:
            due = time.monotonic() + _TICK
            await asyncio.sleep(_TICK)
            self._delay.observe(max(0, time.monotonic() - due))
