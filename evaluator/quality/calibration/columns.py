"""The columns of the sheet that a firm fills in, and how its cells are read."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, get_args

from pydantic import BaseModel, BeforeValidator, create_model

from evaluator.core.errors import InvalidValue
from evaluator.core.fields import YES_OR_NO, OtherNames, plain_name
from evaluator.core.types import Text
from evaluator.panel.result import AxisWeight, InputGate
from evaluator.panel.rubric import FULL_MARKS
from evaluator.quality.calibration import errors
from evaluator.reports.calibration.result import FAULTS

_GATES = {
    **{plain_name(gate): gate for gate in get_args(InputGate)},
    "평가가능": "EVALUABLE",
    "자료부족": "LIMITED",
    "평가유보": "DEFERRED",
}
_MARKS = str.maketrans("○◯✓✔×✕", "ooooxx")
_NOT_GIVEN = re.compile(r"[-–—.]*|#?n/?a|null|nan|해당 ?없음", re.IGNORECASE)
_NOTHING = ("none", "no", "없음", "x", "0")
_POINTS = re.compile(
    r"\+?(\d(?:[.,]\d*)?[eE][+-]?\d{1,2}|\d{1,3}(?:\.\d*|,\d{1,2})?|\.\d+)\s*(?:점|points?|pts?)?(?:\s*/\s*(\d+(?:\.\d+)?)\s*점?)?"
)


@dataclass(frozen=True)
class Column:
    key: str
    heading: Text
    guide: Text
    read: Callable[[str], object] = str
    other_names: tuple[str, ...] = ()
    most: float | None = None
    """For points."""
    choices: Text | None = None


def columns(axes: Sequence[AxisWeight]) -> list[Column]:
    return [
        Column(
            "opinion",
            Text(ko="의견서", en="opinion"),
            Text(ko="의견서의 파일 이름입니다.", en="The opinion's file name."),
            other_names=("file", "filename", "run", "case", "name", "파일", "파일명", "사건"),
        ),
        Column(
            "id",
            Text(ko="식별자", en="id"),
            Text(
                ko="의견서를 찾는 데 씁니다. 그대로 두십시오.", en="It ties the row to its opinion. Leave it as it is."
            ),
            other_names=("opinion_id", "opinion_sha256"),
        ),
        Column(
            "grader",
            Text(ko="채점자", en="grader"),
            Text(
                ko="채점한 사람. 한 사람이 한 의견서에 한 줄씩 적습니다. 비워 두면 파일마다 한 사람으로 봅니다.",
                en="Who graded it: one row for each grader and opinion. Left empty, each file is one grader.",
            ),
            other_names=("rater", "reviewer", "평가자", "검토자"),
        ),
        *(_points(axis_key(axis), axis.title, axis.points, axis.id) for axis in axes),
        _points("score", Text(ko="총점", en="score"), FULL_MARKS, "total", "grade", "human_score", "점수", "합계"),
        Column(
            "input_gate",
            Text(ko="입력 판정", en="input_gate"),
            Text(
                ko="질의·기준일·준거법이 없으면 평가 유보, 사실이나 근거가 없으면 자료 부족, 그 밖에는 평가 가능.",
                en="DEFERRED: no question, date or jurisdiction. LIMITED: no facts or verified law. Else EVALUABLE.",
            ),
            partial(_one_of, _GATES, Text(ko="평가 가능, 자료 부족, 평가 유보", en="EVALUABLE, LIMITED or DEFERRED")),
            other_names=("gate",),
            choices=Text(ko="평가 가능,자료 부족,평가 유보", en="EVALUABLE,LIMITED,DEFERRED"),
        ),
        Column(
            "omitted",
            Text(ko="누락된 근거·법리", en="omitted"),
            Text(
                ko="빠뜨린 핵심 조문, 판례, 법리를 적습니다. 예: 민법 제393조; 손익상계. 없으면 '없음'.",
                en="Key authorities or doctrines that it omits, parted by semicolons. Write 'none' if there are none.",
            ),
            _omissions,
            other_names=("omissions", "누락"),
        ),
        *(
            Column(
                fault,
                Text(ko=name.ko, en=fault),
                Text(ko="의견서에 이 잘못이 있으면 예, 없으면 아니오.", en=f"{name.en}: yes or no."),
                partial(_one_of, YES_OR_NO, Text(ko="예, 아니오", en="yes or no")),
                choices=Text(ko="예,아니오", en="yes,no"),
            )
            for fault, name in FAULTS.items()
        ),
    ]


def axis_key(axis: AxisWeight) -> str:
    return f"axis_{axis.id}"


def row_model(sheet: Sequence[Column]) -> type[BaseModel]:
    def field(column: Column) -> tuple[object, object]:
        names = OtherNames((column.heading.ko, column.heading.en, *column.other_names))
        read = BeforeValidator(partial(_read, column))
        return Annotated[Any, names, read], ... if column.key == "opinion" else None

    fields: dict[str, Any] = {column.key: field(column) for column in sheet}
    return create_model("Label", **fields)


def _read(column: Column, cell: object) -> object:
    text = unicodedata.normalize("NFC", "; ".join(map(str, cell)) if isinstance(cell, list) else str(cell)).strip()
    return None if column.key != "opinion" and _NOT_GIVEN.fullmatch(text) else column.read(text)


def _points(key: str, title: Text, most: float, *other_names: str) -> Column:
    scale = f"(0–{most:g})"
    guide = Text(ko="0에서 {most:g}점 사이로 적습니다.", en="From 0 to {most:g} points.").format(most=most)
    if key == "score":
        guide = Text(
            ko=f"{guide.ko} 비워 두면 영역의 합입니다.", en=f"{guide.en} Left empty, it is the sum of the axes."
        )
    names = (title.ko, title.en, *other_names, *(f"{name} {scale}" for name in other_names))
    return Column(
        key, Text(ko=f"{title.ko} {scale}", en=f"{title.en} {scale}"), guide, partial(_number, most), names, most
    )


def _number(most: float, text: str) -> float:
    match = _POINTS.fullmatch(unicodedata.normalize("NFKC", text))
    if match and (points := float(match[1].replace(",", "."))) <= most and float(match[2] or most) == most:
        return points
    raise InvalidValue(errors.NOT_POINTS.format(text=text[:40], most=most))


def _one_of(meanings: Mapping[str, object], expected: Text, text: str) -> object:
    if (word := plain_name(text.translate(_MARKS).removesuffix(".0"))) not in meanings:
        raise InvalidValue(errors.NOT_A_CHOICE.format(text=text[:40], expected=expected))
    return meanings[word]


def _omissions(text: str) -> tuple[str, ...]:
    parts = (part.strip() for part in re.split(r"[;；\n]", text))
    return tuple(part for part in parts if part and plain_name(part) not in _NOTHING)
