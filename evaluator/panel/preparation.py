"""All that is settled before a model is asked: findings, receipts, claims, the citation map and both gates."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from evaluator.checks.findings import Finding
from evaluator.checks.inspection import inspect
from evaluator.checks.reference_date import AmbiguousDate
from evaluator.checks.result import CheckedCitation, Inspection
from evaluator.core.types import Language, Text
from evaluator.documents.model import Document
from evaluator.law.authority import Receipt, Recheck
from evaluator.law.names import authority_name
from evaluator.law.source import LawSource
from evaluator.panel.authorities import gather_receipts, gather_rechecks, list_candidates, named, supplied_by
from evaluator.panel.case import Case, GoldContract
from evaluator.panel.citation_map import CitationMap, CitedPlace, Claim, build_claims, build_entries, check_map
from evaluator.panel.dossier import Dossier
from evaluator.panel.framing import Framing, Options, frame
from evaluator.panel.gates import input_gate, inspection_gate
from evaluator.panel.result import InputGate, InspectionGate
from evaluator.panel.revision import follow_draft, is_another_matter
from evaluator.panel.waivers import Waiver, pinned, waive

_ANOTHER_MATTER = Text(
    ko="이 의견서는 사건 파일의 의견서({file})와 겹치는 내용이 거의 없습니다. 다른 사건의 의견서가 아닌지 "
    "확인하십시오.",
    en="This opinion has almost nothing in common with the case's own ({file}). Make sure that it is on this matter.",
)


@dataclass(frozen=True)
class CaseFiles:
    """What was read from a case's files, besides the opinion."""

    evidence: tuple[Document, ...] = ()
    empty_evidence: tuple[str, ...] = ()
    """The ids of the items whose file holds nothing, or is the opinion itself."""
    first_draft: Document | None = None
    """The opinion that the case names, where another draft is evaluated in its place."""
    notices: tuple[Text, ...] = ()


NO_FILES = CaseFiles()


@dataclass(frozen=True)
class Preparation:
    document: Document
    case: Case
    options: Options
    language: Language
    framing: Framing
    findings: tuple[Finding, ...]
    citations: tuple[CheckedCitation, ...]
    notices: tuple[Text, ...]
    law_current_to: date | None
    required: tuple[str, ...]
    receipts: tuple[Receipt, ...]
    rechecks: tuple[Recheck, ...]
    claims: tuple[Claim, ...]
    citation_map: CitationMap
    inspection_gate: InspectionGate
    input_gate: InputGate
    lacks: dict[str, Text]
    dossier: Dossier | None
    """`None` unless the case is `EVALUABLE`."""
    inspection: Inspection
    """Before any waiver."""
    case_notices: tuple[Text, ...]
    empty_evidence: tuple[str, ...]
    another_matter: bool

    def with_inspection(self, inspection: Inspection) -> Self:
        """The same case with these findings and citations, under its waivers."""
        findings, unused_waivers = waive(inspection.findings, self.case.waivers, self.document)
        return replace(
            self,
            inspection=inspection,
            findings=findings,
            citations=inspection.citations,
            notices=(*self.case_notices, *unused_waivers, *inspection.notices),
            inspection_gate=inspection_gate(findings),
        )


def prepare_case(
    document: Document, case: Case, options: Options, source: LawSource, today: date, files: CaseFiles = NO_FILES
) -> Preparation:
    first = files.first_draft
    waivers = _pinned_waivers(first, case, options, source, today, files.evidence) if first else case.waivers
    case, gaps = follow_draft(case.model_copy(update={"waivers": waivers}), document, first, options)
    stranger = [_ANOTHER_MATTER.format(file=first.file)] if first and is_another_matter(document, first) else []
    framing, language = frame(document, case, options), options.language or document.language
    day, supplied, contract = framing.reference_date or today, supplied_by(case), case.gold or GoldContract()
    inspection = _inspect(document, case, options, source, today, files.evidence)

    mentions = [CitedPlace(each.authority, each.sentence, each.text) for each in inspection.citations if each.relied_on]
    cited = tuple(dict.fromkeys(mention.authority for mention in mentions))
    required = named(contract.required_authorities, source)
    optional = tuple(name for name in named(contract.optional_authorities, source) if name not in required)
    names = dict.fromkeys((*required, *cited, *optional, *named([each.citation for each in supplied], source)))
    receipts = gather_receipts(list(names), day, case, source) if framing.reference_date else ()

    claims = case.claims or build_claims(mentions, receipts, document)
    given = [each.model_copy(update={"article": authority_name(each.article, source)}) for each in case.citation_map]
    entries = given or build_entries(required or cited, receipts, claims)
    gate, lacks = input_gate(framing, case.question_of_law, required, receipts)
    dossier = Dossier(
        document=document,
        question=None if framing.question_is_own else framing.question,
        reference_date=day,
        jurisdiction=framing.jurisdiction or "",
        question_of_law=case.question_of_law,
        facts=framing.facts,
        facts_are_own=framing.facts_are_own,
        evidence=case.evidence,
        uncertainties=case.uncertainties,
        receipts=tuple(receipt for receipt in receipts if receipt.verified and receipt.text),
        required=required,
        optional=optional,
        candidates=list_candidates(receipts, inspection.citations, day, source),
    )
    return Preparation(
        document=document,
        case=case,
        options=options,
        language=language,
        framing=framing,
        findings=inspection.findings,
        citations=inspection.citations,
        notices=inspection.notices,
        law_current_to=inspection.law_current_to,
        required=required,
        receipts=receipts,
        rechecks=gather_rechecks(receipts, case, source, today),
        claims=claims,
        citation_map=check_map(entries, required, receipts, claims, document),
        inspection_gate=inspection_gate(inspection.findings),
        input_gate=gate,
        lacks=lacks,
        dossier=dossier if gate == "EVALUABLE" else None,
        inspection=inspection,
        case_notices=(*stranger, *gaps, *files.notices),
        empty_evidence=files.empty_evidence,
        another_matter=bool(stranger),
    ).with_inspection(inspection)


def _inspect(
    document: Document, case: Case, options: Options, source: LawSource, today: date, evidence: Sequence[Document]
) -> Inspection:
    framing = frame(document, case, options)
    return inspect(
        document,
        as_of=framing.reference_date or today,
        source=source,
        today=today,
        language=options.language or document.language,
        event_dates=framing.event_dates,
        supplied=supplied_by(case),
        facts=[fact.text for fact in case.facts],
        evidence=evidence,
    )


def _pinned_waivers(
    first: Document, case: Case, options: Options, source: LawSource, today: date, evidence: Sequence[Document]
) -> tuple[Waiver, ...]:
    """A waiver that names only words of a sentence was written for what they fit in the case's own opinion."""
    if all(each.sentence for each in case.waivers):
        return case.waivers
    try:
        return pinned(case.waivers, _inspect(first, case, options, source, today, evidence).findings, first)
    except AmbiguousDate:
        return case.waivers
