"""The title in brackets after an article: `제390조(과실상계)`. Writers also put glosses of their own there."""

from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import fuzz, process

from evaluator.checks.findings import Code, Fault
from evaluator.checks.quotation import comparable_letters
from evaluator.checks.rules.status import AuthorityStatus, text_label
from evaluator.core.patterns import lazy_pattern
from evaluator.core.types import Text
from evaluator.law.citations.types import StatuteCitation
from evaluator.law.model import Heading, article_label
from evaluator.law.source import LawSource

_JOINTS = lazy_pattern(
    r"(?<=[가-힣]{2})(?:의|[와과]|에|으?로)?\s+(?:(?:및|또는|대한|관한|인한|따른|의한)\s+)?|\s*[,·ㆍ/]\s*"
)
_ALIKE = 88
_LONGEST_TITLE = 30

_ANOTHER_ARTICLES = Text(
    ko="{authority}의 제목은 ‘{title}’입니다. 괄호 안의 제목(‘{written}’)은 {other}의 것입니다.",
    en="{authority} is titled “{title}”. “{written}” is the title of {other}.",
)
_UNRELATED = Text(
    ko="{authority}의 제목은 ‘{title}’입니다. 괄호 안의 말(‘{written}’)이 이 조문을 가리키는지 확인하십시오.",
    en="{authority} is titled “{title}”. Check that “{written}” describes this article.",
)


def with_title_checked(citation: StatuteCitation, status: AuthorityStatus, source: LawSource) -> AuthorityStatus:
    """An error, with the article probably meant, only where the title is another article's. Else a note at most."""
    written, title, day = citation.title, status.title, status.in_force_on
    if not (written and title and day and status.sure):
        return status
    article = source.article(status.law, citation.article)
    if any(
        comparable_letters(written.removesuffix("죄")) in comparable_letters(each.title or "")
        for each in (article.wordings if article else ())
    ):
        return status
    version = status.passages[0]
    text, label = version.whole, text_label(version.since, version.until)
    headings = source.headings(status.law, day)
    other = _titled(written, headings) or _of_the_offence(written, title + text, headings)
    names = {"authority": status.authority, "title": title, "written": written}
    if other and other.number != citation.article and not _is_a_gloss(written, title, text, other):
        meant = f"{status.law} {article_label(other.number)}"
        fault = Fault(
            Code.TITLE_MISMATCH, _ANOTHER_ARTICLES.format(**names, other=meant), source_text=text, source_label=label
        )
        return replace(status, faults=(*status.faults, fault), suggestion=meant)
    pairs = (word[n : n + 2] for word in _words(written) for n in range(max(1, len(word) - 1)))
    if other or any(pair in comparable_letters(title + text) for pair in pairs):
        return status
    fault = Fault(Code.TITLE_MISMATCH, _UNRELATED.format(**names), source_text=text, source_label=label, minor=True)
    return replace(status, faults=(*status.faults, fault))


def _is_a_gloss(written: str, title: str, text: str, other: Heading) -> bool:
    """Whether words that are like another article's title describe this one too. 제763조(과실상계) applies 제396조."""
    written = written.removesuffix("죄")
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


def _of_the_offence(written: str, own: str, headings: Sequence[Heading]) -> Heading | None:
    """An offence is named after some of its article's title: 업무상과실ㆍ중과실 치사상 gives 업무상과실치사죄."""
    offence = comparable_letters(written).removesuffix("죄")
    if len(offence) < 2 or _spelt_within(offence, comparable_letters(own)[: len(offence) + _LONGEST_TITLE]):
        return None
    fitting = [each for each in headings if _spelt_within(offence, comparable_letters(each.title or ""))]
    starting = [each for each in fitting if offence[:2] in comparable_letters(each.title or "")]
    if not written.endswith("죄"):
        starting = [each for each in starting if offence in _words(each.title or "")]
        return starting[0] if len(starting) == 1 else None
    return min(starting, key=lambda each: len(each.title or ""), default=None)


def _spelt_within(letters: str, title: str) -> bool:
    rest = iter(title)
    return all(letter in rest for letter in letters)


def _titled(title: str, headings: Sequence[Heading]) -> Heading | None:
    titles = [comparable_letters(heading.title or "") for heading in headings]
    found = process.extractOne(comparable_letters(title), titles, scorer=fuzz.ratio, score_cutoff=_ALIKE)
    return headings[found[2]] if found else None
