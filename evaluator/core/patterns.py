"""Regular expressions that cost nothing until they are used."""

import re
from typing import cast


class _PatternOnFirstUse:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> object:
        value = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, value)
        return value


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Compiled on first use: a class of Hangul takes a millisecond to compile, and an opinion needs few patterns."""
    return cast(re.Pattern[str], _PatternOnFirstUse(pattern, flags))
