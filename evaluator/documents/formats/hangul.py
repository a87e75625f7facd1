"""Hangul (.hwpx, and .hwp converted to the same XML), as it reads with every tracked change accepted."""

import re
import struct
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import count

from evaluator.documents.blocks import Block
from evaluator.documents.formats.numbering import BULLET, Count, Level
from evaluator.documents.formats.package import Element, Package, parse_xml, tag, whole_number
from evaluator.documents.formats.tables import table_blocks
from evaluator.documents.refusals import MAX_HWP_TEXT_BYTES, MAX_UNPACKED_BYTES, Reason, Refused, hold_unpacked_to

HEADER = "Contents/header.xml"
_SECTION = re.compile(r"Contents/section(\d{1,6})\.xml")
_MANIFEST = "META-INF/manifest.xml"

# Page furniture, memos, field settings, layout, and the second copy of a shape for older readers.
_UNREAD = {"header", "footer", "hiddenComment", "fieldBegin", "linesegarray", "shapeComment", "default"}
_SIGNS = {"tab": " ", "lineBreak": "\n", "nbSpace": " ", "fwSpace": " ", "hyphen": "-"}
_ATTACHED = {"tbl", "footNote", "endNote", "subList"}
_LOST_TEXT = ("control-gso", "control-without-record")
_REASONS = {
    "hwp5-password": Reason.PASSWORD_PROTECTED,
    "hwp5-distribution": Reason.DISTRIBUTION_COPY,
    "hwp5-drm": Reason.DRM_PROTECTED,
    "hwp5-version-unsupported": Reason.OLD_HWP,
    "hwp5-not-hwp5": Reason.OLD_DOC,
}


def read_hwpx_blocks(package: Package) -> list[Block]:
    if _MANIFEST in package and b"encryption-data" in package.read(_MANIFEST):
        raise Refused(Reason.PASSWORD_PROTECTED)
    return _blocks(package.names, package.xml)


def read_hwp_blocks(data: bytes) -> list[Block]:
    from hwpx.errors import Hwp5Error
    from hwpx.hwp5.cfb import CompoundFile
    from hwpx.hwp5.package import convert

    try:
        streams = CompoundFile(data)
        _hold_to_limits((path, streams.read(path)) for path in streams.stream_paths())
        converted = convert(data)
    except Hwp5Error as error:
        if error.code == "hwp5-limit-exceeded":
            raise Refused(Reason.FILE_TOO_LARGE, what="unpacks past the limit of the HWP reader") from None
        raise Refused(_REASONS.get(error.code, Reason.DAMAGED_FILE)) from None
    except (ValueError, LookupError, OverflowError, RecursionError, struct.error):
        # Corrupt records can get past the converter's own checks.
        raise Refused(Reason.DAMAGED_FILE) from None
    if any(kind in _LOST_TEXT or kind.endswith("-damaged") for kind in converted.report.unconverted):
        raise Refused(Reason.PARTLY_UNREADABLE, what="a damaged table, box or note")
    return _blocks(converted.files, lambda name: parse_xml(converted.files[name]))


def _hold_to_limits(streams: Iterable[tuple[str, bytes]]) -> None:
    """Measure before converting: the converter limits each stream, but not their sum."""
    total = text = 0
    for path, packed in streams:
        picture = path.startswith("BinData")
        try:
            size = len(zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed, MAX_UNPACKED_BYTES - total + 1))
        except zlib.error:  # It is stored as it is.
            size = len(packed)
        total, text = total + size, text + size * (not picture)
        hold_unpacked_to(MAX_UNPACKED_BYTES, total)
        hold_unpacked_to(MAX_HWP_TEXT_BYTES, text)


def _blocks(names: Iterable[str], xml: Callable[[str], Element]) -> list[Block]:
    header = xml(HEADER)
    sections = sorted((int(section[1]), name) for name in names if (section := _SECTION.fullmatch(name)))
    if len(sections) < whole_number(header.get("secCnt"), 1):
        raise Refused(Reason.DAMAGED_FILE)
    reader = _SectionReader(header)
    return [block for _, name in sections for block in reader.read(xml(name))]


class _SectionReader:
    def __init__(self, header: Element) -> None:
        self._headings = {shape.get("id"): shape.find(".//{*}heading") for shape in header.iter("{*}paraPr")}
        self._schemes = {scheme.get("id"): dict(_levels(scheme)) for scheme in header.iter("{*}numbering")}
        self._counts: dict[str | None, Count] = defaultdict(Count)
        self._outline_scheme: str | None = None
        self._tables = count(1)
        self._deleting = False

    def read(self, container: Element) -> Iterator[Block]:
        pieces: list[str] = []
        for paragraph in container.iterchildren("{*}p"):
            attached: list[Element] = []
            self._gather(paragraph, pieces, attached)
            # A deletion that runs over the paragraph's end joins it to the next.
            if (self._deleting or _ends_deleted(paragraph)) and not attached and paragraph.getnext() is not None:
                continue
            label, level = self._number(paragraph)
            if (text := "".join(pieces)).strip():
                yield Block(f"{label} {text}", level=level)
            pieces = []
            deleting, self._deleting = self._deleting, False
            for element in attached:
                yield from self._attachment(element)
            self._deleting = deleting

    def _gather(self, element: Element, pieces: list[str], attached: list[Element]) -> None:
        for child in element:
            name = tag(child)
            if name in ("deleteBegin", "deleteEnd"):
                self._deleting = name == "deleteBegin"
            elif name == "secPr":
                self._outline_scheme = child.get("outlineShapeIDRef")
            elif name in _ATTACHED:
                attached += [] if self._deleting else [child]
            elif name not in _UNREAD:
                pieces += [] if self._deleting else [_own_text(child)]
                self._gather(child, pieces, attached)
            if child.tail and not self._deleting and tag(element) == "t":
                pieces.append(child.tail)

    def _attachment(self, element: Element) -> Iterator[Block]:
        name = tag(element)
        if name == "subList":
            yield from self.read(element)
        elif name == "tbl":
            for caption in element.iterfind("{*}caption/{*}subList"):
                yield from self.read(caption)
            cells = [
                (row, column, [block for held in cell.iterchildren("{*}subList") for block in self.read(held)])
                for row, cells in enumerate(element.iterchildren("{*}tr"), 1)
                for column, cell in enumerate(cells.iterchildren("{*}tc"), 1)
            ]
            yield from table_blocks(cells, next(self._tables))
        else:
            text = " ".join(block.text for held in element.iterchildren("{*}subList") for block in self.read(held))
            yield Block(text, "footnote", note=str(whole_number(element.get("number"))), endnote=name == "endNote")

    def _number(self, paragraph: Element) -> tuple[str, int | None]:
        """Its automatic label, and its level if it is part of the outline (개요)."""
        heading = self._headings.get(paragraph.get("paraPrIDRef"))
        if heading is None or heading.get("type") == "NONE":
            return "", None
        if heading.get("type") == "BULLET":
            return BULLET, None
        outlined, depth = heading.get("type") == "OUTLINE", whole_number(heading.get("level"))
        scheme = self._outline_scheme if outlined else heading.get("idRef")
        return self._counts[scheme].label(self._schemes.get(scheme, {}), depth), depth + 1 if outlined else None


def _levels(scheme: Element) -> Iterator[tuple[int, Level]]:
    for head in scheme.iter("{*}paraHead"):
        level = whole_number(head.get("level"), 1)
        path = ".".join(f"^{above}" for above in range(1, min(level, 9) + 1))
        template = (head.text or "").replace("^n", path).replace("^N", f"{path}.")
        yield level - 1, Level(template, head.get("numFormat", ""), whole_number(head.get("start"), 1) or 1)


def _ends_deleted(paragraph: Element) -> bool:
    return any(end.get("paraend") == "1" for end in paragraph.iterfind("{*}run/{*}t/{*}deleteEnd"))


def _own_text(element: Element) -> str:
    name = tag(element)
    if name in ("t", "mainText"):
        return element.text or ""
    if name == "script":
        return f" {element.text or ''} "
    if name == "autoNum" and element.get("numType") in ("TABLE", "PICTURE", "EQUATION"):
        return element.get("num", "")
    return element.get("composeText", "") if name == "compose" else _SIGNS.get(name, "")
