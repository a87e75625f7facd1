"""What the checks may ask about the law. A library answers, or the record of an earlier run, or nothing."""

from datetime import date
from pathlib import Path
from typing import Protocol

from evaluator.law.authority import Recheck
from evaluator.law.model import (
    UNNUMBERED,
    Addendum,
    Annex,
    Article,
    ArticleOnDate,
    ArticleRef,
    CitedTogether,
    Decision,
    Heading,
    Law,
    LibraryCoverage,
    SearchHit,
)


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

    def all_names(self) -> tuple[str, ...]:
        """The present name of every statute. Administrative rules are left out."""

    def articles(self, law: str, on: date) -> tuple[ArticleOnDate, ...]:
        """The text of every article in force on a day, in order. A record keeps all of it: prefer `search`."""

    def delegated(self, law: str, number: str, on: date) -> tuple[ArticleRef, ...]:
        """The articles of this law's decrees and rules that name this article, on a day."""

    def annexes(self, law: str, on: date | None) -> tuple[Annex, ...]:
        """The 별표 and 별지 on a day or, with None, of any version, without their text. Empty where none is known."""

    def annex(self, law: str, kind: str, number: str, on: date) -> Annex | None:
        """One of them, with its text where the source has it."""

    def addendum(self, law: str, act: str) -> Addendum | None:
        """The 부칙 of the act with this 공포번호, as last printed."""

    def repeals(self, name: str) -> tuple[Addendum, ...]:
        """The clauses of any law's 부칙 that are titled 폐지 and hold this name, which the library need not know."""

    def rulings_on(self, law: str) -> tuple[Decision, ...]:
        """The rulings whose 주문 may strike something and holds any name of this law, oldest first.

        Their only sections are 심판대상조문 and 전문, which is cut to the 주문 with its heading.
        """

    def appeals(self, number: str) -> tuple[Decision, ...]:
        """The decisions that name this number as the one below, with 판례내용 alone, cut off after the 주문."""

    def cited_by(self, number: str) -> tuple[Decision, ...]:
        """Up to 20 decisions whose 참조판례 lists this number, en banc first, then the newest. With 판시사항 alone."""

    def decisions_citing(self, law: str, number: str, on: date) -> tuple[Decision, ...]:
        """The same for an article and 참조조문, up to a day and since the law was last written whole."""

    def cited_with(self, law: str, number: str, on: date) -> tuple[CitedTogether, ...]:
        """Up to five articles that those decisions most often list beside this one."""

    def search(self, text: str, on: date, kind: str | None, law: str | None) -> tuple[SearchHit, ...]:
        """The five best matches on a day. `kind` is `statute` or `case`; `law` keeps to the articles of one law."""

    def coverage(self) -> LibraryCoverage:
        """Up to when statutes, decisions, rulings and rules are covered."""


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

    def all_names(self) -> tuple[str, ...]:
        return ()

    def articles(self, law: str, on: date) -> tuple[ArticleOnDate, ...]:
        return ()

    def delegated(self, law: str, number: str, on: date) -> tuple[ArticleRef, ...]:
        return ()

    def annexes(self, law: str, on: date | None) -> tuple[Annex, ...]:
        return ()

    def annex(self, law: str, kind: str, number: str, on: date) -> Annex | None:
        return None

    def addendum(self, law: str, act: str) -> Addendum | None:
        return None

    def repeals(self, name: str) -> tuple[Addendum, ...]:
        return ()

    def rulings_on(self, law: str) -> tuple[Decision, ...]:
        return ()

    def appeals(self, number: str) -> tuple[Decision, ...]:
        return ()

    def cited_by(self, number: str) -> tuple[Decision, ...]:
        return ()

    def decisions_citing(self, law: str, number: str, on: date) -> tuple[Decision, ...]:
        return ()

    def cited_with(self, law: str, number: str, on: date) -> tuple[CitedTogether, ...]:
        return ()

    def search(self, text: str, on: date, kind: str | None, law: str | None) -> tuple[SearchHit, ...]:
        return ()

    def coverage(self) -> LibraryCoverage:
        return LibraryCoverage()


def open_library(path: str | Path | None = None) -> LawSource:
    """The library at `path`, or the default one. An absent default is no library; one that is named is an error."""
    from evaluator.law.library.format import default_library, library_path
    from evaluator.law.library.reader import Library

    file = library_path(path)
    return NoLibrary() if path is None and file == default_library() and not file.exists() else Library(file)


def has_no_articles(law: Law, source: LawSource) -> bool:
    """Its latest text has no numbered article. An early or garbled version without any says nothing of the rest."""
    whole = source.article(law.name, UNNUMBERED)
    return bool(whole and whole.wordings and law.periods and whole.wordings[-1].until == law.periods[-1].until)
