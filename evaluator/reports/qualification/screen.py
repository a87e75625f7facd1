"""The screen of `qualify`: what was measured, the thresholds, then the verdict."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rich import box
from rich.table import Table

from evaluator.core.method import METHOD
from evaluator.core.stats import Rate
from evaluator.core.types import Language, Text
from evaluator.engines.protocol import Role
from evaluator.irac.model import FLAG_NAMES
from evaluator.reports.console import console, printable
from evaluator.reports.qualification import words
from evaluator.reports.qualification.result import (
    Accuracy,
    CheckAccuracy,
    Criterion,
    Movement,
    Performance,
    Qualification,
    Rater,
)

Row = Sequence[Text | str]

_IRAC_NAMES = {**{name.value: text for name, text in FLAG_NAMES.items()}, **words.IRAC_NAMES}
_GRADERS = (Role.GRADER_A, Role.GRADER_B, Role.GRADER_C)


def show_qualification(result: Qualification, language: Language) -> None:
    screen = console()
    for title, heads, rows in _tables(result):
        if rows:
            screen.print(title[language], style="bold")
            screen.print(_table(heads, rows, language))
    for note in _notes(result):
        screen.print(printable(note[language]))
    verdict = (words.QUALIFIED if result.qualified else words.NOT_QUALIFIED).format(profile=result.provenance.profile)
    screen.print(f"\n{printable(verdict[language])}", style="bold green" if result.qualified else "bold red")
    for caveat in _caveats(result):
        screen.print(printable(caveat[language]), style="yellow")
    screen.print(printable(words.RECORD.format(path=result.record)[language]), soft_wrap=True)


def _tables(result: Qualification) -> Iterator[tuple[Text, Row, list[Row]]]:
    checks = [_check(id, row) for id, row in result.checks.items() if "A" in row]
    if claims := result.support:
        checks.append(("support", "–", _share(claims.found), _share(claims.false_alarms), "✓" * claims.proven, ""))
    yield words.CHECKS, words.CHECK_HEADS, checks
    raters = {rater: each for rater, each in result.opinions.items() if each.detection.n or each.false_alarms.n}
    heads: Row = ("", *(words.RATERS[rater] for rater in raters))
    if raters:
        yield words.DETECTION, heads, _by_fault(raters.values(), words.NAMES, "detection")
        yield words.FALSE_ALARMS, heads, _by_fault(raters.values(), words.NAMES, "false_alarms")
    scored = {rater: each for rater, each in raters.items() if any(m.moved.n for m in each.harmless.values())}
    yield (
        words.MOVEMENT,
        ("", *(words.RATERS[rater] for rater in scored)),
        _by_change(list(scored.values()), words.NAMES),
    )
    yield words.IRAC, words.IRAC_HEADS, _irac(result.irac)
    yield words.THRESHOLDS, words.THRESHOLD_HEADS, [_threshold(each) for each in result.criteria if _is_shown(each)]


def _check(id: str, row: Mapping[Rater, CheckAccuracy]) -> Row:
    def balanced(rater: Rater) -> str:
        each = row.get(rater)
        return "–" if each is None or each.balanced is None else f"{each.balanced:.2f}{' ✓' * each.proven}"

    alone = row["A"]
    shares = (_share(each) if each else "–" for each in (alone.ranked_worse, alone.detection, alone.false_alarms))
    return id, *shares, balanced("A"), balanced("panel")


def _by_fault(raters: Iterable[Performance], names: Mapping[str, Text], figure: str) -> list[Row]:
    def row(name: Text, figures: Iterable[Accuracy]) -> Row:
        return (name, *(_share(getattr(each, figure)) for each in figures))

    raters = list(raters)
    faults = [row(names[fault], (each.faults[fault] for each in raters)) for fault in raters[0].faults]
    return [*faults, row(words.ALL[figure], raters)]


def _by_change(raters: Sequence[Performance], names: Mapping[str, Text]) -> list[Row]:
    changes = raters[0].harmless if raters else ()
    return [(names[change], *(_points(each.harmless[change]) for each in raters)) for change in changes]


def _irac(raters: Mapping[Rater, Performance]) -> list[Row]:
    def row(name: Text, model: Accuracy, code: Accuracy) -> Row:
        return name, *(_share(each, " ") for each in (model.detection, model.false_alarms, code.detection))

    model, code = raters["irac"], raters["code"]
    faults = [row(_IRAC_NAMES[fault], each, code.faults[fault]) for fault, each in model.faults.items()]
    moved = [(_IRAC_NAMES[change], "", _share(each.moved, " "), "") for change, each in model.harmless.items()]
    return [*faults, row(words.ALL["detection"], model, code), *moved] if model.detection.n else []


def _is_shown(criterion: Criterion) -> bool:
    """There are dozens on single faults, and only a missed one is news."""
    return criterion.status == "missed" or (criterion.of is None and criterion.answered > 0)


def _threshold(each: Criterion) -> Row:
    name = (_IRAC_NAMES if each.seat == "irac" else words.NAMES).get(each.of or "")
    return (
        words.MEASURES[each.measure].format(of=name),
        words.RATERS[each.seat],
        f"{each.lost:g}",
        str(each.allowed),
        f"{each.answered}/{each.planned}",
        words.STATUSES[each.status],
    )


def _notes(result: Qualification) -> Iterator[Text]:
    if result.splits and result.splits.n:
        yield words.SPLITS.format(share=_share(result.splits, ", "))
    if result.moderated.n:
        tokens = {
            role: each.prompt_tokens - each.cached_tokens + each.output_tokens for role, each in result.cost.items()
        }
        graders = sum(tokens.get(role, 0) for role in _GRADERS)
        review = tokens.get(Role.VERIFIER, 0) + tokens.get(Role.MODERATOR, 0)
        yield words.COST.format(
            called=result.moderated.hits, n=result.moderated.n, a=tokens[Role.GRADER_A], graders=graders, review=review
        )
    yield words.LABELS


def _caveats(result: Qualification) -> Iterator[Text]:
    if result.method < METHOD:
        yield words.EARLIER_METHOD
    if result.stopped_early:
        yield words.STOPPED.format(requests=sum(each.requests for each in result.cost.values()))
    for fault, check in result.untested_faults.items():
        yield words.UNTESTED.format(fault=words.NAMES[fault], check=check)
    if result.unlabelled_checks:
        yield words.UNLABELLED.format(checks=", ".join(result.unlabelled_checks))
    if not result.provenance.live:
        yield words.MOCK
    elif result.qualified and not result.provenance.weights_verified:
        yield words.UNVERIFIED


def _share(rate: Rate, between: str = "\n") -> str:
    if rate.low is None or rate.high is None:
        return "–"
    return f"{rate.hits}/{rate.n}{between}{100 * rate.low:.0f}–{rate.high:.0%}"


def _points(movement: Movement) -> str:
    if movement.mean is None:
        return "–"
    return f"{movement.mean:+.1f}\n{movement.moved.hits}/{movement.moved.n}"


def _table(heads: Row, rows: Sequence[Row], language: Language) -> Table:
    def cells(row: Row) -> list[str]:
        return [cell if isinstance(cell, str) else cell[language] for cell in row]

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, caption=" ")
    for place, head in enumerate(cells(heads)):
        table.add_column(head, justify="right" if place else "left", no_wrap=place > 0)
    for row in rows:
        table.add_row(*cells(row))
    return table
