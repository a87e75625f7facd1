"""A case number that changes by a digit, or a decision that is given two dates."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from evaluator.checks.findings import Fault, Span
from evaluator.checks.proofreading.consistency.context import two_values
from evaluator.checks.proofreading.typing_slips import is_slip, slip_keys
from evaluator.checks.scan import DocumentScan
from evaluator.core.text import squeeze

_NUMBER = re.compile(
    r"""(?:(?P<day>\d{4}\.\s?\d\d?\.\s?\d\d?)\.?\s?선고\s?)?
        (?<![\d가-힣])(?P<number>(?:19|20)?\d\d(?P<code>[가-힣]{1,3})(?<![년월일만억천조항호원주개간])(?P<serial>\d{3,7}))(?![\d,]\d|\s?[만억]?\s?원)""",
    re.VERBOSE,
)
_FILED_TOGETHER = 3


class _CaseNumber(NamedTuple):
    number: str
    serial: int
    day: tuple[int, ...]
    span: Span
    day_span: Span


def case_number_conflicts(scan: DocumentScan) -> Iterator[Fault]:
    found = [
        _CaseNumber(
            match["number"],
            int(match["serial"]),
            tuple(map(int, squeeze(match["day"]).split("."))) if match["day"] else (),
            paragraph.span(*match.span("number")),
            paragraph.span(*match.span()),
        )
        for paragraph in scan
        for match in _NUMBER.finditer(paragraph.text)
    ]
    counts = Counter(each.number for each in found)
    dated: dict[str, _CaseNumber] = {}
    alike: dict[str, list[_CaseNumber]] = defaultdict(list)
    seen, joined = set(), "병합" in scan.text
    for each in found:
        if each.day and (earlier := dated.setdefault(each.number, each)).day != each.day:
            yield two_values(
                each.number,
                (scan.words(each.day_span), each.day_span),
                (scan.words(earlier.day_span), earlier.day_span),
            )
        if each.number in seen:
            continue
        seen.add(each.number)
        others = (other for key in slip_keys(each.number) for other in alike[key] if len(alike[key]) == 1)
        if other := next(
            (other for other in others if (each.day or not joined) and _is_mistyped(each, other, counts)), None
        ):
            wrong, right = (other, each) if counts[each.number] > 1 else (each, other)
            yield two_values("", (wrong.number, wrong.span), (right.number, right.span))
        for key in slip_keys(each.number):
            alike[key].append(each)


def _is_mistyped(one: _CaseNumber, other: _CaseNumber, counts: Counter[str]) -> bool:
    """Cases that are filed together have numbers next to each other, and are named in one breath."""
    if one.span.paragraph == other.span.paragraph or 1 not in (counts[one.number], counts[other.number]):
        return False
    if (one.day and other.day and one.day != other.day) or re.sub(r"\d", "", one.number) != re.sub(
        r"\d", "", other.number
    ):
        return False
    return is_slip(one.number, other.number) and not (
        0 < abs(one.serial - other.serial) <= _FILED_TOGETHER
        and (one.day or counts[one.number] == counts[other.number])
    )
