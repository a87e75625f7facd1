"""`evaluator init`: a first `case.yaml`, in the opinion's own words. It confirms nothing."""

import os
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from evaluator.checks.reference_date import DATE_SOURCES
from evaluator.core.files import create_private
from evaluator.core.paths import readable
from evaluator.core.types import Frozen, Language
from evaluator.core.yaml import draft_yaml
from evaluator.documents.dating import own_dates
from evaluator.documents.model import Document
from evaluator.documents.particulars import particulars
from evaluator.documents.reader import read_document
from evaluator.law.citations.parser import find_citations
from evaluator.law.citations.types import StatuteCitation
from evaluator.panel.case import CASE_FILE, CASE_VERSION
from evaluator.panel.revision import copied_values


class CaseDraft(Frozen):
    """What was drafted. A person has confirmed none of it."""

    schema_version: int = 1
    file: str
    written: str
    language: Language
    question: str | None
    reference_date: date | None
    jurisdiction: str | None
    facts: tuple[str, ...]
    authorities: tuple[str, ...]


def init_case(file: str | Path, *, out: str | Path | None = None, language: Language | None = None) -> CaseDraft:
    """Write a commented case file beside the opinion, or at `out`. A file that exists is never replaced."""
    opinion = Path(file)
    document = read_document(opinion)
    target = _target(opinion, out)
    own = particulars(document)
    dates = own_dates(document)
    day, source = (dates[0].day, dates[0].source) if len(dates) == 1 else (None, None)
    cited = _first_citations(document)
    draft = CaseDraft(
        file=readable(document.file),
        written=readable(target),
        language=language or document.language,
        question=own.question,
        reference_date=day,
        jurisdiction=own.jurisdiction,
        facts=own.facts,
        authorities=tuple(cited),
    )
    text = draft_yaml(
        Path(__file__).with_name("draft.yaml.jinja"),
        draft.language,
        draft=draft,
        version=CASE_VERSION,
        opinion=readable(_path_from(target.parent, opinion)),
        date_source=source and DATE_SOURCES[source][draft.language],
        dates=dates,
        cited=cited,
        copied=copied_values(own.question, day, own.jurisdiction, own.facts),
    )
    create_private(target, text)
    return draft


def _target(opinion: Path, out: str | Path | None) -> Path:
    path = opinion.parent if out is None else Path(out)
    return path if path.suffix.lower() in (".yaml", ".yml") else path / CASE_FILE


def _first_citations(document: Document) -> dict[str, str]:
    """Each authority that the author names, with the locator where it first stands."""

    def named() -> Iterator[tuple[str, str]]:
        for citation in find_citations([paragraph.text for paragraph in document.paragraphs]):
            guessed = isinstance(citation, StatuteCitation) and (citation.naming == "guessed" or citation.implied)
            if not guessed and not citation.quoted:
                yield citation.authority, document.paragraphs[citation.block].locator

    first: dict[str, str] = {}
    for authority, locator in named():
        first.setdefault(authority, locator)
    return first


def _path_from(folder: Path, opinion: Path) -> str:
    try:
        return Path(os.path.relpath(opinion.parent.resolve() / opinion.name, folder.resolve())).as_posix()
    except ValueError:  # On another Windows drive.
        return opinion.resolve().as_posix()
