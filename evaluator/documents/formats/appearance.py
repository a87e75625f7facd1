"""Whether a reader of the page would see a piece of text, or take a picture for content. Sizes are in points."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from evaluator.documents.model import HiddenKind, UnreadKind

Colour = tuple[int, int, int]
WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)

_SMALLEST_TYPE = 3.5
_LEAST_CONTRAST = 1.2
"""As WCAG reckons it, from 1 to 21. Light grey (D9D9D9) on white has 1.4."""
_LARGEST_LOGO = (200, 12_000)
"""Its width and its area."""
_THICKEST_RULE = 10
_HEX = re.compile(r"#?([0-9a-fA-F]{6}|[0-9a-fA-F]{3})(?![0-9a-fA-F])")


class Look(NamedTuple):
    """What a run's formatting does to the reading of its text."""

    unseen: HiddenKind | Literal["struck"] | None = None
    raised: bool = False


def colour(written: str | None) -> Colour | None:
    """`FFFFFF`, `#ffffff` or `#fff`. Anything else, such as `auto` or `none`, is no colour."""
    digits = _HEX.match(written or "")
    if digits is None:
        return None
    red, green, blue = bytes.fromhex(digits[1] if len(digits[1]) == 6 else "".join(each * 2 for each in digits[1]))
    return red, green, blue


def unseen(ink: Colour | None, paper: Colour | None, size: float | None) -> HiddenKind | None:
    """Why such text cannot be seen. What is not known, such as the colour of a picture behind it, hides nothing."""
    if size is not None and size < _SMALLEST_TYPE:
        return "tiny"
    return "white" if ink and paper and alike(ink, paper) else None


@lru_cache(maxsize=256)
def alike(one: Colour, other: Colour) -> bool:
    """Yellow on white has little contrast too, but its hue shows."""
    darker, lighter = sorted(_luminance(each) + 0.05 for each in (one, other))
    return lighter / darker < _LEAST_CONTRAST and max(abs(a - b) for a, b in zip(one, other, strict=True)) < 48


def _luminance(of: Colour) -> float:
    return float(sum(weight * (part / 255) ** 2.2 for weight, part in zip((0.2126, 0.7152, 0.0722), of, strict=True)))


def picture_kind(width: float, height: float) -> UnreadKind:
    """A logo, a seal or a rule is small. A picture whose size is not given (0) is not."""
    small = (width < _LARGEST_LOGO[0] and width * height < _LARGEST_LOGO[1]) or height < _THICKEST_RULE
    return "small_picture" if width and height and small else "picture"
