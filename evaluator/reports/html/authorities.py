"""The table of authorities: the check's rows, with the notes, receipts and rechecks that belong to each."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from evaluator.checks.result import CheckedCitation
from evaluator.checks.summary import AuthorityRow
from evaluator.core.types import Text
from evaluator.documents.model import Document
from evaluator.law.authority import Receipt, Recheck
from evaluator.panel.result import Result
from evaluator.reports.html.annotation import Note


@dataclass(frozen=True)
class ListedAuthority:
    name: str
    row: AuthorityRow | None
    """None for an authority that only the case names."""
    required: bool
    receipt: Receipt | None
    rechecks: Sequence[Recheck]
    notes: Sequence[Note]

    @property
    def title(self) -> str | None:
        return next((each.title for each in (self.receipt, self.row) if each and each.title), None)

    def places(self, document: Document) -> list[CheckedCitation]:
        """The first citation at each place, as the opinion numbers its places."""
        first: dict[str, CheckedCitation] = {}
        for each in self._citations:
            first.setdefault(document.paragraphs[each.paragraph_index].shown_locator, each)
        return list(first.values())

    @property
    def remarks(self) -> list[Text]:
        return list(dict.fromkeys(each.remark for each in self._citations if each.remark))

    @property
    def suggestions(self) -> list[str]:
        return list(dict.fromkeys(each.suggestion for each in self._citations if each.suggestion))

    @property
    def _citations(self) -> Sequence[CheckedCitation]:
        return self.row.citations if self.row else ()


def list_authorities(rows: Sequence[AuthorityRow], notes: Sequence[Note], run: Result | None) -> list[ListedAuthority]:
    """The required ones first, then in the order of the opinion."""
    rechecked: defaultdict[str, list[Recheck]] = defaultdict(list)
    noted: defaultdict[str | None, list[Note]] = defaultdict(list)
    for note in notes:
        noted[note.finding.authority].append(note)
    for recheck in run.rechecks if run else ():
        rechecked[recheck.citation].append(recheck)
    required = run.required_authorities if run else ()
    cited = {row.name: row for row in rows}
    receipts = {receipt.citation: receipt for receipt in (run.receipts if run else ())}
    return [
        ListedAuthority(name, cited.get(name), name in required, receipts.get(name), rechecked[name], noted[name])
        for name in dict.fromkeys((*required, *cited, *receipts, *rechecked))
    ]
