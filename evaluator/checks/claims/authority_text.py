"""The passages of each cited authority, and of the authorities that a writer may have meant in its place."""

from collections.abc import Hashable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from evaluator.checks.claims.holdings import decision_passages
from evaluator.checks.claims.model import AuthorityPassage, Voice
from evaluator.checks.claims.overlap import ClaimTerms
from evaluator.checks.claims.provisions import (
    article_passages,
    cited_passages,
    deferred_passages,
    provision_passages,
    referred_titles,
)
from evaluator.checks.mentions.model import Cited
from evaluator.checks.rules.status import AuthorityStatus
from evaluator.law.citations.types import CaseCitation, StatuteCitation
from evaluator.law.model import article_label
from evaluator.law.source import LawSource

_MOST_OTHER_LAWS = 8
_MOST_BY_TITLE = 5
# Laws whose names are easily typed for one another.
_CONFUSED = (
    ("민법", "상법", "형법"),
    ("민법", "민사소송법", "민사집행법"),
    ("형법", "형사소송법"),
    ("민사소송법", "형사소송법", "행정소송법"),
    ("행정소송법", "행정심판법", "행정절차법", "행정기본법"),
    ("주택임대차보호법", "상가건물 임대차보호법"),
    ("근로기준법", "근로자퇴직급여 보장법"),
)


class AuthorityText(NamedTuple):
    name: str
    title: str
    passages: Sequence[AuthorityPassage]
    """The authority's own view."""
    deferred: Sequence[AuthorityPassage] = ()
    """What a provision applies by reference, or leaves to a decree."""
    others: Sequence[AuthorityPassage] = ()
    """The rest of a provision's article; or the views that a decision only reports."""
    referred: str = ""
    """The titles of the articles that a provision names in place of its subject: 전2조에 의한 권리는 …."""


class AuthorityTexts:
    """Reads each authority once in an inspection. `laws` are those that the opinion cites."""

    def __init__(self, source: LawSource, as_of: date, laws: Sequence[str]) -> None:
        self._source, self._as_of, self._laws = source, as_of, laws
        self._cited: dict[Hashable, AuthorityText] = {}
        self._articles: dict[Hashable, AuthorityText] = {}

    def cited(self, citation: Cited, status: AuthorityStatus) -> AuthorityText:
        key = (status.name, status.passages)
        if key not in self._cited:
            self._cited[key] = self._read(citation, status)
        return self._cited[key]

    def near(self, citation: Cited, status: AuthorityStatus) -> Iterator[AuthorityText]:
        """What a slip of the pen may have missed: the next articles, and the same number in another law."""
        if isinstance(citation, StatuteCitation):
            day = status.in_force_on or self._as_of
            for law, number in dict.fromkeys(self._other_articles(status.law, citation.article, day)):
                if (law, number) != (status.law, citation.article):
                    yield self._article(law, number, day)

    def titled(self, citation: Cited, status: AuthorityStatus, terms: ClaimTerms) -> Iterator[AuthorityText]:
        """The law's articles whose titles fit the claim best."""
        if isinstance(citation, StatuteCitation):
            day = status.in_force_on or self._as_of
            headings = self._source.headings(status.law, day)
            for index, _ in terms.fits([heading.title or "" for heading in headings]).most_common(_MOST_BY_TITLE):
                if headings[index].number != citation.article:
                    yield self._article(status.law, headings[index].number, day)

    def searched(self, citation: Cited, status: AuthorityStatus, claim: str) -> Iterator[AuthorityText]:
        """What the library's search finds: other decisions, or articles of the law and of its Act or decree."""
        day = status.in_force_on or self._as_of
        if isinstance(citation, CaseCitation):
            for hit in self._source.search(claim, day, "case", None):
                if hit.number not in (citation.number, *citation.merged):
                    yield AuthorityText(hit.citation, "", [AuthorityPassage("", hit.passage)])
        elif isinstance(citation, StatuteCitation):
            for law in filter(self._source.law, dict.fromkeys((status.law, *_family(status.law)[:2]))):
                for hit in self._source.search(claim, day, "statute", law):
                    if (law, hit.article) != (status.law, citation.article):
                        yield self._article(law, hit.article or "", day)

    def _read(self, citation: Cited, status: AuthorityStatus) -> AuthorityText:
        if isinstance(citation, CaseCitation):
            passages = decision_passages(status.passages[0].whole)
            held = [each for each in passages if each.voice is Voice.AUTHORITY]
            return AuthorityText(
                status.name, "", held, (), [each for each in passages if each.voice is not Voice.AUTHORITY]
            )
        title = status.title or ""
        if not isinstance(citation, StatuteCitation):
            return AuthorityText(status.name, title, provision_passages(status.passages[0].cited))
        versions = (cited_passages(citation, version.cited) for version in status.passages)
        own = list(dict.fromkeys(passage for version in versions for passage in version))
        texts = {each.text for each in own}
        rest = [each for each in provision_passages(status.passages[0].whole) if each.text not in texts]
        day = status.in_force_on or self._as_of
        deferred = list(deferred_passages(self._source, status.law, citation.article, day, own))
        referred = referred_titles(self._source, status.law, citation.article, day, own)
        return AuthorityText(status.name, title, own, deferred, rest, referred)

    def _other_articles(self, law: str, number: str, day: date) -> Iterator[tuple[str, str]]:
        yield from ((law, heading.number) for heading in self._source.neighbours(law, number, day))
        confused = (other for group in _CONFUSED if law in group for other in group)
        yield from ((other, number) for other in (*_family(law), *confused, *self._laws[:_MOST_OTHER_LAWS]))

    def _article(self, law: str, number: str, day: date) -> AuthorityText:
        if (law, number, day) not in self._articles:
            name = f"{law} {article_label(number)}"
            self._articles[law, number, day] = AuthorityText(name, *article_passages(self._source, law, number, day))
        return self._articles[law, number, day]


def _family(law: str) -> list[str]:
    """The Act, its 시행령 and its 시행규칙."""
    act = law.removesuffix(" 시행령").removesuffix(" 시행규칙")
    return [act, f"{act} 시행령", f"{act} 시행규칙"]
