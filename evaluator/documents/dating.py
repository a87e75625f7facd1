"""The dates that an opinion gives itself, told apart from those of its facts and of the decisions that it cites."""

import re
from collections.abc import Iterable, Sequence
from datetime import date

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]*\.?"
_DATE = rf"""(?P<date>
      (?:\d{{4}}|['’‘]\d\d)\ ?[-./년]\ ?\d{{1,2}}\ ?[-./월]\ ?\d{{1,2}}(?!\d)(?:\ ?일|\.)?
    | (?:19|20)\d{{6}}(?!\d)
    | \d{{1,2}}(?:st|nd|rd|th)?\ {_MONTH},?\ \d{{4}}
    | {_MONTH}\ \d{{1,2}}(?:st|nd|rd|th)?,?\ \d{{4}}
)"""
_CLAUSE = r"(?:^|(?<=[|/,;.]\ )|(?<=[(\[]))"
_IS = r"[\ :：\]】]*(?:[은는인]\ |is\ )?['\"]?"
_THIS_OPINION = r"(?:본|이)\ ?(?:법률)?(?:의견서?|검토)"
_OURS = rf"(?:{_THIS_OPINION}|법령|법률|법적|검토|판단|의견서?|작성|적용|자문)의?\ ?"
_OTHER_RECORD_DATES = "".join(rf"(?<!{word}\ )" for word in ("배당", "평가", "산정", "정산", "배정", "과세", "합병"))
_REFERENCE_DATE = r"기\ ?준\ ?(?:일\ ?자?|시점)(?:\ ?\([^()]{1,20}\))?"
_ISSUED = r"(?:작\ ?성|회\ ?신|회\ ?답|발\ ?신|발\ ?행|해\ ?석)\ ?일\ ?자?"
_OFFICE = r"(?:[가-힣]{1,20}[과팀관실국]|법제처|근기)\ ?[\d-]{1,16}"
_AUTHOR = r"(?:법\ ?무\ ?법\ ?인|법률사무소|(?:담당\ ?)?변\ ?호\ ?사|공인노무사|노무법인)"


# Inside a sentence, a bare 기준일 may be the record date of a dividend or a valuation.
_REFERENCE = (
    rf"(?:{_CLAUSE}|{_OURS}){_REFERENCE_DATE}{_IS}{_DATE}",
    rf"(?<![가-힣]){_OTHER_RECORD_DATES}{_REFERENCE_DATE}\ ?[:：]\ ?{_DATE}",
    rf"(?:reference[\ _]date|as[-\ _]of\ date|{_CLAUSE}(?:law\ )?as[-\ _]of(?=:)){_IS}{_DATE}",
    rf"{_THIS_OPINION}[은는]\ [^.]{{0,30}}?{_DATE}\ ?(?:현재|기준|[을를]\ 기준)",
    rf"{_DATE}\ ?현재\ (?:시행|유효)[^.]{{0,20}}법령",
    rf"this\ (?:opinion|memo\w*|advice)\ [^.]{{0,80}}?\ (?:as\ (?:of|at)|in\ force\ on)\ {_DATE}",
)
_MAY_REFER = re.compile(r"기 ?준|현재 [시유]|(?:의견서?|검토)[은는]|[Rr]eference|REFERENCE|[Aa][Ss][- _][oOa]|in force")
_SIGNED = (
    rf"{_CLAUSE}{_ISSUED}{_IS}{_DATE}",
    rf"^[(\[]{_OFFICE},?\ ?{_DATE}\ ?[)\]]\.?$",
    rf"^(?:{_AUTHOR}[^.]{{0,30}}?\ )?{_DATE}(?:\ ?\(.\))?(?:\ {_AUTHOR}.{{0,60}})?$",
)
# Further down, these name the day of an event.
_IN_LETTERHEAD = rf"{_CLAUSE}(?:(?:시행)?일\ ?자|날\ ?짜|일\ ?시|dated?){_IS}{_DATE}"
_RUN_INTO_LAST_LINE = rf"(?<=[.)]\ )\({_OFFICE},?\ ?{_DATE}\ ?\)$"
_YEAR = re.compile(r"\d{4}|['’‘]\d\d")
_SIGNATURE = re.compile(_AUTHOR, re.VERBOSE)
_IN_A_NAME = r"(?<!\d)(?P<date>\d{4}-\d\d-\d\d)(?!\d)"


def reference_date(lines: Sequence[str]) -> date | None:
    """The 기준일 that it states."""
    return _first_date(_REFERENCE, [line for line in lines if _MAY_REFER.search(line)])


def signing_date(letterhead: Sequence[str], foot: Sequence[str], lines: Sequence[str]) -> date | None:
    """In the letterhead, in the last lines, or just above a signature that attachments follow."""
    signatures = (index for index, line in enumerate(lines) if index and _SIGNATURE.match(line))
    return (
        _first_date([_SIGNED[0], _IN_LETTERHEAD], letterhead)
        or _first_date(_SIGNED, [*letterhead, *reversed(foot)])
        or _first_date([_RUN_INTO_LAST_LINE], lines[-1:])
        or _first_date(_SIGNED, [lines[index - 1] for index in signatures])
    )


def date_in_name(name: str) -> date | None:
    return _first_date([_IN_A_NAME], [name])


def _first_date(patterns: Iterable[str], lines: Sequence[str]) -> date | None:
    """The patterns are slow to compile, so each waits until a line with a year in it needs it."""
    dated = [line.lower() for line in lines if _YEAR.search(line)]
    matches = (re.search(pattern, line, re.VERBOSE) for pattern in patterns for line in dated)
    return next((day for match in matches if match and (day := _day(match["date"]))), None)


def _day(text: str) -> date | None:
    numbers = [int(number) for number in re.findall(r"(?<!\d)\d{4}|\d\d?", text)]
    if month := re.search(_MONTH, text):
        numbers = [numbers[1], _MONTHS.index(month[0][:3]) + 1, numbers[0]]
    year, *rest = numbers
    try:
        return date(year if year > 99 else year + (1900 if year > 60 else 2000), *rest)
    except ValueError:
        return None
