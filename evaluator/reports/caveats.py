"""Why a difference between two runs or checks may not come from the opinion."""

from datetime import date

from evaluator.checks.result import CheckResult
from evaluator.core.types import Text
from evaluator.panel.result import Result

_CAVEATS = {
    "SAME_OPINION": Text(
        ko="두 실행의 의견서가 같은 파일입니다. 차이가 있다면 의견서에서 온 것이 아닙니다.",
        en="Both runs are of the same file, so no difference comes from the opinion.",
    ),
    "METHODS_DIFFER": Text(
        ko="서로 다른 릴리스의 검사 방법으로 만든 결과입니다. 차이가 검사 방법 때문일 수 있습니다.",
        en="Different releases made them, so findings and checks may have come or gone with the method.",
    ),
    "QUESTIONS_DIFFER": Text(
        ko="질의가 다릅니다. 같은 사안의 두 초안인지 확인하십시오.",
        en="The questions differ. Make sure that these are two drafts on one matter.",
    ),
    "DATES_DIFFER": Text(
        ko="기준일이나 사건일이 다릅니다. 지적 사항의 차이가 법령의 시점 때문일 수 있습니다.",
        en="The reference or event dates differ, so findings may have come or gone with the law.",
    ),
    "LAW_DIFFERS": Text(
        ko="두 실행이 대조한 법령·판례 자료가 다릅니다. 지적 사항의 차이가 자료 때문일 수 있습니다.",
        en="The runs had different texts of the law, so findings may have come or gone with the library.",
    ),
    "READERS_DIFFER": Text(
        ko="한쪽만 모델이 근거의 내용을 대조하였습니다. 지적 사항의 차이가 그 때문일 수 있습니다.",
        en="A model read the claims of only one, so findings on what an authority says may be missing from the other.",
    ),
    "NOT_SCORED": Text(
        ko="점수가 없는 실행이 있어 채점 항목은 비교하지 않았습니다.",
        en="A run has no score, so the checks are not compared.",
    ),
    "JUDGES_DIFFER": Text(
        ko="판정 모델이나 그 설정이 다릅니다. 점수의 차이가 모델 때문일 수 있습니다.",
        en="The judges or their settings differ, so checks may have moved with the judge.",
    ),
    "RUBRICS_DIFFER": Text(
        ko="채점 기준이 달라 두 점수를 견줄 수 없습니다.",
        en="The rubrics differ, so the scores are not comparable.",
    ),
    "MODES_DIFFER": Text(
        ko="한쪽은 1인 채점(quick), 다른 쪽은 3인 채점(ensemble)입니다.",
        en="One run is quick, and the other ensemble.",
    ),
}


def caveats(before: Result | CheckResult, after: Result | CheckResult, *, same_method: bool) -> dict[str, Text]:
    applies = {
        "SAME_OPINION": _opinion(before) == _opinion(after),
        "METHODS_DIFFER": not same_method,
        "DATES_DIFFER": (_day(before), set(before.event_dates)) != (_day(after), set(after.event_dates)),
        "LAW_DIFFERS": _day(before) == _day(after) and _law_differs(before, after),
        "READERS_DIFFER": _read_by_a_model(before) != _read_by_a_model(after),
        "NOT_SCORED": isinstance(before, Result) != isinstance(after, Result),
    }
    if isinstance(before, Result) and isinstance(after, Result):
        scored = before.score is not None and after.score is not None
        judges = [(run.provenance and run.provenance.digest, run.hashes.get("prompts")) for run in (before, after)]
        applies |= {
            "QUESTIONS_DIFFER": before.question != after.question,
            "READERS_DIFFER": False,
            "NOT_SCORED": not scored,
            "JUDGES_DIFFER": scored and judges[0] != judges[1],
            "RUBRICS_DIFFER": before.hashes.get("rubric") != after.hashes.get("rubric"),
            "MODES_DIFFER": before.mode != after.mode,
        }
    return {code: wording for code, wording in _CAVEATS.items() if applies.get(code)}


def _opinion(result: Result | CheckResult) -> str:
    return result.opinion_sha256 if isinstance(result, Result) else result.sha256


def _day(result: Result | CheckResult) -> date | None:
    return result.reference_date if isinstance(result, Result) else result.as_of


def _read_by_a_model(result: Result | CheckResult) -> bool:
    return any(each.support and each.support.by != "code" for each in result.citations)


def _law_differs(before: Result | CheckResult, after: Result | CheckResult) -> bool:
    """One authority has another text, or could be looked up in only one of the two."""
    held: list[dict[str, object]]
    if isinstance(before, Result) and isinstance(after, Result):
        held = [{each.citation: (each.verified, each.sha256) for each in run.receipts} for run in (before, after)]
    else:
        held = [{each.authority: each.status == "unverified" for each in run.citations} for run in (before, after)]
    return any(held[0][name] != held[1][name] for name in held[0].keys() & held[1].keys())
