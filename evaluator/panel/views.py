"""Each role's own view of the record: what it is shown beside the passage that it is asked about.

| Role | Sees, beside the passage and the source that the check compares it with |
|---|---|
| A, doctrine and authority | Nothing else. An entailment classifier compares for it, where the profile has one |
| B, facts and evidence | On a check of the facts, the nearest fact of the case, with its status and its evidence |
| C, the other side and the client | The heading over the passage |
| The moderator | The sentence before the passage |

It follows the passage, so that the roles' requests begin alike and an engine computes the passage once.
"""

from evaluator.engines.protocol import Role
from evaluator.panel.locating.excerpt import Excerpt
from evaluator.panel.locating.opinion import IndexedOpinion
from evaluator.panel.narrow import ShownPassage
from evaluator.panel.prompts import NarrowPrompts, PromptLine, joined
from evaluator.panel.rubric import Check

_MOST_EXHIBITS = 3
_NEAR_A_FACT = 4


class RoleView:
    def __init__(self, role: Role, opinion: IndexedOpinion, words: NarrowPrompts) -> None:
        self._role, self._opinion, self._labels = role, opinion, words.labels

    def line(self, label: str, text: str) -> PromptLine:
        return PromptLine(f"{self._labels[label]}:", text)

    def of(self, excerpt: Excerpt, check: Check | None = None) -> ShownPassage:
        """With no `check`, it is for a question of the role's own on the sentence."""
        sentence, source = excerpt.sentence, excerpt.source
        paragraph = bool(check and check.scope == "paragraph")
        text = self._opinion.passage_around(sentence) if paragraph else excerpt.text
        lines = joined(
            source and self.line(*source),
            self.line("passage" if paragraph else "sentence", text),
            *self._beside(excerpt, paragraph, on_facts=bool(check and check.needs_facts)),
        )
        classified = check and check.by == "classifier" and self._role is Role.GRADER_A
        return ShownPassage(lines, sentence.number, (source[1], text) if source and classified else None)

    def _beside(self, excerpt: Excerpt, paragraph: bool, *, on_facts: bool) -> list[PromptLine]:
        opinion, sentence = self._opinion, excerpt.sentence
        if self._role is Role.GRADER_B and on_facts and (fact := opinion.nearest_fact(sentence, _NEAR_A_FACT)):
            exhibits = [item.title for item in opinion.dossier.evidence if fact.id in item.supports][:_MOST_EXHIBITS]
            shown = fact.text in sentence.text or (excerpt.source and excerpt.source[1] == fact.text)
            lines = [] if shown else [self.line(fact.status, fact.text)]
            return lines + ([self.line("exhibits", ", ".join(exhibits))] if exhibits else [])
        if self._role is Role.GRADER_C and sentence.heading:
            return [self.line("heading", sentence.heading)]
        if self._role is Role.MODERATOR and not paragraph and not excerpt.source:
            before = opinion.neighbour(sentence, -1)
            return [self.line("before", before.text)] if before else []
        return []
