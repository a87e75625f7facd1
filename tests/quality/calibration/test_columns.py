import pytest

from evaluator.quality.calibration.columns import _number


@pytest.mark.parametrize("saved", ["52.5", "52,5", "5.25E+01", "5,25E+01", "5.25e1"])
def test_a_grade_reads_the_same_however_a_spreadsheet_saved_it(saved):
    assert _number(100, saved) == 52.5
