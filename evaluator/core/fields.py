"""The names that users give to a record's fields, and plain words for why a record was refused."""

import difflib
import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from evaluator.core.errors import InvalidValue
from evaluator.core.types import Text

YES_OR_NO = {
    **dict.fromkeys(("1", "y", "yes", "true", "o", "예", "네", "있음"), True),
    **dict.fromkeys(("0", "n", "no", "false", "x", "아니오", "아니요", "없음"), False),
}
"""By their plain names."""

GIVEN_TWICE = Text(ko="'{name}' 항목이 두 번 나옵니다", en="'{name}' is given twice")
MISSING = Text(ko="'{name}' 항목이 없습니다", en="'{name}' is missing")

_UNKNOWN_FIELD = Text(
    ko="'{name}'은(는) 알 수 없는 항목입니다. '{meant}'을(를) 뜻한다면 그렇게 적으십시오",
    en="unknown field '{name}'; write '{meant}' if that is meant",
)
_IN_FIELD = Text(ko="'{name}': {problem}", en="'{name}': {problem}")
_OTHER_PROBLEM = Text(ko="쓸 수 없는 값입니다({message})", en="{message}")
_ONE_OF = Text(ko="다음 중 하나여야 합니다: {expected}", en="{message}")
_NUMBER = Text(ko="숫자여야 합니다", en="{message}")
_PROBLEMS = {
    "tuple_type": Text(ko="목록이어야 합니다", en="expected a list"),
    "model_type": Text(ko="항목과 값의 묶음이어야 합니다", en="expected an object"),
    "string_type": Text(ko="글이어야 합니다", en="expected text"),
    "string_too_short": Text(ko="비워 둘 수 없습니다", en="{message}"),
    "bool_parsing": Text(ko="true나 false여야 합니다", en="{message}"),
    "greater_than": Text(ko="{gt}보다 커야 합니다", en="{message}"),
    "greater_than_equal": Text(ko="{ge} 이상이어야 합니다", en="{message}"),
    "less_than_equal": Text(ko="{le} 이하여야 합니다", en="{message}"),
    "int_parsing": _NUMBER,
    "float_parsing": _NUMBER,
    "literal_error": _ONE_OF,
    "enum": _ONE_OF,
}
"""By the type of Pydantic's error. `message` is Pydantic's own."""


def known_fields(data: object, model: type[BaseModel]) -> object:
    """`data` under the model's own field names, without the fields that the user keeps for other ends.

    A name that is nearly a field's is refused: dropping it would silently lose what the user meant to give.
    """
    if not isinstance(data, Mapping):
        return data
    names, texts = spellings(model), _texts(model)
    known: dict[str, object] = {}
    for key, value in data.items():
        name = names.get(key) or names.get(plain_name(key))
        if name in known:
            raise InvalidValue(GIVEN_TWICE.format(name=name))
        if name is None:
            meant = _nearest(key, model)
            if meant and meant not in (names.get(plain_name(each)) for each in data):
                raise InvalidValue(_UNKNOWN_FIELD.format(name=key, meant=meant))
        elif value is not None:
            known[name] = str(value) if name in texts and type(value) in (int, float) else value
    return known


def explain(error: ValueError) -> Text:
    """Why a model refused a record, in a few plain words."""
    if isinstance(error, InvalidValue):
        return error.wording
    if not isinstance(error, ValidationError):
        return _OTHER_PROBLEM.format(message=str(error).rstrip("."))
    fault = max(error.errors(), key=lambda each: len(each["loc"]))
    # The parts of a location that are no field's name say which member of a union was tried.
    parts = [str(part) for part in fault["loc"] if re.fullmatch(r"(?!(?:str|int|float)$)[a-z\d_]+", str(part))]
    field = ".".join(parts)
    if fault["type"] == "missing":
        return MISSING.format(name=field)
    return _IN_FIELD.format(name=field, problem=problem_of(fault)) if field else problem_of(fault)


def problem_of(fault: ErrorDetails) -> Text:
    """What is wrong with one value."""
    context = fault.get("ctx", {})
    if isinstance(cause := context.get("error"), ValueError):
        return explain(cause)
    return _PROBLEMS.get(fault["type"], _OTHER_PROBLEM).format(**context | {"message": fault["msg"].rstrip(".")})


class OtherNames(tuple[str, ...]):
    """In a field's `Annotated`: what else users call it."""


@lru_cache(maxsize=32)
def spellings(model: type[BaseModel]) -> dict[str, str]:
    """Each field, by its name and by the plain form of all its names. Of two that share one, the first has it."""
    names: dict[str, str] = {}
    for key, field in model.model_fields.items():
        name = field.alias or key
        others = [other for note in field.metadata if isinstance(note, OtherNames) for other in note]
        for spelling in (name, *map(plain_name, (name, *others))):
            names.setdefault(spelling, name)
    return names


def plain_name(key: object) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", str(key))).casefold()


@lru_cache(maxsize=32)
def _texts(model: type[BaseModel]) -> set[str]:
    return {field.alias or key for key, field in model.model_fields.items() if field.annotation in (str, str | None)}


def _nearest(key: object, model: type[BaseModel]) -> str | None:
    names = spellings(model)
    near = difflib.get_close_matches(plain_name(key), list(map(plain_name, names)), n=1, cutoff=0.82)
    return names[near[0]] if near else None
