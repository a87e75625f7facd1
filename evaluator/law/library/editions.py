"""A law's editions as they are stored: each as its difference from the one before."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, TypeVar

from evaluator.law.library.records import Edition, Version
from evaluator.law.library.seals import digest, seal, to_json, unseal
from evaluator.law.model import Annex

Key = TypeVar("Key")


def dump_editions(editions: Iterable[Edition]) -> str:
    rows = []
    before = None
    for edition in editions:
        addenda = _changes(before.addenda if before else {}, edition.addenda)
        row: dict[str, object] = {
            "version": edition.version.model_dump(mode="json", exclude_defaults=True),
            "articles": _changes(before.articles if before else {}, edition.articles),
            "addenda": [(str(day), number, text) for (day, number), text in addenda.items()],
        }
        if edition.annexes != (before.annexes if before else ()):
            row["annexes"] = [(annex.kind, annex.number, annex.title, annex.text) for annex in edition.annexes]
        rows.append(row)
        before = edition
    return to_json(rows)


def load_editions(text: str) -> list[Edition]:
    editions: list[Edition] = []
    for row in json.loads(text):
        before = editions[-1] if editions else None
        addenda = {(date.fromisoformat(day), number): words for day, number, words in row["addenda"]}
        annexes = before.annexes if before else ()
        editions.append(
            Edition(
                Version.model_validate(row["version"]),
                _changed(before.articles if before else {}, row["articles"]),
                _changed(before.addenda if before else {}, addenda),
                tuple(map(_annex, row["annexes"])) if "annexes" in row else annexes,
            )
        )
    return editions


def text_digest(text: str) -> str:
    return digest(text).hex()


def seal_texts(law_id: str, number: str, texts: Mapping[str, str]) -> bytes:
    """Every printing of one article, by digest. Together they compress to little more than one does."""
    return seal("\n".join(f"{key} {text}" for key, text in texts.items()), "texts", law_id, number)


def unseal_texts(law_id: str, number: str, sealed: bytes) -> dict[str, str]:
    return dict(line.split(" ", 1) for line in unseal(sealed, "texts", law_id, number).split("\n"))


def stored_editions(law_id: str, sealed: bytes, texts: Mapping[str, bytes]) -> list[Edition]:
    """The editions of one 법령ID, with their articles' texts in place of the digests."""
    known = {key: text for number, row in texts.items() for key, text in unseal_texts(law_id, number, row).items()}
    return [
        replace(edition, articles={number: known[key] for number, key in edition.articles.items()})
        for edition in load_editions(unseal(sealed, "editions", law_id))
    ]


def merged(editions: Sequence[Edition]) -> list[Edition]:
    """In order of acts, and of two copies of one version only the later, which corrects the other.

    Of one act's copies from different sources, legalize-kr's comes last. It is the one to use, like its neighbours.
    """
    by_identity = {edition.version.identity: (n, edition) for n, edition in enumerate(editions)}
    # A correction may be to the very number or date of the act, which leaves only the serial number to know it by.
    by_serial = {
        (version.origin, version.serial or version.identity, version.origin == "law.go.kr" and version.effective): kept
        for _, kept in sorted(by_identity.values(), key=lambda pair: pair[0])
        for version in [kept.version]
    }
    return sorted(
        by_serial.values(), key=lambda e: (e.version.act, e.version.origin == "legalize-kr", e.version.effective)
    )


def _changes(before: Mapping[Key, str], after: Mapping[Key, str]) -> dict[Key, str | None]:
    changes: dict[Key, str | None] = {key: text for key, text in after.items() if before.get(key) != text}
    return changes | {key: None for key in before if key not in after}


def _changed(before: Mapping[Key, str], changes: Mapping[Key, str | None]) -> dict[Key, str]:
    after = dict(before)
    for key, text in changes.items():
        if text is None:
            del after[key]
        else:
            after[key] = text
    return after


def _annex(row: list[Any]) -> Annex:
    kind, number, title, text = row
    return Annex(kind=kind, number=number, title=title, text=text)
