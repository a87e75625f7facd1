"""The models' reading of one claim: a classifier reads every clause, and the chat model a doubtful one."""

import asyncio
import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from evaluator.core.types import Frozen, Language
from evaluator.core.yaml import load_yaml
from evaluator.engines.answers import YesNo
from evaluator.engines.calls import Call
from evaluator.engines.classifier import Classifier
from evaluator.engines.journal import Journal
from evaluator.engines.judge import Question
from evaluator.engines.pool import ModelPool
from evaluator.engines.protocol import Role
from evaluator.support.head import DOUBTFUL, clause_score, with_second_look
from evaluator.support.pairs import CitedPassage, ClausePair, pair_clauses
from evaluator.support.sentences import cleaned
from evaluator.support.signals import clause_signals
from evaluator.support.verdicts import ClaimScores


class SupportPrompts(Frozen):
    instruction: str
    pair: str
    bears: str
    against: str
    second_look: str


@cache
def support_prompts() -> SupportPrompts:
    return load_yaml(Path(__file__).with_name("prompts.yaml"), SupportPrompts, "BAD_PROMPTS")


class ClaimToRead(Frozen):
    claim: str
    passages: tuple[CitedPassage, ...]
    """One for each authority that shares the claim."""
    citations: tuple[str, ...] = ()
    """The texts of the citations that stand inside the claim."""
    doubted: bool = False
    """Code found that another authority fits it better."""

    @property
    def sources(self) -> str:
        return cleaned(" ".join(each.text for each in self.passages))


class _ClauseReading(NamedTuple):
    pair: ClausePair
    against: float
    entailed: float
    doubted: bool


class ClaimReader:
    def __init__(self, pool: ModelPool, journal: Journal, language: Language) -> None:
        self.calls: list[Call] = []
        self._classifier, self._judge = pool.classifier(journal), pool.judge(Role.SUPPORT, journal)
        self._language = language

    async def read(self, key: str, claim: ClaimToRead) -> list[ClaimScores]:
        """The scores of each of the claim's passages."""
        if self._classifier:
            return await self._by_clause(self._classifier, key, claim)
        return await self._as_a_whole(key, claim)

    async def _by_clause(self, classifier: Classifier, key: str, claim: ClaimToRead) -> list[ClaimScores]:
        pairs, whole = pair_clauses(claim.claim, claim.passages, claim.citations)
        asked = (self._clause(classifier, f"{key}/{n}", pair, claim) for n, pair in enumerate(pairs, start=1))
        readings = [each for each in await asyncio.gather(*asked) if each]
        if not readings:
            return [ClaimScores()] * len(claim.passages)
        worst = max(readings, key=lambda each: each.against)
        against = worst.against
        if DOUBTFUL[0] < against < DOUBTFUL[1]:
            second = await self._ask(f"{key}/second-look", worst.pair.premise, worst.pair.clause, "second_look")
            against = with_second_look(against, second)
        confirmable = whole and len(readings) == len(pairs) and not any(each.doubted for each in readings)
        supported = min(-against, *(each.entailed for each in readings)) if confirmable else None
        unsupported = -max(each.entailed for each in readings) if claim.doubted else None
        carrying = {each.pair.passage for each in readings}
        return [
            ClaimScores(
                contradicted=against if index == worst.pair.passage else None,
                unsupported=unsupported if len(claim.passages) == 1 else None,
                supported=supported if index in carrying and not claim.doubted else None,
                clause=worst.pair.clause if len(pairs) > 1 else None,
            )
            for index in range(len(claim.passages))
        ]

    async def _clause(
        self, classifier: Classifier, key: str, pair: ClausePair, claim: ClaimToRead
    ) -> _ClauseReading | None:
        answer = await classifier.classify(key, pair.premise, pair.clause)
        self.calls += answer.calls
        if answer.value is None:
            return None
        signals = clause_signals(pair.clause, pair.premise, claim.sources)
        entailed = answer.value.log_odds("entailment")
        return _ClauseReading(pair, clause_score(answer.value, signals, pair.fit), entailed, signals.rule_out_support)

    async def _as_a_whole(self, key: str, claim: ClaimToRead) -> list[ClaimScores]:
        """Two flags: each passage bears on the claim; the claim goes against them, taken together."""
        texts = [each.text for each in claim.passages]
        against, *bearings = await asyncio.gather(
            self._ask(f"{key}/against", "\n".join(dict.fromkeys(texts)), claim.claim, "against"),
            *(self._ask(f"{key}/bears/{n}", text, claim.claim, "bears") for n, text in enumerate(texts, start=1)),
        )
        closest = _closest(bearings)
        return [
            ClaimScores(
                contradicted=against if index == closest else None,
                unsupported=None if bears is None else -bears,
                supported=None if bears is None or against is None else min(bears, -against),
            )
            for index, bears in enumerate(bearings)
        ]

    async def _ask(self, key: str, passage: str, claim: str, question: str) -> float | None:
        """The log-odds of Yes. An engine that gives none is taken at its word, with no probability."""
        prompts = support_prompts()
        pair = prompts.pair.format(passage=" ".join(passage.split()), claim=" ".join(claim.split()))
        text = f"{pair}\n\n{getattr(prompts, question)}"
        answer = await self._judge.ask(Question(key, prompts.instruction, text, YesNo, self._language, analyse=False))
        self.calls += answer.calls
        if answer.value is None or answer.log_odds is not None:
            return answer.log_odds
        return math.inf if answer.value.flag else -math.inf


def _closest(bearings: Sequence[float | None]) -> int:
    return max(range(len(bearings)), key=lambda index: -math.inf if (bears := bearings[index]) is None else bears)
