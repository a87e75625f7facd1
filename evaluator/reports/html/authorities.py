"""The table of authorities: one row for each, however often it is cited."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from evaluator.checks.result import CheckedCitation
from evaluator.law.authority import Receipt, Recheck
from evaluator.reports.html.annotation import Note

_WORST_FIRST = ("wrong", "unverified", "verified")


@dataclass(frozen=True)
class Authority:
    name: str
    citations: Sequence[CheckedCitation]
    required: bool
    receipt: Receipt | None
    rechecks: Sequence[Recheck]
    notes: Sequence[Note]

    @property
    def worst(self) -> CheckedCitation | None:
        """The citation whose status the row shows. There is none for an authority that only the case names."""
        return min(self.citations, key=lambda each: (_WORST_FIRST.index(each.status), not each.relied_on), default=None)

    @property
    def title(self) -> str | None:
        return next((each.title for each in (self.receipt, *self.citations) if each and each.title), None)

    @property
    def places(self) -> list[CheckedCitation]:
        """One citation for each paragraph."""
        return list({citation.locator: citation for citation in reversed(self.citations)}.values())[::-1]


def list_authorities(
    citations: Sequence[CheckedCitation],
    notes: Sequence[Note],
    required: Sequence[str] = (),
    receipts: Sequence[Receipt] = (),
    rechecks: Sequence[Recheck] = (),
) -> list[Authority]:
    """The required ones first, then in the order of the opinion."""
    cited: defaultdict[str, list[CheckedCitation]] = defaultdict(list)
    rechecked: defaultdict[str, list[Recheck]] = defaultdict(list)
    noted: defaultdict[str | None, list[Note]] = defaultdict(list)
    for note in notes:
        noted[note.finding.authority].append(note)
    for citation in citations:
        cited[citation.authority].append(citation)
    for recheck in rechecks:
        rechecked[recheck.citation].append(recheck)
    receipt_of = {receipt.citation: receipt for receipt in receipts}
    return [
        Authority(name, cited[name], name in required, receipt_of.get(name), rechecked[name], noted[name])
        for name in dict.fromkeys((*required, *cited, *receipt_of, *rechecked))
    ]
