"""The roles in their order: graders, the blind checklist, the comparison and, on a trigger, the moderator."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from evaluator.core.errors import EngineError
from evaluator.core.progress import Progress, silent
from evaluator.engines.calls import Call
from evaluator.engines.journal import Journal
from evaluator.engines.pool import ModelPool
from evaluator.engines.protocol import Role
from evaluator.panel.comparison_narrow import compare_narrowly
from evaluator.panel.comparison_whole import compare_whole
from evaluator.panel.disputes import list_disputes
from evaluator.panel.gold import GoldInputs, lacks_only_a_moderator, open_points
from evaluator.panel.graders import grade
from evaluator.panel.items import ReadingPlan, RubricItem, Worksheet
from evaluator.panel.moderator import AuthorityTrail, moderate
from evaluator.panel.panelist import Panelist
from evaluator.panel.preparation import Preparation
from evaluator.panel.prompts import Prompts
from evaluator.panel.records import GRADERS, ChecklistEntry, Mark, Moderation, Ruling, Sheet, Verification, VerifierFlag
from evaluator.panel.result import Failure, JudgeStatus, Mode
from evaluator.panel.role_requests import RoleRequests
from evaluator.panel.rubric import Rubric
from evaluator.panel.scoring import apply_rulings, median_sheet
from evaluator.panel.triggers import Situation, moderator_triggers
from evaluator.panel.verification import find_failures, settle
from evaluator.panel.verifier import write_checklist


def role_groups(mode: Mode, pool: ModelPool) -> list[tuple[Role, ...]]:
    """The roles in their order. Graders on one model work at the same time, unless requests go one at a time."""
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
    parts: int = 1
    """The most parts in which any role had to read the opinion."""
    addresses: Sequence[int] = ()
    """The sentences that speak to the grader."""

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
    judge: JudgeStatus
    rubric: Rubric
    prompts: Prompts
    progress: Progress = silent
    measuring: bool = False
    """For a qualification; see `RoleRequests`."""

    def worksheet(self, prepared: Preparation) -> Worksheet:
        profile = self.pool.profile
        return Worksheet(
            self.rubric, prepared, self.prompts, ReadingPlan(profile.reading == "whole", profile.candidates)
        )

    def panelist(self, role: Role, sheet: Worksheet) -> Panelist:
        requests = RoleRequests(role, self.pool, self.journal, self.progress, measuring=self.measuring)
        return Panelist(requests, sheet, self.prompts, self.judge.thresholds_of(role))


async def run_panel(prepared: Preparation, panel: Panel, until: int | None = None) -> PanelAnswers:
    """A role that fails ends the run, with what was said before it.

    `until` holds only that many role groups, so that a batch can go model by model.
    """
    if prepared.dossier is None:
        return PanelAnswers()
    panel_run = _PanelRun(prepared, panel)
    for roles in role_groups(prepared.options.mode, panel.pool)[:until]:
        outcomes = await asyncio.gather(*map(panel_run.call, roles), return_exceptions=True)
        panel_run.said.sheets += [outcome for outcome in outcomes if isinstance(outcome, Sheet)]
        for role, outcome in zip(roles, outcomes, strict=True):
            if isinstance(outcome, EngineError):
                failure = Failure(role=role, code=outcome.code, message=outcome.message, wording=outcome.wording)
                return replace(panel_run.said, failure=failure, verification=None)
            if isinstance(outcome, BaseException):
                raise outcome
    return panel_run.said


class _PanelRun:
    def __init__(self, prepared: Preparation, panel: Panel) -> None:
        self._prepared, self._panel, self._sheet = prepared, panel, panel.worksheet(prepared)
        self._dossier = self._sheet.opinion.dossier
        self.said = PanelAnswers(self._sheet.items, addresses=self._sheet.opinion.addresses)
        self._checklist: dict[str, ChecklistEntry] = {}
        self._doubts: list[VerifierFlag] = []

    async def call(self, role: Role) -> Sheet | None:
        panelist, sheet = self._panel.panelist(role, self._sheet), None
        if role is Role.VERIFIER:
            await self._verify(panelist)
        elif role is Role.MODERATOR:
            await self._moderate(panelist)
        else:
            [letter] = (letter for letter, grader in GRADERS.items() if grader is role)
            self._begin(role, panelist)
            proven = self._panel.judge.proven_in(self._prepared.options.mode, self._panel.rubric.model_checks)
            sheet = await grade(letter, panelist, proven)
        self.said.parts = max(self.said.parts, panelist.whole.parts)
        return sheet

    async def _verify(self, verifier: Panelist) -> None:
        self._begin("checklist", verifier)
        self._checklist = await write_checklist(verifier)
        self._begin("comparison", verifier)
        compare = compare_whole if self._sheet.reading.whole else compare_narrowly
        self._doubts = await compare(verifier, self._checklist, self.said.sheets)
        self._settle()

    async def _moderate(self, moderator: Panelist) -> None:
        prepared, said = self._prepared, self.said
        uncertainties = open_points(prepared, said.items, said.marks)
        candidate = lacks_only_a_moderator(
            GoldInputs(prepared, uncertainties, said.verification, None, self._panel.judge)
        )
        triggers = moderator_triggers(Situation(said.sheets, self._doubts, candidate, prepared.options.force_moderator))
        if not triggers:
            return
        self._begin("moderator", moderator)
        disputes = list_disputes(self._dossier, said.items, said.sheets, self._doubts, moderator.labels)
        trail, kind = (
            AuthorityTrail(prepared.rechecks, prepared.claims, prepared.citation_map),
            prepared.options.moderator,
        )
        said.moderation = await moderate(moderator, disputes, trail, kind, triggers, prepared.language)
        self._settle()

    def _begin(self, stage: str, panelist: Panelist) -> None:
        """From here on the role's calls count towards `stage`."""
        panelist.requests.calls = self.said.calls[stage] = []

    def _settle(self) -> None:
        said = self.said
        flags = [*self._doubts, *find_failures(self._dossier, said.items, said.marks)]
        said.verification = settle(self._checklist, flags, self._prepared.citation_map.passed, said.rulings)
