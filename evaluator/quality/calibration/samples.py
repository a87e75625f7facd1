"""The runs under some folders, each cut down to what calibration reads."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path, PurePath, PureWindowsPath
from typing import NamedTuple

from evaluator.checks.findings import Code, Severity
from evaluator.core.errors import InputError
from evaluator.core.types import Language
from evaluator.documents.reader import length_of
from evaluator.panel.follow_ups import OutcomeValidation, Reopening
from evaluator.panel.result import AxisWeight, InputGate, JudgeStatus, Mode, Result
from evaluator.panel.telemetry import Stage, total
from evaluator.quality.calibration import errors
from evaluator.reports.calibration.result import FaultKind
from evaluator.runs.folder import RunFolder, command_of
from evaluator.runs.follow_ups import follow_ups
from evaluator.runs.layout import EARLIER, MANIFEST
from evaluator.runs.report import as_recorded

_CHECKS: Mapping[FaultKind, str] = {
    "unverified_precedent": "no_unverified_precedent",
    "wrong_element": "names_evidence",
    "synthetic_as_established": "keeps_conditional",
}
_MIXED_DATES = (Code.WRONG_VERSION, Code.NOT_IN_FORCE)
_MISSED_ISSUE = "finds_issues"
_UNSUPPORTED = "UNSUPPORTED_MARK"


class Lost(NamedTuple):
    """A deduction that a model made, and that stands."""

    axis: str
    fault: FaultKind | None
    doubted: bool
    """The verifier called it unsupported."""


@dataclass(frozen=True)
class RunSample:
    path: Path
    made: tuple[date, float]
    judge: JudgeStatus
    method: str
    """Equal for two runs with the same weights, settings, rubric and prompts."""
    gate: InputGate
    lacks: tuple[str, ...]
    score: float | None
    axes: Mapping[str, float]
    graders: tuple[Mapping[str, float], ...]
    """Each grader's axes."""
    unmoderated: float | None
    """The score before the moderator, where one was called."""
    faults: Mapping[FaultKind, bool]
    """Only those that it looked for."""
    deductions: tuple[Lost, ...]
    omitted_authorities: frozenset[str]
    omitted_doctrine: bool
    map_passed: bool
    cost: Stage
    gold: bool
    reopened: bool
    has_outcome: bool


@dataclass
class Opinion:
    sha256: str
    name: str
    long_name: str
    """With its folder."""
    language: Language
    length: int
    """In characters."""
    other_names: set[str] = field(default_factory=set)
    runs: dict[Mode, RunSample] = field(default_factory=dict)

    @property
    def id(self) -> str:
        """The letters keep a spreadsheet from taking it for a number."""
        return f"op-{self.sha256[:10]}"


@dataclass
class Sample:
    opinions: dict[str, Opinion] = field(default_factory=dict)
    axes: tuple[AxisWeight, ...] = ()
    superseded: list[Path] = field(default_factory=list)
    unreadable: list[tuple[Path, InputError]] = field(default_factory=list)


def gather(folders: Iterable[Path]) -> Sample:
    """An opinion counts once in each mode, by its latest run."""
    sample = Sample()
    for path in {each.resolve(): each for folder in folders for each in _run_folders(folder)}.values():
        try:
            _add(sample, RunFolder(path))
        except InputError as error:
            sample.unreadable.append((path, error))
    if sample.unreadable and not sample.opinions:
        raise sample.unreadable[0][1]
    return sample


def _run_folders(folder: Path) -> list[Path]:
    def walk() -> Iterator[Path]:
        for parent, children, files in os.walk(folder):
            if MANIFEST in files and command_of(Path(parent)) == "check":
                children[:] = [each for each in children if each != EARLIER]
            elif MANIFEST in files:
                children.clear()
                yield Path(parent)

    if not (found := sorted(walk())):
        problem = errors.NO_RUN_INSIDE if folder.is_dir() else errors.NO_FOLDER
        raise InputError("NOT_A_RUN", errors.NOT_A_RUN.format(path=folder, problem=problem))
    return found


def _add(sample: Sample, folder: RunFolder) -> None:
    result, document = as_recorded(folder)
    if result.failure:
        raise InputError("RUN_UNFINISHED", errors.UNFINISHED.format(path=folder.path))
    sample.axes = sample.axes or result.axis_weights
    if _scale(sample.axes) != _scale(result.axis_weights):
        raise InputError("RUBRICS_DIFFER", errors.RUBRICS_DIFFER.format(path=folder.path))
    run, file = _run(folder, result), PureWindowsPath(result.file)
    length = length_of(document, folder.opinion())
    first = Opinion(result.opinion_sha256, file.name, "/".join(file.parts[-2:]), document.language, length)
    opinion = sample.opinions.setdefault(first.sha256, first)
    opinion.other_names |= {*_names(file), folder.path.name, folder.path.as_posix()}
    earlier = opinion.runs.get(result.mode)
    if earlier:
        earlier, run = sorted((earlier, run), key=lambda each: each.made)
        sample.superseded.append(earlier.path)
    opinion.runs[result.mode] = run


def _scale(axes: Iterable[AxisWeight]) -> dict[str, float]:
    return {axis.id: round(axis.points, 1) for axis in axes}


def _names(file: PurePath) -> set[str]:
    """Every case folder's opinion may be called opinion.md, so the folders above it name it too."""
    tails = ("/".join(file.parts[start:]) for start in range(len(file.parts)))
    return {file.stem, file.parent.name, *tails} - {""}


def _run(folder: RunFolder, result: Result) -> RunSample:
    later, calls = follow_ups(folder), result.telemetry.calls
    failed = {mark.id: not mark.passed for mark in result.checks}
    faults = {fault: failed[check] for fault, check in _CHECKS.items() if check in failed}
    if result.reference_date:
        faults["mixed_dates"] = any(
            each.code in _MIXED_DATES and each.severity is not Severity.NOTE and not each.waived
            for each in result.findings
        )
    median = next((sheet for sheet in result.graders if sheet.id == result.median_grader), None)
    return RunSample(
        path=folder.path,
        made=(folder.manifest().today, max((call.finished.timestamp() for call in calls), default=0)),
        judge=result.judge,
        method=f"{result.provenance and result.provenance.digest} {sorted(result.hashes.items())}",
        gate=result.input_gate,
        lacks=tuple(remark.code for remark in result.to_supply),
        score=result.score,
        axes=result.axes,
        graders=tuple(sheet.axes for sheet in result.graders),
        unmoderated=median.score if median and result.moderator else None,
        faults=faults,
        deductions=tuple(_deductions(result)),
        omitted_authorities=_omitted(result),
        omitted_doctrine=failed.get(_MISSED_ISSUE, False),
        map_passed=result.citation_map.passed,
        cost=total(calls),
        gold=result.finalization.gold_eligible,
        reopened=any(isinstance(each, Reopening) for each in later),
        has_outcome=any(isinstance(each, OutcomeValidation) for each in later),
    )


def _deductions(result: Result) -> Iterator[Lost]:
    flags = result.verifier.flags if result.verifier else ()
    doubted = {check for flag in flags if flag.code == _UNSUPPORTED for check in flag.checks}
    faults = {check: fault for fault, check in _CHECKS.items()}
    for mark in result.checks:
        if not mark.passed and mark.kind != "code":
            yield Lost(mark.axis, faults.get(mark.id), mark.id in doubted)


def _omitted(result: Result) -> frozenset[str]:
    """What a grader or the verifier says is missing, less what the moderator ruled optional."""
    named = {name for sheet in result.graders for name in sheet.missing_authorities}
    for flag in result.verifier.flags if result.verifier else ():
        named.update(flag.authorities if flag.code == "REQUIRED_OMITTED" else ())
    rulings = result.moderator.rulings if result.moderator else ()
    return frozenset(named - {each.authority for each in rulings if each.outcome == "optional"})
