"""Which part of the opinion a paragraph lies in: its facts, or its summary and conclusion."""

import re
from functools import cached_property

from evaluator.checks.scan import DocumentScan
from evaluator.core.text import squeeze
from evaluator.documents.markers import Part, parts_named, unmarked

_SUMS_UP = re.compile(
    r"결론|요약|맺음|맺으며|마치며|나가며|총평|권[고해]|건의|제언|앞으로의|(?:검토|결과|의견|답변|회신)의?요지|^요지|^(?:종합|검토|최종|자문)?의견$|^소결|한눈에|향후(?:조치|대응|계획)|summary|conclusion",
    re.I,
)
_TELLS_FACTS = re.compile(r"사실|사정|경[위과]|배경|개요|전제|당사자")
_IN_SHORT = re.compile(r"요컨대|결론[적부은입이]|먼저\s결론|정리하면|요약하면|답부터|답을\s(?:미리|먼저)")
_A_JUDGMENT = re.compile(r"^\W{0,2}주\s{0,8}문\W{0,2}(?:\s|$)|【주\s{0,8}문】", re.MULTILINE)


class OpinionLayout:
    def __init__(self, scan: DocumentScan) -> None:
        self._scan = scan

    @cached_property
    def _titles(self) -> list[tuple[str, str]]:
        """For each paragraph, the titles of its section and of its nearest heading."""
        sections: dict[int, str] = {}
        return [
            (sections.setdefault(each.section, each.label) if each.section else "", each.label)
            for each in self._scan.document.paragraphs
        ]

    def sums_up(self, paragraph: int) -> bool:
        """It restates what the body works out, so it should hold nothing new."""
        own = self._scan[paragraph]
        titled = any(_SUMS_UP.search(squeeze(unmarked(title))) for title in self._titles[paragraph] if len(title) < 40)
        return not own.paragraph.attachment and bool(titled or _IN_SHORT.search(own.text, 0, 200))

    def tells_facts(self, paragraph: int) -> bool:
        return any(
            parts_named(title) & {Part.FACTS, Part.QUESTION} or (len(title) < 24 and _TELLS_FACTS.search(title))
            for title in self._titles[paragraph]
        )

    @cached_property
    def facts_end(self) -> int | None:
        """The last paragraph of the first part that tells the facts."""
        last = None
        for index in range(len(self._scan)):
            if self.tells_facts(index):
                last = index
            elif last is not None:
                break
        return last

    @cached_property
    def is_a_judgment(self) -> bool:
        """A court's judgment is published with its names masked and its annexes left out."""
        return _A_JUDGMENT.search(self._scan.text) is not None
