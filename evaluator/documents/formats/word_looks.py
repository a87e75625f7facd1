"""How a Word run looks on the page, through its styles and whatever is shaded behind it."""

from collections.abc import Iterable

from evaluator.documents.formats.appearance import BLACK, WHITE, Colour, Look, alike, colour, unseen
from evaluator.documents.formats.package import Element, tag, whole_number
from evaluator.documents.formats.word_styles import OFF, Styles, attribute, value

_HIGHLIGHTS = {"white": WHITE, "black": BLACK}
_SHAPE_FILLS = ("{*}solidFill", "{*}gradFill", "{*}blipFill", "{*}pattFill")
_PARAGRAPHS_A_PAGE = 25


class RunLooks:
    """A background of None is one whose colour is not known: a pattern, a picture, a shape's fill."""

    def __init__(self, styles: Styles, root: Element) -> None:
        self._styles = styles
        background = root.find("{*}background")
        self._page = WHITE if background is None else colour(attribute(background, "color"))
        self._over_drawing = 0

    def next_paragraph(self, paragraph: Element) -> None:
        """A drawing behind the text may lie under all that follows on its page, as on a cover."""
        self._over_drawing -= 1
        floating = (each.get("behindDoc") == "1" or "z-index:-" in each.get("style", "") for each in _floats(paragraph))
        if any(floating):
            self._over_drawing = _PARAGRAPHS_A_PAGE

    def of(self, run: Element, paragraph: Element) -> Look:
        properties = self._styles.run_properties(run, paragraph)

        def on(name: str) -> bool:
            return name in properties and value(properties[name]) not in OFF

        if on("vanish"):
            return Look("hidden")
        if "textFill" in properties and properties["textFill"].find("{*}noFill") is not None and not on("textOutline"):
            return Look("white")
        ink, half_points = colour(value(properties.get("color"))), whole_number(value(properties.get("sz")))
        paper = self._behind(properties, paragraph) if ink else None
        struck = on("strike") or on("dstrike")
        kind = unseen(ink, paper, half_points / 2 or None) or ("struck" if struck else None)
        return Look(kind, raised=value(properties.get("vertAlign")) == "superscript")

    def _behind(self, properties: dict[str, Element], paragraph: Element) -> Colour | None:
        if (highlight := value(properties.get("highlight"))) not in (None, "none"):
            return _HIGHLIGHTS.get(highlight or "")
        shades = [properties.get("shd"), self._styles.paragraph_properties(paragraph).get("shd")]
        if painted := _painted(shades):
            return painted[0]
        for holder in paragraph.iterancestors("{*}tc", "{*}txbxContent"):
            if painted := self._cell_paint(holder) if tag(holder) == "tc" else _box_paint(holder):
                return painted[0]
        return None if self._over_drawing > 0 else self._page

    def _cell_paint(self, cell: Element) -> list[Colour | None]:
        row, table = next(cell.iterancestors("{*}tr"), cell), next(cell.iterancestors("{*}tbl"), cell)
        own = (cell.find("{*}tcPr/{*}shd"), row.find("{*}tblPrEx/{*}shd"), table.find("{*}tblPr/{*}shd"))
        if painted := _painted(own):
            return painted
        # Which cells a table's style shades is not worked out, but for its first row.
        first_row = next(table.iterchildren("{*}tr"), None) is row or row.find("{*}trPr/{*}tblHeader") is not None
        shades = (
            shade
            for style in self._styles.lineage(value(table, "tblPr", "tblStyle"))
            for shade in style.iter("{*}shd")
            if first_row or all(attribute(each, "type") != "firstRow" for each in shade.iterancestors("{*}tblStylePr"))
        )
        return [None] if any(not each or not alike(each, WHITE) for each in _painted(shades)) else []


def _floats(paragraph: Element) -> Iterable[Element]:
    return paragraph.iter("{*}anchor", "{*}shape", "{*}rect")


def _painted(shades: Iterable[Element | None]) -> list[Colour | None]:
    """The colour of each shading that is not clear."""
    found: list[Colour | None] = []
    for shade in (each for each in shades if each is not None):
        pattern, fill = value(shade), colour(attribute(shade, "fill"))
        if pattern == "solid":
            found.append(colour(attribute(shade, "color")) or BLACK)
        elif pattern not in (None, "clear", "nil"):
            found.append(None)
        elif pattern != "nil" and (fill or attribute(shade, "themeFill")):
            found.append(fill)
    return found


def _box_paint(box: Element) -> list[Colour | None]:
    """A box with no fill of its own may float over any other drawing of its paragraph."""
    run = next(box.iterancestors("{*}r"), box)
    paragraph = next(run.iterancestors("{*}p"), run)
    for shape in paragraph.iter(
        "{*}spPr", "{*}fillRef", "{*}blip", "{*}imagedata", "{*}shape", "{*}rect", "{*}roundrect"
    ):
        if tag(shape) == "spPr":
            filled = any(not _is_white(fill) for fill in shape.iterchildren(*_SHAPE_FILLS))
        elif tag(shape) == "fillRef":
            filled = shape.get("idx") != "0" and not _is_white(shape)
        else:
            fill = shape.get("fillcolor", "white")
            filled = tag(shape) in ("blip", "imagedata") or not (fill.startswith("white") or colour(fill) == WHITE)
        if filled:
            return [None]
    return []


def _is_white(fill: Element) -> bool:
    plain = len(fill) == 1 and len(fill[0]) == 0
    return plain and fill[0].get("val", "").lower() in ("ffffff", "white", "lt1", "bg1")
