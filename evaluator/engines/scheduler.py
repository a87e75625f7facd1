"""The order in which requests reach an engine, so that prefixes are computed once and models are loaded once."""

import asyncio
import heapq
import itertools
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from evaluator.core.files import sha256
from evaluator.engines.protocol import Request

_REMEMBERED_PREFIXES = 64


@dataclass
class _PrefixQueue:
    """The requests to one model that share one prefix."""

    warm: bool
    running: int = 0
    waiting: list[tuple[str, int, asyncio.Future[None]]] = field(default_factory=list)


class RequestScheduler:
    """Lets `limit` requests run at once, the oldest prefix first.

    The first request on a prefix runs before the others, which then find it cached. Another model gets its turn
    only when nothing is left for the current one.

    With `one_prefix` the engine holds a single prefix, and shares text among the requests that run together. So
    prefixes take turns as models do, and requests go in the order of their text, which puts like with like.
    """

    def __init__(self, limit: int, *, one_prefix: bool = False) -> None:
        self.limit = limit
        self.one_prefix = one_prefix
        self._running = 0
        self._current = ""
        self._arrivals = itertools.count()
        self._lanes: dict[tuple[str, str], _PrefixQueue] = {}
        self._recent: deque[tuple[str, str]] = deque(maxlen=_REMEMBERED_PREFIXES)

    @asynccontextmanager
    async def take(self, model: str, request: Request) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        if self.one_prefix:
            name, order = (model + sha256(request.prefix), ""), request.suffix
        else:
            name, order = (model, request.cache_salt + sha256(request.prefix)), ""
        if name not in self._lanes:
            self._lanes[name] = _PrefixQueue(warm=self.one_prefix or name in self._recent)
        lane = self._lanes[name]
        granted: asyncio.Future[None] = loop.create_future()
        heapq.heappush(lane.waiting, (order, next(self._arrivals), granted))
        # Never at once: requests that are made together, or that follow from one that has just ended, come first.
        loop.call_soon(self._grant)
        try:
            await granted
            yield
            if not lane.warm:
                lane.warm = True
                self._recent.append(name)
        finally:
            if not granted.cancelled():
                lane.running -= 1
                self._running -= 1
            loop.call_soon(self._grant)

    def _grant(self) -> None:
        self._serve_current()
        while not self._running and self._lanes:
            self._current = next(iter(self._lanes))[0]
            self._recent.clear()
            self._serve_current()

    def _serve_current(self) -> None:
        idle = []
        for name, lane in self._lanes.items():
            if self._running == self.limit:
                break
            if name[0] != self._current:
                continue
            while lane.waiting and self._running < self.limit and (lane.warm or not lane.running):
                if not (granted := heapq.heappop(lane.waiting)[-1]).cancelled():
                    granted.set_result(None)
                    lane.running += 1
                    self._running += 1
            if not lane.waiting and not lane.running:
                idle.append(name)
        for name in idle:
            del self._lanes[name]
