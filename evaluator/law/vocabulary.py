"""The legal terms behind everyday words."""

import re
from functools import cache
from pathlib import Path

from evaluator.core.text import squeeze


def legal_terms(text: str) -> list[str]:
    """What statutes call the things that `text` speaks of in everyday words, less the terms that it has already."""
    squeezed = squeeze(text)
    found = (term for everyday, terms in _table() if _says(squeezed, everyday) for term in terms)
    return [term for term in dict.fromkeys(found) if term not in squeezed]


def _says(text: str, patterns: list[str]) -> bool:
    """Most are plain words, and the rest need compiling only where the text has their first letter."""
    possible = (each for each in patterns if each[0] in text or not each[0].isalnum())
    return any(each in text if each.isalnum() else re.search(each, text) for each in possible)


@cache
def _table() -> list[tuple[list[str], list[str]]]:
    lines = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if line and not line.startswith("#"))
    return [(everyday.split(), terms.split()) for everyday, terms in rows]
