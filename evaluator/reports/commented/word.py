"""A copy of a .docx with each comment on the very phrase.

Runs are split, and keep their text and formatting. A comment on a footnote goes on the footnote's mark, because
LibreOffice will not open a file that has a comment inside a note.
"""

import posixpath
from collections.abc import Sequence
from copy import deepcopy
from itertools import count

from lxml import etree

from evaluator.core.types import Language
from evaluator.documents.formats.package import Element, Package, tag, whole_number
from evaluator.documents.formats.word import WordFile
from evaluator.documents.formats.word_parts import related, relations_of
from evaluator.documents.formats.word_runs import all_text, is_our_comment
from evaluator.documents.formats.word_styles import attribute
from evaluator.documents.model import Document
from evaluator.documents.our_comments import AUTHOR, seal
from evaluator.reports.commented.comments import MarginComment
from evaluator.reports.commented.placing import TextElements, placed

_CONTENT_TYPES = "[Content_Types].xml"
_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_RELATIONS = "http://schemas.openxmlformats.org/package/2006/relationships"
_KEEP_SPACES = "{http://www.w3.org/XML/1998/namespace}space"
_COMMENT_MARKS = ("{*}commentRangeStart", "{*}commentRangeEnd", "{*}commentReference")
_FIRST_ID = 100_000
"""LibreOffice shows the wrong text for a footnote where a comment has the same id as any footnote."""
_THREADS = "commentsExtended"
_BESIDE_COMMENTS = (_THREADS, "commentsIds", "commentsExtensible")
"""The parts in which Word keeps more about each comment, each naming it by a key from the one before."""


def word_copy(package: Package, document: Document, comments: Sequence[MarginComment], language: Language) -> bytes:
    """People's comments stay. Ours from an earlier check are replaced, unless someone has answered them."""
    word = WordFile(package)
    part, changed = _comments_part(package, word)
    changed |= _remove_ours(package, word, part)
    kept = {seal(all_text(each)) for each in part}
    places = placed(comments, document, word.pieces)
    elements = TextElements(word.pieces, ((each.start, each.end) for each in places))
    numbers = count(max([_FIRST_ID, *(whole_number(attribute(each, "id")) + 1 for each in part)]))
    for each in places:
        ends = elements.covering(each.start, each.end)
        first, last = map(_holder, ends)
        lines = each.comment.text(in_place=each.in_place and first is ends[0].getparent())
        if seal("".join(lines)) not in kept:
            number = str(next(numbers))
            _mark(first, last, number)
            _add_comment(part, number, lines, language)
    for text in word.root.iter("{*}t"):
        if text.text and text.text != text.text.strip():
            text.set(_KEEP_SPACES, "preserve")
    return package.repacked(changed | {word.main: word.root})


def _remove_ours(package: Package, word: WordFile, comments: Element) -> dict[str, Element]:
    """Returns the other parts that this changes."""
    names = {kind: name for kind in _BESIDE_COMMENTS if (name := related(package, word.main, kind)) and name in package}
    beside = {kind: package.xml(name) for kind, name in names.items()}
    answered = {key for thread in beside.get(_THREADS, ()) for key in _keys(thread, "paraIdParent")}
    ours = [each for each in comments if is_our_comment(each) and not _keys(each, "paraId") & answered]
    numbers = {attribute(each, "id") for each in ours}
    gone = {key for each in ours for key in _keys(each, "paraId")}
    for comment in ours:
        comments.remove(comment)
    for mark in [each for each in word.root.iter(*_COMMENT_MARKS) if attribute(each, "id") in numbers]:
        holder = next(mark.iterancestors())
        holder.remove(mark)
        if tag(holder) == "r" and all(tag(each) == "rPr" for each in holder):
            next(holder.iterancestors()).remove(holder)
    for part in beside.values():
        for entry in [each for each in part if _keys(each, "paraId", "durableId") & gone]:
            gone |= _keys(entry, "durableId")
            part.remove(entry)
    return {names[kind]: part for kind, part in beside.items()}


def _keys(element: Element, *names: str) -> set[str]:
    """The values of these attributes, in any namespace, on the element and inside it."""
    return {found for each in element.iter() for key, found in each.items() if key.rpartition("}")[2] in names}


def _alone(text: Element) -> Element:
    """The run of a text element, after moving all else that the run held into copies on either side."""
    run = next(text.iterancestors())
    for before in (True, False):
        others = [each for each in text.itersiblings(preceding=before) if tag(each) != "rPr"]
        if others:
            copy = run.makeelement(run.tag, dict(run.attrib))
            copy.extend([deepcopy(each) for each in run if tag(each) == "rPr"] + others[:: -1 if before else 1])
            (run.addprevious if before else run.addnext)(copy)
    return run


def _holder(element: Element) -> Element:
    """The run, or the equation, that a comment goes on. Word takes none inside a text box, so it goes on the box."""
    holders = list(element.iterancestors("{*}r", "{*}oMathPara"))
    if len(holders) == 1 and holders[0] is element.getparent() and tag(holders[0]) == "r":
        return _alone(element)
    return holders[-1] if holders else element


def _new(beside: Element, name: str, **attributes: str) -> Element:
    namespace = etree.QName(beside.getroottree().getroot()).namespace
    return beside.makeelement(f"{{{namespace}}}{name}", {f"{{{namespace}}}{k}": v for k, v in attributes.items()})


def _mark(first: Element, last: Element, number: str) -> None:
    first.addprevious(_new(first, "commentRangeStart", id=number))
    end = _new(last, "commentRangeEnd", id=number)
    last.addnext(end)
    reference = _new(last, "r")
    reference.append(_new(last, "commentReference", id=number))
    # Inside a tracked insertion, the comment would go if the change were rejected.
    holders = [each for each in last.iterancestors() if tag(each) in ("ins", "moveTo", "p")]
    (holders[0] if holders and tag(holders[0]) != "p" else end).addnext(reference)


def _add_comment(comments: Element, number: str, lines: Sequence[str], language: Language) -> None:
    comment = _new(comments, "comment", id=number, author=AUTHOR[language], initials=seal("".join(lines)))
    comments.append(comment)
    for index, line in enumerate(lines):
        paragraph, run, text = (_new(comments, name) for name in ("p", "r", "t"))
        if index == 0:
            run.append(_new(comments, "rPr"))
            run[0].append(_new(comments, "b"))
        text.text = line
        run.append(text)
        paragraph.append(run)
        comment.append(paragraph)


def _comments_part(package: Package, word: WordFile) -> tuple[Element, dict[str, Element]]:
    """The document's comments, and the parts that must be written for them."""
    if (name := related(package, word.main, "comments")) and name in package:
        comments = package.xml(name)
        return comments, {name: comments}
    name = name or posixpath.join(posixpath.dirname(word.main), "comments.xml")
    namespace = etree.QName(word.root).namespace or ""
    comments = etree.Element(f"{{{namespace}}}comments", nsmap={"w": namespace})
    types = package.xml(_CONTENT_TYPES)
    if not any(each.get("PartName") == f"/{name}" for each in types):
        override = etree.QName(etree.QName(types).namespace, "Override")
        etree.SubElement(types, override, PartName=f"/{name}", ContentType=_COMMENTS_TYPE)
    return comments, {name: comments, _CONTENT_TYPES: types, relations_of(word.main): _relations(package, word, name)}


def _relations(package: Package, word: WordFile, comments: str) -> Element:
    name = relations_of(word.main)
    relations = package.xml(name) if name in package else etree.Element(f"{{{_RELATIONS}}}Relationships")
    if not related(package, word.main, "comments"):
        # Strict and transitional files name their relations differently; the main part's shows which this is.
        kinds = (each.get("Type", "") for each in package.xml(relations_of("")))
        family = next(kind for kind in kinds if kind.endswith("/officeDocument")).removesuffix("officeDocument")
        taken = {each.get("Id") for each in relations}
        free = next(each for each in map("rId{}".format, count(1)) if each not in taken)
        target = posixpath.basename(comments)
        etree.SubElement(relations, f"{{{_RELATIONS}}}Relationship", Id=free, Type=f"{family}comments", Target=target)
    return relations
