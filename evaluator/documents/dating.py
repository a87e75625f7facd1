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

_HEAD_LINES, _FOOT_LINES, _SIGNATURE_LINES = 24, 8, 3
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
_ISSUED = r"""
    (?: (?:최종\ ?)?(?:의견서?\ ?)?(?:작\ ?성|제\ ?출)
      | 회\ ?신 | 회\ ?답 | 발\ ?신 | 발\ ?행 | 해\ ?석 | 검\ ?토 | 의\ ?견 )
    \ ?(?:일\ ?[자시]?|연월일)
"""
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
_STATED_IN_LETTERHEAD = (
    rf"^[(\[]?{DATE}\ ?(?:기준|현재)[)\]]?$",
    rf"{_CLAUSE}(?:법령|법률|검토)\ ?기준\ ?:\ ?{DATE}",
)
_AFTER_ANOTHER_FIELD = (rf"[:：][^|:：]{{1,40}}\ {_REFERENCE_DATE}\ ?[:：]\ ?{DATE}",)
_NAMES_ITSELF = re.compile(rf"{_THIS_OPINION}의?\ ?{_OF_REVIEW}*{_REFERENCE_DATE}", re.VERBOSE)
_MAY_STATE = re.compile(
    r"기 ?준|현재(?: [시유]|\W*$)|(?:의견서?|검토|자문|회신)[은는]|reference|as[- _][oa]|in force", re.IGNORECASE
)

_LABELLED = (rf"{_CLAUSE}{_ISSUED}{_IS}{DATE}",)
_ALONE = (
    rf"""^(?: {_AUTHOR}[^.]{{0,30}}?\  | 서기\ ? | [가-힣a-z]{{2,8}},\  )? [(\[]? {DATE}
    (?:\ \.)? (?:\ ?\(.\))? (?:\ ?자|\ 작성)? [)\]]? {_THEN_AUTHOR}? $""",
)
_AFTER_CLOSING_WORDS = (rf"(?:회신|제출|보고|드립|개진)[가-힣]{{0,3}}니다\.\ {DATE}$",)
# Further down, these name the day of an event.
_IN_LETTERHEAD = (
    rf"{_CLAUSE}(?:(?:시행\ ?)?일\ ?자|날\ ?짜|dated?){_IS}{DATE}",
    rf"(?:의\ ?견\ ?서|보고서|검토서)\ ?\({DATE}\)$",
    rf"{_CLAUSE}(?:(?:(?:최종\ ?)?수정|보고|송부|발송|자문)\ ?일자?|작\ ?성(?=\ ?:)){_IS}{DATE}",
    rf"^문\ ?서\ ?번\ ?호[^|]{{1,40}}?[(/]\ ?{DATE}\)?$",
    rf"^[^:|/]{{0,20}}(?:[팀실]|법무법인[^:|/]{{0,12}})\ ?[/|]\ ?{DATE}$",
    rf"^{DATE}\ ?[/|]\ ?[^:|/]{{0,12}}(?:법무|변호사|[팀실](?![가-힣]))",
)
_TIME_IN_LETTERHEAD = (rf"{_CLAUSE}일\ ?시{_IS}{DATE}",)
_OF_AN_OFFICE = (rf"^[(\[]{_OFFICE},?\ ?{DATE}\ ?[)\]]\.?$",)
_RUN_INTO_LAST_LINE = (rf"(?<=[.)]\ )\({_OFFICE},?\ ?{DATE}\ ?\)$",)
_OF_AN_EVENT = r"""
    \ ?(?:자(?![가-힣])|선고|부터|까지|체결|발생) | [^|/]{0,20}(?:계약|사고|해고|처분|사건|관련|관한|\ 건(?![가-힣]))
"""
_IN_A_MARGIN = (rf"(?<![-\w])(?>{DATE})(?![-\d]|{_OF_AN_EVENT})",)
_OF_A_FORM = re.compile(r"개정|제정|양식|서식|출력|인쇄|계약일|\brev\b|\bver(?:sion)?\b|printed|©", re.IGNORECASE)
_PARTY = re.compile(
    r"""[("“'‘]?(?:임[대차]인|매[도수]인|채[권무]자|[대차]주|[도수]급인|사용자|근로자|[갑을甲乙])(?![가-힣])"""
)
_SEALED = re.compile(r"[(\[](?:인|印|서명|날인|서명 또는 인)[)\]]$|대표이사(?!.*귀[중하])")
_ARTICLE = re.compile(r"제 ?\d+ ?조(?: ?[(【\[]| [^.]*다\.$)")
_OF_A_FIGURE = re.compile(r"단위|^[\[<〈【]?(?:표|그림) ?\d|[액금원가율료] ?\(기준")
_SHORT_YEAR = re.compile(r"^(?=2\d\. ?\d\d?\. ?\d\d?\.?$)")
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
    margins = [OpinionLine(each.text, (each,), False) for each in document.paragraphs if each.kind in PAGE_MARGINS]
    columns = list(_by_column(document, letterhead))
    signed = [*_found(_LABELLED, columns, "signed"), *_signed(lines, letterhead, margins, facts)]
    sure, doubtful = _stated(lines, letterhead, facts, signed)
    sure += _found([*_SURELY_STATED, *_STATED], [*margins, *columns], "stated")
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
    lines: Sequence[OpinionLine], letterhead: Sequence[OpinionLine], facts: set[str], signed: Sequence[OwnDate]
) -> tuple[list[OwnDate], list[OwnDate]]:
    """The dates that it surely states as its 기준일, and those that may as well be a fact."""
    sure: list[OwnDate] = []
    doubtful: list[OwnDate] = []
    end = min(_signatures(lines, letterhead), default=len(lines)) + _SIGNATURE_LINES
    for at, line in enumerate(lines):
        if not _MAY_STATE.search(line.text):
            continue
        sure += _found(_SURELY_STATED, [line], "stated")
        if at < len(letterhead):
            plain = not _OTHER_RECORD_DATE.search(line.text)
            sure += _found(
                [*_STATED, *((*_STATED_IN_LETTERHEAD, *_AFTER_ANOTHER_FIELD) if plain else ())], [line], "stated"
            )
            continue
        nearby = " ".join((line.first.label, *(each.text for each in lines[max(at - 1, 0) : at + 1])))
        factual, other = line.first.locator in facts, bool(_OTHER_RECORD_DATE.search(nearby))
        on_its_own = not line.first.cell and not line.text.endswith("다.")
        if _OF_A_FIGURE.search(line.text) or (not on_its_own and (other or (factual and line.first.cell))):
            continue
        for each in _found(_STATED, [line], "stated"):
            # Far from the signing it may be that of a calculation. Below the signature, it is.
            far = bool(signed) and abs(each.day - signed[0].day) > _NEAR_SIGNING
            if not (far and at >= end):
                (doubtful if factual or other or line.first.cell or far else sure).append(each)
    return sure, doubtful


def _signatures(lines: Sequence[OpinionLine], letterhead: Sequence[OpinionLine]) -> list[int]:
    return [at for at in range(len(letterhead), len(lines)) if is_signature(lines[at].text)]


def _ends_a_contract(lines: Sequence[OpinionLine], at: int) -> bool:
    """Whether the line stands over the parties' names, or under a contract's articles."""
    below, above = [each.text for each in lines[at + 1 : at + 5]], lines[max(at - _FOOT_LINES, 0) : at]
    articles = sum(bool(_ARTICLE.match(each.text)) and not each.first.quoted for each in above)
    sealed = sum(bool(_SEALED.search(text)) for text in below)
    return any(map(_PARTY.match, below[:2])) or sealed > 1 or (articles > 1 and sealed > 0)


def _signed(
    lines: Sequence[OpinionLine], letterhead: Sequence[OpinionLine], margins: Sequence[OpinionLine], facts: set[str]
) -> list[OwnDate]:
    """In the letterhead, beside the author's name at the end, or in a header or footer."""
    beside = [line for at in _signatures(lines, letterhead) for line in lines[max(at - 2, 0) : at + 2]]
    # What follows a signed date was attached, and a date over the parties' names is a contract's.
    signed = _found([*_LABELLED, *_ALONE, *_AFTER_CLOSING_WORDS], beside, "signed")
    foot = [
        lines[at]
        for at in range(max(len(lines) - _FOOT_LINES, 0), len(lines))
        if not (
            lines[at].first.locator in facts
            and (lines[at].first.cell or lines[at].first.section < lines[-1].first.section)
        )
        and not _ends_a_contract(lines, at)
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
    texts = ((line, unicodedata.normalize("NFKC", unmarked(_SHORT_YEAR.sub("'", line.text))).lower()) for line in lines)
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
