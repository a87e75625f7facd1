"""Why `outcome` refuses a record."""

from evaluator.core.types import Text

NOT_YAML = Text(
    ko="{path}: FILE은 결과를 적은 YAML 파일입니다. --template으로 만든 뒤 'file'에 이 문서의 이름을 적으십시오.",
    en="{path}: FILE is a YAML file that says what held. "
    "Draft one with --template, and name this document under its 'file'.",
)
NOT_STATED = Text(
    ko="{name}: 이 실행의 {count}개 항목 중에 '{text}'은(는) 없습니다. --template이 항목을 그대로 적어 줍니다.",
    en="{name}: the run has {count}, and '{text}' is not among them as written. --template lists the run's own.",
)
GIVEN_TWICE = Text(
    ko="{name}: '{text}'이(가) 두 번 있습니다. 하나만 남기십시오.", en="{name}: '{text}' is given twice. Keep one."
)
UNFINISHED = Text(
    ko="{run}: 끝나지 않은 실행입니다. 같은 명령으로 마친 뒤 기록하십시오.",
    en="{run}: did not finish. Run its command again, then record this.",
)
AFTER_TODAY = Text(
    ko="{path}: decided_on({day})이 오늘보다 뒤입니다.", en="{path}: decided_on, {day}, lies after today."
)
BEFORE_OPINION = Text(
    ko="{path}: decided_on({day})이 의견서의 기준일({reference})보다 앞섭니다. 결과는 그 뒤의 일이어야 합니다.",
    en="{path}: decided_on, {day}, lies before the opinion's reference date, {reference}. An outcome comes later.",
)
NOT_GOLD = Text(
    ko="{run}: Gold가 아니므로 재개할 것이 없습니다. Gold에 필요한 요건은 평가 결과에 있습니다.",
    en="{run}: has no Gold to reopen. Its result lists what Gold still needs.",
)
EMPTY_CONDITION = Text(
    ko="재개 조건이 비어 있습니다. 무엇을 다시 살펴야 하는지 적으십시오.",
    en="A reopen condition is empty. Say what should be looked at again.",
)
NO_TEXT = Text(ko="맞았거나 틀린 내용을 text에 적으십시오", en="give the text that held or failed")
NOTHING_HELD = Text(
    ko="predictions, premises, pivots 가운데 적어도 하나의 결과를 'held'에 적으십시오",
    en="say under 'held' how at least one prediction, premise or pivot fared",
)
NO_PREDICTION = Text(ko="예측의 내용을 text에 적으십시오", en="a prediction needs its text")
