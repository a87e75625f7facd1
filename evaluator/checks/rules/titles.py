"""The title in brackets after an article: `제390조(과실상계)`. Writers also put glosses of their own there."""

import re
from dataclasses import replace
from datetime import date

from rapidfuzz import fuzz, process

from evaluator.checks.findings import Code, Fault
from evaluator.checks.quotation import comparable_letters
from evaluator.checks.rules.status import AuthorityStatus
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


def with_title_checked(citation: StatuteCitation, standing: AuthorityStatus, source: LawSource) -> AuthorityStatus:
    """An error, with the article probably meant, only where the title is another article's. Else a note at most."""
    written, title, day = citation.title, standing.title, standing.in_force_on
    if not (written and title and day and standing.sure):
        return standing
    article = source.article(standing.law, citation.article)
    if any(
        comparable_letters(written) in comparable_letters(each.title or "")
        for each in (article.wordings if article else ())
    ):
        return standing
    text, other = standing.passages[0].whole, _titled(written, source, standing.law, day)
    names = {"authority": standing.authority, "title": title, "written": written}
    if other and other.number != citation.article and not _is_a_gloss(written, title, text, other):
        meant = f"{standing.law} {article_label(other.number)}"
        fault = Fault(Code.TITLE_MISMATCH, _ANOTHER_ARTICLES.format(**names, other=meant), source_text=text)
        return replace(standing, faults=(*standing.faults, fault), suggestion=meant)
    pairs = (word[n : n + 2] for word in _words(written) for n in range(max(1, len(word) - 1)))
    if other or any(pair in comparable_letters(title + text) for pair in pairs):
        return standing
    fault = Fault(Code.TITLE_MISMATCH, _UNRELATED.format(**names), source_text=text, minor=True)
    return replace(standing, faults=(*standing.faults, fault))


def _is_a_gloss(written: str, title: str, text: str, other: Heading) -> bool:
    """Whether words that are like another article's title describe this one too. 제763조(과실상계) applies 제396조."""
    if comparable_letters(written) in comparable_letters(text) or (
        "준용" in text and article_label(other.number) in text
    ):
        return True
    own = (
        comparable_letters(title)
        if comparable_letters(other.title or "") == comparable_letters(written)
        else comparable_letters(title + text)
    )
    return all(word in own for word in _words(written))


def _words(title: str) -> list[str]:
    return list(filter(None, map(comparable_letters, _JOINTS.split(title))))


def _titled(title: str, source: LawSource, law: str, day: date) -> Heading | None:
    headings = source.headings(law, day)
    titles = [comparable_letters(heading.title or "") for heading in headings]
    found = process.extractOne(comparable_letters(title), titles, scorer=fuzz.ratio, score_cutoff=_ALIKE)
    return headings[found[2]] if found else None
