"""Statutes as the Open API of law.go.kr gives them, in XML or JSON."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from evaluator.law.article_text import parse_article, split_heading
from evaluator.law.library.records import Edition, bad_file, make_edition

_LEVELS = ("항", "호", "목")
_NO_STATUTE = "is not a statute from law.go.kr: it has no 법령 with 기본정보."
_TOO_DEEP = "is nested far deeper than a statute is."


def read_json(text: str) -> Edition:
    try:
        return _edition(json.loads(text))
    except json.JSONDecodeError as error:
        raise bad_file(f"is not valid JSON ({error}).") from None
    except RecursionError:
        raise bad_file(_TOO_DEEP) from None


def read_xml(text: str) -> Edition:
    try:
        root = ElementTree.fromstring(text)
        return _edition({root.tag: _as_json(root)})
    except (ElementTree.ParseError, DefusedXmlException) as error:
        raise bad_file(f"is not valid XML ({error}).") from None
    except RecursionError:
        raise bad_file(_TOO_DEEP) from None


def _as_json(element: Element) -> object:
    if len(element) == 0:
        return element.text or ""
    children: dict[str, list[object]] = {}
    for child in element:
        children.setdefault(child.tag, []).append(_as_json(child))
    return children


def _edition(response: object) -> Edition:
    facts = _objects(response, "법령", "기본정보")
    if not facts:
        raise bad_file(_NO_STATUTE)
    fields = {key: _text(value).strip() for key, value in facts[0].items()}
    fields |= {"제목": fields.get("법령명_한글", ""), "법령구분": fields.get("법종구분", "")}
    # The headings of chapters are 조문단위 too.
    units = (unit for unit in _objects(response, "법령", "조문", "조문단위") if _text(unit.get("조문여부")) != "전문")
    addenda = "\n".join(_text(unit.get("부칙내용")) for unit in _objects(response, "법령", "부칙", "부칙단위"))
    return make_edition(fields, "law.go.kr", map(_article, units), addenda)


def _article(unit: dict[str, Any]) -> tuple[str, str]:
    main, branch = (_text(unit.get(key)).strip() for key in ("조문번호", "조문가지번호"))
    if not re.fullmatch(r"\d{1,5} \d{0,5}", f"{main} {branch}"):
        raise bad_file(f"조문번호 '{main[:40]}' is not a number.")
    number = f"{int(main)}의{int(branch)}" if branch.strip("0") else str(int(main))
    title, opening = split_heading(number, _text(unit.get("조문내용")))
    lines = "\n".join((opening, *_lines(unit, _LEVELS))).split("\n")
    article = parse_article(number, _text(unit.get("조문제목")) or title, lines)
    return number, article.model_dump_json(exclude_defaults=True)


def _lines(parent: dict[str, Any], levels: tuple[str, ...]) -> Iterator[str]:
    for depth, level in enumerate(levels, start=1):
        for child in _objects(parent, level):
            yield _text(child.get(f"{level}내용"))
            yield from _lines(child, levels[depth:])


def _objects(value: object, *path: str) -> list[dict[str, Any]]:
    """The objects at `path`. At each step the API gives a list, one object or nothing."""
    if isinstance(value, list):
        return [found for member in value for found in _objects(member, *path)]
    if not isinstance(value, dict):
        return []
    return _objects(value.get(path[0]), *path[1:]) if path else [value]


def _text(value: object) -> str:
    """Text comes as a string, as lists of lists of lines, or as an object's `content`."""
    if isinstance(value, list):
        return "\n".join(map(_text, value))
    if isinstance(value, dict):
        return _text(value.get("content"))
    # JSON can escape half a character, which no encoding holds.
    return "" if value is None else unicodedata.normalize("NFC", str(value)).encode().decode()
