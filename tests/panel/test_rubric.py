import pytest

from evaluator.core.errors import InputError
from evaluator.runs.method import load_method, parse_method
from evaluator.runs.mock_judge import pointing_at
from tests.support.panel import OPINION, YES, answering, heard, result_of
from tests.support.stored import unpacked

DEFAULT = load_method()
OWN = """
name: firm
axes:
  - id: facts
    title: {ko: 사실, en: Facts}
    checks:
      - {id: uses_fact, title: {ko: 사실 사용, en: Uses a fact}, points: 60, kind: merit, each: fact,
         question: {ko: "이 사실을 썼는가?", en: "Is this fact used?"}}
  - id: precedent
    title: {ko: 판례, en: Precedent}
    checks:
      - {id: holding, title: {ko: 판시, en: Holding}, points: 40, kind: fault, each: decision,
         question: {ko: "잘못 인용했는가?", en: "Is it miscited?"}}
"""


def test_the_default_rubric_has_its_five_axes():
    assert {axis.id: axis.points for axis in DEFAULT.rubric.axes} == {
        "issues": 15,
        "authority": 25,
        "application": 25,
        "counterarguments": 15,
        "advice": 20,
    }


def test_a_firms_rubric_replaces_it_and_an_axis_with_nothing_to_ask_leaves_its_points_to_the_others():
    method = parse_method(OWN, DEFAULT.prompts_text)
    result = result_of(answering({"uses_fact[F1]": YES, "uses_fact[F4]": YES}), method=method, mode="quick")

    assert (result.score, result.axes) == (50, {"facts": 50})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("points: 40", "points: 30", "add up to 90"),
        ("id: holding", "id: uses_fact", "used twice"),
        ("kind: fault", "kind: code", "takes codes"),
        ("kind: fault", "kind: fault, by: classifier", "takes looks_at"),
        ("each: fact", "eech: fact", "Did you mean 'each'"),
    ],
)
def test_a_faulty_rubric_is_refused(old, new, message):
    with pytest.raises(InputError, match=message):
        parse_method(OWN.replace(old, new), DEFAULT.prompts_text)


def test_a_comment_changes_no_hash_and_a_question_does():
    def hashed(text):
        return parse_method(text, DEFAULT.prompts_text).hashes["rubric"]

    assert hashed(OWN) == hashed(f"# ours\r\n{OWN}") != hashed(OWN.replace("used", "applied"))


def test_a_firms_check_with_a_scope_and_no_search_is_asked_of_the_sentences_nearest_to_its_subject():
    method = parse_method(OWN.replace("each: fact,", "each: fact, scope: sentence,"), DEFAULT.prompts_text)
    script = answering({"uses_fact[F4]": lambda request: pointing_at(request, "100만 원을 썼다")})
    result, requests = heard(script, method=method, mode="quick")

    assert [mark.id for mark in result.checks if mark.passed] == ["uses_fact[F4]"]
    assert all("Subject: " in request.suffix for request in requests if request.key.startswith("uses_fact"))


def test_the_released_rubric_still_works_and_no_longer_contradicts_a_finding(tmp_path):
    text = (unpacked(tmp_path) / "gold" / "inputs" / "rubric.yaml").read_text("utf-8")
    method = parse_method(text, DEFAULT.prompts_text)
    assert result_of(method=method, mode="quick").score == 100

    result = result_of(method=method, mode="quick", opinion=OPINION.replace("참작하여야 한다", "참작될 수 있다"))
    assert [each.check for each in result.deductions] == ["states_rules[민법 제396조]"]
