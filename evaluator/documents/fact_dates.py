"""The dates on which an opinion says that its facts arose."""

import re
from datetime import date

from evaluator.core.types import Frozen
from evaluator.documents.date_forms import DATE, HAS_YEAR, days_of
from evaluator.documents.dating import own_dates
from evaluator.documents.markers import Part
from evaluator.documents.model import Document, Sentence
from evaluator.documents.parts import lines_under, opinion_lines

# The date of a decision, of an Act, of a birth or of this opinion is no event of the matter.
_NOT_AN_EVENT_AFTER = re.compile(
    r"""
    \ ?(?: 선고 | 자\ ?\d{2,4}[가-힣] | 생(?![가-힣]{2}) | 출생 | 현재\ 시행 | (?:법률|대통령령|[가-힣]{1,8}부령)\ ?제
         | (?:부터|에|경|초|말)?\ ?(?:전부\ ?|일부\ ?)?(?:개정|제정|공포|시행|신설)(?![사자]) )
    """,
    re.VERBOSE,
)
_NOT_AN_EVENT_BEFORE = re.compile(
    r"(?:법원|헌법재판소|헌재|지원|생년월일|기준일|작성일|시행일?|개정|신설|제\d+호,|-\d{1,5},)[은는 :：]*$"
)
_YEAR_ALONE = re.compile(
    r"(?<!\d)(?:19|20)\d\d년(?= ?(?:에|경|초|말|[상하]반기|봄|여름|가을|겨울)[에경]? )"
    r"(?![^,.]{0,15}(?:설립|창[립업]|태어))"
)
_LOOK_BACK = 20


class FactDate(Frozen):
    first: date
    last: date
    """The same day as `first`, unless only a month is given: `2018년 8월`. A year alone is its last day."""
    sentence: Sentence
    """What happened then. For a date in a table, its cell."""
    start: int
    end: int
    """The date is `paragraphs[sentence.paragraph].text[start:end]`."""


def fact_dates(document: Document) -> tuple[FactDate, ...]:
    """The dates in its facts and its question, in reading order; where those hold none, the dates in all its body."""
    lines = opinion_lines(document)
    own = {each.locator for each in own_dates(document)}
    stated = {line.first.locator for part in (Part.FACTS, Part.QUESTION) for line in lines_under(lines, part)}
    found = [
        (line.first.locator in stated, each)
        for line in lines
        if not line.first.quoted and (line.first.locator not in own or line.text.endswith("다."))
        for paragraph in line.paragraphs
        for sentence in paragraph.sentences
        for each in _dates_in(sentence)
    ]
    return tuple(each for among_facts, each in found if among_facts) or tuple(each for _, each in found)


def _dates_in(sentence: Sentence) -> list[FactDate]:
    text = sentence.text
    if not HAS_YEAR.search(text):
        return []
    dates = [(each.span(), days_of(each[0].lower())) for each in re.finditer(DATE, text, re.VERBOSE | re.IGNORECASE)]
    years = [(each.span(), (date(int(each[0][:4]), 12, 31),) * 2) for each in _YEAR_ALONE.finditer(text)]
    return [
        FactDate(first=days[0], last=days[1], sentence=sentence, start=sentence.start + start, end=sentence.start + end)
        for (start, end), days in sorted([*dates, *years], key=lambda each: each[0])
        if days
        and not text[start:end].isdecimal()
        and not _NOT_AN_EVENT_AFTER.match(text, end)
        and not _NOT_AN_EVENT_BEFORE.search(text, max(start - _LOOK_BACK, 0), start)
    ]
