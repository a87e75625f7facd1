"""One role, putting its questions to its model. A flag is 1 where any part of a long opinion shows it."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from evaluator.core.errors import EngineError
from evaluator.core.progress import Progress, ProgressEvent, silent
from evaluator.core.types import Text
from evaluator.documents.model import Sentence
from evaluator.engines.answers import Choice, choice_type, flag_type
from evaluator.engines.judge import Answer, Call, Judge, Question
from evaluator.panel.dossier import Dossier
from evaluator.panel.layout import Layout, OpinionPart, lay_out
from evaluator.panel.packing import Lines, pack
from evaluator.panel.prompts import PromptLine, Prompts, joined
from evaluator.panel.records import Pointing

# The share of the context window that is kept for a question and its exhibits, and the most that one needs.
_QUESTION_SHARE = 1 / 5
_QUESTION_TOKENS = 6_000
_LEAST_PAGE_TOKENS = 128


@dataclass(frozen=True)
class Query:
    key: str
    question: Text
    subject: str | None = None
    sources: tuple[str, ...] = ()
    """What it needs to see: shown with the question, unless the prefix has it."""
    lead: Lines = ()
    """A few short lines, repeated with every page of the exhibits."""
    exhibits: Lines = ()
    among: Collection[int] | None = None
    """The exhibits that it may point to. Without them it points to sentences."""
    choose: int = 0
    """Ask for up to this many of `among`, and no flag."""


@dataclass(frozen=True)
class _Page:
    """One sending of a query: its text, and the exhibits there that it may point to."""

    query: Query
    text: str
    among: tuple[int, ...] | None


class Questioner:
    def __init__(
        self, judge: Judge, dossier: Dossier, prompts: Prompts, progress: Progress = silent, *, in_order: bool = False
    ) -> None:
        """With `in_order` each request waits for the last, so that an engine does the same arithmetic every time."""
        self.dossier = dossier
        self.prompts = prompts
        self.language = dossier.document.language
        self.labels = prompts.labels_in(self.language)
        self.calls: list[Call] = []
        self._judge = judge
        self._progress = progress
        self._sentences: Sequence[Sentence] = dossier.document.sentences
        self._layout: Layout | None = None
        self._turn = asyncio.Lock() if in_order else nullcontext()
        self._asked = self._answered = 0

    async def layout(self) -> Layout:
        if self._layout is None:
            budget = await self._judge.room() - await self._question_room()
            self._layout = await lay_out(self.dossier, self._sentences, self.prompts, budget, self._judge.count)
        return self._layout

    def narrow(self, sentences: Sequence[Sentence]) -> None:
        """From now on, read only these sentences."""
        self._sentences, self._layout = sentences, None

    async def ask(self, queries: Sequence[Query]) -> list[Pointing]:
        """An answer for each query. One that has nothing to point to is 0, and is not sent."""
        layout = await self.layout()
        pages = [page for query in queries for page in await self._pages(query, layout)]
        self._asked += len(pages) * len(layout.passages)
        parts: dict[str, list[Pointing]] = {query.key: [] for query in queries}
        # A passage at a time, so that the engine still holds its prefix when the next question comes.
        for passage in layout.passages:
            outcomes = await asyncio.gather(*(self._send(page, passage) for page in pages), return_exceptions=True)
            self.calls += [call for each in outcomes if isinstance(each, Answer) for call in each.calls]
            for page, outcome in zip(pages, outcomes, strict=True):
                parts[page.query.key].append(self._pointing(page.query, outcome))
        return [_merged(parts[query.key]) for query in queries]

    async def _question_room(self) -> int:
        return min(int(await self._judge.room() * _QUESTION_SHARE), _QUESTION_TOKENS)

    async def _pages(self, query: Query, layout: Layout) -> list[_Page]:
        exhibits = (*(line for name in query.sources for line in layout.left_out.get(name, ())), *query.exhibits)
        pages: list[Lines] = [exhibits]
        if exhibits:
            room = await self._question_room() - await self._judge.count(self._text(query, (), partial=True))
            pages = await pack([exhibits], max(room, _LEAST_PAGE_TOKENS), self._judge.count, overlap=False)
        sendings = [_Page(query, self._text(query, page, len(pages) > 1), _offered(query, page)) for page in pages]
        return [page for page in sendings if page.among != ()]

    def _text(self, query: Query, exhibits: Lines, partial: bool) -> str:
        """What is the same for several roles or questions comes first, and is computed once."""
        prompts, language = self.prompts, self.language
        return joined(
            bool(query.lead or exhibits or partial) and prompts.headings["exhibits"][language],
            *query.lead,
            partial and prompts.part_of_exhibits[language],
            *exhibits,
            prompts.headings["question"][language],
            query.subject and PromptLine(f"{self.labels['subject']}:", query.subject),
            query.question[language],
            query.among is not None and prompts.formats["choice" if query.choose else "entries"][language],
            prompts.roles[self._judge.role][language],
        )

    async def _send(self, page: _Page, passage: OpinionPart) -> Answer[Any]:
        numbers = passage.numbers if page.among is None else page.among
        answer = choice_type(numbers, page.query.choose) if page.query.choose else flag_type(numbers)
        self._progress(ProgressEvent(self._judge.role, self._judge.role.label, self._answered, self._asked))
        async with self._turn:
            reply = await self._judge.ask(Question(page.query.key, passage.prefix, page.text, answer, self.language))
        self._answered += 1
        self._progress(ProgressEvent(self._judge.role, self._judge.role.label, self._answered, self._asked))
        return reply

    def _pointing(self, query: Query, answer: Answer[Any] | BaseException) -> Pointing:
        if isinstance(answer, BaseException):
            raise answer
        if answer.value is None:
            raise EngineError(
                "ROLE_FAILED", f"{self._judge.role} gave no usable answer to {query.key}. {answer.failure}"
            )
        if isinstance(answer.value, Choice):
            return Pointing(
                flag=1 if answer.value.numbers else 0, evidence=answer.value.numbers, reason=answer.analysis
            )
        flag = answer.value
        return Pointing(flag=flag.flag, evidence=flag.evidence, probability=answer.probability, reason=answer.analysis)


def _offered(query: Query, page: Lines) -> tuple[int, ...] | None:
    if query.among is None:
        return None
    return tuple(line.number for line in page if line.number is not None and line.number in query.among)


def _merged(parts: Sequence[Pointing]) -> Pointing:
    """Only a 1 keeps its evidence: what a 0 points to shows nothing."""
    shown = [part for part in parts if part.flag]
    return Pointing(
        flag=1 if shown else 0,
        evidence=tuple(sorted({number for part in shown for number in part.evidence})),
        probability=max((part.probability for part in parts if part.probability is not None), default=None),
        reason=next((part.reason for part in shown or parts), ""),
    )
