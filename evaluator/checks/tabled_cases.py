"""Decisions that a table lists, with the date in a column of its own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from evaluator.checks.mentions.model import Cited
from evaluator.documents.model import Document, Grid
from evaluator.law.citations.text import DATE, date_of, fold, pattern
from evaluator.law.citations.types import CaseCitation

_DECIDED = pattern(r"(?: 선고 | 결정 | 판결 | 종국 | 선고·결정 ) \s? (?: 일자? | 연월일 )")
_ONLY_A_DATE = pattern(rf"{DATE} \s? (?: 선고 | 자 )?")


def dated_by_their_rows(citations: Sequence[Cited], document: Document) -> Iterator[Cited]:
    """A row's 선고일 is that of its decision, if it cites only one."""
    cells = [document.paragraphs[each.block].cell if isinstance(each, CaseCitation) else None for each in citations]
    in_row = Counter(cell[:2] for cell in cells if cell)
    tables = {table.number: table for table in document.tables}
    for each, cell in zip(citations, cells, strict=True):
        if isinstance(each, CaseCitation) and cell and in_row[cell[:2]] == 1 and cell[0] in tables:
            yield _dated(each, tables[cell[0]], cell[1])
        else:
            yield each


def _dated(citation: CaseCitation, table: Grid, row: int) -> CaseCitation:
    if citation.decided or citation.impossible_date:
        return citation
    headers = (table.at(1, column) for column in range(1, table.columns + 1))
    cells = [table.at(row, each.column) for each in headers if each and _DECIDED.fullmatch(fold(each.text))]
    if len(cells) == 1 and cells[0] and (written := _ONLY_A_DATE.fullmatch(fold(cells[0].text))):
        return replace(citation, decided=date_of(written))
    return citation
