"""Whether a whole law had ended by a day, and what took its place."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from evaluator.core.types import Text
from evaluator.law.model import Addendum, Law, name_key
from evaluator.law.source import LawSource

_ENDED = {
    "repeal": Text(
        ko="{law}: {until}까지 시행된 뒤 폐지된 법령입니다.", en="{law} was repealed. It applied until {until}."
    ),
    "expiry": Text(
        ko="{law}: 유효기간이 {until}까지여서 효력을 잃은 법령입니다.",
        en="{law} expired. Its own term ran until {until}.",
    ),
    "rewrite": Text(
        ko="{law}: {until}까지 시행된 뒤 전부개정되어 법령명과 조문 번호가 바뀌었습니다.",
        en="{law} applied until {until}, when it was rewritten under another name and numbered anew.",
    ),
}
_SUCCESSOR = Text(ko="{ended} 후속 법령: {successor}.", en="{ended} Its successor is {successor}.")
_MAY_BE_EXTENDED = Text(
    ko="{ended} 자료가 그 전에 끝나므로, 기간이 연장되었는지는 확인하지 못했습니다.",
    en="{ended} The library's data ends before that, so the term may have been extended.",
)
_END_OF_A_NAME = re.compile(r"(?:등?에|의|및)\s")
"""What is left where a name's start is masked: ○○에 관한 규정."""
_BEFORE_A_NAME = r"(?:^|[.)「,]|및|[과와①-⑳]|제\d+호)"
_AFTER_A_NAME = r"」?(?:\([^()]*\))?(?:$|[은는을를,]|및|[과와])"


@dataclass(frozen=True, slots=True)
class LawEnding:
    law: str
    until: date
    """Its last day."""
    cause: Literal["repeal", "expiry", "rewrite"]
    successor: str | None = None
    sure: bool = True
    """False for an expiry that lies past the library's data. Such terms are often extended at the last moment."""

    @property
    def message(self) -> Text:
        ended = _ENDED[self.cause].format(law=self.law, until=self.until)
        if not self.sure:
            return _MAY_BE_EXTENDED.format(ended=ended)
        return _SUCCESSOR.format(ended=ended, successor=self.successor) if self.successor else ended


def ending_of(name: str, day: date, source: LawSource) -> LawEnding | None:
    """None for a law that was in force on `day` under this name, and for one of which nothing is known."""
    law = source.law(name)
    if law is None:
        return _repealed_by_another(name, day, source)
    if not law.repealed_on(day):
        return _rewritten(law, name, day)
    period = next(period for period in reversed(law.periods) if period.since <= day)
    until, cause = period.until or day, period.ended_by or "repeal"
    sure = cause == "repeal" or until < (law.current_to or date.max)
    return LawEnding(law.name, until, cause, period.successor, sure)


def _rewritten(law: Law, name: str, day: date) -> LawEnding | None:
    """A law that was only renamed keeps its article numbers, and its old name misleads no one."""
    until = next((last for former, last in law.former_until.items() if name_key(former) == name_key(name)), None)
    if until is None or until >= day or name_key(name) == name_key(law.name):
        return None
    if any(act.rewrite and act.effective and until < act.effective <= day for act in law.amendments):
        return LawEnding(name, until, "rewrite", law.name)
    return None


def _repealed_by_another(name: str, day: date, source: LawSource) -> LawEnding | None:
    """Most repealed laws are in no public source, but the 부칙 of their successors name them."""
    for addendum in () if _END_OF_A_NAME.match(name) else source.repeals(name):
        effective = addendum.act.effective
        if effective and effective <= day and _repeals(addendum, name):
            return LawEnding(name, effective - timedelta(days=1), "repeal", addendum.law)
    return None


def _repeals(addendum: Addendum, name: str) -> bool:
    heading, *lines = map(name_key, addendum.text.split("\n"))
    named = re.compile(_BEFORE_A_NAME + re.escape(name_key(name)) + _AFTER_A_NAME)
    # A heading with another law's name is that of an act which amended this one in passing.
    own = not heading.startswith("부칙(")
    return own and "폐지한다" in "".join(lines) and any(named.search(line) for line in lines)
