"""What a decision's own text says of it: 판결 or 결정, which bench sat, and which lower decision it quashed."""

import re
from collections.abc import Iterator
from datetime import date
from typing import Literal

from evaluator.core.patterns import lazy_pattern
from evaluator.core.text import squeeze
from evaluator.core.types import Frozen
from evaluator.law.citations.cases import find_cases
from evaluator.law.citations.courts import SUPREME_COURT
from evaluator.law.citations.text import FoldedParagraph, pattern

DecisionForm = Literal["판결", "결정"]


class Quashing(Frozen):
    """A higher court's order that sets a lower decision aside (파기, 취소) or alters it (변경)."""

    lower_number: str
    lower_court: str | None = None
    lower_decided: date | None = None
    partial: bool = False
    court: str
    number: str
    decided: date | None = None
    order: str = ""
    """The sentence of the 주문 that does it."""


class DecisionFacts(Frozen):
    form: DecisionForm | None = None
    en_banc: bool | None = None
    """By the number of justices who signed. None where the text has no signatures, and for a lower court."""
    quashings: tuple[Quashing, ...] = ()
    en_banc_cited: tuple[str, ...] = ()
    """The numbers of the decisions that it calls 전원합의체."""


_HEADING = lazy_pattern(r"【([^【】]{1,30})】")
_BELOW = pattern(r"(?: 원심 | 원 | 제?1심 ) (?: 판결 | 결정 | 명령 | 심판 )?")
_LINKED = pattern(r"(?P<court> [가-힣]+ ) , (?P<number> \d+ [가-힣]+ \d+ ) , (?P<instance> [123] ) 심")
_SETS_ASIDE = pattern(r"""
    (?P<instance> 원심 | (?<![가-힣]) 원 | 제? [1일] 심 ) 의? (?: 판결 | 결정 | 명령 | 심판 )
    (?P<extent> .*? ) (?: 파기 | 파훼 | 취소 | (?P<altered> 변경 ) ) (?: 한다 | 하고 | 하여 | 하며 | 함 | 환송 )
""")
_EXTENT = pattern("중 | 가운데 | 부분 | 제외")
_SENTENCE = lazy_pattern(r".+?(?:다\s*\.|$)")
_FORM = pattern(r"주문과 \s* 같이 \s* (판결|결정)")
_SIGNATURES = lazy_pattern(r"^[ \t]*(?:대법원장|대법관|대법원\s?판사)[ \t]+[^\n]*\(재판장\)[^\n]*", re.MULTILINE)
_NO_NAME = pattern(r"\( [^()]* \) | 대법원장 | 대법관 | 대법원\s?판사")
_LARGEST_PANEL = 4
_SMALLEST_FULL_BENCH = 8
_EN_BANC_CITED = pattern(r"""
    (?<!\d) ( \d\d (?:\d\d)? [가-힣]{1,3} \d+ ) (?: , \s? \d+ | \( [가-힣]{2} \) )* \s* 전원합의체
""")
_CAPTION_WITHIN = 20_000
_CLOSING_WITHIN = 3000


def read_facts(court: str, number: str, decided: date | None, text: str) -> DecisionFacts:
    """`text` is the decision's 판례내용."""
    forms = set(_FORM.findall(text))
    return DecisionFacts(
        form=forms.pop() if len(forms) == 1 else None,
        en_banc=_signed_en_banc(text) if court == SUPREME_COURT else None,
        quashings=tuple(_quashings(court, number, decided, text)),
        en_banc_cited=tuple(dict.fromkeys(_EN_BANC_CITED.findall(text))) if "전원합의체" in text else (),
    )


def _signed_en_banc(text: str) -> bool | None:
    lines = _SIGNATURES.findall(text[-_CLOSING_WITHIN:])
    # Counted by letters, since old texts space a name out or run two together. Nearly every name has three.
    justices = round(len(squeeze(_NO_NAME.sub("", lines[-1]))) / 3) if lines else 0
    if justices >= _SMALLEST_FULL_BENCH:
        return True
    return False if 1 < justices <= _LARGEST_PANEL and "대법원장" not in lines[-1] else None


def _quashings(court: str, number: str, decided: date | None, text: str) -> Iterator[Quashing]:
    parts = _HEADING.split(text[:_CAPTION_WITHIN])[1:]
    caption: dict[str, str] = {}
    for heading, words in zip(parts[::2], parts[1::2], strict=True):
        caption.setdefault(squeeze(heading), words)
    for sentence in _SENTENCE.findall(" ".join(caption.get("주문", "").split())):
        found = _SETS_ASIDE.search(squeeze(sentence))
        # The Supreme Court's 제1심 is two courts down, and the caption does not name it.
        if found and (court != SUPREME_COURT or found["instance"].startswith("원")):
            partial = bool(found["altered"] or _EXTENT.search(found["extent"]))
            for lower_court, lower_number, lower_decided in _decisions_below(caption, court):
                yield Quashing(
                    lower_number=lower_number,
                    lower_court=lower_court,
                    lower_decided=lower_decided,
                    partial=partial,
                    court=court,
                    number=number,
                    decided=decided,
                    order=sentence.strip(),
                )
            return


def _decisions_below(caption: dict[str, str], court: str) -> Iterator[tuple[str | None, str, date | None]]:
    named = next((words for heading, words in caption.items() if _BELOW.fullmatch(heading)), "")
    if court == SUPREME_COURT:
        named = re.split(r"제\s?2\s?심", named)[-1]
    for cited in find_cases(FoldedParagraph(0, named)):
        if cited.court != SUPREME_COURT:
            yield from ((cited.court, each, cited.decided) for each in (cited.number, *cited.merged))
    if not named:
        instance = "2" if court == SUPREME_COURT else "1"
        for linked in _LINKED.finditer(squeeze(caption.get("연관판결", ""))):
            if linked["instance"] == instance:
                yield linked["court"], linked["number"], None
