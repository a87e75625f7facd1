"""What a draft leaves behind: blanks, notes to self, a chat assistant's words, tracked changes and comments."""

import re
from collections.abc import Iterator

from evaluator.checks.findings import Code, Fault, Span
from evaluator.checks.mentions.marks import around
from evaluator.checks.proofreading.leftovers import BLANKS, CHAT, FIELD, NOTES
from evaluator.checks.scan import DocumentScan
from evaluator.core.types import Text
from evaluator.documents.model import Markup, MarkupKind

_BLANK = Text(ko="채우지 않은 자리가 남아 있습니다.", en="A blank is left unfilled.")
_NOTE = Text(ko="작성 중의 메모가 남아 있습니다.", en="A drafter's note is left in.")
_CHAT = Text(ko="대화형 AI의 말이 남아 있습니다.", en="A chat assistant's words are left in.")
_MASKED = Text(
    ko="이곳만 이름이 비어 있습니다. 익명 처리가 아니라면 채우십시오.",
    en="This is the only name that is left blank. Fill it in, unless it is masked on purpose.",
)
_MARKUP: dict[MarkupKind, Text] = {
    "insertion": Text(
        ko="변경 내용 추적(삽입)이 파일에 남아 있습니다{by}.", en="A tracked insertion is still in the file{by}."
    ),
    "deletion": Text(
        ko="변경 내용 추적(삭제)이 파일에 남아 있습니다{by}.", en="A tracked deletion is still in the file{by}."
    ),
    "struck": Text(ko="취소선을 그은 글이 파일에 남아 있습니다{by}.", en="Struck-out text is still in the file{by}."),
    "comment": Text(ko="메모가 파일에 남아 있습니다{by}.", en="A comment is still in the file{by}."),
}

_FORMS = [
    (wording, re.compile(pattern, re.VERBOSE))
    for wording, patterns in ((_BLANK, BLANKS), (_NOTE, NOTES), (_CHAT, CHAT))
    for pattern in patterns
]
_LABEL = re.compile(rf"[\[<〈]\s?{FIELD}\s?[\]>〉]\s", re.VERBOSE)
_WHOLE_DATE = re.compile(r"\d{4}\s?[.년]\s*\d\d?(?<!00)\s?[.월]\s*\d\d?(?<!00)\s?[.일]")
_PRIVATE = re.compile(r"\s?(?:생|출생)|생년월일")

_MASK = re.compile(r"[○◯△□◇☆●]{2,}|(?<![A-Za-z])(?:O{2,4}|X{3})(?![A-Za-z])|ㅇ{2,3}|(?<=[가-힣])[○◯]")
_ANONYMOUS = re.compile(r"[甲乙丙丁]|소외|(?<![가-힣A-Za-z])(?:[갑을병]|[A-E]사?)[은는이가의에와과](?![가-힣]{2})")
_AN_OFFICE = re.compile(r"\s?(?:지방|고등|가정|행정)?(?:법원|노동위원회|검찰청|고용노동청|세무서|경찰서)|\s?변호사")
_A_SIGNER = re.compile(r"(?:변호사|담당자?|작성자|법무법인|수\s?신|참\s?조)\s?[:：]?\s?$")


def placeholder_faults(scan: DocumentScan) -> Iterator[Fault]:
    masks = [paragraph.span(*match.span()) for paragraph in scan for match in _MASK.finditer(paragraph.text)]
    # Where names are masked, so are dates and amounts.
    masked = sum(bool(re.match(r"\s?[가-힣]{2}", _after(scan, each))) for each in masks) > 1
    for paragraph in scan:
        text, taken = paragraph.text, 0
        found = [(match, wording) for wording, pattern in _FORMS for match in pattern.finditer(text)]
        for match, wording in sorted(found, key=lambda each: (each[0].start(), -each[0].end())):
            if match.start() < taken or _WHOLE_DATE.fullmatch(match[0]) or _PRIVATE.match(text, match.end()):
                continue
            if (masked and re.search("[○◯O□ㅇ]|00|^●●", match[0]) and wording is _BLANK) or (
                match.start() == 0 and _LABEL.match(text)
            ):
                continue
            taken = match.end()
            # A quoted form or message may have blanks of its own.
            quoted = paragraph.paragraph.quoted or around(paragraph.quotations, match.start()) is not None
            yield Fault(Code.PLACEHOLDER, wording, paragraph.span(*match.span()), minor=quoted and "[" not in match[0])
    if len(masks) == 1 and _is_a_forgotten_name(scan, masks[0]):
        yield Fault(Code.PLACEHOLDER, _MASKED, masks[0])
    yield from (_markup_fault(scan, each) for each in scan.document.markup if not each.ours)


def _after(scan: DocumentScan, span: Span) -> str:
    return scan[span.paragraph].text[span.end : span.end + 12]


def _is_a_forgotten_name(scan: DocumentScan, mask: Span) -> bool:
    """Nobody masks only the court or the signing lawyer, and names every party."""
    before = scan[mask.paragraph].text[max(0, mask.start - 10) : mask.start]
    names_its_parties = len(scan.text) > 400 and not _ANONYMOUS.search(scan.text)
    return names_its_parties and bool(_AN_OFFICE.match(_after(scan, mask)) or _A_SIGNER.search(before))


def _markup_fault(scan: DocumentScan, markup: Markup) -> Fault:
    """It is placed on the inserted words, or on the word that stands where the change was made."""
    paragraph = scan[markup.at.paragraph]
    start = min(markup.at.offset, len(paragraph.text) - 1)
    if markup.kind == "insertion" and markup.text.strip() and paragraph.text.startswith(markup.text.strip(), start):
        end = start + len(markup.text.strip())
    else:
        start = paragraph.text.rfind(" ", 0, start) + 1
        end = at if (at := paragraph.text.find(" ", start + 1)) > 0 else len(paragraph.text)
    by = f" ({markup.author})" if markup.author else ""
    return Fault(
        Code.PLACEHOLDER,
        _MARKUP[markup.kind].format(by=by),
        paragraph.span(start, end),
        source_text=markup.text or None,
    )
