"""What the app was started with. Worker processes get a copy."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from evaluator.engines.pool import ModelPool


@dataclass(frozen=True)
class WebSettings:
    data: Path
    library: Path | None = None
    rubric: Path | None = None
    open_models: Callable[..., ModelPool] | None = None
    """Called with `progress=` in the model's process. With none, the app makes only the model-free checks."""
