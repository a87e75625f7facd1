"""A model's reading of each claim, under the thresholds that its qualification gave."""

from evaluator.core.progress import Progress, silent
from evaluator.core.types import Language
from evaluator.engines.journal import Journal
from evaluator.engines.pool import ModelPool
from evaluator.engines.protocol import Role
from evaluator.panel.result import JudgeStatus
from evaluator.support.reading import ClaimReading, Inspected, read_claims


async def read_claims_as(
    judge: JudgeStatus,
    inspection: Inspected,
    pool: ModelPool,
    journal: Journal,
    language: Language,
    progress: Progress = silent,
) -> ClaimReading[Inspected]:
    thresholds, proven = judge.thresholds_of(Role.SUPPORT), bool(judge.proven_in("quick", [Role.SUPPORT]))
    return await read_claims(
        inspection, pool, journal, language=language, progress=progress, thresholds=thresholds, proven=proven
    )
