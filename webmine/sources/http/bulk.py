"""Asking for many names in one request."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from datetime import date
from itertools import accumulate
from typing import Generic, TypeVar
from urllib.parse import quote_plus

from webmine.errors import AbsentError, SourceError
from webmine.sources.http.fetcher import Fetcher
from webmine.sources.http.request import Reply, shaped

T = TypeVar("T")
_LONGEST_LIST = 6000  # bytes in an address: servers refuse one of over 8,000 in all


class Bulk(Generic[T]):
    """Each item is cached alone, so that any later mix of names can reuse it."""

    def __init__(
        self,
        fetcher: Fetcher,
        source: str,
        label: str,
        size: int,
        shape: type[T],
        fetch: Callable[[list[str]], Awaitable[Mapping[str, T]]],
    ) -> None:
        self._fetcher, self._source, self._label = fetcher, source, label
        self._size, self._shape, self._fetch = size, shape, fetch
        self._futures: dict[str, asyncio.Future[Reply]] = {}
        self._waiting: list[str] = []
        self._task: asyncio.Task[None] | None = None

    async def get(self, item: str) -> tuple[T | None, str]:
        """The item's value (None if the service has none), and the day that it was fetched."""
        try:
            return self._fetcher.replay(f"{self._label} {item}", self._parse)
        except (AbsentError, SourceError):
            if self._fetcher.settings.offline:
                raise
        if item not in self._futures:
            self._futures[item] = asyncio.get_running_loop().create_future()
            self._waiting.append(item)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return self._parse(await asyncio.shield(self._futures[item]))

    def _parse(self, reply: Reply) -> tuple[T | None, str]:
        value = reply.json()
        return None if value is None else shaped(value, self._shape), reply.date

    async def _drain(self) -> None:
        await asyncio.sleep(0.01)  # for the other names to get here
        while self._waiting:
            lengths = accumulate(len(quote_plus(f"|{i}")) for i in self._waiting[: self._size])
            count = max(1, sum(length <= _LONGEST_LIST for length in lengths))
            items, self._waiting = self._waiting[:count], self._waiting[count:]
            try:
                values, today = await self._fetch(items), date.today().isoformat()
                replies = {item: Reply(200, json.dumps(values.get(item)), today) for item in items}
                self._fetcher.cache.put(
                    self._source, {f"{self._label} {i}": r for i, r in replies.items()}
                )
                for item in items:
                    self._futures.pop(item).set_result(replies[item])
            except Exception as error:
                for item in items:
                    future = self._futures.pop(item)
                    future.set_exception(error)
                    future.exception()
