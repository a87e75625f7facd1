"""Statutes as the Open API of law.go.kr gives them, in XML or JSON."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from evaluator.core.types import Text
from evaluator.law.article_text import split_heading, without_pictures
from evaluator.law.library.records import NOT_A_NUMBER, Edition, article_json, bad_file, listed_annex, make_edition
from evaluator.law.model import Annex

_LEVELS = ("항", "호", "목")
_NO_STATUTE = Text(
    ko="law.go.kr의 법령 응답이 아닙니다. 법령의 기본정보가 없습니다.",
    en="is not a statute from law.go.kr: it has no 법령 with 기본정보.",
)
_TOO_DEEP = Text(ko="법령이라기에는 너무 깊이 중첩되어 있습니다.", en="is nested far deeper than a statute is.")
_INVALID = Text(ko="올바른 {format}이 아닙니다({error}).", en="is not valid {format} ({error}).")
_STRAY_SUBITEMS = Text(
    ko="목이 호와 따로 적혀 있어 어느 호의 것인지 알 수 없습니다: {words}",
    en="lists 목 beside their 호, and it cannot be told which 호 they belong to: {words}",
)
# The more exact sign first.
_ANNOUNCES_SUBITEMS = (re.compile(r"다음\s?각\s?목"), re.compile(r"각\s?목"), re.compile("다음|아래"))


def read_json(text: str) -> Edition:
    try:
        return _edition(json.loads(text))
    except json.JSONDecodeError as error:
        raise bad_file(_INVALID.format(format="JSON", error=error)) from None
    except RecursionError:
        raise bad_file(_TOO_DEEP) from None


def read_xml(text: str) -> Edition:
    try:
        root = ElementTree.fromstring(text)
        return _edition({root.tag: _as_json(root)})
    except (ElementTree.ParseError, DefusedXmlException) as error:
        raise bad_file(_INVALID.format(format="XML", error=error)) from None
    except RecursionError:
        raise bad_file(_TOO_DEEP) from None


def _as_json(element: Element) -> object:
    if len(element) == 0:
        return element.text or ""
    children: dict[str, list[object]] = {}
    tags = [child.tag for child in element]
    if "목" in tags and "호" in tags[tags.index("목") :]:
        _nest_subitems(element)
    for child in element:
        children.setdefault(child.tag, []).append(_as_json(child))
    return children


def _nest_subitems(paragraph: Element) -> None:
    """Move each 목 that stands between two 호 into the one before it."""
    item = None
    for child in list(paragraph):
        if child.tag == "호":
            item = child
        elif child.tag == "목" and item is not None:
            paragraph.remove(child)
            item.append(child)


def _edition(response: object) -> Edition:
    facts = _objects(response, "법령", "기본정보")
    if not facts:
        raise bad_file(_NO_STATUTE)
    fields = {key: _text(value).strip() for key, value in facts[0].items()}
    fields |= {"제목": fields.get("법령명_한글", ""), "법령구분": fields.get("법종구분", "")}
    # The headings of chapters are 조문단위 too.
    units = (unit for unit in _objects(response, "법령", "조문", "조문단위") if _text(unit.get("조문여부")) != "전문")
    addenda = "\n".join(_text(unit.get("부칙내용")) for unit in _objects(response, "법령", "부칙", "부칙단위"))
    articles: dict[str, str] = {}
    for number, text in map(_article, units):
        articles.setdefault(number, text)
    annexes = tuple(filter(None, map(_annex, _objects(response, "법령", "별표", "별표단위"))))
    return make_edition(fields, "law.go.kr", articles, addenda, annexes=annexes)


def _annex(unit: dict[str, Any]) -> Annex | None:
    word, number, branch, title, text = (
        _text(unit.get(f"별표{key}")) for key in ("구분", "번호", "가지번호", "제목", "내용")
    )
    lines = without_pictures(text).split("\n")
    return listed_annex(word, number, branch, title, "\n".join(filter(None, map(str.rstrip, lines))))


def _article(unit: dict[str, Any]) -> tuple[str, str]:
    main, branch = (_text(unit.get(key)).strip() for key in ("조문번호", "조문가지번호"))
    if not re.fullmatch(r"\d{1,5} \d{0,5}", f"{main} {branch}"):
        raise bad_file(NOT_A_NUMBER.format(key="조문번호", value=main[:40]))
    number = f"{int(main)}의{int(branch)}" if branch.strip("0") else str(int(main))
    title, opening = split_heading(number, _text(unit.get("조문내용")))
    text = "\n".join((opening, *_lines(unit, _LEVELS)))
    return number, article_json(number, without_pictures(_text(unit.get("조문제목")) or title or ""), text)


def _lines(parent: dict[str, Any], levels: tuple[str, ...]) -> Iterator[str]:
    if "호" in levels and _objects(parent, "호") and _objects(parent, "목"):
        parent = parent | {"호": _with_subitems(_objects(parent, "호"), _objects(parent, "목")), "목": None}
    for depth, level in enumerate(levels, start=1):
        for child in _objects(parent, level):
            yield _text(child.get(f"{level}내용"))
            yield from _lines(child, levels[depth:])


def _with_subitems(items: list[dict[str, Any]], subitems: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """All the 목 of a paragraph may come in one list. Each run from 가 belongs to the next 호 that announces one."""
    runs: list[list[dict[str, Any]]] = []
    for subitem in subitems:
        if not runs or _text(subitem.get("목내용")).lstrip().startswith("가."):
            runs.append([])
        runs[-1].append(subitem)
    bare = {n: _text(item.get("호내용")) for n, item in enumerate(items) if not _objects(item, "목")}
    for owners in (*([n for n, text in bare.items() if sign.search(text)] for sign in _ANNOUNCES_SUBITEMS), list(bare)):
        if len(owners) == len(runs):
            owned = dict(zip(owners, runs, strict=True))
            return [item | {"목": owned[n]} if n in owned else item for n, item in enumerate(items)]
    raise bad_file(_STRAY_SUBITEMS.format(words=_text(subitems[0].get("목내용")).strip()[:40]))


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
