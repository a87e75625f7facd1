"""Every wrong sum, total and day count in a text."""

from collections.abc import Sequence
from functools import partial

from evaluator.checks.figures.days import DAY_COUNT_CUE, day_count_faults
from evaluator.checks.figures.equations import EQUATION_CUE, Lookup, equation_faults
from evaluator.checks.figures.model import Figure, FigureFault
from evaluator.checks.figures.reading import read_figures
from evaluator.checks.figures.steps import STEP_CUE, step_faults
from evaluator.checks.figures.totals import TOTAL_CUE, total_faults


def arithmetic_faults(
    text: str, figures: Sequence[Figure] | None = None, lookup: Lookup | None = None
) -> list[FigureFault]:
    """One fault for each wrong figure. A rule runs only where a cheap search finds the sign of its calculation."""
    rules = (
        (STEP_CUE, partial(step_faults, lookup=lookup)),
        (TOTAL_CUE, total_faults),
        (DAY_COUNT_CUE, day_count_faults),
        (EQUATION_CUE, partial(equation_faults, lookup=lookup)),
    )
    checks = [check for cue, check in rules if cue.search(text)]
    if figures is None:
        figures = read_figures(text) if checks else []
    faults = {fault.stated.start: fault for check in checks for fault in check(text, figures)}
    return sorted(faults.values(), key=lambda fault: (fault.start, fault.end))
