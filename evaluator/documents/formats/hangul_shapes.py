"""What a Hangul paragraph or run takes from the shapes (모양) in the file's header: its number, indent and look."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from evaluator.documents.blocks import Block
from evaluator.documents.formats.appearance import WHITE, Colour, Look, colour, unseen
from evaluator.documents.formats.numbering import BULLET, Count, Level
from evaluator.documents.formats.package import Element, tag, whole_number

UNITS_A_POINT = 100
_LEAST_INSET = 9
# Hangul also writes other names, such as `3D`, for text that it does not strike out.
_STRIKES = {"SOLID", "CONTINUOUS", "DASH", "DOT", "DASH_DOT", "DASH_DOT_DOT", "LONG_DASH", "CIRCLE", "WAVE"} | {
    "DOUBLE_SLIM",
    "SLIM_THICK",
    "THICK_SLIM",
    "SLIM_THICK_SLIM",
    "DOUBLEWAVE",
}
_PARAGRAPHS_A_PAGE = 25


class HangulShapes:
    def __init__(self, header: Element) -> None:
        def by_id(name: str) -> dict[str | None, Element]:
            return {each.get("id"): each for each in header.iter(f"{{*}}{name}")}

        self._paragraphs, self._characters, self._styles = by_id("paraPr"), by_id("charPr"), by_id("style")
        self._fills = {name: _paint(each) for name, each in by_id("borderFill").items()}
        self._headings = {name: shape.find(".//{*}heading") for name, shape in self._paragraphs.items()}
        self._margins = {
            name: (_margin(each, "left"), _margin(each, "right")) for name, each in self._paragraphs.items()
        }
        self._schemes = {name: dict(_levels(scheme)) for name, scheme in by_id("numbering").items()}
        self._counts: dict[str | None, Count] = defaultdict(Count)
        self._outline_scheme: str | None = None
        self._page: list[Colour | None] = []
        self._over_drawing = 0

    def open_section(self, properties: Element) -> None:
        self._outline_scheme = properties.get("outlineShapeIDRef")
        fills = (self._fills.get(each.get("borderFillIDRef"), []) for each in properties.iter("{*}pageBorderFill"))
        self._page = next(fills, [])

    def next_paragraph(self, paragraph: Element) -> None:
        """A drawing behind the text may lie under all that follows on its page, as on a cover."""
        behind = any(each.get("textWrap") == "BEHIND_TEXT" for run in paragraph for each in run)
        self._over_drawing = _PARAGRAPHS_A_PAGE if behind else self._over_drawing - 1

    def number(self, paragraph: Element) -> tuple[str, int | None]:
        """Its automatic label, and its level if it is part of the outline (개요). Each call counts one paragraph."""
        heading = self._headings.get(paragraph.get("paraPrIDRef"))
        if heading is None or heading.get("type", "NONE") == "NONE":
            return "", None
        if heading.get("type") == "BULLET":
            return BULLET, None
        outlined, depth = heading.get("type") == "OUTLINE", whole_number(heading.get("level"))
        scheme = self._outline_scheme if outlined else heading.get("idRef")
        return self._counts[scheme].label(self._schemes.get(scheme, {}), depth), depth + 1 if outlined else None

    def styled(self, block: Block, paragraph: Element, level: int | None) -> Block:
        left, right = self._margins.get(paragraph.get("paraPrIDRef"), (0, 0))
        style = self._styles.get(paragraph.get("styleIDRef"))
        quoted = style is not None and "인용" in style.get("name", "")
        return replace(block, level=level, quoted=quoted, indent=left, inset=min(left, right) >= _LEAST_INSET)

    def look(self, run: Element, paragraph: Element) -> Look:
        shape = self._characters.get(run.get("charPrIDRef"))
        if shape is None:
            return Look()
        held = {tag(child): child for child in shape}
        percent = whole_number(held["relSz"].get("hangul"), 100) if "relSz" in held else 100
        size = whole_number(shape.get("height")) / UNITS_A_POINT * percent / 100
        outlined = any(name in held and held[name].get("type", "NONE") != "NONE" for name in ("outline", "shadow"))
        ink = None if outlined else colour(shape.get("textColor"))
        struck = "strikeout" in held and held["strikeout"].get("shape") in _STRIKES
        kind = unseen(ink, self._behind(shape, paragraph), size or None) or ("struck" if struck else None)
        return Look(kind, raised="supscript" in held)

    def _behind(self, characters: Element, paragraph: Element) -> Colour | None:
        """None where it is not known: a picture, a gradient, or whatever a text box floats over."""
        if (shade := colour(characters.get("shadeColor"))) and shade != WHITE:
            return shade
        shape = self._paragraphs.get(paragraph.get("paraPrIDRef"))
        for holder in (characters, *(() if shape is None else shape.iter("{*}border"))):
            if painted := self._fills.get(holder.get("borderFillIDRef")):
                return painted[0]
        for holder in paragraph.iterancestors("{*}tc", "{*}tbl", "{*}drawText"):
            if tag(holder) == "drawText":
                return next(iter(_paint(next(holder.iterancestors()))), None)
            # A zone (셀 영역) is shaded apart from its cells.
            if any(self._fills.get(zone.get("borderFillIDRef")) for zone in holder.iterfind("{*}cellzoneList/*")):
                return None
            if painted := self._fills.get(holder.get("borderFillIDRef")):
                return painted[0]
        return None if self._over_drawing > 0 else next(iter(self._page), WHITE)


def _paint(filled: Element) -> list[Colour | None]:
    """Empty where it is clear."""
    brushes = list(filled.iterfind("{*}fillBrush/*"))
    if any(tag(brush) != "winBrush" for brush in brushes):
        return [None]
    return [face for brush in brushes if (face := colour(brush.get("faceColor")))]


def _margin(shape: Element, side: str) -> float:
    margin = shape.find(f".//{{*}}margin/{{*}}{side}")
    return 0 if margin is None else whole_number(margin.get("value")) / UNITS_A_POINT


def _levels(scheme: Element) -> Iterator[tuple[int, Level]]:
    for head in scheme.iter("{*}paraHead"):
        level = whole_number(head.get("level"), 1)
        path = ".".join(f"^{above}" for above in range(1, min(level, 9) + 1))
        template = (head.text or "").replace("^n", path).replace("^N", f"{path}.")
        yield level - 1, Level(template, head.get("numFormat", ""), whole_number(head.get("start"), 1) or 1)
