import pytest

from evaluator.quality.calibration import figures

# Shrout and Fleiss (1979), table 2, whose ICC(2,1) they give as .29.
JUDGES = [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]]


def test_the_intraclass_correlation_of_the_textbook_table():
    found = figures.intraclass(JUDGES, "no labels")

    assert (found.value, found.low, found.high) == pytest.approx((0.29, 0.02, 0.76), abs=0.005)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("figure", "value", "missing"),
    [
        (lambda: figures.intraclass([[1, 1], [2, 2], [4, 4]], "no labels"), 1, None),
        (lambda: figures.intraclass([[1, 2], [2, 3], [3, 4]], "no labels"), 0.6667, None),
        (lambda: figures.intraclass([[1, 2], [2, 1], [1, 2], [2, 1]], "no labels"), -2, None),
        (lambda: figures.intraclass([[1, 2]] * 3, "no labels"), None, "no variation"),
        (lambda: figures.correlation([1, 1, 1], [1, 2, 3], "no labels"), None, "no variation"),
        (lambda: figures.correlation([1, 2], [1, 2], "no labels"), None, "too few"),
        (lambda: figures.correlation([1, 2, 3], [2, 4, 6], "no labels"), 1, None),
        (lambda: figures.line_error([1, 2, 3], [2, 4, 6], "no labels"), 0, None),
        (lambda: figures.constant_error([0, 10, 50], "no labels"), 16.6667, None),
        (lambda: figures.mean([4, 4, 4], "no labels"), 4, None),
        (lambda: figures.variance([1, 3], "no runs"), 2, None),
        (lambda: figures.mean([], "no labels"), None, "no labels"),
    ],
)
def test_a_degenerate_sample_gives_a_value_or_a_reason(figure, value, missing):
    assert (figure().value, figure().missing) == (value, missing)


def test_an_interval_does_not_depend_on_the_order_of_the_values():
    values = [3, 14, 15, 9, 26, 5]
    found = figures.mean(values, "no labels")

    assert found == figures.mean(values[::-1], "no labels")
    assert found.low < found.value == 12 < found.high
