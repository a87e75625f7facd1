"""What a Word paragraph takes from its style and its list: an outline level, a number, an indent."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from evaluator.documents.blocks import Block
from evaluator.documents.formats.numbering import Count, Level
from evaluator.documents.formats.package import Element, tag, whole_number

_HEADING_STYLE = re.compile(r"(?:heading|제목) ?(\d)|title|제목", re.IGNORECASE)
OFF = ("0", "false", "off")
_QUOTE_STYLE = re.compile(r"quot|인용|block ?text", re.IGNORECASE)
_BODY_LEVEL = 9
_LEAST_INSET = 9
_LONGEST_ANCESTRY = 20


def attribute(element: Element, name: str) -> str | None:
    """The attribute in the element's own namespace."""
    qualified = str(element.tag)
    return element.get(qualified[: qualified.find("}") + 1] + name)


def value(element: Element | None, *path: str) -> str | None:
    """The `w:val` of the descendant that `path` names."""
    for name in path:
        element = None if element is None else next(element.iterchildren(f"{{*}}{name}"), None)
    return None if element is None else attribute(element, "val")


def _by(root: Element | None, name: str, key: str) -> dict[str | None, Element]:
    return {} if root is None else {attribute(child, key): child for child in root.iterchildren(f"{{*}}{name}")}


def _properties(sources: Iterable[Element], kind: str) -> dict[str, Element]:
    """The children of each source's `rPr` or `pPr`. A later source overrides an earlier one."""
    return {tag(each): each for source in sources for held in source.iterchildren(f"{{*}}{kind}") for each in held}


def _own_properties(paragraph: Element) -> dict[str, Element]:
    """They come first in a paragraph. To search it for them would go through all its runs, once for each run."""
    first = next(iter(paragraph), None)
    return {tag(each): each for each in first} if first is not None and tag(first) == "pPr" else {}


def _indent(indents: Element | None, side: str, other_name: str) -> float:
    """In points. Korean Word may give it in hundredths of a character alone."""
    if indents is None:
        return 0
    twentieths = whole_number(attribute(indents, side) or attribute(indents, other_name))
    return twentieths / 20 or whole_number(attribute(indents, f"{side}Chars")) / 10


class Styles:
    def __init__(self, styles: Element | None, numbering: Element | None) -> None:
        self._styles = _by(styles, "style", "styleId")
        self._lists = _by(numbering, "num", "numId")
        self._schemes = _by(numbering, "abstractNum", "abstractNumId")
        self._levels: dict[str, tuple[str | None, dict[int, Level]]] = {}
        self._counts: dict[str | None, Count] = defaultdict(Count)
        defaults = (name for name, style in self._styles.items() if attribute(style, "default") in ("1", "true"))
        self._normal = next((name for name in defaults if attribute(self._styles[name], "type") == "paragraph"), None)
        self._defaults = [] if styles is None else styles.findall("{*}docDefaults/*")
        self._inherited: dict[tuple[str | None, ...], dict[str, Element]] = {}

    def run_properties(self, run: Element, paragraph: Element) -> dict[str, Element]:
        """Each property by its name: the run's own, else its style's, else its paragraph's style's."""
        own = _properties([run], "rPr")
        return self._inherit("rPr", value(own.get("rStyle")), self._style_of(paragraph)) | own

    def paragraph_properties(self, paragraph: Element) -> dict[str, Element]:
        return self._inherit("pPr", self._style_of(paragraph)) | _own_properties(paragraph)

    def _style_of(self, paragraph: Element) -> str | None:
        return value(_own_properties(paragraph).get("pStyle")) or self._normal

    def _inherit(self, kind: str, *names: str | None) -> dict[str, Element]:
        if (kind, *names) not in self._inherited:
            sources = [*(style for name in names for style in self.lineage(name)), *self._defaults]
            self._inherited[kind, *names] = _properties(reversed(sources), kind)
        return self._inherited[kind, *names]

    def styled(self, block: Block, paragraph: Element) -> Block:
        """`block` with its paragraph's outline level, and what sets it off from the text around it."""
        properties = self.paragraph_properties(paragraph)
        left, right = (_indent(properties.get("ind"), *names) for names in (("left", "start"), ("right", "end")))
        boxed = "pBdr" in properties and value(properties["pBdr"], "left") not in (None, "nil", "none")
        return replace(
            block,
            level=self._level(paragraph),
            quoted=any(_QUOTE_STYLE.search(value(style, "name") or "") for style in self._ancestry(paragraph)),
            inset=boxed or min(left, right) >= _LEAST_INSET,
            indent=left,
        )

    def _level(self, paragraph: Element) -> int | None:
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
        yield from self.lineage(value(paragraph, "pPr", "pStyle"))

    def lineage(self, name: str | None) -> Iterator[Element]:
        """A style, and each that it is based on."""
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
