"""From a law's editions to what the checks ask for: its periods, its acts, and each article's wordings."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cache

from evaluator.law.article_text import ArticleText
from evaluator.law.library.commencement import Schedule, applications, read_schedule
from evaluator.law.library.records import Act, Version
from evaluator.law.library.store import Store, StoredEdition
from evaluator.law.library.timeline import DAY, VersionStep, wordings
from evaluator.law.model import Amendment, Law, Period, Wording, name_key

_DEFINED_TERM = re.compile(r'["“]([^"“”\n]{1,40})["”]\s?(?:이?란|이?라\s?(?:함은|한다))')


def affected_names(store: Store, law_ids: Iterable[str]) -> list[str]:
    """Every name that these laws have borne, since a new version may rename one."""
    query = "SELECT DISTINCT name_key FROM editions WHERE law_id = ?"
    return sorted({key for law_id in law_ids for (key,) in store.database.execute(query, (law_id,))})


def derive_law(store: Store, key: str) -> None:
    """Work out afresh the law whose present name is `key`. Laws that bore it one after another become one."""
    for table, column in (("laws", "key"), ("names", "law_key"), ("wordings", "law_key")):
        store.database.execute(f"DELETE FROM {table} WHERE {column} = ?", (key,))
    ids = store.database.execute("SELECT DISTINCT law_id FROM editions WHERE name_key = ? ORDER BY 1", (key,))
    candidates = [sorted(store.editions(law_id), key=_preference) for (law_id,) in ids.fetchall()]
    lines = [line for line in candidates if name_key(line[-1].version.name) == key]
    if not lines:
        return
    lines.sort(key=lambda line: line[0].version.act)
    history = _History(store)
    for line in lines:
        history.extend(line)
    copies = [edition for line in lines for edition in line]
    terms = {term for wording in _store_wordings(store, key, history, copies) for term in _terms(wording)}
    law = history.law(current_to=max(edition.current_to for edition in copies))
    row = (key, law.model_dump_json(), len(history.steps), json.dumps(sorted(terms), ensure_ascii=False))
    store.database.execute("INSERT INTO laws VALUES (?, ?, ?, ?)", row)
    names = [(name_key(name), key, name) for name in (law.name, *law.former_names)]
    store.database.executemany("INSERT INTO names VALUES (?, ?, ?)", names)


def _preference(edition: StoredEdition) -> tuple[Act, bool, date, date]:
    """In order of acts. Of one act's copies the last is used: legalize-kr's, like its neighbours, and the newest."""
    version = edition.version
    return (version.act, version.origin == "legalize-kr", edition.current_to, version.effective)


class _History:
    """The versions of a law in order, each with the dates of its changes."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.editions: list[StoredEdition] = []
        self.steps: list[VersionStep] = []
        self._acts: dict[Act, Amendment] = {}
        self._complete = True

    def extend(self, copies: Sequence[StoredEdition]) -> None:
        """Add the editions of one 법령ID."""
        # A later act may amend an earlier one's 부칙, so the newest printing of each is the one to read.
        addenda = {act: self._store.text(d) for act, d in _merged(edition.addenda for edition in copies).items()}
        staggered = {edition.version.act: edition.version.staggered for edition in copies if edition.version.staggered}
        previous: Act | None = None
        for edition in {edition.version.act: edition for edition in copies}.values():
            version = edition.version
            earlier = [act for act in edition.addenda if act < version.act]
            missing = [act for act in earlier if previous is None or act > previous]
            dates = [self._add_missing(act, addenda[act]) for act in missing]
            # The list of 부칙 starts afresh when a law is written whole.
            whole = bool(edition.addenda) and min(edition.addenda) > (previous or (date.min, 0))
            addendum = addenda.get(version.act, "")
            schedule = read_schedule(addendum, version.promulgated, version.effective, staggered.get(version.act, ""))
            anew = (whole or previous is None) if self.steps else whole and not missing
            act = self._add_act(version.act, schedule, rewrite=bool(self.steps and edition.articles) and anew)
            gap = tuple(day for schedule in dates for day in schedule.main) if previous else ()
            self.steps.append(
                VersionStep(act, schedule, version.label, anew or not edition.articles, gap, applications(addendum))
            )
            self.editions.append(edition)
            previous = version.act

    def _add_missing(self, act: Act, addendum: str) -> Schedule:
        self._complete = False
        schedule = read_schedule(addendum, act[0], None)
        self._add_act(act, schedule)
        return schedule

    def _add_act(self, act: Act, schedule: Schedule, *, rewrite: bool = False) -> Amendment:
        effective = schedule.main.first if schedule.main.first == schedule.main.last else None
        self._acts[act] = Amendment(number=str(act[1]), promulgated=act[0], effective=effective, rewrite=rewrite)
        return self._acts[act]

    def law(self, current_to: date) -> Law:
        names = {name_key(edition.version.name): edition.version.name for edition in self.editions}
        name = self.editions[-1].version.name
        return Law(
            name=name,
            former_names=tuple(former for former in names.values() if former != name),
            periods=self._periods(),
            amendments=tuple(amendment for _, amendment in sorted(self._acts.items())),
            current_to=current_to,
            complete=self._complete and bool(self.editions[0].articles),
        )

    def _periods(self) -> tuple[Period, ...]:
        periods: list[Period] = []
        for edition, step in zip(self.editions, self.steps, strict=True):
            day = step.schedule.main.first
            last = periods[-1] if periods else None
            if not edition.articles:
                if last and last.until is None:
                    periods[-1] = Period(since=last.since, until=day - DAY)
            elif last is None or (last.until and last.until + DAY < day):
                periods.append(Period(since=day))
            elif last.until:
                periods[-1] = Period(since=last.since)
        return tuple(periods)


def _merged(tables: Iterable[dict[Act, str]]) -> dict[Act, str]:
    return {act: digest for table in tables for act, digest in table.items()}


def _store_wordings(store: Store, key: str, history: _History, copies: Sequence[StoredEdition]) -> Iterator[Wording]:
    origins = {edition.version.label: edition.version.origin for edition in history.editions}
    for number in sorted({number for edition in history.editions for number in edition.articles}):
        load = cache(lambda digest: digest and ArticleText.model_validate_json(store.text(digest)))
        texts = [load(edition.articles.get(number)) for edition in history.editions]
        for wording in wordings(number, history.steps, texts):
            others = [copy for copy in copies if copy.version.origin != origins[wording.source]]
            agreeing = {c.version.label for c in others if _agrees(c.version, load(c.articles.get(number)), wording)}
            row = (
                *(
                    key,
                    number,
                    str(wording.since),
                    wording.until and str(wording.until),
                    wording.title,
                    wording.deleted,
                ),
                wording.model_dump_json(exclude_defaults=True),
                json.dumps(sorted(agreeing), ensure_ascii=False),
            )
            store.database.execute("INSERT INTO wordings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
            yield wording


def _agrees(version: Version, text: ArticleText | None, wording: Wording) -> bool:
    if text is None or not wording.covers(version.effective):
        return False
    return text.essence == ArticleText(title=wording.title, body=wording.body).essence


def _terms(wording: Wording) -> list[str]:
    return [*filter(None, [wording.title]), *_DEFINED_TERM.findall(wording.body.full_text)]
