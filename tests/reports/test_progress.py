from evaluator.core.progress import ProgressEvent, ProgressUnit
from evaluator.core.types import Text
from evaluator.reports.terminal.progress import show_progress

GRADING = Text(ko="채점", en="Grading")


def shown(capsys, steps, language=None, **options):
    """`steps` are (second, done, total)."""
    now = [0]
    with show_progress(language, clock=lambda: now[0]) as progress:
        for now[0], done, total in steps:
            progress(ProgressEvent("grade", GRADING, done, total, **options))
    return capsys.readouterr().err.splitlines()


def test_off_a_terminal_slow_work_gets_a_line_now_and_then_whose_estimate_leaves_out_the_loading(capsys):
    steps = [(0, 0, 100), (60, 1, 100), (62, 2, 100), (80, 11, 100), (250, 96, 100), (258, 100, 100)]
    assert shown(capsys, steps) == [
        "Grading: 1/100",
        "Grading: 11/100, about 3 min left",
        "Grading: 96/100, about 9 s left",
        "Grading: 100/100",
    ]


def test_quick_work_prints_nothing_and_work_with_no_measure_is_named(capsys):
    assert shown(capsys, [(0, 0, 2), (1, 2, 2)]) == []
    assert shown(capsys, [(0, 0, 0)], "ko") == ["채점"]


def test_bytes_are_shown_as_sizes(capsys):
    steps = [(0, 0, 5 * 10**9), (9, 10**9, 5 * 10**9)]
    assert shown(capsys, steps, unit=ProgressUnit.BYTES) == ["Grading: 1.0 GB/5.0 GB"]
