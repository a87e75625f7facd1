"""One role's requests to its models: sent, counted for the progress bar, and kept for the telemetry."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any, TypeVar

from pydantic import BaseModel

from evaluator.core.errors import EngineError
from evaluator.core.progress import Progress, ProgressEvent, silent
from evaluator.core.types import Text
from evaluator.engines.calls import Answer, Call
from evaluator.engines.classifier import Entailment
from evaluator.engines.journal import Journal
from evaluator.engines.judge import Question
from evaluator.engines.pool import ModelPool
from evaluator.engines.protocol import Role

Typed = TypeVar("Typed", bound=BaseModel)

ROLE_FAILED = "ROLE_FAILED"
_FAILED = Text(
    ko="{role}: '{key}' 질문에 쓸 수 있는 답을 받지 못했습니다. {failure}",
    en="{name} gave no usable answer to {key}. {failure}",
)


class RoleRequests:
    def __init__(
        self, role: Role, pool: ModelPool, journal: Journal, progress: Progress = silent, *, measuring: bool = False
    ) -> None:
        """When `measuring`, it answers on every passage, so that any threshold can be fitted, and writes nothing."""
        self.role = role
        self.judge = pool.judge(role, journal)
        self.classifier = pool.classifier(journal)
        self.analysis_tokens = 0 if measuring else pool.profile.sampling.analysis_tokens
        self.measuring = measuring
        self.calls: list[Call] = []
        self._progress = progress
        # One at a time, each request waits for the last, so that an engine does the same arithmetic every time.
        self._turn = asyncio.Lock() if pool.concurrency == 1 else nullcontext()
        self._asked = self._answered = 0

    async def ask(self, questions: Sequence[Question[Typed]]) -> list[Answer[Typed]]:
        """Every answer has a value. A question that gets none raises `EngineError`, once the others are in."""
        answers = await self._gather([partial(self.judge.ask, question) for question in questions])
        return self._usable([question.key for question in questions], answers)

    async def write(self, prompts: Sequence[tuple[str, str, str]]) -> list[str]:
        """A short analysis, on one line, for each key, prefix and text."""
        answers = await self._gather([partial(self.judge.write, *each, self.analysis_tokens) for each in prompts])
        usable = self._usable([key for key, _, _ in prompts], answers)
        return [" ".join(each.value.split()) + "…" * each.truncated for each in usable if each.value is not None]

    async def classify(self, pairs: Sequence[tuple[str, str, str]]) -> list[Entailment | None]:
        """For each key, premise and hypothesis. `None` where the classifier could not read the pair."""
        assert self.classifier
        return [each.value for each in await self._gather([partial(self.classifier.classify, *p) for p in pairs])]

    async def _gather(self, sendings: Sequence[Callable[[], Awaitable[Answer[Any]]]]) -> list[Answer[Any]]:
        async def send(sending: Callable[[], Awaitable[Answer[Any]]]) -> Answer[Any]:
            async with self._turn:
                answer = await sending()
            self._answered += 1
            self._report()
            return answer

        if sendings:
            self._asked += len(sendings)
            self._report()
        outcomes = await asyncio.gather(*map(send, sendings), return_exceptions=True)
        answers = [each for each in outcomes if isinstance(each, Answer)]
        self.calls += [call for answer in answers for call in answer.calls]
        for outcome in outcomes:
            if isinstance(outcome, BaseException):
                raise outcome
        return answers

    def _usable(self, keys: Sequence[str], answers: list[Answer[Any]]) -> list[Answer[Any]]:
        for key, answer in zip(keys, answers, strict=True):
            if answer.value is None:
                wording = _FAILED.format(role=self.role.label, name=self.role, key=key, failure=answer.failure)
                raise EngineError(ROLE_FAILED, wording)
        return answers

    def _report(self) -> None:
        self._progress(ProgressEvent(self.role, self.role.label, self._answered, self._asked))
