"""The parser's entry points. It is pure, and reads laws that it has never seen; known names only sharpen it."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

from evaluator.law.citations.cases import find_cases
from evaluator.law.citations.context import Context
from evaluator.law.citations.english import find_english
from evaluator.law.citations.names import spellings
from evaluator.law.citations.others import find_others
from evaluator.law.citations.statutes import find_statutes
from evaluator.law.citations.text import FoldedParagraph, fold, pattern
from evaluator.law.citations.types import CaseCitation, Citation, Reference, StatuteCitation

_LONGEST_TYPED = 500
_TYPED = pattern(r"""
    (?P<old> 구\s )? (?P<law> [가-힣] [가-힣·,\s]*? ) \s? (?P<addendum> 부칙 \s? )? (?: 제 | § )? \s?
    (?P<article> \d++ (?: -\d++ (?=조) )? ) (?: \s? 조 )? (?: \s? [의-] \s? (?P<branch> \d++ ) (?![항호]) 조? )?
    (?P<rest> (?: \s? (?: [제(,①-⑳] | \d++[항호] | [본단전후][문서단] ) .* )? )
""")


def find_citations(paragraphs: Sequence[str], known_laws: Iterable[str] = ()) -> list[Citation]:
    """The articles and decisions that a document cites, in order."""
    found = (each for _, here in _read(paragraphs, known_laws) for each in here)
    return [each for each in found if isinstance(each, StatuteCitation | CaseCitation)]


def find_references(paragraphs: Sequence[str], known_laws: Iterable[str] = ()) -> list[Reference]:
    """The same, with each 별표, each law that is named alone, and each authority of any other kind."""
    found: list[Reference] = []
    for passage, here in _read(paragraphs, known_laws):
        if others := find_others(passage):
            taken = {position for each in here for position in range(each.start, each.end)}
            here += (other for other in others if taken.isdisjoint(range(other.start, other.end)))
        found += sorted(here, key=attrgetter("start"))
    return found


def _read(paragraphs: Sequence[str], known_laws: Iterable[str]) -> Iterator[tuple[FoldedParagraph, list[Reference]]]:
    """Defined names and 같은 법 carry from one paragraph to the next."""
    names = spellings(tuple(known_laws))
    context = Context(names)
    for block, paragraph in enumerate(paragraphs):
        passage = FoldedParagraph(block, paragraph)
        here: list[Reference] = [*find_statutes(passage, context), *find_cases(passage), *find_english(passage, names)]
        yield passage, sorted(here, key=attrgetter("start"))


def parse_citation(text: str, known_laws: Iterable[str] = ()) -> Citation | None:
    """One citation as a person types it: also `민법 390`, `민법 §390` and `주임법 3-2`. Of a list, the first."""
    if len(text) > _LONGEST_TYPED:
        return None
    known = tuple(known_laws)
    typed = " ".join(fold(unicodedata.normalize("NFC", text)).split())
    as_statute = [each for each in find_citations([_spelt_out(typed)], known) if isinstance(each, StatuteCitation)]
    # A bare number with a code that is also a word needs 판결 to be taken for a case.
    found = as_statute or find_citations([typed], known) or find_citations([f"{typed} 판결"], known)
    return replace(found[0], start=0, end=len(text), text=text) if found else None


def _spelt_out(typed: str) -> str:
    """A typed provision as a document would have it. All that precedes the article is the law's name."""
    if not (match := _TYPED.fullmatch(typed)):
        return ""
    parts = match.groupdict("")
    branch = parts["branch"] and f"의{parts['branch']}"
    return f"{parts['old']}「{parts['law']}」 {parts['addendum']}제{parts['article']}조{branch}{parts['rest']}"
