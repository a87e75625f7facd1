"""All that is settled before a model is asked: findings, receipts, claims, the citation map and both gates."""

from dataclasses import dataclass
from datetime import date

from evaluator.checks.findings import Finding
from evaluator.checks.inspection import inspect
from evaluator.checks.result import CheckedCitation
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
from evaluator.panel.gates import input_gate, inspection_gate, waive
from evaluator.panel.result import InputGate, InspectionGate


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


def prepare_case(document: Document, case: Case, options: Options, source: LawSource, today: date) -> Preparation:
    framing, language = frame(document, case, options), options.language or document.language
    day, supplied, contract = framing.reference_date or today, supplied_by(case), case.gold or GoldContract()
    inspection = inspect(
        document,
        as_of=day,
        source=source,
        today=today,
        language=language,
        event_dates=framing.event_dates,
        supplied=supplied,
        facts=[fact.text for fact in case.facts],
    )
    findings, idle_waivers = waive(inspection.findings, case.waivers, document)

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
        findings=findings,
        citations=inspection.citations,
        notices=(*inspection.notices, *idle_waivers),
        law_current_to=inspection.law_current_to,
        required=required,
        receipts=receipts,
        rechecks=gather_rechecks(receipts, case, source),
        claims=claims,
        citation_map=check_map(entries, required, receipts, claims, document),
        inspection_gate=inspection_gate(findings),
        input_gate=gate,
        lacks=lacks,
        dossier=dossier if gate == "EVALUABLE" else None,
    )
