"""Whether one string is what a slip of the finger makes of another."""

from collections.abc import Iterator
from fractions import Fraction


def is_slip(one: str, other: str) -> bool:
    """One character is changed, or two have changed places."""
    if len(one) != len(other):
        return False
    differing = [(mine, theirs) for mine, theirs in zip(one, other, strict=True) if mine != theirs]
    return len(differing) == 1 or (len(differing) == 2 and differing[0] == differing[1][::-1])


def slip_keys(text: str) -> Iterator[str]:
    """Two strings that a slip turns into each other share one of these."""
    yield "".join(sorted(text))
    yield from (f"{text[:at]}?{text[at + 1 :]}" for at in range(len(text)))


def digits_of(value: Fraction) -> str:
    return str(int(value))


def significant_digits(value: Fraction) -> int:
    return len(digits_of(value).rstrip("0"))
