"""Putting the questions, the cheapest first, by the same code that `irac` and `evaluate` run."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from evaluator.checks.findings import Severity
from evaluator.core.errors import EngineError
from evaluator.core.progress import Progress, ProgressEvent
from evaluator.core.types import Text
from evaluator.engines.journal import Journal
from evaluator.engines.pool import ModelPool
from evaluator.engines.protocol import Role
from evaluator.irac.fixtures import planted_pairs
from evaluator.irac.judge import CASE, judge_item
from evaluator.irac.model import FlagName, IracItem
from evaluator.panel.graders import mark_items
from evaluator.panel.items import list_items
from evaluator.panel.pipeline import Panel, run_panel
from evaluator.panel.questioner import Questioner
from evaluator.panel.records import Mark, Sheet
from evaluator.panel.result import JudgeStatus
from evaluator.panel.rubric import FULL_MARKS
from evaluator.panel.scoring import total_score
from evaluator.quality.qualification.battery import Answers, Rater, irac_battery, opinion_battery
from evaluator.quality.qualification.standard import Criterion, irac_criteria, opinion_criteria
from evaluator.quality.qualification.suite import Specimen, specimens
from evaluator.runs.batch import stages
from evaluator.runs.method import Method

IRAC, SCREENING, PANEL = "irac", "screening", "panel"
_STEPS = {
    IRAC: Text(ko="IRAC 문항", en="IRAC pairs"),
    SCREENING: Text(ko="채점자 A의 결함 탐지", en="Grader A, on the planted faults"),
    PANEL: Text(ko="패널 전체", en="The whole panel"),
}

# About how many requests one text has in flight.
_REQUESTS_A_TEXT = {IRAC: 6, SCREENING: 2, PANEL: 8}
# An earlier record must not call the moderator for Gold, and so change what is measured.
_CANDIDATE = JudgeStatus(profile="", live=True, qualified=False, weights_verified=False)


class Examination:
    """Unless it is `exhaustive`, it takes up no further text once a threshold is missed."""

    def __init__(self, pool: ModelPool, method: Method, progress: Progress, *, exhaustive: bool) -> None:
        pairs = planted_pairs()
        self.opinions, self.on_opinions = opinion_battery(specimens(), method), Answers()
        self.irac, self.on_irac = irac_battery(pairs), Answers()
        self.moderated: list[bool] = []
        self.stopped_early = False
        self._items = {item.id: item for pair in pairs for item in (pair.sound, pair.twin)}
        self._pool, self._method, self._progress, self._exhaustive = pool, method, progress, exhaustive

    def criteria(self) -> list[Criterion]:
        return [*opinion_criteria(self.opinions, self.on_opinions), *irac_criteria(self.irac, self.on_irac)]

    async def sit(self, journal: Journal) -> None:
        """A request that gets no usable answer raises `EngineError`: it is neither right nor wrong."""
        panel = Panel(self._pool, journal, _CANDIDATE, self._method.rubric, self._method.prompts)
        await self._step(IRAC, [partial(self._judge, item, journal) for item in self._items.values()])
        await self._step(SCREENING, [partial(self._screen, each, panel) for each in specimens()])
        # A sweep for each load of a model. What was asked in an earlier sweep or step comes back from the journal.
        sweeps = stages("ensemble", self._pool)
        await self._step(
            PANEL, *([partial(self._hear, each, panel, until) for each in specimens()] for until in sweeps)
        )

    async def _step(self, name: str, *sweeps: Sequence[Callable[[], Awaitable[None]]]) -> None:
        pool, done, total = self._pool, 0, sum(map(len, sweeps))
        width = 1 if pool.profile.engine == "transformers" else -(-pool.concurrency // _REQUESTS_A_TEXT[name])

        async def work(queue: list[Callable[[], Awaitable[None]]]) -> None:
            nonlocal done
            while queue and not self._gives_up():
                job = queue.pop(0)
                self._progress(ProgressEvent(name, _STEPS[name], done, total))
                await job()
                done += 1
                self._progress(ProgressEvent(name, _STEPS[name], done, total))

        try:
            for queue in map(list, sweeps):
                async with asyncio.TaskGroup() as group:
                    for _ in range(width):
                        group.create_task(work(queue))
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None

    def _gives_up(self) -> bool:
        if not self._exhaustive and not self.stopped_early:
            self.stopped_early = any(each.status == "missed" for each in self.criteria())
        return self.stopped_early

    async def _judge(self, item: IracItem, journal: Journal) -> None:
        verdict = await judge_item(item, self._pool.judge(Role.IRAC, journal))
        if (view := verdict.by_model) is None:
            raise EngineError("ROLE_FAILED", f"{Role.IRAC} gave no usable answer on {item.id}. {verdict.unscored}")
        own = verdict.model_copy(update={"by_code": ()})
        passed = {name.value: name not in view.flags.raised for name in FlagName}
        score = FULL_MARKS * ((own.correctness or 0) + (own.analysis or 0)) / 2
        self.on_irac.note("irac", item.id, passed | {CASE: view.analysis_case == "inference"}, score)
        self.on_irac.note("code", item.id, dict.fromkeys((*passed, CASE), not verdict.by_code))

    async def _screen(self, specimen: Specimen, panel: Panel) -> None:
        """Only the checks whose answers are known: one request for a twin, where a hearing takes over a hundred."""
        if not (known := self.opinions.checks_on(specimen.id)):
            return
        prepared, dossier = specimen.prepared, specimen.dossier
        items = [item for item in list_items(panel.rubric, dossier, panel.prompts) if item.id in known]
        judge = self._pool.judge(Role.GRADER_A, panel.journal)
        reader = Questioner(judge, dossier, panel.prompts, in_order=self._pool.concurrency == 1)
        marks = await mark_items(reader, items, prepared.findings)
        self.on_opinions.note("A", specimen.id, {mark.id: mark.passed for mark in marks})
        quiet = prepared.citation_map.passed and all(each.severity is Severity.NOTE for each in prepared.findings)
        self.on_opinions.note("code", specimen.id, dict.fromkeys(known, quiet))

    async def _hear(self, specimen: Specimen, panel: Panel, until: int | None) -> None:
        said = await run_panel(specimen.prepared, panel, until)
        if said.failure:
            raise EngineError(said.failure.code, said.failure.message)
        sheets: dict[Rater, Sequence[Mark]] = {sheet.id: sheet.checks for sheet in said.sheets}
        if until is None:
            sheets |= {"vote": plain_vote(said.sheets), "panel": said.marks}
            self.moderated.append(said.moderation is not None)
        for seat, marks in sheets.items():
            self.on_opinions.note(seat, specimen.id, {mark.id: mark.passed for mark in marks}, total_score(marks))


def plain_vote(sheets: Sequence[Sheet]) -> list[Mark]:
    """The majority's mark on each check: what three graders would give with no verifier and no moderator."""
    rows = zip(*(sheet.checks for sheet in sheets), strict=True)
    return [sorted(row, key=lambda mark: mark.passed)[len(row) // 2] for row in rows]
