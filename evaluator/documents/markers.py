"""What opens a paragraph in a Korean or English document: a typed number, a bullet, or the name of a part."""

import re
import unicodedata
from enum import Enum
from typing import NamedTuple

SYLLABLES = "가나다라마바사아자차카타파하"
_ROMAN = {"I": 1, "V": 5, "X": 10}
_ORDINAL = rf"(?:\d{{1,2}}|[{SYLLABLES}]|[A-Za-z]|[ivx]{{2,4}})"
_NOT_A_DATE = r"(?!\ ?\d{1,2}\.\ ?(?:\d{1,2}\.|[가-힣]|$)|\ ?(?:선고|자\ ))"
_NOT_RUN_ON = r"(?![,.)]|목(?![가-힣])|목[을은의에과이]|[을를은는의에]\ )"
"""What a wrapped line may start with: the end of a bracket, or `(가)목`."""
_NUMBER = re.compile(
    rf"""
      제\ ?(?P<part>\d{{1,2}})\ ?(?:(?P<unit>[편장절])(?=[ .]|$)\.?|\.(?=\ [^\d]))
    | (?P<roman>[IVX]{{1,5}}(?=\.)|[Ⅰ-Ⅻ])(?:\.|(?=\ ))
    | (?P<decimal>\d{{1,2}}(?:[.-]\d{{1,2}}){{1,3}})\.?(?=\ [^\d])(?!\ (?:선고|자\ ))
    | (?P<stop>\d{{1,2}}(?=\.(?!\d){_NOT_A_DATE})|[{SYLLABLES}]|[A-Za-z](?=\.\ ))\.
    | \((?P<both>{_ORDINAL})\){_NOT_RUN_ON}
    | (?P<right>{_ORDINAL})\){_NOT_RUN_ON}
    | \[(?P<square>\d{{1,2}})\]
    | (?P<circled>[①-⑳])
    """,
    re.VERBOSE,
)
BULLET = re.compile(r"[-*+–—ㅇoO](?= )|[•◦▪▫‣∙○●◎□■◇◆▷▶►➢❍❏※☞✓\uf000-\uf8ff](?![○●□])|[·ㆍ](?= )")


class Part(Enum):
    """The parts that opinions usually have, by the names that they go under."""

    QUESTION = r"""
        (?:귀사의?|귀하의?|본건)?(?:질의|질문|문의|자문(?:요청|의뢰)|(?:검토|자문)?(?:요청|의뢰)(?=사항|내용))
        의?(?:요지|취지|사항|내용|개요)? | 질의배경
        | (?:the|your|legal)?questions?(?:presented|asked)? | issues?presented | instructions | request
    """
    FACTS = r"""
        (?:검토의?|의견의?)?(?:전제|기초|기본|주요|관련|배경|인정)?(?:되는|가된|된|한)?
        (?:사실관계|사실)의?(?:요지|개요|정리)?
        | (?:검토의?|의견의?)?(?:전제|가정)(?:사항|조건)?
        | (?:이|본)?(?:사안|사건|분쟁|사고|소송|처분|거래)의?(?:개요|경위|경과|배경|요지)
        | (?:귀[사하](?:가|께서)|의뢰인이|제가|저희가|당소가)?
          (?:(?:말씀|설명|제공|제시|전달)(?:해주신|하여주신|하신|받은|된)|알려주신|(?:이해|파악|확인)[한된])
          (?:사실관계|사실|사정|경위)
        | (?:말씀|설명)(?:해주신|하신)내용 | (?:질의의|검토의?|자문의?)?배경 | (?:진행|주요|그간의)?경[위과]
        | (?:statementof|summaryof|the)?(?:relevant|material|assumed|background)?facts
        | (?:factual)?background | assumptions
    """
    ISSUES = r"(?:주요|법적|검토)?쟁점(?:사항|의?정리)? | 문제의(?:소재|제기) | (?:the|legal)?issues?"
    OTHER = r"""
        회[시신답](?:내용)? | 답변(?:요지)? | 이유 | (?:종합|검토)?(?:결론|의견|결과)의?(?:요약|요지)?
        | (?:법적|법률|법리)?검토(?:내용|범위)? | (?:관련|관계)(?:법령|법리|규정|판례)
        | 요약 | 검토의?(?:요지|요약) | 권고(?:사항)? | 면책(?:조항|사항)? | 유의사항 | 반론
        | (?:short|brief)?answers? | (?:executive)?summary | (?:legal)?analysis | discussion | conclusions?
        | (?:applicable|relevant)law | recommendations? | disclaimer | scope
    """


_NAMES = {part: re.compile(part.value, re.VERBOSE) for part in Part}
_AND = re.compile(r"및|[와과] |\band\b|[&·ㆍ,/]")
_ASIDE = re.compile(r"(?<=\w) ?\([^()]*\)$")
_FIELD = re.compile(r"(?P<name>[^\W\d](?:[^\W\d]| ){0,24}?) ?[:：](?!//)|[\[【<〈](?P<boxed>[^\]】>〉]{1,16})[\]】>〉]")


class Number(NamedTuple):
    """A typed number. Numbers of one `style` are siblings."""

    style: str
    value: int
    end: int


def typed_number(text: str) -> Number | None:
    """The `I.`, `1.`, `가.`, `(1)` or `①` that `text` opens with. A date is none."""
    match = _NUMBER.match(text)
    if match is None:
        return None
    if match["part"]:
        return Number(match["unit"] or "제", int(match["part"]), match.end())
    form = str(match.lastgroup)
    figure = unicodedata.normalize("NFKC", match[form])
    if form == "roman":
        digits = [_ROMAN[letter] for letter in figure]
        value = sum(-a if a < b else a for a, b in zip(digits, [*digits[1:], 0], strict=True))
    elif form == "decimal":
        *parents, last = re.split("[.-]", figure)
        form, value = f"{form}{len(parents)}", int(last)
    elif figure.isdecimal():
        value = int(figure)
    elif figure in SYLLABLES:
        form, value = f"{form}가", SYLLABLES.index(figure) + 1
    else:
        form, value = form + ("A" if figure.isupper() else "a"), ord(figure[0].lower()) - ord("a") + 1
    return Number(form, value, match.end())


def unmarked(text: str) -> str:
    """`text` without its number or bullet."""
    if number := typed_number(text):
        return text[number.end :].lstrip()
    bullet = BULLET.match(text)
    return text[bullet.end() :].lstrip() if bullet else text


def field(text: str) -> tuple[str, str] | None:
    """The name and value of a line such as `수신: 갑 주식회사` or `[질의] …`."""
    match = _FIELD.match(text)
    return match and ((match["name"] or match["boxed"]).strip(), text[match.end() :].lstrip(" :："))


def parts_named(title: str) -> set[Part]:
    """The parts that a heading names: `1. 사실관계 및 질의의 요지` names two, and `사실관계의 법적 평가` none."""
    if len(title) > 50:
        return set()
    names = [re.sub(r"[\W\d]", "", name) for name in _AND.split(_ASIDE.sub("", unmarked(title)).lower())]
    return {part for part, pattern in _NAMES.items() for name in names if pattern.fullmatch(name)}
