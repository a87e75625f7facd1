"""A finished folder as people read it: `report.html` and, where the format has comments, a commented copy."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from evaluator.checks.result import CheckResult
from evaluator.core.errors import InputError
from evaluator.core.files import make_private_folders
from evaluator.core.method import METHOD
from evaluator.core.outputs import PAGE_SIGNATURE, set_aside_unrecorded, write_output
from evaluator.core.paths import readable
from evaluator.core.types import Frozen, Language, Text
from evaluator.documents.model import Document
from evaluator.panel.follow_ups import FollowUp
from evaluator.panel.gates import inspection_gate
from evaluator.panel.records import Remark
from evaluator.panel.result import Result
from evaluator.panel.waivers import Waiver, waive
from evaluator.reports.commented.file import commented_file
from evaluator.reports.html.page import report_page
from evaluator.runs import errors
from evaluator.runs.folder import RunFolder, locked
from evaluator.runs.follow_ups import follow_ups
from evaluator.runs.inputs import GivenWaivers, read_waivers
from evaluator.runs.layout import DOCUMENT, INPUTS, PAGE, RESULT, commented_name, opinion_place

_OLDER_METHOD = Text(
    ko="이전 릴리스({release})가 만든 결과를 그대로 보여 줍니다. 그 뒤에 더하거나 고친 검사는 반영되어 있지 않습니다.",
    en="This is the result as an earlier release ({release}) made it, without the checks added or corrected since.",
)
_WAIVERS_CHANGED = Text(
    ko="평가한 뒤에 면제 기록이 바뀌었습니다. 점수와 Gold에 반영하려면 다시 평가하십시오.",
    en="The waivers have changed since the evaluation. Evaluate again to bring the score and Gold up to date.",
)

AnyResult = TypeVar("AnyResult", Result, CheckResult)


class Reports(Frozen):
    run: str
    language: Language
    written: tuple[str, ...]


def report(
    run: str | Path,
    *,
    language: Language | None = None,
    waivers: GivenWaivers | None = None,
    out: str | Path | None = None,
) -> Reports:
    """Write the reports of a run or a check again from its folder alone, into that folder or into `out`.

    `waivers` take the place of those that it was made with. No model is asked, and the stored result is not changed.
    """
    folder = RunFolder(run)
    result, document = read_run(run, waivers=waivers)
    language, target, manifest = language or result.language, Path(out or run), folder.manifest()
    if manifest.method < METHOD:
        notices = (*result.notices, _OLDER_METHOD.format(release=manifest.release))
        result = result.model_copy(update={"notices": notices})
    if RunFolder(target).exists and not target.samefile(folder.path):
        raise InputError("FOLDER_IN_USE", errors.HOLDS_OTHER_FILES.format(path=target))
    make_private_folders(target)
    with locked(target):
        written = write_reports(target, result, document, folder.opinion(), language, follow_ups(folder))
    return Reports(run=readable(run), language=language, written=tuple(map(readable, written)))


def read_run(run: str | Path, *, waivers: GivenWaivers | None = None) -> tuple[Result | CheckResult, Document]:
    """The stored result and opinion of a run or a check, under `waivers` if any are given in place of its own.

    What is shown of edited ones would pass for the run's own, so they are refused.
    """
    folder = RunFolder(run)
    manifest = folder.manifest()
    if manifest.outputs is None:
        raise InputError("RUN_UNFINISHED", errors.UNFINISHED.format(path=run))
    result, document = folder.any_result(), folder.document()
    folder.require_unedited(manifest, (RESULT, DOCUMENT, f"{INPUTS}/{opinion_place(manifest.opinion)}"))
    if waivers is None:
        return result, document
    if isinstance(result, Result):
        return _evaluation_under(result, read_waivers(waivers), document), document
    return under_waivers(result, read_waivers(waivers), document), document


def as_recorded(folder: RunFolder) -> tuple[Result, Document]:
    """`read_run`, for what needs a score."""
    result, document = read_run(folder.path)
    if not isinstance(result, Result):
        raise InputError("NOT_A_RUN", errors.ONLY_A_CHECK.format(path=folder.path))
    return result, document


def under_waivers(result: AnyResult, waivers: Sequence[Waiver], document: Document) -> AnyResult:
    return result.model_copy(update=_waived_fields(result, waivers, document))


def _waived_fields(result: Result | CheckResult, waivers: Sequence[Waiver], document: Document) -> dict[str, object]:
    findings, notices = waive(result.findings, waivers, document)
    return {"findings": findings, "notices": tuple(dict.fromkeys((*notices, *result.notices)))}


def _evaluation_under(stored: Result, waivers: Sequence[Waiver], document: Document) -> Result:
    """A new waiver grants no Gold until the next evaluation, but one that is withdrawn takes it away at once."""
    result = under_waivers(stored, waivers, document)
    pairs = [(bool(was.waived), bool(now.waived)) for was, now in zip(stored.findings, result.findings, strict=True)]
    if all(was == now for was, now in pairs):
        return result
    final = result.finalization
    if final.gold_eligible and (True, False) in pairs:
        reason = Remark.of("WAIVERS_CHANGED", _WAIVERS_CHANGED, result.language)
        withheld = {"blocked_gold_reasons": (reason.code,), "reopen_conditions": (reason,)}
        final = final.model_copy(update={"gold_eligible": False, "gold_scope": None, **withheld})
    gate, notices = inspection_gate(result.findings), (_WAIVERS_CHANGED, *result.notices)
    return result.model_copy(update={"inspection_gate": gate, "finalization": final, "notices": notices})


def write_reports(
    folder: Path,
    result: Result | CheckResult,
    document: Document,
    original: bytes,
    language: Language,
    later: Sequence[FollowUp] = (),
) -> tuple[Path, ...]:
    """Write them into `folder`, for their owner alone. `document` is what was read from `original`."""
    set_aside_unrecorded(folder / PAGE, PAGE_SIGNATURE)
    page = write_output(folder / PAGE, report_page(result, document, language, later).encode(errors="replace"))
    copy = commented_file(original, document, result, language)
    return (page, write_output(folder / commented_name(document.file, copy.suffix), copy.data)) if copy else (page,)
