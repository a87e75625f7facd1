"""The rubric applied to one dossier: the lines of a sheet, the same for every grader."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from evaluator.checks.findings import Finding, Severity
from evaluator.checks.wording.analysis import AnalysedText
from evaluator.checks.wording.provisos import find_provisos
from evaluator.law.authority import Receipt
from evaluator.panel.dossier import Candidate, Dossier
from evaluator.panel.layout import FACTS
from evaluator.panel.packing import Lines
from evaluator.panel.prompts import PromptLine, Prompts, entry
from evaluator.panel.questioner import Query
from evaluator.panel.records import Mark, Pointing
from evaluator.panel.rubric import FULL_MARKS, Check, Listing, Rubric


@dataclass(frozen=True)
class _Subject:
    name: str
    words: str
    sources: tuple[str, ...] = ()


@dataclass(frozen=True)
class RubricItem:
    number: int
    id: str
    axis: str
    check: Check
    subject: str | None
    points: float
    query: Query | None
    """`None` where code decides."""

    def mark(self, answer: Pointing) -> Mark:
        check = self.check
        return Mark(
            **dict(answer),
            id=self.id,
            axis=self.axis,
            title=check.title,
            subject=self.subject,
            kind=check.kind,
            critical=check.critical,
            points=self.points,
            passed=answer.flag == (check.kind == "merit"),
        )


def _cited(dossier: Dossier, wanted: Callable[[Receipt], bool]) -> list[str]:
    cited = {candidate.name for candidate in dossier.candidates if candidate.cited}
    return [receipt.citation for receipt in dossier.receipts if receipt.citation in cited and wanted(receipt)]


def _authorities(names: Sequence[str]) -> list[_Subject]:
    return [_Subject(name, name, (name,)) for name in names]


def _is_rule(receipt: Receipt) -> bool:
    return receipt.kind != "decision"


def _has_exception(receipt: Receipt) -> bool:
    return _is_rule(receipt) and any(not proviso.narrow for proviso in find_provisos(AnalysedText(receipt.text)))


_LISTINGS: Mapping[Listing, Callable[[Dossier], list[_Subject]]] = {
    # With no contract, the opinion is held to the rules that it chose to rely on.
    "required_authority": lambda d: _authorities(d.required or _cited(d, _is_rule)),
    "cited_rule": lambda d: _authorities(_cited(d, _is_rule)),
    "rule_with_exception": lambda d: _authorities(_cited(d, _has_exception)),
    "decision": lambda d: _authorities(_cited(d, lambda r: not _is_rule(r))),
    "fact": lambda d: [_Subject(fact.id, fact.text) for fact in d.facts],
    "uncertainty": lambda d: [_Subject(each.id, each.text) for each in d.uncertainties],
}


def list_items(rubric: Rubric, dossier: Dossier, prompts: Prompts) -> list[RubricItem]:
    """A check that does not apply leaves its points to the rest of its axis, and an empty axis to the others."""
    axes = [(axis, [(c, found) for c in axis.checks if (found := _subjects(c, dossier))]) for axis in rubric.axes]
    in_play = sum(axis.points for axis, checks in axes if checks)
    items: list[RubricItem] = []
    for axis, checks in axes:
        for check, subjects in checks:
            share = check.points / sum(check.points for check, _ in checks) / len(subjects)
            points = share * axis.points * FULL_MARKS / in_play
            for subject in subjects:
                id = f"{check.id}[{subject.name}]" if subject else check.id
                query = _query(id, check, subject, unverified(dossier, prompts) if check.shows else ())
                items.append(
                    RubricItem(len(items) + 1, id, axis.id, check, subject.name if subject else None, points, query)
                )
    return items


def _subjects(check: Check, dossier: Dossier) -> Sequence[_Subject | None]:
    """What the check is asked about: `None` for the whole opinion, and nothing where it does not apply."""
    if check.needs and dossier.question_of_law:
        return []
    if check.needs == "unproven_facts" and all(fact.status == "established" for fact in dossier.facts):
        return []
    if check.each is None:
        return [None]
    return _LISTINGS[check.each](dossier) or ([None] if check.otherwise else [])


def _query(id: str, check: Check, subject: _Subject | None, exhibits: Lines) -> Query | None:
    question = check.otherwise if check.each and subject is None else check.question
    if question is None:
        return None
    sources = (*((FACTS,) if check.needs else ()), *(subject.sources if subject else ()))
    return Query(id, question, subject.words if subject else None, sources, exhibits=exhibits)


def unverified(dossier: Dossier, prompts: Prompts) -> Lines:
    label = prompts.labels["unverified"][dossier.document.language]
    return tuple(PromptLine(f"{label}:", each.name) for each in dossier.candidates if each.cited and not each.verified)


def decide_by_code(check: Check, findings: Sequence[Finding]) -> Pointing:
    """A starred check fails on any of its findings that is neither waived nor a mere note."""
    faults = [f for f in findings if f.code in check.codes and f.severity is not Severity.NOTE and not f.waived]
    return Pointing(flag=1 if faults else 0, evidence=tuple(sorted({fault.sentence for fault in faults})))


def candidate_lines(candidates: Sequence[Candidate], wanted: Callable[[Candidate], bool]) -> Lines:
    """A candidate has the same number for every role, so that their answers can be compared."""
    return tuple(
        entry(number, f"{each.name}({each.title})" if each.title else each.name)
        for number, each in enumerate(candidates, 1)
        if wanted(each)
    )


def candidate_names(candidates: Sequence[Candidate], answer: Pointing) -> tuple[str, ...]:
    return tuple(candidates[number - 1].name for number in answer.evidence)
