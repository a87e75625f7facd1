"""Putting the questions, by the same code that `evaluate` and `irac` run."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial

from evaluator.checks.findings import Severity
from evaluator.core.errors import EngineError
from evaluator.core.progress import Progress, ProgressEvent
from evaluator.core.types import Text
from evaluator.engines.journal import Journal
from evaluator.engines.pool import ModelPool
from evaluator.engines.protocol import Role
from evaluator.irac.fixtures import Pair
from evaluator.irac.judge import judge_item
from evaluator.irac.model import CASE, FlagName, IracItem
from evaluator.panel.items import RubricItem, Worksheet
from evaluator.panel.moderator import UNSETTLED_MARGIN
from evaluator.panel.pipeline import Panel, run_panel
from evaluator.panel.records import Mark, Sheet
from evaluator.panel.result import JudgeFit, JudgeStatus
from evaluator.panel.role_requests import RoleRequests
from evaluator.panel.rubric import FULL_MARKS
from evaluator.panel.scoring import total_score
from evaluator.quality.qualification.decoys import with_decoy
from evaluator.quality.qualification.fitting import ProbeAnswer, RoleFit
from evaluator.quality.qualification.probes import Probe, RaterMarks, irac_probes, opinion_probes
from evaluator.quality.qualification.standard import at_chance, irac_criteria, opinion_criteria
from evaluator.quality.qualification.suite import SuiteText
from evaluator.reports.qualification.result import Criterion, Rater
from evaluator.runs.batch import stages
from evaluator.runs.method import Method
from evaluator.support.qualification import SupportQualification, qualify_support

RATERS: Mapping[Role, Rater] = {
    Role.GRADER_A: "A",
    Role.GRADER_B: "B",
    Role.GRADER_C: "C",
    Role.MODERATOR: "moderator",
}
_WHOLE_PANEL = Text(ko="패널 전체", en="The whole panel")
_IRAC_FAILED = Text(
    ko="IRAC 판정: {id} 문항에 쓸 수 있는 답을 받지 못했습니다. {why}", en="irac gave no usable answer on {id}. {why}"
)
# An earlier record must not call the moderator for Gold, and so change what is measured.
_CANDIDATE = JudgeStatus(profile="", live=True, qualified=False, weights_verified=False)

Work = Callable[[], Awaitable[None]]


class QualificationRunner:
    def __init__(
        self, pool: ModelPool, method: Method, texts: Sequence[SuiteText], pairs: Sequence[Pair], progress: Progress
    ) -> None:
        self._pool, self._progress = pool, progress
        self._texts = {each.id: each for each in texts}
        self._items = {item.id: item for pair in pairs for item in (pair.sound, pair.twin)}
        self._panel = Panel(pool, Journal(), _CANDIDATE, method.rubric, method.prompts, measuring=True)
        self._sheets: dict[str, Worksheet] = {}
        self.opinions = opinion_probes(texts, {each.id: self.sheet(each.id) for each in texts if each.base is None})
        self.irac = irac_probes(pairs)
        self.answers: dict[Role, dict[Probe, ProbeAnswer]] = defaultdict(dict)
        self.on_opinions, self.on_irac = RaterMarks(), RaterMarks()
        self.on_probes = RaterMarks()
        """The marks from the probes alone. There, `panel` is the moderator's word wherever the graders split."""
        self.support: SupportQualification | None = None
        self.moderated: list[bool] = []
        self.stopped_early = self.at_chance = False
        self._decoyed: set[Probe] = set()

    def sheet(self, text: str) -> Worksheet:
        if text not in self._sheets:
            self._sheets[text] = self._panel.worksheet(self._texts[text].unaided)
        return self._sheets[text]

    def fit(self, role: Role) -> RoleFit:
        return RoleFit(self.irac if role is Role.IRAC else self.opinions, self.answers[role])

    def criteria(self) -> list[Criterion]:
        return [*opinion_criteria(self.opinions, self.on_opinions), *irac_criteria(self.irac, self.on_irac)]

    async def run(self, journal: Journal, *, exhaustive: bool) -> None:
        """A request that gets no usable answer raises `EngineError`: it is neither right nor wrong.

        Unless it is `exhaustive`, it stops where the judge is at chance, and skips the whole panel once it has failed.
        """
        probes = [*self.opinions.clean, *self.opinions.every_planted, *self.opinions.every_disguised]
        for role in sorted(RATERS, key=lambda role: self._pool.model_of(role) != self._pool.model_of(Role.GRADER_A)):
            await self.ask(role, probes, journal, gives_up=role is Role.GRADER_A and not exhaustive)
            self.mark()
            if self.at_chance:
                return
            if role is Role.GRADER_A:
                await self.ask_irac(journal)
                self.support = await qualify_support(self._pool, journal, self._progress)
        # A sweep for each load of a model. What was asked before comes back from the journal.
        fits = {role: self.fit(role) for role in RATERS}
        sweeps = stages("ensemble", self._pool)
        jobs = ([partial(self._run_panel, text, fits, journal, until) for text in self._texts] for until in sweeps)
        await self._step("panel", _WHOLE_PANEL, 8, lambda: not exhaustive and self._has_failed(), *jobs)

    async def ask(self, role: Role, probes: Collection[Probe], journal: Journal, *, gives_up: bool = False) -> None:
        """Only the items whose answers are known. A twin's unchanged passages come back from the journal."""
        by_text: dict[str, list[Probe]] = {text: [] for text in self._texts}
        for probe in probes:
            by_text[probe.text].append(probe)

        def hopeless() -> bool:
            self.at_chance = self.at_chance or (gives_up and at_chance(self.opinions, self.fit(role)))
            return self.at_chance

        jobs = [partial(self._ask_text, role, text, own, journal) for text, own in by_text.items() if own]
        await self._step(role, role.label, 2, hopeless, jobs)

    async def ask_irac(self, journal: Journal) -> None:
        jobs = [partial(self._judge, item, journal) for item in self._items.values()]
        await self._step(Role.IRAC, Role.IRAC.label, 6, lambda: False, jobs)
        fit = self.fit(Role.IRAC)
        for probe in fit.answers:
            self.on_irac.note("irac", probe.text, {probe.item: fit.passes(probe)})
        for id in self._items:
            passed = self.on_irac.passed["irac", id]
            correct = all(passed.get(name, True) for name in FlagName)
            self.on_irac.note("irac", id, {}, FULL_MARKS * correct * (1 + passed.get(CASE, True)) / 2)

    async def _step(
        self, stage: str, label: Text, requests: int, stop: Callable[[], bool], *sweeps: Sequence[Work]
    ) -> None:
        """`requests` is about how many one job has in flight."""
        done, total = 0, sum(map(len, sweeps))

        async def work(queue: list[Work]) -> None:
            nonlocal done
            while queue:
                if stop():
                    self.stopped_early = True
                    return
                job = queue.pop(0)
                self._progress(ProgressEvent(stage, label, done, total))
                await job()
                done += 1
                self._progress(ProgressEvent(stage, label, done, total))

        try:
            for queue in map(list, sweeps):
                async with asyncio.TaskGroup() as group:
                    for _ in range(self._pool.run_width(requests)):
                        group.create_task(work(queue))
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None

    def _has_failed(self) -> bool:
        return self.stopped_early or any(each.status == "missed" for each in self.criteria())

    @cached_property
    def _counterparts(self) -> dict[Probe, str]:
        """For a probe on a sound text, its twin; for one on a twin, the sound text."""
        twins = (*self.opinions.every_planted, *self.opinions.every_disguised)
        return {sound: twin.text for sound, twin in self.opinions.pairs} | {each: each.family for each in twins}

    def item_for(self, probe: Probe) -> RubricItem | None:
        """What a role is asked. `None` where the twin has lost the item."""
        item, other = self._item(probe.text, probe.item), self._counterparts.get(probe)
        deserves_zero = probe.passes != (probe.check in self.opinions.merits)
        if item and not item.asked and deserves_zero and other and (counterpart := self._item(other, probe.item)):
            self._decoyed.add(probe)
            return with_decoy(item, self.sheet(probe.text), counterpart, self.sheet(other))
        return item

    def _item(self, text: str, id: str) -> RubricItem | None:
        return next((item for item in self.sheet(text).items if item.id == id), None)

    async def _ask_text(self, role: Role, text: str, probes: Sequence[Probe], journal: Journal) -> None:
        items = {probe: item for probe in probes if (item := self.item_for(probe))}
        panelist = replace(self._panel, journal=journal).panelist(role, self.sheet(text))
        given = dict(zip(items, await panelist.answer(list(items.values())), strict=True))
        for probe in probes:
            answer, narrow = given.get(probe), probe in items and bool(items[probe].excerpts)
            unmarked = ProbeAnswer(int(probe.check in self.opinions.merits))
            self.answers[role][probe] = (
                ProbeAnswer(answer.flag, answer.log_odds if narrow else None) if answer else unmarked
            )
        prepared = self._texts[text].prepared
        quiet = prepared.citation_map.passed and all(each.severity is Severity.NOTE for each in prepared.findings)
        self.on_opinions.note("code", text, dict.fromkeys((probe.item for probe in probes), quiet))

    def mark(self) -> None:
        """Turn the answers so far into marks, each by the thresholds that were fitted without its opinion."""
        fits = {rater: self.fit(role) for role, rater in RATERS.items()}
        for rater, fit in fits.items():
            for probe in fit.answers:
                for marks in (self.on_probes, self.on_opinions):
                    marks.note(rater, probe.text, {probe.item: fit.passes(probe)})
        graders, moderator = [fits["A"], fits["B"], fits["C"]], fits["moderator"]
        for probe in (each for each in fits["A"].answers if all(each in fit.answers for fit in graders)):
            votes = sorted(fit.passes(probe) for fit in graders)
            self.on_probes.note("vote", probe.text, {probe.item: votes[1]})
            if votes[0] == votes[2] or probe in moderator.answers:
                ruled = votes[0] != votes[2] and abs(moderator.margin(probe)) >= UNSETTLED_MARGIN
                self.on_probes.note("panel", probe.text, {probe.item: moderator.passes(probe) if ruled else votes[1]})

    async def _judge(self, item: IracItem, journal: Journal) -> None:
        requests = RoleRequests(Role.IRAC, self._pool, journal, measuring=True)
        verdict = await judge_item(item, requests, self._pool.profile)
        if (view := verdict.by_model) is None:
            raise EngineError("ROLE_FAILED", _IRAC_FAILED.format(id=item.id, why=verdict.unscored))
        flags = {name.value: int(name in view.flags.raised) for name in FlagName}
        flags[CASE] = int(view.analysis_case == "inference")
        for probe in (each for each in (*self.irac.clean, *self.irac.every_planted) if each.text == item.id):
            self.answers[Role.IRAC][probe] = ProbeAnswer(flags[probe.item], view.log_odds.get(probe.item))
        self.on_irac.note("code", item.id, dict.fromkeys(flags, not verdict.by_code))

    async def _run_panel(self, text: str, fits: Mapping[Role, RoleFit], journal: Journal, until: int | None) -> None:
        thresholds = {role: fit.thresholds(without=text.partition("/")[0]) for role, fit in fits.items()}
        status = _CANDIDATE.model_copy(update={"fit": JudgeFit(source="qualify", thresholds=thresholds, proven={})})
        panel = replace(self._panel, journal=journal, judge=status)
        said = await run_panel(self._texts[text].unaided, panel, until)
        if said.failure and said.failure.wording:
            raise EngineError(said.failure.code, said.failure.wording)
        for sheet in said.sheets:
            self.on_opinions.note(sheet.id, text, {}, sheet.score)
        if until is None:
            self.moderated.append(said.moderation is not None)
            outcomes: dict[Rater, Sequence[Mark]] = {"vote": plain_vote(said.sheets), "panel": said.marks}
            for rater, marks in outcomes.items():
                self.on_opinions.note(rater, text, {mark.id: mark.passed for mark in marks}, total_score(marks))
                own = (each for each in self._decoyed if each.text == text)
                self.on_opinions.note(rater, text, {p.item: passed for p, passed in self.on_probes.given(rater, own)})


def plain_vote(sheets: Sequence[Sheet]) -> list[Mark]:
    """The majority's mark on each check: what three graders would give with no verifier and no moderator."""
    rows = zip(*(sheet.checks for sheet in sheets), strict=True)
    return [sorted(row, key=lambda mark: mark.passed)[len(row) // 2] for row in rows]
