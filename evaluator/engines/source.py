"""Where a pool's models come from: this machine's weights, a running server, or a script."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol, Self

from evaluator.core.progress import Progress
from evaluator.engines.protocol import Engine
from evaluator.engines.provenance import Provenance


@dataclass(frozen=True)
class OpenModels:
    """An engine for each of the profile's models, none of them started. It is also the source of itself."""

    provenance: Provenance
    engines: Mapping[str, Engine] = field(default_factory=dict)
    classifier: Engine | None = None

    @property
    def every_engine(self) -> list[Engine]:
        return [*self.engines.values(), *filter(None, [self.classifier])]

    async def open(self, progress: Progress) -> Self:
        return self


class ModelSource(Protocol):
    async def open(self, progress: Progress) -> OpenModels:
        """Fetches and verifies weights, or asks the server what it serves. No model is loaded."""
