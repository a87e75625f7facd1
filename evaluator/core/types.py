"""The base of every stored type, and text in the product's two languages."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from evaluator.core.paths import readable

Language = Literal["ko", "en"]


class Frozen(BaseModel):
    """An immutable record that refuses unknown fields. Its validator is built on first use, to keep start-up short."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Text(Frozen):
    """One thing said in Korean and in English."""

    ko: str
    en: str

    def __getitem__(self, language: Language) -> str:
        return self.ko if language == "ko" else self.en

    def format(self, **values: object) -> "Text":
        """Fill both templates. A value that is itself a `Text` goes in in the matching language."""

        plain = {name: readable(each) if isinstance(each, str | Path) else each for name, each in values.items()}

        def fill(language: Language) -> str:
            return self[language].format_map({k: v[language] if isinstance(v, Text) else v for k, v in plain.items()})

        return Text(ko=fill("ko"), en=fill("en"))


def joined(parts: Iterable[Text | str], separator: str = ", ") -> Text:
    """One `Text` from several. A plain string is the same in both languages."""
    texts = [each if isinstance(each, Text) else Text(ko=each, en=each) for each in parts]
    return Text(ko=separator.join(each.ko for each in texts), en=separator.join(each.en for each in texts))
