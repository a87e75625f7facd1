"""Each implied calculation that does not work out. The calculation is inferred, so it is a warning and no error."""

from collections.abc import Iterator

from evaluator.checks.figures.rounding import wrong_result
from evaluator.checks.findings import Code, Fault
from evaluator.checks.proofreading.figure_index import FigureIndex
from evaluator.checks.proofreading.implied.amounts import ImpliedAmounts
from evaluator.checks.proofreading.implied.daily import wrong_daily_interest
from evaluator.checks.proofreading.implied.named_sums import wrong_named_sums
from evaluator.checks.proofreading.implied.percentages import wrong_percentages
from evaluator.checks.proofreading.layout import OpinionLayout


def implied_faults(index: FigureIndex, layout: OpinionLayout) -> Iterator[Fault]:
    named = () if layout.is_a_judgment else (*wrong_named_sums(index), *wrong_daily_interest(index))
    for stated, reading in (*ImpliedAmounts(index, layout).wrong(), *named, *wrong_percentages(index)):
        wrong = wrong_result(stated.figure.start, stated.figure.end, stated.quantity, reading.value, reading.formula)
        related = tuple(each.span for each in reading.operands)
        yield Fault(
            Code.FIGURE_MISMATCH, wrong.message, stated.span, partial=True, working=wrong.working, related=related
        )
