"""A list that is announced with one count and has another: `다음 세 가지` before four."""

import re
from collections.abc import Iterator, Sequence

from evaluator.checks.findings import Code, Fault, Span
from evaluator.checks.mentions.marks import around, without_parentheticals
from evaluator.checks.proofreading.figure_index import FigureIndex, PlacedFigure
from evaluator.checks.proofreading.tables.totals import TOTAL
from evaluator.checks.scan import DocumentScan, ParagraphScan
from evaluator.core.text import squeeze
from evaluator.core.types import Text
from evaluator.documents.markers import BULLET, typed_number

_NATIVE = {word: n for n, word in enumerate(("두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉", "열"), 2)}
_ORDINALS = ("첫", "둘", "셋", "넷", "다섯", "여섯", "일곱", "여덟", "아홉", "열")
_COUNT = re.compile(
    rf"""(?<![가-힣\d,.])(?P<count>{"|".join(_NATIVE)}|[2-9]|1\d)\s?(?P<counter>가지|개(?![월년])|건|단계|명|인|곳|차례)
        (?=[\s.,:)]|$|[의이로를을가는은다임입])""",
    re.VERBOSE,
)
_LOOKS_AHEAD = re.compile(r"(?:다음|아래|하기|크게|모두|총)(?:의|[과와]\s같[은이])?\s?$")
_LOOKS_BACK = re.compile(r"(?:(?<![가-힣])(?:위|이|그|앞의|이상의?|이들|나머지|중|다른|적어도|한두)|본|같은)\s$")
_ANNOUNCES = re.compile(r"(?:다음|아래)[과와]\s같|[:：]$")
_SOME_OF = re.compile(r"\s?(?:이상|이하|정도|만\s|(?:[가-힣]+\s)?(?:중|가운데))")
_ORDINAL = re.compile(
    rf"(?<![가-힣])(?:(?P<word>{'|'.join(_ORDINALS)})째|(?P<nth>첫|{'|'.join(_NATIVE)})\s?번째)(?=[,는로]|\s)|(?<![가-힣])(?P<one>하나는)|(?P<last>마지막으로|끝으로|마지막은)"
)
_INLINE = (
    re.compile("[①-⑳]"),
    re.compile(r"(?<![\w)])\((\d\d?)\)"),
    re.compile(r"\((i{1,3}|iv|vi{0,3})\)"),
    re.compile(r"(?<=\s)(\d)\)"),
)
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii")
_LISTED_BEFORE = re.compile(
    r"(?P<items>(?:(?:\w+\s){0,2}[가-힣]+,\s){1,9}(?:(?:\w+\s){0,2}[가-힣]+\s(?:및|그리고)\s)?(?:\w+\s){0,2}[가-힣]+?)(?:의|\s등|,\s이렇게|이?라는)?\s$"
)
_LISTED_AFTER = re.compile(
    r"[가-힣 ]{0,14}(?:\.?[:：]|,\s(?:즉|곧))\s(?P<items>(?:[가-힣 ]{2,16},\s){1,9}[가-힣 ]{2,24})(?:\.|$)"
)
_NO_ITEM = re.compile(r"(?:[은는이가을를에로도고며면한된될할던등]|[에해어]서|포함|,)\s$")
_ITEM = re.compile(r"[가-힣][^,]*")
_ENDS_A_CLAUSE = re.compile(r"(?:[고며나면데만]|[어아여해라면에로]서|므로|또한|한편|즉),")
_OWN_NUMBER = re.compile(r"\s?(?:[①-⑳]|\(?\d\d?\))\s")
_INSTALMENTS = re.compile(
    rf"(?<![가-힣\d])(?P<times>(?P<count>{'|'.join(_NATIVE)}|\d\d?)\s?(?:회|차례|번))에\s(?:걸쳐|나누어)\s(?:총|모두|합계)?\s?$"
)
_MOST_PARAGRAPHS = 60
_WRONG = Text(
    ko="{stated}라고 하였으나 열거된 것은 {found}개입니다.", en="This announces {stated}, but {found} are listed."
)


def count_conflicts(scan: DocumentScan) -> Iterator[Fault]:
    for paragraph in scan:
        for match in _COUNT.finditer(paragraph.text):
            lead = paragraph.text[max(0, match.start() - 16) : match.start()]
            if (
                around(paragraph.quotations, match.start())
                or paragraph.paragraph.quoted
                or _SOME_OF.match(paragraph.text, match.end())
            ):
                continue
            stated = _NATIVE.get(match["count"]) or int(match["count"])
            lists = [items for items in _lists(scan, paragraph, match, lead) if len(items) > 1]
            if lists and all(len(items) != stated for items in lists) and abs(len(lists[0]) - stated) <= 2:
                wording = _WRONG.format(stated=match[0], found=len(lists[0]))
                yield Fault(Code.INCONSISTENT, wording, paragraph.span(*match.span()), related=tuple(lists[0]))


def instalment_conflicts(index: FigureIndex) -> Iterator[Fault]:
    """`3회에 걸쳐 총 2억 원`, where a table lists the payments that make up that sum."""
    totals = {each.key: each.paragraph.paragraph.cell for each in index.amounts if _is_a_total(each)}
    for amount in index.amounts if totals else ():
        times, cell = _INSTALMENTS.search(amount.before), totals.get(amount.key)
        if times and cell and not amount.quoted:
            stated, rows = _NATIVE.get(times["count"]) or int(times["count"]), _dated_rows(index, cell[0])
            if len(rows) > 1 and 0 < abs(len(rows) - stated) <= 2:
                start = amount.figure.start - len(amount.before)
                span = amount.paragraph.span(start + times.start("times"), start + times.end("times"))
                wording = _WRONG.format(stated=times["times"], found=len(rows))
                yield Fault(Code.INCONSISTENT, wording, span, related=tuple(rows))


def _is_a_total(amount: PlacedFigure) -> bool:
    return amount.cell_names is not None and TOTAL.search(amount.cell_names[0]) is not None


def _dated_rows(index: FigureIndex, table: int) -> list[Span]:
    cells = ((each.paragraph.paragraph.cell, each.span) for each in index.dates)
    return list({cell[1]: span for cell, span in cells if cell and cell[0] == table}.values())


def _lists(scan: DocumentScan, paragraph: ParagraphScan, match: re.Match[str], lead: str) -> Iterator[Sequence[Span]]:
    """Each run of items that the count may be of, the likeliest first."""
    text, sentence = paragraph.text, paragraph.sentence_at(match.start())
    ahead = bool(_LOOKS_AHEAD.search(lead))
    if _LOOKS_BACK.search(lead) and not ahead:
        return
    of_a_list = match["counter"] in ("가지", "단계")
    rest = text[match.end() : sentence.end]
    titles = lead.endswith("(") and rest == ")" and len(text) < 40
    if re.match(r"(?:\s[가-힣]+)?,\s(?:즉|곧)", rest):
        yield _listed_after(paragraph, match.end()) or _inline(paragraph, match.end(), sentence.end)
        return
    if not ahead and (of_a_list or lead.endswith("의 ")):
        marked = _inline(paragraph, sentence.start, match.start())
        closes = (
            marked
            and match.start() - marked[-1].end < 40
            and lead.endswith(("의 ", "등 ", "이상 ", "라는 ", "이렇게 "))
        )
        yield marked if closes and marked[-1].start - marked[0].start < 60 * len(marked) else ()
        yield _listed_before(paragraph, sentence.start, match.start()) if of_a_list or match["counter"] == "인" else ()
    if not (
        of_a_list
        or titles
        or (ahead and re.search("다음|아래|하기", lead))
        or (_ANNOUNCES.search(rest[:20]) and match["counter"] in "개건")
    ):
        return
    if (later := _COUNT.search(text, match.end(), sentence.end)) and later["counter"] == match["counter"]:
        return
    yield _ordinals(scan, paragraph, match.end(), sentence.end)
    yield _inline(paragraph, match.end(), len(text), within=sentence.end + 4)
    yield _listed_after(paragraph, match.end())
    if len(text) - sentence.end < 60:
        yield _paragraphs_after(scan, paragraph.index, announced=ahead or titles or bool(_ANNOUNCES.search(rest)))


def _listed_before(paragraph: ParagraphScan, start: int, end: int) -> Sequence[Span]:
    """`연장근로수당, 연차수당, 퇴직금의 세 가지`."""
    words = without_parentheticals(paragraph.text[max(start, end - 120) : end])
    listed = _LISTED_BEFORE.search(words)
    sums_up = words.endswith(("의 ", "이렇게 ", "라는 ")) or (words.count(", ") > 1 and not _NO_ITEM.search(words))
    if listed is None or _ENDS_A_CLAUSE.search(listed["items"]) or not sums_up:
        return ()
    items = re.split(r",\s|\s및\s|\s그리고\s", listed["items"])
    if any(re.search(r"[와과]\s|[·ㆍ]", item) for item in items) or re.search(
        r"(?:[\d·ㆍ]|\d원?,|\d원\s?\S*)\s?$|,\s$", words[: listed.start()]
    ):
        return ()
    places = (paragraph.text.rfind(item.split()[-1], start, end) for item in items)
    return [paragraph.span(at, at + len(item.split()[-1])) for at, item in zip(places, items, strict=True) if at >= 0]


def _listed_after(paragraph: ParagraphScan, start: int) -> Sequence[Span]:
    """`네 가지입니다: 계약서, 등기부, 이체내역, 문자메시지.`"""
    listed = _LISTED_AFTER.match(paragraph.text, start)
    if (
        listed is None
        or re.search(r"[와과]\s|\s[및등](?![가-힣]{2})", listed["items"])
        or _ENDS_A_CLAUSE.search(listed["items"])
    ):
        return ()
    return [paragraph.span(*item.span()) for item in _ITEM.finditer(paragraph.text, *listed.span("items"))]


def _inline(paragraph: ParagraphScan, start: int, end: int, within: int | None = None) -> Sequence[Span]:
    """`① … ② …` or `(1) … (2) …`, of which the first stands before `within`."""
    for pattern in _INLINE:
        items: list[Span] = []
        for match in pattern.finditer(paragraph.text, start, min(end, start + 3000)):
            mark = match[match.lastindex or 0]
            value = _ROMAN.index(mark) + 1 if mark in _ROMAN else int(mark) if mark.isdecimal() else ord(mark) - 0x245F
            if value == len(items) + 1:
                items.append(paragraph.span(*match.span()))
        if len(items) > 1 and items[0].start <= (within or end):
            return items
    return ()


def _ordinals(scan: DocumentScan, own: ParagraphScan, start: int, sentence_end: int) -> Sequence[Span]:
    """첫째, 둘째, 셋째, which may go on through the next paragraphs."""
    items: list[Span] = []
    for paragraph in scan.paragraphs[own.index : own.index + _MOST_PARAGRAPHS // 3]:
        if paragraph.paragraph.kind == "heading" and paragraph is not own and not _ORDINAL.search(paragraph.text):
            break
        origin = start if paragraph is own else 0
        for match in _ORDINAL.finditer(paragraph.text, origin, origin + 3000):
            word = match["word"] or match["nth"]
            value = len(items) + 1 if match["last"] or match["one"] else _NATIVE.get(word) or _ORDINALS.index(word) + 1
            opens = (
                match.start() <= sentence_end + 60
                if paragraph is own
                else paragraph.index <= own.index + 2 and match.start() < 8
            )
            if value == 1 and (items or not opens or match["last"]):
                return items
            if value == len(items) + 1:
                items.append(paragraph.span(*match.span()))
            if match["last"]:
                return items
    return items


def _rows(scan: DocumentScan, table: int) -> Sequence[Span]:
    """A table's rows, less its header and totals. One that is as wide as it is long may list its items across."""
    grid = next(each for each in scan.document.tables if each.number == table)
    firsts = [each for each in grid.cells if each.column == 1 and each.row > max(grid.header_rows, 1)]
    if re.fullmatch("구분|항목|", squeeze(grid.cells[0].text)) and grid.columns > 2:
        return ()
    rows = (scan[each.paragraphs[0]] for each in firsts if not TOTAL.search(squeeze(each.text)))
    return [each.span(0, min(len(each.text), 20)) for each in rows]


def _paragraphs_after(scan: DocumentScan, index: int, *, announced: bool) -> Sequence[Span]:
    """The numbered or bulleted paragraphs, or the rows of the table, that follow at once."""
    following = [
        each for each in scan.paragraphs[index + 1 : index + 3 * _MOST_PARAGRAPHS] if each.paragraph.kind != "footnote"
    ]
    if not following:
        return ()
    if cell := following[0].paragraph.cell:
        return _rows(scan, cell[0]) if announced else ()
    first = following[0]
    items = [first.span(0, min(len(first.text), 20))]
    if (number := typed_number(first.text)) and number.value == 1:
        if first.paragraph.kind == "heading" and not announced:
            return ()
        depth = len(first.paragraph.numbering)
        for each in following[1:]:
            other = typed_number(each.text)
            if (each.paragraph.numbered and len(each.paragraph.numbering) < depth) or (
                each.paragraph.kind == "heading" and other is None
            ):
                break
            if other and other.style == number.style and len(each.paragraph.numbering) <= depth:
                if other.value != len(items) + 1:
                    break
                items.append(each.span(0, min(len(each.text), 20)))
        return items
    bullet = BULLET.match(first.text)
    if bullet is None or scan[index].text.startswith(bullet[0]):
        return ()
    bulleted = [first]
    for each in following[1:]:
        other_bullet = BULLET.match(each.text)
        if other_bullet is None or scan[index].text.startswith(other_bullet[0]):
            break
        if other_bullet[0] == bullet[0]:
            bulleted.append(each)
    # Where the items have numbers of their own, a bullet without one is a remark.
    numbered = [each for each in bulleted if _OWN_NUMBER.match(each.text, bullet.end())]
    return [each.span(0, min(len(each.text), 20)) for each in (numbered if first in numbered else bulleted)]
