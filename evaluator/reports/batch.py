"""A batch's summary: one row for each opinion, as an HTML index and as a CSV."""

from collections.abc import Sequence
from typing import Literal, Self
from urllib.parse import quote

from evaluator.checks.findings import Severity
from evaluator.core.errors import EvaluatorError
from evaluator.core.types import Frozen, Language, Text, joined
from evaluator.panel.result import JudgeStatus, Result
from evaluator.panel.rubric import Rubric
from evaluator.reports.html.environment import render
from evaluator.reports.tables import csv_bytes
from evaluator.reports.words import judge_line


class BatchProblem(Frozen):
    code: str
    message: str


class BatchRow(Frozen):
    file: str
    """The input's path inside the batch's folder."""
    run: str | None = None
    """Its run folder's name; `None` where it has no result."""
    status: Literal["FINALIZED", "HELD", "INCOMPLETE", "ERROR"]
    language: Language | None = None
    inspection_gate: str | None = None
    input_gate: str | None = None
    errors: int | None = None
    warnings: int | None = None
    score: float | None = None
    axes: tuple[tuple[str, float], ...] = ()
    proven: bool | None = None
    gold_scope: str | None = None
    error: BatchProblem | None = None
    to_supply: str = ""
    remark: Text | None = None
    """The error, or what to supply, in both languages."""
    outdated: bool = False
    """The figures are an earlier run's, and `error` says why they were not made again."""
    exit_status: int

    @classmethod
    def of(cls, file: str, run: str, result: Result) -> Self:
        severities = [finding.severity for finding in result.findings if not finding.waived]
        failure = result.failure
        return cls(
            file=file,
            run=run,
            status=result.finalization.pilot_status,
            language=result.language,
            inspection_gate=result.inspection_gate,
            input_gate=result.input_gate,
            errors=severities.count(Severity.ERROR),
            warnings=severities.count(Severity.WARNING),
            score=result.score,
            axes=tuple(result.axes.items()),
            proven=None if result.score is None else result.judge.live and result.judge.proven,
            gold_scope=result.finalization.gold_scope,
            error=failure and BatchProblem(code=failure.code, message=failure.message),
            to_supply=" ".join(remark.message for remark in result.to_supply),
            remark=joined([each.wording for each in result.to_supply], " ")
            if result.to_supply
            else failure and failure.cause,
            exit_status=result.exit_status,
        )

    @classmethod
    def failed(cls, file: str, error: EvaluatorError) -> Self:
        problem = BatchProblem(code=error.code, message=error.message)
        return cls(file=file, status="ERROR", error=problem, remark=error.wording, exit_status=error.exit_status)

    def with_problem(self, error: EvaluatorError) -> Self:
        failed = self.failed(self.file, error)
        changes = {"error": failed.error, "remark": failed.remark, "exit_status": failed.exit_status, "outdated": True}
        return self.model_copy(update=changes)

    @property
    def note(self) -> str:
        return self.error.message if self.error else self.to_supply or self.note_in(self.language or "en")

    def note_in(self, language: Language) -> str:
        return self.remark[language] if self.remark else self.error.message if self.error else ""


def batch_table(rows: Sequence[BatchRow], rubric: Rubric, judge: JudgeStatus) -> bytes:
    axes = [axis.id for axis in rubric.axes]
    before = ("file", "run", "status", "inspection_gate", "input_gate", "errors", "warnings", "score")

    def cells(row: BatchRow) -> list[object]:
        trust = None if row.proven is None else "qualified" if row.proven else "unproven" if judge.live else "mock"
        scores = dict(row.axes)
        return [*(getattr(row, name) for name in before), *map(scores.get, axes), trust, row.gold_scope, row.note]

    return csv_bytes([*before, *axes, "judge", "gold_scope", "note"], map(cells, rows))


def batch_page(rows: Sequence[BatchRow], judge: JudgeStatus, language: Language) -> str:
    # Runs that finished before the judge qualified stay unproven.
    shown = judge if all(row.proven is not False for row in rows) else judge.model_copy(update={"qualified": False})
    return render("batch.html", language, rows=rows, judge=shown, trust=judge_line(shown), quote=quote)
