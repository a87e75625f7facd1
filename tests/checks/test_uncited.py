"""Notes on authorities that are not cited. The decisions here are made up."""

from datetime import date

import pytest

from evaluator.law.model import CitedTogether, Decision, Section
from evaluator.law.source import open_library
from tests.support.checking import checked
from tests.support.library import library_of, small_library, statute_files

HOLDING = "통상손해는 사회일반의 거래관념 또는 경험칙에 비추어 통상 발생하는 것으로 생각되는 범위의 손해를 말한다"


class WithLinks:
    """The small library, with these answers about who cites whom."""

    def __init__(self, **answers):
        self._library, self._answers = open_library(small_library()), answers

    def __getattr__(self, name):
        return (lambda *_: self._answers[name]) if name in self._answers else getattr(self._library, name)


def noted(text, source, as_of="2026-02-20"):
    return [each for each in checked(text, as_of, source=source).findings if each.code == "AUTHORITY_NOT_CITED"]


def later(number, point, *, en_banc=True):
    sections = (Section(name="판시사항", text=f"[1] 소송요건의 판단 시기 [2] {point}"),)
    return Decision(court="대법원", number=number, decided=date(2020, 1, 9), sections=sections, called_en_banc=en_banc)


def test_only_a_later_en_banc_decision_on_the_same_point_is_noted():
    point = "거래관념 또는 경험칙에 비추어 통상 발생하는 통상손해의 범위"
    source = WithLinks(
        cited_by=(later("2019다1", point), later("2019다2", "유치권의 성립"), later("2019다3", point, en_banc=False))
    )
    text = f"{HOLDING}(대법원 2009. 7. 9. 선고 2009다24842 판결)."
    (note,) = noted(text, source)
    assert ("2019다1" in note.message, note.source_text, note.severity) == (True, point, "note")
    assert noted(text, source, "2019-12-31") == []
    assert noted(f"{text} 대법원 2019다1 판결도 같다.", source) == []


@pytest.mark.parametrize(
    ("together", "out_of", "text", "count"),
    [
        (18, 20, "민법 제390조를 본다.", 1),
        (8, 20, "민법 제390조를 본다.", 0),
        (3, 3, "민법 제390조를 본다.", 0),
        (18, 20, "민법 제390조와 제393조를 본다.", 0),
    ],
)
def test_a_provision_that_courts_nearly_always_add_is_noted(together, out_of, text, count):
    source = WithLinks(cited_with=(CitedTogether(law="민법", number="393", together=together, out_of=out_of),))
    assert len(noted(text, source)) == count


def test_a_special_act_is_noted_only_where_the_matter_shows_signs_of_it(tmp_path):
    def act(name, heading, law_id):
        return statute_files(name, [(1, "1962-01-20", "1963-01-01", {heading: "시효로 소멸한다."}, "")], law_id)

    files = act("민법", "제162조 (채권의 소멸시효)", "000001") | act("상법", "제64조 (상사시효)", "000002")
    source = open_library(library_of(tmp_path, files))
    (note,) = noted("물품대금 채권이다. 민법 제162조를 본다.", source)
    assert "상법 제64조" in note.message
    assert noted("친구에게 빌려준 돈이다. 민법 제162조를 본다.", source) == []
    assert noted("물품대금 채권이다. 민법 제162조와 상법 제64조를 본다.", source) == []
