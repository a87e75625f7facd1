"""`compare`: two drafts of one opinion, by their run or check folders."""

from pathlib import Path

from evaluator.core.paths import readable
from evaluator.core.types import Language
from evaluator.panel.waivers import pinned, still_pinned
from evaluator.reports.comparison import ComparedDraft, Comparison, compare_drafts
from evaluator.runs.folder import RunFolder
from evaluator.runs.inputs import GivenWaivers, read_waivers
from evaluator.runs.report import read_run


def compare(
    before: str | Path, after: str | Path, *, language: Language | None = None, waivers: GivenWaivers | None = None
) -> Comparison:
    """The findings that were fixed, remain or are new, and the checks that moved. Nothing is written.

    `waivers` take the place of those that each was made with.
    """
    earlier, later = _draft(before, waivers), _draft(after, waivers)
    if waivers is not None:
        given = read_waivers(waivers)
        used = pinned(given, earlier.result.findings, earlier.document)
        later = _draft(after, still_pinned(given, used, later.result.findings))
    return compare_drafts(earlier, later, language or later.result.language)


def _draft(run: str | Path, waivers: GivenWaivers | None) -> ComparedDraft:
    return ComparedDraft(readable(run), *read_run(run, waivers=waivers), RunFolder(run).manifest().method)
