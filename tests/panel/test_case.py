import unicodedata
from datetime import date

import pytest

from evaluator.core.errors import InputError
from evaluator.panel.case import parse_case
from evaluator.runs.submission import read_submission
from tests.support.panel import FIXTURE, case_folder

TEXT = (FIXTURE / "case.yaml").read_text("utf-8")


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode("cp949"),
        unicodedata.normalize("NFD", TEXT).encode(),
        TEXT.replace("reference_date: 2026-02-20", "reference_date: 2026. 2. 20.").encode(),
        TEXT.replace("scenario: synthetic", "scenario: Synthetic ")
        .replace("status: synthetic", "status: SYNTHETIC")
        .encode(),
        (TEXT + "waivers:\nevent_dates: []\n").encode(),
    ],
    ids=["bom", "utf-16", "cp949", "decomposed", "korean date", "capitals", "empty keys"],
)
def test_a_case_reads_the_same_however_it_was_saved(tmp_path, saved):
    (case_folder(tmp_path) / "case.yaml").write_bytes(saved)

    assert read_submission(tmp_path).case == parse_case(TEXT, "case.yaml")


def test_yaml_guesses_no_types():
    case = parse_case("jurisdiction: NO\nfacts: [{id: 010, text: 1:30}]\nevent_dates: 2026-02-01", "case.yaml")

    assert (case.jurisdiction, case.facts[0].id, case.facts[0].text) == ("NO", "010", "1:30")
    assert case.event_dates == (date(2026, 2, 1),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "question: q\nrefrence_date: 2026-02-20",
            "line 2: unknown key 'refrence_date'. Did you mean 'reference_date'?",
        ),
        ("reference_date: 2026-02-30", "line 1: reference_date: '2026-02-30': the calendar has no such day"),
        ("reference_date: 02/03/2026", "write it as 2026-02-20"),
        ("question: a\nquestion: b", "line 2: 'question' is given twice"),
        ("question: 질의: 배상", "in quotes"),
        ("question:\xa0질의\njurisdiction: KR", "line 1: a tab, or a pasted or full-width space"),
        ("scenario: synthetic\nquestion:\u3000질의\njurisdiction: KR", "line 2: a tab, or a pasted"),
        ("facts:\n\t- id: F1", "line 2"),
        ("facts:\n  - {id: F1, text: 1,000원}", "put text with commas in quotes"),
        ("facts:\n  - {id: F1}", "line 2: 'facts.text' is missing"),
        ("facts:\n  - {id: F1, text: a, status: proven}", "'established'"),
        ("facts: [{id: F1, text: a}, {id: F1, text: b}]", "'F1' is used twice"),
        ("evidence: [{id: E1, title: t, supports: [F9]}]", "'F9', which is not among the facts"),
        ("schema_version: 2\nnew_key: 1", "upgrade"),
        ("a: &a [x]\nb: *a", "aliases"),
        ("[" * 5000, "nested more than 20"),
        ("just words", "expected keys with values"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(text, message):
    with pytest.raises(InputError) as caught:
        parse_case(text, "case.yaml")

    assert message in caught.value.message
    assert "\n" not in caught.value.message


@pytest.mark.parametrize(
    "line",
    [
        "question: 계약 #2의 효력은?",
        "question: 계약 # 2의 효력",
        "question: #2 계약의 효력은?",
        "question: Is clause #A valid?",
        "question: 계약 # 조항은 유효한가?",
        "question: 계약  #2의 효력은?",
        'question: "계약" #2의 효력은?',
        "question: 계약의 효력과\n  #2 계약이 유효한지 여부",
        "opinion: draft #2.docx",
        "facts: [{id: F1, text: 계약 #2를 맺었다}]",
        "prediction: {premises: [a]}\nfacts:\n  - id: F1\n    text: 송장 #A-7을 받았다.",
    ],
)
def test_a_value_is_never_silently_cut_at_a_hash(line):
    with pytest.raises(InputError, match=r"line \d: '#' starts a comment"):
        parse_case(line, "case.yaml")


def test_a_comment_is_still_a_comment():
    text = "question: 효력은? # 확인\nscenario: real #확인\nopinion: 의견서 초안.md  #2차\nevent_dates: # 2건\n"
    case = parse_case(text + "reference_date: 2026. 2. 20. #확인\njurisdiction: 'KR #1' #1", "case.yaml")

    assert (case.question, case.opinion, case.jurisdiction) == ("효력은?", "의견서 초안.md", "KR #1")


def test_a_windows_path_in_double_quotes_is_read_as_typed():
    text = r'opinion: "C:\Users\new\의견서.docx"' "\n" r'evidence: [{id: E1, title: t, file: "evidence\receipt.md"}]'
    case = parse_case(text, "case.yaml")

    assert (case.opinion, case.evidence[0].file) == ("C:/Users/new/의견서.docx", "evidence/receipt.md")
    with pytest.raises(InputError, match="Use single quotes"):
        parse_case(r'question: "C:\Users"', "case.yaml")


def test_a_value_never_loses_its_first_word_or_a_backslash():
    with pytest.raises(InputError, match="loses its first word"):
        parse_case("question: &A 계약의 효력은?", "case.yaml")
    text = r'rechecks: [{citation: 민법 제1조, source: "D:\new\table.pdf", checked_by: 김, checked_on: 2026-02-20}]'
    assert parse_case(text, "case.yaml").rechecks[0].source == "D:/new/table.pdf"
