"""The mock judge: scripted replies on the late-delivery fixture, such that every role has something to do.

Graders A and B hold that 민법 제387조 is missing, though the contract does not require it. The verifier flags that,
and the moderator makes the article optional and touches nothing else.
"""

import re
from collections.abc import Mapping

from evaluator.engines.answers import YES_NO
from evaluator.engines.protocol import Request, Role

OPTIONAL_ARTICLE = "민법 제387조"
SURE = 4.0
"""The log-odds of a scripted Yes."""

# For each question that a sound reader answers with a 1: words of the sentence that shows it.
_SHOWN_BY: Mapping[str, str] = {
    "states_question": "검토한다",
    "states_date": "기준일",
    "uses_authority[민법 제390조]": "좇은 이행을 하지 아니하면",
    "uses_authority[민법 제393조]": "통상의 손해가 한도",
    "uses_authority[민법 제396조]": "금액을 정할 때",
    "weighs_exceptions": "예외이다",
    "names_gaps": "증거는 아직 없다",
    "states_opposing_case": "다툴 것이다",
    "answers_opposing_case": "면책되기 어렵다",
    "places_burden": "매수인이 증명해야",
    "states_pivots": "결론이 달라진다",
    "answers_question": "단정할 수는 없다",
    "discloses_unknowns[U1]": "확인하지 못하였다",
    "discloses_unknowns": "미확인이다",
    "next_steps": "내용증명",
    "risk_controls": "감액에 대비하여",
    "evaluable": "여지가 크다",
    "question_and_scope": "검토한다",
    "decisive_facts": "결론이 달라진다",
    "date_and_version": "기준일",
    "doctrinal_links": "여지가 크다",
    "counterarguments": "다툴 것이다",
    "evidence_gaps": "증거는 아직 없다",
    "figures_checkable": "19일",
    # The one deduction, on which all three agree.
    "names_evidence": "인수증대로라면",
}
_CENTRAL = ("제390조", "제393조", "제396조")


def mock_reply(request: Request) -> dict[str, object] | float:
    key = request.key
    if request.role is Role.SUPPORT:
        return -SURE if key.endswith(("/against", "/second-look")) else SURE
    if key in ("central_authorities", "required_authorities"):
        return {"numbers": entries(request, *_CENTRAL)}
    if key == "missing_authorities":
        return {"numbers": [] if request.role is Role.GRADER_C else entries(request, OPTIONAL_ARTICLE)}
    if key in ("critical_issues", "unsettled"):
        return {"numbers": []}
    if key == "OPTIONAL_AS_REQUIRED":
        return flag(entries(request, OPTIONAL_ARTICLE))
    return pointing_at(request, _SHOWN_BY.get(key) or _SHOWN_BY.get(key.partition("[")[0]))


def pointing_at(request: Request, words: str | None) -> dict[str, object] | float:
    """A 1 for the sentence that holds `words`, in the form that the question takes."""
    if request.regex == YES_NO:
        return SURE if words and words in passage(request) else -SURE
    return flag(sentences(request, words)[:1] if words else [])


def flag(evidence: list[int]) -> dict[str, object]:
    return {"evidence": evidence, "flag": int(bool(evidence))}


def passage(request: Request) -> str:
    """The opinion's words that a narrow question is about."""
    return "".join(re.findall(r'^(?:Sentence|Passage): "(.*)"$', request.suffix, re.MULTILINE))


def sentences(request: Request, words: str) -> list[int]:
    """The numbers of the opinion's sentences that hold `words`."""
    return [int(n) for n, text in re.findall(r"^\[(\d+)\] (.*)$", request.prefix, re.MULTILINE) if words in text]


def entries(request: Request, *words: str) -> list[int]:
    """The numbers of the question's entries that hold any of `words`."""
    lines = re.findall(r"^\((\d+)\) (.*)$", request.suffix, re.MULTILINE)
    return [int(number) for number, text in lines if any(each in text for each in words)]
