"""Finding the authorities that no library holds: agencies' interpretations and decisions, and foreign law."""

import re
from collections.abc import Iterator

from evaluator.law.citations.text import DATE, FoldedParagraph, pattern
from evaluator.law.citations.types import OtherCitation

_AGENCY = (
    r"(?: (?<![가-힣]) (?: [가-힣]{1,12} (?: 부 | 처 | 청 | 위원회 ) | 금융감독원 | 금감원 | 감사원 | 대법원 ) \s? )"
)
_NUMBER = r"\d{1,6} (?: - \d{1,6} ){0,2}"
_INTERPRETATION = r"(?: (?: 법령 | 행정 | 유권 ) \s? 해석례? | 해석례 | 질의 \s? 회[시신] | 회[시신] | 안건 \s? 번호 )"

# Each form is known by its number. It counts wherever it stands.
_FORMS = {
    "법령해석례": rf"""
        (?: 법제처 [\s,(]* (?: {_INTERPRETATION} [\s,(:]* ){{0,2}}
          | 법령 \s? 해석례? [\s,(:]* (?: 안건 \s? 번호 [\s:]* )? )
        (?: \d{{4}} \. \s? \d\d? \. \s? \d\d? \.? \s? (?: 자 | 회신 )? [\s,]* )?
        제? (?P<number> \d\d - \d{{4}} ) 호?""",
    "국세청 해석": r"(?P<number> (?: 서면 | 사전 | 기준 ) -? \d{4} - [가-힣\d]{2,12} - \d{1,5} )",
    "심판·심사 결정": r"""
        (?<![가-힣]) (?P<number> (?: 조심 | 국심 | 감심 | (?:중앙)?행심 | 심사 -? [가-힣]{2} ) [\s-]?
        제? \d{2,4} -? (?: [가-힣]{1,2} -? | - ) \d{1,6} ) 호?""",
    "노동위원회 판정": r"""
        (?P<number> (?: 중앙 | 서울 )? (?<!\d) \d\d (?:\d\d)? (?: 부해 | 부노 | 차별 ) \d{1,5} )""",
    "위원회 의결": rf"""
        {_AGENCY}? (?: 의결 | 재결 | 조정 \s? (?: 번호 | 결정 ) | 비조치 \s? 의견서 ) \s? (?: \(약\) \s? )?
        (?P<number> 제? \s? \d{{4}} (?: - \d{{1,6}} ){{1,2}} 호? )""",
    "고시·훈령·예규": rf"""
        (?: {_AGENCY} | (?<![가-힣]) [가-힣]{{0,8}}? ) (?: 고시 | 훈령 | 예규 | 선례 ) \s?
        (?P<number> 제? \s? {_NUMBER} \s? 호 )""",
    "기본통칙": r"""
        (?: (?<![가-힣]) [가-힣]{2,12} \s )? (?: 기본통칙 | 집행기준 ) \s?
        (?P<number> \d+ (?: (?: [-…] | 의 | \.{3} ) \d+ )+ )""",
    "외국 판례": r"""
        (?P<number> (?<!\w) \d{1,4} \s (?: U\.\s?S\. | S\.\s?Ct\. | F\.\s?(?:Supp\.\s?)?[234](?:d|th) | [AP]\.[23]d )
            \s \d{1,5}
        | \[ \d{4} \] \s (?: \d \s )? (?: UK[A-Z]{2} | EW[A-Z]{2} (?: \s Civ )? | AC | WLR | QB | SG[A-Z]{2} )
            \s \d{1,5}
        | (?<![\w-]) Case \s [CT] - \d{1,4} / \d\d | BGHZ \s \d{1,3} , \s? \d{1,4} )""",
    "외국 법령": r"""
        (?P<number> (?<!\w) \d{1,2} \s (?: U\.S\.C\. | C\.F\.R\. ) \s? §+ \s? \d+ (?: \.\d+ | [a-z]{1,2} )?
        | (?<!\w) (?: GDPR | CISG | UCC | BGB | UCP \s? 600 ) \s?
            (?: 제 \d+ 조 | (?: § | Art(?:icle|\.) ) \s? \d+ (?:-\d+)? ) )""",
}
_PATTERNS = tuple(map(pattern, _FORMS.values()))
_HINT = pattern(r"\d [-…] | - \d | \d \s? 호 | [가-힣]심 | \d (?: 부[해노] | 차별 ) | [A-Z] [A-Z.] | 통칙")

# 근로기준정책과-4321, 근기 68207-619. Any office numbers its letters so, and only some of them interpret the law.
_LETTER = pattern(r"""
    (?<![가-힣\d]) (?P<number> [가-힣] [가-힣\d]{1,14} (?: 과 | 팀 | 국 | 담당관 | 추진단 ) \s? - \s? \d{1,6}
                            | [가-힣]{2,4} \s? \d{5} - \d{1,5} ) (?! \d | -\d ) 호?
""")
_CITED_AS_AUTHORITY = pattern(r"해석 | 회시 | 질의 | 예규 | 지침 | 취지 | 참조 | 참고 | 노동부 | 국세청 | 기획?재정?부")
_DATED = pattern(rf"[,\s(]+ {DATE}")
_ADDRESSED_TO_A_PARTY = pattern(r"처분 | 통지 | 통보 | 공문 | 명령 | 계좌 | 문서번호")
_UNNUMBERED = pattern(rf"{_AGENCY} {DATE} \s? 자? \s? {_INTERPRETATION} (?<! 회신 )")
_NEAR = 40


def find_others(passage: FoldedParagraph) -> list[OtherCitation]:
    """In order. Where two forms fit the same words, the one that starts first is kept."""
    found: list[OtherCitation] = []
    for match in sorted(_matches(passage.text), key=re.Match.start):
        if not found or found[-1].end <= match.start():
            number = match.groupdict().get("number") or match["date"]
            found.append(OtherCitation(number=" ".join(number.split()), **passage.place(*match.span())))
    return found


def _matches(text: str) -> Iterator[re.Match[str]]:
    if "해석" in text or "회시" in text:
        yield from _UNNUMBERED.finditer(text)
    if _HINT.search(text):
        for form in _PATTERNS:
            yield from form.finditer(text)
        yield from filter(_interprets, _LETTER.finditer(text))


def _interprets(letter: re.Match[str]) -> bool:
    text = letter.string
    around = text[max(0, letter.start() - _NEAR) : letter.start()] + text[letter.end() : letter.end() + _NEAR]
    if _CITED_AS_AUTHORITY.search(around):
        return True
    return bool(_DATED.match(text, letter.end())) and not _ADDRESSED_TO_A_PARTY.search(around)
