"""Numbering that skips or repeats: 1, 2, 4, or 가, 나, 나."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from evaluator.checks.findings import Code, Fault, Span
from evaluator.checks.scan import DocumentScan
from evaluator.core.types import Text
from evaluator.documents.markers import SYLLABLES, typed_number

_SETS_OUT_A_TEXT = re.compile(
    r"^\W{0,2}(?:제\s?\d+\s?조|[①-⑳].{0,400}각\s?호)|각\s?[호목]|생략|발췌|관[계련]\s?(?:법령|규정|조항)"
)
_OPENS_AN_ITEM = r"(?:^|(?<=[\s\]】)])|(?<=다\.))(?<!\d\.\s)(?<!위\s)(?<!아래\s)(?<![전후]술\s)"
_SKIPS = Text(
    ko="번호가 ‘{before}’에서 ‘{here}’(으)로 건너뜁니다.", en="The numbering skips from “{before}” to “{here}”."
)
_REPEATS = Text(ko="번호 ‘{here}’이(가) 되풀이됩니다.", en="The number “{here}” is repeated.")


class _Numbered(NamedTuple):
    value: int
    span: Span
    counted: bool
    """Its list began at one, and is the opinion's own."""
    slipped: bool = False


def numbering_faults(scan: DocumentScan) -> Iterator[Fault]:
    last: dict[tuple[str, tuple[str, ...], str], _Numbered] = {}
    for paragraph in scan:
        own = paragraph.paragraph
        number = typed_number(own.text) if own.numbered else None
        if number is None:
            continue
        key = (
            own.attachment,
            own.numbering[:-1],
            number.style + re.sub(r"\d+\.?$", "", own.numbering[-1]) * number.style.startswith("decimal"),
        )
        before, span = last.get(key), paragraph.span(0, number.end)
        if number.value == 1 or before is None:
            lead = scan[paragraph.index - 1].text if paragraph.index else ""
            last[key] = _Numbered(number.value, span, number.value == 1 and not _SETS_OUT_A_TEXT.search(lead))
            continue
        step = number.value - before.value
        # After `1, 2, 2` the next is 4, and after `1, 3` it may be 3 again: one slip, and one finding.
        wrong = step in (0, 2) and before.counted and not before.slipped and not _is_between(scan, before, span, step)
        last[key] = _Numbered(number.value, span, before.counted and step in (0, 1, 2), wrong)
        if wrong:
            wording = (_SKIPS if step else _REPEATS).format(before=scan.words(before.span), here=scan.words(span))
            yield Fault(Code.BROKEN_REFERENCE, wording, span, related=(before.span,))


def _is_between(scan: DocumentScan, before: _Numbered, here: Span, step: int) -> bool:
    """The missing number stands inside a paragraph or a table, or the list has begun again there."""
    label = scan.words(before.span)
    wanted = before.value + 1 if step else before.value - 1
    mark = re.search(rf"\d+(?!.*\d)|[{SYLLABLES}]|[①-⑳Ⅰ-Ⅻ]|[A-Za-z]+", label.removeprefix("제"))
    if mark is None or wanted < 1:
        return False
    if mark[0].isdecimal():
        other = str(wanted)
    elif mark[0] in SYLLABLES:
        other = SYLLABLES[min(wanted, len(SYLLABLES)) - 1]
    else:
        other = (
            chr(ord(mark[0]) + wanted - before.value) if len(mark[0]) == 1 and mark[0] not in "IVX" else "(?:[IVX]+)"
        )
    head, _, tail = label.rpartition(mark[0])
    written = f"{re.escape(head)}{other}{re.escape(tail.rstrip('.'))}{'[.,]' * tail.endswith('.')}"
    pattern = re.compile(rf"{_OPENS_AN_ITEM}{written}(?![항의에]|\s?\d)")
    between = scan.paragraphs[before.span.paragraph : here.paragraph]
    return any(pattern.search(each.text, before.span.end if each is between[0] else 0) for each in between)
