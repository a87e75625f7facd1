"""The rubric applied to one opinion: the lines of a sheet, the same for every grader, each with its passages."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from evaluator.checks.figures.reading import read_figures
from evaluator.checks.findings import Finding
from evaluator.core.types import Language, Text
from evaluator.law.authority import Receipt
from evaluator.panel.dossier import Candidate, Dossier
from evaluator.panel.layout import FACTS
from evaluator.panel.locating.excerpt import Excerpt, ranked
from evaluator.panel.locating.opinion import IndexedOpinion
from evaluator.panel.locating.searches import SEARCHES, anything_like
from evaluator.panel.packing import Lines
from evaluator.panel.preparation import Preparation
from evaluator.panel.prompts import PromptLine, Prompts, entry
from evaluator.panel.questioner import Query
from evaluator.panel.records import Mark, Pointing
from evaluator.panel.rubric import FULL_MARKS, Check, Listing, Rubric, Target, with_safeguards
from evaluator.panel.settling import contradicting, failed_by, not_attempted


@dataclass(frozen=True)
class ReadingPlan:
    """How a profile's models read."""

    whole: bool = False
    """Every check is asked on the whole opinion, whatever its scope."""
    candidates: int = 12
    """The most passages that are asked about for one item."""


@dataclass(frozen=True)
class _Subject:
    name: str
    words: str
    is_authority: bool = False


@dataclass(frozen=True)
class RubricItem:
    """Exactly one of `settled`, `query` and `excerpts` is set."""

    number: int
    id: str
    axis: str
    check: Check
    subject: str | None
    subject_words: str | None
    points: float
    settled: Pointing | None = None
    """Code's answer, which no model can change."""
    query: Query | None = None
    """The question on the whole opinion."""
    excerpts: tuple[Excerpt, ...] | None = None
    """The passages to ask about, the likeliest first. With none, the flag is 0."""
    unasked: int = 0

    @property
    def asked(self) -> bool:
        return bool(self.query or self.excerpts)

    @property
    def question(self) -> Text | None:
        return self.check.otherwise if self.check.each and self.subject is None else self.check.question

    def passes(self, answer: Pointing) -> bool:
        return answer.flag == (self.check.kind == "merit")

    def explained(self, answer: Pointing, language: Language) -> Pointing:
        """A deduction with no grounds of its own gets the rubric's words for it."""
        if answer.reason or self.passes(answer) or not self.check.shortfall:
            return answer
        return answer.model_copy(update={"reason": self.check.shortfall[language]})

    def mark(self, answer: Pointing, language: Language, proven: Sequence[str] = ()) -> Mark:
        check = self.check
        return Mark(
            **dict(self.explained(answer, language)),
            id=self.id,
            axis=self.axis,
            title=check.title,
            subject=self.subject,
            kind=check.kind,
            critical=check.critical,
            points=self.points,
            passed=self.passes(answer),
            by="model" if self.asked else "code",
            proven=None if self.settled else check.id in proven,
        )


def _claimed(sheet: "Worksheet", wanted: Callable[[Receipt], bool]) -> list[_Subject]:
    """The verified authorities that the opinion says something of. A bare mention is not graded."""
    names = (receipt.citation for receipt in sheet.opinion.dossier.receipts if wanted(receipt))
    return [_Subject(name, name, True) for name in names if sheet.locate("claim", name)]


def _is_rule(receipt: Receipt) -> bool:
    return receipt.kind != "decision"


_LISTINGS: Mapping[Listing, Callable[["Worksheet"], list[_Subject]]] = {
    # With no contract, the opinion is held to the rules that it chose to rely on.
    "required_authority": lambda s: (
        [_Subject(name, name, True) for name in s.opinion.dossier.required] or _claimed(s, _is_rule)
    ),
    "cited_rule": lambda s: _claimed(s, _is_rule),
    # An exception that the opinion passes over is listed only where a finding says that it should not have.
    "rule_with_exception": lambda s: _claimed(s, lambda r: _is_rule(r) and bool(s.locate("exception", r.citation))),
    "decision": lambda s: _claimed(s, lambda r: not _is_rule(r)),
    "fact": lambda s: [_Subject(fact.id, fact.text) for fact in s.opinion.dossier.facts],
    "uncertainty": lambda s: [_Subject(each.id, each.text) for each in s.opinion.dossier.uncertainties],
}


class Worksheet:
    def __init__(self, rubric: Rubric, prepared: Preparation, prompts: Prompts, reading: ReadingPlan) -> None:
        assert prepared.dossier, "only an opinion that passed the input gate is graded"
        self.opinion: IndexedOpinion = IndexedOpinion(prepared.dossier, prepared.citations)
        self.reading, self.language = reading, prepared.language
        self._rubric, self._prompts, self._findings = rubric, prompts, prepared.findings
        self._located: dict[tuple[Target, str | None], list[Excerpt]] = {}

    def locate(self, target: Target, subject: str | None = None) -> list[Excerpt]:
        """Every passage that the search finds, the likeliest first."""
        if (target, subject) not in self._located:
            self._located[target, subject] = ranked(SEARCHES[target](self.opinion, subject))
        return self._located[target, subject]

    @cached_property
    def items(self) -> list[RubricItem]:
        """A check that does not apply leaves its points to the rest of its axis, and an empty axis to the others.

        An axis that is left with code checks alone keeps only their own points.
        """
        axes = []
        for axis in self._rubric.axes:
            checks = [(check, found) for check in map(with_safeguards, axis.checks) if (found := self._subjects(check))]
            own = sum(check.points for check, _ in checks)
            axes.append((axis, checks, own, axis.points if any(c.kind != "code" for c, _ in checks) else own))
        in_play = sum(weight for *_, weight in axes)
        items: list[RubricItem] = []
        for axis, checks, own, weight in axes:
            for check, subjects in checks:
                points = check.points / own / len(subjects) * weight * FULL_MARKS / in_play
                for subject in subjects:
                    name, words = (subject.name, subject.words) if subject else (None, None)
                    id = f"{check.id}[{name}]" if subject else check.id
                    item = RubricItem(len(items) + 1, id, axis.id, check, name, words, points)
                    items.append(self._placed(item, subject))
        return items

    def _subjects(self, check: Check) -> Sequence[_Subject | None]:
        """What the check is asked about: `None` for the opinion as such, and nothing where it does not apply."""
        if not self._applies(check):
            return []
        if check.each is None:
            return [None]
        listed: list[_Subject | None] = [*_LISTINGS[check.each](self)]
        if check.each in ("cited_rule", "rule_with_exception", "decision"):
            listed += self._found_wrong(check, {each.name for each in listed if each})
        return listed or ([None] if check.otherwise or self._lacks(check) else [])

    def _found_wrong(self, check: Check, listed: set[str]) -> list[_Subject]:
        """The authorities that a finding fails on this check, though the listing passed them over."""
        kinds = {receipt.citation: _is_rule(receipt) for receipt in self.opinion.dossier.receipts}
        names = dict.fromkeys(each.authority for each in self._contradicting(check, None) if each.authority)
        wanted = check.each != "decision"
        return [_Subject(name, name, True) for name in names if name not in listed and kinds.get(name) == wanted]

    def _applies(self, check: Check) -> bool:
        dossier = self.opinion.dossier
        match check.needs:
            case None:
                return True
            case "facts":
                return not dossier.question_of_law
            case "unproven_facts":
                return not dossier.question_of_law and any(fact.status != "established" for fact in dossier.facts)
            case "quotations":
                present = any(each.quotation for each in self.opinion.citations)
            case "figures":
                present = any(read_figures(each.text) for each in self.opinion.analysis)
        return present or bool(self._contradicting(check, None))

    def _lacks(self, check: Check) -> Target | None:
        """The first thing that the check requires and the opinion nowhere does."""
        waived = ("application", "evidence") if self.opinion.dossier.question_of_law else ()
        return next((each for each in check.requires if each not in waived and not self.locate(each)), None)

    def _contradicting(self, check: Check, authority: str | None) -> list[Finding]:
        return contradicting(check, authority, self._findings, self.opinion.dossier.facts)

    def _placed(self, item: RubricItem, subject: _Subject | None) -> RubricItem:
        """`item`, with code's answer, or else with what a model is to be asked."""
        check, authority = item.check, subject.name if subject and subject.is_authority else None
        if findings := self._contradicting(check, authority):
            return replace(item, settled=failed_by(check, findings))
        if lack := self._lacks(check):
            return replace(item, settled=not_attempted(check, lack, self.language))
        if check.kind == "code":
            return replace(item, settled=Pointing())
        if check.by != "code" and (check.scope == "opinion" or self.reading.whole):
            return replace(item, query=self._query(item, authority))
        found = self._candidates(item)
        supported = [each for each in found if each.supported]
        if check.looks_at == "use" and not self.opinion.dossier.required:
            supported += [each for each in found if each.unsure]  # It was read, and not found off the point.
        if check.by == "code" or (supported and check.looks_at == "use"):
            shown = tuple(each.sentence.number for each in (supported or found)[:1])
            return replace(item, settled=Pointing(flag=1 if shown else 0, evidence=shown))
        if supported and check.by == "classifier" and not (found := [each for each in found if not each.supported]):
            return replace(item, settled=Pointing())
        if check.by == "classifier":
            found = [each for each in found if not each.unsure]
        most = self.reading.candidates
        return replace(item, excerpts=tuple(found[:most]), unasked=max(len(found) - most, 0))

    def _candidates(self, item: RubricItem) -> list[Excerpt]:
        if item.check.looks_at:
            found = self.locate(item.check.looks_at, item.subject_words)
        else:
            question = item.question[self.opinion.document.language] if item.question else ""
            found = ranked(anything_like(self.opinion, f"{item.subject_words or ''} {question}"))
        return [each for each in found if item.check.kind != "merit" or not each.sentence.after_an_address]

    def _query(self, item: RubricItem, authority: str | None) -> Query:
        assert item.question
        sources = (*((FACTS,) if item.check.needs_facts else ()), *((authority,) if authority else ()))
        exhibits = unverified(self.opinion.dossier, self._prompts) if item.check.shows else ()
        return Query(item.id, item.question, item.subject_words, sources, exhibits=exhibits)


def unverified(dossier: Dossier, prompts: Prompts) -> Lines:
    label = prompts.labels["unverified"][dossier.document.language]
    return tuple(PromptLine(f"{label}:", each.name) for each in dossier.candidates if each.cited and not each.verified)


def candidate_lines(candidates: Sequence[Candidate], wanted: Callable[[Candidate], bool]) -> Lines:
    """A candidate has the same number for every role, so that their answers can be compared."""
    return tuple(
        entry(number, f"{each.name}({each.title})" if each.title else each.name)
        for number, each in enumerate(candidates, 1)
        if wanted(each)
    )


def candidate_names(candidates: Sequence[Candidate], answer: Pointing) -> tuple[str, ...]:
    return tuple(candidates[number - 1].name for number in answer.evidence)
