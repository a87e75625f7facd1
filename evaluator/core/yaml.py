"""YAML files that people write, read into Pydantic types with errors that name the line."""

import json
import re
import unicodedata
from pathlib import Path
from typing import TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from evaluator.core.errors import InputError
from evaluator.core.fields import GIVEN_TWICE
from evaluator.core.files import MEGABYTE, read_text
from evaluator.core.raw_records import MAX_DEPTH, TOO_DEEP
from evaluator.core.types import Language, Text
from evaluator.core.yaml_errors import KeyPath, syntax_problem, value_problem

MAX_BYTES = 2 * MEGABYTE

_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_QUOTED_PATH = re.compile(r'(?m)((?:^[ -]*|[{,] *)(?:opinion|file|path|source(?=: +"[A-Za-z]:)): +)("[^"\n]*")')
_PATH_BACKSLASH = re.compile(r'(\\\\|\\U000[0-9A-Fa-f]{5}|\\u[0-9A-Fa-f]{4}|\\["/])|\\')
"""A separator, unless it is one of the escapes that a program writes."""
_COMMENT = re.compile(r"( +| *\r?\n +)#(.*)")
_REST_OF_A_SENTENCE = re.compile(r"\d.*(?:[?？]|다\.|는지|여부)")
_NUMBERED = re.compile(r" ?\d")
_SENTENCE_ENDS = tuple(".?!。？")

_AT_LINE = Text(ko="{name}, {line}행: {problem}", en="{name}, line {line}: {problem}")
_IN_FILE = Text(ko="{name}: {problem}", en="{name}: {problem}")
_ALIAS = Text(ko="*별칭은 쓸 수 없습니다. 값을 직접 적으십시오", en="write the value out; no *aliases")
_STARTS_WITH_A_SIGN = Text(
    ko="&나 !로 시작하는 값은 첫 낱말이 빠집니다. 값 전체를 따옴표로 묶으십시오",
    en="a value that starts with & or ! loses its first word. Put the whole value in quotes",
)
_CONTROL = Text(
    ko="보이지 않는 제어 문자가 있습니다. 그 줄을 다시 입력하십시오", en="holds a control character. Retype the line"
)
_CUT_AT_HASH = Text(
    ko="'#'부터는 주석으로 읽혀 '#{rest}' 부분이 빠집니다. 값의 일부라면 값 전체를 따옴표로 묶고, 주석이라면 '#' "
    "앞을 두 칸, 뒤를 한 칸 띄우십시오",
    en="'#' starts a comment, so '#{rest}' would be lost. Put the whole value in quotes or, if it is a comment, "
    "two spaces before the '#' and one after",
)

Model = TypeVar("Model", bound=BaseModel)


def load_yaml(path: Path, model: type[Model], code: str) -> Model:
    """Read `path` as a `model`. Any fault is an `InputError` with `code`."""
    return parse_yaml(read_text(path, MAX_BYTES), model, code, path)


def parse_yaml(text: str, model: type[Model], code: str, name: str | Path) -> Model:
    """Scalars stay strings until the model types them, so `no` is no boolean and `0123` keeps its zero.

    A key with no value counts as absent.
    """
    lines: dict[KeyPath, int] = {}
    text = _QUOTED_PATH.sub(_as_path, unicodedata.normalize("NFC", text))
    line: int | None
    try:
        data = _plain(_compose(text), (), lines)
        return model.model_validate({} if data is None else data)
    except _Refused as refusal:
        line, problem = refusal.line, refusal.problem
    except yaml.MarkedYAMLError as error:
        line, problem = syntax_problem(error, text)
    except yaml.reader.ReaderError as error:
        line, problem = text.count("\n", 0, error.position) + 1, _CONTROL
    except ValidationError as error:
        line, problem = value_problem(error, model, lines)
    wording = (_AT_LINE if line else _IN_FILE).format(name=name, line=line, problem=problem)
    stop = "" if wording.en.endswith("?") else "."
    raise InputError(code, Text(ko=wording.ko + stop, en=wording.en + stop))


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


class _Refused(Exception):
    """Valid YAML that the product does not take. `line` counts from 1."""

    def __init__(self, problem: Text, line: int) -> None:
        self.problem, self.line = problem, line


def _as_path(quoted: re.Match[str]) -> str:
    """Inside double quotes YAML would read the `\\r` of `evidence\\receipt.pdf` as a line break."""
    return quoted[1] + _PATH_BACKSLASH.sub(lambda found: found[1] or "/", quoted[2])


def _compose(text: str) -> yaml.Node | None:
    depth = 0
    for event in yaml.parse(text, Loader=yaml.BaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        assert event.end_mark is not None
        line, comment = event.end_mark.line + 1, _COMMENT.match(text, event.end_mark.index)
        if depth > MAX_DEPTH or isinstance(event, yaml.AliasEvent):
            raise _Refused(TOO_DEEP if depth > MAX_DEPTH else _ALIAS, line)
        if not isinstance(event, yaml.ScalarEvent):
            continue
        if not event.style and (event.anchor or (event.tag or "").startswith("!")):
            raise _Refused(_STARTS_WITH_A_SIGN, line)
        if comment and _runs_on(event, comment):
            raise _Refused(_CUT_AT_HASH.format(rest=comment[2].strip()[:30]), line)
    node: yaml.Node | None = yaml.compose(text, Loader=yaml.BaseLoader)
    return node


def _runs_on(scalar: yaml.ScalarEvent, comment: re.Match[str]) -> bool:
    """Whether what YAML takes for a comment reads as the rest of the value: `계약 #2의 효력은?`."""
    value, rest = scalar.value, comment[2].rstrip()
    if scalar.style not in ("|", ">") and _REST_OF_A_SENTENCE.fullmatch(rest):
        return True
    if scalar.style or len(comment[1]) > 1 or not rest:
        return False
    if rest[0].isdigit():
        return True
    prose = any(map(str.isalpha, value)) and (" " in value or not value.isascii())
    if not prose or (value.endswith(_SENTENCE_ENDS) and rest[0].isspace()):
        return False
    return not rest[0].isspace() or bool(_NUMBERED.match(rest)) or rest.endswith(_SENTENCE_ENDS)


def _plain(node: yaml.Node | None, place: KeyPath, lines: dict[KeyPath, int]) -> object:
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
            raise _Refused(GIVEN_TWICE.format(name=key), key_node.start_mark.line + 1)
        lines[(*place, key)] = key_node.start_mark.line + 1
        value = _plain(value_node, (*place, key), lines)
        # In {text: 1,000원} the rest of the text is a key with no value, which must not vanish.
        if value is not None or node.flow_style:
            mapping[key] = value
    return mapping
