"""The status of each cited authority: whether it exists, and was law on the dates that matter."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from evaluator.checks.findings import Fault
from evaluator.checks.mentions.model import Cited, ClauseCitation
from evaluator.checks.rules.annexes import annex_status
from evaluator.checks.rules.clauses import clause_status
from evaluator.checks.rules.dead_law import with_rulings_checked
from evaluator.checks.rules.decisions import decision_status
from evaluator.checks.rules.fact_law import fact_fault
from evaluator.checks.rules.status import AuthorityStatus, Dates, unverified
from evaluator.checks.rules.statutes import statute_status
from evaluator.checks.rules.titles import with_title_checked
from evaluator.checks.rules.whole_laws import law_status
from evaluator.core.text import squeeze
from evaluator.core.types import Text
from evaluator.law.citations.text import DATE, date_of, pattern
from evaluator.law.citations.types import AnnexCitation, CaseCitation, LawReference, OtherCitation, StatuteCitation
from evaluator.law.source import LawSource

_NO_SUCH_SOURCE = Text(ko="라이브러리가 다루지 않는 종류의 자료", en="the library holds no authority of this kind")
_NEWER_THAN_THE_DATA = Text(
    ko="라이브러리 자료({day}까지) 뒤에 신설·개정되었다는 조문", en="said to be newer than the library's data of {day}"
)
_SHORT_NAME = Text(ko="‘{written}’의 약칭 해석", en="taken to be what “{written}” stands for")
_CALLED_NEW = re.compile(r"신설|새로|새롭게|개정|도입|추가된|공포|시행[된되]|\b(?:new|newly|amended|added|inserted)\b")
_DATED_AMENDMENT = pattern(rf"{DATE} [^.]{{0,25}} (?: 개정 | 신설 | 공포 )")
_AROUND, _MOST_PLACES = 400, 30


class AuthorityChecker:
    """Each authority is looked up once, however often and wherever it is cited."""

    def __init__(self, source: LawSource, dates: Dates, paragraphs: Sequence[str], citations: Sequence[Cited]) -> None:
        self._source, self._dates, self._paragraphs = source, dates, paragraphs
        self._opinion = squeeze("".join(paragraphs))
        self._statuses: dict[Hashable, AuthorityStatus] = {}
        self._places: dict[str, list[Cited]] = defaultdict(list)
        for citation in citations:
            self._places[citation.authority].append(citation)

    def status(self, citation: Cited) -> AuthorityStatus:
        key = _unplaced(citation)
        if key not in self._statuses:
            self._statuses[key] = self._status(citation)
        return self._statuses[key]

    def _status(self, citation: Cited) -> AuthorityStatus:
        match citation:
            case StatuteCitation():
                return self._statute(citation)
            case CaseCitation():
                return decision_status(citation, self._source, self._dates)
            case AnnexCitation():
                return annex_status(citation, self._source, self._dates)
            case LawReference():
                return law_status(citation, self._source, self._dates)
            case OtherCitation():
                return unverified(citation.authority, _NO_SUCH_SOURCE)
            case ClauseCitation():
                return clause_status(citation, self._dates)

    def _statute(self, citation: StatuteCitation) -> AuthorityStatus:
        source, dates = self._source, self._dates
        said = self._said_of(citation)
        status = with_title_checked(citation, statute_status(citation, source, dates), source)
        status = self._allowing_for_new_law(status, said)
        status = with_rulings_checked(citation, status, source, dates, said, self._opinion)
        if citation.short_name:
            status = replace(status, remark=status.remark or _SHORT_NAME.format(written=citation.short_name))
        return replace(status, faults=(*status.faults, *self._changes_since_the_facts(citation, status, said)))

    def _said_of(self, citation: Cited) -> str:
        """The words around each place where the article is cited."""
        places = self._places[citation.authority][:_MOST_PLACES]
        return "\n".join(self._paragraphs[at.block][max(0, at.start - _AROUND) : at.end + _AROUND] for at in places)

    def _allowing_for_new_law(self, status: AuthorityStatus, said: str) -> AuthorityStatus:
        """The library cannot judge an article that the opinion calls new, or amended on a day past the data's end."""
        law = self._source.law(status.law) if _CALLED_NEW.search(said) else None
        if not (law and law.current_to and law.current_to < self._dates.as_of):
            return status
        days = filter(None, map(date_of, _DATED_AMENDMENT.finditer(said)))
        known = {act.effective for act in law.amendments}
        if status.missing or any(law.current_to < day <= self._dates.as_of and day not in known for day in days):
            reason = _NEWER_THAN_THE_DATA.format(day=law.current_to)
            return replace(unverified(status.authority, reason, law=status.law), name=status.name)
        return status

    def _changes_since_the_facts(self, citation: StatuteCitation, status: AuthorityStatus, said: str) -> list[Fault]:
        """Event dates that a person gave take the place of those in the text."""
        dates = self._dates
        current = status.sure and status.in_force_on == dates.as_of and not (citation.old or citation.implied)
        if not (current and dates.facts) or dates.events:
            return []
        return list(filter(None, [fact_fault(replace(citation, law=status.law), self._source, dates, said)]))


def _unplaced(citation: Cited) -> Hashable:
    """What a citation's status depends on, wherever it is written."""
    if isinstance(citation, OtherCitation | ClauseCitation):
        return citation.authority
    return replace(citation, quoted=False, block=0, start=0, end=0, text="")
