"""An article's lines, from any source, as a tree of paragraphs (항), items (호) and subitems (목)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from evaluator.core.patterns import lazy_pattern
from evaluator.core.text import squeeze
from evaluator.core.types import Frozen
from evaluator.law.model import CIRCLED, Level, Provision, article_label, article_order

# 목 run 가 to 하, then 거 to 허, and so on through the vowels.
SUBITEM_LETTERS = (
    "가나다라마바사아자차카타파하거너더러머버서어저처커터퍼허고노도로모보소오조초코토포호구누두루무부수우주추쿠투푸후"
)
PICTURE = "[그림]"
"""Stands for a picture whose text the source lacks."""

_DAY = r"\d{4} \s*[.ㆍ·]"
_NOTED_DAY = lazy_pattern(r"(\d{4}) ?[.ㆍ·] ?(\d\d?) ?[.ㆍ·] ?(\d\d?)")
_HISTORY_NOTE = lazy_pattern(
    rf"""(?: < \s* (?:[가-힣]{{0,4}}(?:개정|신설|삭제|이동) \s*)? {_DAY} [^<>]{{0,2000}} >
               | < [가-힣 ]{{0,20}} (?:고시|훈령|예규) [^<>]{{0,20}} 호 ,? \s* {_DAY} [^<>]{{0,2000}} >
               | \[ (?:전문개정|본조신설|제목개정|본조개정|종전|제\d+조(?:의\d+)?(?:에서|는)) [^\[\]]{{0,500}} \] )""",
    re.VERBOSE,
)
# An editor's note on commencement or a constitutional ruling. It may run over lines, with items of its own.
_EDITORS_NOTE = lazy_pattern(r"\[(?:시행일|유효기간|한시조항|(?:단순|한정)?위헌|헌법불합치|\d{2,4}헌[가-힣])")
_MARKER = lazy_pattern(
    rf"""(?P<paragraph> [{CIRCLED}] | <(?:[1-4]\d|50)> )
       | (?P<item> \d{{1,3}} (?:[의-]\d{{1,2}})? ) \. (?!\d)
       | (?P<subitem> [{SUBITEM_LETTERS}] ) \.""",
    re.VERBOSE,
)
_PICTURE_GLOSS = lazy_pattern(r"\([^()<>]{0,20}<img[^<>]*>(?:[^()<>]{0,20}</img>)?[^()<>\n]{0,20}\)")
_PICTURE = lazy_pattern(r"<img[^<>]*>(?P<empty>\s*</img>)?|</img>")
_LOST_LETTER = lazy_pattern(r"\?|<img[^<>]*>\s*(?:</img>|\))")
_DELETED = lazy_pattern(r"[<(\[]? ?삭 ?제 ?[>)\]]?")
_HEADING = lazy_pattern(r"\s*제\s*\d+\s*조(?:의\s*\d+)?(?=[\s(\[①]|$) ?")
_BRACKETS = {"(": ")", "[": "]"}
_RANK: dict[Level, int] = {"article": 0, "paragraph": 1, "item": 2, "subitem": 3}


class ArticleText(Frozen):
    """One article as one copy prints it."""

    title: str | None = None
    body: Provision
    noted: tuple[str, ...] = ()
    """The days of promulgation in its `<개정 …>` notes, as `2012-02-01`."""

    @property
    def essence(self) -> str:
        """What two printings of one wording share."""
        return squeeze(f"{self.title or ''}|{self.body.full_text}")


@dataclass
class _Node:
    level: Level
    number: str
    lines: list[str] = field(default_factory=list)
    children: list["_Node"] = field(default_factory=list)

    def frozen(self) -> Provision:
        text = "\n".join(filter(None, map(without_notes, self.lines)))
        text = "삭제" if _DELETED.fullmatch(text) else text
        children = tuple(child.frozen() for child in self.children)
        return Provision(level=self.level, number=self.number, text=text, children=children)


def parse_article(number: str, title: str | None, lines: Sequence[str]) -> ArticleText:
    """A line that opens with the next marker starts a provision, and any other continues the last."""
    path = [_Node("article", number)]
    in_note = False
    for line in filter(None, map(str.strip, lines)):
        marker = _MARKER.match(line)
        if in_note and not (marker and marker["paragraph"]):
            continue
        if marker and (node := _next_node(marker, path)):
            path = [above for above in path if _RANK[above.level] < _RANK[node.level]]
            path[-1].children.append(node)
            path.append(node)
            line = line[marker.end() :]
        words, *note = _EDITORS_NOTE.split(line, maxsplit=1) if "[" in line else [line]
        path[-1].lines.append(words)
        in_note = bool(note)
    if not path[0].children and not "".join(path[0].lines):
        # An article that was moved leaves its bare number behind.
        path[0].lines = ["삭제"]
    noting = " ".join(line for line in (title or "", *lines) if "<" in line or "[" in line or ">" in line)
    notes = " ".join(_HISTORY_NOTE.findall(" ".join(noting.split())))
    noted = sorted({f"{year}-{month:0>2}-{day:0>2}" for year, month, day in _NOTED_DAY.findall(notes)})
    return ArticleText(title=_plain_title(title or "") or None, body=path[0].frozen(), noted=tuple(noted))


def split_heading(number: str, text: str) -> tuple[str | None, str]:
    """`제390조(채무불이행과 손해배상) 채무자가 …` as its title and the rest."""
    heading = _HEADING.match(text)
    own = heading and squeeze(heading[0]) == article_label(number)
    return split_title(text[heading.end() :]) if heading and own else (None, text)


def split_title(text: str) -> tuple[str | None, str]:
    """What stands in the brackets that open `text`, which may hold brackets of its own, and the rest."""
    if text[:1] in _BRACKETS:
        depth = 0
        for index, character in enumerate(text):
            depth += (character == text[0]) - (character == _BRACKETS[text[0]])
            if depth == 0:
                return text[1:index], text[index + 1 :]
    return None, text


def without_notes(text: str) -> str:
    text = " ".join(text.split())
    if "<" not in text and "[" not in text:
        return text
    *before, last = _HISTORY_NOTE.split(text)
    return ("".join(part.removesuffix(" ") for part in before) + last).strip()


def without_pictures(text: str) -> str:
    """law.go.kr holds rare Hanja, tables and formulas as `<img>`, mostly with their text inside, which is kept.

    A gloss in brackets that has lost a letter that way is left out whole: 영유아(?幼兒) is 영유아.
    """
    if "<img" not in text:
        return text
    text = _PICTURE_GLOSS.sub(lambda gloss: "" if _LOST_LETTER.search(gloss[0]) else gloss[0], text)
    return _PICTURE.sub(lambda picture: PICTURE if picture["empty"] else "", text)


def _plain_title(title: str) -> str:
    title = without_notes(title)
    inner, rest = split_title(title)
    return inner.strip() if inner is not None and not rest else title


def _next_node(marker: re.Match[str], path: list[_Node]) -> _Node | None:
    """The provision that a marker opens, unless it is out of sequence, like the `다.` that ends a wrapped line."""
    last = {node.level: node.number for node in path}
    if sign := marker["paragraph"]:
        number = str(CIRCLED.index(sign) + 1) if len(sign) == 1 else sign[1:-1]
        return _Node("paragraph", number) if int(number) > int(last.get("paragraph", 0)) else None
    if number := marker["item"]:
        return _Node("item", number) if article_order(number) > article_order(last.get("item", "0")) else None
    expected = SUBITEM_LETTERS.index(last["subitem"]) + 1 if "subitem" in last else 0
    in_sequence = "item" in last and SUBITEM_LETTERS.index(marker["subitem"]) == expected
    return _Node("subitem", marker["subitem"]) if in_sequence else None
