"""What the comments of a commented copy say."""

from evaluator.checks.findings import LabelledText, RelatedPlace
from evaluator.checks.result import CheckedClause, Support
from evaluator.core.types import Text
from evaluator.documents.reader import document_from_text
from evaluator.reports.commented.comments import margin_comments
from evaluator.runs.folder import RunFolder
from tests.support.commenting import finding, place_of, result_with
from tests.support.stored import unpacked

DOCUMENT = document_from_text("## Ⅰ. 요지\n\n손해는 300원이다.\n\n## Ⅱ. 검토\n\n계약 제3조에 따라 손해는 400원이다.")


def said(text):
    return Text(ko=text, en=text)


def lines(*findings, citations=()):
    comments = margin_comments(result_with(*findings, citations=citations), DOCUMENT, "ko")
    return [each.text(in_place=True) for each in comments]


def cited(**support):
    place = place_of(DOCUMENT, "계약 제3조")
    place["paragraph_index"] = place.pop("paragraph")
    return CheckedClause(status="verified", authority="계약 제3조", sentence=1, support=Support(**support), **place)


def test_a_finding_shows_its_working_its_other_places_and_its_labelled_sources():
    full = finding(
        DOCUMENT,
        "400원",
        working=(said("100 + 200 = 300"),),
        related=(RelatedPlace(**place_of(DOCUMENT, "300원")),),
        claim="손해는 400원이다",
        source_text="옛 문언",
        source_label=said("2018년까지"),
        other_sources=(LabelledText(label=said("부칙"), text="적용례"),),
    )
    assert lines(full)[0][2:] == (
        "계산:",
        "• 100 + 200 = 300",
        "함께 볼 곳(Ⅰ.): “300원”",
        "의견서: 손해는 400원이다",
        "2018년까지: 옛 문언",
        "부칙: 적용례",
    )


def test_a_waived_finding_says_so_first():
    assert lines(finding(DOCUMENT, "400원", waived="김가람, 합의된 금액"))[0][:2] == (
        "[면제됨] 없는 조문 (ARTICLE_NOT_FOUND)",
        "면제: 김가람, 합의된 금액",
    )


def test_a_claim_stands_beside_its_passage_once_unless_a_finding_quotes_the_source():
    citation = cited(claim="손해는 400원이다", passage="손해를 배상한다.", source="제1항")
    shown = ("[원문 보기] 계약 제3조 제1항 · 내용 미대조", "의견서: 손해는 400원이다", "원문: 손해를 배상한다.")
    assert lines(citations=(citation, citation, cited())) == [shown]
    quoting = finding(DOCUMENT, "계약 제3조", authority="계약 제3조", source_text="손해를 배상한다.")
    assert len(lines(quoting, citations=(citation,))) == 1


def test_every_deduction_of_a_run_is_in_a_comment_that_says_how_far_to_trust_it(tmp_path):
    folder = RunFolder(unpacked(tmp_path) / "word")
    result, document = folder.result(), folder.document()
    at_a_sentence = result.deductions[0].model_copy(update={"sentence": 2, "reason": "근거가 없다."})
    result = result.model_copy(update={"deductions": (at_a_sentence, *result.deductions)})
    grade, placed, *_ = comments = margin_comments(result, document, "ko")
    assert "모의 실행" in grade.lines[1] and "모의 실행" in placed.lines[-1]
    assert (placed.span.paragraph, placed.lines[1]) == (document.sentence(2).paragraph, "근거가 없다.")
    assert sum("[감점 " in line for each in comments for line in each.lines) == len(result.deductions)
