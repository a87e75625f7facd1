"""What a bare opinion says of itself: its question, facts, dates and jurisdiction."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import PurePath

from evaluator.core.types import Frozen
from evaluator.documents.markers import Part, field, parts_named, typed_number, unmarked
from evaluator.documents.model import Document, Paragraph

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]*\.?"
_DATE = rf"""(?P<date>
      (?:\d{{4}}|['’‘]\d\d)\ ?[-./년]\ ?\d{{1,2}}\ ?[-./월]\ ?\d{{1,2}}(?!\d)(?:\ ?일|\.)?
    | \d{{1,2}}(?:st|nd|rd|th)?\ {_MONTH},?\ \d{{4}}
    | {_MONTH}\ \d{{1,2}}(?:st|nd|rd|th)?,?\ \d{{4}}
)"""
_FIELD_START = r"(?:^|(?<=[|/,;(\[]\ )|(?<=[(\[])|(?<=\.\ ))"
_OURS = r"(?:(?:본|이)\ ?(?:법률)?(?:의견서?|검토)의?\ ?|(?:법령|법률|법적|검토|판단|의견서?|작성|적용|자문)의?\ ?)"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.VERBOSE | re.IGNORECASE)


# A bare 기준일 inside a sentence may be a record date for dividends or a valuation, so it must open its clause.
_REFERENCE = (
    _pattern(
        rf"(?:{_FIELD_START}|{_OURS})기\ ?준\ ?(?:일자?|시점)"
        rf"(?:\ ?\([^()]{{1,20}}\))?[\ :：\]】]*(?:은\ |는\ |인\ )?{_DATE}"
    ),
    _pattern(rf"(?:reference\ date|as[-\ _]of\ date|{_FIELD_START}(?:law\ )?as[-\ _]of(?=:))[\ :]*(?:is\ )?{_DATE}"),
    _pattern(rf"(?<![가-힣]\ )(?<![가-힣])기준일자?\ ?[:：]\ ?{_DATE}"),
    _pattern(rf"(?:본|이)\ ?(?:법률)?(?:의견서?|검토)[은는]\ [^.]{{0,30}}?{_DATE}\ ?(?:현재|기준|[을를]\ 기준)"),
    _pattern(rf"{_DATE}\ ?현재\ (?:시행|유효)[^.]{{0,20}}법령"),
    _pattern(rf"this\ (?:opinion|memo\w*|advice)\ [^.]{{0,80}}?\ (?:as\ (?:of|at)|in\ force\ on)\ {_DATE}"),
)
_DATE_NAME = (
    r"(?:(?:작\ ?성|회\ ?신|회\ ?답|발\ ?신|발\ ?행|시\ ?행|제\ ?출|해\ ?석)\ ?일\ ?자?|일\ ?자|날\ ?짜|일\ ?시|dated?)"
)
_OFFICE = r"(?:[가-힣]+(?:과|팀|관|실|국)|법제처|근기)\ ?[\d-]+"
_AUTHOR = r"(?:법무법인|법률사무소|(?:담당\ ?)?변호사|공인노무사|노무법인)"
_SIGNED = (
    _pattern(rf"{_FIELD_START}(?!시행일(?!자)){_DATE_NAME}[\ :：]*['\"]?{_DATE}"),
    _pattern(rf"^[(\[]{_OFFICE},?\ ?{_DATE}\ ?[)\]]\.?$"),
    _pattern(rf"^(?:{_AUTHOR}[^.]{{0,30}}?\ )?{_DATE}(?:\ ?\(.\))?(?:\ {_AUTHOR}.{{0,60}})?$"),
)
_GLUED_OFFICE = _pattern(rf"(?<=[.)]\ )\({_OFFICE},?\ ?{_DATE}\ ?\)$")
_IN_A_NAME = re.compile(r"(?<!\d)(?P<date>\d{4}-\d\d-\d\d)(?!\d)")
_HEAD_LINES, _FOOT_LINES = 24, 8

_JURISDICTION = _pattern(r"관할|준거법|법역|적용\ ?법|jurisdiction|governing\ law")
_KOREA = _pattern(r"대한민국|한국|korea|^KR\b")
_KOREAN_LAW = _pattern(
    r"""
    (?:법|법률|령|규칙|[」』])\ ?제?\ ?\d+\ ?조 | 「[^」]{1,60}(?:법|법률|령)」 | 대법원 | 헌법재판소 | 대한민국\ ?법
    | korean\ (?:law|civil|commercial|supreme) | (?:laws?|court)\ of\ (?:the\ republic\ of\ )?korea
    """
)
_ASKING = _pattern(r"(?:질의|문의|요청|의뢰)(?:하셨|하신|하였|하여\ 주|해\ 주)|you\ (?:have\ )?asked")
_SUBJECT = _pattern(r"제\ ?목|건\ ?명|re|subject")


class Particulars(Frozen):
    question: str | None = None
    facts: tuple[str, ...] = ()
    """The sentences of its facts section, if it has one."""
    reference_date: date | None = None
    """The date (기준일) that it says it speaks as of."""
    signed_on: date | None = None
    named_on: date | None = None
    """A date in the file's name."""
    jurisdiction: str | None = None


def particulars(document: Document) -> Particulars:
    paragraphs = [paragraph for paragraph in document.paragraphs if paragraph.kind != "footnote"]
    lines = list(_lines(paragraphs))
    return Particulars(
        question=_question(paragraphs, lines),
        facts=tuple(_facts(paragraphs)),
        reference_date=_first_date(_REFERENCE, lines),
        signed_on=_signed_on(paragraphs, lines),
        named_on=_first_date([_IN_A_NAME], [PurePath(document.file).name]),
        jurisdiction=_jurisdiction(document, lines),
    )


def _row(paragraph: Paragraph) -> tuple[int, ...]:
    return paragraph.cell[:2] if paragraph.cell else ()


def _lines(paragraphs: Sequence[Paragraph]) -> Iterator[str]:
    """Each paragraph's text. A short cell reads as the name of the one beside it: `기준일: 2026. 2. 20.`."""
    named = ""
    for paragraph, following in zip(paragraphs, [*paragraphs[1:], None], strict=True):
        text = unmarked(paragraph.text)
        beside = following and paragraph.kind == following.kind == "cell" and _row(paragraph) == _row(following)
        yield f"{named}: {text}" if named else text
        named = text.rstrip(" :：") if beside and len(text) <= 16 else ""


def _under(paragraphs: Sequence[Paragraph], part: Part) -> Iterator[tuple[Paragraph, int]]:
    """The paragraphs under each title that names `part`, with where their own words start."""
    opener: Paragraph | None = None
    for paragraph in paragraphs:
        run_in = field(unmarked(paragraph.text)) if paragraph.kind != "heading" else None
        named = parts_named(run_in[0] if run_in else paragraph.text if paragraph.kind != "body" else "")
        if opener and _closes(opener, paragraph, named - {part}):
            opener = None
        if part in named:
            opener = opener if opener and opener.kind == "heading" else paragraph
            if run_in and run_in[1]:
                yield paragraph, len(paragraph.text) - len(run_in[1])
        elif opener and (paragraph.kind != "heading" or part is Part.QUESTION):
            yield paragraph, 0


def _closes(opener: Paragraph, paragraph: Paragraph, other_parts: set[Part]) -> bool:
    if paragraph.section != opener.section:
        return True
    if opener.kind == "cell":
        return _row(paragraph) != _row(opener)
    if other_parts and paragraph.kind != "cell":
        return True
    if opener.kind == "body" and opener.label != (field(opener.text) or ("",))[0]:
        return paragraph.kind == "heading" or (not opener.section and bool(field(paragraph.text)))
    own, other = typed_number(opener.text), typed_number(paragraph.text)
    siblings = (own and own.style) == (other and other.style)
    return paragraph.kind == "heading" and siblings and not opener.locator.endswith(("절 제목", " heading"))


def _question(paragraphs: Sequence[Paragraph], lines: Sequence[str]) -> str | None:
    """Its question section; else the sentence that says what was asked, its issues, or its subject line."""

    def section(part: Part) -> str:
        return " ".join(paragraph.text[start:] for paragraph, start in _under(paragraphs, part))

    asking = (s.text for each in paragraphs[:_HEAD_LINES] for s in each.sentences if _ASKING.search(s.text))
    subject = (named[1] for line in lines[:_HEAD_LINES] if (named := field(line)) and _SUBJECT.fullmatch(named[0]))
    return section(Part.QUESTION) or next(asking, "") or section(Part.ISSUES) or next(subject, "") or None


def _facts(paragraphs: Sequence[Paragraph]) -> Iterator[str]:
    rows: dict[tuple[int, ...], list[str]] = {}
    for paragraph, start in _under(paragraphs, Part.FACTS):
        if paragraph.kind == "cell":
            rows.setdefault(_row(paragraph), []).append(paragraph.text[start:])
            continue
        for sentence in paragraph.sentences:
            rows[sentence.number,] = [unmarked(paragraph.text[max(start, sentence.start) : sentence.end])]
    return (text for cells in rows.values() if (text := " | ".join(cells)))


def _signed_on(paragraphs: Sequence[Paragraph], lines: Sequence[str]) -> date | None:
    """Only the letterhead and the last lines count, and no date in a table of events."""
    head = [line for line, each in zip(lines[:_HEAD_LINES], paragraphs, strict=False) if not each.section]
    foot = [line for line, each in zip(lines, paragraphs, strict=True) if each.kind != "cell" or not each.section]
    ends = [*head, *reversed(foot[-_FOOT_LINES:])]
    anywhere = [line for line in lines if len(line) < 80 and re.search(r"^\d.*법무법인|^작성일", line)]
    return _first_date(_SIGNED, ends) or _first_date([_GLUED_OFFICE], lines[-1:]) or _first_date(_SIGNED, anywhere)


def _jurisdiction(document: Document, lines: Sequence[str]) -> str | None:
    stated = (named[1] for line in lines[:_HEAD_LINES] if (named := field(line)) and _JURISDICTION.fullmatch(named[0]))
    name = next(stated, "")
    if name and not name.endswith("법원"):
        return "KR" if _KOREA.search(name) else name.rstrip(".")
    return "KR" if any(_KOREAN_LAW.search(paragraph.text) for paragraph in document.paragraphs) else None


def _first_date(patterns: Sequence[re.Pattern[str]], lines: Sequence[str]) -> date | None:
    matches = (pattern.search(line) for pattern in patterns for line in lines)
    return next((day for match in matches if match and (day := _day(match["date"]))), None)


def _day(text: str) -> date | None:
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    if month := re.search(_MONTH, text.lower()):
        numbers = [numbers[1], _MONTHS.index(month[0][:3]) + 1, numbers[0]]
    year, *rest = numbers
    try:
        return date(year if year > 99 else year + (1900 if year > 60 else 2000), *rest)
    except ValueError:
        return None
