"""What a report says of its judge, from runs on real engines."""

from datetime import date

import pytest
from lxml import html

import evaluator
from evaluator.core.files import make_private_folder
from evaluator.core.method import METHOD
from evaluator.engines.profile import load_profile
from evaluator.reports.qualification.result import QualificationRecord
from evaluator.runs.judge_status import record_path, ties_of
from evaluator.runs.method import load_method
from tests.support.library import small_library

OPINION = """\
기준일: 2026-02-20

## 1. 질의

납품을 늦게 한 매도인에게 손해배상을 청구할 수 있는가?

## 2. 사실관계

매도인은 물품을 19일 늦게 인도하였다.

## 3. 결론

민법 제390조에 따라 채무자의 고의나 과실이 있으면 손해배상을 청구할 수 있다.
"""


def graded(folder, name, **options):
    """The result, and the tone and the words of its report's banner."""
    (folder / "a.md").write_text(OPINION, encoding="utf-8")
    given = {"mode": "quick", "profile": "tiny", "library": small_library(), "language": "en"}
    result = evaluator.evaluate(folder / "a.md", out=folder / name, **given, **options)
    page = html.fromstring((folder / name / "report.html").read_text("utf-8"))
    [banner] = page.get_element_by_id("summary").find_class("banner")
    assert "mock" not in page.body.text_content()
    return result, banner.get("class"), " ".join(banner.text_content().split())


def record_a_pass(provenance):
    """`tiny` could never earn one."""
    ties = ties_of(provenance, load_profile("tiny"), load_method())
    record = QualificationRecord(
        qualified=True, method=METHOD, examined_on=date.today(), tied_to=ties, provenance=provenance
    )
    make_private_folder(record_path(ties).parent)
    record_path(ties).write_text(record.model_dump_json(), encoding="utf-8")


@pytest.mark.embedded
def test_a_live_judge_is_unproven_until_its_own_weights_have_passed(tmp_path):
    result, tone, words = graded(tmp_path, "before")
    assert tone == "banner warning" and "has not passed" in words
    record_a_pass(result.provenance)
    _, tone, words = graded(tmp_path, "after", reuse=tmp_path / "before")
    assert tone == "banner good" and "is qualified, on verified weights" in words


@pytest.mark.vllm
def test_a_pass_proves_nothing_of_a_server_whose_weights_cannot_be_verified(tmp_path, server):
    result, _, _ = graded(tmp_path, "before", server=server)
    record_a_pass(result.provenance)
    result, tone, words = graded(tmp_path, "after", server=server, reuse=tmp_path / "before")
    assert result.judge.qualified
    assert (tone, "cannot be shown" in words) == ("banner warning", True)
