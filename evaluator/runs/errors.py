"""Why a run's input or folder is refused."""

from evaluator.core.types import Text

NOT_A_RUN = Text(
    ko="{path}: 결과 폴더가 아닙니다. evaluate나 check의 --out 폴더를 지정하십시오.",
    en="{path}: not a run folder. Give the --out folder of an evaluation or a check.",
)
ONLY_A_CHECK = Text(
    ko="{path}: 점수가 없는 검사(check) 폴더입니다. evaluate의 --out 폴더를 지정하십시오.",
    en="{path}: holds a check, which has no score. Give the --out folder of an evaluation.",
)
UNFINISHED = Text(
    ko="{path}: 도중에 멈춘 실행입니다. 같은 명령을 다시 실행하여 끝내십시오.",
    en="{path}: was cut short. Run its command again to finish it.",
)
EDITED = Text(
    ko="{path}: {name} 파일이 실행 뒤에 바뀌었습니다. 되돌리거나, 새 폴더에 다시 실행하십시오.",
    en="{path}: {name} was changed after the run. Restore it, or give --out a new folder.",
)
NEWER = Text(
    ko="{path}: 더 새로운 릴리스가 쓴 파일입니다. 프로그램을 업그레이드하십시오.",
    en="{path}: written by a newer release. Upgrade the evaluator.",
)
DAMAGED = Text(
    ko="{path}: 손상되었거나 편집되었습니다. 되돌리거나, 새 폴더에 다시 실행하십시오.",
    en="{path}: damaged or edited. Restore it, or run into a new folder.",
)
LACKS_INPUT = Text(ko="결과 폴더에 inputs/{name} 파일이 없습니다.", en="The run folder lacks inputs/{name}.")
NO_LONGER_HELD = Text(
    ko="{path}: 입력 자료가 모자라 멈춘 실행인데, 지금은 멈추지 않습니다. 다시 평가하십시오.",
    en="{path}: a gate held this run, and no longer would. Evaluate again.",
)
HOLDS_OTHER_FILES = Text(
    ko="{path}: 다른 파일이 들어 있습니다. --out에 새 폴더나 빈 폴더를 지정하십시오.",
    en="{path}: holds other files. Give --out a new or empty folder.",
)
NAME_TAKEN = Text(
    ko="{path}: 이 검사가 쓰지 않은 {name}이(가) 있어 그대로 두었습니다. --out에 다른 폴더를 지정하십시오.",
    en="{path}: holds a {name} that no check wrote, and it is kept. Give --out another folder.",
)
LOCKED = Text(
    ko="{path}: 다른 프로세스가 쓰고 있습니다. 끝날 때까지 기다리십시오.",
    en="{path}: another process is writing to it. Wait until it ends.",
)
OTHER_RUN = Text(
    ko="{path}: 입력이 다른 실행({what})이 들어 있어 그대로 두었습니다. --out에 새 폴더를 지정하십시오.",
    en="{path}: holds a run of other inputs ({what}), which is kept. Give --out a new folder.",
)
HOLDS_EVALUATION = Text(
    ko="{path}: 평가(evaluate) 결과가 들어 있어 그대로 두었습니다. --out에 다른 폴더를 지정하십시오.",
    en="{path}: holds an evaluation, which is kept. Give --out another folder.",
)
HOLDS_CHECK = Text(
    ko="{path}: 검사(check) 결과가 들어 있어 그대로 두었습니다. --out에 다른 폴더를 지정하십시오.",
    en="{path}: holds a check, which is kept. Give --out another folder.",
)

NOT_FOUND = Text(ko="{path}: 그런 파일이나 폴더가 없습니다.", en="{path}: no such file or folder.")
NO_CASE = Text(
    ko="{path}: case.yaml이 없습니다. 의견서 파일을 지정하거나 batch 명령을 쓰십시오.",
    en="{path}: holds no case.yaml. Name the opinion's file, or use 'batch'.",
)
TWO_CASES = Text(
    ko="{path}: 사건 파일이 둘 이상입니다({names}). 하나만 남기거나 파일을 직접 지정하십시오.",
    en="{path}: holds more than one case file ({names}). Keep one, or name it.",
)
DRAFT_WITHOUT_CASE = Text(
    ko="{path}: --opinion은 사건 파일과 함께 씁니다. 이 파일은 이미 의견서입니다.",
    en="{path}: --opinion goes with a case, and this is an opinion already.",
)
NAME_THE_OPINION = Text(
    ko="{path}: 'opinion: 의견서.docx'처럼 의견서 파일의 이름을 적으십시오.",
    en="{path}: name the opinion's file, as in 'opinion: opinion.docx'.",
)
ON_ANOTHER_DRIVE = Text(
    ko="{path}: {name}은(는) 다른 컴퓨터의 경로입니다. 파일을 사건 폴더에 넣고, 그 폴더에서부터의 경로를 적으십시오.",
    en="{path}: {name} is a path on another machine. Put the file in the case's folder, and give its path from there.",
)
EVIDENCE_TOO_LARGE = Text(
    ko="증거 파일이 모두 합쳐 {limit} MB를 넘습니다.", en="The evidence files are over {limit} MB together."
)

NO_FOLDER = Text(
    ko="{path}: 그런 폴더가 없습니다. 의견서 한 건은 evaluate 명령을 쓰십시오.",
    en="{path}: no such folder. For one opinion, use 'evaluate'.",
)
ONE_CASE = Text(
    ko="{path}: 사건 한 건의 폴더입니다. evaluate 명령을 쓰거나, 이 폴더가 든 상위 폴더를 지정하십시오.",
    en="{path}: is one case. Use 'evaluate', or name the folder that holds it.",
)
NO_OPINIONS = Text(
    ko="{path}: 사건 폴더도, {suffixes} 파일도 없습니다.", en="{path}: holds no case folder, and no {suffixes} file."
)
TOO_DEEP = Text(
    ko="{path}: 폴더가 {limit}단계보다 깊어 그 안은 보지 않았습니다. 위로 옮기거나 따로 실행하십시오.",
    en="{path}: lies more than {limit} folders deep, and was not searched. Move it up, or run a batch on it.",
)
OTHER_BATCH = Text(
    ko="{path}: 조건이 다른 일괄 평가({what})가 들어 있어 그대로 두었습니다. --out에 새 폴더를 지정하십시오.",
    en="{path}: holds a batch of other inputs ({what}), which is kept. Give --out a new folder.",
)
OTHER_OPINIONS = Text(ko="의견서가 모두 다름", en="none of these opinions is in it")
STALE_RUN = Text(
    ko="{path}: 이 실행 뒤에 입력이 바뀌었습니다({what}). 이전 결과는 그대로 두었습니다. 새로 평가하려면 이 폴더를 "
    "옮기거나 지우십시오.",
    en="{path}: holds a run of other inputs ({what}), and its result is kept. Move or delete that folder to evaluate "
    "anew.",
)
INPUT_GONE = Text(
    ko="입력 폴더에 이제 없는 의견서입니다. 이전 결과를 그대로 실었습니다.",
    en="This opinion is no longer among the inputs. Its earlier result is kept.",
)
BATCH_STOPPED = Text(
    ko="일괄 평가가 먼저 멈추어 평가하지 않았습니다. 원인을 해소하고 같은 명령을 실행하면 이어집니다: {cause}",
    en="Not evaluated, since the batch stopped early. Mend the cause, and the same command resumes it: {cause}",
)
UNEXPECTED = Text(
    ko="{path}: 이 입력을 처리하다 프로그램 오류가 났습니다({error}).",
    en="{path}: the evaluator failed on this input ({error}).",
)

MOCK_OPTIONS = Text(
    ko="--mock에는 --profile과 --server를 쓸 수 없고, --record와 --mode는 --baseline과 함께만 쓸 수 있습니다.",
    en="--mock takes no --profile or --server, and --record or --mode only with --baseline.",
)
CANARY_IN_A_RUN = Text(
    ko="{path}: 이전 실행이 들어 있습니다. 카나리는 그 응답을 다시 쓸 수 없으니 새 폴더를 지정하십시오.",
    en="{path}: holds a run, whose replies a canary must not reuse. Give a new folder.",
)
NO_BASELINE = Text(
    ko="{path}: 기준 기록이 없습니다. --record로 만드십시오.", en="{path}: no such baseline. Make it with --record."
)
OLD_BASELINE = Text(
    ko="{path}: 검사 방법 {then}의 기준 기록이어서 지금의 방법 {now}과(와) 견줄 수 없습니다. --record로 다시 "
    "만드십시오.",
    en="{path}: a baseline of method {then}, which asked other questions than method {now}. It must be made again: "
    "run with --record.",
)
NOT_A_BASELINE = Text(
    ko="{path}: 기준 기록이 아닌 파일이어서 그대로 두었습니다. --baseline에 다른 이름을 지정하십시오.",
    en="{path}: is no baseline, and is kept. Give --baseline another name.",
)
