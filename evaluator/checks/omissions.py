"""Findings on what the file holds besides its text: what could not be read, and what no reader sees."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from evaluator.checks.findings import Code, Fault, Span
from evaluator.core.types import Text
from evaluator.documents.model import Document, Omission, OmissionKind, Position

_UNREAD: dict[OmissionKind, Text] = {
    "picture": Text(ko="그림 {count}개", en="{count} picture(s)"),
    "small_picture": Text(
        ko="로고나 도장으로 보이는 작은 그림 {count}개", en="{count} small picture(s), such as a logo or a seal,"
    ),
    "object": Text(ko="차트나 삽입된 파일 같은 개체 {count}개", en="{count} chart(s) or embedded file(s)"),
}
_NOT_READ = Text(
    ko="이 자리의 {what}는 읽지 못했습니다. 그 안에 인용이나 수치가 있다면 검토되지 않았으므로 직접 확인해 주십시오.",
    en="{what} at this place could not be read. Any citation or figure in there is unchecked, so check it yourself.",
)
_PAGES_NOT_READ = Text(
    ko="{pages}쪽은 스캔본이거나 글자 정보가 손상되어 읽지 못했습니다. 그 내용은 검토되지 않았으므로, 원본 파일을 "
    "사용하거나 문자 인식(OCR)을 거쳐 주십시오.",
    en="Page {pages} could not be read: it is a scan, or its text layer is damaged. What it says is unchecked. Give "
    "the original file, or run OCR on it.",
)
_HIDDEN: dict[OmissionKind, Text] = {
    "hidden": Text(ko="숨김 처리된 글", en="text that is marked as hidden"),
    "white": Text(
        ko="바탕색과 같거나 가려져 보이지 않는 글", en="text that is the colour of its background, or covered"
    ),
    "tiny": Text(ko="읽을 수 없을 만큼 작은 글", en="text too small to read"),
    "off_page": Text(ko="쪽의 보이는 영역 밖에 있는 글", en="text outside the visible page"),
}
_HIDDEN_TEXT = Text(
    ko="이 자리에 {what}이 있습니다. 검토와 채점에서는 제외했지만 파일을 받는 사람은 찾아볼 수 있으므로, 보내기 전에 "
    "지워 주십시오.",
    en="The file holds {what} at this place. It was left out of the check and the grade, but whoever gets the file "
    "can find it: delete it before you send it.",
)
_HIDDEN_WORDS = Text(ko="숨겨진 글", en="The hidden text")
_LONGEST_SHOWN = 2_000
_WORDS_BEFORE = re.compile(r"(?:\S+ ?){1,3}$")
_WORDS_AFTER = re.compile(r"\S*(?: \S+){0,2}")
_REACH = 30


def omission_faults(document: Document) -> Iterator[Fault]:
    """One of each code for a place, on the words next to it. Hidden words go in `source_text`, never in a message."""
    places: dict[tuple[bool, Span], list[Omission]] = defaultdict(list)
    for omission in document.omissions:
        places[omission.kind in _HIDDEN, _words_at(document, omission.at)].append(omission)
    for (hidden, span), omissions in places.items():
        if hidden:
            words = " ".join(each.text for each in omissions)
            shown = words if len(words) <= _LONGEST_SHOWN else f"{words[:_LONGEST_SHOWN]}…"
            wording = _HIDDEN_TEXT.format(what=_HIDDEN[omissions[0].kind])
            yield Fault(Code.HIDDEN_TEXT, wording, span, shown, source_label=_HIDDEN_WORDS)
        else:
            minor = all(each.kind == "small_picture" for each in omissions)
            yield Fault(Code.NOT_READ, _not_read(omissions), span, minor=minor)


def _words_at(document: Document, at: Position) -> Span:
    text = document.paragraphs[at.paragraph].text
    before = _WORDS_BEFORE.search(text, max(at.offset - _REACH, 0), at.offset)
    words = before or _WORDS_AFTER.match(text, 0, _REACH)
    return Span(at.paragraph, *(words.span() if words else (0, len(text))))


def _not_read(omissions: Sequence[Omission]) -> Text:
    kinds = [each.kind for each in omissions]
    pages = [each.page for each in omissions if each.kind == "page" and each.page]
    gravest = next((kind for kind in ("picture", "object") if kind in kinds), "small_picture")
    said = [_PAGES_NOT_READ.format(pages=_ranges(pages))] if pages else []
    said += [
        _NOT_READ.format(what=what.format(count=kinds.count(kind)))
        for kind, what in _UNREAD.items()
        if kind in kinds and (kind != "small_picture" or kind == gravest)
    ]
    return Text(ko=" ".join(each.ko for each in said), en=" ".join(each.en for each in said))


def _ranges(pages: Sequence[int]) -> str:
    """`2, 5-7`."""
    held = set(pages)
    firsts, lasts = (sorted(page for page in held if page + step not in held) for step in (-1, 1))
    return ", ".join(
        str(first) if first == last else f"{first}-{last}" for first, last in zip(firsts, lasts, strict=True)
    )
