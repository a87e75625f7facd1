"""Finding citations of decisions: `대법원 1997. 9. 30. 선고 97다26210 판결`."""

import re
from typing import NamedTuple

from evaluator.law.citations.courts import COURT, court_name, court_of, is_code, is_unmistakable_code
from evaluator.law.citations.text import DATE, FIRST_SHORT_YEAR, FoldedParagraph, always, date_of, key, loose, pattern
from evaluator.law.citations.types import CaseCitation, filing_year

_EN_BANC = loose("전원합의체 전합")
_RULING = loose("판결 결정 명령 심판")
_COUNTER = r"""
    [년월일개원명분초번회층차세건곳배종톤평억천%℃] | 대(?![법판결]) | 시간 | 만\s?원 | [.,]\d{3}(?!\d) 원 | \.\d+[^\d.]
"""
# A line may break inside the serial number; it is joined only where 판결 shows that the number goes on.
_NUMBER = rf"""
    (?P<filed> \d\d (?:\d\d)?+ ) \s*+ (?P<code> [가-힣] (?: \n?[가-힣] ){{0,4}}+ ) \s*+
    (?P<serial> \d{{1,6}}+ \s{{1,2}}+ \d{{1,6}}+ (?= \s*+ (?: {_RULING} | {_EN_BANC} ) ) | \d{{1,7}}+ ) (?!\d)
"""
_CASE_NUMBER = pattern(rf"(?<!\d) {_NUMBER}")
_QUANTITY = pattern(_COUNTER)
_VEHICLE = pattern("차량 | [용물합동]차 | 트럭 | 버스 | 택시 | 오토바이")
_ROLE = r"(?: \s*+ \( (?: 본소 | 반소 | 병합 | 재심 | [가-힣]{0,5} (?: 참가 | 중간확인 ) (?: 의\s?소 )? ) \) )?+"
_MERGED = pattern(rf"""
    {_ROLE} \s*+ [,·] \s*+
    (?: {_NUMBER} | (?P<alone> \d{{1,7}}+ ) (?= \s*+ (?: [,·()\]] | $ | \.(?!\s*+\d) | [판결전등각참외사] ) ) )
""")
_CLOSE = pattern(rf"""
    호?+ {_ROLE} (?: \s*+ (?: 등 | 각 | 외\s?\d++건 ) {_ROLE} (?= \s*+ [판결전] ) )?+
    (?: \s*+ \(? (?P<en_banc> {_EN_BANC} ) \)? | \s*+ {loose("전원재판부")} )?+ (?: \s*+ (?P<ruling> {_RULING} ) )?+
""")
_DATE_AFTER = pattern(rf"""
    \s*+ (?: (?P<bracket>\() | , )? \s*+ {DATE} (?: \s*+ (?P<pronounced> 선고 | 자(?![가-힣]) ) )?+
    (?: \s*+ (?P<en_banc> {_EN_BANC} ) )?+ (?: \s*+ (?P<ruling> {_RULING} ) )?+ (?(bracket) \s*+ \) )
""")
_END_OF_A_LIST = pattern(r"\s*+ (?: [)\];] | \.? $ | 참조 | 등 )")
_NEXT_NUMBER = pattern(rf"[\s,;·/]*+ (?: 및 \s*+ )? (?: 대법원 \s*+ )? {_NUMBER} {_ROLE} (?: \s*+ {_RULING} )?+")
_DATE_BEFORE = pattern(rf"""
    {DATE} [\s,.]*+ (?: (?P<pronounced> {loose("선고 선고한 선고된 고지 자 판결 결정")} ) [\s,.]*+ )?
    (?: 제\s*+ | \( [가-힣]{{2}} \) )? $
""")
_DATE_FIRST = pattern(rf"\D*+ {DATE}")
_PRONOUNCED = pattern(r"(?: 선고 | \. \s? 자 ) \s*+ $")
_COURT_BEFORE = pattern(rf"""
    (?: {COURT} | (?P<same> {loose("같은법원 동법원 위법원")} ) )
    (?: [은는의] )? \s*+ (?: (?P<en_banc> {_EN_BANC} ) \s*+ )? (?: {_RULING} \s*+ )? [,(]? \s*+ $
""")
_LIST_GAP = pattern(
    r"(?: [\s,;·/.\d\[\]] | \( (?: [^()]++ | \([^()]*+\) )*+ \) | 및 | 과 | 와 | 등 | 참조 | 또는 | [가-하]\. )*+"
)
_MOST_MERGED = 100
_REACH = 70
"""How far before its number a date, and before that a court, may start."""


class _Lead(NamedTuple):
    """What stands before a number."""

    start: int
    day: re.Match[str] | None
    court: re.Match[str] | None


def find_cases(passage: FoldedParagraph) -> list[CaseCitation]:
    """Each number is found first, and then what stands on its two sides."""
    found: list[CaseCitation] = []
    position = 0
    while number := _CASE_NUMBER.search(passage.text, position):
        previous = found[-1] if found else None
        if citation := _read(number, previous, passage):
            found.append(citation)
        position = citation.end if citation else number.end("code")
    return found


def _read(number: re.Match[str], previous: CaseCitation | None, passage: FoldedParagraph) -> CaseCitation | None:
    text, code = number.string, key(number["code"])
    if not is_code(code) and not _PRONOUNCED.search(text, max(0, number.start() - 6), number.start()):
        return None
    lead = _read_lead(text, previous.end if previous else 0, number.start())
    merged, close = _read_merged(number, dated=bool(lead.day))
    if not _is_case_number(number, lead, close):
        return None
    day = lead.day if lead.day and (lead.day["pronounced"] or lead.court or close["ruling"]) else None
    start, end = lead.start if day or lead.court else number.start(), close.end()
    ruling, en_banc = close["ruling"], close["en_banc"] or (lead.court and lead.court["en_banc"])
    if not day and (day := _date_after(text, end, in_a_list=bool(previous and _dated_last(previous)))):
        end, ruling, en_banc = day.end(), ruling or day["ruling"], en_banc or day["en_banc"]
    decided, spelt = day and date_of(day), _spell(number)
    return CaseCitation(
        number=spelt,
        court=_court(text, lead, previous, code, filing_year(spelt)),
        decided=decided,
        impossible_date=day["date"] if day and not decided else None,
        merged=merged,
        en_banc=bool(en_banc),
        form=ruling and key(ruling),
        **passage.place(start, end),
    )


def _date_after(text: str, position: int, *, in_a_list: bool) -> re.Match[str] | None:
    """A date between two numbers is the first one's only if the list goes on so, and ends with a date."""
    first = last = _DATE_AFTER.match(text, position)
    for _ in range(_MOST_MERGED):
        if last is None or last["bracket"] or _END_OF_A_LIST.match(text, last.end()):
            return last and first
        if not (following := _NEXT_NUMBER.match(text, last.end())):
            return first if in_a_list or last is not first or last["pronounced"] or last["ruling"] else None
        last = _DATE_AFTER.match(text, following.end())
    return None


def _dated_last(citation: CaseCitation) -> bool:
    return citation.decided is not None and not _DATE_FIRST.match(citation.text)


def _read_lead(text: str, floor: int, start: int) -> _Lead:
    if day := _DATE_BEFORE.search(text, max(floor, start - _REACH), start):
        start = day.start()
    if court := _COURT_BEFORE.search(text, max(floor, start - _REACH), start):
        start = court.start()
    return _Lead(start, day, court)


def _read_merged(number: re.Match[str], *, dated: bool) -> tuple[tuple[str, ...], re.Match[str]]:
    """The other numbers of the decision, and the words that close the citation.

    Whole numbers after a comma are other decisions, unless one date and one 판결 enclose them all.
    """
    text, head, end = number.string, number, number.end()
    merged: list[str] = []
    sure, sure_end = 0, end
    while len(merged) < _MOST_MERGED and (more := _MERGED.match(text, end)):
        if not more["alone"]:
            if not (dated and is_code(key(more["code"]))):
                break
            head = more
        merged.append(_spell(head, more["alone"]))
        end = more.end()
        if head is number:
            sure, sure_end = len(merged), end
    if (close := always(_CLOSE.match(text, end)))["ruling"]:
        return tuple(merged), close
    return tuple(merged[:sure]), always(_CLOSE.match(text, sure_end))


def _is_case_number(number: re.Match[str], lead: _Lead, close: re.Match[str]) -> bool:
    if lead.day and lead.day["pronounced"]:
        return True
    filed = number["filed"]
    if len(filed) == 4 and not (1945 <= filing_year(_spell(number)) < 2100):
        return False
    if lead.court or close["ruling"]:
        return True
    # With nothing round it, it may be a measure (90도30분) or a number plate (78나1234).
    nearby = number.string[max(0, number.start() - 12) : number.end() + 15]
    return (
        is_unmistakable_code(key(number["code"]))
        and int(filed) >= FIRST_SHORT_YEAR
        and " " not in number[0].replace(" \n", "")
        and not (len(filed) == 2 and _VEHICLE.search(nearby))
        and not _QUANTITY.match(number.string, number.end())
    )


def _spell(number: re.Match[str], serial: str | None = None) -> str:
    filed = number["filed"]
    century = "20" if len(filed) == 2 and int(filed) < FIRST_SHORT_YEAR else ""
    return century + filed + key(number["code"] + (serial or number["serial"]))


def _court(text: str, lead: _Lead, previous: CaseCitation | None, code: str, year: int) -> str | None:
    if lead.court and lead.court["court"]:
        return court_name(lead.court.groupdict())
    carried = previous and (lead.court or _LIST_GAP.fullmatch(text, previous.end, lead.start))
    return court_of(code, year, previous.court if previous and carried else None)
