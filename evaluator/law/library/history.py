"""From a law's editions to its acts, the dates of their changes, and the periods in which it was in force."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise

from evaluator.law.library.commencement import Schedule, applications, clauses_titled, read_schedule
from evaluator.law.library.records import Act, Edition
from evaluator.law.library.timeline import DAY, VersionStep
from evaluator.law.model import UNNUMBERED, Addendum, Amendment, Law, Period
from evaluator.law.repeals import expiry, is_put_off, successor

_REPEAL = re.compile("폐지")


class LawHistory:
    """The versions of all that bore one name, in order."""

    def __init__(self, lineages: Sequence[Sequence[Edition]]) -> None:
        """Each lineage is the editions of one 법령ID, in order of acts."""
        self.editions: list[Edition] = []
        """One for each step."""
        self.steps: list[VersionStep] = []
        self._copies = [edition for lineage in lineages for edition in lineage]
        self._acts: dict[Act, Amendment] = {}
        self._addenda: dict[Act, str] = {}
        self._complete = True
        # Of two lineages that end with one act, one is repealed by it and the other enacted.
        for lineage in sorted(lineages, key=lambda line: (line[-1].version.act, bool(line[-1].articles))):
            self._extend(lineage)

    def law(self) -> Law:
        """With no `current_to`, which changes at every import and is kept apart."""
        newest = self.editions[-1].version
        names = {edition.version.law_key: edition.version.name for edition in self.editions}
        return Law(
            name=newest.name,
            former_names=tuple(former for key, former in names.items() if key != newest.law_key),
            former_until={
                old.version.name: step.schedule.main.first - DAY
                for (old, new), step in zip(pairwise(self.editions), self.steps[1:], strict=True)
                if old.version.law_key != new.version.law_key
            },
            short_names=tuple(sorted({copy.version.short_name for copy in self._copies} - {""})),
            kind=newest.kind,
            administrative=newest.administrative,
            periods=self._periods(),
            amendments=tuple(amendment for _, amendment in sorted(self._acts.items())),
            complete=self._complete and bool(self.editions[0].articles) and not newest.administrative,
            partial=newest.administrative and any(edition.articles.keys() <= {UNNUMBERED} for edition in self.editions),
        )

    def repealing_clauses(self, name: str) -> Iterator[Addendum]:
        """The clauses by which this law's acts repeal other laws."""
        for act, addendum in self._addenda.items():
            if act in self._acts and "폐지" in addendum and (clauses := clauses_titled(addendum, _REPEAL)):
                heading = addendum.partition("\n")[0]
                yield Addendum(law=name, act=self._acts[act], text="\n".join((heading, *clauses)))

    def _extend(self, copies: Sequence[Edition]) -> None:
        # A later act may amend an earlier one's 부칙, so the newest printing of each is the one to read.
        addenda: dict[Act, str] = {}
        for edition in copies:
            addenda |= edition.addenda
        self._addenda |= addenda
        staggered = {edition.version.act: edition.version.staggered for edition in copies if edition.version.staggered}
        previous: Act | None = None
        for edition in _in_effect(list({edition.version.act: edition for edition in copies}.values()), addenda):
            version = edition.version
            missing = sorted(act for act in edition.addenda if act < version.act and (not previous or act > previous))
            dates = [self._add_missing(act, addenda[act]) for act in missing]
            # The list of 부칙 starts afresh when a law is written whole.
            whole = bool(edition.addenda) and min(edition.addenda) > (previous or (date.min, 0))
            addendum = addenda.get(version.act, "")
            schedule = read_schedule(addendum, version.promulgated, version.effective, staggered.get(version.act, ""))
            anew = (whole or previous is None) if self.steps else whole and not missing
            act = self._add_act(version.act, schedule, rewrite=bool(self.steps and edition.articles) and anew)
            gap = tuple(day for schedule in dates for day in schedule.main) if previous and edition.articles else ()
            self.steps.append(
                VersionStep(act, schedule, version.label, anew or not edition.articles, gap, applications(addendum))
            )
            self.editions.append(edition)
            previous = version.act

    def _add_missing(self, act: Act, addendum: str) -> Schedule:
        self._complete = False
        schedule = read_schedule(addendum, act[0], None)
        if act not in self._acts:
            self._add_act(act, schedule)
        return schedule

    def _add_act(self, act: Act, schedule: Schedule, *, rewrite: bool = False) -> Amendment:
        effective = schedule.main.first if schedule.main.first == schedule.main.last else None
        self._acts[act] = Amendment(number=str(act[1]), promulgated=act[0], effective=effective, rewrite=rewrite)
        return self._acts[act]

    def _periods(self) -> tuple[Period, ...]:
        periods: list[Period] = []
        for edition, step in zip(self.editions, self.steps, strict=True):
            day = step.schedule.main.first
            last = periods[-1] if periods else None
            if _is_repeal(edition):
                heir = successor(edition.addenda.get(edition.version.act, ""))
                # Of a law that is known by its repeal alone, nothing is known before that day.
                since = last.since if last else day
                if last is None or last.until is None:
                    periods[-1:] = [Period(since=since, until=day - DAY, ended_by="repeal", successor=heir)]
            elif last is None or (last.until and last.until + DAY < day):
                periods.append(Period(since=day))
            else:
                periods[-1] = Period(since=min(last.since, day) if step.anew else last.since)
        newest = {day: text for (day, _), text in self.editions[-1].addenda.items()}
        first = self._acts.get(min(self.editions[-1].addenda, default=(date.min, 0)))
        end = first and expiry(newest, first.effective or first.promulgated)
        # A last day that is moved each time it comes near is no end.
        if end and periods[-1].until is None and not is_put_off("\n".join(newest.values())):
            periods[-1] = Period(since=periods[-1].since, until=end, ended_by="expiry")
        return tuple(
            period
            for n, period in enumerate(periods)
            if period.since <= (period.until or date.max) or not periods[n + 1 :]
        )


def _is_repeal(edition: Edition) -> bool:
    """A rule with no articles is one whose text the source lacks."""
    return not (edition.articles or edition.version.administrative)


def _in_effect(editions: list[Edition], addenda: dict[Act, str]) -> list[Edition]:
    """Without a repeal that later acts put off, and with a pending one after the acts that amend the law meanwhile."""
    repeals = [edition for edition in editions if _is_repeal(edition)]
    if not repeals or len(repeals) == len(editions):
        return editions
    kept = [edition for edition in editions if not _is_repeal(edition)]
    for repeal in repeals:
        since = (text for act, text in addenda.items() if act >= repeal.version.act or act in repeal.addenda)
        if not is_put_off("\n".join(since)):
            version = repeal.version
            before = sum(e.version.act < version.act or e.version.promulgated < version.effective for e in kept)
            kept.insert(before, repeal)
    return kept
