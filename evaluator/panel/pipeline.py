"""The roles in their order: graders, the blind checklist, the comparison and, on a trigger, the moderator."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from evaluator.core.errors import EngineError
from evaluator.core.progress import Progress, silent
from evaluator.engines.journal import Journal
from evaluator.engines.judge import Call
from evaluator.engines.pool import ModelPool
from evaluator.engines.protocol import Role
from evaluator.panel.disputes import draw_docket
from evaluator.panel.dossier import Dossier
from evaluator.panel.gold import GoldInputs, lacks_only_a_moderator, open_points
from evaluator.panel.graders import GRADERS, grade
from evaluator.panel.items import RubricItem, list_items
from evaluator.panel.moderator import Trail, moderate
from evaluator.panel.preparation import Preparation
from evaluator.panel.prompts import Prompts
from evaluator.panel.questioner import Questioner
from evaluator.panel.records import ChecklistEntry, Mark, Moderation, Ruling, Sheet, Verification, VerifierFlag
from evaluator.panel.result import Failure, JudgeStatus, Mode
from evaluator.panel.rubric import Rubric
from evaluator.panel.scoring import apply_rulings, median_sheet
from evaluator.panel.triggers import Situation, moderator_triggers
from evaluator.panel.verification import find_failures, settle
from evaluator.panel.verifier import compare, write_checklist


def role_groups(mode: Mode, pool: ModelPool) -> list[tuple[Role, ...]]:
    """The roles in their order. Graders on one model sit at the same time, unless requests go one at a time."""
    graders = [Role.GRADER_A] if mode == "quick" else GRADERS.values()
    later = [Role.VERIFIER] if mode == "quick" else [Role.VERIFIER, Role.MODERATOR]
    together = groupby(graders, pool.model_of if pool.concurrency > 1 else None)
    return [*(tuple(roles) for _, roles in together), *((role,) for role in later)]


@dataclass
class PanelAnswers:
    """What the roles have said so far."""

    items: Sequence[RubricItem] = ()
    sheets: list[Sheet] = field(default_factory=list)
    verification: Verification | None = None
    moderation: Moderation | None = None
    failure: Failure | None = None
    calls: dict[str, list[Call]] = field(default_factory=dict)
    passages: int = 1
    """The most parts in which any role had to read the opinion."""

    @property
    def rulings(self) -> Sequence[Ruling]:
        return self.moderation.rulings if self.moderation else ()

    @property
    def marks(self) -> tuple[Mark, ...]:
        """The sheet that stands. There is none until every role has answered."""
        if self.failure or not self.sheets:
            return ()
        return apply_rulings(median_sheet(self.sheets).checks, self.rulings)


@dataclass(frozen=True)
class Panel:
    pool: ModelPool
    journal: Journal
    standing: JudgeStatus
    rubric: Rubric
    prompts: Prompts
    progress: Progress = silent


async def run_panel(prepared: Preparation, panel: Panel, until: int | None = None) -> PanelAnswers:
    """A role that fails ends the run, with what was said before it.

    `until` holds only that many role groups, so that a batch can go model by model.
    """
    if prepared.dossier is None:
        return PanelAnswers()
    panel_run = _PanelRun(prepared, prepared.dossier, panel)
    for roles in role_groups(prepared.options.mode, panel.pool)[:until]:
        outcomes = await asyncio.gather(*map(panel_run.call, roles), return_exceptions=True)
        panel_run.said.sheets += [outcome for outcome in outcomes if isinstance(outcome, Sheet)]
        for role, outcome in zip(roles, outcomes, strict=True):
            if isinstance(outcome, EngineError):
                failure = Failure(role=role, code=outcome.code, message=outcome.message)
                return replace(panel_run.said, failure=failure, verification=None)
            if isinstance(outcome, BaseException):
                raise outcome
    return panel_run.said


class _PanelRun:
    def __init__(self, prepared: Preparation, dossier: Dossier, panel: Panel) -> None:
        self._ground, self._dossier, self._panel = prepared, dossier, panel
        self.said = PanelAnswers(list_items(panel.rubric, dossier, panel.prompts))
        self._checklist: dict[str, ChecklistEntry] = {}
        self._doubts: list[VerifierFlag] = []

    async def call(self, role: Role) -> Sheet | None:
        panel = self._panel
        judge = panel.pool.judge(role, panel.journal)
        reader = Questioner(judge, self._dossier, panel.prompts, panel.progress, in_order=panel.pool.concurrency == 1)
        if role is Role.VERIFIER:
            await self._verify(reader)
        elif role is Role.MODERATOR:
            await self._moderate(reader)
        else:
            [letter] = (letter for letter, grader in GRADERS.items() if grader is role)
            await self._open(role, reader)
            return await grade(letter, reader, self.said.items, self._ground.findings)
        return None

    async def _verify(self, reader: Questioner) -> None:
        await self._open("checklist", reader)
        self._checklist = await write_checklist(reader)
        await self._open("comparison", reader)
        self._doubts = await compare(reader, self._checklist, self.said.items, self.said.sheets)
        self._settle()

    async def _moderate(self, reader: Questioner) -> None:
        prepared, said = self._ground, self.said
        uncertainties = open_points(prepared, said.items, said.marks)
        candidate = lacks_only_a_moderator(
            GoldInputs(prepared, uncertainties, said.verification, None, self._panel.standing)
        )
        triggers = moderator_triggers(Situation(said.sheets, self._doubts, candidate, prepared.options.force_moderator))
        if not triggers:
            return
        await self._open("moderator", reader)
        docket = draw_docket(self._dossier, said.items, said.sheets, self._doubts, reader.labels)
        trail = Trail(prepared.rechecks, prepared.claims, prepared.citation_map)
        said.moderation = await moderate(reader, docket, trail, prepared.options.moderator, triggers, prepared.language)
        self._settle()

    async def _open(self, stage: str, reader: Questioner) -> None:
        """From here on the reader's calls count towards `stage`."""
        reader.calls = self.said.calls[stage] = []
        self.said.passages = max(self.said.passages, len((await reader.layout()).passages))

    def _settle(self) -> None:
        said = self.said
        flags = [*self._doubts, *find_failures(self._dossier, said.items, said.sheets, said.marks)]
        said.verification = settle(self._checklist, flags, self._ground.citation_map.passed, said.rulings)
