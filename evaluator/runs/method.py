"""How a judge is asked: the rubric, the prompts and the grammars. A result and a qualification record their hashes."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from evaluator.core.files import read_text, sha256
from evaluator.core.yaml import MAX_BYTES
from evaluator.engines.answers import YES_NO, choice_type, flag_type, regex_of
from evaluator.panel.prompts import PROMPTS_FILE, Prompts, parse_prompts
from evaluator.panel.rubric import DEFAULT_RUBRIC, Rubric, parse_rubric

RUBRIC, PROMPTS = "rubric.yaml", "prompts.yaml"


@dataclass(frozen=True)
class Method:
    rubric_text: str
    prompts_text: str
    rubric: Rubric
    prompts: Prompts

    @property
    def files(self) -> dict[str, bytes]:
        return {RUBRIC: self.rubric_text.encode(), PROMPTS: self.prompts_text.encode()}

    @cached_property
    def hashes(self) -> dict[str, str]:
        """Of their content, so that a comment or a line ending changes nothing."""
        numbers = range(1, 13)
        return {
            "rubric": sha256(self.rubric.model_dump_json(exclude_defaults=True)),
            "prompts": sha256(self.prompts.model_dump_json()),
            "grammars": sha256(YES_NO + regex_of(flag_type(numbers)) + regex_of(choice_type(numbers, 5))),
        }


def parse_method(rubric_text: str, prompts_text: str, name: str = RUBRIC) -> Method:
    return Method(rubric_text, prompts_text, parse_rubric(rubric_text, name), parse_prompts(prompts_text))


def load_method(rubric: str | Path | None = None) -> Method:
    path = Path(rubric or DEFAULT_RUBRIC)
    return parse_method(read_text(path, MAX_BYTES), read_text(PROMPTS_FILE, MAX_BYTES), str(path))
