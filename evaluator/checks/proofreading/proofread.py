"""Every proofreading rule, run over one opinion."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from evaluator.checks.figures.arithmetic import arithmetic_faults
from evaluator.checks.figures.facts import FactFigures
from evaluator.checks.findings import Code, Fault, Span
from evaluator.checks.mentions.model import Mention
from evaluator.checks.proofreading.calendar_slips import calendar_faults
from evaluator.checks.proofreading.consistency.amounts import amount_conflicts
from evaluator.checks.proofreading.consistency.case_numbers import case_number_conflicts
from evaluator.checks.proofreading.consistency.counts import count_conflicts, instalment_conflicts
from evaluator.checks.proofreading.consistency.dates import date_conflicts
from evaluator.checks.proofreading.consistency.parties import party_conflicts
from evaluator.checks.proofreading.consistency.roles import role_conflicts
from evaluator.checks.proofreading.deadlines.check import Deadlines
from evaluator.checks.proofreading.events import EventDates
from evaluator.checks.proofreading.evidence import evidence_faults
from evaluator.checks.proofreading.figure_index import FigureIndex
from evaluator.checks.proofreading.implied.check import implied_faults
from evaluator.checks.proofreading.interest import interest_faults
from evaluator.checks.proofreading.layout import OpinionLayout
from evaluator.checks.proofreading.lengths import length_faults
from evaluator.checks.proofreading.line_sums import line_faults
from evaluator.checks.proofreading.named_parts import named_part_faults
from evaluator.checks.proofreading.numbering import numbering_faults
from evaluator.checks.proofreading.placeholders import placeholder_faults
from evaluator.checks.proofreading.references import reference_faults
from evaluator.checks.proofreading.tables.check import check_tables
from evaluator.checks.proofreading.terms import find_definitions, term_faults
from evaluator.checks.result import TableCount
from evaluator.checks.scan import DocumentScan
from evaluator.documents.model import Document


class Proofreading(NamedTuple):
    faults: list[Fault]
    tables: TableCount


def proofread(
    scan: DocumentScan, facts: Sequence[str] = (), evidence: Sequence[Document] = (), mentions: Sequence[Mention] = ()
) -> Proofreading:
    """The slips in an opinion, given the case's facts and the files that it may quote."""
    index, layout, definitions = FigureIndex(scan), OpinionLayout(scan), find_definitions(scan)
    events = EventDates(index)
    tables, deadlines = check_tables(index), Deadlines(index, events)
    # The surer rules come first, since a figure is accused only once.
    figures = _one_for_each_place(
        *tables.faults,
        *_within_paragraphs(index, facts),
        *line_faults(index),
        *calendar_faults(index, events),
        *deadlines.faults(),
        *length_faults(index, events),
        *interest_faults(index),
        *implied_faults(index, layout),
    )
    conflicts = _not_explained_by(
        figures, [*amount_conflicts(index, layout), *date_conflicts(index, events, layout, deadlines.confirmed)]
    )
    loose_ends = [
        *reference_faults(scan),
        *named_part_faults(scan),
        *numbering_faults(scan),
        *term_faults(scan, definitions),
        *placeholder_faults(scan),
    ]
    faults = [
        *figures,
        *conflicts,
        *case_number_conflicts(scan),
        *party_conflicts(scan, layout, definitions),
        *role_conflicts(scan, layout, definitions),
        *count_conflicts(scan),
        *instalment_conflicts(index),
        # A published judgment is masked and abridged, and takes its short names and annexes from the judgment below.
        *(replace(each, minor=True) if layout.is_a_judgment else each for each in loose_ends),
        *evidence_faults(scan, evidence, mentions),
    ]
    return Proofreading(faults, tables.count)


def _within_paragraphs(index: FigureIndex, facts: Sequence[str]) -> Iterator[Fault]:
    known = FactFigures(facts)
    for each in index.scan:
        text, figures = each.text, each.figures
        for wrong in (*arithmetic_faults(text, figures, index.named), *known.contradictions(text, figures)):
            span = each.span(wrong.start, wrong.end)
            yield Fault(
                Code.FIGURE_MISMATCH, wrong.message, span, wrong.source, partial=wrong.slight, working=wrong.working
            )


def _one_for_each_place(*faults: Fault) -> list[Fault]:
    """A fault is dropped where its words lie inside those of an earlier one of the same kind."""
    taken: set[tuple[Code, int, int]] = set()
    kept = []
    for fault in faults:
        paragraph, start, end = _span(fault)
        if not {(fault.code, paragraph, start), (fault.code, paragraph, end - 1)} <= taken:
            kept.append(fault)
            taken.update((fault.code, paragraph, at) for at in range(start, end) if not fault.minor)
    return kept


def _not_explained_by(wrong: Iterable[Fault], conflicts: Iterable[Fault]) -> Iterator[Fault]:
    """A figure that was worked out to be wrong needs no second finding for differing from the right one."""
    spans = {_span(fault) for fault in wrong if not fault.minor}
    return (fault for fault in conflicts if not spans & {_span(fault), *fault.related})


def _span(fault: Fault) -> Span:
    assert fault.span is not None
    return fault.span
