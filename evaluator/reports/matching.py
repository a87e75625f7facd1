"""Which finding of a later draft is which of an earlier one. Locators and sentence numbers move, so neither is used."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz, process

from evaluator.checks.findings import Finding
from evaluator.core.text import squeeze
from evaluator.documents.model import Document

_ALIKE = 60
"""Of 100: below this, two sentences are not one sentence reworded."""
_CANDIDATES = 3


class _Print(NamedTuple):
    """What is left of a finding when its place is taken away."""

    fault: tuple[str, str | None]
    """Its code and its authority. Findings that differ in these never match."""
    words: str
    sentence: str
    message: str


_Prints = Mapping[int, _Print]
_Pass = Callable[[_Prints, _Prints], Iterator[tuple[int, int]]]


def match_findings(
    before: Sequence[Finding], earlier: Document, after: Sequence[Finding], later: Document
) -> dict[int, int]:
    """From the index of each finding in `after` that remains, to its index in `before`. The surest pairs go first."""
    old, new = _prints(before, earlier), _prints(after, later)
    passes = (
        _equal(lambda each: (each.words, each.sentence)),
        _alike(lambda each: each.sentence),
        # The sentence was written anew around the same fault.
        _equal(lambda each: (each.words, each.message)),
        _alike(lambda each: each.words if each.fault[1] else ""),
    )
    matches = {}
    for pairs in passes:
        for was, now in list(pairs(old, new)):
            matches[now] = was
            del old[was], new[now]
    return matches


def _prints(findings: Sequence[Finding], document: Document) -> dict[int, _Print]:
    return {
        index: _Print(
            (each.code, each.authority),
            squeeze(each.text),
            squeeze(document.sentence(each.sentence).text),
            each.wording.en,
        )
        for index, each in enumerate(findings)
    }


def _equal(key: Callable[[_Print], Hashable]) -> _Pass:
    def pairs(old: _Prints, new: _Prints) -> Iterator[tuple[int, int]]:
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for was, each in old.items():
            waiting[each.fault, key(each)].append(was)
        for now, each in new.items():
            if queue := waiting[each.fault, key(each)]:
                yield queue.popleft(), now

    return pairs


def _alike(text: Callable[[_Print], str]) -> _Pass:
    def pairs(old: _Prints, new: _Prints) -> Iterator[tuple[int, int]]:
        choices: defaultdict[Hashable, dict[int, str]] = defaultdict(dict)
        for was, each in old.items():
            choices[each.fault][was] = text(each)
        scored = sorted(
            (-score, was, now)
            for now, each in new.items()
            if text(each)
            for _, score, was in process.extract(
                text(each), choices[each.fault], scorer=fuzz.ratio, score_cutoff=_ALIKE, limit=_CANDIDATES
            )
        )
        free_old, free_new = set(old), set(new)
        for _, was, now in scored:
            if was in free_old and now in free_new:
                free_old.remove(was)
                free_new.remove(now)
                yield was, now

    return pairs
