"""Writing what the workers made into the library's tables. A row that would not change is not written."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from datetime import date

from evaluator.law.authority import Recheck
from evaluator.law.citations.courts import CONSTITUTIONAL_COURT
from evaluator.law.library.case_rows import COLUMNS, CaseRows, Depth
from evaluator.law.library.derive import DerivedLaw, IndexEntry, Lineage
from evaluator.law.library.format import COUNTED_TABLES
from evaluator.law.library.reading import Delivery, FileOutcome
from evaluator.law.library.records import Version
from evaluator.law.library.seals import seal, to_json
from evaluator.law.library.unsealed import unsealed_digest
from evaluator.law.library.writing import set_about
from evaluator.law.model import LibraryCoverage

_NEWEST_LAW = "SELECT nullif(max(current_to), '') FROM lineages WHERE (law_id LIKE 'rule:%') = ?"
_NEWEST_DECISION = """
    SELECT decided FROM decisions WHERE decided > '' AND decided <= ? AND (court = ?) = ? AND depth >= ?
    ORDER BY decided DESC LIMIT 1
"""


class Store:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database
        self.added: Counter[str] = Counter()
        """New or corrected `versions`, `decisions`, `rulings`, `index_rows`, `annexes`, `rechecks` and `dates`."""

    def put_delivery(self, delivery: Delivery, met: Set[bytes]) -> None:
        """`met` is the digests of all the files that this import came across."""
        for newest, editions in delivery.editions:
            self._put_pending(newest, editions)
        searchable = [(self._put_case(case), case.words) for case in delivery.cases]
        entries = [(row_id, *words) for row_id, words in searchable if row_id and words]
        self.database.executemany(
            "INSERT INTO decision_words (rowid, title, issues, body) VALUES (?, ?, ?, ?)", entries
        )
        for *key, content in delivery.annexes:
            self.added["annexes"] += self._put("annex_texts", ("law_key", "label"), key, content)
        for file in delivery.files:
            if file.digest and (file.error is None or file.passed_over):
                self._put_seen(file, met)

    def stale_laws(self) -> list[str]:
        return [key for (key,) in self.database.execute("SELECT law_key FROM stale")]

    def lineages(self, key: str) -> Iterator[Lineage]:
        query = "SELECT law_id, content FROM lineages LEFT JOIN editions USING (law_id) WHERE law_key = ? ORDER BY 1"
        for law_id, editions in self.database.execute(query, (key,)).fetchall():
            texts = dict(self.database.execute("SELECT number, content FROM texts WHERE law_id = ?", (law_id,)))
            pending = self.database.execute("SELECT content FROM pending WHERE law_id = ? ORDER BY id", (law_id,))
            yield Lineage(law_id, editions, texts, [content for (content,) in pending])

    def put_law(self, law: DerivedLaw) -> None:
        run, many = self.database.execute, self.database.executemany
        self.added["versions"] += law.new_versions
        for law_id, content in law.editions.items():
            run("DELETE FROM pending WHERE law_id = ?", (law_id,))
            self._put("editions", ("law_id",), (law_id,), content)
            old = {(law_id, n): row for n, row in run("SELECT number, content FROM texts WHERE law_id = ?", (law_id,))}
            new = [(*place, row) for place, row in law.texts.items() if place[0] == law_id and old.get(place) != row]
            many(
                "DELETE FROM texts WHERE law_id = ? AND number = ?", [place for place in old if place not in law.texts]
            )
            many("INSERT OR REPLACE INTO texts VALUES (?, ?, ?)", new)
        for table, column in (("laws", "key"), ("timelines", "key"), ("names", "law_key"), ("repeals", "law_key")):
            run(f"DELETE FROM {table} WHERE {column} = ?", (law.key,))
        if law.law:
            run("INSERT INTO laws VALUES (?, ?, ?, ?)", (law.key, *law.law))
            run("INSERT INTO timelines VALUES (?, ?)", (law.key, law.timeline))
        many("INSERT INTO names VALUES (?, ?, ?, ?)", [(key, law.key, name, rank) for key, name, rank in law.names])
        many("INSERT INTO repeals VALUES (?, ?, ?)", [(law.key, *repeal) for repeal in law.repeals])
        run("DELETE FROM stale WHERE law_key = ?", (law.key,))

    def put_entries(self, laws: Iterable[DerivedLaw]) -> None:
        """Bring these laws' entries in the search index up to date."""
        new: list[tuple[int | None, IndexEntry]] = []
        for law in laws:
            old = dict(self.database.execute("SELECT digest, id FROM entries WHERE law_key = ?", (law.key,)))
            for entry in law.entries:
                if old.pop(entry.digest, None) is None:
                    row = (law.key, entry.number, entry.digest)
                    new.append(
                        (self.database.execute("INSERT INTO entries VALUES (NULL, ?, ?, ?)", row).lastrowid, entry)
                    )
            self.database.executemany("DELETE FROM entries WHERE id = ?", [(row_id,) for row_id in old.values()])
        rows = [(row_id, entry.law, entry.title, entry.body) for row_id, entry in new]
        self.database.executemany("INSERT INTO article_words (rowid, law, title, body) VALUES (?, ?, ?, ?)", rows)

    def vouch(self, current_to: Mapping[str, str]) -> None:
        """Record that each of these laws came in a collection that was current to that day."""
        query = "UPDATE lineages SET current_to = ?2 WHERE law_id = ?1 AND current_to < ?2"
        self.added["dates"] += max(self.database.executemany(query, current_to.items()).rowcount, 0)

    def put_recheck(self, recheck: Recheck) -> None:
        row = (recheck.citation, seal(recheck.model_dump_json(), "rechecks", recheck.citation))
        self.added["rechecks"] += self.database.execute("INSERT OR IGNORE INTO rechecks VALUES (?, ?)", row).rowcount

    def put_totals(self) -> None:
        """What the library covers, and how many rows it has. Both are too slow to work out at each `check`."""
        counts = {table: self._one(f"SELECT count(*) FROM {table}") for table in COUNTED_TABLES}
        today = str(date.today())
        rulings = "SELECT count(*) FROM decisions WHERE serial >= '헌재' OR (serial = '' AND depth = ? AND court = ?)"
        coverage = LibraryCoverage(
            statutes=self._one(_NEWEST_LAW, False),
            rules=self._one(_NEWEST_LAW, True),
            decisions=self._one(_NEWEST_DECISION, today, CONSTITUTIONAL_COURT, False, Depth.LISTED),
            rulings=self._one(_NEWEST_DECISION, today, CONSTITUTIONAL_COURT, True, Depth.TEXT),
            ruling_count=self._one(rulings, Depth.TEXT, CONSTITUTIONAL_COURT),
        )
        set_about(self.database, "rows", to_json(counts))
        set_about(self.database, "coverage", coverage.model_dump_json())
        set_about(self.database, "unsealed", unsealed_digest(self.database))

    def _put_pending(self, newest: Version, editions: bytes) -> None:
        """A new version may rename a law, so that both its names must be worked out again."""
        run, law_id = self.database.execute, newest.law_id
        run("INSERT INTO pending VALUES (NULL, ?, ?)", (law_id, editions))
        mark_stale = "INSERT OR IGNORE INTO stale SELECT law_key FROM lineages WHERE law_id = ?"
        run(mark_stale, (law_id,))
        run(
            """INSERT INTO lineages VALUES (?1, ?2, ?3, '')
               ON CONFLICT DO UPDATE SET law_key = ?2, newest_act = ?3 WHERE newest_act <= ?3""",
            (law_id, newest.law_key, f"{newest.promulgated} {newest.number:012}"),
        )
        run(mark_stale, (law_id,))
        if not newest.administrative:
            self.vouch({law_id: str(newest.promulgated)})

    def _put_case(self, case: CaseRows) -> int | None:
        """The id of its row, unless the library has this very copy. An earlier copy of it is taken out."""
        row, run = case.row, self.database.execute
        numbers = row.numbers.split(",")
        query = """
            SELECT id, digest, numbers FROM numbers CROSS JOIN decisions ON id = decision
            WHERE number = ?1 AND court = ?2 AND decided = ?3 AND depth = ?4 AND numbers = ?5
                AND (serial = '' OR ?6 = '')
            UNION ALL
            SELECT id, digest, numbers FROM decisions INDEXED BY decisions_by_serial WHERE serial = ?6 AND serial != ''
        """
        copies = run(query, (numbers[0], row.court, row.decided, row.depth, row.numbers, row.serial)).fetchall()
        if any(digest == row.digest or not (row.depth or row.name) for _, digest, _ in copies):
            return None
        for old, _, old_numbers in copies:
            for table, column in (("decisions", "id"), ("decision_texts", "decision"), ("orders", "decision")):
                run(f"DELETE FROM {table} WHERE {column} = ?", (old,))
            for number in old_numbers.split(","):
                run("DELETE FROM numbers WHERE number = ? AND decision = ?", (number, old))
        new = run(f"INSERT INTO decisions ({COLUMNS}) VALUES ({'?, ' * len(row)}?)", (*row, row.checksum)).lastrowid
        for number in set(numbers):
            run("INSERT INTO numbers VALUES (?, ?)", (number, new))
        if case.content:
            run("INSERT INTO decision_texts VALUES (?, ?)", (new, case.content))
            links = [(kind, target, new, note) for kind, target, note in case.links]
            self.database.executemany("INSERT INTO links VALUES (?, ?, ?, ?)", links)
        if case.striking_words:
            run("INSERT INTO orders VALUES (?, ?)", (new, case.striking_words))
        kind = "rulings" if row.court == CONSTITUTIONAL_COURT else "decisions"
        self.added[kind if row.depth == Depth.TEXT else "index_rows"] += 1
        return new

    def _put_seen(self, file: FileOutcome, met: Set[bytes]) -> None:
        """A copy that this file replaces is forgotten, so that importing that one again brings it back."""
        if file.loose_copy_of:
            earlier = self.database.execute("SELECT digest FROM seen WHERE loose_copy_of = ?", (file.loose_copy_of,))
            self.database.executemany("DELETE FROM seen WHERE digest = ?", [r for r in earlier if r[0] not in met])
        row = (file.digest, file.loose_copy_of, file.law_id, file.day)
        self.database.execute("INSERT OR IGNORE INTO seen VALUES (?, ?, ?, ?)", row)

    def _put(self, table: str, columns: tuple[str, ...], key: Iterable[object], content: bytes) -> bool:
        query = f"""INSERT INTO {table} VALUES ({"?, " * len(columns)}?) ON CONFLICT ({", ".join(columns)})
                    DO UPDATE SET content = excluded.content WHERE content != excluded.content"""
        return self.database.execute(query, (*key, content)).rowcount > 0

    def _one(self, query: str, *values: object) -> object:
        row = self.database.execute(query, values).fetchone()
        return row and row[0]
