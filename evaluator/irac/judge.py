"""Judging one item: code audits its figures, and a model answers six small questions on one shared prefix."""

import asyncio
import json
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from evaluator.core.files import sha256
from evaluator.core.types import Frozen, Language, Text
from evaluator.core.yaml import load_yaml
from evaluator.engines.answers import Flag, flag_type
from evaluator.engines.judge import Answer, Judge, Question
from evaluator.irac.audit import audit
from evaluator.irac.model import CaseAnswer, FaultEvidence, FlagName, Flags, IracItem, IracVerdict, ModelView
from evaluator.irac.numbering import NumberedItem

CASE = "analysis_case"


class _IracPrompts(Frozen):
    prefix: Text
    flags: dict[FlagName, Text]
    expected: Text
    case: Text


class _Unscored(Exception):
    """The model gave no full answer."""


async def judge_item(item: IracItem, judge: Judge, *, language: Language | None = None) -> IracVerdict:
    """The model is asked in the reasoning's language, and is not told what code found. `language` is the report's."""
    passage = NumberedItem.of(item)
    language = language or passage.language
    found = [
        (slip.flag, _evidence(passage, slip.sentence, by="code", reason=slip.reason[language]))
        for slip in audit(passage)
    ]
    by_code = tuple(name for name in FlagName if name in dict(found))
    view, unscored = None, None
    try:
        view, answers = await _ask(passage, judge)
        found += _pointed_at(passage, answers)
    except _Unscored as failure:
        unscored = str(failure)
    evidence = {name: shown for name in FlagName if (shown := tuple(each for flag, each in found if flag is name))}
    return IracVerdict(
        id=item.id, language=language, by_code=by_code, evidence=evidence, by_model=view, unscored=unscored
    )


def prompts_digest() -> str:
    return sha256(_prompts().model_dump_json())


async def _ask(passage: NumberedItem, judge: Judge) -> tuple[ModelView, dict[FlagName, Answer[Flag]]]:
    language, prefix, texts = passage.language, _prefix(passage), _questions(passage)
    if not passage.sentences:
        raise _Unscored("The reasoning holds no text.")
    longest, room = max(texts.values(), key=len), await judge.room()
    if len((prefix + longest).encode()) > room and (tokens := await judge.count(prefix + longest)) > room:
        raise _Unscored(f"The item takes {tokens:,} tokens, and the model has room for {room:,}. Use a larger profile.")
    flag = flag_type(range(1, len(passage.sentences) + 1))
    try:
        async with asyncio.TaskGroup() as group:
            ask = group.create_task
            flags = {
                name: ask(judge.ask(Question(name.value, prefix, texts[name], flag, language))) for name in FlagName
            }
            case = ask(judge.ask(Question(CASE, prefix, texts[CASE], CaseAnswer, language)))
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
    answers = {name: task.result() for name, task in flags.items()}
    raised = {name.value: answer.value.flag for name, answer in answers.items() if answer.value}
    if (picked := case.result().value) is None or len(raised) < len(FlagName):
        failures = {name.value: answer.failure for name, answer in answers.items()} | {CASE: case.result().failure}
        raise _Unscored(next(f"{key}: {failure}" for key, failure in failures.items() if failure))
    probabilities = {name: answer.probability for name, answer in answers.items() if answer.probability is not None}
    view = ModelView(
        flags=Flags.model_validate(raised), analysis_case=picked.analysis_case, probabilities=probabilities
    )
    return view, answers


def _pointed_at(
    passage: NumberedItem, answers: Mapping[FlagName, Answer[Flag]]
) -> Iterator[tuple[FlagName, FaultEvidence]]:
    for name, answer in answers.items():
        if answer.value and answer.value.flag:
            for index, number in enumerate(sorted(answer.value.evidence)):
                yield name, _evidence(passage, number, by="model", reason="" if index else answer.analysis)


def _evidence(passage: NumberedItem, number: int, **source: str) -> FaultEvidence:
    return FaultEvidence.model_validate({"sentence": number, "text": passage.sentences[number - 1], **source})


def _prefix(passage: NumberedItem) -> str:
    sentences = "\n".join(f"[{number}] {_quoted(text)}" for number, text in enumerate(passage.sentences, 1))
    template = _prompts().prefix[passage.language]
    return template.format(facts=_quoted(passage.facts), rule=_quoted(passage.rule), sentences=sentences)


def _questions(passage: NumberedItem) -> dict[str, str]:
    prompts, language = _prompts(), passage.language
    texts = {name.value: text[language] for name, text in prompts.flags.items()} | {CASE: prompts.case[language]}
    if passage.expected_outcome:
        texts[FlagName.WRONG_OUTCOME] += "\n" + prompts.expected[language].format(
            outcome=_quoted(passage.expected_outcome)
        )
    return texts


def _quoted(text: str) -> str:
    """As a JSON string, a user's text cannot close its quotes or start a line of the prompt."""
    return json.dumps(text, ensure_ascii=False)


@cache
def _prompts() -> _IracPrompts:
    return load_yaml(Path(__file__).with_name("prompts.yaml"), _IracPrompts, "BAD_PROMPTS")
