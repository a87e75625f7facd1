"""Supplied authorities that no citation grammar knows, found by their own words."""

import re
from collections.abc import Iterator, Sequence

from evaluator.checks.mentions.model import ClauseCitation
from evaluator.law.authority import SuppliedAuthority

_TOKEN = re.compile(r"[^\W\d_]+|\d+")
_HANGUL = re.compile(r"[가-힣]")
_PARTIES = re.compile(r".+? vs?\.? .+?(?=,| [(\[]|$)")
_BETWEEN = r"[\W_]{0,4}"
_SYNONYMS = dict.fromkeys(("v", "vs"), "vs?")
_SECTION = r"(?:[\W_]{0,4}(?:sections?|sec|s)\b)?"
# 제5조 is not 제5조의2, nor § 2-7 § 2-712. A subsection that follows belongs to the citation.
_END = r"(?![\dA-Za-z]|의\d|[-.]\d)(?:\([\da-z]{1,3}\)|\ ?제\ ?\d+\ ?[항호])*"


def find_clauses(paragraphs: Sequence[str], clauses: Sequence[SuppliedAuthority]) -> Iterator[ClauseCitation]:
    """Each place that names one, however it is spaced or punctuated. A decision answers to its parties alone."""
    versions: dict[str, list[SuppliedAuthority]] = {}
    for clause in clauses:
        if _TOKEN.search(clause.citation):
            versions.setdefault(clause.citation, []).append(clause)
    if not versions:
        return
    names = sorted(versions, key=len, reverse=True)
    pattern = re.compile("|".join(f"({_pattern(name)})" for name in names), re.IGNORECASE)
    for block, text in enumerate(paragraphs):
        for match in pattern.finditer(text):
            name = names[(match.lastindex or 1) - 1]
            end = match.end() + (match[0].count("(") > match[0].count(")") and text.startswith(")", match.end()))
            yield ClauseCitation(tuple(versions[name]), block, match.start(), end, text[match.start() : end])


def _pattern(citation: str) -> str:
    parties = _PARTIES.match(citation)
    forms = (citation, parties[0]) if parties else (citation,)
    return rf"(?<![\dA-Za-z])(?:{'|'.join(map(_spelling, forms))}){_END}"


def _spelling(name: str) -> str:
    return (_SECTION * ("§" in name) + _BETWEEN).join(map(_token, _TOKEN.findall(name)))


def _token(word: str) -> str:
    if _HANGUL.match(word):
        return " ?".join(word)
    return _SYNONYMS.get(word) or (r"\.?".join(word) if word.isupper() else word)
