"""Measure a profile check by check on the qualification suite, a slice at a time, and write its thresholds.

It asks what `evaluator qualify` asks first, but lets a slow machine choose the roles, opinions and checks. Every answer
is kept in JOURNAL. With no --ask it loads no model, and reports on whatever the journal holds.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from evaluator.core.errors import EngineError
from evaluator.core.progress import silent
from evaluator.core.stats import Rate, rate
from evaluator.engines.journal import Journal
from evaluator.engines.pool import ModelPool, open_models, replay_pool
from evaluator.engines.profile import load_profile
from evaluator.engines.protocol import Role
from evaluator.irac.fixtures import planted_pairs
from evaluator.quality.qualification.measures import by_check, check_accuracy, cost, fitted_thresholds, splits
from evaluator.quality.qualification.probes import Probe
from evaluator.quality.qualification.runner import RATERS, QualificationRunner
from evaluator.quality.qualification.suite import suite_texts
from evaluator.reports.qualification.result import CheckAccuracy, Rater
from evaluator.runs.method import load_method
from evaluator.support.qualification import qualify_support

METHOD = load_method()
ROLES: dict[str, Role] = {rater: role for role, rater in RATERS.items()}
COMPARED: tuple[Rater, ...] = ("A", "B", "C", "vote", "panel")


def runner_on(pool: ModelPool) -> QualificationRunner:
    return QualificationRunner(pool, METHOD, suite_texts(), planted_pairs(), silent)


async def ask(
    pool: ModelPool, journal: Journal, raters: Sequence[str], names: Sequence[str], checks: Sequence[str]
) -> None:
    """Each sound opinion's item beside its twin's."""
    runner = runner_on(pool)
    pairs = [pair for pair in runner.opinions.pairs if not checks or pair[0].check in checks]
    families = [f for name in names or [""] for f in dict.fromkeys(p.family for p, _ in pairs) if f.startswith(name)]
    async with pool:
        await pool.prepare()
        for family in families:
            probes = dict.fromkeys(probe for pair in pairs for probe in pair if probe.family == family)
            # Together, so that the engine reads each passage once.
            await asyncio.gather(*(runner.ask(ROLES[rater], probes, journal) for rater in raters if rater in ROLES))
            click.echo(f"{family}: done", err=True)
        if "irac" in raters:
            await runner.ask_irac(journal)
        if "support" in raters:
            await qualify_support(pool, journal)


async def recall(pool: ModelPool, journal: Journal) -> QualificationRunner:
    """Take from the journal each pair that it holds whole."""
    runner = runner_on(pool)
    for role in RATERS:
        for pair in runner.opinions.pairs:
            known = dict(runner.answers[role])
            try:
                await runner.ask(role, pair, journal)
            except EngineError:
                runner.answers[role] = known
    with suppress(EngineError):
        await runner.ask_irac(journal)
    with suppress(EngineError):
        runner.support = await qualify_support(pool, journal)
    runner.mark()
    return runner


def share(each: Rate | None) -> str:
    return f"{each.hits}/{each.n} ({each.low:.0%}–{each.high:.0%})" if each and each.n else "–"


def row(name: str, each: CheckAccuracy) -> str:
    balanced = "–" if each.balanced is None else f"{each.balanced:.2f}"
    figures = (share(each.ranked_worse), share(each.detection), share(each.false_alarms), balanced)
    return f"| {name} | {' | '.join(figures)} | {'yes' if each.proven else ''} |"


def report(runner: QualificationRunner, journal: Journal) -> None:
    figures = by_check(runner)
    for role, rater in RATERS.items():
        if asked := {check: raters[rater] for check, raters in figures.items() if rater in raters}:
            click.echo(f"\n| {rater} | Twin ranked worse | Found | False alarms | Balanced accuracy | Proven |")
            click.echo("\n".join(row(f"`{check}`", each) for check, each in asked.items()))
            click.echo(row("All", check_accuracy(runner, rater, asked, runner.fit(role))))
    marks = runner.on_probes
    shared = [pair for pair in runner.opinions.pairs if len(marks.given("panel", pair)) == 2]
    probes: list[Probe] = [probe for pair in shared for probe in pair]
    click.echo(f"\nThe graders split on {share(splits(runner))}. Right, on the {len(shared)} pairs that all answered:")
    for rater in COMPARED:
        right = [passed == probe.passes for probe, passed in marks.given(rater, probes)]
        click.echo(f"  {rater}: {share(rate(sum(right), len(right)))}")
    if runner.on_irac.given("irac", runner.irac.clean):
        fit = runner.fit(Role.IRAC)
        for fault, twins in runner.irac.planted.items():
            pairs = list(zip(runner.irac.controls[fault], twins, strict=True))
            ranked = rate(sum(fit.ranks_worse(*pair) for pair in pairs), len(pairs))
            right = [fit.passes(probe) == probe.passes for pair in pairs for probe in pair]
            click.echo(f"IRAC {fault}: ranked worse {share(ranked)}, right {share(rate(sum(right), len(right)))}")
    for role, each in cost(journal).items():
        click.echo(f"{role}: {each.requests} requests, {each.prompt_tokens - each.cached_tokens} tokens computed")


@click.command(help=__doc__)
@click.argument("path", metavar="JOURNAL", type=click.Path(path_type=Path))
@click.option("--profile", default="small", show_default=True)
@click.option("--ask", "raters", multiple=True, type=click.Choice([*ROLES, "irac", "support"]), help="Ask this role.")
@click.option("--opinion", "names", multiple=True, help="Only the opinions whose names start so, in this order.")
@click.option("--check", "checks", multiple=True, help="Only these checks.")
@click.option("--write", type=click.Path(path_type=Path), help="Write the thresholds, as models/thresholds/NAME.json.")
def main(
    path: Path, profile: str, raters: Sequence[str], names: Sequence[str], checks: Sequence[str], write: Path | None
) -> None:
    journal, chosen = Journal(path), load_profile(profile)
    if raters:
        asyncio.run(ask(open_models(chosen), journal, raters, names, checks))
        return
    provenance = journal.provenances[-1]
    runner = asyncio.run(recall(replay_pool(chosen, provenance), journal))
    report(runner, journal)
    if write:
        write.write_text(
            fitted_thresholds(runner, provenance, chosen, METHOD).model_dump_json(indent=1) + "\n", "utf-8"
        )


if __name__ == "__main__":
    main()
