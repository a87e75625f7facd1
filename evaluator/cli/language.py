"""The language of errors and screens on the command line."""

import locale
import os

import click

from evaluator.core.types import Language, Text

_LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
"""In gettext's order. They count whether or not that locale is installed."""

_MISSING = Text(ko="{name}을(를) 지정하십시오.", en="Missing {name}.")
_BAD_VALUE = Text(ko="{name}에 쓸 수 없는 값입니다: {detail}", en="Invalid value for {name}: {detail}")
_NO_OPTION = Text(ko="없는 옵션입니다: {name}", en="No such option: {name}")
_BAD_USAGE = Text(ko="명령을 잘못 입력하였습니다: {detail}", en="{detail}")


def user_language() -> Language:
    """`--lang`, else the system's language."""
    context = click.get_current_context(silent=True)
    chosen: Language | None = context.meta.get("language") if context else None
    system = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), None) or locale.getlocale()[0] or ""
    return chosen or ("ko" if system.lower().startswith("ko") else "en")


def usage_wording(error: click.UsageError) -> Text:
    """click's complaint in both languages. The English is click's own."""
    if isinstance(error, click.BadParameter) and error.param:
        template = _MISSING if isinstance(error, click.MissingParameter) else _BAD_VALUE
        wording = template.format(name=error.param.get_error_hint(error.ctx), detail=error.message)
    elif isinstance(error, click.NoSuchOption):
        wording = _NO_OPTION.format(name=error.option_name)
    else:
        wording = _BAD_USAGE.format(detail=error.format_message())
    return Text(ko=wording.ko, en=error.format_message())
