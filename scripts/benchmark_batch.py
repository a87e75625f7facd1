"""Time a batch on the scripted engine at two sizes, each in a fresh process, to see how time and memory grow."""

import asyncio
import resource
import shutil
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import click

from evaluator.core.files import shipped
from evaluator.engines.pool import scripted_pool
from evaluator.panel.framing import Options
from evaluator.panel.result import Mode
from evaluator.runs.batch import batch_async
from evaluator.runs.mock_judge import mock_reply


def measure(count: int, mode: Mode) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds and peak megabytes for `count` opinions, no two of them the same."""
    with tempfile.TemporaryDirectory() as scratch:
        for number in range(count):
            case = Path(shutil.copytree(shipped("fixtures") / "late-delivery", Path(scratch, "in", str(number))))
            with (case / "opinion.md").open("a", encoding="utf-8") as opinion:
                opinion.write(f"\n관리 번호는 {number}번이다.\n")
        wall, cpu = time.perf_counter(), time.process_time()
        done = asyncio.run(
            batch_async(scripted_pool(mock_reply), Path(scratch, "in"), Options(mode=mode), Path(scratch, "out"))
        )
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    if done.exit_status:
        raise SystemExit("The batch did not finish cleanly.")
    return wall, cpu, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


@click.command(help=__doc__)
@click.option("--opinions", default=100, show_default=True, help="The smaller size. The larger is ten times it.")
@click.option("--mode", type=click.Choice(["quick", "ensemble"]), default="quick", show_default=True)
def main(opinions: int, mode: Mode) -> None:
    rows = []
    for count in (opinions, 10 * opinions):
        with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
            rows.append(pool.submit(measure, count, mode).result())
        click.echo("{:>6} opinions: {:.1f} s, {:.1f} CPU s, {:.0f} MB".format(count, *rows[-1]))
    click.echo(
        "Ratio: {:.1f} in time, {:.1f} in CPU time, {:.2f} in memory".format(
            *(b / a for a, b in zip(*rows, strict=True))
        )
    )


if __name__ == "__main__":
    main()
