"""`run.json`: all that decides a run or a check, but for the files that it names."""

from collections.abc import Mapping
from datetime import date
from importlib.metadata import version
from pathlib import PurePosixPath
from typing import Literal

from pydantic import field_validator

from evaluator.core.files import sha256
from evaluator.core.method import FIRST_METHOD
from evaluator.core.options import CheckOptions
from evaluator.core.types import Frozen, Text
from evaluator.engines.profile import Profile
from evaluator.engines.provenance import Provenance
from evaluator.panel.framing import Options
from evaluator.panel.result import JudgeStatus

RUN_VERSION = 2
RELEASE = version("legal-opinion-evaluator")

_NAMES = {
    "opinion": Text(ko="의견서", en="opinion"),
    "first-draft": Text(ko="사건 파일의 의견서", en="the case's own opinion"),
    "case": Text(ko="사건 파일", en="case"),
    "evidence": Text(ko="증거", en="evidence"),
    "waivers": Text(ko="면제 기록", en="waivers"),
    "law": Text(ko="법령·판례 자료나 재확인 기록", en="law or its rechecks"),
    "file": Text(ko="파일 이름", en="file name"),
    "mode": Text(ko="평가 방식", en="mode"),
    "as_of": Text(ko="기준일", en="as of"),
    "event_dates": Text(ko="사건일", en="event dates"),
    "question": Text(ko="질의", en="question"),
    "jurisdiction": Text(ko="법역", en="jurisdiction"),
    "force_moderator": Text(ko="조정자 강제 호출", en="force moderator"),
    "moderator": Text(ko="조정자", en="moderator"),
    "language": Text(ko="언어", en="language"),
    "rubric": Text(ko="채점 기준", en="rubric"),
    "prompts": Text(ko="프롬프트", en="prompts"),
    "grammars": Text(ko="응답 문법", en="grammars"),
    "model": Text(ko="모델", en="model"),
}
_OTHER_METHOD = Text(ko="다른 릴리스의 검사 방법", en="the method, since another release made it")


class _Shared(Frozen):
    schema_version: Literal[1, 2] = 2
    release: str
    method: int = FIRST_METHOD
    today: date
    """The day on which the run began. A date that lies in the future then still does in a replay."""
    opinion: str
    provenance: Provenance | None
    """Of the models that were asked."""
    inputs: dict[str, str]
    """The SHA-256 of each file under `inputs`."""
    outputs: dict[str, str] | None = None
    """The same for what the run wrote. It is recorded last, so a run that has it was not cut short."""

    @field_validator("inputs", "outputs")
    @classmethod
    def _stay_inside(cls, files: dict[str, str] | None) -> dict[str, str] | None:
        for name in files or ():
            if PurePosixPath(name).is_absolute() or ".." in name.split("/") or "\\" in name or ":" in name[:2]:
                raise ValueError(f"{name} lies outside the run folder")
        return files


class Manifest(_Shared):
    command: Literal["evaluate"] = "evaluate"
    options: Options
    profile: Profile
    standing: JudgeStatus
    """How far the judge was proven when the run began."""
    hashes: dict[str, str]


class CheckManifest(_Shared):
    command: Literal["check"]
    options: CheckOptions
    profile: Profile | None
    judge: JudgeStatus | None


def hashed(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: sha256(data) for name, data in files.items()}


def input_differences(now: Manifest, earlier: Manifest) -> list[Text]:
    """In which of its own files an earlier run differs. The rubric and the prompts are among the settings."""
    files = sorted(name for name in now.inputs | earlier.inputs if now.inputs.get(name) != earlier.inputs.get(name))
    kinds = [name.split("/")[0].split(".")[0] for name in files] + ["file"] * (now.opinion != earlier.opinion)
    return [_named(kind) for kind in dict.fromkeys(kinds) if kind not in now.hashes]


def setting_differences(now: Manifest, earlier: Manifest) -> list[Text]:
    """In which of the method, the options, the rubric and the model an earlier run differs."""
    if now.method != earlier.method:
        return [_OTHER_METHOD]
    same_model = (
        now.provenance.digest == earlier.provenance.digest
        if now.provenance and earlier.provenance
        else now.profile.name == earlier.profile.name
    )
    return [
        *(_named(name) for name, value in now.options if value != getattr(earlier.options, name)),
        *(_named(name) for name, digest in now.hashes.items() if digest != earlier.hashes.get(name)),
        *([] if same_model else [_named("model")]),
    ]


def _named(kind: str) -> Text:
    return _NAMES.get(kind) or Text(ko=kind, en=kind)
