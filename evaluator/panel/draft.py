"""`evaluator init`: a first `case.yaml`, in the opinion's own words. It confirms nothing."""

import json
import os
import re
import unicodedata
from collections.abc import Iterator
from datetime import date
from importlib.resources import files
from pathlib import Path

import jinja2

from evaluator.checks.reference_date import DATE_SOURCES, choose_reference_date
from evaluator.core.errors import InputError
from evaluator.core.files import cannot_write
from evaluator.core.types import Frozen, Language
from evaluator.documents.model import Document
from evaluator.documents.particulars import particulars
from evaluator.documents.reader import read_document
from evaluator.law.citations.parser import find_citations
from evaluator.law.citations.types import StatuteCitation
from evaluator.panel.case import CASE_FILE, CASE_VERSION

_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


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
    day, source = choose_reference_date(document, flag=None) or (None, None)
    cited = _first_citations(document)
    draft = CaseDraft(
        file=document.file,
        written=str(target),
        language=language or document.language,
        question=own.question,
        reference_date=day,
        jurisdiction=own.jurisdiction,
        facts=own.facts,
        authorities=tuple(cited),
    )
    text = _template().render(
        draft=draft,
        version=CASE_VERSION,
        opinion=_path_from(target.parent, opinion),
        date_source=source and DATE_SOURCES[source][draft.language],
        cited=cited,
        say=lambda ko, en: ko if draft.language == "ko" else en,
    )
    _create(target, text)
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


def _quoted(text: str) -> str:
    """A JSON string is a YAML one. Escapes keep a decomposed file name, which reading the case would compose."""
    quoted = json.dumps(text, ensure_ascii=False)
    plain = not _UNPRINTABLE.search(text) and unicodedata.is_normalized("NFC", text)
    return quoted if plain else "".join(sign if " " <= sign <= "~" else f"\\U{ord(sign):08x}" for sign in quoted)


def _template() -> jinja2.Template:
    environment = jinja2.Environment(trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True)
    environment.filters["quoted"] = _quoted
    return environment.from_string(files(__package__).joinpath("draft.yaml.jinja").read_text(encoding="utf-8"))


def _create(target: Path, text: str) -> None:
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(target, "x", encoding="utf-8", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(text)
    except OSError as error:
        if isinstance(error, FileExistsError) and target.parent.is_dir():
            raise InputError("FILE_EXISTS", f"{target}: already exists. Name another file with --out.") from None
        raise cannot_write(target, error) from None
