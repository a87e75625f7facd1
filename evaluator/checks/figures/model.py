"""Figures as they stand in a text. Every span is an offset into the string that was read."""

import datetime
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from evaluator.core.types import Text


class QuantityKind(StrEnum):
    AMOUNT = "amount"
    PERIOD = "period"
    AGE = "age"
    RATE = "rate"
    NUMBER = "number"
    """A number with no unit. It matters only inside a formula."""


# Only conversions that always hold: a month is no fixed number of days.
_SMALLER_UNIT = {"year": ("month", 12), "week": ("day", 7), "hour": ("minute", 60)}


@dataclass(frozen=True, slots=True)
class Quantity:
    kind: QuantityKind
    start: int
    end: int
    text: str
    value: Fraction
    """In `unit`. A rate is a share of one: 20% is 1/5."""
    unit: str = ""
    """A currency (`KRW`), a unit of time (`year` to `minute`), `times`, or nothing."""
    step: Fraction = Fraction(1)
    """The worth of the last place written: 10,000 for `135만 원`, 0.01 for `$1.50`."""
    approximate: bool = False
    spelled: bool = False
    """Written in words, with no digit."""

    @property
    def key(self) -> tuple[QuantityKind, str, Fraction]:
        """Equal for two ways of writing one quantity: 1년 and 12개월, 100분의 50 and 5할."""
        unit, factor = _SMALLER_UNIT.get(self.unit, (self.unit, 1))
        return self.kind, unit, self.value * factor

    def like(self, value: Fraction) -> str:
        """Another value, written with this quantity's unit."""
        if self.kind is QuantityKind.RATE and not self.unit:
            return f"{_digits(value * 100)}%"
        if self.kind is not QuantityKind.AMOUNT:
            return _digits(value) + (self.text.lstrip("0123456789,.") if self.unit else "")
        if self.unit == "KRW" and self.text.endswith("원"):
            return f"{int(value):,}원"
        return f"{_SIGNS.get(self.unit, self.unit + ' ')}{_digits(value)}"


_SIGNS = {"KRW": "₩", "USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥"}


def _digits(value: Fraction) -> str:
    whole, cents = divmod(round(abs(value) * 100), 100)
    return f"{'-' if value < 0 else ''}{whole:,}{f'.{cents:02}' if cents else ''}"


@dataclass(frozen=True, slots=True)
class WrittenDate:
    """A date, of which the year or the day may be left out. 같은 해 and 같은 달 are already filled in."""

    start: int
    end: int
    text: str
    year: int | None
    month: int
    day: int | None

    @property
    def date(self) -> datetime.date | None:
        return datetime.date(self.year, self.month, self.day) if self.year and self.day else None

    def agrees_with(self, other: "WrittenDate") -> bool:
        """Whether the two can be the same day."""
        parts = ((self.year, other.year), (self.month, other.month), (self.day, other.day))
        return all(mine is None or theirs is None or mine == theirs for mine, theirs in parts)


Figure = Quantity | WrittenDate


@dataclass(frozen=True, slots=True)
class FigureFault:
    start: int
    end: int
    message: Text
    expected: str
    """The right value, as the message gives it."""
    stated: Figure
    """The figure that is wrong."""
    source: str | None = None
    """The fact that the text contradicts."""
    working: tuple[Text, ...] = ()
    slight: bool = False
    """Only the rounding is not as the text says."""


def plain(text: str) -> Text:
    """A line of figures and signs, which reads the same in both languages."""
    return Text(ko=text, en=text)
