"""The one name of an authority, however a person typed it."""

import unicodedata
from dataclasses import replace

from evaluator.law.citations.parser import parse_citation
from evaluator.law.citations.short_names import full_name
from evaluator.law.citations.types import Citation, StatuteCitation
from evaluator.law.source import LawSource


def typed_citation(typed: str, source: LawSource) -> Citation | None:
    """What `typed` cites, with a law under its present name and a decision under the one court that has its number."""
    text = _tidy(typed)
    citation = parse_citation(text, source.law_names(text))
    if isinstance(citation, StatuteCitation):
        law = source.law(expanded_name(citation.law, source) or citation.law)
        return replace(citation, law=law.name) if law else citation
    if citation and citation.court is None:
        courts = {decision.court for decision in source.decisions(citation.number)}
        return replace(citation, court=courts.pop()) if len(courts) == 1 else citation
    return citation


def expanded_name(name: str, source: LawSource) -> str | None:
    """The law that an unlisted short name stands for. The name of a law, live or repealed, is no short name."""
    act = name.removesuffix("시행령").removesuffix("시행규칙").strip()
    if not act.endswith("법") or source.law(name) or source.law(act) or source.repeals(act):
        return None
    return full_name(name, source.all_names())


def authority_name(citation: str, source: LawSource) -> str:
    """`민법 제390조` or `대법원 2009다24842`. Anything else, such as `계약서 제5조`, keeps its own words."""
    cited = typed_citation(citation, source)
    return cited.authority if cited else _tidy(citation)


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())
