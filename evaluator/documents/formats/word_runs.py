"""What one Word paragraph holds: text, symbols, equations, pictures, note calls, tracked changes and comments."""

import re
from collections.abc import Mapping

from evaluator.documents.blocks import Anchor, one_line
from evaluator.documents.formats.appearance import Look, picture_kind
from evaluator.documents.formats.equations import word_equation
from evaluator.documents.formats.package import Element, tag
from evaluator.documents.formats.runs import RunList
from evaluator.documents.formats.word_looks import RunLooks
from evaluator.documents.formats.word_styles import Styles, attribute
from evaluator.documents.our_comments import is_ours
from evaluator.documents.symbols import font_sign, in_symbol_font

# Deleted or moved-away text, a ruby's reading, properties, and the second copy of a shape for older readers.
UNREAD = {"del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", "Fallback"}
NOTE_KINDS = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_SIGNS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_PICTURES = {"blip", "imagedata"}
_OBJECTS = {"object", "chart", "contentPart"}
_UNITS_A_POINT = 12_700
_SIDE = re.compile(r"(?<![-\w])(width|height):\s*(\d{1,5}(?:\.\d+)?)pt")


class WordParagraph:
    def __init__(self, styles: Styles, looks: RunLooks, comments: Mapping[str | None, Element]) -> None:
        self._styles, self._looks, self._comments = styles, looks, comments
        self.runs = RunList()
        self.attached: list[Element] = []
        """Its text boxes, its diagrams and its calls of notes."""

    def gather(self, paragraph: Element) -> None:
        self._looks.next_paragraph(paragraph)
        self._gather(paragraph, paragraph, Look())

    def _gather(self, element: Element, paragraph: Element, look: Look) -> None:
        for child in element:
            name = tag(child)
            if name == "r":
                self._gather(child, paragraph, self._looks.of(child, paragraph))
            elif name == "t":
                self.runs.add(self._typed(child, paragraph), child, look)
            elif name in _SIGNS:
                self.runs.add(_SIGNS[name], child, look)
            elif name == "sym":
                self.runs.add(_symbol(child), child, look)
            elif name in ("oMath", "oMathPara"):
                self._equation(child, paragraph)
            elif name in ("ins", "moveTo", "del", "moveFrom"):
                self.runs.anchor(tracked(child, all_text(child)))
                if name not in UNREAD:
                    self._gather(child, paragraph, look)
            elif name == "commentReference":
                self._comment(child)
            elif name not in UNREAD and not self._embedded(child, look):
                self._gather(child, paragraph, look)

    def _typed(self, text: Element, paragraph: Element) -> str:
        fonts = self._styles.run_properties(next(text.iterancestors()), paragraph).get("rFonts")
        symbols = fonts is not None and attribute(fonts, "ascii") == "Symbol"
        return in_symbol_font(text.text or "") if symbols else text.text or ""

    def _equation(self, equation: Element, paragraph: Element) -> None:
        looks = {self._looks.of(run, paragraph).unseen for run in equation.iter("{*}r")}
        self.runs.add(word_equation(equation), equation, Look(looks.pop() if len(looks) == 1 else None))

    def _embedded(self, element: Element, look: Look) -> bool:
        """Take note of `element`, if it is something that is read apart from the paragraph or not at all."""
        name = tag(element)
        if name in ("txbxContent", "relIds", *NOTE_KINDS):
            if look.unseen == "hidden" or (look.unseen == "struck" and name in NOTE_KINDS):
                self.runs.add(all_text(element), None, look)
                return True
            self.attached.append(element)
            if name in NOTE_KINDS:
                self.runs.anchor(Anchor("call", text=note_key(element)))
        elif name in _OBJECTS:
            self.runs.anchor(Anchor("object"))
        elif name in _PICTURES:
            self.runs.anchor(Anchor(picture_kind(*_size(element))))
        else:
            return False
        return True

    def _comment(self, reference: Element) -> None:
        if (comment := self._comments.get(attribute(reference, "id"))) is not None:
            author, text = attribute(comment, "author") or "", one_line(all_text(comment))
            self.runs.anchor(Anchor("comment", text=text, author=author, ours=is_our_comment(comment)))


def is_our_comment(comment: Element) -> bool:
    return is_ours(attribute(comment, "author") or "", all_text(comment), attribute(comment, "initials") or "")


def note_key(call: Element) -> str:
    return f"{tag(call)} {attribute(call, 'id')}"


def tracked(change: Element, text: str) -> Anchor:
    inserted = tag(change) in ("ins", "moveTo")
    return Anchor("insertion" if inserted else "deletion", text=text, author=attribute(change, "author") or "")


def all_text(element: Element) -> str:
    """Deleted text too, with a space between paragraphs."""
    found = element.iter("{*}t", "{*}delText", "{*}p")
    return "".join(" " if tag(each) == "p" else each.text or "" for each in found)


def _symbol(symbol: Element) -> str:
    code = re.fullmatch(r"[0-9a-fA-F]{1,4}", attribute(symbol, "char") or "")
    return font_sign(attribute(symbol, "font") or "", int(code[0], 16) if code else 0)


def _size(picture: Element) -> tuple[float, float]:
    """In points, from the drawing or the older shape that holds it; 0 where it is not given."""
    for holder in picture.iterancestors():
        if (extent := holder.find("{*}extent")) is not None:
            wide, high = (side if (side := extent.get(key, "")).isdecimal() else "0" for key in ("cx", "cy"))
            return float(wide) / _UNITS_A_POINT, float(high) / _UNITS_A_POINT
        if sides := dict(_SIDE.findall(holder.get("style", ""))):
            return float(sides.get("width", 0)), float(sides.get("height", 0))
        if tag(holder) == "r":
            break
    return 0, 0
