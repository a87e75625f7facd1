"""Judging one item: code audits its figures, and a model answers six small questions."""

from collections.abc import Iterator, Mapping
from functools import partial

from evaluator.core.errors import EngineError
from evaluator.core.types import Language, Text
from evaluator.engines.profile import Profile
from evaluator.irac.audit import audit
from evaluator.irac.model import CASE, FaultEvidence, FlagName, Flags, IracItem, IracVerdict, ModelView
from evaluator.irac.narrow import narrow_queries
from evaluator.irac.numbering import NumberedItem
from evaluator.irac.prompts import irac_prompts
from evaluator.irac.whole import analysis_prompt, ask_whole
from evaluator.panel.narrow import NarrowQuestioner
from evaluator.panel.records import Pointing
from evaluator.panel.role_requests import ROLE_FAILED, RoleRequests

_NO_TEXT = Text(ko="추론에 글이 없습니다.", en="The reasoning holds no text.")


async def judge_item(
    item: IracItem,
    requests: RoleRequests,
    profile: Profile,
    thresholds: Mapping[str, float] | None = None,
    *,
    language: Language | None = None,
) -> IracVerdict:
    """The model is not told what code found. `thresholds` are by flag, and `language` is the report's."""
    numbered = NumberedItem.of(item)
    language = language or numbered.language
    found = [
        (slip.flag, _evidence(numbered, slip.sentence, by="code", reason=slip.reason[language]))
        for slip in audit(numbered)
    ]
    by_code = tuple(name for name in FlagName if name in dict(found))
    view, unscored = None, None
    try:
        answers = await _ask(numbered, requests, profile, thresholds or {})
        view, found = _view(answers), [*found, *_pointed_at(numbered, answers)]
    except EngineError as error:
        if error.code != ROLE_FAILED:
            raise
        unscored = error.wording[language]
    evidence = {name: shown for name in FlagName if (shown := tuple(each for flag, each in found if flag is name))}
    return IracVerdict(
        id=item.id, language=language, by_code=by_code, evidence=evidence, by_model=view, unscored=unscored
    )


async def _ask(
    item: NumberedItem, requests: RoleRequests, profile: Profile, thresholds: Mapping[str, float]
) -> dict[str, Pointing]:
    """By flag, each raised one with its analysis where the profile has a budget for that."""
    if not item.sentences:
        raise EngineError(ROLE_FAILED, _NO_TEXT)
    if profile.reading == "whole":
        answers = await ask_whole(item, requests)
        prompts = {name: partial(analysis_prompt, item, name) for name in FlagName}
    else:
        questioner = NarrowQuestioner(requests, irac_prompts().narrow, item.language)
        queries = {query.key: query for query in narrow_queries(item, thresholds, 2 * profile.candidates)}
        answers = dict(zip(queries, await questioner.ask(list(queries.values())), strict=True))
        prompts = {name: partial(questioner.analysis_prompt, queries[name], 1) for name in FlagName}
    raised = [name for name in FlagName if answers[name].flag and requests.analysis_tokens]
    for name, analysis in zip(raised, await requests.write([prompts[name]() for name in raised]), strict=True):
        answers[name] = answers[name].model_copy(update={"reason": analysis})
    return answers


def _view(answers: Mapping[str, Pointing]) -> ModelView:
    return ModelView(
        flags=Flags.model_validate({name.value: answers[name].flag for name in FlagName}),
        analysis_case="inference" if answers[CASE].flag else "restatement",
        probabilities={name: p for name in FlagName if (p := answers[name].probability) is not None},
        log_odds={key: each.log_odds for key, each in answers.items() if each.log_odds is not None},
        unasked={key: each.unasked for key, each in answers.items() if each.unasked},
    )


def _pointed_at(item: NumberedItem, answers: Mapping[str, Pointing]) -> Iterator[tuple[FlagName, FaultEvidence]]:
    for name in FlagName:
        for index, number in enumerate(answers[name].evidence if answers[name].flag else ()):
            yield name, _evidence(item, number, by="model", reason="" if index else answers[name].reason)


def _evidence(item: NumberedItem, number: int, **source: str) -> FaultEvidence:
    return FaultEvidence.model_validate({"sentence": number, "text": item.sentences[number - 1], **source})
