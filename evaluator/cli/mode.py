"""The choice between a quick and an ensemble evaluation, which the product never makes for its user."""

import sys
from typing import Literal

import click

from evaluator.core.errors import InputError

_MENU = """\
평가 방식을 선택해 주세요. Choose how to evaluate.
  1  quick     채점자 1명과 검증자 · one grader and the verifier
  2  ensemble  독립 채점자 3명, 검증자, 필요 시 조정자 · three graders, the verifier and, on a trigger, a moderator"""


def ask_mode() -> Literal["quick", "ensemble"]:
    if not sys.stdin.isatty():
        raise InputError(
            "MODE_REQUIRED",
            "Choose --mode quick (one grader and the verifier) or --mode ensemble (three graders, the verifier "
            "and, on a trigger, a moderator).",
        )
    click.echo(_MENU, err=True)
    choices = click.Choice(["1", "2", "quick", "ensemble"], case_sensitive=False)
    return "quick" if click.prompt("Mode", type=choices, show_choices=False, err=True) in ("1", "quick") else "ensemble"
