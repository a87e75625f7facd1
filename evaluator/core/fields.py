"""The names that users give to a record's fields, and plain words for why a record was refused."""

import difflib
import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from pydantic import BaseModel, ValidationError

YES_OR_NO = {
    **dict.fromkeys(("1", "y", "yes", "true", "o", "예", "네", "있음"), True),
    **dict.fromkeys(("0", "n", "no", "false", "x", "아니오", "아니요", "없음"), False),
}
"""By their plain names."""

_PLAIN_WORDS = {"tuple_type": "expected a list", "model_type": "expected an object", "string_type": "expected text"}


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
            raise ValueError(f"'{name}' is given twice")
        if name is None:
            meant = _nearest(key, model)
            if meant and meant not in (names.get(plain_name(each)) for each in data):
                raise ValueError(f"unknown field '{key}'; write '{meant}' if that is meant")
        elif value is not None:
            known[name] = str(value) if name in texts and type(value) in (int, float) else value
    return known


def explain(error: ValueError) -> str:
    """Why a model refused a record, in a few plain words."""
    if not isinstance(error, ValidationError):
        return str(error)
    fault = max(error.errors(), key=lambda each: len(each["loc"]))
    # The parts of a location that are no field's name say which member of a union was tried.
    parts = [str(part) for part in fault["loc"] if re.fullmatch(r"(?!(?:str|int|float)$)[a-z\d_]+", str(part))]
    field = ".".join(parts)
    if fault["type"] == "missing":
        return f"'{field}' is missing"
    problem = _PLAIN_WORDS.get(fault["type"]) or fault["msg"].removeprefix("Value error, ").rstrip(".")
    return f"'{field}': {problem}" if field else problem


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
