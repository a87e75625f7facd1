"""The panel's prompts, and the quoting that keeps users' text as text inside them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from evaluator.core.types import Frozen, Language, Text
from evaluator.core.yaml import parse_yaml

PROMPTS_FILE = Path(__file__).with_name("prompts.yaml")


class NarrowPrompts(Frozen):
    """The words of a narrow request. They are English whatever the opinion's language."""

    instructions: str
    askers: dict[str, str]
    """What stands before each role's question, so that no two roles share an answer."""
    labels: dict[str, str]
    questions: dict[str, str]
    explain: Text


class Prompts(Frozen):
    narrow: NarrowPrompts
    choosing: Text
    analyse: Text
    instructions: Text
    headings: dict[str, Text]
    labels: dict[str, Text]
    part_of_opinion: Text
    part_of_exhibits: Text
    formats: dict[str, Text]
    roles: dict[str, Text]
    grader: dict[str, Text]
    checklist: dict[str, Text]
    comparison: dict[str, Text]
    moderator: dict[str, Text]

    def labels_in(self, language: Language) -> dict[str, str]:
        return {name: text[language] for name, text in self.labels.items()}


@lru_cache(maxsize=4)
def parse_prompts(text: str) -> Prompts:
    return parse_yaml(text, Prompts, "PROMPTS_INVALID", PROMPTS_FILE.name)


def quoted(text: str) -> str:
    """One line in quotation marks, which nothing inside it can close."""
    return json.dumps(" ".join(text.split()), ensure_ascii=False)


@dataclass(frozen=True)
class PromptLine:
    """A line of a prompt: the product's `label`, then someone else's `text`. A model can point to its `number`."""

    label: str
    text: str
    number: int | None = None

    def __str__(self) -> str:
        return f"{self.label} {quoted(self.text)}"


def entry(number: int, text: str) -> PromptLine:
    """A numbered candidate. Round brackets keep it apart from the opinion's sentences."""
    return PromptLine(f"({number})", text, number)


def joined(*parts: object) -> str:
    return "\n".join(str(part) for part in parts if part)


def listed(numbers: Iterable[int]) -> str:
    return f"[{','.join(map(str, numbers))}]" if (numbers := list(numbers)) else ""
