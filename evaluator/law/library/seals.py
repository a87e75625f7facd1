"""Text as the library stores it: compressed, behind a hash of its bytes and of the place where it belongs.

SQLite keeps no checksums. With these, a changed byte or a row in the wrong place is an error, and never law.
"""

import json
from hashlib import blake2b

import zstandard

_SEAL_BYTES = 8


class BrokenSealError(ValueError):
    """Stored bytes are not those that were written."""


def digest(*parts: str | bytes) -> bytes:
    hasher = blake2b(digest_size=_SEAL_BYTES)
    for part in parts:
        hasher.update(part.encode() if isinstance(part, str) else part)
        hasher.update(b"\0")
    return hasher.digest()


def seal(text: str, *place: str) -> bytes:
    """`place` is the table and the key of the row."""
    packed = zstandard.compress(text.encode())
    return digest(*place, packed) + packed


def seal_of(sealed: bytes) -> bytes:
    """The hash, which tells one stored text from another."""
    return sealed[:_SEAL_BYTES]


def check_seal(sealed: object, *place: str) -> bytes:
    """The compressed text. Raises `BrokenSealError` unless it is what `seal` made for this place."""
    if not isinstance(sealed, bytes) or seal_of(sealed) != digest(*place, sealed[_SEAL_BYTES:]):
        raise BrokenSealError(f"altered or missing: {' '.join(map(str, place))}")
    return sealed[_SEAL_BYTES:]


def unseal(sealed: object, *place: str) -> str:
    return zstandard.decompress(check_seal(sealed, *place)).decode()


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
