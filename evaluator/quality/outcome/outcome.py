"""`outcome`: records of their own beside a run. No file that the run wrote is touched."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE, create_private, make_private_folder, read_bytes, sha256, write_private
from evaluator.core.paths import find_path, readable
from evaluator.core.types import Language
from evaluator.panel.follow_ups import ExAnte, FollowUp, FollowUps, OutcomeValidation, Reopening
from evaluator.panel.result import Result
from evaluator.quality.outcome import errors
from evaluator.quality.outcome.statement import INVALID, draft_statement, held_against, read_statement, tested
from evaluator.runs.folder import RunFolder, claim
from evaluator.runs.follow_ups import add_record, follow_ups
from evaluator.runs.layout import LATER, MANIFEST, RESULT
from evaluator.runs.report import as_recorded

_MAX_DOCUMENT_BYTES = 100 * MEGABYTE


def outcome(
    run: str | Path, file: str | Path | None = None, *, reopen: Sequence[str] = (), by: str | None = None
) -> FollowUps:
    """Record the outcome that `file` states, and conditions on which to `reopen` a Gold run. With neither, only list.

    Recording the same again adds nothing.
    """
    folder = RunFolder(run)
    result, _ = as_recorded(folder)
    if result.failure or folder.manifest().outputs is None:
        raise InputError("RUN_UNFINISHED", errors.UNFINISHED.format(run=run))
    ex_ante = ExAnte(
        result_sha256=sha256(folder.read(RESULT)), score=result.score, gold_scope=result.finalization.gold_scope
    )
    records: list[FollowUp] = []
    conditions, copy = [reopen] if isinstance(reopen, str) else list(reopen), None
    if file is not None:
        validation, copy, stated = _validate(Path(file), result, ex_ante, by)
        records, conditions, by = [validation], [*stated, *conditions], validation.recorded_by
    records += [_reopening(condition, ex_ante, by, folder) for condition in conditions]
    if records:
        with claim(folder.path, MANIFEST):
            if copy is not None:
                make_private_folder(folder.path / LATER)
                write_private(folder.path / LATER / str(validation.file), copy)
            for record in records:
                add_record(folder, record)
    return FollowUps(run=readable(run), language=result.language, ex_ante=ex_ante, records=tuple(follow_ups(folder)))


def outcome_template(run: str | Path, file: str | Path, *, language: Language | None = None) -> Path:
    """Write `file` as a draft that lists the run's predictions, premises and pivots."""
    result, document = as_recorded(RunFolder(run))
    create_private(Path(file), draft_statement(result, document, language or result.language))
    return Path(file)


def _validate(
    path: Path, result: Result, ex_ante: ExAnte, by: str | None
) -> tuple[OutcomeValidation, bytes | None, Sequence[str]]:
    """The record, the bytes of the decision's document, and the reopen conditions that the file states."""
    said, today = read_statement(path), date.today()
    if said.decided_on > today:
        raise InputError(INVALID, errors.AFTER_TODAY.format(path=path, day=said.decided_on))
    if result.reference_date and said.decided_on < result.reference_date:
        raise InputError(
            INVALID, errors.BEFORE_OPINION.format(path=path, day=said.decided_on, reference=result.reference_date)
        )
    document = said.file and find_path(path.parent, said.file)
    copy = read_bytes(document, _MAX_DOCUMENT_BYTES) if document else None
    digest = None if copy is None else sha256(copy)
    record = OutcomeValidation(
        recorded_on=today,
        recorded_by=by or said.recorded_by,
        ex_ante=ex_ante,
        source=said.source,
        decided_on=said.decided_on,
        summary=said.summary,
        file=f"document-{digest[:12]}{document.suffix}" if document and digest else None,
        sha256=digest,
        predictions=tuple(tested(line.text, line) for line in said.predictions if line.text),
        premises=held_against(result.prediction.premises, said.premises, f"{path}: premises"),
        pivots=held_against(result.prediction.pivots, said.pivots, f"{path}: pivots"),
    )
    return record, copy, said.reopen_conditions


def _reopening(condition: str, ex_ante: ExAnte, by: str | None, folder: RunFolder) -> Reopening:
    if ex_ante.gold_scope is None:
        raise InputError("NOT_GOLD", errors.NOT_GOLD.format(run=folder.path))
    if not condition.strip():
        raise InputError("BAD_OPTION", errors.EMPTY_CONDITION)
    return Reopening(recorded_on=date.today(), recorded_by=by, ex_ante=ex_ante, condition=condition.strip())
