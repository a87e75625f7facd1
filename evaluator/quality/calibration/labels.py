"""A firm's grades, tied to the opinions that were run."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any, TypeVar

from evaluator.core.errors import InputError
from evaluator.core.records import BadLine, place, read_records
from evaluator.core.types import Text
from evaluator.law.citations.parser import find_citations, parse_citation
from evaluator.panel.result import AxisWeight, InputGate
from evaluator.quality.calibration import errors
from evaluator.quality.calibration.columns import axis_key, columns, row_model
from evaluator.quality.calibration.samples import Opinion, Sample
from evaluator.reports.calibration.result import FAULTS, FaultKind

Vote = TypeVar("Vote")

_ID = re.compile(r"op-[\da-f]{10}|[\da-f]{64}")


@dataclass(frozen=True)
class Grade:
    """One person's word on one opinion. Whatever they left empty is absent."""

    score: float | None
    axes: Mapping[str, float]
    gate: InputGate | None
    omitted: tuple[str, ...] | None
    faults: Mapping[FaultKind, bool]

    @property
    def is_empty(self) -> bool:
        return self == Grade(None, {}, None, None, {})


@dataclass
class Grades:
    """What all its graders say of one opinion: points by their mean, the rest by their majority."""

    by: dict[str, Grade] = field(default_factory=dict)

    @property
    def scores(self) -> dict[str, float]:
        return {grader: grade.score for grader, grade in self.by.items() if grade.score is not None}

    @property
    def score(self) -> float | None:
        return fmean(self.scores.values()) if self.scores else None

    @property
    def gate(self) -> InputGate | None:
        return _majority(grade.gate for grade in self.by.values())

    def axis(self, axis: str) -> list[float]:
        return [grade.axes[axis] for grade in self.by.values() if axis in grade.axes]

    def fault(self, fault: FaultKind) -> bool | None:
        return _majority(grade.faults.get(fault) for grade in self.by.values())

    def omissions(self) -> tuple[set[str], bool] | None:
        """The authorities that any grader misses, and whether any misses a doctrine."""
        lists = [grade.omitted for grade in self.by.values() if grade.omitted is not None]
        cited = [_authorities(entry) for entries in lists for entry in entries]
        return (set().union(*cited), not all(cited)) if lists else None


@dataclass
class Labels:
    of: defaultdict[str, Grades] = field(default_factory=lambda: defaultdict(Grades))
    """By the opinion's SHA-256."""
    unmatched: list[str] = field(default_factory=list)
    blank_files: list[Path] = field(default_factory=list)
    bad: list[tuple[Path, InputError]] = field(default_factory=list)


def read_labels(files: Sequence[Path], sample: Sample) -> Labels:
    labels, model, index = Labels(), row_model(columns(sample.axes)), _index(sample.opinions.values())
    for path in dict.fromkeys(files):
        filled = False
        for record in read_records(path, model):
            if isinstance(record, BadLine):
                labels.bad.append((path, record.error))
                continue
            row = dict(record.value)
            if (grade := _grade(row, sample.axes)).is_empty:
                continue
            filled = True
            if fault := _add_grade(labels, index, row, _key(row["grader"] or f"{path} {record.sheet}"), grade):
                wording = errors.BAD_ROW.format(place=place(path, record.line, record.sheet), fault=fault)
                labels.bad.append((path, InputError("BAD_LINE", wording)))
        labels.blank_files += [path] * (not filled)
    if labels.unmatched and not labels.of:
        raise InputError("LABELS_UNMATCHED", errors.NO_ROW_MATCHES.format(path=files[0], name=labels.unmatched[0]))
    return labels


def _add_grade(
    labels: Labels, index: Mapping[str, set[str]], row: Mapping[str, Any], grader: str, grade: Grade
) -> Text | None:
    """File a row's grade under its opinion, or say why it cannot be."""
    # A firm's own column called id is none of the product's.
    name = row["id"] if _ID.fullmatch(_key(row["id"] or "")) else row["opinion"]
    found, named = index.get(_key(name), set()), index.get(_key(row["opinion"]), set())
    if not found:
        labels.unmatched.append(row["opinion"])
        return None
    if len(found) > 1:
        return errors.NAME_SHARED.format(count=len(found), name=name)
    if named and not found <= named:
        return errors.OTHER_ID.format(name=name, opinion=row["opinion"])
    if labels.of[next(iter(found))].by.setdefault(grader, grade) != grade:
        return errors.GRADED_TWICE.format(opinion=row["opinion"])
    return None


def _index(opinions: Iterable[Opinion]) -> dict[str, set[str]]:
    index = defaultdict(set)
    for opinion in opinions:
        for name in (opinion.id, opinion.sha256, opinion.name, *opinion.other_names):
            index[_key(name)].add(opinion.sha256)
    return index


def _key(name: str) -> str:
    """The apostrophe is what keeps a name from being a formula in a CSV."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("\\", "/").lstrip("'").split())


def _grade(row: Mapping[str, Any], axes: Sequence[AxisWeight]) -> Grade:
    points = {axis.id: given for axis in axes if (given := row[axis_key(axis)]) is not None}
    added = sum(points.values()) if len(points) == len(axes) else None
    return Grade(
        score=added if row["score"] is None else row["score"],
        axes=points,
        gate=row["input_gate"],
        omitted=row["omitted"],
        faults={fault: row[fault] for fault in FAULTS if row[fault] is not None},
    )


def _authorities(entry: str) -> set[str]:
    cited = find_citations([entry]) or filter(None, [parse_citation(entry)])
    return {citation.authority for citation in cited}


def _majority(votes: Iterable[Vote | None]) -> Vote | None:
    counts = Counter(vote for vote in votes if vote is not None)
    return next((vote for vote, count in counts.items() if 2 * count > counts.total()), None)
