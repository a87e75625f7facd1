"""Sources into the library's tables, and editions back out."""

import json
import sqlite3
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from evaluator.core.files import sha256
from evaluator.law.library.format import pack, unpack
from evaluator.law.library.records import Act, CaseRecord, Edition, Version
from evaluator.law.model import name_key


@dataclass(frozen=True)
class StoredEdition:
    """An edition whose articles and 부칙 are digests of rows in `texts`, which its neighbours share."""

    version: Version
    articles: dict[str, str]
    addenda: dict[Act, str]
    current_to: date


class Store:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database
        self._put_text = lru_cache(maxsize=4096)(self._insert_text)

    def put_edition(self, edition: Edition) -> tuple[str, bool]:
        """Its digest, and whether it is new."""
        version = edition.version
        contents = _json(
            {
                "articles": {number: self._put_text(text) for number, text in edition.articles.items()},
                "addenda": [
                    (str(day), number, self._put_text(text)) for (day, number), text in edition.addenda.items()
                ],
            }
        )
        header = version.model_dump_json()
        digest = _digest(header + contents)
        row = (digest, version.law_id, name_key(version.name), header, pack(contents), str(version.promulgated))
        return digest, self._insert("editions", *row)

    def vouch(self, digest: str, day: date) -> bool:
        """Record that an edition came in a collection that was current to `day`. True if that is news."""
        query = "UPDATE editions SET current_to = ?1 WHERE digest = ?2 AND current_to < ?1"
        return self.database.execute(query, (str(day), digest)).rowcount > 0

    def put_case(self, case: CaseRecord) -> bool:
        """Whether anything in it is new."""
        digest = ""
        if case.sections:
            content = _json({"source": case.source, "sections": [section.model_dump() for section in case.sections]})
            digest = _digest(content)
            self._insert("case_texts", digest, pack(content))
        rows = [self._insert("cases", n, case.court, str(case.decided or ""), case.name, digest) for n in case.numbers]
        marks = [self._insert("overrulings", number, by.model_dump_json()) for number, by in case.overrules]
        return any(rows + marks)

    def editions(self, law_id: str) -> list[StoredEdition]:
        query = "SELECT version, contents, current_to FROM editions WHERE law_id = ? ORDER BY digest"
        editions = []
        for version, packed, current_to in self.database.execute(query, (law_id,)):
            contents = unpack(packed)
            addenda = {(date.fromisoformat(day), number): digest for day, number, digest in contents["addenda"]}
            header = Version.model_validate_json(version)
            editions.append(StoredEdition(header, contents["articles"], addenda, date.fromisoformat(current_to)))
        return editions

    def text(self, digest: str) -> str:
        return str(self.database.execute("SELECT text FROM texts WHERE digest = ?", (digest,)).fetchone()[0])

    def _insert_text(self, text: str) -> str:
        digest = _digest(text)
        self._insert("texts", digest, text)
        return digest

    def _insert(self, table: str, *row: object) -> bool:
        query = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})"
        return self.database.execute(query, row).rowcount > 0


def _digest(text: str) -> str:
    return sha256(text)[:24]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
