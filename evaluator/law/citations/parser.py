"""The parser's entry points."""

import re
from collections.abc import Iterable, Sequence
from datetime import date

from evaluator.law.citations.types import CaseCitation, Citation, StatuteCitation

_STATUTE = re.compile(r"([가-힣]+법(?: 시행령)?)」?\s*제?(\d+)조(의\d+)?(?:\s*제(\d+)항)?(?:\s*제(\d+)호)?")
_CASE = re.compile(r"(?:(대법원) (\d{4})\. (\d+)\. (\d+)\. 선고 )?(\d{2,4}[다도두누므]\d+)")


def find_citations(paragraphs: Sequence[str], known_laws: Iterable[str] = ()) -> list[Citation]:
    found: list[Citation] = []
    for block, text in enumerate(paragraphs):
        for m in _STATUTE.finditer(text):
            found.append(StatuteCitation(law=m[1], article=m[2] + (m[3] or ""), paragraph=m[4], item=m[5], block=block, start=m.start(), end=m.end(), text=m[0]))
        for m in _CASE.finditer(text):
            day = date(int(m[2]), int(m[3]), int(m[4])) if m[1] else None
            found.append(CaseCitation(number=m[5], court=m[1], decided=day, block=block, start=m.start(), end=m.end(), text=m[0]))
    return sorted(found, key=lambda each: (each.block, each.start))


def parse_citation(text: str, known_laws: Iterable[str] = ()) -> Citation | None:
    return next(iter(find_citations([text], known_laws)), None)
