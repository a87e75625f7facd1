"""A role at work on one opinion: it answers rubric items narrowly or on the whole opinion, as each item says."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from evaluator.core.types import Language
from evaluator.engines.protocol import Role
from evaluator.panel.items import RubricItem, Worksheet
from evaluator.panel.locating.excerpt import Excerpt
from evaluator.panel.narrow import IN_DOUBT, NarrowQuery, NarrowQuestioner
from evaluator.panel.packing import Lines
from evaluator.panel.prompts import PromptLine, Prompts
from evaluator.panel.questioner import Query, Questioner
from evaluator.panel.records import GRADERS, Pointing
from evaluator.panel.role_requests import RoleRequests
from evaluator.panel.views import RoleView


class Panelist:
    def __init__(
        self, requests: RoleRequests, sheet: Worksheet, prompts: Prompts, thresholds: Mapping[str, float]
    ) -> None:
        """`thresholds` are this role's, by check. A check with none is cut at even odds."""
        self.requests, self.sheet, self.prompts, self.thresholds = requests, sheet, prompts, thresholds
        self.dossier = sheet.opinion.dossier
        self.language: Language = self.dossier.document.language
        self.labels = prompts.labels_in(self.language)
        self.whole = Questioner(requests, self.dossier, prompts, sheet.opinion.question)
        self.narrow = NarrowQuestioner(requests, prompts.narrow, self.language)
        self.view = RoleView(requests.role, sheet.opinion, prompts.narrow)
        self._name = next((letter for letter, role in GRADERS.items() if role is requests.role), requests.role.value)

    async def answer(self, items: Sequence[RubricItem], leads: Mapping[str, Lines] | None = None) -> list[Pointing]:
        """One for each item. `leads` go with the items, by id, that are asked on the whole opinion."""
        narrow = {item.id: self._narrow_query(item) for item in items if item.excerpts is not None}
        whole = {item.id: self._whole_query(item, (leads or {}).get(item.id, ())) for item in items if item.query}
        answers = dict(zip(narrow, await self.narrow.ask(list(narrow.values())), strict=True))
        answers |= dict(zip(whole, await self.whole.ask(list(whole.values())), strict=True))
        if self.requests.analysis_tokens:
            worth = [item.id for item in items if item.asked and self._needs_analysis(item, answers[item.id])]
            prompts = [
                self.narrow.analysis_prompt(narrow[id], answers[id].flag)
                if id in narrow
                else await self.whole.analysis_prompt(whole[id], answers[id])
                for id in worth
            ]
            for id, analysis in zip(worth, await self.requests.write(prompts), strict=True):
                answers[id] = answers[id].model_copy(update={"reason": analysis})
        return [item.settled or answers[item.id] for item in items]

    def query_on(self, key: str, question: str, excerpts: Sequence[Excerpt], most: int) -> NarrowQuery:
        """A question of the role's own, on the first `most` of `excerpts`."""
        most = min(most, self.sheet.reading.candidates)
        shown = tuple(self.view.of(each) for each in excerpts[:most])
        return NarrowQuery(key, question, shown, 0.0, len(excerpts) - len(shown), one_suffices=True)

    def margin(self, item: RubricItem, answer: Pointing) -> float | None:
        """How far an answer is from its threshold, in log-odds."""
        threshold = 0.0 if item.query else self.thresholds.get(item.check.id, 0.0)
        return None if answer.log_odds is None else abs(answer.log_odds - threshold)

    def _needs_analysis(self, item: RubricItem, answer: Pointing) -> bool:
        margin = self.margin(item, answer)
        return not item.passes(answer) or (margin is not None and margin < IN_DOUBT)

    def _wording(self, item: RubricItem) -> str | None:
        return next((wording for name, wording in item.check.wordings.items() if name == self._name), None)

    def _narrow_query(self, item: RubricItem) -> NarrowQuery:
        check = item.check
        shown = [self.view.of(each, check) for each in item.excerpts or ()]
        if item.subject_words and not check.looks_at:
            subject = self.view.line("subject", item.subject_words)
            shown = [replace(each, lines=f"{subject}\n{each.lines}") for each in shown]
        question = self._wording(item) or (item.question.en if item.question else "")
        threshold = self.thresholds.get(check.id, 0.0)
        one_suffices = check.kind == "merit" and not self.requests.measuring
        return NarrowQuery(item.id, question, tuple(shown), threshold, item.unasked, one_suffices)

    def _whole_query(self, item: RubricItem, lead: Lines) -> Query:
        assert item.query
        if self.requests.role in (Role.GRADER_B, Role.GRADER_C) and (wording := self._wording(item)):
            lead = (*lead, PromptLine(f"{self.labels['test']}:", wording))
        return replace(item.query, lead=lead)
