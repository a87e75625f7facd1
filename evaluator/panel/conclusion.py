"""The result, derived from the preparation and what the roles said."""

from collections.abc import Mapping

from evaluator.core.types import Text
from evaluator.engines.provenance import Provenance
from evaluator.panel.gold import GoldInputs, blocked_reasons, open_points
from evaluator.panel.pipeline import PanelAnswers
from evaluator.panel.preparation import Preparation
from evaluator.panel.records import Remark
from evaluator.panel.result import AxisWeight, Finalization, HashedEvidence, JudgeStatus, Result
from evaluator.panel.rubric import Rubric
from evaluator.panel.scoring import axis_scores, axis_weights, deductions, median_sheet, split_checks, total_score
from evaluator.panel.telemetry import measure

_IN_PARTS = Text(
    ko="의견서가 모델의 문맥 한도보다 길어, 서로 겹치는 {parts}개 부분으로 나누어 전부 읽었습니다. "
    "어느 한 부분에서라도 확인되면 해당하는 것으로 보았습니다.",
    en="The opinion is longer than the model's context window, and was read whole in {parts} overlapping parts. "
    "A flag is 1 where any part shows it.",
)
_NOT_GRADABLE = Text(
    ko="이 의견서에서 평가할 만한 법적 판단을 찾지 못한 채점자가 있습니다: {letters}",
    en="Grader {letters} found no legal reasoning to grade in this opinion.",
)


def conclude(
    prepared: Preparation,
    said: PanelAnswers,
    *,
    rubric: Rubric,
    standing: JudgeStatus,
    provenance: Provenance | None,
    hashes: Mapping[str, str],
    evidence_hashes: Mapping[str, str],
) -> Result:
    case, framing, marks = prepared.case, prepared.framing, said.marks
    ruled = {ruling.check for ruling in said.rulings}
    contested = tuple(check for check in split_checks(said.sheets) if check not in ruled) if marks else ()
    uncertainties = open_points(prepared, said.items, marks)
    failed_role = said.failure.role if said.failure else None
    weights = axis_weights(marks)
    return Result(
        file=prepared.document.file,
        mode=prepared.options.mode,
        language=prepared.language,
        opinion_sha256=prepared.document.sha256,
        scenario=case.scenario,
        question=framing.question,
        jurisdiction=framing.jurisdiction,
        reference_date=framing.reference_date,
        reference_date_source=framing.date_source,
        event_dates=framing.event_dates,
        facts=framing.facts,
        evidence=tuple(HashedEvidence(**dict(item), sha256=evidence_hashes.get(item.id)) for item in case.evidence),
        prediction=case.prediction,
        inspection_gate=prepared.inspection_gate,
        input_gate=prepared.input_gate,
        to_supply=tuple(Remark.of(code, text, prepared.language) for code, text in prepared.lacks.items()),
        findings=prepared.findings,
        citations=prepared.citations,
        law_current_to=prepared.law_current_to,
        required_authorities=prepared.required,
        receipts=prepared.receipts,
        rechecks=prepared.rechecks,
        claims=prepared.claims,
        citation_map=prepared.citation_map,
        graders=tuple(said.sheets),
        verifier=said.verification,
        moderator=said.moderation,
        median_grader=median_sheet(said.sheets).id if marks else None,
        score=total_score(marks) if marks else None,
        axes=axis_scores(marks),
        axis_weights=tuple(AxisWeight(id=a.id, title=a.title, points=weights.get(a.id, a.points)) for a in rubric.axes),
        checks=marks,
        deductions=deductions(marks, contested, prepared.document),
        contested=contested,
        uncertainties=uncertainties,
        notices=_notices(prepared, said, provenance),
        judge=standing,
        finalization=_finalize(
            GoldInputs(prepared, uncertainties, said.verification, said.moderation, standing, failed_role)
        ),
        failure=said.failure,
        provenance=provenance,
        hashes=dict(hashes),
        telemetry=measure(said.calls),
    )


def _finalize(record: GoldInputs) -> Finalization:
    reasons, prepared = blocked_reasons(record), record.prepared
    return Finalization(
        pilot_status="HELD" if prepared.dossier is None else "INCOMPLETE" if record.failed_role else "FINALIZED",
        gold_eligible=not reasons,
        gold_scope=None if reasons else record.contract.scope,
        blocked_gold_reasons=tuple(reasons),
        reopen_conditions=tuple(Remark.of(code, text, prepared.language) for code, text in reasons.items()),
    )


def _notices(prepared: Preparation, said: PanelAnswers, provenance: Provenance | None) -> tuple[Text, ...]:
    doubters = ", ".join(sheet.id for sheet in said.sheets if not sheet.evaluable)
    notices = (
        *prepared.notices,
        _IN_PARTS.format(parts=said.passages) if said.passages > 1 else None,
        _NOT_GRADABLE.format(letters=doubters) if doubters else None,
        provenance.note if provenance else None,
    )
    return tuple(notice for notice in notices if notice)
