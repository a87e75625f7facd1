"""The IRAC judge's questions on a whole item, for a profile that reads so: six questions on one shared prefix."""

import json
from collections.abc import Mapping

from evaluator.core.errors import EngineError
from evaluator.core.types import Text
from evaluator.engines.answers import flag_type
from evaluator.engines.judge import Question
from evaluator.irac.model import CASE, CaseAnswer, FlagName
from evaluator.irac.numbering import NumberedItem
from evaluator.irac.prompts import irac_prompts
from evaluator.panel.records import Pointing
from evaluator.panel.role_requests import ROLE_FAILED, RoleRequests

_TOO_LONG = Text(
    ko="문항이 {tokens:,}토큰인데 모델에는 {room:,}토큰만 들어갑니다. 더 큰 프로필을 쓰십시오.",
    en="The item takes {tokens:,} tokens, and the model has room for {room:,}. Use a larger profile.",
)


async def ask_whole(item: NumberedItem, requests: RoleRequests) -> dict[str, Pointing]:
    """By flag; under `CASE`, a 1 for an inference."""
    language, prefix, texts = item.language, _prefix(item), _questions(item)
    longest, room = max(texts.values(), key=len), await requests.judge.room()
    if len((prefix + longest).encode()) > room and (tokens := await requests.judge.count(prefix + longest)) > room:
        raise EngineError(ROLE_FAILED, _TOO_LONG.format(tokens=tokens, room=room))
    flag = flag_type(range(1, len(item.sentences) + 1))
    flags = await requests.ask(
        [Question(name, prefix, texts[name], flag, language, analyse=False) for name in FlagName]
    )
    [case] = await requests.ask([Question(CASE, prefix, texts[CASE], CaseAnswer, language, analyse=False)])
    answers = {
        name.value: Pointing(flag=1 if value.flag else 0, evidence=value.evidence, probability=answer.probability)
        for name, answer in zip(FlagName, flags, strict=True)
        if (value := answer.value)
    }
    return answers | {CASE: Pointing(flag=1 if case.value and case.value.analysis_case == "inference" else 0)}


def analysis_prompt(item: NumberedItem, flag: str) -> tuple[str, str, str]:
    """The key, prefix and text that ask why the flag was raised."""
    return f"{flag}/analysis", _prefix(item), f"{_questions(item)[flag]}\n{irac_prompts().analyse[item.language]}"


def _prefix(item: NumberedItem) -> str:
    sentences = "\n".join(f"[{number}] {_quoted(text)}" for number, text in enumerate(item.sentences, 1))
    template = irac_prompts().prefix[item.language]
    return template.format(facts=_quoted(item.facts), rule=_quoted(item.rule), sentences=sentences)


def _questions(item: NumberedItem) -> Mapping[str, str]:
    prompts, language = irac_prompts(), item.language
    texts = {name.value: text[language] for name, text in prompts.flags.items()} | {CASE: prompts.case[language]}
    if item.expected_outcome:
        texts[FlagName.WRONG_OUTCOME] += "\n" + prompts.expected[language].format(
            outcome=_quoted(item.expected_outcome)
        )
    return texts


def _quoted(text: str) -> str:
    """As a JSON string, a user's text cannot close its quotes or start a line of the prompt."""
    return json.dumps(text, ensure_ascii=False)
