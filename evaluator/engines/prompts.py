"""The few words that the engines add to a caller's question."""

from functools import cache
from pathlib import Path

from evaluator.core.files import sha256
from evaluator.core.types import Frozen, Text
from evaluator.core.yaml import load_yaml


class EnginePrompts(Frozen):
    analyse: Text
    answer: Text


@cache
def prompts() -> EnginePrompts:
    return load_yaml(Path(__file__).with_suffix(".yaml"), EnginePrompts, "BAD_PROMPTS")


def prompts_digest() -> str:
    return sha256(prompts().model_dump_json())
