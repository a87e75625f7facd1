"""An article's wordings by date, from the versions of its law.

Versions pile up in order of promulgation, and their changes take effect in another order. So each version is
compared with the one before, provision by provision, and each change is given its own date.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from evaluator.core.text import squeeze
from evaluator.law.article_text import SUBITEM_LETTERS, ArticleText
from evaluator.law.library.commencement import Schedule, Window, spanning
from evaluator.law.library.ranges import Range, address_of
from evaluator.law.model import Amendment, Level, Provision, Wording, article_order

DAY = timedelta(days=1)
SLIPS = 2
_PUNCTUATION = re.compile(r"[\Wㆍ]")
_FIGURE = re.compile(r"\d+|이상|이하|미만|초과|아니|없|추정|간주")
_LEVELS: tuple[Level, ...] = ("paragraph", "item", "subitem")

Place = tuple[str, ...]
"""The 항, 호 and 목 of a provision. The title is at `()`, and words outside any paragraph at `("0",)`."""
_Essence = frozenset[tuple[Place, str]]
"""An article's words without their spacing."""

# Most provisions of an article are the same in each of its versions.
_squeezed = lru_cache(maxsize=4096)(squeeze)


@dataclass(frozen=True)
class VersionStep:
    """One version of a law."""

    amendment: Amendment
    schedule: Schedule
    source: str
    anew: bool = False
    """It enacts, rewrites or repeals the law, so that nothing earlier survives it."""
    missing: tuple[date, ...] = ()
    """When the acts between the version before and this one took effect, if the library lacks their versions."""
    applications: Sequence[tuple[str, Sequence[Range]]] = ()


class _Change(NamedTuple):
    step: int
    words: str | None
    window: Window


class _State(NamedTuple):
    """An article from one day on."""

    day: date
    words: dict[Place, str]
    essence: _Essence
    starting: list[int]
    """The steps whose changes start on this day."""
    doubted: list[int]
    """The steps whose changes may or may not have started."""
    newest: int


def wordings(number: str, steps: Sequence[VersionStep], texts: Sequence[ArticleText | None]) -> list[Wording]:
    """`texts` holds the article as each step prints it."""
    printed = {n: _flatten(text) for n, text in enumerate(texts) if not n or text is not texts[n - 1] or steps[n].anew}
    essences = {n: _essence(words) for n, words in printed.items()}
    # Later printings mend the spacing, so the last one of the same words is the one to show.
    printings = {essence: n for n, essence in essences.items() if essence}
    states = list(_states(_changes(number, steps, printed, essences), steps))
    found: list[Wording] = []
    text = None
    for state, following in zip(states, [*states[1:], None], strict=False):
        printing = printings.get(state.essence)
        if state.words:
            text = _assemble(number, state.words) if printing is None else texts[printing]
        elif not state.doubted:
            text = None
        if text is not None:
            made = [steps[n] for n in state.starting]
            doubts = (f"(시행일) {steps[n].schedule.clause}" for n in state.doubted if steps[n].schedule.clause)
            wording = Wording(
                title=text.title,
                body=text.body,
                since=state.day,
                until=following.day - DAY if following else None,
                sure=not state.doubted,
                amendments=tuple(step.amendment for step in made),
                application=(*doubts, *(clause for step in made for clause in _application(number, step))),
                source=steps[state.newest if printing is None else printing].source,
                reprint=bool(made) and all(n and _is_reprint(texts[n - 1], texts[n], steps[n]) for n in state.starting),
            )
            found.append(wording)
    return found


def _states(changes: Mapping[Place, Sequence[_Change]], steps: Sequence[VersionStep]) -> Iterator[_State]:
    """One for each day on which the words change, or their certainty, or the whole law is written anew."""
    affected: defaultdict[date, set[Place]] = defaultdict(set)
    for place, history in changes.items():
        for change in history:
            for day in change.window:
                affected[day].add(place)
    words: dict[Place, str] = {}
    made: dict[Place, int] = {}
    doubts: dict[Place, list[int]] = {}
    before: tuple[object, ...] = ()
    for day in sorted(affected):
        starting = set()
        for place in affected[day]:
            if (last := _in_force(changes[place], day)) is None:
                continue
            made[place] = last.step
            if last.words is None:
                words.pop(place, None)
            else:
                words[place] = last.words
            if last.window.first == day:
                starting.add(last.step)
            # A change may not have started yet; or it has, and its text carries an earlier change that has not.
            doubts[place] = [each.step for each in changes[place] if each.step <= last.step and day < each.window.last]
            if not doubts[place]:
                del doubts[place]
        in_force = set(made.values())
        essence = _essence(words)
        now = (essence, bool(doubts), max((n for n in in_force if steps[n].anew), default=0))
        if now != before:
            doubted = {step for each in doubts.values() for step in each}
            yield _State(day, dict(words), essence, sorted(starting), sorted(doubted), max(in_force))
        before = now


def _changes(
    number: str,
    steps: Sequence[VersionStep],
    printed: Mapping[int, Mapping[Place, str]],
    essences: Mapping[int, _Essence],
) -> dict[Place, list[_Change]]:
    changes: dict[Place, list[_Change]] = {}
    before: _Essence = frozenset()
    for index, words in printed.items():
        step, after = steps[index], essences[index]
        places = {*changes, *words} if step.anew else {place for place, _ in before ^ after}
        windows = {place: _window(number, place, step, first=index == 0) for place in places}
        if () in windows and len(windows) > 1:
            # A 부칙 names the provisions that start early, and not the title that goes with them.
            windows[()] = min(window for place, window in windows.items() if place)
        for place, window in windows.items():
            history = changes.setdefault(place, [])
            if step.anew:
                history[:] = [earlier._replace(window=_no_later(earlier.window, window.last)) for earlier in history]
            elif history and (step.schedule.waits or _only_created(history, index)):
                window = Window(*map(max, window, history[-1].window))
            history.append(_Change(index, words.get(place), window))
        before = after
    return changes


def _window(number: str, place: Place, step: VersionStep, *, first: bool) -> Window:
    schedule = step.schedule
    if not (schedule.rules or step.missing):
        return schedule.main
    window = schedule.window(address_of(number, *place[:2]))
    if first != step.anew:
        # Unless the law is new, a postponed provision's number holds, till then, a text that no version shows.
        window = spanning((*window, step.schedule.main.first))
    return spanning((*window, *step.missing))


def _no_later(window: Window, day: date) -> Window:
    return Window(min(window.first, day), min(window.last, day))


def _only_created(history: Sequence[_Change], index: int) -> bool:
    """Whether a provision has only been added so far. An amendment to it cannot start before it does."""
    return len(history) == 1 and history[0].words is not None and 0 < history[0].step < index


def _in_force(history: Sequence[_Change], day: date) -> _Change | None:
    return next((change for change in reversed(history) if change.window.first <= day), None)


def _is_reprint(before: ArticleText | None, after: ArticleText | None, step: VersionStep) -> bool:
    """Old versions were typed up one by one, and differ where no act changed them (연월일, 년월일)."""
    if before is None or after is None or step.anew:
        return False
    if str(step.amendment.promulgated) in after.noted or not set(before.noted) <= set(after.noted):
        return False
    old, new = (_PUNCTUATION.sub("", text.essence).replace("제삼", "제3") for text in (before, after))
    return _FIGURE.findall(old) == _FIGURE.findall(new) and Levenshtein.distance(old, new, score_cutoff=SLIPS) <= SLIPS


def _application(number: str, step: VersionStep) -> Iterator[str]:
    # A whole new law's general transitional clauses would repeat under each of its articles.
    for clause, ranges in step.applications:
        if any(part.holds(address_of(number)) for part in ranges) if ranges else not step.anew:
            yield clause


def _essence(words: Mapping[Place, str]) -> _Essence:
    return frozenset(zip(words, map(_squeezed, words.values()), strict=True))


def _flatten(text: ArticleText | None) -> dict[Place, str]:
    """An article of one paragraph is laid out as a first paragraph, which it becomes when a second is added."""
    if text is None:
        return {}
    words: dict[Place, str] = {(): text.title or ""}

    def add(place: Place, provision: Provision) -> None:
        words[place] = provision.text
        for child in provision.children:
            add((child.number,) if child.level == "paragraph" else (*place, child.number), child)

    divided = any(child.level == "paragraph" for child in text.body.children)
    add(("0",) if divided else ("1",), text.body)
    return {place: own for place, own in words.items() if own or place != ("0",)}


def _assemble(number: str, words: Mapping[Place, str]) -> ArticleText:
    """The article that these provisions make, on days when no one version prints it."""

    def order(step: str) -> tuple[int, ...]:
        return (SUBITEM_LETTERS.index(step),) if step in SUBITEM_LETTERS else article_order(step)

    def under(parent: Place) -> tuple[Provision, ...]:
        depth = len(parent)
        numbers = {place[depth] for place in words if len(place) > depth and place[:depth] == parent} - {"0"}
        return tuple(
            Provision(level=_LEVELS[depth], number=n, text=words.get((*parent, n), ""), children=under((*parent, n)))
            for n in sorted(numbers, key=order)
        )

    paragraphs = under(())
    if [paragraph.number for paragraph in paragraphs] == ["1"]:
        body = Provision(number=number, text=paragraphs[0].text, children=paragraphs[0].children)
    else:
        body = Provision(number=number, text=words.get(("0",), ""), children=(*under(("0",)), *paragraphs))
    return ArticleText(title=words.get(()) or None, body=body)
