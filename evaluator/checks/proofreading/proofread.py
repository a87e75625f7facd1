"""Every proofreading rule, run over one opinion."""

from collections.abc import Sequence
from typing import NamedTuple

from evaluator.checks.figures.arithmetic import arithmetic_faults
from evaluator.checks.figures.facts import FactFigures
from evaluator.checks.findings import Code, Fault
from evaluator.checks.mentions.model import Mention
from evaluator.checks.result import TableCount
from evaluator.checks.scan import DocumentScan
from evaluator.documents.model import Document


class Proofreading(NamedTuple):
    faults: list[Fault]
    tables: TableCount | None


def proofread(
    scan: DocumentScan, facts: Sequence[str] = (), evidence: Sequence[Document] = (), mentions: Sequence[Mention] = ()
) -> Proofreading:
    """The slips in an opinion, given the case's facts and the files that it may quote."""
    known = FactFigures(facts)
    faults = [
        Fault(Code.FIGURE_MISMATCH, wrong.message, each.span(wrong.start, wrong.end), wrong.source)
        for each in scan
        for wrong in (*arithmetic_faults(each.text, each.figures), *known.contradictions(each.text, each.figures))
    ]
    return Proofreading(faults, None)
