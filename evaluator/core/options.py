"""The options that every job on an opinion shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from pydantic import ValidationError

from evaluator.core.errors import InputError
from evaluator.core.fields import explain
from evaluator.core.types import Frozen, Language, joined


class CheckOptions(Frozen):
    """What the person who runs a check chooses."""

    as_of: date | None = None
    event_dates: tuple[date, ...] = ()
    language: Language | None = None


@contextmanager
def as_bad_option() -> Iterator[None]:
    """Around the making of an options object from a caller's arguments."""
    try:
        yield
    except ValidationError as error:
        raise InputError("BAD_OPTION", joined([explain(error), "."], "")) from None
