"""A record as a file holds it, before any model has validated it."""

from dataclasses import dataclass

from evaluator.core.types import Text

MAX_RECORD = 4_000_000
"""Characters in one record, or in a whole file that is one JSON document."""
MAX_DEPTH = 20

TOO_LONG = Text(ko="길이 한도({limit:,}자)를 넘습니다", en="longer than the limit of {limit:,} characters").format(
    limit=MAX_RECORD
)
TOO_DEEP = Text(ko="{limit}단계보다 깊게 중첩되어 있습니다", en="nested more than {limit} deep").format(limit=MAX_DEPTH)


@dataclass(frozen=True)
class RawRecord:
    line: int
    data: object
    """As much as could be read."""
    problem: Text | None = None
    sheet: str | None = None
