"""How the comments that this product writes into a copy are told from people's."""

import zlib

from evaluator.core.text import squeeze
from evaluator.core.types import Text

AUTHOR = Text(ko="의견서 자동 검토", en="Opinion evaluator")
_SEAL = "OE"


def seal(text: str) -> str:
    """A short checksum of a comment, kept beside it, that shows whether someone has since written in it."""
    return f"{_SEAL}{zlib.crc32(squeeze(text).encode()):08x}"


def is_ours(author: str, text: str, sealed: str) -> bool:
    """One of ours that a person has edited is theirs. Copies made before comments were sealed have only the author."""
    if sealed.startswith(_SEAL) and len(sealed) == len(seal("")):
        return sealed == seal(text)
    return author in (AUTHOR.ko, AUTHOR.en)
