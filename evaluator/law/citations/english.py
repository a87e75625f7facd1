"""Korean law as English opinions cite it: `Article 390 of the Civil Act`, `Supreme Court Decision 2009Da24842`."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from functools import cache

from evaluator.law.citations.courts import court_of
from evaluator.law.citations.names import common_laws
from evaluator.law.citations.text import FoldedParagraph, fold, key, pattern
from evaluator.law.citations.types import CaseCitation, Citation, OldLaw, StatuteCitation, filing_year

_ROMANISED = """
    da=다 daka=다카 do=도 du=두 nu=누 ma=마 mo=모 meu=므 seu=스 hu=후 na=나 no=노 gahap=가합 gadan=가단 guhap=구합
    gohap=고합 hunga=헌가 hunna=헌나 hunra=헌라 hunma=헌마 hunba=헌바
"""
_CODES = dict(pair.split("=") for pair in _ROMANISED.split())
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")

_HINT = pattern(r"Art | \d\s?[A-Z][a-z]")
_ARTICLE = r"\d{1,4}+ (?: -\d\d?+ )?+ (?: \s? \( \d\d? \) )?+"
_PROVISION = pattern(r"(?P<article> \d++ (?: -\d++ )? ) (?: \s? \( (?P<paragraph> \d++ ) \) )?")
_ARTICLES = rf"""
    Art (?: icles? | s?\. ) \s*+ {_ARTICLE}
    (?: (?: ,? \s++ (?: and | or ) | , ) \s++ {_ARTICLE} (?! \s++ (?: days | years ) ) ){{0,20}}+
"""
_OF_ELSEWHERE = r"\s++ of \s++ (?! Korea | the\sRepublic ) [A-Z\d]"
# After any other word, the title may be another country's, or the end of another Act's.
_FREE_STANDING = r"(?: ^ | (?<=[(;,.]\s) | (?<=\() | (?<=[Tt]he\s) | (?<=[Ss]ee\s) )"


@cache
def _titles() -> dict[str, str]:
    return {title: law.name for law in common_laws() for title in law.english_titles}


@cache
def _statute_patterns() -> tuple[re.Pattern[str], ...]:
    """Article first, and title first. Like the next, they are compiled only once a text looks English."""
    titles = "|".join(r"\s++".join(title.split()) for title in _titles())
    law = rf"""
        (?P<decree> Enforcement \s++ Decree \s++ of \s++ the \s++ )?
        (?P<old> former \s++ )? (?: Korean \s++ )?? (?P<title> {titles} ) (?! {_OF_ELSEWHERE} )
    """
    return (
        pattern(rf"(?P<articles> {_ARTICLES} ) \s++ of \s++ the \s++ {law}"),
        pattern(rf"{_FREE_STANDING} {law} ,? \s++ (?P<articles> {_ARTICLES} ) (?! \s++ of \s )"),
    )


@cache
def _case_pattern() -> re.Pattern[str]:
    return pattern(rf"""
        (?: (?: Supreme | Constitutional ) \s++ Court (?: \s++ of \s++ Korea )? ,? \s++
            (?P<en_banc> (?i: en \s banc ) \s++ )?
            (?: (?: Decision | Judgment | Order | Case ) \s++ )? (?: No\. \s*+ )? )?
        (?<!\w) (?P<filed> (?: 19 | 20 ) \d\d | [4-9]\d ) \s?
        (?P<code> [A-Z][A-Za-z]{{1,6}}+ (?: -[A-Za-z]{{2,3}}+ )? ) (?: (?<!No) \s )? (?P<serial> \d{{1,7}}+ ) (?!\w)
        (?: ,? \s++ \(? (?i: decided | dated | rendered ) \s++ (?: on \s++ )?
            (?P<date> (?P<month> {"|".join(_MONTHS)} ) [a-z]*+ \.? \s++ (?P<day> \d\d? ) , \s++ (?P<year> \d{{4}} ) ) )?
    """)


def find_english(passage: FoldedParagraph, spellings: Mapping[str, str]) -> Iterator[Citation]:
    if _HINT.search(passage.text):
        for match in (match for form in _statute_patterns() for match in form.finditer(passage.text)):
            yield from _statutes(match, passage, spellings)
        for match in _case_pattern().finditer(passage.text):
            if code := _CODES.get(match["code"].replace("-", "").lower().replace("heon", "hun")):
                yield _case(match, code, passage)


def _statutes(match: re.Match[str], passage: FoldedParagraph, spellings: Mapping[str, str]) -> Iterator[Citation]:
    law = spellings[key(fold(_titles()[" ".join(match["title"].split())]))]
    for provision in _PROVISION.finditer(match["articles"]):
        yield StatuteCitation(
            law=f"{law} 시행령" if match["decree"] else law,
            article=provision["article"].replace("-", "의"),
            paragraph=provision["paragraph"],
            old=OldLaw() if match["old"] else None,
            **passage.place(*match.span()),
        )


def _case(match: re.Match[str], code: str, passage: FoldedParagraph) -> CaseCitation:
    number = match["filed"] + code + match["serial"]
    decided = _date(match) if match["date"] else None
    return CaseCitation(
        number=number,
        court=court_of(code, filing_year(number), None),
        decided=decided,
        impossible_date=None if decided else match["date"],
        en_banc=bool(match["en_banc"]),
        **passage.place(*match.span()),
    )


def _date(match: re.Match[str]) -> date | None:
    try:
        return date(int(match["year"]), _MONTHS.index(match["month"]) + 1, int(match["day"]))
    except ValueError:
        return None
