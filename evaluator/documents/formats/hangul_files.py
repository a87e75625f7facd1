"""The three kinds of Hangul file (.hwpx, .hwp and HWPML), each opened as the XML of a .hwpx."""

import re
import struct
import zlib
from collections.abc import Iterable

from evaluator.core.types import Text
from evaluator.documents.formats.hangul import HangulFile
from evaluator.documents.formats.package import Element, Package, whole_number
from evaluator.documents.refusals import MAX_HWP_TEXT_BYTES, MAX_UNPACKED_BYTES, Reason, Refused, hold_unpacked_to

HEADER = "Contents/header.xml"
_SECTION = re.compile(r"Contents/section(\d{1,6})\.xml")
_MASTER_PAGE = re.compile(r"Contents/masterpage\d{1,6}\.xml")
_MANIFEST = "META-INF/manifest.xml"
_LOST_TEXT = ("control-gso", "control-without-record")
_PAST_LIMIT = Text(ko="압축을 푼 크기가 HWP 읽기 한도를 넘습니다", en="unpacks past the limit of the HWP reader")
_REASONS = {
    "hwp5-password": Reason.PASSWORD_PROTECTED,
    "hwp5-distribution": Reason.DISTRIBUTION_COPY,
    "hwp5-drm": Reason.DRM_PROTECTED,
    "hwp5-version-unsupported": Reason.OLD_HWP,
    "hwp5-not-hwp5": Reason.OLD_DOC,
}


def open_hwpx(package: Package) -> HangulFile:
    if _MANIFEST in package and b"encryption-data" in package.read(_MANIFEST):
        raise Refused(Reason.PASSWORD_PROTECTED)
    header, sections = package.xml(HEADER), hwpx_sections(package)
    if len(sections) < whole_number(header.get("secCnt"), 1):
        raise Refused(Reason.DAMAGED_FILE)
    return HangulFile(header, sections, [package.xml(name) for name in package.names if _MASTER_PAGE.fullmatch(name)])


def hwpx_sections(package: Package) -> dict[str, Element]:
    """By the names of their parts, in order."""
    numbered = sorted((int(section[1]), name) for name in package.names if (section := _SECTION.fullmatch(name)))
    return {name: package.xml(name) for _, name in numbered}


def hwp_as_hwpx(data: bytes) -> Package:
    from hwpx.errors import Hwp5Error
    from hwpx.hwp5.cfb import CompoundFile
    from hwpx.hwp5.package import convert, to_hwpx_bytes

    try:
        streams = CompoundFile(data)
        _hold_to_limits((path, streams.read(path)) for path in streams.stream_paths())
        converted = convert(data)
    except Hwp5Error as error:
        if error.code == "hwp5-limit-exceeded":
            raise Refused(Reason.FILE_TOO_LARGE, _PAST_LIMIT) from None
        raise Refused(_REASONS.get(error.code, Reason.DAMAGED_FILE)) from None
    except (ValueError, LookupError, OverflowError, RecursionError, struct.error):
        # Corrupt records can get past the converter's own checks.
        raise Refused(Reason.DAMAGED_FILE) from None
    if any(kind in _LOST_TEXT or kind.endswith("-damaged") for kind in converted.report.unconverted):
        raise Refused(Reason.PARTLY_UNREADABLE)
    return Package(to_hwpx_bytes(converted.files))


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
