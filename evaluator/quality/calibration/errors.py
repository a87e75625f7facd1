"""Why `calibrate` refuses a run, a sheet or a row."""

from evaluator.core.types import Text

NO_RUNS_NAMED = Text(
    ko="RUNS를 지정하십시오. 'evaluate'나 'batch'의 --out 폴더입니다.",
    en="Name the RUNS: --out folders of 'evaluate' or 'batch'.",
)
SHEET_SUFFIX = Text(ko="{path}: 표의 확장자는 .xlsx나 .csv여야 합니다.", en="{path}: name the sheet .xlsx or .csv.")
NO_RUN_INSIDE = Text(ko="실행 결과가 없습니다", en="holds no run")
NO_FOLDER = Text(ko="없는 폴더입니다", en="no such folder")
NOT_A_RUN = Text(
    ko="{path}: {problem}. RUNS는 'evaluate'나 'batch'의 --out 폴더이고, 채점표는 --labels 뒤에 적습니다.",
    en="{path}: {problem}. RUNS are --out folders of 'evaluate' or 'batch'; a sheet goes after --labels.",
)
UNFINISHED = Text(
    ko="{path}: 끝나지 않은 실행입니다. 같은 명령을 다시 실행하면 이어집니다.",
    en="{path}: did not finish. Run its command again to resume it.",
)
RUBRICS_DIFFER = Text(
    ko="{path}: 첫 실행과 채점 영역이 다릅니다. 따로 대조하십시오.",
    en="{path}: has other axes than the first run. Calibrate it apart.",
)
NO_ROW_MATCHES = Text(
    ko="{path}: 이 실행들의 의견서를 가리키는 행이 없습니다. 첫 행은 '{name}'입니다. --template으로 표를 만드십시오.",
    en="{path}: no row names an opinion of these runs; the first names '{name}'. "
    "--template writes a sheet with their names.",
)
BAD_ROW = Text(ko="{place}: {fault}.", en="{place}: {fault}.")
NAME_SHARED = Text(
    ko="이름이 '{name}'인 의견서가 {count}건입니다. 실행 폴더의 이름이나 서식의 id를 적으십시오",
    en="{count} opinions are called '{name}'. Give its run folder's name, or the template's id",
)
OTHER_ID = Text(
    ko="{name}은(는) '{opinion}'의 id가 아닙니다. 열을 따로 정렬하지 않았는지 확인하십시오",
    en="the id {name} is not that of '{opinion}'. Were the columns sorted apart?",
)
GRADED_TWICE = Text(
    ko="'{opinion}'에 같은 채점자의 다른 점수가 있습니다. 채점자 열에 각자의 이름을 적으십시오",
    en="'{opinion}' has another grade from the same grader. Name each in the grader column",
)
NOT_POINTS = Text(
    ko="'{text}'은(는) 0에서 {most:g} 사이의 숫자가 아닙니다", en="'{text}' is not a number from 0 to {most:g}"
)
NOT_A_CHOICE = Text(ko="'{text}' 대신 다음 중 하나를 적으십시오: {expected}", en="'{text}' is not {expected}")
