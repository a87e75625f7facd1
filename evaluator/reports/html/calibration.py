"""`calibration.html`."""

from evaluator.reports.calibration import words
from evaluator.reports.calibration.result import Calibration
from evaluator.reports.calibration.tables import counts, tables
from evaluator.reports.html.environment import render


def calibration_page(result: Calibration) -> str:
    shown = tables(result)
    errors = [row for row in shown[0].rows if row.form == ".1f"]
    return render(
        "calibration.html",
        result.language,
        result=result,
        counts=counts(result),
        tables=shown,
        errors=errors,
        widest=max((each.high or each.value or 0 for row in errors for each in row.figures), default=0),
        MODES=words.MODES,
    )
