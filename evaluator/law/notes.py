"""What a receipt may say about its authority."""

from evaluator.core.types import Text

NOT_IN_LIBRARY = Text(
    ko="라이브러리에 없어 확인하지 못했습니다. 자료를 가져오거나 사건의 근거 자료(authorities)에 원문을 넣어 주십시오.",
    en="Not in the library, so unverified. Import it, or give its text under authorities in the case.",
)
NOT_SUPPLIED = Text(
    ko="원문이 없습니다. 사건의 근거 자료(authorities)에 원문을 넣어 주십시오.",
    en="There is no text. Give it under authorities in the case.",
)
ADDENDUM = Text(
    ko="어느 개정의 부칙인지 확인하지 못했습니다. 사건의 근거 자료(authorities)에 원문을 넣어 주십시오.",
    en="Each amending act has its own 부칙, so this one is unverified. Give its text under authorities in the case.",
)
BEFORE_COVERAGE = Text(
    ko="라이브러리에는 {day} 이후 시행된 조문만 있습니다.", en="The library has this law only from {day} on."
)
NO_SUCH_ARTICLE = Text(
    ko="라이브러리에 있는 이 법령의 어느 연혁에도 없는 조문입니다.",
    en="No version of this law in the library has this article.",
)
NOT_IN_FORCE = Text(ko="기준일에 시행 중인 조문이 아닙니다.", en="Not in force on the reference date.")
NOT_YET = Text(
    ko="기준일에는 시행 전입니다({day} 시행).", en="Not yet in force on the reference date; it starts on {day}."
)
DELETED = Text(ko="삭제된 조문입니다({day} 시행).", en="Deleted with effect from {day}.")
UNCERTAIN = Text(
    ko="기준일에 어느 문언이 시행 중이었는지 확정할 수 없습니다. 부칙의 시행일을 확인하십시오.",
    en="The library cannot tell which text was in force on the reference date. Read the commencement clause (부칙).",
)
DEFERS = Text(
    ko="이 조문이 위임하거나 인용한 하위 규정({what})은 라이브러리에 없어 확인하지 못했습니다.",
    en="It defers to {what}, which is not at hand.",
)
DATA_AGE = Text(
    ko="라이브러리 자료는 {day} 공포분까지입니다. 그 뒤의 개정은 확인하지 못했습니다.",
    en="The library's data ends on {day}. Later amendments were not checked.",
)
INDEX_ONLY = Text(ko="판례 목록으로 존재만 확인했고, 내용은 확인하지 못했습니다.", en="Exists, content unchecked.")
WHICH_COURT = Text(
    ko="여러 법원에 같은 사건번호가 있습니다. 법원을 적어 주십시오.",
    en="Several courts have this number. Name the court.",
)
DECIDED_LATER = Text(ko="기준일 뒤인 {day}에 선고되었습니다.", en="Decided on {day}, after the reference date.")
OVERRULED = Text(
    ko="{by}({day})에 의하여 전부 또는 일부가 {mark}되었습니다.",
    en="Overruled in whole or in part ({mark}) by {by} of {day}.",
)
SUPPLIED_DIFFERS = Text(
    ko="사건 파일에 적힌 원문이 라이브러리와 달라 라이브러리의 원문을 따랐습니다.",
    en="The text in the case differs from the library's. The library's is used.",
)
NO_SOURCE = Text(ko="출처(source)가 적혀 있지 않습니다.", en="The case gives no source for it.")
NO_DATES = Text(ko="시행일(in_force_from)이 적혀 있지 않습니다.", en="The case gives no in_force_from date for it.")
OTHER_DATES = Text(
    ko="사건 파일에 적힌 시행 기간이 기준일을 포함하지 않습니다.",
    en="The dates that the case gives for it do not cover the reference date.",
)
NO_SUCH_PROVISION = Text(
    ko="이 조문의 어느 연혁에도 그런 항·호·목이 없습니다.", en="No version of this article has such a 항, 호 or 목."
)
OTHER_DAY = Text(ko="라이브러리에 있는 선고일은 {day}입니다.", en="The library has it as decided on {day}.")
