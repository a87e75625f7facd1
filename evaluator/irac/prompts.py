"""What the IRAC judge says to a model."""

from functools import cache
from pathlib import Path

from evaluator.core.files import sha256
from evaluator.core.types import Frozen, Text
from evaluator.core.yaml import load_yaml
from evaluator.irac.model import FlagName
from evaluator.panel.prompts import NarrowPrompts


class IracPrompts(Frozen):
    narrow: NarrowPrompts
    prefix: Text
    flags: dict[FlagName, Text]
    expected: Text
    case: Text
    analyse: Text


@cache
def irac_prompts() -> IracPrompts:
    return load_yaml(Path(__file__).with_suffix(".yaml"), IracPrompts, "BAD_PROMPTS")


def prompts_digest() -> str:
    return sha256(irac_prompts().model_dump_json())
