"""The screens of `models` and `doctor`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.table import Column, Table
from rich.text import Text as Styled

from evaluator.core.types import Language, Text
from evaluator.reports.console import console, printable

if TYPE_CHECKING:
    from evaluator.engines.doctor import Diagnosis
    from evaluator.engines.manage import ProfileStatus

_STATES = {
    "ok": (Text(ko="정상", en="ok"), "green"),
    "warning": (Text(ko="주의", en="warning"), "yellow"),
    "failed": (Text(ko="문제", en="failed"), "red"),
    "verified": (Text(ko="검증됨", en="verified"), "green"),
    "absent": (Text(ko="없음", en="absent"), "yellow"),
    "incomplete": (Text(ko="일부 없음", en="incomplete"), "red"),
    "changed": (Text(ko="변경됨", en="changed"), "red"),
}
_SUBJECTS = {
    "engine": Text(ko="엔진", en="engine"),
    "gpu": Text(ko="GPU", en="gpu"),
    "driver": Text(ko="드라이버", en="driver"),
    "compiler": Text(ko="컴파일러", en="compiler"),
    "memory": Text(ko="메모리", en="memory"),
    "weights": Text(ko="가중치", en="weights"),
    "disk": Text(ko="디스크", en="disk"),
    "library": Text(ko="라이브러리", en="library"),
    "server": Text(ko="서버", en="server"),
}
_NEEDS = Text(ko="메모리 {memory:g} GB, 디스크 {disk:g} GB", en="{memory:g} GB memory, {disk:g} GB disk")
_HOW_TO_FETCH = Text(
    ko="`evaluator models pull 프로필`로 내려받습니다.", en="Fetch a profile with `evaluator models pull PROFILE`."
)
_PINNED = Text(ko="{repo}, 리비전 {revision}", en="{repo} at revision {revision}")
_READY = Text(ko="{profile} 프로필을 실행할 수 있습니다.", en="Ready for the profile {profile}.")
_NOT_READY = Text(ko="{profile} 프로필을 아직 실행할 수 없습니다.", en="Not ready for the profile {profile}.")


def show_profiles(statuses: "Sequence[ProfileStatus]", language: Language) -> None:
    screen = console()
    for status in statuses:
        screen.print(Styled.assemble((status.profile, "bold"), f" ({status.engine}): {status.wording[language]}"))
        for model in status.models:
            state = _state(model.weights.state, language)
            state.align("left", 11)
            needs = _NEEDS.format(memory=model.memory_gb, disk=model.disk_gb)[language]
            screen.print(Styled.assemble("  ", state, f"{model.weights.repo}  ", (needs, "dim")))
    screen.print(f"\n{_HOW_TO_FETCH[language]}")


def show_weights(status: "ProfileStatus", language: Language) -> None:
    table = _table(1)
    for weights in (model.weights for model in status.models):
        pinned = weights.revision and _PINNED.format(repo=weights.repo, revision=weights.revision[:12])[language]
        line = weights.fault[language] if weights.fault else pinned or weights.repo
        table.add_row(_state(weights.state, language), Styled(printable(line)))
    console().print(table)


def show_diagnosis(diagnosis: "Diagnosis", language: Language) -> None:
    table = _table(2)
    for check in diagnosis.checks:
        message = Styled(printable(check.wording[language]))
        table.add_row(_state(check.status, language), _SUBJECTS[check.name][language], message)
    verdict = (_READY if diagnosis.ready else _NOT_READY).format(profile=printable(diagnosis.profile))
    screen = console()
    screen.print(table)
    screen.print(f"\n{verdict[language]}", style="bold")


def _table(labels: int) -> Table:
    return Table.grid(*(Column(no_wrap=True) for _ in range(labels)), Column(overflow="fold"), padding=(0, 2))


def _state(state: str, language: Language) -> Styled:
    word, colour = _STATES[state]
    return Styled(word[language], colour)
