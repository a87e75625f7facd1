"""Each role's own view of the record: what it is shown beside the passage that it is asked about.

| Role | Sees, beside the passage and the source that the check compares it with |
|---|---|
| A, doctrine and authority | Nothing else. An entailment classifier compares for it, where the profile has one |
| B, facts and evidence | The nearest fact of the case, with its status and its evidence |
| C, the other side and the client | The client's question, and the heading over the passage |
| The moderator | The sentence before the passage |
"""

from evaluator.engines.protocol import Role
from evaluator.panel.locating.excerpt import Excerpt
from evaluator.panel.locating.opinion import IndexedOpinion
from evaluator.panel.narrow import ShownPassage
from evaluator.panel.prompts import NarrowPrompts, PromptLine, joined

_MOST_EXHIBITS = 3
_NEAR_A_FACT = 4


class RoleView:
    def __init__(self, role: Role, opinion: IndexedOpinion, words: NarrowPrompts) -> None:
        self._role, self._opinion, self._labels = role, opinion, words.labels

    @property
    def context(self) -> str:
        """What it sees with every question."""
        return str(self.line("question", self._opinion.question)) if self._role is Role.GRADER_C else ""

    def line(self, label: str, text: str) -> PromptLine:
        return PromptLine(f"{self._labels[label]}:", text)

    def of(self, excerpt: Excerpt, *, paragraph: bool = False, classify: bool = False) -> ShownPassage:
        """With `paragraph`, the sentence is shown inside its paragraph."""
        sentence, source = excerpt.sentence, excerpt.source
        text = self._opinion.passage_around(sentence) if paragraph else excerpt.text
        known = source is None or (source[0] == "question" and self.context)
        lines = joined(
            source and not known and self.line(*source),
            *self._beside(excerpt, paragraph),
            self.line("passage" if paragraph else "sentence", text),
        )
        compared = (source[1], text) if source and classify and self._role is Role.GRADER_A else None
        return ShownPassage(lines, sentence.number, compared)

    def _beside(self, excerpt: Excerpt, paragraph: bool) -> list[PromptLine]:
        opinion, sentence = self._opinion, excerpt.sentence
        if self._role is Role.GRADER_B and (fact := opinion.nearest_fact(sentence, _NEAR_A_FACT)):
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
