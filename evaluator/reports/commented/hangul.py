"""A copy of a .hwpx with each comment as a memo (메모) on the very phrase."""

from collections.abc import Iterator, Sequence
from itertools import count, groupby

from lxml import etree

from evaluator.core.types import Language
from evaluator.documents.formats.hangul import HangulFile, is_our_memo
from evaluator.documents.formats.hangul_files import HEADER, hwpx_sections
from evaluator.documents.formats.package import Element, Package, tag, whole_number
from evaluator.documents.model import Document
from evaluator.documents.our_comments import AUTHOR, seal
from evaluator.reports.commented.comments import MarginComment
from evaluator.reports.commented.placing import PlacedComment, TextElements, placed

_MEMO_CONTROL = str(int.from_bytes(b"%%me"))
"""The `fieldid` that Hangul gives every memo."""
_DEFAULT_SHAPE = "65535"
_FIRST_ID = 1_900_000_000
_LIST = {"id": "", "textDirection": "HORIZONTAL", "lineWrap": "BREAK", "vertAlign": "TOP"} | dict.fromkeys(
    ("linkListIDRef", "linkListNextIDRef", "textWidth", "textHeight", "hasTextRef", "hasNumRef"), "0"
)
_LINE = dict.fromkeys(("id", "paraPrIDRef", "styleIDRef", "pageBreak", "columnBreak", "merged"), "0")


def hangul_copy(package: Package, document: Document, comments: Sequence[MarginComment], language: Language) -> bytes:
    """People's memos stay. Ours from an earlier check are replaced."""
    sections = hwpx_sections(package)
    for section in sections.values():
        _remove_our_memos(section)
        _separate_texts(section)
    pieces = HangulFile(package.xml(HEADER), sections).pieces
    memos = _apart(placed(comments, document, pieces))
    elements = TextElements(pieces, memos)
    fields = [field for section in sections.values() for field in section.iter("{*}fieldBegin")]
    numbers = count(max((whole_number(field.get("zorder")) for field in fields), default=0) + 1)
    taken = {field.get("id") for field in fields}
    ids = (name for name in map(str, count(_FIRST_ID)) if name not in taken)
    # Phrases in one footnote or one equation all stand on the same element, and so share a memo.
    for (first, last), group in groupby(memos, key=lambda stretch: elements.covering(*stretch)):
        lines = [line for stretch in group for line in memos[stretch]]
        _add_memo(_in_run(first), _in_run(last), lines, next(ids), str(next(numbers)), AUTHOR[language])
    for section in sections.values():
        _rejoin_texts(section)
    return package.repacked(sections)


def _apart(comments: Sequence[PlacedComment]) -> dict[tuple[int, int], list[str]]:
    """Each memo's lines by its stretch. Fields must not cross, so a longer phrase keeps to what the shorter leave."""
    memos: dict[tuple[int, int], list[str]] = {}
    owners: dict[int, tuple[int, int]] = {}
    for each in sorted(comments, key=lambda each: each.end - each.start):
        free = [list(run) for taken, run in groupby(range(each.start, each.end), owners.__contains__) if not taken]
        if longest := max(free, key=len, default=None):
            stretch = (longest[0], longest[-1] + 1)
            owners |= dict.fromkeys(longest, stretch)
        else:
            stretch = owners[each.start]
        in_place = each.in_place and stretch == (each.start, each.end)
        memos.setdefault(stretch, []).extend(each.comment.text(in_place=in_place))
    return dict(sorted(memos.items()))


def _remove_our_memos(section: Element) -> None:
    ours = [field for field in section.iter("{*}fieldBegin") if is_our_memo(field)]
    ids = {field.get("id") for field in ours}
    for field in [*ours, *(end for end in section.iter("{*}fieldEnd") if end.get("beginIDRef") in ids)]:
        control = next(field.iterancestors())
        _forget_layout(control)
        control.remove(field)
        if len(control) == 0 and tag(control) == "ctrl":
            next(control.iterancestors()).remove(control)


def _separate_texts(section: Element) -> None:
    """Give each tab or mark inside a `t`, and the text after it, a `t` of its own, so that a memo can start there."""
    for text in [each for each in section.iter("{*}t") if len(each)]:
        for child in reversed(list(text)):
            holder, after = (text.makeelement(text.tag, dict(text.items())) for _ in range(2))
            after.text, child.tail = child.tail, None
            holder.append(child)
            text.addnext(holder)
            holder.addnext(after)


def _rejoin_texts(section: Element) -> None:
    for text in list(section.iter("{*}t")):
        before = text.getprevious()
        if before is not None and before.tag == text.tag and before.items() == text.items():
            if len(before):
                before[-1].tail = (before[-1].tail or "") + (text.text or "")
            else:
                before.text = (before.text or "") + (text.text or "")
            before.extend(list(text))
            next(text.iterancestors()).remove(text)


def _in_run(element: Element) -> Element:
    """The element, or the control that holds it, as a child of a run."""
    return next(each for each in (element, *element.iterancestors()) if tag(next(each.iterancestors())) == "run")


def _forget_layout(inside: Element) -> None:
    """A paragraph's stored line breaks count its characters and controls. Without them, Hangul sets it anew."""
    paragraph = next(inside.iterancestors("{*}p"))
    for layout in paragraph.findall("{*}linesegarray"):
        paragraph.remove(layout)


def _add_memo(first: Element, last: Element, lines: Sequence[str], name: str, number: str, author: str) -> None:
    namespace = etree.QName(next(first.iterancestors())).namespace

    def add(parent: Element, kind: str, attributes: dict[str, str] | None = None) -> Element:
        return etree.SubElement(parent, etree.QName(namespace, kind), attributes)

    opening, closing = (first.makeelement(etree.QName(namespace, "ctrl")) for _ in range(2))
    first.addprevious(opening)
    last.addnext(closing)
    attributes = {"id": name, "type": "MEMO", "name": seal("".join(lines)), "editable": "1", "dirty": "1"}
    field = add(opening, "fieldBegin", attributes | {"zorder": number, "fieldid": _MEMO_CONTROL})
    settings = list(_parameters(number, author))
    parameters = add(field, "parameters", {"cnt": str(len(settings)), "name": ""})
    for kind, key, setting in settings:
        add(parameters, f"{kind}Param", {"name": key}).text = setting
    body = add(field, "subList", _LIST)
    for line in lines:
        add(add(add(body, "p", _LINE), "run", {"charPrIDRef": "0"}), "t").text = line
    add(closing, "fieldEnd", {"beginIDRef": name, "fieldid": _MEMO_CONTROL})
    _forget_layout(opening)
    _forget_layout(closing)


def _parameters(number: str, author: str) -> Iterator[tuple[str, str, str]]:
    """As Hangul writes them, without the time: one check always gives the same copy."""
    yield "integer", "Prop", "0"
    yield "string", "Command", f"MEMO/{_DEFAULT_SHAPE}/{number}/0/0/{author}/\\;;"
    yield "string", "ID", f"memo{number}"
    yield "integer", "Number", number
    yield "string", "Author", author
    yield "string", "MemoShapeIDRef", _DEFAULT_SHAPE
