"""Narrow questions: one flag on one passage. A check's flag and evidence follow from its passages' answers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from evaluator.core.types import Language
from evaluator.engines.answers import YesNo
from evaluator.engines.judge import Question
from evaluator.engines.probability import probability_of
from evaluator.panel.prompts import NarrowPrompts, joined
from evaluator.panel.records import Pointing
from evaluator.panel.role_requests import RoleRequests

IN_DOUBT = 1.0
"""An answer is in doubt while its log-odds are within this much of its threshold."""
_MOST_EVIDENCE = 3


@dataclass(frozen=True)
class ShownPassage:
    """What one request shows. It holds no sentence number, so its answer survives an edit elsewhere."""

    lines: str
    sentence: int | None = None
    comparison: tuple[str, str] | None = None
    """A source and the words to hold against it, where an entailment classifier is to answer."""


@dataclass(frozen=True)
class NarrowQuery:
    key: str
    question: str
    passages: tuple[ShownPassage, ...]
    threshold: float = 0.0
    """The log-odds above which a passage counts as a 1."""
    unasked: int = 0
    one_suffices: bool = False
    """A clear 1 on the first passage leaves the others unsent. A merit needs only one, and a fault shows them all."""


@dataclass(frozen=True)
class _PassageAnswer:
    passage: ShownPassage
    flag: int
    log_odds: float | None

    def margin(self, threshold: float) -> float:
        """With no log-odds, the answer counts as it was given."""
        return (math.inf if self.flag else -math.inf) if self.log_odds is None else self.log_odds - threshold


class NarrowQuestioner:
    def __init__(self, requests: RoleRequests, words: NarrowPrompts, language: Language) -> None:
        self._requests, self._words, self._language = requests, words, language
        self._nearest: dict[str, ShownPassage] = {}

    async def ask(self, queries: Sequence[NarrowQuery]) -> list[Pointing]:
        """A 1 where any passage is over the query's threshold. A query with no passage is 0, and is not sent."""
        firsts = [query.passages[:1] if query.one_suffices else query.passages for query in queries]
        answers = await self._answers(queries, firsts)
        rests = [
            query.passages[len(given) :] if given and given[0].margin(query.threshold) < IN_DOUBT else ()
            for query, given in zip(queries, answers, strict=True)
        ]
        later = await self._answers(queries, rests)
        return [self._merged(query, one + other) for query, one, other in zip(queries, answers, later, strict=True)]

    async def _answers(
        self, queries: Sequence[NarrowQuery], passages: Sequence[Sequence[ShownPassage]]
    ) -> list[list[_PassageAnswer]]:
        """For each query, the answers on its share of `passages`."""
        asked = [(query, passage) for query, own in zip(queries, passages, strict=True) for passage in own]
        answers = await self._classified(asked)
        rest = [index for index in range(len(asked)) if index not in answers]
        replies = await self._requests.ask([self._question(*asked[index]) for index in rest])
        for index, reply in zip(rest, replies, strict=True):
            assert reply.value
            answers[index] = _PassageAnswer(asked[index][1], reply.value.flag, reply.log_odds)
        in_order = (answers[index] for index in range(len(asked)))
        return [[next(in_order) for _ in own] for own in passages]

    def analysis_prompt(self, query: NarrowQuery, flag: int) -> tuple[str, str, str]:
        """The key, prefix and text that ask why, of the passage that came nearest to a 1."""
        request = self._words.explain[self._language].format(answer="Yes" if flag else "No")
        text = joined(self._nearest[query.key].lines, self._asked(query), request)
        return f"{query.key}/analysis", self._words.instructions, text

    async def _classified(self, asked: Sequence[tuple[NarrowQuery, ShownPassage]]) -> dict[int, _PassageAnswer]:
        """The classifier's answers, by position. A pair that is too long for it is left to the chat model."""
        pairs = {at: (query.key, *shown.comparison) for at, (query, shown) in enumerate(asked) if shown.comparison}
        if not (pairs and self._requests.classifier):
            return {}
        relations = zip(pairs, await self._requests.classify(list(pairs.values())), strict=True)
        odds = {at: relation.log_odds("contradiction") for at, relation in relations if relation}
        return {at: _PassageAnswer(asked[at][1], int(value > 0), value) for at, value in odds.items()}

    def _asked(self, query: NarrowQuery) -> str:
        return f"{self._words.askers[self._requests.role]}: {query.question}"

    def _question(self, query: NarrowQuery, passage: ShownPassage) -> Question[YesNo]:
        text = joined(passage.lines, self._asked(query))
        return Question(query.key, self._words.instructions, text, YesNo, self._language, analyse=False)

    def _merged(self, query: NarrowQuery, answers: Sequence[_PassageAnswer]) -> Pointing:
        if not answers:
            return Pointing(unasked=query.unasked)
        order = sorted(answers, key=lambda each: -each.margin(query.threshold))
        shown = [each.passage.sentence for each in order if each.margin(query.threshold) > 0]
        self._nearest[query.key], log_odds = order[0].passage, order[0].log_odds
        return Pointing(
            flag=1 if shown else 0,
            evidence=tuple(dict.fromkeys(number for number in shown if number))[:_MOST_EVIDENCE],
            probability=None if log_odds is None else probability_of(log_odds),
            log_odds=log_odds,
            unasked=query.unasked,
        )
