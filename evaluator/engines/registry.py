"""The engines that a profile may name. Each is one module of `kinds/`, which holds an `EngineKind` called `KIND`."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from evaluator.core.progress import Progress
from evaluator.engines.protocol import Engine

if TYPE_CHECKING:
    from evaluator.engines.diagnostic import Diagnostic
    from evaluator.engines.profile import Model, Profile, Sampling

SCRIPTED = "scripted"
"""The engine of a mock pool. No profile file can name it."""
CLASSIFIER_ENGINE = "transformers"


@dataclass(frozen=True)
class EngineKind:
    extra: str
    """The package's extra that installs it."""
    version: Callable[[], str]
    """Raises an `EngineError` that says what to install, if it is missing."""
    dtype: Callable[["Model"], str]
    """The arithmetic that a model gets on this machine."""
    build: Callable[["Model", Path, "Sampling", Progress], Engine]
    """An engine, not yet started, for the verified weights in a folder."""
    diagnose: Callable[["Profile"], Iterator["Diagnostic"]]
    """What the profile needs of this machine, and whether it has it. Nothing is fetched or loaded."""
    one_prefix: bool = False
    """It holds one prefix at a time, so requests are sent prefix by prefix and runs one after another."""


@cache
def engine_names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules([str(Path(__file__).with_name("kinds"))]))


def engine_kind(name: str) -> EngineKind:
    kind: EngineKind = importlib.import_module(f"{__package__}.kinds.{name}").KIND
    return kind
