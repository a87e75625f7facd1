"""A profile gives each role its model, and says how the models are run and asked."""

import difflib
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt, field_validator, model_validator

from evaluator.core.errors import InputError, InvalidValue
from evaluator.core.files import shipped
from evaluator.core.types import Frozen, Text, joined
from evaluator.core.yaml import load_yaml
from evaluator.engines.machine import Gpu, gpus, memory_gb
from evaluator.engines.protocol import Role
from evaluator.engines.registry import SCRIPTED, engine_names

VERSION = 1
_LARGEST_FIRST = ("gpu", "gpu-48", "gpu-32", "gpu-24")
_NAME = r"\w[\w.-]*"
_BAD_REPO = Text(
    ko="소유자/이름 형식이어야 합니다. 직접 가진 가중치라면 이름을 지어 적고 'folder'를 지정하십시오",
    en="expected owner/name; for weights of your own, make up a name and give 'folder'",
)
_BAD_REVISION = Text(
    ko="브랜치나 태그는 바뀔 수 있으므로 커밋의 16진수 40자리를 적어야 합니다",
    en="expected a commit's 40 hexadecimal digits, since a branch or tag can move",
)
_BAD_ENGINE = Text(ko="{names} 중 하나여야 합니다", en="expected one of {names}")
_NEWER = Text(
    ko="더 새로운 버전의 프로그램용입니다. 프로그램을 업그레이드하십시오",
    en="written for a newer release of the evaluator; upgrade it",
)
_NO_SUCH_MODEL = Text(
    ko="roles: {role}에 지정한 '{name}' 모델이 models에 없습니다",
    en="roles: {role} names '{name}', which is not among the models",
)
_NO_ROOM = Text(
    ko="토큰 예산을 빼면 '{name}'의 context_window에 프롬프트가 들어갈 자리가 없습니다",
    en="the token budgets leave no room for a prompt in the context_window of '{name}'",
)
_UNKNOWN = Text(ko="'{profile}'(이)라는 프로필은 없습니다. {advice}", en="No profile is named '{profile}'. {advice}")
_DID_YOU_MEAN = Text(ko="혹시 '{name}'입니까?", en="Did you mean '{name}'?")
_CHOOSE = Text(ko="{names} 중에서 고르거나 프로필 파일을 지정하십시오.", en="Choose {names}, or give a profile file.")


class Parallelism(Frozen):
    """How vLLM spreads one model over several GPUs."""

    tensor: PositiveInt = 1
    pipeline: PositiveInt = 1
    data: PositiveInt = 1
    backend: Literal["mp", "ray"] = "mp"

    @property
    def gpus(self) -> int:
        return self.tensor * self.pipeline * self.data


class Model(Frozen):
    repo: str
    """Its name on the Hugging Face hub, as `owner/name`."""
    revision: str | None = None
    """The commit to fetch. Without one, the first pull pins the newest."""
    folder: Path | None = None
    """Where the weights are, if not in the Hugging Face cache."""
    licence: str = ""
    context_window: Annotated[int, Field(ge=128)]
    template_tokens: NonNegativeInt = 64
    """Set aside for what the chat template adds to a prompt."""
    dtype: Literal["auto", "bfloat16", "float16", "float32", "int8"] = "auto"
    """`int8` is the embedded engine's; vLLM takes it as `auto`."""
    system_prompt: str | None = None
    """In place of the chat template's own, which may hold today's date and so change an answer from day to day."""
    memory_gb: NonNegativeFloat = 0
    """What one copy needs to run, in 16 bits unless `dtype` is int8: GPU memory on vLLM, else RAM."""
    disk_gb: NonNegativeFloat = 0
    parallel: Parallelism = Parallelism()
    gpu_memory_utilization: Annotated[float, Field(gt=0, le=1)] = 0.9
    max_sequences: PositiveInt = 64
    """The requests that vLLM decodes at once on each copy."""
    max_batched_tokens: PositiveInt | None = None
    """The tokens that vLLM computes in one step. A model with sliding windows needs memory in proportion."""
    eager: bool = False
    """vLLM starts sooner, with no compiled graphs, and runs slower."""

    @property
    def short_name(self) -> str:
        return self.repo.partition("/")[2]

    @field_validator("repo")
    @classmethod
    def _is_a_hub_name(cls, repo: str) -> str:
        if not re.fullmatch(f"{_NAME}/{_NAME}", repo, re.ASCII) or "--" in repo or ".." in repo:
            raise InvalidValue(_BAD_REPO)
        return repo

    @field_validator("revision")
    @classmethod
    def _is_a_commit(cls, revision: str | None) -> str | None:
        if revision is not None and not re.fullmatch("[0-9a-f]{40}", revision):
            raise InvalidValue(_BAD_REVISION)
        return revision


class Sampling(Frozen):
    temperature: Annotated[float, Field(ge=0, le=2)] = 0.0
    seed: NonNegativeInt = 0
    analysis_tokens: NonNegativeInt = 0
    """The budget for the analysis that comes before an answer; with 0 there is none."""
    answer_tokens: PositiveInt = 128
    """The budget for an answer. A cut one is asked for again with this much more."""
    retries: Annotated[int, Field(ge=0, le=5)] = 2

    @property
    def reply_tokens(self) -> int:
        """The most that one question's analysis and answer can take."""
        return self.analysis_tokens + self.answer_tokens * (1 + self.retries)


class Profile(Frozen):
    version: int = VERSION
    name: str
    description: Text | str = ""
    engine: str
    models: Annotated[dict[str, Model], Field(min_length=1)]
    classifier: Model | None = None
    """An entailment classifier. It runs in this process, whatever the engine."""
    roles: dict[Role, str] = Field(default_factory=dict)
    """A role that is not named takes the first model."""
    sampling: Sampling = Sampling()
    concurrency: PositiveInt = 16
    reading: Literal["narrow", "whole"] = "narrow"
    """Whether a check is asked about one passage at a time, or about the whole opinion."""
    candidates: PositiveInt = 12
    """The most passages that one check is asked about."""

    @property
    def every_model(self) -> dict[str, Model]:
        """The chat models and the classifier."""
        return self.models | ({"classifier": self.classifier} if self.classifier else {})

    @field_validator("engine")
    @classmethod
    def _is_an_engine(cls, engine: str) -> str:
        if engine not in (*engine_names(), SCRIPTED):
            raise InvalidValue(_engines())
        return engine

    @model_validator(mode="before")
    @classmethod
    def _is_known(cls, data: object) -> object:
        """Before the fields, since a newer profile may have keys that this release would call mistyped."""
        if isinstance(data, dict) and (version := str(data.get("version"))).isdecimal() and int(version) > VERSION:
            raise InvalidValue(_NEWER)
        return data

    @model_validator(mode="after")
    def _roles_have_models(self) -> Self:
        for role, name in self.roles.items():
            if name not in self.models:
                raise InvalidValue(_NO_SUCH_MODEL.format(role=role, name=name))
        return self

    @model_validator(mode="after")
    def _prompts_have_room(self) -> Self:
        for name, model in self.models.items():
            if self.sampling.reply_tokens + model.template_tokens >= model.context_window:
                raise InvalidValue(_NO_ROOM.format(name=name))
        return self

    def model_of(self, role: Role) -> str:
        return self.roles.get(role) or next(iter(self.models))


def profile_names() -> list[str]:
    return sorted(path.stem for path in shipped("models").glob("*.yaml"))


def load_profile(profile: str | Path | Profile | None) -> Profile:
    """A shipped profile by its name, or a profile file. With none, the one that suits this machine."""
    if isinstance(profile, Profile):
        return profile
    path = _find(profile or profile_for(gpus() if sys.platform == "linux" else []))
    loaded = load_yaml(path, Profile, "BAD_PROFILE")
    if loaded.engine == SCRIPTED:
        raise InputError("BAD_PROFILE", joined([f"{path}: engine", _engines()], ": "))

    def placed(model: Model) -> Model:
        return model.model_copy(update={"folder": model.folder and (path.parent / model.folder.expanduser()).resolve()})

    models = {name: placed(model) for name, model in loaded.models.items()}
    return loaded.model_copy(update={"models": models, "classifier": loaded.classifier and placed(loaded.classifier)})


def profile_for(cards: Sequence[Gpu]) -> str:
    """The largest GPU profile that the first card holds, else `small`. A card that shares the RAM goes by that."""
    for name in _LARGEST_FIRST if cards else ():
        total = cards[0].total_gb or memory_gb()
        if all(each.memory_gb <= total * each.gpu_memory_utilization for each in load_profile(name).models.values()):
            return name
    return "small"


def _engines() -> Text:
    return _BAD_ENGINE.format(names=", ".join(engine_names()))


def _find(profile: str | Path) -> Path:
    names, path = profile_names(), Path(profile)
    if str(profile) in names:
        return shipped("models") / f"{profile}.yaml"
    if path.suffix or path.is_file():
        return path
    near = difflib.get_close_matches(str(profile).lower(), names, n=1)
    advice = _DID_YOU_MEAN.format(name=near[0]) if near else _CHOOSE.format(names=", ".join(names))
    raise InputError("UNKNOWN_PROFILE", _UNKNOWN.format(profile=profile, advice=advice))
