"""The library's answers about decisions and rulings, and the links between them and to articles."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import date

from rapidfuzz.distance import OSA

from evaluator.law.citations.courts import SUPREME_COURT
from evaluator.law.library.case_rows import COLUMNS, DecisionRow, Depth, checked_row, stored_case
from evaluator.law.library.links import before_reasons, order_of
from evaluator.law.library.records import CaseRecord
from evaluator.law.library.seals import to_json
from evaluator.law.library.statute_reader import StatuteReader
from evaluator.law.model import CitedTogether, Decision, Overruling, Section

SUGGESTIONS = 3
CITING = 20
COMPANIONS = 5
INDEX = "판례 목록"
_SERIES = re.compile(r"\d*\D+")

Listed = tuple[int, DecisionRow]
"""A row of `decisions` with its id."""


class CaseReader(StatuteReader):
    def decisions(self, number: str) -> tuple[Decision, ...]:
        marks: dict[str, set[Overruling]] = {}
        query = "FROM links CROSS JOIN decisions ON id = decision WHERE kind = 'overruled' AND target = ? AND note = ?"
        for mark in ("변경", "폐기"):
            for _, row in self.listed(query, number, mark):
                by = Overruling(court=row.court, number=_own(row), decided=row.decided or None, mark=mark)
                marks.setdefault(row.court, set()).add(by)
        found = [
            self._decision(number, row, case.sections, case.source)
            for row_id, row in self._best(number)
            for case in [self.case(row_id, row)]
        ]
        # The court's own mark proves that a decision exists, though the index may lack it.
        found += [Decision(court=c, number=number, source=INDEX) for c in marks if all(c != d.court for d in found)]
        return tuple(
            decision.model_copy(update={"overruled": _in_order(marks.get(decision.court, ()))}) for decision in found
        )

    def similar_decisions(self, number: str, decided: date | None) -> tuple[Decision, ...]:
        # Numbers are dense, so two slips are worth suggesting only where the date agrees.
        if decided:
            rows, slips = self.rows("SELECT numbers FROM decisions WHERE decided = ?", str(decided)), 2
        else:
            series = "".join(_SERIES.findall(number)[:1])
            rows, slips = self.rows("SELECT number FROM numbers WHERE number > ?1 AND number < ?1 || ':'", series), 1
        others = {other for (numbers,) in rows for other in numbers.split(",")}
        near = sorted((distance, other) for other in others if 0 < (distance := OSA.distance(number, other)) <= slips)
        found = (
            self._decision(other, row)
            for _, other in near[:SUGGESTIONS]
            for _, row in self._best(other)
            if decided is None or row.decided == str(decided)
        )
        return tuple(found)[:SUGGESTIONS]

    def rulings_on(self, law: str) -> tuple[Decision, ...]:
        # The source has ? for the dot in some laws' names.
        query = """FROM orders CROSS JOIN decisions ON id = decision
                   WHERE EXISTS (SELECT 1 FROM json_each(?) WHERE instr(replace(words, '?', 'ㆍ'), value))
                   ORDER BY decided, numbers"""
        found = []
        for row_id, row in self.listed(query, to_json(self.keys_of(law))) if law.strip() else ():
            case = self.case(row_id, row)
            sections = case.sections
            cut = [Section(name="전문", text=order_of(each.text)) for each in sections if each.name == "전문"]
            found.append(
                self._decision(_own(row), row, (*(s for s in sections if s.name == "심판대상조문"), *cut), case.source)
            )
        return tuple(found)

    def appeals(self, number: str) -> tuple[Decision, ...]:
        found = []
        for row_id, row in self._linking("below", number):
            case = self.case(row_id, row)
            whole = next((each.text for each in case.sections if each.name == "판례내용"), "")
            found.append(
                self._decision(_own(row), row, (Section(name="판례내용", text=before_reasons(whole)),), case.source)
            )
        return tuple(found)

    def cited_by(self, number: str) -> tuple[Decision, ...]:
        return self._leading(self._linking("case", number))

    def decisions_citing(self, law: str, number: str, on: date) -> tuple[Decision, ...]:
        return self._leading(self._citing(law, number, on))

    def cited_with(self, law: str, number: str, on: date) -> tuple[CitedTogether, ...]:
        citing = self._citing(law, number, on)
        together = Counter(target for _, row in citing for target in row.articles.split())
        found: dict[tuple[str, str], CitedTogether] = {}
        for target, count in sorted(together.items(), key=lambda pair: (-pair[1], pair[0]))[: 4 * COMPANIONS]:
            name, other = target.split("|")
            key = self.key_of(name)
            if key and (key, other) != (self.key_of(law), number) and self.in_force(key, other, on):
                each = CitedTogether(law=self.law_by_key(key).name, number=other, together=count, out_of=len(citing))
                found.setdefault((key, other), each)
        return tuple(found.values())[:COMPANIONS]

    def listed(self, source: str, *values: object) -> list[Listed]:
        """The rows of `decisions` that `source` selects: a query from its FROM on."""
        with self.reading():
            return [
                (row[0], checked_row(row[1:])) for row in self.rows(f"SELECT decisions.id, {COLUMNS} {source}", *values)
            ]

    def case(self, row_id: int, row: DecisionRow) -> CaseRecord:
        with self.reading():
            return stored_case(row, self.value("SELECT content FROM decision_texts WHERE decision = ?", row_id))

    def renumbered(self, key: str, on: date) -> tuple[str, str]:
        """The days between which this law's article numbers meant what they mean on that day."""
        rewrites = [act.effective or act.promulgated for act in self.law_by_key(key).amendments if act.rewrite]
        since = max((str(day) for day in rewrites if day <= on), default="")
        return since, min((str(day) for day in rewrites if day > on), default=str(date.max))

    def _decision(
        self, number: str, row: DecisionRow, sections: tuple[Section, ...] = (), source: str = ""
    ) -> Decision:
        called = "SELECT 1 FROM links WHERE kind = 'en banc' AND target IN (SELECT value FROM json_each(?)) LIMIT 1"
        return Decision(
            court=row.court,
            number=number,
            decided=row.decided or None,
            name=row.name or None,
            sections=sections,
            source=source or INDEX,
            called_en_banc=bool(row.en_banc or self.value(called, to_json(row.numbers.split(",")))),
        )

    def _best(self, number: str) -> list[Listed]:
        """One row for each decision with this number. Several sources may list one, some without its date."""
        query = """FROM numbers CROSS JOIN decisions ON id = numbers.decision
                   LEFT JOIN decision_texts AS texts ON id = texts.decision
                   WHERE number = ? ORDER BY depth, length(content), digest"""
        rows = [(row_id, row) for row_id, row in self.listed(query, number) if number in row.numbers.split(",")]
        dated = {row.court for _, row in rows if row.decided}
        best: dict[tuple[str, str], Listed] = {}
        for row_id, row in rows:
            if row.decided or row.depth == Depth.TEXT or row.court not in dated:
                name = row.name or (best[row.court, row.decided][1].name if (row.court, row.decided) in best else "")
                best[row.court, row.decided] = (row_id, row._replace(name=name))
        return [best[key] for key in sorted(best, key=lambda key: (key[0] != SUPREME_COURT, key))]

    def _linking(self, kind: str, number: str) -> list[Listed]:
        query = "FROM links CROSS JOIN decisions ON id = decision WHERE kind = ? AND target = ? ORDER BY depth, digest"
        return _distinct(self.listed(query, kind, number))

    def _citing(self, law: str, number: str, on: date) -> list[Listed]:
        key = self.key_of(law)
        since, until = self.renumbered(key, on) if key else ("", str(date.max))
        query = """FROM links CROSS JOIN decisions ON id = decision
                   WHERE kind = 'article' AND target IN (SELECT value FROM json_each(?))
                       AND note >= ? AND note < ? AND decided <= ? ORDER BY depth, digest"""
        targets = to_json([f"{each}|{number}" for each in self.keys_of(law)])
        return _distinct(self.listed(query, targets, since, until, str(on)))

    def _leading(self, rows: list[Listed]) -> tuple[Decision, ...]:
        found = []
        for row_id, row in sorted(rows, key=lambda each: (each[1].en_banc, each[1].decided), reverse=True)[:CITING]:
            case = self.case(row_id, row)
            found.append(
                self._decision(_own(row), row, tuple(s for s in case.sections if s.name == "판시사항"), case.source)
            )
        return tuple(found)


def _own(row: DecisionRow) -> str:
    return row.numbers.partition(",")[0]


def _distinct(rows: list[Listed]) -> list[Listed]:
    """The last row of each decision, oldest decision first."""
    last = {(row.decided, row.court, _own(row)): (row_id, row) for row_id, row in rows}
    return [last[key] for key in sorted(last)]


def _in_order(marks: Iterable[Overruling]) -> tuple[Overruling, ...]:
    return tuple(sorted(marks, key=lambda mark: (mark.decided or date.max, mark.number, mark.mark)))
