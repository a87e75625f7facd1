"""The date that an opinion gives itself, told apart from those of its facts, its attachments and its authorities."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from pathlib import PurePath
from typing import Literal

from evaluator.core.types import Frozen
from evaluator.documents.attachments import is_signature
from evaluator.documents.date_forms import DATE, HAS_YEAR, days_of
from evaluator.documents.markers import Part, unmarked
from evaluator.documents.model import PAGE_MARGINS, Document
from evaluator.documents.parts import OpinionLine, lines_under, opinion_lines

OwnDateSource = Literal["stated", "signed", "month", "file_name"]

_HEAD_LINES, _FOOT_LINES = 24, 8
_NEAR_SIGNING = timedelta(days=92)
_OTHER_RECORD_DATE = re.compile("배당|평가|감정|산정|정산|배정|과세|합병|주주|결산|재무|공시|실사|보상|시가")
_CLAUSE = r"(?:^|(?<=[|/,;.]\ )|(?<=[(\[【])(?<![약의각인정지]서[(]))"
"""Where a field may start. A bracket after 계약서 or 각서 holds that paper's date."""
_IS = r"[\ :：\]】]*(?:[은는인]\ |is\ )?['\"]?"
_THIS_OPINION = r"(?<![가-힣])(?:본|이)\ ?(?:법률\ ?)?(?:의견서?|검토|자문|회신)"
_OF_LAW = rf"(?:{_THIS_OPINION}|(?<![가-힣])(?:법령|법률|법적))의?\ ?"
_OF_REVIEW = r"(?:(?:법령|법률|법적|검토|판단|의견서?|작성|적용|자문)의?\ ?)"
_OF_OPINION = rf"{_CLAUSE}{_OF_REVIEW}{{0,2}}(?:검토|의견서?|자문)의?\ ?"
_REFERENCE_DATE = rf"기\ ?준\ ?(?:일\ ?자?|시점)(?:\ ?\((?:(?!{_OTHER_RECORD_DATE.pattern})[^()]){{1,20}}\))?"
_ISSUED = r"(?:(?:의견서\ ?)?작\ ?성|회\ ?신|회\ ?답|발\ ?신|발\ ?행|해\ ?석|검\ ?토)\ ?(?:일\ ?자?|연월일)"
_OFFICE = r"(?:[가-힣]{1,20}[과팀관실국]|법제처|근기)\ ?[\d-]{1,16}"
_AUTHOR = r"(?:법\ ?무\ ?법\ ?인|법률사무소|(?:담당\ ?)?변\ ?호\ ?사|공인노무사|노무법인)"
_THEN_AUTHOR = rf"(?::?\ (?:[가-힣]{{2,8}}\ )?{_AUTHOR}(?![은는이가을를에와과]).{{0,60}}|\ 끝\.?)"

# These say that the date is that of the law, or of this opinion.
_SURELY_STATED = (
    rf"(?:{_OF_LAW}{_OF_REVIEW}{{0,2}}|{_OF_OPINION}){_REFERENCE_DATE}{_IS}{DATE}",
    rf"(?:reference[\ _]date|as[-\ _]of\ date|{_CLAUSE}(?:law\ )?as[-\ _]of(?=:)){_IS}{DATE}",
    rf"{_THIS_OPINION}[은는]\ (?:(?!계약|자료|사실|제공)[^.]){{0,30}}?{DATE}\ ?(?:현재|기준|[을를]\ 기준)"
    rf"(?!의?\ (?:{_OTHER_RECORD_DATE.pattern}|자료|잔액))",
    rf"{DATE}\ ?현재\ (?:시행|유효)[^.던]{{0,20}}법령",
    rf"this\ (?:opinion|memo\w*|advice)\ [^.]{{0,80}}?\ (?:as\ (?:of|at)|in\ force\ on)\ {DATE}",
)
# Among the facts, these may be the record date of a dividend or a valuation.
_STATED = (rf"{_CLAUSE}{_OF_REVIEW}{{0,3}}{_REFERENCE_DATE}{_IS}{DATE}",)
_AFTER_ANOTHER_FIELD = (rf"[:：][^|:：]{{1,40}}\ {_REFERENCE_DATE}\ ?[:：]\ ?{DATE}",)
_NAMES_ITSELF = re.compile(rf"{_THIS_OPINION}의?\ ?{_OF_REVIEW}*{_REFERENCE_DATE}", re.VERBOSE)
_MAY_STATE = re.compile(
    r"기 ?준|현재 [시유]|(?:의견서?|검토|자문|회신)[은는]|reference|as[- _][oa]|in force", re.IGNORECASE
)

_LABELLED = (rf"{_CLAUSE}{_ISSUED}{_IS}{DATE}",)
_ALONE = (rf"^(?:{_AUTHOR}[^.]{{0,30}}?\ )?[(\[]?{DATE}(?:\ ?\(.\))?[)\]]?{_THEN_AUTHOR}?$",)
# Further down, these name the day of an event.
_IN_LETTERHEAD = (
    rf"{_CLAUSE}(?:(?:시행\ ?)?일\ ?자|날\ ?짜|dated?){_IS}{DATE}",
    rf"(?:의\ ?견\ ?서|보고서|검토서)\ ?\({DATE}\)$",
)
_TIME_IN_LETTERHEAD = (rf"{_CLAUSE}일\ ?시{_IS}{DATE}",)
_OF_AN_OFFICE = (rf"^[(\[]{_OFFICE},?\ ?{DATE}\ ?[)\]]\.?$",)
_RUN_INTO_LAST_LINE = (rf"(?<=[.)]\ )\({_OFFICE},?\ ?{DATE}\ ?\)$",)
_IN_A_MARGIN = (rf"(?<![-\w]){DATE}(?![-\d]|\ ?(?:자|선고|[가-힣]{{0,3}}\ ?(?:계약|사고|해고|처분)))",)
_OF_A_FORM = re.compile(r"개정|제정|양식|서식|출력|인쇄|계약일|\brev\b|\bver(?:sion)?\b|printed|©", re.IGNORECASE)
_PARTY = re.compile(
    r"""[("“'‘]?(?:임[대차]인|매[도수]인|채[권무]자|[대차]주|[도수]급인|사용자|근로자|[갑을甲乙])(?![가-힣])"""
)
_IN_A_NAME = re.compile(r"@(\d{4}-\d\d-\d\d)$")


class OwnDate(Frozen):
    """A date that could be the opinion's own, and where it stands."""

    day: date
    """The month's last day, where the opinion leaves the day blank."""
    source: OwnDateSource
    locator: str | None = None
    """None for the file's name."""


def own_dates(document: Document) -> tuple[OwnDate, ...]:
    """The 기준일 that it states; else the date that it is signed with. Several, where the opinion leaves it open."""
    lines = [line for line in opinion_lines(document) if not line.first.quoted or not line.first.section]
    letterhead = _letterhead(lines)
    facts = {line.first.locator for line in lines_under(lines, Part.FACTS)}
    sure, doubtful = _stated(lines, letterhead, facts)
    margins = [OpinionLine(each.text, (each,), False) for each in document.paragraphs if each.kind in PAGE_MARGINS]
    columns = list(_by_column(document, letterhead))
    sure += _found([*_SURELY_STATED, *_STATED], [*margins, *columns], "stated")
    signed = [*_found(_LABELLED, columns, "signed"), *_signed(lines, letterhead, margins, facts)]
    # A sentence that names a day long before the signing may speak of the facts, or of the law that governed them.
    in_prose = {
        line.first.locator for line in lines if line.text.endswith("다.") and not _NAMES_ITSELF.search(line.text)
    }
    far = signed and all(each.locator in in_prose and abs(each.day - signed[0].day) > _NEAR_SIGNING for each in sure)
    return _distinct(sure if sure and not far else [*sure, *doubtful, *signed] or _named(document.file))


def _by_column(document: Document, letterhead: Sequence[OpinionLine]) -> Iterator[OpinionLine]:
    """The fields of a letterhead table that has their names in one row and their values in the next."""
    numbers = {line.first.cell[0] for line in letterhead if line.first.cell}
    for table in (each for each in document.tables if each.number in numbers and each.rows == 2):
        for cell in table.cells:
            if cell.row == 2 and (name := table.at(1, cell.column)):
                yield OpinionLine(f"{name.text}: {cell.text}", (document.paragraphs[cell.paragraphs[0]],), False)


def _letterhead(lines: Sequence[OpinionLine]) -> list[OpinionLine]:
    """The lines before the first section, or before the first prose where there are no sections."""
    sectioned = bool(lines and lines[-1].first.section)
    ends = (at for at, line in enumerate(lines) if (line.first.section if sectioned else _is_prose(line.text)))
    return list(lines[: min(next(ends, _HEAD_LINES), _HEAD_LINES)])


def _is_prose(text: str) -> bool:
    return text.endswith("다.") and len(text) > 40


def _stated(
    lines: Sequence[OpinionLine], letterhead: Sequence[OpinionLine], facts: set[str]
) -> tuple[list[OwnDate], list[OwnDate]]:
    """The dates that it surely states as its 기준일, and those that may as well be a fact."""
    sure: list[OwnDate] = []
    doubtful: list[OwnDate] = []
    for at, line in enumerate(lines):
        if not _MAY_STATE.search(line.text):
            continue
        sure += _found(_SURELY_STATED, [line], "stated")
        if at < len(letterhead):
            plain = not _OTHER_RECORD_DATE.search(line.text)
            sure += _found([*_STATED, *(_AFTER_ANOTHER_FIELD if plain else ())], [line], "stated")
            continue
        nearby = " ".join((line.first.label, *(each.text for each in lines[max(at - 1, 0) : at + 1])))
        factual, other = line.first.locator in facts, bool(_OTHER_RECORD_DATE.search(nearby))
        on_its_own = not line.first.cell and not line.text.endswith("다.")
        if on_its_own or not (other or (factual and line.first.cell)):
            (doubtful if factual or other or line.first.cell else sure).extend(_found(_STATED, [line], "stated"))
    return sure, doubtful


def _signed(
    lines: Sequence[OpinionLine], letterhead: Sequence[OpinionLine], margins: Sequence[OpinionLine], facts: set[str]
) -> list[OwnDate]:
    """In the letterhead, beside the author's name at the end, or in a header or footer."""
    signatures = [at for at in range(len(letterhead), len(lines)) if is_signature(lines[at].text)]
    beside = [line for at in signatures for line in lines[max(at - 2, 0) : at + 2]]
    # What follows a signed date was attached, and a date over the parties' names is a contract's.
    signed = _found([*_LABELLED, *_ALONE], beside, "signed")
    foot = [
        lines[at]
        for at in range(max(len(lines) - _FOOT_LINES, 0), len(lines))
        if not (
            lines[at].first.locator in facts
            and (lines[at].first.cell or lines[at].first.section < lines[-1].first.section)
        )
        and not any(_PARTY.match(each.text) for each in lines[at + 1 : at + 3])
    ]
    found = [
        *_found([*_LABELLED, *_IN_LETTERHEAD, *_ALONE], letterhead, "signed"),
        *(signed or _found(_LABELLED, foot, "signed") or _found(_ALONE, foot, "signed")),
        *_found(_IN_A_MARGIN, [line for line in margins if not _OF_A_FORM.search(line.text)], "signed"),
    ]
    return (
        found
        or _found([*_TIME_IN_LETTERHEAD, *_OF_AN_OFFICE], letterhead, "signed")[:1]
        or _found(_OF_AN_OFFICE, foot, "signed")[-1:]
        or _found(_RUN_INTO_LAST_LINE, lines[-1:], "signed")
    )


def _named(file: str) -> list[OwnDate]:
    """Only after `@`: any other date in a file's name is as often that of a contract or an event."""
    named = _IN_A_NAME.search(PurePath(file).stem)
    days = days_of(named[1]) if named else None
    return [OwnDate(day=days[1], source="file_name")] if days else []


def _found(patterns: Iterable[str], lines: Iterable[OpinionLine], source: OwnDateSource) -> list[OwnDate]:
    """The patterns are slow to compile, so each waits until a line with a year in it needs it."""
    texts = ((line, unicodedata.normalize("NFKC", unmarked(line.text)).lower()) for line in lines)
    dated = [(line, text) for line, text in texts if HAS_YEAR.search(text)]
    return [
        OwnDate(day=last, source=source if first == last else "month", locator=line.first.locator)
        for line, text in dated
        for pattern in patterns
        for first, last in _days(pattern, text)
    ]


def _days(pattern: str, text: str) -> Iterator[tuple[date, date]]:
    return filter(None, (days_of(match["date"]) for match in re.finditer(pattern, text, re.VERBOSE)))


def _distinct(dates: Sequence[OwnDate]) -> tuple[OwnDate, ...]:
    """Each day once. A month without its day gives way to a day in it."""
    months = {(each.day.year, each.day.month) for each in dates if each.source != "month"}
    kept: dict[date, OwnDate] = {}
    for each in dates:
        if each.source != "month" or (each.day.year, each.day.month) not in months:
            kept.setdefault(each.day, each)
    return tuple(kept.values())
