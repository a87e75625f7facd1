"""Runs on the scripted engine, one for each thing that a report must show."""

import asyncio
import atexit
import shutil
import tempfile
from functools import cache
from pathlib import Path

from evaluator.checks.findings import KINDS, Code, Finding
from evaluator.core.errors import EngineError
from evaluator.core.files import shipped
from evaluator.core.types import Text
from evaluator.engines.pool import scripted_pool
from evaluator.engines.protocol import Role
from evaluator.panel.framing import Options
from evaluator.runs.evaluate import evaluate_async
from evaluator.runs.folder import RunFolder
from evaluator.runs.mock_judge import entries, flag, mock_reply, sentences
from tests.support.library import small_library

FIXTURE = shipped("fixtures") / "late-delivery"

FAULTS = """\
민법 제393조(과실상계) 제1항은 "채무불이행으로 인한 손해배상은 실제의 모든 손해를 그 한도로 한다"고 규정한다. \
대법원 2009. 7. 19. 선고 2009다24842 판결과 대법원 2015. 3. 12. 선고 2014다99999 판결도 같은 취지이다.[^1]

민법 제651조 제1항에 따라 창고 임대차는 20년을 넘지 못한다. 지연손해금은 민법 제390조 제3항에 따른다.

| 항목 | 금액 | 비고 |
|---|---|---|
| 대체품 | 100만 원 | 영수증 |
| 운송비 | | 30만 원 + 20만 원 = 60만 원 |

[^1]: 민법 제766조 제1항에 따라 손해배상청구권은 손해 및 가해자를 안 날로부터 5년간 행사하지 아니하면 시효로 소멸한다.

"""
WAIVER = """
waivers:
  - {code: NOT_IN_FORCE, text: 민법 제651조, by: 담당 변호사, date: 2026-02-20, reason: 삭제 전에 맺은 임대차}
"""

ENGLISH_OPINION = """\
# Advice on late delivery

## 1. Question

We are asked whether the buyer may recover the cost of cover. We speak as of 20 February 2026, under English law.

## 2. Analysis

Clause 12 provides that "the Seller shall pay all costs of cover within 60 days of a written demand". \
The goods came 19 days late, so the buyer will certainly recover.

## 3. Next steps

Send a written demand now.
"""
ENGLISH_CASE = """\
opinion: opinion.md
question: May the buyer recover the cost of cover?
reference_date: 2026-02-20
jurisdiction: England and Wales
scenario: synthetic
facts: [{id: F1, text: The goods came 19 days late.}]
authorities:
  - citation: Clause 12
    text: The Seller shall pay the reasonable costs of cover within 30 days of a written demand.
    source: The sale contract
    in_force_from: 2026-01-10
"""


def quarrel(request):
    """The story, with reasons, and with graders who split on three checks. The moderator overturns one."""
    key, role = request.key, request.role
    if key.endswith("/analysis"):
        return "전제 사실과 원문을 대조하였다. 해당 문장은 근거를 밝히지 않은 채 결론으로 나아간다."
    if key == "calibrated" and role in (Role.GRADER_B, Role.MODERATOR):
        return flag(sentences(request, "이행지체이다"))
    if key == "states_pivots" and role is Role.GRADER_B:
        return flag([])
    if key == "risk_controls" and role is not Role.GRADER_A:
        return flag([])
    if key == "unsettled":
        return {"numbers": entries(request, "결론이 바뀌는 조건")}
    return mock_reply(request)


def break_down(request):
    if request.role is Role.VERIFIER:
        raise EngineError("ENGINE_DOWN", Text(ko="서버가 응답하지 않습니다.", en="The server stopped answering."))
    return mock_reply(request)


def evaluated(folder, *, edit=str, case=str, script=mock_reply, mode="ensemble", pool=(), reading="narrow", **options):
    """The fixture's run in `folder`. `edit` rewrites its opinion, and `case` its case file."""
    copy = shutil.copytree(FIXTURE, folder / "case")
    for name, change in (("opinion.md", edit), ("case.yaml", case)):
        (copy / name).write_text(change((copy / name).read_text(encoding="utf-8")), encoding="utf-8")
    judge = scripted_pool(script, **{"qualified": True, **dict(pool)})
    judge.profile = judge.profile.model_copy(update={"reading": reading})
    asyncio.run(evaluate_async(judge, copy, Options(mode=mode, **options), folder / "run", library=small_library()))
    return RunFolder(folder / "run")


def with_faults(opinion):
    return opinion.replace("## 5. 반론", FAULTS + "## 5. 반론").replace("참작하여야 한다", "참작될 수 있다")


SCENES = {
    "gold": {},
    "faults": {
        "edit": with_faults,
        "case": lambda case: case + WAIVER,
        "script": quarrel,
        "pool": {"analysis_tokens": 64},
        "reading": "whole",
    },
    "held": {"case": lambda case: case.replace("required_authorities: [", "required_authorities: [상법 제69조, ")},
    "incomplete": {"script": break_down},
    "english": {"edit": lambda _: ENGLISH_OPINION, "case": lambda _: ENGLISH_CASE, "mode": "quick"},
}


@cache
def scene(name):
    """A scene's run folder, made once. A test that writes into it takes a copy."""
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return evaluated(folder, **SCENES[name])


def finding(document, words, code=Code.QUOTE_MISMATCH, authority=None, message="", occurrence=0):
    """A finding on `words`, in one of the paragraphs that hold them."""
    index, paragraph = [each for each in enumerate(document.paragraphs) if words in each[1].text][occurrence]
    start = paragraph.text.index(words)
    return Finding(
        code=code,
        severity=KINDS[code].severity,
        locator=paragraph.locator,
        text=words,
        message=message,
        wording=Text(ko=message, en=message),
        paragraph=index,
        start=start,
        end=start + len(words),
        sentence=next(each.number for each in paragraph.sentences if start < each.end),
        authority=authority,
    )
