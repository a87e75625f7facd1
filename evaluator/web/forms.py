"""What a browser sent in a form, as plain values."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from starlette.requests import Request

from evaluator.core.dates import parse_date
from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE
from evaluator.core.types import Text

MOST_FILES = 200
MAX_REQUEST_BYTES = 200 * MEGABYTE
MAX_FIELD_BYTES = 20 * MEGABYTE
_MOST_FIELDS = 10_000

_BAD_DATE = Text(
    ko="‘{text}’을(를) 날짜로 읽을 수 없습니다. 2026-02-20처럼 적으십시오.",
    en="“{text}” is not a date. Write it as 2026-02-20.",
)


class UploadedFile(NamedTuple):
    name: str
    """Empty where no file was chosen."""
    data: bytes


@dataclass(frozen=True)
class PostedForm:
    fields: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    files: defaultdict[str, list[UploadedFile]] = field(default_factory=lambda: defaultdict(list))

    def text(self, name: str) -> str:
        return next(iter(self.fields[name]), "").strip()

    def lines(self, name: str) -> list[str]:
        """Of every field of this name, without the empty ones."""
        return [line.strip() for value in self.fields[name] for line in value.splitlines() if line.strip()]

    def number(self, name: str) -> int:
        """-1 for anything else, which names nothing."""
        text = self.text(name)
        return int(text) if text.isdecimal() and len(text) < 10 else -1

    def day(self, name: str) -> date | None:
        try:
            return parse_date(self.text(name)) if self.text(name) else None
        except ValueError:
            raise InputError("BAD_OPTION", _BAD_DATE.format(text=self.text(name)[:40])) from None

    def chosen(self, name: str) -> list[UploadedFile]:
        return [each for each in self.files[name] if each.name]


async def read_form(request: Request) -> PostedForm:
    form = PostedForm()
    async with request.form(max_files=MOST_FILES, max_fields=_MOST_FIELDS, max_part_size=MAX_FIELD_BYTES) as sent:
        for name, value in sent.multi_items():
            if isinstance(value, str):
                form.fields[name].append(unicodedata.normalize("NFC", value))
            else:
                form.files[name].append(UploadedFile(value.filename or "", await value.read()))
    return form
