"""Why a YAML file was refused, with its line and what to type in its place."""

import difflib
import re
from collections.abc import Mapping, Sequence
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError

from evaluator.core.fields import MISSING, problem_of
from evaluator.core.types import Text

KeyPath = tuple[str | int, ...]

_FALSE_SPACE = re.compile(r"^(?: *-?| *(?:- )?\w+:)[\t\xa0\u3000]")

_RETYPE = Text(
    ko="보통의 빈칸 자리에 탭이나 붙여 넣은 공백, 전각 공백이 있습니다. 지우고 다시 입력하십시오",
    en="a tab, or a pasted or full-width space, stands for a plain space. Retype it",
)
_BACKSLASH = Text(
    ko="큰따옴표 안의 역슬래시(\\, ₩)는 특수 문자입니다. 작은따옴표로 묶거나 경로에 /를 쓰십시오",
    en="a backslash starts an escape inside double quotes. Use single quotes, or write a path with /",
)
_SYNTAX = Text(
    ko="YAML 문법에 맞지 않습니다({problem}). ': '이 들어 있거나 기호로 시작하는 값은 따옴표로 묶고, 들여쓰기를 "
    "확인하십시오",
    en="{problem}. Put a value that holds ': ' or starts with a sign in quotes; check indents",
)
_NEAR_KEY = Text(
    ko="'{key}'은(는) 알 수 없는 항목입니다. '{near}'을(를) 잘못 적으셨습니까?",
    en="unknown key '{key}'. Did you mean '{near}'?",
)
_UNKNOWN_KEY = Text(
    ko="'{key}'은(는) 알 수 없는 항목입니다. 들여쓰기를 확인하고, {{ }} 안에서 쉼표가 든 글은 따옴표로 묶으십시오",
    en="unknown key '{key}'. Check its indent; inside {{ }}, put text with commas in quotes",
)
_VALUE = Text(ko="{which}{problem}", en="{which}{problem}")
_SHAPES = {
    "tuple_type": Text(ko="[a, b]와 같은 목록이어야 합니다", en="expected a list, as in [a, b]"),
    "model_type": Text(
        ko="{key: value}와 같은 항목과 값이어야 합니다", en="expected keys with values, as in {key: value}"
    ),
    "string_type": Text(
        ko="글이어야 합니다. ': '이 들어 있으면 따옴표로 묶으십시오",
        en="expected text; put it in quotes if it holds ': '",
    ),
}


def syntax_problem(error: yaml.MarkedYAMLError, text: str) -> tuple[int, Text]:
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    # The parser may stumble only on the line after the one at fault.
    for number, words in list(enumerate(text.split("\n"), 1))[max(line - 2, 0) : line]:
        if _FALSE_SPACE.match(words):
            return number, _RETYPE
    return line, _BACKSLASH if "escape" in (error.problem or "") else _SYNTAX.format(problem=error.problem)


def value_problem(
    error: ValidationError, model: type[BaseModel], lines: Mapping[KeyPath, int]
) -> tuple[int | None, Text]:
    # A mistyped key is also reported as a missing one; the typing error is the cause.
    fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    place = fault["loc"]
    line = next((lines[place[:n]] for n in range(len(place), 0, -1) if place[:n] in lines), None)
    field = ".".join(part for part in place if isinstance(part, str))
    if fault["type"] == "extra_forbidden":
        [near] = difflib.get_close_matches(str(place[-1]).lower(), _keys(model), n=1) or [str(place[-1])]
        return line, (_UNKNOWN_KEY if near == place[-1] else _NEAR_KEY).format(key=place[-1], near=near)
    if fault["type"] == "missing":
        return line, MISSING.format(name=field)
    given = f"'{' '.join(fault['input'][:60].split())}'" if isinstance(fault["input"], str) else ""
    which = "".join(f"{each}: " for each in (field, given) if each)
    return line, _VALUE.format(which=which, problem=_SHAPES.get(fault["type"]) or problem_of(fault))


def _keys(model: type[BaseModel]) -> Sequence[str]:
    schema: dict[str, Any] = model.model_json_schema()
    return [key for part in (schema, *schema.get("$defs", {}).values()) for key in part.get("properties", ())]
