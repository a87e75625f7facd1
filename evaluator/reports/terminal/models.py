"""The screens of `models` and `doctor`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.table import Column, Table
from rich.text import Text

from evaluator.reports.console import console, printable

if TYPE_CHECKING:
    from evaluator.engines.doctor import Diagnosis
    from evaluator.engines.manage import ProfileStatus

_COLOURS = {"ok": "green", "verified": "green", "warning": "yellow", "absent": "yellow"}


def show_profiles(statuses: "Sequence[ProfileStatus]") -> None:
    screen = console()
    for status in statuses:
        screen.print(Text.assemble((status.profile, "bold"), f" ({status.engine}): {status.description}"))
        for model in status.models:
            needs = f"{model.memory_gb:g} GB memory, {model.disk_gb:g} GB disk"
            screen.print(
                Text.assemble("  ", _state(model.weights.state, 11), f"{model.weights.repo}  ", (needs, "dim"))
            )
    screen.print("\nFetch a profile with `evaluator models pull PROFILE`.")


def show_weights(status: "ProfileStatus") -> None:
    table = _table(1)
    for weights in (model.weights for model in status.models):
        pinned = f"{weights.repo} at revision {weights.revision[:12]}" if weights.revision else weights.repo
        line = f"{weights.problem} {weights.remedy}" if weights.problem else pinned
        table.add_row(_state(weights.state), Text(printable(line)))
    console().print(table)


def show_diagnosis(diagnosis: "Diagnosis") -> None:
    table = _table(2)
    for check in diagnosis.checks:
        table.add_row(_state(check.status), check.name, Text(printable(check.message)))
    screen = console()
    screen.print(table)
    screen.print(
        f"\n{'Ready' if diagnosis.ready else 'Not ready'} for the profile {printable(diagnosis.profile)}.", style="bold"
    )


def _table(labels: int) -> Table:
    return Table.grid(*(Column(no_wrap=True) for _ in range(labels)), Column(overflow="fold"), padding=(0, 2))


def _state(word: str, width: int = 0) -> Text:
    return Text(word.ljust(width), _COLOURS.get(word, "red"))
