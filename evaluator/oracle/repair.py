"""The oracle's correction loop on a local model, which picks sentences by number and so cannot misquote them."""

import asyncio
import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from evaluator.checks.wording.analysis import AnalysedText
from evaluator.core.progress import Progress
from evaluator.core.records import BadLine
from evaluator.core.types import Frozen, Language, Text
from evaluator.core.yaml import load_yaml
from evaluator.engines.journal import Journal
from evaluator.engines.judge import Judge, Question
from evaluator.engines.pool import ModelPool, open_models
from evaluator.engines.protocol import Role
from evaluator.oracle.guard import ATTEMPTS, Oracle, read_items
from evaluator.oracle.model import Correction, ForcedAnswer, OracleItem, Source, Verdict
from evaluator.oracle.quote import quote_with_provisos
from evaluator.oracle.rules import is_tampered, language_of

MAX_PICKS = 3
EXPLANATION_TOKENS = 256


class _RepairPrompts(Frozen):
    material: Text
    pick: Text
    explain: Text


class Pick(Frozen):
    """The sentences to quote, by number."""

    numbers: tuple[int, ...]


class _NoReply(Exception):
    """The model gave nothing to check."""


def repair_answers(
    path: str | Path,
    *,
    library: str | Path | None = None,
    terms: str | Path | Iterable[str] | None = None,
    language: Language | None = None,
    attempts: int = ATTEMPTS,
    profile: str | Path | None = None,
    server: str | None = None,
    allow_hosts: Sequence[str] = (),
    offline: bool = False,
    concurrency: int | None = None,
    progress: Progress | None = None,
) -> Iterator[Correction | BadLine]:
    """Each line of a JSONL file, in order, with an answer that passes or with none. Nothing is written to disk."""
    oracle = Oracle(library=library, terms=terms, language=language)
    pool = open_models(
        profile, server=server, allow_hosts=allow_hosts, offline=offline, concurrency=concurrency, progress=progress
    )
    return repair_on(pool, oracle, read_items(path), attempts)


def repair_on(
    pool: ModelPool, oracle: Oracle, items: Iterator[OracleItem | BadLine], attempts: int
) -> Iterator[Correction | BadLine]:
    """A few items at a time, so that results come in order and memory does not grow with the file."""

    async def one(item: OracleItem | BadLine) -> Correction | BadLine:
        return item if isinstance(item, BadLine) else await _repair(item, oracle, pool, attempts)

    async def several(some: Sequence[OracleItem | BadLine]) -> list[Correction | BadLine | BaseException]:
        return await asyncio.gather(*map(one, some), return_exceptions=True)

    with asyncio.Runner() as runner:
        try:
            while some := list(islice(items, 4 * pool.concurrency)):
                for result in runner.run(several(some)):
                    if isinstance(result, BaseException):
                        raise result
                    yield result
        finally:
            runner.run(pool.__aexit__())


async def _repair(item: OracleItem, oracle: Oracle, pool: ModelPool, attempts: int) -> Correction:
    first = oracle.check(item.sources, item.answer, id=item.id)
    if first.passed:
        return Correction(**dict(first), answer=item.answer, rejected=())
    sources = [source for source in item.sources if not is_tampered(source)]
    writer = _Writer(item, sources, first, pool.judge(Role.WRITER, Journal()))
    if not writer.offered:
        return Correction(**dict(first), answer=None, rejected=(first,))
    try:
        last = await oracle.correct_async(sources, writer.write, attempts=attempts)
    except _NoReply as error:
        return Correction(**dict(first), answer=None, rejected=(first,), failure=str(error))
    return last.model_copy(update={"id": item.id, "rejected": (first, *last.rejected)})


class _Writer:
    """The generator. The model's part is some numbers and some prose; code takes the quotation from the source."""

    def __init__(self, item: OracleItem, sources: Sequence[Source], first: Verdict, judge: Judge) -> None:
        self._judge, self._first, self._tries = judge, first, 0
        self._language = language_of(sources)
        passages = [(source, AnalysedText(source.text)) for source in sources]
        self.offered = [(source, passage, each) for source, passage in passages for each in passage.sentences]
        lines = (
            f"[{number}] {_literal(source.citation or source.id)}: {_literal(str(sentence))}"
            for number, (source, _, sentence) in enumerate(self.offered, 1)
        )
        rejected = item.answer if isinstance(item.answer, str) else dict(item.answer)
        self._prefix = (_prompts().material[self._language]).format(
            sentences="\n".join(lines), question=_literal(item.question or ""), answer=_literal(rejected)
        )

    async def write(self, feedback: str) -> ForcedAnswer:
        self._tries += 1
        source, quote = await self._pick()
        asked = _prompts().explain[self._language]
        asked = asked.format(quote=_literal(quote), feedback=_literal(feedback or self._first.feedback))
        prose = await self._judge.write(f"explanation/{self._tries}", self._prefix, asked, EXPLANATION_TOKENS)
        if not prose.value:
            raise _NoReply(prose.failure or "The model wrote no explanation.")
        return ForcedAnswer(
            explanation=_finished(prose.value) if prose.truncated else prose.value,
            legal_clause_exact_quote=f"{quote} ({source.citation})" if source.citation else quote,
            reference_doc_id=source.id,
        )

    async def _pick(self) -> tuple[Source, str]:
        """A forced answer names one source, so the first pick decides which. The journal answers a repeated request."""
        asked = _prompts().pick[self._language].format(limit=MAX_PICKS)
        question = Question("pick", self._prefix, asked, pick_type(len(self.offered)), self._language, analyse=False)
        answer = await self._judge.ask(question)
        if answer.value is None:
            raise _NoReply(answer.failure)
        picks = [self.offered[number - 1] for number in answer.value.numbers]
        source, passage, _ = picks[0]
        return source, quote_with_provisos(passage, [sentence for each, _, sentence in picks if each is source])


@lru_cache(maxsize=64)
def pick_type(count: int) -> type[Pick]:
    """A `Pick` of one sentence at least, among `count`."""
    number: Any = Literal[tuple(range(1, count + 1))]
    numbers = Annotated[tuple[number, ...], Field(min_length=1, max_length=min(MAX_PICKS, count))]
    return create_model("Pick", __base__=Pick, numbers=(numbers, ...))


def _literal(value: object) -> str:
    """On one line and in quotes, users' text cannot pass for a part of the prompt."""
    return json.dumps(value, ensure_ascii=False)


def _finished(prose: str) -> str:
    """Prose that was cut at its token limit, less the sentence that was cut."""
    sentences = AnalysedText(prose).sentences
    return prose[: sentences[-2].end] if len(sentences) > 1 else f"{prose}…"


@cache
def _prompts() -> _RepairPrompts:
    return load_yaml(Path(__file__).with_suffix(".yaml"), _RepairPrompts, "BAD_PROMPTS")
