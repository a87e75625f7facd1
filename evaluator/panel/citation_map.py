"""The trail from each required article to its receipt, its claim and its place in the opinion."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from evaluator.core.text import squeeze
from evaluator.core.types import Frozen, Text
from evaluator.documents.model import Document
from evaluator.law.authority import Receipt


class Claim(Frozen):
    """A sentence of the opinion that relies on an authority."""

    id: str
    source_refs: tuple[str, ...] = ()
    locator: str = ""
    text: str = ""
    citation_text: str = ""
    sentence: int | None = None


class MapEntry(Frozen):
    article: str
    receipt_id: str
    claim_id: str
    locator: str
    citation_text: str


class MapCheck(Frozen):
    name: str
    title: Text
    passed: bool
    failed_for: tuple[str, ...]


class CitationMap(Frozen):
    passed: bool
    entries: tuple[MapEntry, ...]
    checks: tuple[MapCheck, ...]


@dataclass(frozen=True)
class CitedPlace:
    """Where the opinion cites an authority."""

    authority: str
    sentence: int
    text: str


def build_claims(mentions: Iterable[CitedPlace], receipts: Sequence[Receipt], document: Document) -> tuple[Claim, ...]:
    """One claim for each sentence and authority, numbered for each authority and named after its receipt."""
    receipt_ids = {receipt.citation: receipt.id for receipt in receipts}
    counts: Counter[str] = Counter()
    claims: dict[tuple[str, int], Claim] = {}
    for mention in mentions:
        receipt_id = receipt_ids.get(mention.authority)
        if receipt_id is None or (receipt_id, mention.sentence) in claims:
            continue
        stem = receipt_id.removeprefix("AUTH-").split("-HIST-")[0]
        counts[stem] += 1
        sentence = document.sentence(mention.sentence)
        claims[receipt_id, mention.sentence] = Claim(
            id=f"CLM-LAW-{stem}-HIST-{counts[stem]:03}",
            source_refs=(receipt_id,),
            locator=document.paragraphs[sentence.paragraph].locator,
            text=sentence.text,
            citation_text=mention.text,
            sentence=sentence.number,
        )
    return tuple(claims.values())


def build_entries(articles: Iterable[str], receipts: Sequence[Receipt], claims: Sequence[Claim]) -> list[MapEntry]:
    """Map each article to the first claim on its receipt. An article with no claim gets no entry."""
    receipt_ids = {receipt.citation: receipt.id for receipt in receipts}
    first = {receipt_id: claim for claim in reversed(claims) for receipt_id in claim.source_refs}
    return [
        MapEntry(
            article=article,
            receipt_id=receipt_ids[article],
            claim_id=claim.id,
            locator=claim.locator,
            citation_text=claim.citation_text or claim.text,
        )
        for article in articles
        if (claim := first.get(receipt_ids.get(article, "")))
    ]


@dataclass(frozen=True)
class _Trail:
    """What one entry leads to."""

    entry: MapEntry
    receipt: Receipt | None
    claim: Claim | None
    paragraph: str | None
    in_paragraph: bool
    in_body: bool


# A check passes where an earlier one has already failed for the same cause, so that one fault is reported once.
_ENTRY_CHECKS: Mapping[str, tuple[Text, Callable[[_Trail], bool]]] = {
    "receipt_exists": (
        Text(ko="근거 원문(receipt)이 있다", en="The receipt exists"),
        lambda trail: trail.receipt is not None,
    ),
    "article_matches": (
        Text(ko="원문의 조문이 일치한다", en="Its article matches"),
        lambda trail: trail.receipt is None or trail.receipt.citation == trail.entry.article,
    ),
    "receipt_verified": (
        Text(ko="원문이 확인되었다", en="It is verified"),
        lambda trail: trail.receipt is None or trail.receipt.verified,
    ),
    "claim_exists": (
        Text(ko="이를 원용한 문장(claim)이 있다", en="The claim exists"),
        lambda trail: trail.claim is not None,
    ),
    "claim_names_receipt": (
        Text(ko="그 문장이 원문에 연결된다", en="The claim names the receipt"),
        lambda trail: trail.claim is None or trail.entry.receipt_id in trail.claim.source_refs,
    ),
    "citation_in_body": (
        Text(ko="인용 문구가 본문에 있다", en="The citation text is in the body"),
        lambda trail: trail.in_body,
    ),
    "locator_holds_citation": (
        Text(ko="표시된 위치에 그 문구가 있다", en="The locator exists and holds that text"),
        lambda trail: trail.paragraph is not None and (trail.in_paragraph or not trail.in_body),
    ),
}
_ALL_MAPPED = Text(ko="필수 근거가 모두 연결되었다", en="Every required article is mapped")


def check_map(
    entries: Sequence[MapEntry],
    required: Sequence[str],
    receipts: Sequence[Receipt],
    claims: Sequence[Claim],
    document: Document,
) -> CitationMap:
    """Run the eight checks. A map with no entry traces nothing, so it does not pass."""
    receipt_of = {receipt.id: receipt for receipt in receipts}
    claim_of = {claim.id: claim for claim in claims}
    paragraphs = {squeeze(paragraph.locator): squeeze(paragraph.text) for paragraph in document.paragraphs}

    def follow(entry: MapEntry) -> _Trail:
        words, paragraph = squeeze(entry.citation_text), paragraphs.get(squeeze(entry.locator))
        in_paragraph = bool(words) and words in (paragraph or "")
        in_body = in_paragraph or (bool(words) and any(words in text for text in paragraphs.values()))
        receipt, claim = receipt_of.get(entry.receipt_id), claim_of.get(entry.claim_id)
        return _Trail(entry, receipt, claim, paragraph, in_paragraph, in_body)

    trails = [follow(entry) for entry in entries]
    checks = [
        _outcome(name, title, [trail.entry.article for trail in trails if not holds(trail)])
        for name, (title, holds) in _ENTRY_CHECKS.items()
    ]
    mapped = {entry.article for entry in entries}
    checks.append(_outcome("required_mapped", _ALL_MAPPED, [name for name in required if name not in mapped]))
    passed = bool(entries) and all(check.passed for check in checks)
    return CitationMap(passed=passed, entries=tuple(entries), checks=tuple(checks))


def _outcome(name: str, title: Text, failed_for: Sequence[str]) -> MapCheck:
    return MapCheck(name=name, title=title, passed=not failed_for, failed_for=tuple(failed_for))
