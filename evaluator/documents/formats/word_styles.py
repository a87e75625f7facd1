"""What a Word paragraph takes from its style and its list: an outline level and a number."""

import re
from collections import defaultdict
from collections.abc import Iterator

from lxml import etree

from evaluator.documents.formats.numbering import Count, Level
from evaluator.documents.formats.package import Element, whole_number

_HEADING_STYLE = re.compile(r"(?:heading|제목) ?(\d)|title|제목", re.IGNORECASE)
_BODY_LEVEL = 9
_LONGEST_ANCESTRY = 20


def attribute(element: Element, name: str) -> str | None:
    return element.get(etree.QName(etree.QName(element).namespace, name).text)


def value(element: Element | None, *path: str) -> str | None:
    """The `w:val` of the descendant that `path` names."""
    for name in path:
        element = None if element is None else next(element.iterchildren(f"{{*}}{name}"), None)
    return None if element is None else attribute(element, "val")


def _by(root: Element | None, name: str, key: str) -> dict[str | None, Element]:
    return {} if root is None else {attribute(child, key): child for child in root.iterchildren(f"{{*}}{name}")}


class Styles:
    def __init__(self, styles: Element | None, numbering: Element | None) -> None:
        self._styles = _by(styles, "style", "styleId")
        self._lists = _by(numbering, "num", "numId")
        self._schemes = _by(numbering, "abstractNum", "abstractNumId")
        self._levels: dict[str, tuple[str | None, dict[int, Level]]] = {}
        self._counts: dict[str | None, Count] = defaultdict(Count)

    def level(self, paragraph: Element) -> int | None:
        for source in self._ancestry(paragraph):
            if heading := _HEADING_STYLE.fullmatch(value(source, "name") or ""):
                return int(heading[1] or 0)
            if (outline := value(source, "pPr", "outlineLvl")) is not None:
                return level + 1 if (level := whole_number(outline, _BODY_LEVEL)) < _BODY_LEVEL else None
        return None

    def label(self, paragraph: Element) -> str:
        """Its automatic number or bullet. Each call counts one paragraph."""
        sources = list(self._ancestry(paragraph))
        name, depth = (
            next((found for source in sources if (found := value(source, "pPr", "numPr", key))), None)
            for key in ("numId", "ilvl")
        )
        if name is None or name not in self._lists:
            return ""
        if name not in self._levels:
            self._levels[name] = self._open_list(self._lists[name])
        scheme, levels = self._levels[name]
        return self._counts[scheme].label(levels, whole_number(depth))

    def _ancestry(self, paragraph: Element) -> Iterator[Element]:
        yield paragraph
        name = value(paragraph, "pPr", "pStyle")
        for _ in range(_LONGEST_ANCESTRY):
            if name is None or name not in self._styles:
                return
            yield self._styles[name]
            name = value(self._styles[name], "basedOn")

    def _open_list(self, instance: Element) -> tuple[str | None, dict[int, Level]]:
        """Lists of one scheme share a count, unless one overrides where it starts."""
        scheme = value(instance, "abstractNumId")
        if link := value(self._schemes.get(scheme), "numStyleLink"):
            scheme = value(self._lists.get(value(self._styles.get(link), "pPr", "numPr", "numId")), "abstractNumId")
        definitions = _by(self._schemes.get(scheme), "lvl", "ilvl")
        overrides = _by(instance, "lvlOverride", "ilvl")
        for override in overrides.values():
            definitions |= _by(override, "lvl", "ilvl")
        levels = {}
        for depth, level in definitions.items():
            start = value(overrides.get(depth), "startOverride")
            if start is not None:
                self._counts[scheme].restart(whole_number(depth))
            first = whole_number(start or value(level, "start"), 1)
            levels[whole_number(depth)] = Level(value(level, "lvlText") or "", value(level, "numFmt") or "", first)
        return scheme, levels
