"""The law that a run looked up, kept so that the run can be replayed with no library."""

import json
from collections.abc import Callable
from datetime import date
from functools import cache
from typing import Any, cast, get_type_hints

from pydantic import TypeAdapter, ValidationError

from evaluator.core.errors import InputError
from evaluator.core.files import sha256
from evaluator.core.types import Text
from evaluator.law.source import LawSource

VERSION = 1
# An argument may be a whole opinion, which the record has no need to repeat.
_LONGEST_KEY = 200

_NEWER = Text(
    ko="이 실행의 법령 조회 기록은 더 새로운 릴리스가 썼습니다. 프로그램을 업그레이드하십시오.",
    en="The run's record of the law is from a newer evaluator. Upgrade to read it.",
)
_NOT_RECORDED = Text(
    ko="이 실행의 법령 조회 기록에 {key} 항목이 없습니다. 다시 평가하십시오.",
    en="The run's record of the law has no answer to {key}. Evaluate again.",
)
_DAMAGED = Text(
    ko="이 실행의 법령 조회 기록이 손상되었습니다. 되돌리거나 다시 평가하십시오.",
    en="The run's record of the law is damaged. Restore it, or evaluate again.",
)

Argument = str | date | None


class Recording:
    """Ask `recording.source` in place of the source, then keep `recording.dump()`."""

    def __init__(self, source: LawSource) -> None:
        self._answers: dict[str, tuple[str, object]] = {}
        self._inner = source
        self.source = cast(LawSource, _Proxy(self._ask))

    def _ask(self, method: str, arguments: tuple[Argument, ...]) -> object:
        key = _key(method, arguments)
        if key not in self._answers:
            self._answers[key] = (method, getattr(self._inner, method)(*arguments))
        return self._answers[key][1]

    def dump(self) -> str:
        """JSON with one look-up a line. The same look-ups and answers, in any order, give the same text."""
        lines = (
            f"{_json(key)}:{_adapter(method).dump_json(answer, exclude_defaults=True).decode()}"
            for key, (method, answer) in sorted(self._answers.items())
        )
        return f'{{"version":{VERSION},"answers":{{\n' + ",\n".join(lines) + "\n}}\n"


def replayed(text: str) -> LawSource:
    """A source that answers from a dump alone. A look-up that the dump lacks is an error, never "unknown"."""
    try:
        record = json.loads(text)
        version, answers = int(record["version"]), dict(record["answers"])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise _damaged() from None
    if version > VERSION:
        raise InputError("NEWER_FORMAT", _NEWER)

    @cache
    def ask(method: str, arguments: tuple[Argument, ...]) -> object:
        key = _key(method, arguments)
        if key not in answers:
            raise InputError("LAW_NOT_RECORDED", _NOT_RECORDED.format(key=key))
        try:
            return _adapter(method).validate_python(answers[key])
        except ValidationError:
            raise _damaged() from None

    return cast(LawSource, _Proxy(ask))


class _Proxy:
    """Hands each call of a `LawSource` method to one function."""

    def __init__(self, ask: Callable[[str, tuple[Argument, ...]], object]) -> None:
        self._ask = ask

    def __getattr__(self, method: str) -> Callable[..., object]:
        if method.startswith("_"):
            raise AttributeError(method)
        names = [name for name in getattr(LawSource, method).__annotations__ if name != "return"]
        return lambda *given, **named: self._ask(method, (*given, *(named[name] for name in names[len(given) :])))


def _key(method: str, arguments: tuple[Argument, ...]) -> str:
    words = "|".join("" if argument is None else str(argument) for argument in arguments)
    return f"{method}({words if len(words) <= _LONGEST_KEY else sha256(words)})"


@cache
def _adapter(method: str) -> TypeAdapter[Any]:
    return TypeAdapter(get_type_hints(getattr(LawSource, method))["return"])


def _json(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)


def _damaged() -> InputError:
    return InputError("RUN_DAMAGED", _DAMAGED)
