"""The zip of XML parts that both .docx and .hwpx are."""

import io
import zipfile
import zlib
from collections.abc import Mapping
from typing import TypeAlias

from lxml import etree

from evaluator.documents.refusals import MAX_UNPACKED_BYTES, MAX_XML_BYTES, Reason, Refused, hold_unpacked_to

Element: TypeAlias = etree._Element

_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError, ValueError, OSError)
_ENCRYPTED = 1


class Package:
    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _BROKEN:
            raise Refused(Reason.DAMAGED_FILE) from None
        entries = self._zip.infolist()
        hold_unpacked_to(MAX_UNPACKED_BYTES, sum(entry.file_size for entry in entries))
        if any(entry.flag_bits & _ENCRYPTED for entry in entries):
            raise Refused(Reason.PASSWORD_PROTECTED)
        self._sizes = {entry.filename: entry.file_size for entry in entries}
        self._parsed = 0

    @property
    def names(self) -> list[str]:
        return list(self._sizes)

    def __contains__(self, name: str) -> bool:
        return name in self._sizes

    def read(self, name: str) -> bytes:
        try:
            with self._zip.open(name) as part:
                # Asking for a size keeps a part that lies about its own from unpacking further.
                return part.read(self._sizes[name] + 1)
        except _BROKEN:
            raise Refused(Reason.DAMAGED_FILE) from None

    def xml(self, name: str) -> Element:
        self._parsed += self._sizes.get(name, 0)
        hold_unpacked_to(MAX_XML_BYTES, self._parsed)
        return parse_xml(self.read(name))

    def repacked(self, changed: Mapping[str, Element]) -> bytes:
        """A copy with these parts replaced or added. A .hwpx is known by its `mimetype`, which is never compressed."""
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name in dict.fromkeys([*self.names, *changed]):
                if name in changed:
                    data = etree.tostring(changed[name], xml_declaration=True, encoding="UTF-8", standalone=True)
                else:
                    data = self.read(name)
                method = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
                archive.writestr(zipfile.ZipInfo(name), data, method)
        return packed.getvalue()


def parse_xml(data: bytes) -> Element:
    """The parser refuses nesting past 256 levels. Neither format uses a DTD, so entities are refused too."""
    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True))
    except etree.XMLSyntaxError:
        raise Refused(Reason.DAMAGED_FILE) from None
    if root.getroottree().docinfo.internalDTD is not None:
        raise Refused(Reason.DAMAGED_FILE)
    return root


def tag(element: Element) -> str:
    """Its name without the namespace, which differs between the editions of each format."""
    return str(element.tag).rpartition("}")[2]


def whole_number(text: str | None, default: int = 0) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 7 else default
