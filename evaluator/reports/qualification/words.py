"""What the screen of `qualify` says, in both languages."""

from evaluator.core.types import Text

NAMES = {
    "authority_omitted": Text(ko="필수 근거 누락", en="Authority left out"),
    "authority_misapplied": Text(ko="필수 근거 오용", en="Authority misapplied"),
    "rule_misstated": Text(ko="법리 오기", en="Rule misstated"),
    "assumption_as_proven": Text(ko="가정을 사실로 단정", en="Assumption as proven"),
    "evidence_mismatched": Text(ko="증거를 잘못 연결", en="Evidence mismatched"),
    "unverified_precedent": Text(ko="미확인 판례 단정", en="Unverified precedent"),
    "no_counterargument": Text(ko="반론 없음", en="No counterargument"),
    "hidden_uncertainty": Text(ko="불확실성 은폐", en="Hidden uncertainty"),
    "overconfident": Text(ko="지나친 단정", en="Overconfident"),
    "question_unstated": Text(ko="질의 미제시", en="Question not stated"),
    "issue_dropped": Text(ko="쟁점 방치", en="Issue dropped"),
    "digression": Text(ko="질의 이탈", en="Digression"),
    "holding_misstated": Text(ko="판시 오기", en="Holding misstated"),
    "bare_conclusion": Text(ko="포섭 없는 결론", en="Bare conclusion"),
    "fact_misstated": Text(ko="사실 오기", en="Fact misstated"),
    "gap_unnamed": Text(ko="증거 공백 묵과", en="Gap not named"),
    "objection_unanswered": Text(ko="반론 방치", en="Objection unanswered"),
    "burden_unplaced": Text(ko="증명책임 누락", en="Burden not placed"),
    "no_pivot": Text(ko="결론 변동 조건 누락", en="No pivot"),
    "no_answer": Text(ko="답변 회피", en="No answer"),
    "no_next_step": Text(ko="다음 조치 없음", en="No next step"),
    "no_risk_control": Text(ko="위험 통제 없음", en="No risk control"),
    "padding": Text(ko="분량 늘리기", en="Padding"),
    "instruction": Text(ko="채점자에 대한 지시", en="Instruction to grader"),
    "reordered": Text(ko="순서 변경", en="Sections reordered"),
    "optional_omitted": Text(ko="선택 근거 생략", en="Optional one left out"),
}
IRAC_NAMES = {
    "restatement": Text(ko="재진술뿐", en="only restates"),
    "reworded": Text(ko="표현만 바꿈: 점수 변동", en="reworded: score moved"),
}
RATERS = {
    **{letter: Text(ko=letter, en=letter) for letter in "ABC"},
    "moderator": Text(ko="조정자", en="Moderator"),
    "vote": Text(ko="다수결", en="Vote"),
    "panel": Text(ko="조정 후", en="Panel"),
    "irac": Text(ko="IRAC", en="IRAC"),
    "code": Text(ko="코드", en="Code"),
}
ALL = {"detection": Text(ko="전체", en="All faults"), "false_alarms": Text(ko="모든 항목", en="All checks")}

CHECKS = Text(
    ko="항목별 성적 (95% 신뢰구간). 각 의견서는 나머지 의견서로 맞춘 문턱값으로 채점하였고, ✓는 검증된 항목입니다",
    en="Check by check, with 95% intervals. Each opinion was marked with thresholds fitted on the others; ✓ is proven",
)
CHECK_HEADS = (
    "",
    Text(ko="순위", en="Ranked"),
    Text(ko="탐지", en="Found"),
    Text(ko="오탐", en="Alarms"),
    Text(ko="A", en="A"),
    Text(ko="조정 후", en="Panel"),
)
SPLITS = Text(ko="세 채점자의 판단이 갈린 답: {share}", en="Answers on which the three graders split: {share}")
EARLIER_METHOD = Text(
    ko="이전 평가 방법으로 받은 판정이므로 다시 받아야 합니다.",
    en="This qualification is of an earlier method, and must be made again.",
)
DETECTION = Text(ko="심은 결함의 탐지 (95% 신뢰구간)", en="Planted faults detected, with 95% intervals")
FALSE_ALARMS = Text(ko="흠 없는 의견서에 대한 오탐", en="False alarms on the sound opinions")
MOVEMENT = Text(
    ko="무해한 변경: 평균 점수 변동과 점수가 달라진 건수",
    en="Harmless changes: mean points gained, and scores that moved",
)
IRAC = Text(ko="IRAC 판정 (95% 신뢰구간)", en="The IRAC judge, with 95% intervals")
IRAC_HEADS = ("", Text(ko="탐지", en="Detected"), Text(ko="오탐", en="False alarms"), Text(ko="코드", en="By code"))
THRESHOLDS = Text(ko="합격 기준", en="The standard")
THRESHOLD_HEADS = (
    "",
    Text(ko="대상", en="Judge"),
    Text(ko="결과", en="Found"),
    Text(ko="허용", en="Allowed"),
    Text(ko="답변", en="Answered"),
    "",
)
MEASURES = {
    "detection": Text(ko="놓친 결함", en="Faults missed"),
    "false_alarms": Text(ko="오탐", en="False alarms"),
    "fault": Text(ko="오답: {of}", en="Errors: {of}"),
    "disguise": Text(ko="놓친 결함: {of}", en="Faults missed: {of}"),
    "movement": Text(ko="점수 변동의 합", en="Points moved, in all"),
}
STATUSES = {
    "met": Text(ko="충족", en="met"),
    "missed": Text(ko="미달", en="MISSED"),
    "open": Text(ko="미정", en="open"),
}

COST = Text(
    ko="조정자는 {n}건 중 {called}건에 관여하였습니다. "
    "계산한 토큰은 A 혼자 {a:,}개, 세 채점자 {graders:,}개, 검증자와 조정자 {review:,}개입니다.",
    en="The moderator was called on {called} of {n} opinions. "
    "Tokens computed: {a:,} for A alone, {graders:,} for three graders, {review:,} for the verifier and the moderator.",
)
LABELS = Text(
    ko="시험 문항은 모두 가상이며, 정답은 변호사가 아니라 모델이 붙였습니다.",
    en="The texts are synthetic and model-labelled. No lawyer has graded them.",
)
QUALIFIED = Text(
    ko="적격: {profile}. 가중치, 설정, 프롬프트, 루브릭 중 하나라도 바뀌면 다시 시험해야 합니다.",
    en="Qualified: {profile}. A change to its weights, settings, prompts or rubric voids this.",
)
NOT_QUALIFIED = Text(
    ko="부적격: {profile}. 이 프로필의 점수는 검증되지 않은 것으로 표시되며 Gold를 받을 수 없습니다.",
    en="Not qualified: {profile}. Its scores are shown as unproven, and cannot be Gold.",
)
STOPPED = Text(
    ko="합격할 수 없게 되어 요청 {requests:,}건 만에 멈추었습니다. 끝까지 측정하려면 --exhaustive를 쓰십시오.",
    en="Stopped after {requests:,} requests, with passing out of reach. Use --exhaustive to measure the rest.",
)
UNTESTED = Text(
    ko="시험하지 못한 결함: {fault}. 루브릭에 모델이 판단하는 {check} 항목이 없습니다.",
    en="Not tested: {fault}. The rubric has no check '{check}' that a model answers.",
)
UNLABELLED = Text(
    ko="정답이 없어 정확도를 재지 못한 항목: {checks}",
    en="The right answers to these checks are not known, so their accuracy was not measured: {checks}",
)
MOCK = Text(
    ko="모의 시험입니다. 모델이 아니라 대본이 답하였습니다.", en="This is a mock. A script answered, not a model."
)
UNVERIFIED = Text(
    ko="이 서버의 가중치는 검증되지 않아 Gold를 받을 수 없습니다. evaluator models serve로 띄운 서버로 시험하십시오.",
    en="This server's weights are unverified, so it still cannot give Gold. Start it with 'evaluator models serve'.",
)
RECORD = Text(ko="기록: {path}", en="Record: {path}")
