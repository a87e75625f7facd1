"""A role's chat model, asked one small question at a time. Every reply passes through the journal."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, Protocol, TypeVar

from pydantic import BaseModel

from evaluator.core.types import Language
from evaluator.engines.answers import YES_NO, YesNo, regex_of
from evaluator.engines.calls import Answer, Call, Caller, PoolState
from evaluator.engines.controls import defuse
from evaluator.engines.journal import Journal
from evaluator.engines.prompts import prompts
from evaluator.engines.protocol import PromptTooLong, Reply, Request, Role

__all__ = ["Answer", "Call", "Judge", "Question"]

Typed = TypeVar("Typed", bound=BaseModel)


@dataclass(frozen=True)
class Question(Generic[Typed]):
    """The model reads `prefix`, which many questions share, then `text`."""

    key: str
    prefix: str
    text: str
    answer: type[Typed]
    language: Language
    analyse: bool = True


class ChatModels(PoolState, Protocol):
    """What a judge needs of its pool."""

    async def count_tokens(self, role: Role, text: str) -> int: ...

    async def complete(self, request: Request, sending: Callable[[], None]) -> Reply: ...


class Judge:
    def __init__(self, role: Role, pool: ChatModels, journal: Journal) -> None:
        self.role = role
        self._pool = pool
        self._journal = journal
        self._sampling = pool.profile.sampling
        self._caller = Caller(role, pool, journal, lambda provenance: provenance.models[role], self._send)

    async def ask(self, question: Question[Typed]) -> Answer[Typed]:
        """The typed answer, after an analysis where the profile has a budget for one."""
        key, text, analysis, calls = question.key, question.text, "", tuple[Call, ...]()
        if question.analyse and (budget := self._sampling.analysis_tokens):
            asked = f"{text}\n\n{prompts().analyse[question.language]}"
            prose = await self.write(f"{key}/analysis", question.prefix, asked, budget)
            if prose.value is None:
                return Answer(None, prose.calls, prose.failure)
            # On one line, it cannot leave the quotation that holds it.
            analysis, calls = " ".join(prose.value.split()) + ("…" if prose.truncated else ""), prose.calls
            text = f"{text}\n\n{prompts().answer[question.language].format(analysis=analysis)}"
        regex = regex_of(question.answer)

        def parse(reply: Reply) -> Typed:
            if not re.fullmatch(regex, reply.text):
                raise ValueError
            if issubclass(question.answer, YesNo):
                return question.answer.model_validate({"flag": int(reply.text == "Yes")})
            return question.answer.model_validate_json(reply.text, strict=True)

        max_tokens = 1 if regex == YES_NO else self._sampling.answer_tokens
        request = Request(self.role, key, defuse(question.prefix), defuse(text), regex, max_tokens)
        answer = await self._caller.call(request, parse)
        return replace(answer, analysis=analysis, calls=calls + answer.calls)

    async def write(self, key: str, prefix: str, text: str, max_tokens: int) -> Answer[str]:
        """Prose of at most `max_tokens`."""
        request = Request(self.role, key, defuse(prefix), defuse(text), None, max_tokens)
        return await self._caller.call(request, lambda reply: reply.text.strip())

    async def count(self, text: str) -> int:
        """The tokens that `text` takes in a prompt, by the model's own tokenizer."""
        text = defuse(text)
        id = await self._caller.id_of(text)
        async with self._pool.lock_for(self._journal, id):
            if (tokens := self._journal.count(id)) is None:
                with self._caller.live():
                    tokens = await self._pool.count_tokens(self.role, text)
                self._journal.record_count(id, tokens)
        return tokens

    async def room(self) -> int:
        """The tokens that a question's prefix and text may take together."""
        room = await self._capacity() - self._sampling.reply_tokens
        if self._sampling.analysis_tokens:
            room -= max(await self.count(prompts().answer.ko), await self.count(prompts().answer.en))
        return room

    async def _send(self, request: Request, sending: Callable[[], None]) -> Reply:
        if not await self._fits(request):
            raise PromptTooLong
        return await self._pool.complete(request, sending)

    async def _fits(self, request: Request) -> bool:
        """No token is shorter than a byte, so most prompts are settled with no count, or with the prefix's alone."""
        left = await self._capacity() - request.max_tokens
        suffix_bytes = len(request.suffix.encode())
        if len(request.prefix.encode()) + suffix_bytes <= left:
            return True
        left -= await self.count(request.prefix)
        return suffix_bytes <= left or await self.count(request.suffix) <= left

    async def _capacity(self) -> int:
        profile = self._pool.profile
        window = (await self._pool.provenance()).models[self.role].context_window
        return window - profile.models[profile.model_of(self.role)].template_tokens
