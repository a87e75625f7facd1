import pytest

from evaluator.core.errors import InputError
from evaluator.panel.items import list_items
from evaluator.panel.verification import find_failures
from evaluator.runs.method import load_method, parse_method
from tests.support.panel import YES, answering, prepare_fixture, result_of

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


def test_a_score_that_does_not_add_up_is_a_fail():
    dossier, [sheet] = prepare_fixture().dossier, result_of(mode="quick").graders
    items = list_items(DEFAULT.rubric, dossier, DEFAULT.prompts)
    [failure] = find_failures(dossier, items, [sheet.model_copy(update={"score": 99})], sheet.checks)

    assert (failure.code, failure.status) == ("SCORE_ARITHMETIC", "FAIL")
