"""A copy of a .docx opinion with each finding as a Word comment on the very phrase.

Runs are split, and keep their text and formatting. A finding in a footnote goes on the footnote's mark, because
LibreOffice will not open a file that has a comment inside a note.
"""

import io
import posixpath
import unicodedata
import zipfile
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import accumulate, count

from lxml import etree

from evaluator.checks.findings import KINDS, SEVERITY_NAMES, Finding
from evaluator.core.errors import InputError
from evaluator.core.types import Language, Text
from evaluator.documents.blocks import one_line
from evaluator.documents.formats.package import Element, Package, tag, whole_number
from evaluator.documents.formats.word import Piece, WordFile, related, relations_of
from evaluator.documents.formats.word_styles import attribute
from evaluator.documents.model import Document

AUTHOR = Text(ko="의견서 자동 검토", en="Opinion evaluator")
_PHRASE = Text(ko="해당 부분({}): {}", en="Phrase ({}): {}")
_SOURCE = Text(ko="원문: {}", en="Source: {}")
_WAIVED = Text(ko="면제: {}", en="Waived: {}")
_LONGEST_LINE = 1000

_CONTENT_TYPES = "[Content_Types].xml"
_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_RELATIONS = "http://schemas.openxmlformats.org/package/2006/relationships"
_KEEP_SPACES = "{http://www.w3.org/XML/1998/namespace}space"


def commented_copy(original: bytes, document: Document, findings: Sequence[Finding], language: Language) -> bytes:
    """`document` is what was read from `original`. Comments that it already has are kept."""
    package = Package(original)
    word = WordFile(package)
    if "".join(_ink(piece.text) for piece in word.pieces) != "".join(_ink(each.text) for each in document.paragraphs):
        raise InputError("OPINION_CHANGED", f"{document.file}: not the file that was checked. Check it again.")
    comments, changed = _comments_part(package, word)
    starts = [0, *accumulate(len(_ink(paragraph.text)) for paragraph in document.paragraphs)]

    def position(finding: Finding, offset: int) -> int:
        return starts[finding.paragraph] + len(_ink(document.paragraphs[finding.paragraph].text[:offset]))

    spans = [(position(finding, finding.start), position(finding, finding.end)) for finding in findings]
    runs = _Runs(word.pieces, sorted({end for span in spans for end in span}))
    numbers = count(max((whole_number(attribute(each, "id")) for each in comments), default=-1) + 1)
    for finding, (start, end) in sorted(zip(findings, spans, strict=True), key=lambda each: each[1]):
        first, last = runs.covering(start, end)
        number = str(next(numbers))
        _mark(_outside_boxes(first), _outside_boxes(last), number)
        in_place = _outside_boxes(first) is first and document.paragraphs[finding.paragraph].kind != "footnote"
        _add_comment(comments, number, _lines(finding, language, in_place=in_place), language)
    return _repacked(package, changed | {word.main: word.root})


def _ink(text: str) -> str:
    """What reading leaves unchanged in any text: its visible characters, taken apart."""
    return unicodedata.normalize("NFD", one_line(text).replace(" ", ""))


class _Runs:
    """The document's runs by position in its ink, split so that none reaches over a cut."""

    def __init__(self, pieces: Sequence[Piece], cuts: Sequence[int]) -> None:
        self._ends: list[int] = []
        self._texts: list[Element] = []
        start = 0
        for text, element in pieces:
            end = start + len(_ink(text))
            if element is not None and end > start:
                inside = cuts[bisect_right(cuts, start) : bisect_right(cuts, end - 1)]
                for cut in inside if tag(element) == "t" else ():
                    self._ends.append(cut)
                    self._texts.append(element)
                    element, start = _split(element, cut - start), cut
                self._ends.append(end)
                self._texts.append(element)
            start = end

    def covering(self, start: int, end: int) -> tuple[Element, Element]:
        """The first and last run of a phrase. An automatic number has no run; the text after it stands in."""
        first, last = (min(bisect_right(self._ends, at), len(self._ends) - 1) for at in (start, max(start, end - 1)))
        return _alone(self._texts[first]), _alone(self._texts[last])


def _split(element: Element, ink: int) -> Element:
    """Cut a text element after this much ink, and return the rest. Spaces at the cut go between the two."""
    text = element.text or ""
    totals = enumerate(accumulate(len(_ink(character)) for character in text), 1)
    cut = next((index for index, total in totals if total >= ink), len(text))
    resume = len(text) - len(text[cut:].lstrip())
    element.set(_KEEP_SPACES, "preserve")
    element.text = text[:cut]
    for part in filter(None, (text[cut:resume], text[resume:])):
        rest = deepcopy(element)
        rest.text = part
        element.addnext(rest)
        element = rest
    return element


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


def _outside_boxes(run: Element) -> Element:
    """Word takes no comment inside a text box or an equation, so it goes on the box itself."""
    holders = [each for each in run.iterancestors() if tag(each) in ("r", "oMath", "oMathPara")]
    return holders[-1] if holders else run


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
    (holders[0] if tag(holders[0]) != "p" else end).addnext(reference)


def _add_comment(comments: Element, number: str, lines: Iterator[str], language: Language) -> None:
    comment = _new(comments, "comment", id=number, author=AUTHOR[language])
    comments.append(comment)
    for index, line in enumerate(lines):
        paragraph, run, text = (_new(comments, name) for name in ("p", "r", "t"))
        if index == 0:
            run.append(_new(comments, "rPr"))
            run[0].append(_new(comments, "b"))
        text.text = one_line(line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…")
        run.append(text)
        paragraph.append(run)
        comment.append(paragraph)


def _lines(finding: Finding, language: Language, *, in_place: bool) -> Iterator[str]:
    yield f"[{SEVERITY_NAMES[finding.severity][language]}] {KINDS[finding.code].name[language]} ({finding.code})"
    if not in_place:
        yield _PHRASE[language].format(finding.locator, finding.text)
    yield finding.wording[language]
    if finding.source_text:
        yield _SOURCE[language].format(finding.source_text)
    if finding.waived:
        yield _WAIVED[language].format(finding.waived)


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


def _repacked(package: Package, changed: dict[str, Element]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in dict.fromkeys([*package.names, *changed]):
            if name in changed:
                data = etree.tostring(changed[name], xml_declaration=True, encoding="UTF-8", standalone=True)
            else:
                data = package.read(name)
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
