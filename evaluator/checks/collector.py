"""Turns reviews into the citations and findings of a result. The opinion's stance may soften a fault to a note."""

from bisect import bisect_right
from collections.abc import Hashable
from typing import Any

from evaluator.checks.findings import Code, Fault, Finding, RelatedPlace, Severity, Span
from evaluator.checks.mentions.model import Stance
from evaluator.checks.result import (
    CheckedAnnex,
    CheckedCase,
    CheckedCitation,
    CheckedClause,
    CheckedLaw,
    CheckedOther,
    CheckedStatute,
    Status,
)
from evaluator.checks.review import Review
from evaluator.core.types import Language, Text
from evaluator.documents.model import Document
from evaluator.law.citations.types import AnnexCitation, CaseCitation, LawReference, OtherCitation, StatuteCitation

_OF_TIME = {Code.NOT_IN_FORCE, Code.WRONG_VERSION}
_NONEXISTENT = {Code.ARTICLE_NOT_FOUND, Code.CASE_IMPOSSIBLE}
_NO_LONGER_LAW = {
    Code.NOT_IN_FORCE,
    Code.UNCONSTITUTIONAL,
    Code.CASE_OVERRULED,
    Code.CASE_REVERSED,
    Code.AFTER_REFERENCE_DATE,
}
_EXCUSED = {Stance.RELIES: set(), Stance.OTHER_SIDE: set(Code), Stance.DISOWNS: set(Code), Stance.OTHER_TIME: _OF_TIME}
_EXCUSES = {
    Stance.OTHER_SIDE: Text(
        ko="{message} (상대방의 주장으로 소개된 부분입니다.)", en="{message} (Given as the other side's claim.)"
    ),
    Stance.DISOWNS: Text(
        ko="{message} (의견서도 문제를 지적하고 있습니다.)",
        en="{message} (The opinion itself calls it outdated or wrong.)",
    ),
    Stance.OTHER_TIME: Text(
        ko="{message} (다른 시점의 법으로 서술되어 있습니다. 그 날짜를 사건일로 지정하면 대조합니다.)",
        en="{message} (The opinion speaks of another time. Give that day as an event date to have it checked.)",
    ),
}
_NOT_RELIED_ON = {
    Stance.OTHER_SIDE: Text(ko="상대방의 주장으로 인용", en="cited as the other side's"),
    Stance.DISOWNS: Text(ko="의견서가 근거로 삼지 않음", en="not relied on by the opinion"),
}


class FindingCollector:
    def __init__(self, document: Document, language: Language) -> None:
        self.citations: list[CheckedCitation] = []
        self._document, self._language = document, language
        self._findings: dict[Hashable, Finding] = {}

    def enter(self, review: Review) -> None:
        citation, mention = review.citation, review.mention
        stance = Stance.OTHER_TIME if mention.quoted and mention.stance is Stance.RELIES else mention.stance
        for fault in review.faults:
            excuse = _EXCUSES[stance] if fault.code in _EXCUSED[stance] else None
            self.find(fault, Span(citation.block, citation.start, citation.end), review.authority.authority, excuse)
        self.citations.append(self._checked(review))

    def find(
        self, fault: Fault, cited: Span | None = None, authority: str | None = None, excuse: Text | None = None
    ) -> None:
        """An error is reported at each place that needs mending; what is said of an authority as such, only once."""
        span = fault.span or cited
        assert span is not None
        severity = Severity.NOTE if excuse else fault.severity
        once = severity is not Severity.ERROR and fault.span is None and fault.claim is None
        key = (
            (fault.code, severity, fault.wording.en)
            if once
            else (fault.code, span, authority if fault.span is None else None)
        )
        if key in self._findings:
            return
        softened = fault.severity is not Severity.NOTE
        wording = excuse.format(message=fault.wording) if excuse and softened else fault.wording
        paragraph = self._document.paragraphs[span.paragraph]
        sentence = paragraph.sentences[bisect_right(paragraph.sentences, span.start, key=lambda each: each.start) - 1]
        self._findings[key] = Finding(
            code=fault.code,
            severity=severity,
            locator=paragraph.locator,
            text=paragraph.text[span.start : span.end],
            message=wording[self._language],
            wording=wording,
            paragraph=span.paragraph,
            start=span.start,
            end=span.end,
            sentence=sentence.number,
            authority=authority,
            source_text=fault.source_text,
            source_label=fault.source_label,
            other_sources=fault.other_sources,
            difference=fault.difference,
            claim=fault.claim,
            working=fault.working,
            related=tuple(map(self._place, fault.related)),
        )

    def _place(self, span: Span) -> RelatedPlace:
        paragraph = self._document.paragraphs[span.paragraph]
        return RelatedPlace(locator=paragraph.locator, text=paragraph.text[span.start : span.end], **span._asdict())

    def findings(self) -> tuple[Finding, ...]:
        return tuple(sorted(self._findings.values(), key=lambda finding: (finding.paragraph, finding.start)))

    def _checked(self, review: Review) -> CheckedCitation:
        citation, cited = review.citation, review.authority
        common: dict[str, Any] = {
            "status": _status(review),
            "locator": self._document.paragraphs[citation.block].locator,
            "text": citation.text,
            "authority": cited.authority,
            "paragraph_index": citation.block,
            "start": citation.start,
            "end": citation.end,
            "sentence": review.mention.sentence.number,
            "title": cited.title,
            "remark": _NOT_RELIED_ON.get(review.mention.stance, cited.remark),
            "suggestion": cited.suggestion,
            "quotation": review.quotation,
            "relied_on": review.mention.stance not in _NOT_RELIED_ON,
            "exists": _exists(review),
            "in_force": _in_force(review),
            "support": review.support,
        }
        if isinstance(citation, StatuteCitation):
            return CheckedStatute(
                law=cited.law,
                article=citation.article,
                paragraph=citation.paragraph,
                item=citation.item,
                subitem=citation.subitem,
                in_force_on=cited.in_force_on,
                **common,
            )
        if isinstance(citation, CaseCitation):
            return CheckedCase(court=citation.court, number=citation.number, decided=citation.decided, **common)
        if isinstance(citation, AnnexCitation):
            return CheckedAnnex(law=cited.law, annex=citation.kind, number=citation.number, **common)
        if isinstance(citation, LawReference):
            return CheckedLaw(law=cited.law, **common)
        if isinstance(citation, OtherCitation):
            return CheckedOther(number=citation.number, **common)
        return CheckedClause(**common)


def _status(review: Review) -> Status:
    wrong = any(fault.severity is Severity.ERROR for fault in review.faults)
    return "wrong" if wrong else review.authority.status


def _exists(review: Review) -> bool | None:
    if any(fault.code in _NONEXISTENT for fault in review.faults):
        return False
    return None if review.authority.status == "unverified" else True


def _in_force(review: Review) -> bool | None:
    codes = {fault.code for fault in review.faults if not fault.minor}
    if codes & _NO_LONGER_LAW or review.authority.struck:
        return False
    return True if _exists(review) and Code.VERSION_UNCERTAIN not in codes else None
