"""Sentences that every report of an evaluation says in the same words."""

from evaluator.core.types import Text
from evaluator.panel.result import JudgeStatus, Result


def judge_line(judge: JudgeStatus) -> Text:
    """How far the score can be trusted."""
    if not judge.live:
        return Text(
            ko="모의 실행입니다. 모델이 아니라 대본이 답하였으므로 점수와 Gold 모두 모의입니다.",
            en="This is a mock run. A script answered, not a model, so its score and any Gold are mock too.",
        )
    if not judge.qualified:
        wording = Text(
            ko="검증되지 않은 점수입니다. 채점 프로필({profile})이 적격 시험(evaluator qualify)을 통과하지 않았습니다.",
            en="This score is unproven: the judge ({profile}) has not passed 'evaluator qualify'.",
        )
    elif not judge.weights_verified:
        wording = Text(
            ko="검증되지 않은 점수입니다. 적격 시험을 통과한 가중치({profile})인지 확인할 수 없습니다.",
            en="This score is unproven: the weights cannot be shown to be those that qualified ({profile}).",
        )
    else:
        wording = Text(
            ko="채점 프로필({profile})은 검증된 가중치로 적격 시험을 통과하였습니다.",
            en="The judge ({profile}) is qualified, on verified weights.",
        )
    return wording.format(profile=judge.profile)


def gold_line(result: Result) -> Text:
    finalization = result.finalization
    if finalization.gold_scope and result.judge.live:
        return Text(ko=finalization.gold_scope, en=finalization.gold_scope)
    if finalization.gold_scope:
        return Text(ko="{scope} (모의)", en="{scope} (mock)").format(scope=finalization.gold_scope)
    if "NO_CONTRACT" in finalization.blocked_gold_reasons:
        return Text(ko="해당 없음 (Gold 계약이 없는 일반 검토)", en="Not sought: the case has no Gold contract")
    return Text(ko="보류", en="Withheld")


RESUME = Text(
    ko="평가가 끝나지 않아 점수가 없습니다. 같은 명령을 다시 실행하면 멈춘 곳에서 이어집니다.",
    en="The evaluation did not finish, so there is no score. Run the same command again to resume it.",
)
