"""The names of the files in a run folder and in a batch's folder."""

import re
from pathlib import Path

MANIFEST, RESULT, DOCUMENT, JOURNAL, PAGE = "run.json", "result.json", "document.json", "journal.jsonl", "report.html"
INPUTS, LATER, EARLIER = "inputs", "later", "earlier"
LAW, WAIVERS, FIRST_DRAFT = "law.json", "waivers.json", "first-draft"
"""Under `INPUTS`."""
BATCH_MARKER, INDEX, TABLE = "batch.json", "index.html", "results.csv"

_COMMENTED_COPY = re.compile(r"(?i)\.commented(?:[ _(-].*)?\.(?:docx|hwpx)$")
_LONGEST_STEM = 200
"""In bytes, so that a name fits every file system."""


def opinion_place(name: str) -> str:
    return f"opinion{plain_suffix(name)}"


def plain_suffix(name: str) -> str:
    return re.sub(r"[\\:]", "_", Path(name).suffix.lower())


def short_stem(name: str) -> str:
    stem = Path(name).stem.encode(errors="ignore")[:_LONGEST_STEM].decode(errors="ignore")
    return re.sub(r"[\\:]", "_", stem) or "opinion"


def commented_name(opinion: str, suffix: str) -> str:
    return f"{short_stem(opinion).removesuffix('.commented')}.commented{suffix}"


def is_commented_copy(name: str) -> bool:
    return bool(_COMMENTED_COPY.search(name))
