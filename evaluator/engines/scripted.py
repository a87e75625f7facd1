"""Engines that answer from a script, for tests and mock canaries. They are never a fallback."""

import inspect
import json
import math
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from pydantic import BaseModel

from evaluator.engines.answers import YES_NO
from evaluator.engines.classifier import RELATIONS
from evaluator.engines.profile import Model, Profile, Sampling
from evaluator.engines.protocol import PromptTooLong, Reply, Request, Role
from evaluator.engines.provenance import ModelRecord, describe
from evaluator.engines.registry import SCRIPTED
from evaluator.engines.source import OpenModels

ScriptedReply = str | float | Mapping[str, Any] | BaseModel
Script = Callable[[Request], ScriptedReply | Awaitable[ScriptedReply]]
"""Gives the reply's text, its JSON as a mapping or a model, a whole `Reply`, or the log-odds of a `Yes`."""
ClassifierScript = Callable[[str, str], tuple[float, float, float]]
"""From a premise and a hypothesis, the probabilities of entailment, of neither and of contradiction."""

_BYTES_PER_TOKEN = 3
_CLASSIFIER = Model(repo="scripted/classifier", context_window=512)


class ScriptedEngine:
    def __init__(self, script: Script) -> None:
        self._script = script

    async def count_tokens(self, text: str) -> int:
        return _tokens(text)

    async def start(self) -> None:
        pass

    async def complete(self, request: Request) -> Reply:
        line = self._script(request)
        if inspect.isawaitable(line):
            line = await line
        if isinstance(line, Reply):
            return line
        if isinstance(line, float | int):
            text = "Yes" if line > 0 else "No"
            return Reply(text=text, prompt_tokens=_tokens(request.prompt), output_tokens=1, log_odds=(line,))
        if isinstance(line, BaseModel):
            line = line.model_dump(mode="json")
        if request.regex == YES_NO and isinstance(line, Mapping) and line.get("flag") in (0, 1):
            line = "Yes" if line["flag"] else "No"
        text = line if isinstance(line, str) else json.dumps(line, separators=(",", ":"))
        return Reply(text=text, prompt_tokens=_tokens(request.prompt), output_tokens=_tokens(text))

    async def forget(self) -> None:
        pass

    async def stop(self) -> None:
        pass


def scripted_profile(window: int, analysis_tokens: int, roles: Mapping[Role, str], *, classifier: bool) -> Profile:
    return Profile(
        name=SCRIPTED,
        engine=SCRIPTED,
        models={name: Model(repo=f"scripted/{name}", context_window=window) for name in ("script", *roles.values())},
        classifier=_CLASSIFIER if classifier else None,
        roles=dict(roles),
        sampling=Sampling(analysis_tokens=analysis_tokens),
    )


def scripted_models(
    profile: Profile, script: Script, classifier: ClassifierScript | None, *, qualified: bool
) -> OpenModels:
    records = {name: _record(model) for name, model in profile.models.items()}
    provenance = describe(profile, SCRIPTED, "", records, _record(_CLASSIFIER) if classifier else None)
    return OpenModels(
        provenance.model_copy(update={"declared_qualified": qualified}),
        {name: ScriptedEngine(script) for name in records},
        ScriptedEngine(lambda request: _classified(classifier, request)) if classifier else None,
    )


def _classified(script: ClassifierScript, request: Request) -> Mapping[str, float]:
    if _tokens(request.prompt) > _CLASSIFIER.context_window:
        raise PromptTooLong
    probabilities = script(request.prefix, request.suffix)
    return {name: math.log(max(each, 1e-9)) for name, each in zip(RELATIONS, probabilities, strict=True)}


def _record(model: Model) -> ModelRecord:
    return ModelRecord(repo=model.repo, context_window=model.context_window)


def _tokens(text: str) -> int:
    return math.ceil(len(text.encode()) / _BYTES_PER_TOKEN)
