"""A person overrules one finding. It stays in the report, as waived."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from evaluator.checks.findings import Code, Finding
from evaluator.core.dates import TypedDate
from evaluator.core.errors import InvalidValue
from evaluator.core.text import squeeze
from evaluator.core.types import Frozen, Text
from evaluator.documents.model import Document

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]

_MOST_LISTED = 10
_NO_TEXT = Text(ko="text에 지적된 문구를 적으십시오", en="give the finding's words as text")
_IDLE = Text(
    ko="{code} 면제 기록(“{text}”)에 해당하는 지적 사항이 없습니다.",
    en="The waiver of {code} (“{text}”) matches no finding.",
)
_LOOSE = Text(
    ko="{code} 면제 기록(“{text}”)을 같은 문장의 지적 사항 “{words}”에 적용하였습니다. 면제하려던 것이 맞는지 "
    "확인하고, 다음 초안의 다른 지적 사항에 적용되지 않도록 text에 이 문구를 적으십시오.",
    en="The waiver of {code} (“{text}”) was applied to “{words}” in the same sentence. Make sure that this was meant, "
    "and give these words as its text, so that it passes to no other finding in a later draft.",
)
_SEVERAL = Text(
    ko="{code} 면제 기록(“{text}”)이 지적 사항 {count}건에 들어맞아 어느 것에도 적용하지 않았습니다: {places}. "
    "면제 하나는 한 건에만 적용됩니다. 지적된 문구를 text에 그대로 적고, 문구까지 같으면 sentence를 더하십시오.",
    en="The waiver of {code} (“{text}”) fits {count} findings, and so covers none: {places}. One waiver covers one "
    "finding: give its very words as text and, where those are the same, add its sentence.",
)


class Waiver(Frozen):
    """Who overrules which finding, when and why. `Waiver.of` makes one for a given finding."""

    code: Annotated[Code, BeforeValidator(lambda code: code.strip().upper() if isinstance(code, str) else code)]
    text: str
    """The finding's words. Where no `sentence` is given, any words of its sentence will do."""
    by: Words
    date: TypedDate
    reason: Words
    time: datetime | None = None
    sentence: Words | None = None
    """Its sentence, or words of it, which tell it from another finding on the same words."""
    occurrence: int | None = Field(None, ge=1)
    """Set where the words stood more than once: the sentence must then stand too, and this counts those within it."""

    @model_validator(mode="after")
    def _names_a_finding(self) -> Self:
        if not (self.text.strip() or self.sentence):
            raise InvalidValue(_NO_TEXT)
        return self

    @classmethod
    def of(
        cls,
        finding: Finding,
        findings: Sequence[Finding],
        document: Document,
        *,
        by: str,
        reason: str,
        time: datetime | None = None,
    ) -> Self:
        """A waiver of `finding` alone, among `findings`. It follows it to a later draft while its words stand."""
        time = time or datetime.now().astimezone().replace(microsecond=0)
        place = _FindingIndex(findings, document).identify(finding)
        return cls.model_validate({**place, "by": by, "reason": reason, "time": time, "date": time.date()})

    @property
    def signature(self) -> str:
        return f"{self.by}, {self.date}{f' {self.time:%H:%M}' if self.time else ''}: {self.reason}"


class _FindingIndex:
    """One draft's findings, by what a waiver says of them."""

    def __init__(self, findings: Sequence[Finding], document: Document) -> None:
        self._findings, self._document = findings, document
        self._sentences = [squeeze(document.sentence(each.sentence).text) for each in findings]
        self._by_words: defaultdict[tuple[Code, str], list[int]] = defaultdict(list)
        for index, each in enumerate(findings):
            self._by_words[each.code, squeeze(each.text)].append(index)

    def fits(self, waiver: Waiver) -> list[int]:
        """The indexes of the findings that `waiver` could mean."""
        words = squeeze(waiver.text)
        same = self._by_words[waiver.code, words]
        if waiver.sentence is None:
            found = same or [
                index
                for index, each in enumerate(self._findings)
                if each.code == waiver.code and (words in self._sentences[index] or words in squeeze(each.text))
            ]
        else:
            found = self._within(waiver.sentence, same)
        if waiver.occurrence:
            return found[waiver.occurrence - 1 : waiver.occurrence]
        return found or same

    def identify(self, finding: Finding) -> dict[str, object]:
        """The fields of a waiver that fits `finding` and no other."""
        same, sentence = self._by_words[finding.code, squeeze(finding.text)], self._document.sentence(finding.sentence)
        places = [_place(self._findings[index]) for index in self._within(sentence.text, same)]
        occurrence = places.index(_place(finding)) + 1 if len(same) > 1 else None
        return {"code": finding.code, "text": finding.text, "sentence": sentence.text, "occurrence": occurrence}

    def _within(self, sentence: str, indexes: Iterable[int]) -> list[int]:
        words = squeeze(sentence)
        return [index for index in indexes if words in self._sentences[index]]


def _place(finding: Finding) -> tuple[int, int, int, Text]:
    return finding.paragraph, finding.start, finding.end, finding.wording


def covering(waivers: Sequence[Waiver], findings: Sequence[Finding], document: Document) -> dict[int, Waiver]:
    """From the index of each waived finding to its waiver."""
    index = _FindingIndex(findings, document)
    return {fits[0]: waiver for waiver in reversed(waivers) if len(fits := index.fits(waiver)) == 1}


def waive(
    findings: Sequence[Finding], waivers: Sequence[Waiver], document: Document
) -> tuple[tuple[Finding, ...], list[Text]]:
    """The findings with just these waivers marked on them, and a notice for each waiver that is in doubt.

    One that `Waiver.of` made, and whose finding is gone, needs no notice: the draft was mended.
    """
    index, covered, notices = _FindingIndex(findings, document), covering(waivers, findings, document), []
    for waiver in waivers:
        fits = [findings[each] for each in index.fits(waiver)]
        if len(fits) > 1:
            places = "; ".join(f"{each.locator} “{each.text}”" for each in fits[:_MOST_LISTED])
            notices.append(_SEVERAL.format(code=waiver.code, text=waiver.text, count=len(fits), places=places))
        elif fits and not waiver.sentence and squeeze(waiver.text) not in squeeze(fits[0].text):
            notices.append(_LOOSE.format(code=waiver.code, text=waiver.text, words=fits[0].text))
        elif not fits and waiver.time is None:
            notices.append(_IDLE.format(code=waiver.code, text=waiver.text))
    marked = (
        each.model_copy(update={"waived": covered[number].signature if number in covered else None})
        for number, each in enumerate(findings)
    )
    return tuple(marked), notices


def pinned(waivers: Sequence[Waiver], findings: Sequence[Finding], document: Document) -> tuple[Waiver, ...]:
    """Each waiver tied to the finding that it covers in this draft, so that it passes to no other in the next."""
    index = _FindingIndex(findings, document)
    return tuple(
        waiver.model_copy(update=index.identify(findings[fits[0]])) if len(fits := index.fits(waiver)) == 1 else waiver
        for waiver in waivers
    )


def still_pinned(
    waivers: Sequence[Waiver], earlier: Sequence[Waiver], findings: Sequence[Finding]
) -> tuple[Waiver, ...]:
    """Each waiver that gives no finding's own words, as it was `pinned` in an earlier draft if it was."""
    own_words = {(each.code, squeeze(each.text)) for each in findings}

    def as_before(waiver: Waiver) -> Waiver:
        words = squeeze(waiver.text)
        if waiver.sentence or (waiver.code, words) in own_words:
            return waiver
        same = (each for each in earlier if (each.code, each.signature) == (waiver.code, waiver.signature))
        return next((each for each in same if words in squeeze(each.sentence or "")), waiver)

    return tuple(map(as_before, waivers))
