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
from evaluator.law.citations.parser import find_citations, parse_citation
from evaluator.panel.result import AxisWeight, InputGate
from evaluator.quality.calibration.columns import FAULTS, axis_key, columns, row_model
from evaluator.quality.calibration.samples import Fault, Opinion, Sample

Vote = TypeVar("Vote")

_ID = re.compile(r"op-[\da-f]{10}|[\da-f]{64}")


@dataclass(frozen=True)
class Grade:
    """One person's word on one opinion. Whatever they left empty is absent."""

    score: float | None
    axes: Mapping[str, float]
    gate: InputGate | None
    omitted: tuple[str, ...] | None
    faults: Mapping[Fault, bool]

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

    def fault(self, fault: Fault) -> bool | None:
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
            try:
                _file(labels, index, row, _key(row["grader"] or f"{path} {record.sheet}"), grade)
            except ValueError as fault:
                labels.bad.append((path, InputError("BAD_LINE", f"{place(path, record.line, record.sheet)}: {fault}.")))
        labels.blank_files += [path] * (not filled)
    if labels.unmatched and not labels.of:
        problem = f"no row names an opinion of these runs; the first names '{labels.unmatched[0]}'"
        raise InputError("LABELS_UNMATCHED", f"{files[0]}: {problem}. --template writes a sheet with their names.")
    return labels


def _file(labels: Labels, index: Mapping[str, set[str]], row: Mapping[str, Any], grader: str, grade: Grade) -> None:
    # A firm's own column called id is none of the product's.
    name = row["id"] if _ID.fullmatch(_key(row["id"] or "")) else row["opinion"]
    found, named = index.get(_key(name), set()), index.get(_key(row["opinion"]), set())
    if not found:
        labels.unmatched.append(row["opinion"])
        return
    if len(found) > 1:
        raise ValueError(f"{len(found)} opinions are called '{name}'. Give its run folder's name, or the template's id")
    if named and not found <= named:
        raise ValueError(f"the id {name} is not that of '{row['opinion']}'. Were the columns sorted apart?")
    if labels.of[next(iter(found))].by.setdefault(grader, grade) != grade:
        raise ValueError(f"'{row['opinion']}' has another grade from the same grader. Name each in the grader column")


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
