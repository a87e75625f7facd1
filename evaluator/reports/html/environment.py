"""The templates, compiled once for each language. Whatever they print is escaped."""

import base64
import hashlib
from datetime import date
from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from evaluator.core.types import Language, Text
from evaluator.reports.html.annotation import SLOTS


def render(template: str, language: Language, **context: object) -> str:
    return environment_for(language).get_template(template).render(context)


@cache
def environment_for(language: Language, *packages: str) -> Environment:
    """The reports' templates, and those of `packages`.

    A template says `say("요약", "Summary")`. A `Text` or a date that it prints comes out in the page's language.
    """

    def say(ko: str, en: str) -> str:
        return ko if language == "ko" else en

    def localised(value: object) -> object:
        if isinstance(value, str | int):  # Nearly everything is, and asking for a `Text` is slow.
            return value
        if isinstance(value, Text):
            return value[language]
        if isinstance(value, date):
            return say(f"{value.year}.\xa0{value.month}.\xa0{value.day}.", f"{value:%Y-%m-%d}")
        return "–" if value is None else value

    environment = Environment(
        loader=ChoiceLoader([PackageLoader(each) for each in (*packages, __package__)]),
        autoescape=True,
        auto_reload=False,
        finalize=localised,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(language=language, say=say, SLOTS=SLOTS)
    environment.filters.update(points=_points, policy_hash=_policy_hash)
    return environment


def _points(value: float) -> str:
    return f"{round(value, 2):g}"


def _policy_hash(style: str) -> str:
    """How a content security policy names the one stylesheet that it admits."""
    return base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
