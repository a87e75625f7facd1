"""Korean law as English opinions cite it: `Article 390 of the Civil Act`, `Supreme Court Decision 2009Da24842`."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from functools import cache

from evaluator.law.citations.courts import court_of
from evaluator.law.citations.names import common_laws
from evaluator.law.citations.text import Quotations, fold, key, pattern
from evaluator.law.citations.types import CaseCitation, Citation, OldLaw, StatuteCitation, filing_year

_CODES = {
    **{
        "da": "다",
        "daka": "다카",
        "do": "도",
        "du": "두",
        "nu": "누",
        "ma": "마",
        "mo": "모",
        "meu": "므",
        "seu": "스",
    },
    **{"hu": "후", "na": "나", "no": "노", "gahap": "가합", "gadan": "가단", "guhap": "구합", "gohap": "고합"},
    **{"hunga": "헌가", "hunna": "헌나", "hunra": "헌라", "hunma": "헌마", "hunba": "헌바"},
}
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")

_HINT = pattern(r"Art | \d\s?[A-Z][a-z]")
_ARTICLE = r"\d{1,4}+ (?: -\d\d?+ )?+ (?: \s? \( \d\d? \) )?+"
_PROVISION = pattern(r"(?P<article> \d++ (?: -\d++ )? ) (?: \s? \( (?P<paragraph> \d++ ) \) )?")
_ARTICLES = rf"Art (?: icles? | s?\. ) \s*+ {_ARTICLE} (?: (?: ,? \s++ (?: and | or ) | , ) \s++ {_ARTICLE} (?! \s++ (?: days | years ) ) ){{0,20}}+"


@cache
def _titles() -> dict[str, str]:
    return {title: law.name for law in common_laws() for title in law.english_titles}


@cache
def _statute_pattern() -> re.Pattern[str]:
    title = "|".join(r"\s++".join(title.split()) for title in _titles())
    law = r"(?P<old{0}> former \s++ )? (?: Korean \s++ )?? (?P<title{0}> {1} ) (?! \s++ of \s++ (?!Korea|the\ Republic) [A-Z\d] )"
    return pattern(rf"""
        (?P<articles1> {_ARTICLES} ) \s++ of \s++ the \s++
        (?P<decree> Enforcement \s++ Decree \s++ of \s++ the \s++ )? {law.format(1, title)}
        # A capitalised word before the title makes it another country's, or another Act's.
        | (?: ^ | (?<=[(;,.]\s) | (?<=\() | (?<=[Tt]he\s) | (?<=[Ss]ee\s) ) {law.format(2, title)} ,? \s++ (?P<articles2> {_ARTICLES} )
    """)


@cache
def _case_pattern() -> re.Pattern[str]:
    return pattern(rf"""
        (?: (?P<court> Supreme | Constitutional ) \s++ Court (?: \s++ of \s++ Korea )? ,? \s++ (?P<en_banc> (?i: en \s banc ) \s++ )?
            (?: (?: Decision | Judgment | Order | Case ) \s++ )? (?: No\. \s*+ )? )?
        (?<![\w.]) (?P<filed> (?: 19 | 20 ) \d\d | [4-9]\d ) \s? (?=[A-Z]) (?P<code> [A-Za-z]{{2,4}}+ (?: -?[A-Za-z]{{1,3}}+ )? ) \s?
        (?P<serial> \d{{1,7}}+ ) (?!\w)
        (?: ,? \s++ \(? (?i: decided | dated | rendered ) \s++ (?: on \s++ )?
            (?P<date> (?P<month> {"|".join(_MONTHS)} ) [a-z]*+ \.? \s++ (?P<day> \d\d? ) , \s++ (?P<year> \d{{4}} ) ) )?
    """)


def find_english(block: int, text: str, quotations: Quotations, spellings: Mapping[str, str]) -> Iterator[Citation]:
    if _HINT.search(text):
        for match in _statute_pattern().finditer(text):
            yield from _statutes(match, block, quotations, spellings)
        for match in _case_pattern().finditer(text):
            if code := _CODES.get(match["code"].replace("-", "").lower().replace("heon", "hun")):
                yield _case(match, code, block, quotations)


def _statutes(
    match: re.Match[str], block: int, quotations: Quotations, spellings: Mapping[str, str]
) -> Iterator[Citation]:
    form = 1 if match["title1"] else 2
    law = spellings[key(fold(_titles()[" ".join(match[f"title{form}"].split())]))]
    for provision in _PROVISION.finditer(match[f"articles{form}"]):
        yield StatuteCitation(
            law=f"{law} 시행령" if match["decree"] else law,
            article=provision["article"].replace("-", "의"),
            paragraph=provision["paragraph"],
            old=OldLaw() if match[f"old{form}"] else None,
            quoted=match.start() in quotations,
            block=block,
            start=match.start(),
            end=match.end(),
            text=match[0],
        )


def _case(match: re.Match[str], code: str, block: int, quotations: Quotations) -> CaseCitation:
    number = match["filed"] + code + match["serial"]
    decided = _date(match) if match["date"] else None
    return CaseCitation(
        number=number,
        court=court_of(code, filing_year(number), None),
        decided=decided,
        impossible_date=None if decided else match["date"],
        en_banc=bool(match["en_banc"]),
        quoted=match.start() in quotations,
        block=block,
        start=match.start(),
        end=match.end(),
        text=match[0],
    )


def _date(match: re.Match[str]) -> date | None:
    try:
        return date(int(match["year"]), _MONTHS.index(match["month"]) + 1, int(match["day"]))
    except ValueError:
        return None
