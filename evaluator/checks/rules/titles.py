"""The title in brackets after an article: `제390조(과실상계)`. Writers also put glosses of their own there."""

import re
from datetime import date

from rapidfuzz import fuzz

from evaluator.checks.findings import Code, Fault
from evaluator.checks.quotation import fold
from evaluator.checks.rules.standing import Standing
from evaluator.core.types import Text
from evaluator.law.citations.types import StatuteCitation
from evaluator.law.model import Heading, article_label
from evaluator.law.source import LawSource

_JOINTS = re.compile(
    r"(?<=[가-힣]{2})(?:의|[와과]|에|으?로)?\s+(?:(?:및|또는|대한|관한|인한|따른|의한)\s+)?|\s*[,·ㆍ/]\s*"
)
_ALIKE = 88

_ANOTHER_ARTICLES = Text(
    ko="{authority}의 제목은 ‘{title}’입니다. 괄호 안의 제목(‘{written}’)은 {other}의 것입니다.",
    en="{authority} is titled “{title}”. “{written}” is the title of {other}.",
)
_UNRELATED = Text(
    ko="{authority}의 제목은 ‘{title}’입니다. 괄호 안의 말(‘{written}’)이 이 조문을 가리키는지 확인하십시오.",
    en="{authority} is titled “{title}”. Check that “{written}” describes this article.",
)


def title_fault(citation: StatuteCitation, standing: Standing, source: LawSource) -> tuple[Fault, str | None] | None:
    """An error, with the article probably meant, only where the title is another article's. Else a note at most."""
    written, day = citation.title, standing.in_force_on
    if not (written and standing.title and day and standing.sure) or fold(written) == fold(standing.title):
        return None
    article = source.article(standing.law, citation.article)
    wordings = [each for each in article.wordings if not each.deleted] if article else []
    titles = [fold(each.title) for each in wordings if each.title]
    if not fold(written) or any(fold(written) in title for title in titles):
        return None
    text = standing.passages[0].whole
    own = fold(standing.title + text)
    words = [fold(word) for word in _JOINTS.split(written) if fold(word)]
    names = {"authority": standing.authority, "title": standing.title, "written": written}
    other = _titled(written, source, standing.law, day)
    if other and other.number != citation.article:
        # 제763조(과실상계) is fair: that article applies the one that bears the title.
        if "준용" in text and article_label(other.number) in text:
            return None
        exact = fold(other.title or "") == fold(written)
        if fold(written) in own or all(word in (fold(standing.title) if exact else own) for word in words):
            return None
        meant = f"{standing.law} {article_label(other.number)}"
        return Fault(Code.TITLE_MISMATCH, _ANOTHER_ARTICLES.format(**names, other=meant), source_text=text), meant
    if any(word[n : n + 2] in own for word in words for n in range(max(1, len(word) - 1))):
        return None
    return Fault(Code.TITLE_MISMATCH, _UNRELATED.format(**names), source_text=text, minor=True), None


def _titled(title: str, source: LawSource, law: str, day: date) -> Heading | None:
    key = fold(title)
    scores = ((fuzz.ratio(key, "".join(each.title.split())), each) for each in source.headings(law, day) if each.title)
    score, heading = max(scores, key=lambda pair: pair[0], default=(0, None))
    return heading if score >= _ALIKE else None
