"""The choice between a quick and an ensemble evaluation, which the product never makes for its user."""

import sys
from typing import Literal

import click

from evaluator.cli.language import user_language
from evaluator.core.errors import InputError
from evaluator.core.types import Text

_MENU = Text(
    ko="평가 방식을 선택해 주세요.\n  1  quick     채점자 1명과 검증자\n  2  ensemble  독립 채점자 3명, 검증자, 필요 "
    "시 조정자",
    en="Choose how to evaluate.\n  1  quick     one grader and the verifier\n"
    "  2  ensemble  three graders, the verifier and, on a trigger, a moderator",
)
_REQUIRED = Text(
    ko="--mode quick(채점자 1명과 검증자)과 --mode ensemble(채점자 3명, 검증자, 필요 시 조정자) 중 하나를 "
    "지정하십시오.",
    en="Choose --mode quick (one grader and the verifier) or --mode ensemble (three graders, the verifier "
    "and, on a trigger, a moderator).",
)


def ask_mode() -> Literal["quick", "ensemble"]:
    if not sys.stdin.isatty():
        raise InputError("MODE_REQUIRED", _REQUIRED)
    click.echo(_MENU[user_language()], err=True)
    choices = click.Choice(["1", "2", "quick", "ensemble"], case_sensitive=False)
    return "quick" if click.prompt("Mode", type=choices, show_choices=False, err=True) in ("1", "quick") else "ensemble"
