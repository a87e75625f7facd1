"""The order in which requests reach an engine, so that prefixes are computed once and models are loaded once."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

_REMEMBERED_PREFIXES = 64


@dataclass
class _Lane:
    """The requests to one model that share one prefix."""

    warm: bool
    running: int = 0
    waiting: deque[asyncio.Future[None]] = field(default_factory=deque)


class Turns:
    """Lets `limit` requests run at once, the oldest prefix first.

    The first request on a prefix runs before the others, which then find it cached. Another model gets its turn
    only when nothing is left for the current one.
    """

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._running = 0
        self._model = ""
        self._lanes: dict[tuple[str, str], _Lane] = {}
        self._recent: deque[tuple[str, str]] = deque(maxlen=_REMEMBERED_PREFIXES)

    @asynccontextmanager
    async def take(self, model: str, prefix_digest: str) -> AsyncIterator[None]:
        loop, name = asyncio.get_running_loop(), (model, prefix_digest)
        lane = self._lanes.get(name) or self._lanes.setdefault(name, _Lane(warm=name in self._recent))
        granted: asyncio.Future[None] = loop.create_future()
        lane.waiting.append(granted)
        self._grant()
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
            # Not at once: this task may have a next request on the same prefix, which should keep its place.
            loop.call_soon(self._grant)

    def _grant(self) -> None:
        self._serve_current_model()
        if not self._running and self._lanes:
            self._model = next(iter(self._lanes))[0]
            self._recent.clear()
            self._grant()

    def _serve_current_model(self) -> None:
        idle = []
        for name, lane in self._lanes.items():
            if self._running == self._limit:
                break
            if name[0] != self._model:
                continue
            while lane.waiting and self._running < self._limit and (lane.warm or not lane.running):
                if not (granted := lane.waiting.popleft()).cancelled():
                    granted.set_result(None)
                    lane.running += 1
                    self._running += 1
            if not lane.waiting and not lane.running:
                idle.append(name)
        for name in idle:
            del self._lanes[name]
