"""The oracle as a program uses it: one answer, the correction loop, or a file of answers."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from pathlib import Path

from evaluator.core.errors import InputError
from evaluator.core.fields import explain
from evaluator.core.records import BadLine, read_records
from evaluator.core.types import Language, Text
from evaluator.law.source import open_library
from evaluator.oracle import messages
from evaluator.oracle.model import (
    AnswerRejected,
    Correction,
    ForcedAnswer,
    OracleItem,
    Source,
    TermMismatchException,
    Verdict,
    ViolationCode,
)
from evaluator.oracle.rules import decide, is_tampered, language_of, verdict_on
from evaluator.oracle.term_list import build_lexicon

ATTEMPTS = 3

Sources = Iterable[Source | Mapping[str, object]]
Draft = str | ForcedAnswer | Mapping[str, object]


class Oracle:
    """Holds answers to their sources. It keeps nothing between answers, so threads may share one.

    `terms` is a firm's own list: a file, or its lines. Messages are in `language`, or else in the sources'.
    """

    def __init__(
        self,
        *,
        library: str | Path | None = None,
        terms: str | Path | Iterable[str] | None = None,
        language: Language | None = None,
    ) -> None:
        self._lexicon = build_lexicon(open_library(library), terms)
        self.language = language

    def check(self, sources: Sources, answer: Draft, *, id: str | int | None = None) -> Verdict:
        return decide(_item(sources, answer, id), self._lexicon, self.language)

    def enforce(self, sources: Sources, answer: Draft) -> Verdict:
        """As `check`, but a rejection raises `AnswerRejected`: for a term, its subclass `TermMismatchException`."""
        verdict = self.check(sources, answer)
        if any(violation.code is ViolationCode.TERM_MISMATCH for violation in verdict.violations):
            raise TermMismatchException(verdict)
        if not verdict.passed:
            raise AnswerRejected(verdict)
        return verdict

    def correct(self, sources: Sources, generate: Callable[[str], Draft], *, attempts: int = ATTEMPTS) -> Correction:
        """Call `generate` until its answer passes. It is given the feedback on its last answer, or at first ""."""
        loop = _Loop(self, sources, attempts)
        while loop.result is None:
            loop.offer(generate(loop.feedback))
        return loop.result

    async def correct_async(
        self, sources: Sources, generate: Callable[[str], Awaitable[Draft]], *, attempts: int = ATTEMPTS
    ) -> Correction:
        loop = _Loop(self, sources, attempts)
        while loop.result is None:
            loop.offer(await generate(loop.feedback))
        return loop.result

    def check_file(self, path: str | Path) -> Iterator[Verdict | BadLine]:
        """A verdict for each line of a JSONL file, in order and as it is read."""
        for item in read_items(path):
            yield item if isinstance(item, BadLine) else decide(item, self._lexicon, self.language)


def read_items(path: str | Path) -> Iterator[OracleItem | BadLine]:
    """An item with no id is known by its line."""
    for record in read_records(Path(path), OracleItem):
        if isinstance(record, BadLine):
            yield record
        else:
            item = record.value
            yield item if item.id is not None else item.model_copy(update={"id": f"line {record.line}"})


def _item(sources: Sources, answer: Draft, id: str | int | None = None) -> OracleItem:
    try:
        return OracleItem.model_validate({"id": id, "sources": sources, "answer": answer})
    except ValueError as error:
        raise InputError("BAD_ITEM", Text(ko="{cause}.", en="{cause}.").format(cause=explain(error))) from None


class _Loop:
    """What the correction loop decides, apart from how its generator is called."""

    def __init__(self, oracle: Oracle, sources: Sources, attempts: int) -> None:
        if attempts < 1:
            raise InputError(
                "BAD_ATTEMPTS",
                Text(
                    ko="attempts가 {attempts}입니다. 1 이상이어야 합니다.",
                    en="attempts is {attempts}; allow one at least.",
                ).format(attempts=attempts),
            )
        self._oracle, self._attempts = oracle, attempts
        self._sources = _item(sources, "").sources
        self._rejected: list[Verdict] = []
        self.feedback = ""
        self.result: Correction | None = None

    def offer(self, draft: Draft) -> None:
        verdict, answer = self._judge(draft)
        if not verdict.passed:
            self._rejected.append(verdict)
            self.feedback, answer = verdict.feedback, None
        hopeless = all(map(is_tampered, self._sources))
        if verdict.passed or hopeless or len(self._rejected) == self._attempts:
            self.result = Correction(**dict(verdict), answer=answer, rejected=tuple(self._rejected))

    def _judge(self, draft: Draft) -> tuple[Verdict, str | ForcedAnswer | None]:
        try:
            answer = _item(self._sources, draft).answer
        except InputError as error:
            language = self._oracle.language or language_of(self._sources)
            malformed = messages.MALFORMED.violation(language, problem=error.message.rstrip("."))
            return verdict_on(None, [malformed], 0.0, language), None
        return self._oracle.check(self._sources, answer), answer
