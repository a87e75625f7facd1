"""What a decision points at: the articles in its 참조조문, the decisions in its 참조판례, and the decision below.

The courts' editors write these fields in one fixed style, so they are read with a few patterns. The full citation
parser, which is made for prose, would take longer than all the rest of an import.
"""

import re
from collections.abc import Iterator
from datetime import timedelta

from evaluator.core.patterns import lazy_pattern
from evaluator.law.citations.courts import CONSTITUTIONAL_COURT, SUPREME_COURT
from evaluator.law.citations.parser import find_citations
from evaluator.law.citations.types import CaseCitation
from evaluator.law.library.records import CaseRecord, Link, calendar_day
from evaluator.law.model import name_key

_CASE_NUMBER = lazy_pattern(r"(?<![\d공집])\d\d(?:\d\d)?(?![년월일조항호])[가-힣]{1,3}\d+")
_EN_BANC = lazy_pattern(r"(\d{2,4}[가-힣]{1,3}\d+)(?:, ?\d+|\([가-힣]{2}\))*\s*$")
_MARK = lazy_pattern(
    r"[(,:] \s? (?: 판례 | 일부 | 본 \s? (?:판결|결정) 으?로 )? \s? (변경|폐기) \s? (?=[),/]|$)", re.VERBOSE
)
_ASIDE = lazy_pattern(r"\((?:[^()]|\([^()]*\))*\)")
_OLD_VERSION = lazy_pattern(r"(\d{4})\.(\d\d?)\.(\d\d?)\.?[^()]*되기전")
_ARTICLE = lazy_pattern(r"제(\d+)조(?:의(\d+))?(?:제\d+[항호](?:의\d+)?|[가-하]목|본문|단서|[전후][단문])*")
_NAME = lazy_pattern(
    r"(?:[가나다라마바사아자차]\.)?(?P<name>[가-힣ㆍ]+)(?:@(?P<day>[\d-]+))?(?P<decree>시행[가-힣]+|부칙)?$"
)
_SAME_LAW = lazy_pattern(r"(?:같은|동)법?(?=시행|$)")
_NO_NAME = ("및", "내지", "또는", "와", "과", "중")
_ORDER = lazy_pattern(r"[【\[]\s*주\s*문|^[ \t]*주\s*문(?=\s)", re.MULTILINE)
_REASONS = lazy_pattern(r"[【\[]\s*이\s*유|^[ \t]*이\s*유(?=\s)", re.MULTILINE)
_STRIKING = lazy_pattern(r"위[반배](?!되지)|합치[되하]지|불합치|위헌")
_LONGEST_HEAD = 20_000


def links_of(case: CaseRecord) -> list[Link]:
    fields = {section.name: section.text for section in (*case.references, *case.sections)}
    precedents, whole = fields.get("참조판례", ""), fields.get("판례내용", "")
    articles = f"{fields.get('심판대상조문', '')}, {fields.get('참조조문', '')}"
    others = [
        *(Link("case", number) for number in _CASE_NUMBER.findall(precedents)),
        *(Link("below", number) for number in _numbers_below(whole)),
        *(Link("en banc", number) for text in (precedents, whole) for number in _called_en_banc(text)),
    ]
    found = [
        *case.links,
        *_articles(articles, str(case.decided or "")),
        *(link for link in others if link.target not in case.numbers),
        *_overruled(precedents, case),
    ]
    return list({link[:2]: link for link in found}.values())


def before_reasons(text: str) -> str:
    """A decision's caption and order (주문)."""
    reasons = _REASONS.search(text, 0, _LONGEST_HEAD)
    return text[: reasons.start() if reasons else _LONGEST_HEAD]


def order_of(text: str) -> str:
    """A ruling's 주문, from its heading to that of the reasons."""
    start = _ORDER.search(text)
    end = start and _REASONS.search(text, start.end(), start.end() + _LONGEST_HEAD)
    return text[start.start() : end.end() + 1] if start and end else ""


def striking_words(case: CaseRecord) -> str:
    """A ruling's 주문, spelt as names are compared, if it may strike something."""
    if case.court != CONSTITUTIONAL_COURT:
        return ""
    words = name_key(order_of(next((part.text for part in case.sections if part.name == "전문"), "")))
    return words if _STRIKING.search(words) else ""


def _articles(field: str, decided: str) -> Iterator[Link]:
    text = _ASIDE.sub(_version_mark, name_key(field.replace("\n", ",").replace("구 ", "^"))).replace("」", "")
    law = act = day = ""
    end = 0
    for article in _ARTICLE.finditer(text):
        before, end = text[end : article.start()], article.end()
        if (named := _NAME.search(before[-80:])) and named["name"] not in _NO_NAME:
            name = named["name"] + (named["decree"] or "")
            law = _SAME_LAW.sub(act, name, count=1) if _SAME_LAW.match(name) else name
            act = law.partition("시행")[0]
            day = named["day"] or ("" if before.endswith(f"^{named[0]}") else decided)
        if law and not law.endswith("부칙"):
            yield Link("article", f"{law}|{'의'.join(filter(None, article.groups()))}", day)


def _version_mark(aside: re.Match[str]) -> str:
    """`(2011. 3. 7. … 개정되기 전의 것)` as `@2011-03-06`, and any other aside as nothing."""
    old = _OLD_VERSION.search(aside[0])
    day = old and calendar_day(old.groups())
    return f"@{day - timedelta(days=1)}" if day else ""


def _numbers_below(text: str) -> Iterator[str]:
    caption = before_reasons(text)
    if "【" in caption:
        for series, first, more in re.findall(
            r"(\d{2,4} ?[가-힣]{1,3}) ?(\d+)((?:(?:\([가-힣]+\))?, ?\d+\b)*)", caption
        ):
            if not series.endswith(("년", "월", "조", "항", "의", "내지")):
                yield from (series.replace(" ", "") + each for each in (first, *re.findall(r"\d+", more)))


def _called_en_banc(text: str) -> Iterator[str]:
    for before in text.split("전원합의체")[:-1]:
        if cited := _EN_BANC.search(before[-60:]):
            yield cited[1]


def _overruled(precedents: str, case: CaseRecord) -> Iterator[Link]:
    """In 참조판례, `(변경)` or `(폐기)` follows each precedent that this decision departs from."""
    # Only these can overrule, and only their own. Another court's 참조판례 would merely report that it had happened.
    if case.court not in (SUPREME_COURT, CONSTITUTIONAL_COURT) or not _MARK.search(precedents):
        return
    cited = [citation for citation in find_citations([precedents]) if isinstance(citation, CaseCitation)]
    for citation, following in zip(cited, [*cited[1:], None], strict=False):
        mark = _MARK.search(precedents[citation.start : following.start if following else None])
        later = bool(case.decided and citation.decided and citation.decided > case.decided)
        if mark and not later and citation.court in (case.court, None) and citation.number not in case.numbers:
            yield from (Link("overruled", number, mark[1]) for number in (citation.number, *citation.merged))
