"""All the rows of one law, worked out afresh from its stored editions and those just read. Pure, and run in workers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from evaluator.law.article_text import ArticleText
from evaluator.law.library.dated import TimelineWriter
from evaluator.law.library.editions import (
    dump_editions,
    load_editions,
    merged,
    seal_texts,
    stored_editions,
    text_digest,
)
from evaluator.law.library.history import LawHistory
from evaluator.law.library.records import Edition
from evaluator.law.library.seals import digest, seal, to_json, unseal
from evaluator.law.library.timeline import wordings
from evaluator.law.library.tokens import indexed, tokens
from evaluator.law.model import Law, Wording, name_key

_DEFINED_TERM = re.compile(r'["“]([^"“”\n]{1,40})["”]\s?(?:이?란|이?라\s?(?:함은|한다))')


class Lineage(NamedTuple):
    """The rows that the library holds for one 법령ID."""

    law_id: str
    editions: bytes | None
    texts: Mapping[str, bytes]
    pending: Sequence[bytes]


class IndexEntry(NamedTuple):
    number: str
    digest: bytes
    law: str
    title: str
    body: str


@dataclass
class DerivedLaw:
    key: str
    new_versions: int = 0
    editions: dict[str, bytes] = field(default_factory=dict)
    texts: dict[tuple[str, str], bytes] = field(default_factory=dict)
    law: tuple[int, bytes, bytes] | None = None
    """The columns of its row in `laws`. None once no law bears the name."""
    timeline: bytes = b""
    names: list[tuple[str, str, int]] = field(default_factory=list)
    repeals: list[tuple[str, bytes]] = field(default_factory=list)
    entries: list[IndexEntry] = field(default_factory=list)


def derive_laws(jobs: Sequence[tuple[str, Sequence[Lineage]]]) -> list[DerivedLaw]:
    return [derive_law(key, lineages) for key, lineages in jobs]


def derive_law(key: str, lineages: Sequence[Lineage]) -> DerivedLaw:
    """The law whose present name is `key`. Laws that bore it one after another become one."""
    derived = DerivedLaw(key)
    texts: defaultdict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    lines = [_with_digests(_editions(lineage, derived), texts) for lineage in lineages]
    for line in lines:
        law_id = line[0].version.law_id
        derived.editions[law_id] = seal(dump_editions(line), "editions", law_id)
    # A rule that shares its name with a statute is kept, and not served.
    if lines := [line for line in lines if not line[0].version.administrative] or lines:
        _date(derived, lines, texts)
    derived.texts = {place: seal_texts(*place, printings) for place, printings in texts.items() if printings}
    return derived


def _editions(lineage: Lineage, derived: DerivedLaw) -> list[Edition]:
    old = stored_editions(lineage.law_id, lineage.editions, lineage.texts) if lineage.editions else []
    new = [edition for row in lineage.pending for edition in load_editions(unseal(row, "pending", lineage.law_id))]
    known = {edition.version.identity: edition for edition in old}
    editions = merged([*old, *new])
    derived.new_versions += sum(known.get(edition.version.identity) != edition for edition in editions)
    return editions


def _with_digests(editions: list[Edition], texts: defaultdict[tuple[str, str], dict[str, str]]) -> list[Edition]:
    """Move each distinct text of an article into `texts`, and leave its digest behind."""
    digests: dict[str, str] = {}
    for edition in editions:
        for number, text in edition.articles.items():
            if text not in digests:
                digests[text] = text_digest(text)
                texts[edition.version.law_id, number][digests[text]] = text
    return [replace(e, articles={number: digests[text] for number, text in e.articles.items()}) for e in editions]


def _date(derived: DerivedLaw, lines: list[list[Edition]], texts: defaultdict[tuple[str, str], dict[str, str]]) -> None:
    history = LawHistory(lines)
    law, law_ids = history.law(), [line[0].version.law_id for line in lines]
    copies = [edition for line in lines for edition in line]
    origins = {edition.version.label: edition.version.origin for edition in history.editions}
    several_origins = len({copy.version.origin for copy in copies}) > 1
    timeline = TimelineWriter(law_ids)
    terms: set[str] = set()
    for number in sorted({number for law_id, number in texts if law_id in law_ids}):
        printed = {key: ArticleText.model_validate_json(t) for i in law_ids for key, t in texts[i, number].items()}
        digests = {id(text.body): key for key, text in printed.items()}
        found = wordings(number, history.steps, [printed.get(e.articles.get(number, "")) for e in history.editions])
        for wording in found:
            key = digests.get(id(wording.body)) or _add_assembled(wording, texts[law_ids[-1], number])
            others = (
                [copy for copy in copies if copy.version.origin != origins[wording.source]] if several_origins else []
            )
            agreeing = {c.version.label for c in others if _agrees(c, printed.get(c.articles.get(number, "")), wording)}
            timeline.add(number, wording, key, sorted(agreeing))
        for entry, own_terms in _entries(law, number, found):
            derived.entries.append(entry)
            terms |= own_terms
    derived.timeline = seal(timeline.dump(), "timelines", derived.key)
    derived.law = (
        len(history.steps),
        seal(law.model_dump_json(exclude_defaults=True), "laws", derived.key),
        seal(to_json([] if law.administrative else sorted(terms)), "terms", derived.key),
    )
    derived.names = _names(law)
    derived.repeals = [
        (name_key(clause.text.partition("\n")[2]), seal(clause.model_dump_json(), "repeals", derived.key))
        for clause in history.repealing_clauses(law.name)
    ]


def _add_assembled(wording: Wording, printings: dict[str, str]) -> str:
    """Keep a text that no one version prints beside those that do."""
    text = ArticleText(title=wording.title, body=wording.body).model_dump_json(exclude_defaults=True)
    printings[key := text_digest(text)] = text
    return key


def _agrees(copy: Edition, text: ArticleText | None, wording: Wording) -> bool:
    if text is None or not wording.covers(copy.version.effective):
        return False
    return text.essence == ArticleText(title=wording.title, body=wording.body).essence


def _names(law: Law) -> list[tuple[str, str, int]]:
    """Each name with its key and rank. Where laws share a name, the lowest rank has it."""
    first = 3 if law.administrative else 0
    ranked = [(law.name, first), *((n, first + 1) for n in law.former_names), *((n, 2) for n in law.short_names)]
    return list({name_key(name): (name_key(name), name, rank) for name, rank in reversed(ranked)}.values())


def _entries(law: Law, number: str, found: Sequence[Wording]) -> Iterator[tuple[IndexEntry, set[str]]]:
    """The article's entry in the search index, and its title and defined terms.

    It holds the newest text, and once each the tokens that only earlier texts have.
    """
    live = [wording for wording in found if not wording.deleted]
    if not live:
        return
    lines = {part.text for wording in live for part in wording.body.walk()}
    titles = list(dict.fromkeys(wording.title for wording in reversed(live) if wording.title))
    newest = live[-1].body.full_text
    body = tokens(newest)
    if len(live) > 1:
        earlier = set(" ".join(lines).split()).difference(newest.split())
        body += sorted(set(tokens(" ".join(earlier))).difference(body))
    columns = (indexed(law.name), indexed(" ".join(titles)), " ".join(body))
    defined = {term for line in lines if '"' in line or "“" in line for term in _DEFINED_TERM.findall(line)}
    yield IndexEntry(number, digest(number, *columns), *columns), {*titles, *defined}
