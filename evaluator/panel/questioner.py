"""Questions on the whole opinion, and choices among numbered entries.

A flag is 1 where any part of a long opinion shows it.
"""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from evaluator.core.types import Text
from evaluator.documents.model import Sentence
from evaluator.engines.answers import Choice, choice_type, flag_type
from evaluator.engines.calls import Answer
from evaluator.engines.judge import Question
from evaluator.panel.dossier import Dossier
from evaluator.panel.layout import Layout, OpinionPart, lay_out
from evaluator.panel.packing import Lines, pack
from evaluator.panel.prompts import PromptLine, Prompts, joined
from evaluator.panel.records import Pointing
from evaluator.panel.role_requests import RoleRequests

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
    reads_opinion: bool = True
    """Otherwise it sees only the client's question and its exhibits."""


@dataclass(frozen=True)
class _Page:
    """One sending of a query: its text, and the exhibits there that it may point to."""

    query: Query
    text: str
    among: tuple[int, ...] | None


class Questioner:
    def __init__(self, requests: RoleRequests, dossier: Dossier, prompts: Prompts, question: str = "") -> None:
        """`question` is the client's, for the queries that do not read the opinion."""
        self.dossier = dossier
        self.prompts = prompts
        self.language = dossier.document.language
        self.labels = prompts.labels_in(self.language)
        self._requests = requests
        self._judge = requests.judge
        self._sentences: Sequence[Sentence] = dossier.document.sentences
        self._layout: Layout | None = None
        asked = PromptLine(f"{self.labels['question']}:", question)
        self._without_opinion = Layout((OpinionPart(joined(prompts.choosing[self.language], asked), ()),), {})

    @property
    def parts(self) -> int:
        """The parts in which it has read the opinion so far; 0 if it has not."""
        return len(self._layout.passages) if self._layout else 0

    async def layout(self) -> Layout:
        if self._layout is None:
            budget = await self._judge.room() - await self._question_room()
            self._layout = await lay_out(self.dossier, self._sentences, self.prompts, budget, self._judge.count)
        return self._layout

    def restrict(self, sentences: Sequence[Sentence]) -> None:
        """From now on, read only these sentences."""
        self._sentences, self._layout = sentences, None

    async def ask(self, queries: Sequence[Query]) -> list[Pointing]:
        """An answer for each query. One that has nothing to point to is 0, and is not sent."""
        parts: dict[str, list[Pointing]] = {query.key: [] for query in queries}
        for reads in dict.fromkeys(query.reads_opinion for query in queries):
            layout = await self.layout() if reads else self._without_opinion
            alike = [query for query in queries if query.reads_opinion == reads]
            pages = [page for query in alike for page in await self._pages(query, layout)]
            # A part at a time, so that the engine still holds its prefix when the next question comes.
            for passage in layout.passages:
                answers = await self._requests.ask([self._question(page, passage) for page in pages])
                for page, answer in zip(pages, answers, strict=True):
                    parts[page.query.key].append(_pointing(answer))
        return [_merged(parts[query.key]) for query in queries]

    async def analysis_prompt(self, query: Query, answer: Pointing) -> tuple[str, str, str]:
        """The key, prefix and text that ask for the reasons of `answer`, on the part that holds its evidence."""
        layout = await self.layout()
        part = max(layout.passages, key=lambda each: len(set(answer.evidence) & set(each.numbers)))
        given = json.dumps({"evidence": answer.evidence, "flag": answer.flag}, separators=(",", ":"))
        page = (await self._pages(query, layout))[0]
        request = self.prompts.analyse[self.language].format(answer=given)
        return f"{query.key}/analysis", part.prefix, joined(page.text, request)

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

    def _question(self, page: _Page, passage: OpinionPart) -> Question[Any]:
        numbers = passage.numbers if page.among is None else page.among
        answer = choice_type(numbers, page.query.choose) if page.query.choose else flag_type(numbers)
        return Question(page.query.key, passage.prefix, page.text, answer, self.language, analyse=False)


def _pointing(answer: Answer[Any]) -> Pointing:
    if isinstance(value := answer.value, Choice):
        return Pointing(flag=1 if value.numbers else 0, evidence=value.numbers)
    assert value is not None
    return Pointing(flag=value.flag, evidence=value.evidence, probability=answer.probability, log_odds=answer.log_odds)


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
        log_odds=max((part.log_odds for part in parts if part.log_odds is not None), default=None),
    )
