"""A decision as the library stores it."""

import json
import zlib
from datetime import date
from enum import IntEnum
from typing import NamedTuple

from evaluator.law.decision_facts import read_facts
from evaluator.law.library.links import before_reasons, links_of, striking_words
from evaluator.law.library.records import CaseRecord, Link
from evaluator.law.library.seals import BrokenSealError, digest, seal, to_json, unseal
from evaluator.law.library.tokens import indexed
from evaluator.law.model import Section

# Of a decision that has no summary, the search index holds this much of the reasons.
_REASONS_INDEXED = 1000


class Depth(IntEnum):
    """How much a source gives of a decision."""

    LISTED = 0
    REFERENCES = 1
    TEXT = 2


class DecisionRow(NamedTuple):
    """The columns of `decisions`, less its id and checksum."""

    court: str
    numbers: str
    """Separated by commas, its own first."""
    decided: str
    name: str
    depth: int
    en_banc: int
    articles: str
    """Those of its 참조조문, as `민법|390`, separated by spaces."""
    serial: str
    digest: bytes

    @property
    def checksum(self) -> int:
        return zlib.crc32("\0".join(map(str, self[:-1])).encode() + self.digest)

    @property
    def place(self) -> tuple[str, ...]:
        return ("decision_texts", self.court, self.numbers, self.decided)


COLUMNS = ", ".join((*DecisionRow._fields, "checksum"))


class CaseRows(NamedTuple):
    """All that one decision adds to the library."""

    row: DecisionRow
    content: bytes = b""
    links: tuple[Link, ...] = ()
    striking_words: str = ""
    words: tuple[str, str, str] | None = None
    """The columns of its entry in the search index."""


def case_rows(case: CaseRecord) -> CaseRows:
    head = (case.court, ",".join(case.numbers), str(case.decided or ""), case.name)
    if not (case.sections or case.references or case.links):
        return CaseRows(DecisionRow(*head, Depth.LISTED.value, 0, "", "", digest(*head)))
    sections = [(section.name, section.text) for section in case.sections or case.references]
    content = to_json([case.source, sections, case.links])
    links, texts = links_of(case), dict(sections)
    row = DecisionRow(
        *head,
        depth=(Depth.TEXT if case.sections else Depth.REFERENCES).value,
        en_banc=int(bool(read_facts(case.court, case.numbers[0], case.decided, texts.get("판례내용", "")).en_banc)),
        articles=" ".join(link.target for link in links if link.kind == "article"),
        serial=case.serial,
        digest=digest(*head, content),
    )
    words = (indexed(case.name), indexed(texts.get("판시사항", "")), indexed(searched_text(texts)))
    return CaseRows(
        row, seal(content, *row.place), tuple(links), striking_words(case), words if case.sections else None
    )


def searched_text(texts: dict[str, str]) -> str:
    """The court's summary or, failing that, the start of the reasons."""
    whole = texts.get("판례내용") or texts.get("전문", "")
    start = len(before_reasons(whole))
    return texts.get("판결요지") or texts.get("결정요지") or (whole[start:] or whole)[:_REASONS_INDEXED]


def checked_row(columns: tuple[object, ...]) -> DecisionRow:
    """From what `COLUMNS` selects."""
    row = DecisionRow._make(columns[:-1])
    if row.checksum != columns[-1]:
        raise BrokenSealError(f"altered: decisions {row.court} {row.numbers}")
    return row


def stored_case(row: DecisionRow, content: bytes | None) -> CaseRecord:
    source, pairs, links = json.loads(unseal(content, *row.place)) if row.depth else ("", [], [])
    sections = tuple(Section(name=name, text=text) for name, text in pairs)
    return CaseRecord(
        court=row.court,
        numbers=tuple(row.numbers.split(",")),
        decided=date.fromisoformat(row.decided) if row.decided else None,
        name=row.name,
        sections=sections if row.depth == Depth.TEXT else (),
        source=source,
        serial=row.serial,
        references=() if row.depth == Depth.TEXT else sections,
        links=tuple(map(Link._make, links)),
    )
