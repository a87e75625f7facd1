"""What a page needs worked out from a client's text, beyond a stored result. Each runs in a worker process."""

import tempfile
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Literal, NamedTuple

from evaluator.core.errors import InputError
from evaluator.core.types import Language, Text
from evaluator.documents.model import Document
from evaluator.documents.particulars import particulars
from evaluator.documents.reader import read_document
from evaluator.law.library.commands import search_library, show_authority
from evaluator.law.model import SearchHit
from evaluator.panel.case import Case, Fact
from evaluator.panel.framing import Options
from evaluator.panel.result import Result
from evaluator.panel.revision import copied_values, follow_draft
from evaluator.reports.comparison import Comparison
from evaluator.reports.words import gold_line
from evaluator.runs.compare import compare
from evaluator.runs.evaluate import gold_blockers
from evaluator.runs.report import read_run, report
from evaluator.web.jobs import QueuedJob
from evaluator.web.matter_folder import MatterFolder
from evaluator.web.settings import WebSettings
from evaluator.web.tasks import as_decided

_HITS = 20


class DraftChanges(NamedTuple):
    comparison: Comparison
    earlier: Document
    later: Document


class CaseOverview(NamedTuple):
    case: Case
    """As it applies to the draft."""
    cited: tuple[str, ...]
    blockers: tuple[Text, ...]
    graded: bool
    """Three graders have evaluated it, so `blockers` is all that is missing."""
    granted: Text | None


def report_files(folder: MatterFolder, output: Path, language: Language) -> list[tuple[str, bytes]]:
    """The name and content of the report and of any commented copy, with the dismissals as they now stand."""
    with tempfile.TemporaryDirectory(dir=folder.path) as scratch:
        written = report(output, language=language, waivers=folder.decisions().waivers, out=scratch).written
        return [(Path(each).name, Path(each).read_bytes()) for each in written]


def compare_outputs(folder: MatterFolder, earlier: Path, later: Path, language: Language) -> DraftChanges:
    comparison = compare(earlier, later, language=language, waivers=folder.decisions().waivers)
    return DraftChanges(comparison, read_run(earlier)[1], read_run(later)[1])


def case_overview(settings: WebSettings, job: QueuedJob, output: Path | None) -> CaseOverview:
    """`job` is one of the draft's latest review, and `output` the folder of the last one that is done."""
    folder = MatterFolder(settings.data, job.matter)
    options = Options(mode="ensemble", as_of=folder.request(job.draft, job.review).as_of)
    case = _applied(folder.case(), read_document(folder.opinion(job.draft)), options)
    result = as_decided(folder, output)[0] if output else None
    cited = tuple(dict.fromkeys(each.authority for each in result.citations)) if result else ()
    if isinstance(result, Result) and result.mode == "ensemble" and result.score is not None:
        final = result.finalization
        blockers = tuple(each.wording for each in final.reopen_conditions)
        return CaseOverview(case, cited, blockers, True, gold_line(result) if final.gold_eligible else None)
    try:
        found = gold_blockers(
            folder.review(job.draft, job.review), options, library=settings.library, waivers=folder.decisions().waivers
        )
    except InputError as error:
        return CaseOverview(case, cited, (folder.without_paths(error.wording),), False, None)
    return CaseOverview(case, cited, tuple(each.wording for each in found), False, None)


def search(query: str, day: date, kind: Literal["statute", "case"] | None, library: Path | None) -> list[SearchHit]:
    """A query that is a citation finds that authority first."""
    hits = list(search_library(query, as_of=day, kind=kind, top=_HITS, library=library).hits)
    with suppress(InputError):
        if (shown := show_authority(query, as_of=day, library=library)).text:
            is_case = shown.receipt.kind == "decision"
            cited = SearchHit(
                citation=shown.citation, kind="case" if is_case else "statute", title=shown.title, passage=shown.text
            )
            return [cited, *(each for each in hits if each.citation != cited.citation)]
    return hits


def _applied(stored: Case | None, draft: Document, options: Options) -> Case:
    """The case with the draft's own words wherever no person has set others, marked so that they follow the next."""
    own = particulars(draft)
    first = Case(facts=tuple(Fact(id=f"F{number}", text=text) for number, text in enumerate(own.facts, 1)))
    case = follow_draft(stored, draft, None, options)[0] if stored else first
    facts_follow = stored is None or (stored.copied_from_opinion and stored.copied_from_opinion.facts)
    copied = copied_values(own.question, None, own.jurisdiction, own.facts if facts_follow else ())
    read = {"question": case.question or own.question, "jurisdiction": case.jurisdiction or own.jurisdiction}
    return case.model_copy(update={**read, "copied_from_opinion": copied})
