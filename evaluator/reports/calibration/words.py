"""What the page and the screen of `calibrate` both say."""

from collections.abc import Mapping

from evaluator.core.types import Text
from evaluator.panel.result import Mode
from evaluator.reports.calibration.result import Missing

MODES: Mapping[Mode, Text] = {
    "quick": Text(ko="1인 채점 (quick)", en="Quick"),
    "ensemble": Text(ko="3인 채점 (ensemble)", en="Ensemble"),
}
MISSING: Mapping[Missing, Text] = {
    "no labels": Text(ko="사람의 판정 없음", en="no labels"),
    "no runs": Text(ko="실행 없음", en="no runs"),
    "no cases": Text(ko="해당 없음", en="no cases"),
    "one grader": Text(ko="채점자가 한 명", en="one grader"),
    "too few": Text(ko="표본 부족", en="too few"),
    "no variation": Text(ko="값이 모두 같음", en="no variation"),
}
COUNTS = Text(
    ko="의견서 {opinions}건, 사람이 판정한 것 {labelled}건. 괄호 안은 95% 구간입니다.",
    en="Opinions: {opinions}; with labels: {labelled}. Brackets hold 95% intervals.",
)
POOLED = Text(
    ko="{mode} 실행에 서로 다른 판정 모델이나 채점 기준 {count}가지가 섞여 있습니다. 따로 대조하십시오.",
    en="The {mode} runs pool {count} different judges or rubrics. Calibrate each apart.",
)
OTHER_SCALE = Text(
    ko="가장 높은 총점이 {most:g}점입니다. 총점은 100점 만점으로 읽습니다.",
    en="The highest grade is {most:g}. Grades are read as points out of 100.",
)
FEW = Text(
    ko="사람이 판정한 의견서가 {count}건뿐입니다. 구간도 믿기 어려우니 30건 이상을 채점하십시오.",
    en="Only {count} opinions have labels, so even the intervals are rough. Grade 30 or more.",
)
BLANK = Text(
    ko="아는 열에 적힌 판정이 없습니다: {names}. 열 이름은 --template의 것을 쓰십시오.",
    en="No known column is filled in: {names}. --template shows the columns' names.",
)
UNMATCHED = Text(
    ko="실행 결과가 없어 뺀 의견서 {count}건: {names}", en="Graded but not run, and so left out ({count}): {names}"
)
SUPERSEDED = Text(
    ko="같은 의견서의 더 나중 실행이 있어 뺀 실행 {count}건: {names}",
    en="Left out for a later run of the same opinion ({count}): {names}",
)
