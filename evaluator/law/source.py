"""What the checks may ask about the law. A library answers, or the record of an earlier run, or nothing."""

from datetime import date
from pathlib import Path
from typing import Protocol

from evaluator.law.authority import Recheck
from evaluator.law.model import Article, Decision, Heading, Law


class LawSource(Protocol):
    """Read-only. Arguments are plain and answers frozen, so that every look-up can be recorded and replayed."""

    def is_empty(self) -> bool:
        """Whether there is no library at all."""

    def law_names(self, text: str) -> tuple[str, ...]:
        """The known names, present and former, that occur in `text` however it spaces them."""

    def law(self, name: str) -> Law | None:
        """By a present or former name, however spaced."""

    def article(self, law: str, number: str) -> Article | None:
        """Every wording that an article has had. `number` is `390` or `3의2`. None where no version has it."""

    def headings(self, law: str, on: date) -> tuple[Heading, ...]:
        """The articles in force on a day, in order."""

    def neighbours(self, law: str, number: str, on: date) -> tuple[Heading, ...]:
        """Up to three articles in force on each side of this one, in order."""

    def terms(self, law: str | None) -> tuple[str, ...]:
        """The article titles and defined terms of one law or, with None, of all."""

    def decisions(self, number: str) -> tuple[Decision, ...]:
        """Those of any court that bear a number such as `2009다24842`, alone or merged with others."""

    def similar_decisions(self, number: str, decided: date | None) -> tuple[Decision, ...]:
        """Up to three that a mistyped number may have meant, the likeliest first, without their text."""

    def rechecks(self, authority: str) -> tuple[Recheck, ...]:
        """Persons' recorded checks of `민법 제390조` or `대법원 2009다24842`."""

    def copies(self, law: str, number: str, on: date) -> tuple[str, ...]:
        """The separately obtained copies that agree with an article's text on a day, each in words."""


class NoLibrary:
    """Knows nothing, so that every citation is parsed and left unverified."""

    def is_empty(self) -> bool:
        return True

    def law_names(self, text: str) -> tuple[str, ...]:
        return ()

    def law(self, name: str) -> Law | None:
        return None

    def article(self, law: str, number: str) -> Article | None:
        return None

    def headings(self, law: str, on: date) -> tuple[Heading, ...]:
        return ()

    def neighbours(self, law: str, number: str, on: date) -> tuple[Heading, ...]:
        return ()

    def terms(self, law: str | None) -> tuple[str, ...]:
        return ()

    def decisions(self, number: str) -> tuple[Decision, ...]:
        return ()

    def similar_decisions(self, number: str, decided: date | None) -> tuple[Decision, ...]:
        return ()

    def rechecks(self, authority: str) -> tuple[Recheck, ...]:
        return ()

    def copies(self, law: str, number: str, on: date) -> tuple[str, ...]:
        return ()


def open_library(path: str | Path | None = None) -> LawSource:
    """The library at `path`, or the default one. An absent default is no library; one that is named is an error."""
    from evaluator.law.library.format import default_library, library_path
    from evaluator.law.library.reader import Library

    file = library_path(path)
    return NoLibrary() if path is None and file == default_library() and not file.exists() else Library(file)
