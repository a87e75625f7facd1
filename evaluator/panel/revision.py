"""A case under a later draft. What `init` copied follows the draft, what a person set stays, and each gap is named."""

from collections.abc import Iterator, Sequence
from itertools import count

from rapidfuzz import fuzz, process

from evaluator.core.files import sha256
from evaluator.core.text import squeeze
from evaluator.core.types import Text
from evaluator.documents.dating import own_dates
from evaluator.documents.model import Document
from evaluator.documents.particulars import particulars
from evaluator.panel.case import Case, CopiedValues, Fact
from evaluator.panel.framing import Options

_REWORDED = 70
"""Of 100: from here up, two sentences are taken for one that was reworded."""
_LEAST_SHARED = 0.2
"""Of the shorter text's runs of five characters. Opinions on different matters share about half as many."""
_LONGEST_SHOWN = 80

_QUESTION, _DATE, _JURISDICTION = (
    Text(ko="질의", en="question"),
    Text(ko="기준일", en="reference date"),
    Text(ko="법역", en="jurisdiction"),
)
_FOLLOWS = Text(
    ko="{what}: 사건 파일의 값({was})은 이전 초안에서 옮긴 것이어서, 이번 초안({now})을 따랐습니다.",
    en="The case's {what} ({was}) was copied from an earlier draft, so this draft's ({now}) is used.",
)
_DISAGREES = Text(
    ko="{what}: 사건 파일({was})과 의견서({now})가 다릅니다. 사건 파일을 따랐습니다.",
    en="The case's {what} ({was}) is not the opinion's ({now}). The case's is used.",
)
_FACTS_FOLLOW = Text(
    ko="이전 초안에서 옮긴 사실관계를 이번 초안에 맞추었습니다. 바뀌거나 빠지거나 더해진 것: {ids}",
    en="The facts that were copied from an earlier draft follow this one. Changed, gone or new: {ids}",
)
_FACT = Text(ko="사실 {id}", en="fact {id}")


def fingerprint(value: object) -> str:
    return sha256(squeeze(str(value)))[:8]


def copied_values(question: object, reference_date: object, jurisdiction: object, facts: Sequence[str]) -> CopiedValues:
    single = {"question": question, "reference_date": reference_date, "jurisdiction": jurisdiction}
    marks = {name: fingerprint(value) for name, value in single.items() if value}
    return CopiedValues(facts=tuple(map(fingerprint, facts)), **marks)


def as_copied_from(case: Case, draft: Document) -> Case:
    """For a case from the first release's `init`, which kept no record: it copied what `draft` says word for word."""
    own, body = particulars(draft), squeeze("".join(each.text for each in draft.paragraphs))
    question = case.question if case.question and squeeze(case.question) in body else own.question
    day = next((each.day for each in own_dates(draft) if each.day == case.reference_date), None)
    facts = [*own.facts, *(each.text for each in case.facts if squeeze(each.text) in body)]
    return case.model_copy(update={"copied_from_opinion": copied_values(question, day, own.jurisdiction, facts)})


def follow_draft(
    case: Case, draft: Document, first_draft: Document | None, options: Options
) -> tuple[Case, list[Text]]:
    """The case as it applies to `draft`. A value that follows the draft is left empty, to be read from its text."""
    copied, own, notices = case.copied_from_opinion or CopiedValues(), particulars(draft), []
    changes: dict[str, object] = {}
    days = [each.day for each in own_dates(draft)]
    if case.reference_date and case.reference_date not in days:
        follows = fingerprint(case.reference_date) == copied.reference_date
        changes |= {"reference_date": None} if follows else {}
        if (days or follows) and not options.as_of:
            notices.append(_gap(_DATE, case.reference_date, ", ".join(map(str, days)) or "–", follows=follows))
    if case.question and own.question:
        follows = fingerprint(case.question) == copied.question
        changes |= {"question": None} if follows else {}
        # A person's question is seldom in the opinion's words, so it is the two drafts' that are compared.
        earlier = case.question if follows else first_draft and particulars(first_draft).question
        if earlier and not options.question and squeeze(own.question) not in (squeeze(earlier), squeeze(case.question)):
            notices.append(_gap(_QUESTION, case.question, own.question, follows=follows))
    if own.jurisdiction not in (None, case.jurisdiction) and fingerprint(case.jurisdiction) == copied.jurisdiction:
        changes["jurisdiction"] = None
        notices.append(_gap(_JURISDICTION, case.jurisdiction, own.jurisdiction, follows=True))
    if copied.facts:
        facts = _follow_facts(case.facts, own.facts, set(copied.facts), notices)
        ids = {each.id for each in facts}
        changes["facts"] = facts
        changes["evidence"] = tuple(
            each.model_copy(update={"supports": tuple(id for id in each.supports if id in ids)})
            for each in case.evidence
        )
    return case.model_copy(update=changes), notices


def _follow_facts(
    facts: Sequence[Fact], stated: Sequence[str], copied: set[str], notices: list[Text]
) -> tuple[Fact, ...]:
    """A reworded fact keeps its id. One that a person edited, confirmed or deleted is not brought back."""
    now, listed = {fingerprint(text): text for text in stated}, {fingerprint(each.text) for each in facts}
    fresh = [text for mark, text in now.items() if mark not in copied and mark not in listed]
    followed = []
    for fact in facts:
        mark = fingerprint(fact.text)
        match = None if mark in now else process.extractOne(fact.text, fresh, scorer=fuzz.ratio, score_cutoff=_REWORDED)
        successor = fresh.pop(match[2]) if match else None
        if mark in now or mark not in copied or fact.status != "assumed":
            followed.append(fact)
            notices += [_gap(_FACT.format(id=fact.id), fact.text, successor, follows=False)] if successor else []
        elif successor:
            followed.append(fact.model_copy(update={"text": successor}))
    followed += [Fact(id=id, text=text) for id, text in zip(_free_ids(facts), fresh, strict=False)]
    if moved := [each.id for each in (*facts, *followed) if (each in facts) != (each in followed)]:
        notices.append(_FACTS_FOLLOW.format(ids=", ".join(dict.fromkeys(moved))))
    return tuple(followed)


def _free_ids(facts: Sequence[Fact]) -> Iterator[str]:
    taken = {each.id for each in facts}
    return (id for number in count(len(facts) + 1) if (id := f"F{number}") not in taken)


def _gap(what: Text, was: object, now: object, *, follows: bool) -> Text:
    shown = [text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…" for text in (str(was), str(now))]
    return (_FOLLOWS if follows else _DISAGREES).format(what=what, was=shown[0], now=shown[1])


def is_another_matter(draft: Document, first_draft: Document) -> bool:
    """Whether the two share too few words to be drafts of one opinion."""
    one, other = _shingles(draft), _shingles(first_draft)
    return len(one & other) < _LEAST_SHARED * min(len(one), len(other))


def _shingles(document: Document) -> set[str]:
    text = squeeze("".join(each.text for each in document.paragraphs))
    return {text[at : at + 5] for at in range(len(text) - 4)}
