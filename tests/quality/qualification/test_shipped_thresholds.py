from evaluator.core.files import shipped
from evaluator.core.method import METHOD
from evaluator.engines.profile import load_profile
from evaluator.reports.qualification.result import FittedThresholds
from evaluator.runs.judge_status import check_digests
from evaluator.runs.method import load_method


def test_the_small_profiles_thresholds_were_fitted_on_todays_questions():
    """After a change to a question or to the support head, fit them again with scripts/measure_panel.py."""
    fitted = FittedThresholds.model_validate_json((shipped("models") / "thresholds" / "small.json").read_bytes())

    assert (fitted.method, fitted.candidates) == (METHOD, load_profile("small").candidates)
    assert {id: each.digest for id, each in fitted.checks.items()} == check_digests(load_method())
