"""What a model may answer, as Pydantic types, and the regexes that Outlines builds from them."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Self

from outlines_core.json_schema import build_regex_from_schema
from pydantic import AfterValidator, BaseModel, Field, StrictInt, model_validator

from evaluator.core.types import Frozen
from evaluator.engines.probability import DecodedToken, yes_log_odds
from evaluator.engines.protocol import Reply

Schema = dict[str, Any]
Numbers = Annotated[tuple[StrictInt, ...], AfterValidator(lambda numbers: tuple(dict.fromkeys(numbers)))]
YES_NO = "(Yes|No)"


class YesNo(Frozen):
    """The bare word `Yes` (1) or `No` (0). Its first token settles it, so it costs one forward pass."""

    flag: Annotated[StrictInt, Field(ge=0, le=1)]


def yes_or_no(reply: Reply, steps: Sequence[DecodedToken]) -> Reply:
    """The reply to a `YesNo` question, from its first token: a `Y` can only go on to `Yes`."""
    word = next((word for word in ("Yes", "No") if reply.text and word.startswith(reply.text)), reply.text)
    log_odds = yes_log_odds(steps[0]) if steps else None
    return reply.model_copy(update={"text": word, "truncated": False, "log_odds": (log_odds,)})


class _Pointing(Frozen):
    """An answer that points at numbered sentences or candidates. A number given twice counts once."""

    offered: ClassVar[tuple[int, ...] | None] = None
    limit: ClassVar[int] = 0

    @classmethod
    def _check(cls, numbers: tuple[int, ...]) -> None:
        if cls.offered is not None and (len(numbers) > cls.limit or any(n not in cls.offered for n in numbers)):
            raise ValueError(f"expected at most {cls.limit} of the numbers offered")

    @classmethod
    def _array(cls, least: int) -> Schema:
        items = {"type": "integer", "enum": list(cls.offered or ())}
        return {"type": "array", "items": items, "minItems": least, "maxItems": cls.limit}


class Flag(_Pointing):
    """Whether the text shows something, and where: `{"evidence":[12,13],"flag":1}`."""

    evidence: Numbers
    flag: Annotated[StrictInt, Field(ge=0, le=1)]

    @model_validator(mode="after")
    def _has_grounds(self) -> Self:
        self._check(self.evidence)
        if self.flag and not self.evidence:
            raise ValueError("a 1 needs evidence")
        return self

    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: Any, handler: Any) -> Schema:
        nothing = _object(evidence={"const": []}, flag={"const": 0})
        if cls.offered is None:
            return dict(handler(core_schema))
        if not cls.offered:
            return nothing
        return {"anyOf": [_object(evidence=cls._array(1), flag={"enum": [0, 1]}), nothing]}


class Choice(_Pointing):
    """Some of the numbered candidates, or none: `{"numbers":[1,3]}`."""

    numbers: Numbers

    @model_validator(mode="after")
    def _was_offered(self) -> Self:
        self._check(self.numbers)
        return self

    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: Any, handler: Any) -> Schema:
        if cls.offered is None:
            return dict(handler(core_schema))
        return _object(numbers=cls._array(0) if cls.offered else {"const": []})


def flag_type(numbers: Sequence[int], limit: int = 3) -> type[Flag]:
    """A `Flag` whose evidence is at most `limit` of `numbers`."""
    return _narrowed(Flag, tuple(numbers), limit)


def choice_type(numbers: Sequence[int], limit: int) -> type[Choice]:
    """A `Choice` of at most `limit` of `numbers`."""
    return _narrowed(Choice, tuple(numbers), limit)


@lru_cache(maxsize=256)
def regex_of(answer: type[BaseModel]) -> str:
    """The regex of `answer`'s JSON. It allows no whitespace, in which a model can loop for ever."""
    if issubclass(answer, YesNo):
        return YES_NO
    regex: str = build_regex_from_schema(json.dumps(answer.model_json_schema()), "")
    if not regex.isascii():
        raise ValueError(f"{answer.__name__}: a grammar must be ASCII, since constrained decoders garble Korean")
    return regex


@lru_cache(maxsize=256)
def _narrowed(base: type[_Pointing], numbers: tuple[int, ...], limit: int) -> type:
    offered = tuple(sorted(set(numbers))) if limit > 0 else ()
    return type(base.__name__, (base,), {"offered": offered, "limit": min(limit, len(offered)), "__module__": __name__})


def _object(**properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}
