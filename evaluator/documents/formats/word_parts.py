"""The parts of a .docx that its body refers to."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from evaluator.documents.formats.package import Package


class PartRelation(NamedTuple):
    id: str
    kind: str
    """`styles`, `footnotes`, `comments`, `header`."""
    part: str


def relations_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def relations(package: Package, part: str) -> Iterator[PartRelation]:
    for each in package.xml(relations_of(part)) if relations_of(part) in package else ():
        target = posixpath.normpath(posixpath.join("/", posixpath.dirname(part), each.get("Target", ""))).lstrip("/")
        yield PartRelation(each.get("Id", ""), each.get("Type", "").rpartition("/")[2], target)


def related(package: Package, part: str, kind: str) -> str | None:
    """The name of the part that `part` refers to as its `kind`."""
    return next((each.part for each in relations(package, part) if each.kind == kind), None)
