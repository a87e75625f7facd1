"""HWPML, Hangul's older XML, which is often saved under the name .hwp. It is renamed into the XML of a .hwpx."""

import re

from lxml import etree

from evaluator.documents.formats.hangul import HangulFile
from evaluator.documents.formats.package import Element, parse_xml
from evaluator.documents.refusals import MAX_XML_BYTES, Reason, Refused, hold_unpacked_to

_TAGS = {
    "P": "p",
    "TEXT": "run",
    "CHAR": "t",
    "PARALIST": "subList",
    "SECDEF": "secPr",
    "CAPTION": "caption",
    "TAB": "tab",
    "LINEBREAK": "lineBreak",
    "NBSPACE": "nbSpace",
    "FWSPACE": "fwSpace",
    "MAINTEXT": "mainText",
    "TABLE": "tbl",
    "ROW": "tr",
    "CELL": "tc",
    "FOOTNOTE": "footNote",
    "ENDNOTE": "endNote",
    "AUTONUM": "autoNum",
    "HEADER": "header",
    "FOOTER": "footer",
    "HIDDENCOMMENT": "hiddenComment",
    "DRAWTEXT": "drawText",
    "PICTURE": "pic",
    "OLE": "ole",
    "SIZE": "sz",
    "POSITION": "pos",
    "SCRIPT": "script",
    "COMPOSE": "compose",
    "CHARSHAPE": "charPr",
    "STRIKEOUT": "strikeout",
    "SUPERSCRIPT": "supscript",
    "PARASHAPE": "paraPr",
    "PARABORDER": "border",
    "BORDERFILL": "borderFill",
    "FILLBRUSH": "fillBrush",
    "WINDOWBRUSH": "winBrush",
    "NUMBERING": "numbering",
    "PARAHEAD": "paraHead",
    "STYLE": "style",
}
_ATTRIBUTES = {
    "ParaShape": "paraPrIDRef",
    "CharShape": "charPrIDRef",
    "Style": "styleIDRef",
    "NumberType": "numType",
    "BorderFill": "borderFillIDRef",
    "BorderFillId": "borderFillIDRef",
    "OutlineShape": "outlineShapeIDRef",
}
_CONSTANTS = {"NumFormat", "NumberType", "HeadingType", "Shape", "TextWrap"}
_COLOURS = {"TextColor", "ShadeColor", "FaceColor"}
_PICTURES = re.compile(r"<BINDATASTORAGE.*</BINDATASTORAGE>", re.DOTALL)


def open_hwpml(text: str) -> HangulFile:
    """`text` starts at the root element: the only entity that such files declare before it is `nbsp`."""
    data = _PICTURES.sub("", text, 1).replace("&nbsp;", " ").encode(errors="replace")
    hold_unpacked_to(MAX_XML_BYTES, len(data))
    root = parse_xml(data)
    etree.strip_tags(root, "SHAPEOBJECT", "DRAWINGOBJECT")
    for element in list(root.iter()):
        _rename(element)
    header = root.find("HEAD")
    if header is None:
        raise Refused(Reason.DAMAGED_FILE)
    return HangulFile(header, {str(index): each for index, each in enumerate(root.iterfind("BODY/SECTION"))})


def _rename(element: Element) -> None:
    given = dict(element.items())
    element.attrib.clear()
    element.tag = _TAGS.get(str(element.tag), str(element.tag))
    for key, written in given.items():
        if key in _CONSTANTS:
            written = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", written).upper()
        elif key in _COLOURS:
            written = _colour(written)
        element.set(_ATTRIBUTES.get(key, key[0].lower() + key[1:]), written)
    if element.tag == "tc":
        etree.SubElement(element, "cellAddr", dict(element.items()))
    elif element.tag == "paraPr":
        kind, scheme = element.get("headingType", "NONE"), given.get("Heading", "")
        etree.SubElement(element, "heading", type=kind, idRef=scheme, level=given.get("Level", ""))
    elif element.tag == "PARAMARGIN":
        element.tag = "margin"
        for side in ("left", "right"):
            etree.SubElement(element, side, value=element.get(side, ""))
    elif element.tag == "strikeout" and given.get("Type") == "None":
        element.set("shape", "NONE")
    elif element.tag == "compose":
        element.set("composeText", element.text or "")
    elif element.tag == "autoNum":
        element.set("num", given.get("Number", ""))
        for note in element.iterancestors("footNote", "endNote"):
            note.set("number", note.get("number") or given.get("Number", ""))


def _colour(written: str) -> str:
    """A number whose lowest byte is red. One with a fourth byte is no colour."""
    known = written.isdecimal() and len(written) < 9 and int(written) <= 0xFFFFFF
    return f"#{int(written).to_bytes(3, 'little').hex()}" if known else "none"
