"""The receipts, rechecks and candidate authorities of one case."""

from collections.abc import Sequence
from datetime import date

from evaluator.checks.result import CheckedCitation, CheckedStatute
from evaluator.core.files import sha256
from evaluator.core.text import squeeze
from evaluator.law.authority import Receipt, Recheck, SuppliedAuthority
from evaluator.law.names import authority_name
from evaluator.law.receipts import receipts_for, rechecks_for
from evaluator.law.source import LawSource
from evaluator.panel.case import Case
from evaluator.panel.dossier import Candidate

MOST_NEIGHBOURS = 12


def supplied_by(case: Case) -> tuple[SuppliedAuthority, ...]:
    """A receipt that the case gives is an authority that it supplies, and is verified by the same rule."""
    fields = set(SuppliedAuthority.model_fields)
    return (*case.authorities, *(SuppliedAuthority(**given.model_dump(include=fields)) for given in case.receipts))


def named(citations: Sequence[str], source: LawSource) -> tuple[str, ...]:
    return tuple(dict.fromkeys(authority_name(citation, source) for citation in citations))


def gather_receipts(names: Sequence[str], on: date, case: Case, source: LawSource) -> tuple[Receipt, ...]:
    """A receipt for each name. One that the case gives keeps its id and its marker."""
    given = {authority_name(receipt.citation, source): receipt for receipt in case.receipts}
    built = receipts_for(names, on, source, supplied_by(case))
    return tuple(_as_given(each, given[each.citation]) if each.citation in given else each for each in built)


def _as_given(built: Receipt, given: Receipt) -> Receipt:
    """A case can mark a receipt as unverified, but cannot verify one by saying so."""
    withdrawn = "verified" in given.model_fields_set and not given.verified
    tampered = bool(given.sha256) and given.sha256.lower() not in (sha256(given.text), built.sha256)
    verified = built.verified and not withdrawn and not tampered
    marker = given.marker or built.marker or (None if verified else "NOT_VERIFIED")
    return built.model_copy(update={"id": given.id, "verified": verified, "marker": marker})


def gather_rechecks(receipts: Sequence[Receipt], case: Case, source: LawSource, today: date) -> tuple[Recheck, ...]:
    """The case's, then the library's. One of the case's that does not vouch for the receipt is marked.

    One of the library's cannot be mended in the case, so it is left out instead.
    """
    receipt_of = {receipt.citation: receipt for receipt in receipts}
    own = []
    for recheck in case.rechecks:
        name = authority_name(recheck.citation, source)
        receipt = receipt_of.get(name)
        vouches = receipt is None or (_vouches(recheck, receipt, case) and _is_datable(recheck, receipt, today))
        marker = recheck.marker or (None if vouches else "NOT_VERIFIED")
        own.append(recheck.model_copy(update={"citation": name, "marker": marker}))
    kept = (each for receipt in receipts for each in rechecks_for(receipt, source) if _is_datable(each, receipt, today))
    return (*own, *kept)


def _is_datable(recheck: Recheck, receipt: Receipt, today: date) -> bool:
    """Nobody can have looked at a text after today, or before the day from which its receipt dates it."""
    return recheck.checked_on is None or min(receipt.in_force_from or date.min, today) <= recheck.checked_on <= today


def _vouches(recheck: Recheck, receipt: Receipt, case: Case) -> bool:
    # The person may have hashed the case's copy of a text that the library holds with other spacing.
    copies = [each.text for each in supplied_by(case) if squeeze(each.text) == squeeze(receipt.text)]
    hashes = {receipt.sha256, *(sha256(text) for copy in copies for text in (copy, copy.strip()))}
    same_text = recheck.sha256 is None or recheck.sha256.lower() in hashes
    signed = bool(recheck.checked_by and recheck.checked_on)
    return same_text and signed and (case.scenario == "synthetic" or not recheck.synthetic)


def list_candidates(
    receipts: Sequence[Receipt], citations: Sequence[CheckedCitation], on: date, source: LawSource
) -> tuple[Candidate, ...]:
    """The authorities that have a receipt, then the articles nearest to those cited."""
    cited = {citation.authority for citation in citations if citation.relied_on}
    candidates = {r.citation: Candidate(r.citation, r.title, r.citation in cited, r.verified) for r in receipts}
    articles = dict.fromkeys(
        (each.law, each.article) for each in citations if isinstance(each, CheckedStatute) and each.authority in cited
    )
    near = []
    for law, number in articles:
        for heading in source.neighbours(law, number, on):
            main, _, branch = heading.number.partition("의")
            name = f"{law} 제{main}조{'의' + branch if branch else ''}"
            near.append((abs(int(main) - int(number.partition("의")[0])), Candidate(name, heading.title, False, True)))
    limit = len(candidates) + MOST_NEIGHBOURS
    for _, candidate in sorted(near, key=lambda each: each[0]):
        if len(candidates) < limit:
            candidates.setdefault(candidate.name, candidate)
    return tuple(candidates.values())
