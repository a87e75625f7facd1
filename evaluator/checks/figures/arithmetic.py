"""Every wrong sum, total and day count in a text."""

from collections.abc import Sequence

from evaluator.checks.figures.days import DAY_COUNT_CUE, day_count_faults
from evaluator.checks.figures.equations import EQUATION_CUE, equation_faults
from evaluator.checks.figures.model import Figure, FigureFault
from evaluator.checks.figures.reading import read_figures
from evaluator.checks.figures.totals import TOTAL_CUE, total_faults

_CHECKS = ((EQUATION_CUE, equation_faults), (TOTAL_CUE, total_faults), (DAY_COUNT_CUE, day_count_faults))


def arithmetic_faults(text: str, figures: Sequence[Figure] | None = None) -> list[FigureFault]:
    """Most paragraphs hold no calculation, so figures are read only after a cheap search finds the sign of one."""
    checks = [check for cue, check in _CHECKS if cue.search(text)]
    if figures is None:
        figures = read_figures(text) if checks else []
    faults = {(fault.start, fault.end): fault for check in checks for fault in check(text, figures)}
    return [faults[span] for span in sorted(faults)]
