"""Calculations that run over several paragraphs: a formula broken at its signs, or a list with a total under it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from evaluator.checks.figures.equations import equation_faults
from evaluator.checks.figures.model import QuantityKind
from evaluator.checks.findings import Code, Fault
from evaluator.checks.mentions.marks import around
from evaluator.checks.proofreading.figure_index import FigureIndex, is_kind
from evaluator.checks.proofreading.tables.numbers import NumberCell, NumberTable
from evaluator.checks.proofreading.tables.relation import blamed
from evaluator.checks.proofreading.tables.totals import TOTAL, total_relations
from evaluator.checks.scan import ParagraphScan
from evaluator.core.text import squeeze
from evaluator.documents.markers import unmarked

_LONGEST_LINE = 160
_MOST_LINES = 40
_OPENS_WITH_A_SIGN = re.compile(r"[+＋×✕÷=＝≈≒−]|[-xX*]\s?[\d가-힣(]")
_ENDS_WITH_A_SIGN = re.compile(r"[+＋×✕÷=＝−]$")
_RESULT = re.compile(r"[=＝≈≒]")
_A_SENTENCE = re.compile(r"[다함음됨임]\.?$|각\s|씩|[월연]\s\d")


def line_faults(index: FigureIndex) -> Iterator[Fault]:
    for lines in _broken_formulas(index.scan.paragraphs):
        yield from _formula_faults(index, lines)
    for table in _lists(index):
        # What looks like a list may have lost an item to a longer paragraph.
        yield from (replace(fault, partial=True) for fault in blamed(list(total_relations(table)), ()))


def _broken_formulas(paragraphs: Sequence[ParagraphScan]) -> Iterator[list[ParagraphScan]]:
    lines: list[ParagraphScan] = []
    for paragraph in paragraphs:
        if paragraph.paragraph.kind == "footnote":
            continue
        ended = bool(lines) and bool(_RESULT.search(lines[-1].text)) and paragraph.text[0] in "-*"
        joins = _OPENS_WITH_A_SIGN.match(paragraph.text) or (lines and _ENDS_WITH_A_SIGN.search(lines[-1].text))
        if lines and joins and not ended and not paragraph.paragraph.cell and len(lines) < _MOST_LINES:
            lines.append(paragraph)
            continue
        if len(lines) > 1:
            yield lines
        lines = [paragraph]
    if len(lines) > 1:
        yield lines


def _formula_faults(index: FigureIndex, lines: Sequence[ParagraphScan]) -> Iterator[Fault]:
    """A dash before a line may be a bullet, so the sum must be wrong both ways."""
    if not any(_RESULT.search(line.text) for line in lines):
        return
    origins = [sum(len(line.text) + 1 for line in lines[:count]) for count in range(len(lines))]
    figures = [
        replace(figure, start=figure.start + origin, end=figure.end + origin)
        for line, origin in zip(lines, origins, strict=True)
        for figure in line.figures
    ]
    texts = [re.sub(r"[:：]", " ", line.text) for line in lines]
    bulleted = [texts[0], *(re.sub(r"^[-*]", "+", text) for text in texts[1:])]
    readings = [list(equation_faults(" ".join(each), figures, index.named)) for each in (texts, bulleted)]
    for wrong in readings[0]:
        at = max(number for number, origin in enumerate(origins) if origin <= wrong.stated.start)
        first = max(number for number, origin in enumerate(origins) if origin <= wrong.start)
        if first != at and any(other.stated == wrong.stated for other in readings[1]):
            span = lines[at].span(wrong.stated.start - origins[at], wrong.stated.end - origins[at])
            related = tuple(line.span(0, len(line.text)) for line in lines[first:at])
            yield Fault(
                Code.FIGURE_MISMATCH, wrong.message, span, partial=wrong.slight, working=wrong.working, related=related
            )


def _lists(index: FigureIndex) -> Iterator[NumberTable]:
    """Each run of short lines with one amount each, as a table of one column. The last is a total."""
    rows: dict[int, dict[int, NumberCell]] = {}
    labels: dict[int, str] = {}
    for paragraph in index.scan:
        if paragraph.paragraph.kind == "footnote":
            continue
        line = _line(index, paragraph)
        if line:
            labels[paragraph.index], rows[paragraph.index] = line[0], {1: line[1]}
        if (line is None or paragraph.index == len(index.scan) - 1) and rows:
            first, *_, last = (cells[1].value for cells in (*rows.values(), *rows.values()))
            sums = any(TOTAL.search(labels[row]) or cells[1].negative for row, cells in rows.items())
            if len(rows) > 2 and first != last and sums:
                yield NumberTable(rows, labels, {1: ""}, frozenset())
            rows, labels = {}, {}


def _line(index: FigureIndex, paragraph: ParagraphScan) -> tuple[str, NumberCell] | None:
    """`- 치료비: 1,200,000원(영수증 3장)`, or `② 일실수입: 100만 원 × 3개월 = 300만 원`."""
    text = paragraph.text
    if len(text) > _LONGEST_LINE or paragraph.paragraph.cell:
        return None
    amounts = [
        each.quantity
        for each in index.by_paragraph[paragraph.index]
        if is_kind(each, QuantityKind.AMOUNT) and not around(paragraph.brackets, each.figure.start)
    ]
    if not amounts or (len(amounts) > 1 and "=" not in text[amounts[-2].end : amounts[-1].start]):
        return None
    amount = amounts[-1]
    if _A_SENTENCE.search(text[: amount.end]) or not re.fullmatch(r"\s?(?:[(\[].*[)\]])?\.?", text[amount.end :]):
        return None
    label = squeeze(unmarked(text[: amounts[0].start])).strip(":：=.·…-△")
    negative = text[max(0, amount.start - 1) : amount.start] in ("-", "−", "△") and amount.start > 2
    name = "합계" if text[0] in "=＝" else label.removesuffix("금") if label.endswith(("계금", ":금")) else label
    return name.rstrip(":："), NumberCell(paragraph.span(amount.start, amount.end), amount, Fraction(1), negative)
