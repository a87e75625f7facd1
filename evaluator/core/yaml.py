"""YAML files that people write, read into Pydantic types with errors that name the line."""

import difflib
import json
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE, read_text
from evaluator.core.types import Language

MAX_BYTES = 2 * MEGABYTE
MAX_DEPTH = 20

_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_FALSE_SPACE = re.compile(r"^(?: *-?| *(?:- )?\w+:)[\t\xa0\u3000]")

Model = TypeVar("Model", bound=BaseModel)
Place = tuple[str | int, ...]


def load_yaml(path: Path, model: type[Model], code: str) -> Model:
    """Read `path` as a `model`. Any fault is an `InputError` with `code`."""
    return parse_yaml(read_text(path, MAX_BYTES), model, code, path)


def parse_yaml(text: str, model: type[Model], code: str, name: str | Path) -> Model:
    """Scalars stay strings until the model types them, so `no` is no boolean and `0123` keeps its zero.

    A key with no value counts as absent.
    """
    lines: dict[Place, int] = {}
    try:
        data = _plain(_compose(unicodedata.normalize("NFC", text)), (), lines)
    except yaml.MarkedYAMLError as error:
        raise InputError(code, f"{name}, {_explain_syntax(error, text)}") from None
    except yaml.YAMLError as error:
        raise InputError(code, f"{name}: {' '.join(str(error).split())}") from None
    try:
        return model.model_validate({} if data is None else data)
    except ValidationError as error:
        raise InputError(code, f"{name}{_explain(error, model, lines)}") from None


def draft_yaml(template: Path, language: Language, **context: object) -> str:
    """A commented file for a person to finish. Its template passes every user's text through `quoted`."""
    import jinja2

    environment = jinja2.Environment(trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True)
    environment.filters["quoted"] = _quoted
    environment.globals["say"] = lambda ko, en: ko if language == "ko" else en
    return environment.from_string(template.read_text(encoding="utf-8")).render(context)


def _quoted(text: str) -> str:
    """A JSON string is a YAML one. Escapes keep a decomposed file name, which reading the file would compose."""
    quoted = json.dumps(text, ensure_ascii=False)
    plain = not _UNPRINTABLE.search(text) and unicodedata.is_normalized("NFC", text)
    return quoted if plain else "".join(sign if " " <= sign <= "~" else f"\\U{ord(sign):08x}" for sign in quoted)


class _Refused(yaml.MarkedYAMLError):
    """Valid YAML that the product does not take."""


def _compose(text: str) -> yaml.Node | None:
    depth = 0
    for event in yaml.parse(text, Loader=yaml.BaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH or isinstance(event, yaml.AliasEvent):
            problem = f"nested more than {MAX_DEPTH} deep" if depth > MAX_DEPTH else "write the value out; no *aliases"
            raise _Refused(problem=problem, problem_mark=event.start_mark)  # type: ignore[arg-type]
    node: yaml.Node | None = yaml.compose(text, Loader=yaml.BaseLoader)
    return node


def _plain(node: yaml.Node | None, place: Place, lines: dict[Place, int]) -> object:
    if node is None:
        return None
    lines.setdefault(place, node.start_mark.line + 1)
    if isinstance(node, yaml.ScalarNode):
        return None if not node.style and node.value in ("", "~", "null") else node.value
    if not isinstance(node, yaml.MappingNode):
        items = [_plain(item, (*place, index), lines) for index, item in enumerate(node.value)]
        return [item for item in items if item is not None]
    mapping = {}
    for key_node, value_node in node.value:
        key = str(key_node.value).strip()
        if (*place, key) in lines:
            raise _Refused(problem=f"'{key}' is given twice", problem_mark=key_node.start_mark)
        lines[(*place, key)] = key_node.start_mark.line + 1
        value = _plain(value_node, (*place, key), lines)
        # In {text: 1,000원} the rest of the text is a key with no value, which must not vanish.
        if value is not None or node.flow_style:
            mapping[key] = value
    return mapping


def _explain_syntax(error: yaml.MarkedYAMLError, text: str) -> str:
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    if isinstance(error, _Refused):
        return f"line {line}: {error.problem}."
    # The parser may stumble only on the line after the one at fault.
    for number, words in list(enumerate(text.split("\n"), 1))[max(line - 2, 0) : line]:
        if _FALSE_SPACE.match(words):
            return f"line {number}: a tab, or a pasted or full-width space, stands for a plain space. Retype it."
    return f"line {line}: {error.problem}. Put a value that holds ': ' or starts with a sign in quotes; check indents."


def _explain(error: ValidationError, model: type[BaseModel], lines: dict[Place, int]) -> str:
    # A mistyped key is also reported as a missing one; the typing error is the cause.
    fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    place = fault["loc"]
    line = next((lines[place[:n]] for n in range(len(place), 0, -1) if place[:n] in lines), None)
    where = f", line {line}: " if line else ": "
    field = ".".join(part for part in place if isinstance(part, str))
    if fault["type"] == "extra_forbidden":
        near = difflib.get_close_matches(str(place[-1]).lower(), _keys(model), n=1)
        if near and near[0] != place[-1]:
            return f"{where}unknown key '{place[-1]}'. Did you mean '{near[0]}'?"
        return f"{where}unknown key '{place[-1]}'. Check its indent; inside {{ }}, put text with commas in quotes."
    if fault["type"] == "missing":
        return f"{where}'{field}' is missing."
    problem = _PLAIN_WORDS.get(fault["type"]) or fault["msg"].removeprefix("Value error, ").rstrip(".")
    given = f" '{fault['input'][:60]}':" if isinstance(fault["input"], str) else ""
    return " ".join(f"{where}{field + ':' if field else ''}{given} {problem}.".split())


_PLAIN_WORDS = {
    "tuple_type": "expected a list, as in [a, b]",
    "model_type": "expected keys with values, as in {key: value}",
    "string_type": "expected text; put it in quotes if it holds ': '",
}


def _keys(model: type[BaseModel]) -> Sequence[str]:
    schema: dict[str, Any] = model.model_json_schema()
    return [key for part in (schema, *schema.get("$defs", {}).values()) for key in part.get("properties", ())]
