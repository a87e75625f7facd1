import json
import os
import re
import unicodedata
from datetime import date

import pytest

from evaluator.panel.case import parse_case
from evaluator.panel.draft import init_case
from evaluator.runs.submission import read_submission

QUESTION = '배상: "전액" #1 {{ 7 * 7 }} \\ 되는지?'
OPINION = f"""기준일: 2026. 2. 20.
1. 질의
{QUESTION}
2. 사실관계
계약하였다. 인도가 늦었다.
3. 검토
민법 제390조, 제393조와 대법원 2009. 7. 9. 선고 2009다24842 판결에 따른다.
"""


@pytest.fixture
def opinion(tmp_path):
    (tmp_path / "opinion.txt").write_text(OPINION, encoding="cp949")
    return tmp_path / "opinion.txt"


@pytest.mark.parametrize(("language", "mark"), [("ko", "[확인]"), ("en", "[CONFIRM]")])
def test_the_draft_loads_as_it_is_and_confirms_nothing(run, opinion, language, mark):
    result = run("init", opinion, "--lang", language)
    assert result.exit_code == 0 and mark in result.stdout
    case = read_submission(opinion.parent).case
    assert (case.question, case.reference_date, case.jurisdiction) == (QUESTION, date(2026, 2, 20), "KR")
    assert [(fact.text, fact.status) for fact in case.facts] == [
        ("계약하였다.", "assumed"),
        ("인도가 늦었다.", "assumed"),
    ]
    assert (case.rechecks, case.evidence, case.waivers, case.gold) == ((), (), (), None)


def test_the_examples_load_once_their_comment_signs_are_removed(opinion):
    text = (opinion.parent / init_case(opinion).written).read_text(encoding="utf-8")
    case = parse_case(re.sub(r"(?m)^# (?=  |[a-z]+:( \{.*)?$)", "", text), "case.yaml")
    assert case.gold.required_authorities == ("민법 제390조", "민법 제393조", "대법원 2009다24842")


def test_what_the_opinion_does_not_say_is_left_to_supply(tmp_path):
    (tmp_path / "note.md").write_text("Nothing is said here.", encoding="utf-8")
    init_case(tmp_path / "note.md")
    case = read_submission(tmp_path).case
    assert (case.question, case.reference_date, case.jurisdiction, case.facts) == (None, None, None, ())
    assert (tmp_path / "case.yaml").read_text(encoding="utf-8").count("[SUPPLY]") == 4


def test_an_existing_case_is_never_replaced(run, opinion):
    (opinion.parent / "case.yaml").write_text("question: mine", encoding="utf-8")
    result = run("init", opinion, "--json")
    assert (result.exit_code, json.loads(result.stdout)["error"]["code"]) == (2, "FILE_EXISTS")
    assert (opinion.parent / "case.yaml").read_text(encoding="utf-8") == "question: mine"


def test_a_draft_elsewhere_finds_an_opinion_with_a_decomposed_name_and_is_private(opinion):
    renamed = opinion.rename(opinion.with_name(unicodedata.normalize("NFD", "의견서 #1.txt")))
    folder = opinion.parent / "new" / "case"
    init_case(renamed, out=folder)
    assert read_submission(folder).opinion == renamed.read_bytes()
    assert os.name == "nt" or (folder / "case.yaml").stat().st_mode & 0o077 == 0
