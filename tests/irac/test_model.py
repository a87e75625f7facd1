import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluator.core.stats import rate
from evaluator.irac.model import FlagName, Flags, IracVerdict, ModelView


@given(st.sets(st.sampled_from(FlagName)))
def test_no_combination_of_answers_contradicts_itself(by_code):
    for *bits, case in itertools.product(*[(0, 1)] * 5, ("restatement", "inference")):
        view = ModelView(flags=Flags(**dict(zip(FlagName, bits, strict=True))), analysis_case=case)
        verdict = IracVerdict(id="x", language="en", by_code=tuple(by_code), evidence={}, by_model=view)
        clean = not any(bits) and not by_code
        assert set(verdict.flags.raised) == by_code | set(view.flags.raised)
        assert verdict.correctness == clean
        assert verdict.analysis_case == (case if clean else "incorrect")
        assert verdict.analysis == (clean and case == "inference")


def test_a_rate_has_its_wilson_interval():
    assert (rate(8, 10).low, rate(8, 10).high) == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert rate(0, 0).value is None
