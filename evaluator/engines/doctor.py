"""`doctor`: whether this machine can run a profile, and how to mend what it cannot."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from evaluator.core.errors import EngineError, EvaluatorError
from evaluator.core.progress import Progress, silent
from evaluator.core.types import Frozen, Text
from evaluator.engines.diagnostic import Diagnostic
from evaluator.engines.fitness import check_disk
from evaluator.engines.pool import open_models
from evaluator.engines.profile import Model, Profile, load_profile
from evaluator.engines.protocol import Request, RequestFailed, Role
from evaluator.engines.registry import CLASSIFIER_ENGINE, engine_kind
from evaluator.engines.vllm.process import require_vocabulary
from evaluator.engines.weights.store import inspect
from evaluator.law.source import open_library

_MATCHES = Text(ko="{repo} 가중치가 잠금 파일과 일치합니다.", en="{repo} matches its lock.")
_SERVES = Text(
    ko="vLLM {version} 서버가 {repo} 모델({window:,} 토큰)을 제공하며, 답변 문법을 지킵니다.",
    en="vLLM {version} serves {repo} ({window:,} tokens) under a grammar.",
)
_NO_PROSE = Text(ko="서버가 답하지 못합니다({cause}) 서버의 로그를 확인하십시오.", en="{cause} See the server's log.")
_UNVERIFIED = Text(
    ko="가중치를 검증하지 못해 Gold를 받을 수 없습니다. `evaluator models serve`로 서버를 시작하십시오.",
    en="Unverified, so no run gets Gold. Start the server with `evaluator models serve`.",
)
_LIBRARY_OPENS = Text(
    ko="정상적으로 열립니다. 언제까지의 자료인지는 `evaluator library status`로 확인하십시오.",
    en="It opens. `evaluator library status` says how current it is.",
)
_NO_LIBRARY = Text(
    ko="라이브러리가 없어 인용을 확인하지 못합니다. `evaluator library import`를 실행하십시오.",
    en="There is none, so citations stay unverified. Run `evaluator library import`.",
)


class Diagnosis(Frozen):
    profile: str
    ready: bool
    checks: tuple[Diagnostic, ...]


def doctor(
    profile: str | Path | Profile | None = None,
    *,
    server: str | None = None,
    allow_hosts: Sequence[str] = (),
    library: str | Path | None = None,
    progress: Progress = silent,
) -> Diagnosis:
    """Nothing is fetched and no model is loaded. With `server`, that is checked in place of the chat models."""
    chosen = load_profile(profile)
    engines = dict.fromkeys([*([] if server else [chosen.engine]), *([CLASSIFIER_ENGINE] if chosen.classifier else [])])
    checks = (
        *map(_engine, engines),
        *(asyncio.run(_server(chosen, server, allow_hosts)) if server else engine_kind(chosen.engine).diagnose(chosen)),
        *_weights_and_disk(filter(None, [chosen.classifier]) if server else chosen.every_model.values(), progress),
        _library(library),
    )
    return Diagnosis(profile=chosen.name, ready=all(check.status != "failed" for check in checks), checks=checks)


def _engine(name: str) -> Diagnostic:
    try:
        installed = f"{name} {engine_kind(name).version()}"
    except EngineError as error:
        return Diagnostic.of("engine", "failed", error.wording)
    return Diagnostic.of("engine", "ok", Text(ko=installed, en=installed))


def _weights_and_disk(models: Iterable[Model], progress: Progress) -> Iterator[Diagnostic]:
    to_fetch = []
    for model in models:
        yield (check := _weights(model, progress))
        if check.status == "failed":
            to_fetch.append(model)
    yield from check_disk(to_fetch)


def _weights(model: Model, progress: Progress) -> Diagnostic:
    try:
        weights = inspect(model, progress)
        if weights.fault:
            return Diagnostic.of("weights", "failed", weights.fault)
        if weights.folder:
            require_vocabulary(weights.folder)
    except EvaluatorError as error:
        return Diagnostic.of("weights", "failed", error.wording)
    return Diagnostic.of("weights", "ok", _MATCHES.format(repo=model.repo))


async def _server(profile: Profile, server: str, allow_hosts: Sequence[str]) -> list[Diagnostic]:
    chat_only = profile.model_copy(update={"classifier": None})
    async with open_models(chat_only, server=server, allow_hosts=allow_hosts) as pool:
        try:
            provenance = await pool.provenance()
            await pool.count_tokens(Role.VERIFIER, "probe")
            await pool.complete(Request(Role.VERIFIER, "probe", "", "Say hello.", None, 1))
        except EngineError as error:
            return [Diagnostic.of("server", "failed", error.wording)]
        except RequestFailed as error:
            return [Diagnostic.of("server", "failed", _NO_PROSE.format(cause=error))]
    model = provenance.models[Role.VERIFIER]
    serves = _SERVES.format(version=provenance.engine_version, repo=model.repo, window=model.context_window)
    if provenance.weights_verified:
        weights = Diagnostic.of("weights", "ok", _MATCHES.format(repo=model.repo))
    else:
        weights = Diagnostic.of("weights", "warning", _UNVERIFIED)
    return [Diagnostic.of("server", "ok", serves), weights]


def _library(path: str | Path | None) -> Diagnostic:
    try:
        is_empty = open_library(path).is_empty()
    except EvaluatorError as error:
        return Diagnostic.of("library", "failed", error.wording)
    return (
        Diagnostic.of("library", "warning", _NO_LIBRARY) if is_empty else Diagnostic.of("library", "ok", _LIBRARY_OPENS)
    )
