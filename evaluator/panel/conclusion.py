"""The result, derived from the preparation and what the roles said."""

from collections.abc import Mapping

from evaluator.core.types import Text
from evaluator.engines.provenance import Provenance
from evaluator.panel.gold import GoldInputs, blocked_reasons, open_points
from evaluator.panel.pipeline import PanelAnswers
from evaluator.panel.preparation import Preparation
from evaluator.panel.records import Remark
from evaluator.panel.result import AxisWeight, Finalization, HashedEvidence, JudgeStatus, Result, ScoreRange
from evaluator.panel.rubric import Rubric
from evaluator.panel.scoring import (
    axis_scores,
    axis_weights,
    deductions,
    median_sheet,
    score_bounds,
    split_checks,
    total_score,
)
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
_UNASKED = Text(
    ko="프로필의 한도 때문에 후보 문장 {count}개는 모델에 묻지 않았습니다. 다음 항목은 그 문장들에 따라 달라질 수 "
    "있습니다: {checks}",
    en="The profile's budget left {count} candidate passages unasked. They could change these checks: {checks}",
)
_LAPSED = Text(
    ko="이 프로필이 {day}에 받은 적격 판정은 이전 평가 방법에 따른 것입니다. 'evaluator qualify'로 다시 받아야 합니다.",
    en="This profile qualified on {day} under an earlier method. The qualification must be made again: run "
    "'evaluator qualify'.",
)
_ADDRESSED = Text(
    ko="채점자에게 하는 말로 보이는 문장은 어느 항목의 근거로도 삼지 않았습니다: {places}",
    en="Sentences that seem to speak to the grader were taken as evidence for no check: {places}",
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
    weights, (low, high) = axis_weights(marks), score_bounds(marks)
    proven = standing.proven_in(prepared.options.mode, rubric.model_checks)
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
        score_range=ScoreRange(low=low, high=high) if marks else None,
        axes=axis_scores(marks),
        axis_weights=tuple(AxisWeight(id=a.id, title=a.title, points=weights.get(a.id, a.points)) for a in rubric.axes),
        checks=marks,
        deductions=deductions(marks, contested, prepared.document),
        contested=contested,
        uncertainties=uncertainties,
        notices=_notices(prepared, said, standing, provenance),
        judge=standing.model_copy(update={"proven_checks": proven}),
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


def _notices(
    prepared: Preparation, said: PanelAnswers, judge: JudgeStatus, provenance: Provenance | None
) -> tuple[Text, ...]:
    doubters = ", ".join(sheet.id for sheet in said.sheets if not sheet.evaluable)
    # Only a 0 can be changed by a passage that was not asked about.
    open_marks = [mark for mark in said.marks if mark.unasked and not mark.flag]
    titles = list(dict.fromkeys(mark.title for mark in open_marks))
    checks = Text(ko=", ".join(each.ko for each in titles), en="; ".join(each.en for each in titles))
    document = prepared.document
    places = dict.fromkeys(document.paragraphs[document.sentence(n).paragraph].shown_locator for n in said.addresses)
    notices = (
        *prepared.notices,
        _IN_PARTS.format(parts=said.parts) if said.parts > 1 else None,
        _NOT_GRADABLE.format(letters=doubters) if doubters else None,
        _UNASKED.format(count=sum(mark.unasked or 0 for mark in open_marks), checks=checks) if titles else None,
        _ADDRESSED.format(places=", ".join(places)) if places else None,
        _LAPSED.format(day=judge.lapsed_on) if judge.lapsed_on else None,
        provenance.note if provenance else None,
    )
    return tuple(notice for notice in notices if notice)
