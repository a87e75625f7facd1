"""`calibrate`: how far runs agree with a firm's own grades."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import get_args

from evaluator.core.errors import InputError
from evaluator.core.files import create_private, make_private_folders
from evaluator.core.outputs import PAGE_SIGNATURE, output_path, set_aside_unrecorded, write_output
from evaluator.core.paths import readable
from evaluator.core.types import Language, Text
from evaluator.panel.result import AxisWeight, Mode
from evaluator.quality.calibration import errors
from evaluator.quality.calibration.columns import columns
from evaluator.quality.calibration.labels import Grades, Labels, read_labels
from evaluator.quality.calibration.measures import Graded, ensemble_gain, measure_mode, measure_people
from evaluator.quality.calibration.samples import Sample, gather
from evaluator.quality.calibration.sheet import csv_sheet, sheet_rows, xlsx_sheet
from evaluator.reports.batch import BatchProblem
from evaluator.reports.calibration import words
from evaluator.reports.calibration.result import Calibration, Point, Unread
from evaluator.reports.html.calibration import calibration_page
from evaluator.reports.words import judge_line
from evaluator.runs.method import load_method

PAGE, RESULT = "calibration.html", "calibration.json"

Paths = str | Path | Sequence[str | Path]

_FEW_OPINIONS = 30
_OTHER_SCALE = 10
_MOST_NAMED = 5


def calibrate(
    runs: Paths, *, labels: Paths = (), out: str | Path | None = None, language: Language | None = None
) -> Calibration:
    """Compare the runs under `runs` with `labels`, and write the page and the JSON into the folder `out`, if given.

    A run or a row that cannot be read is listed under `unread`, and the rest still count.
    """
    if not _paths(runs):
        raise InputError("BAD_OPTION", errors.NO_RUNS_NAMED)
    sample = gather(_paths(runs))
    given = read_labels(_paths(labels), sample)
    graded = [Graded(opinion, given.of.get(digest, Grades())) for digest, opinion in sample.opinions.items()]
    names = {id_: name for name, id_ in sheet_rows(list(sample.opinions.values()))}
    result = Calibration(
        language=language or _language(sample),
        axis_weights=sample.axes,
        people=measure_people(graded, sample.axes),
        quick=measure_mode("quick", graded, sample.axes),
        ensemble=measure_mode("ensemble", graded, sample.axes),
        ensemble_gain=ensemble_gain(graded),
        opinions=tuple(sorted((_point(each, names[each.opinion.id]) for each in graded), key=lambda p: p.opinion)),
        notices=tuple(dict.fromkeys(_notices(sample, given))),
        unread=tuple(
            Unread(
                file=readable(path), error=BatchProblem(code=error.code, message=error.message), wording=error.wording
            )
            for path, error in (*sample.unreadable, *given.bad)
        ),
    )
    return result if out is None else _write(result, Path(out))


def calibration_template(runs: Paths, file: str | Path, *, language: Language | None = None) -> Path:
    """Write the .xlsx or .csv sheet to fill in, with a row for each opinion under `runs`."""
    path, sample = Path(file), gather(_paths(runs))
    write = {".xlsx": xlsx_sheet, ".csv": csv_sheet}.get(path.suffix.lower())
    if write is None:
        raise InputError("BAD_OPTION", errors.SHEET_SUFFIX.format(path=path))
    axes = sample.axes or [AxisWeight(id=a.id, title=a.title, points=a.points) for a in load_method().rubric.axes]
    create_private(
        path, write(columns(axes), sheet_rows(list(sample.opinions.values())), language or _language(sample))
    )
    return path


def _paths(given: Paths) -> list[Path]:
    return [Path(given)] if isinstance(given, str | Path) else list(map(Path, given))


def _language(sample: Sample) -> Language:
    counts = Counter(opinion.language for opinion in sample.opinions.values())
    return "en" if counts["en"] > counts["ko"] else "ko"


def _point(graded: Graded, name: str) -> Point:
    opinion, people = graded
    scores = {mode: run.score for mode, run in opinion.runs.items()}
    return Point(
        opinion=name,
        id=opinion.id,
        length=opinion.length,
        graders=len(people.by),
        people=people.score and round(people.score, 4),
        quick=scores.get("quick"),
        ensemble=scores.get("ensemble"),
    )


def _notices(sample: Sample, labels: Labels) -> Iterator[Text]:
    for mode in get_args(Mode):
        scored = [run for each in sample.opinions.values() if (run := each.runs.get(mode)) and run.score is not None]
        yield from (judge_line(run.judge) for run in scored)
        if (judges := len({run.method for run in scored})) > 1:
            yield words.POOLED.format(mode=mode, count=judges)
    scores = [score for grades in labels.of.values() for score in grades.scores.values()]
    if scores and max(scores) <= _OTHER_SCALE:
        yield words.OTHER_SCALE.format(most=max(scores))
    if 0 < len(labels.of) < _FEW_OPINIONS:
        yield words.FEW.format(count=len(labels.of))
    for wording, names in (
        (words.BLANK, labels.blank_files),
        (words.UNMATCHED, list(dict.fromkeys(labels.unmatched))),
        (words.SUPERSEDED, [path.name for path in sample.superseded]),
    ):
        if names:
            listed = ", ".join(map(str, names[:_MOST_NAMED])) + ", …" * (len(names) > _MOST_NAMED)
            yield wording.format(count=len(names), names=listed)


def _write(result: Calibration, out: Path) -> Calibration:
    page, data = (out, out.with_suffix(".json")) if out.suffix.lower() == ".html" else (out / PAGE, out / RESULT)
    make_private_folders(page.parent)
    set_aside_unrecorded(page, PAGE_SIGNATURE)
    set_aside_unrecorded(data, b'{\n  "schema_version": 1,\n  "language"')
    page = write_output(page, calibration_page(result).encode(errors="replace"))
    result = result.model_copy(update={"written": (readable(page), readable(output_path(data)))})
    write_output(data, result.model_dump_json(indent=2) + "\n")
    return result
