from pathlib import Path
from typing import Any

import click

from evaluator.cli import options
from evaluator.cli.language import user_language
from evaluator.cli.output import print_json
from evaluator.core.types import Text

_FLIPPED = Text(ko="달라진 답: {what}: {was} -> {now}", en="Flipped: {what}: {was} -> {now}")
_NOT_ASKED = Text(ko="묻지 않음", en="not asked")
_CHANGED = Text(ko="기준 기록 뒤에 바뀐 것: {what}.", en="Changed since the baseline: {what}.")
_RECORDED = Text(
    ko="답 {answers}건을 기준 기록으로 저장하였습니다({path}). 다시 실행하면 견주어 봅니다.",
    en="Recorded {answers} answers as the baseline, {path}. Run again to compare.",
)
_PASSED = Text(
    ko="카나리 통과: 답 {answers}건이 모두 기준 기록과 같습니다.",
    en="Canary passed: all {answers} answers agree with the baseline.",
)
_FAILED = Text(
    ko="카나리 실패: 답 {flipped}건이 기준 기록({path})과 다릅니다.",
    en="Canary failed: {flipped} answers differ from {path}.",
)


@click.command("canary")
@click.option("--mock", is_flag=True, help="Run a scripted judge that reaches Gold. It needs no model.")
@click.option("--mode", type=click.Choice(["quick", "ensemble"]), default="ensemble", show_default=True)
@click.option("--baseline", type=options.PATH, help="The recorded answers. [default: in your data folder]")
@click.option("--record", is_flag=True, help="Make this run the baseline.")
@click.option("--out", type=options.PATH, help="Keep the fixture's run folder here.")
@options.profile
@options.server
@options.allow_hosts
@options.offline
@options.as_json
def command(as_json: bool, out: Path | None, **given: Any) -> None:
    """Run the fixtures against a recorded baseline, and name each flag that flipped.

    Requests go one at a time. A profile's first canary records its baseline.
    """
    from evaluator.reports.console import printable
    from evaluator.reports.terminal.evaluation import show_evaluation
    from evaluator.reports.terminal.progress import show_progress
    from evaluator.runs.canary import canary

    with show_progress() as progress:
        compared = canary(out=out, progress=progress, **given)
    if as_json:
        print_json(
            compared.result.model_dump(mode="json") | {"canary": compared.model_dump(mode="json", exclude={"result"})}
        )
        raise SystemExit(int(not compared.passed))
    if given["mock"]:
        show_evaluation(compared.result, out)
    lines = [
        _FLIPPED.format(what=e.question, was=e.before or _NOT_ASKED, now=e.now or _NOT_ASKED) for e in compared.flipped
    ]
    lines += [_CHANGED.format(what=", ".join(compared.changed))] if compared.changed else []
    verdict = _RECORDED if compared.recorded else _PASSED if compared.passed else _FAILED
    for line in (
        *lines,
        verdict.format(answers=compared.answers, flipped=len(compared.flipped), path=compared.baseline),
    ):
        click.echo(printable(line[user_language()]))
    raise SystemExit(int(not compared.passed))
