"""Getting a parsed reply: from the cache, or from the network within the limits."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import urlsplit

from webmine.errors import AbsentError, SourceError
from webmine.settings import Settings
from webmine.sources.http.cache import ReplyCache
from webmine.sources.http.limits import Clock, Gate, Limit
from webmine.sources.http.request import QueryRefusedError, Reply, Request, TryAgainError
from webmine.sources.sites import host_of

if TYPE_CHECKING:
    from webmine.sources.http.client import Client

T = TypeVar("T")
MOST_REDIRECTS = 5
_ATTEMPTS = 3
_MALFORMED = (KeyError, TypeError, AttributeError, IndexError, ValueError)
log = logging.getLogger(__name__)


class Fetcher:
    def __init__(
        self, settings: Settings, cache: str | Path | None = None, max_requests: int | None = None
    ) -> None:
        self.settings, self.cache, self.clock = settings, ReplyCache(cache, settings), Clock()
        self.sent: Counter[str] = Counter()
        self.replayed = 0
        self._allowance = self._most = float("inf") if max_requests is None else max_requests
        self._client: Client | None = None
        self._gates: dict[str, Gate] = {}
        self._running: dict[str, asyncio.Task[Reply]] = {}

    async def close(self) -> None:
        running = list(self._running.values())
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
        if self._client:
            await self._client.close()
        self.cache.close()
        if self.sent or self.replayed:
            each = ", ".join(f"{source} {count}" for source, count in sorted(self.sent.items()))
            log.info(
                "requests sent: %d%s; answered from the cache: %d",
                self.sent.total(),
                each and f" ({each})",
                self.replayed,
            )

    def limit(self, default: Limit) -> Limit:
        """As the user's settings adjust it."""
        limits = self.settings.limits
        return default.adjusted(
            limits.get(default.bucket) or limits.get(default.bucket.rpartition(":")[0], {})
        )

    def days_fresh(self, most: float | None = None) -> float:
        return (
            float("inf")
            if self.settings.offline
            else min(self.settings.cache_days, most or float("inf"))
        )

    def replay(self, line: str, parse: Callable[[Reply], T], days: float | None = None) -> T:
        """From the cache, where a miss raises `AbsentError`. Offline, age does not matter."""
        reply = self.cache.get(line, self.days_fresh(days))
        if reply is None:
            raise AbsentError("not in the cache")
        answer = _understood(parse, reply)
        self.replayed += 1
        return answer

    async def fetch(
        self, request: Request, parse: Callable[[Reply], T], days: float | None = None
    ) -> T:
        """`parse` raises `SourceError` for a reply that is no answer, and then nothing is kept."""
        try:
            if not request.storable:
                raise AbsentError("its replies are never stored")
            return self.replay(request.line, parse, days)
        except (AbsentError, SourceError):
            if self.settings.offline:
                raise
        if request.line not in self._running:
            task = self._running[request.line] = asyncio.create_task(self._live(request, parse))
            task.add_done_callback(lambda done: self._finished(request.line, done))
        return _understood(parse, await asyncio.shield(self._running[request.line]))

    def _finished(self, line: str, task: asyncio.Task[Reply]) -> None:
        del self._running[line]
        if not task.cancelled():
            task.exception()  # seen, even if everyone who waited for it has gone

    async def _live(self, request: Request, parse: Callable[[Reply], object]) -> Reply:
        import tenacity

        from webmine.sources.http.client import UnreachableError

        limit = self.limit(request.limit)
        if limit.bucket not in self._gates or self._gates[limit.bucket].limit != limit:
            self._gates[limit.bucket] = Gate(limit, self.clock)
        gate = self._gates[limit.bucket]

        async def attempt() -> Reply:
            try:
                reply = await self._follow(request, gate)
                _understood(parse, reply)
            except TryAgainError as error:
                if error.seconds:
                    gate.pause(error.seconds)
                raise
            return reply

        retrying = tenacity.AsyncRetrying(
            sleep=self.clock.sleep,
            retry=tenacity.retry_if_exception_type(TryAgainError),
            stop=tenacity.stop_after_attempt(1 if request.untrusted else _ATTEMPTS),
            wait=tenacity.wait_exponential(0.3) + tenacity.wait_random(0, 0.2),
            reraise=True,
        )
        try:
            reply: Reply = await retrying(attempt)
        except SourceError as error:
            if not isinstance(error, QueryRefusedError):
                gate.failed(str(error), isinstance(error, UnreachableError))
            raise
        gate.succeeded()
        if request.storable:
            self.cache.put(request.source, {request.line: reply})
        return reply

    async def _follow(self, request: Request, gate: Gate) -> Reply:
        """A service may redirect within its own host. Anywhere else, its key would go along."""
        for _ in range(MOST_REDIRECTS + 1):
            reply = await self._send(request, gate)
            if not reply.location or request.untrusted:
                return reply
            old, new = urlsplit(request.url), urlsplit(reply.location)
            moved = host_of(reply.location) != host_of(request.url)
            if moved or new.scheme not in (old.scheme, "https"):
                raise SourceError(f"redirects to {new.hostname}; if that is right, use its address")
            url = new._replace(netloc=old.netloc).geturl()
            request = replace(request, url=url, parameters={}, hints={})
        raise SourceError("redirects in a loop")

    async def _send(self, request: Request, gate: Gate) -> Reply:
        from webmine.sources.http.client import Client

        self._client = self._client or Client(self.settings)
        if self._allowance < 1:
            raise QueryRefusedError(f"stopped at --max-requests {self._most}")
        self._allowance -= 1
        async with gate.turn() as stamp:

            def sending() -> None:
                stamp()
                self.sent[request.source] += 1

            return await self._client.send(request, sending)


def _understood(parse: Callable[[Reply], T], reply: Reply) -> T:
    try:
        return parse(reply)
    except _MALFORMED:
        raise SourceError("sent a reply in an unexpected shape") from None
