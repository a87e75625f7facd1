"""Reading a list of provisions: `제105조, 제398조 제1, 2항 단서, 제3조의2부터 제5조까지`."""

import re
from dataclasses import dataclass, field
from typing import Literal

from evaluator.law.citations.parentheticals import could_be_title
from evaluator.law.citations.text import loose, parenthetical_at, pattern

ARTICLE, PARAGRAPH, ITEM, SUBITEM = range(4)
_LEVELS = {"조": ARTICLE, "항": PARAGRAPH, "호": ITEM}
_LONGEST_RANGE = 20
"""A longer range gives only its two ends."""

_LETTER = (
    "[가나다라마바사아자차카타파하거너더러머버서어저처커터퍼허고노도로모보소오조초코토포호구누두루무부수우주추쿠투푸후]"
)
_THROUGH = rf"{loose('내지 부터')} | ~"
_AND = rf"[,·] | {loose('및 또는 혹은 그리고 이나 와 과')} | 나(?=\s)"
# 제766조의 3년 is no branch article.
_COUNTER = (
    r"\d | [.,]\d{3}(?!\s*+조) | \s?(?: [년월%항호] | 개월 | 가지 | 시간 | 분의 ) | [일개주회차배인명세천만억원할종]"
)
_BRANCH = rf"\s*+ 의 \s*+ (?P<branch> (?<=의) 1 | [2-9] | [1-9]\d\d?+ ) (?! {_COUNTER} )"
_NUMBER = r"[1-9]\d{0,3}+ (?: 의[1-9]\d?+ )?+"
_NUMBERS = rf"""
    (?: 제 \s*+ \d (?: \s{{0,2}}+ \d ){{0,4}}+ (?: - \d{{1,3}}+ ){{0,2}}+ (?: 의[1-9]\d?+ )?+ | {_NUMBER} )
    (?: \s*+ (?: {_AND} | {_THROUGH} ) \s*+ 제? {_NUMBER} ){{0,20}}+
"""
_UNIT = r"""
    조 (?! 합 | \s*+ 원 (?: [을이은의에] | (?![가-힣]) ) | \s*+ \d[\d,]{0,5}+ [천백]? \s?억 | \s?\d교대 )
    | 항 (?! 목 | 소심 )
    | 호 (?! \s?증 (?![가-힣]) | 증[의은을에과] | [봉선실] )
"""
_SUBITEM = rf"(?: \( {_LETTER} \) | {_LETTER} \.? ) \s*+ 목 (?! [적록표] )"
_STEP = pattern(rf"""
    \s*+ (?P<joint> (?: (?: {_AND} | (?P<through> {_THROUGH} ) ) \s*+ ){{1,3}} )? (?: 의 \s*+ )?
    (?P<member>
        (?P<numbers> {_NUMBERS} ) \s*+ (?P<unit> {_UNIT} ) (?: (?<!항) {_BRANCH} )?
        | § \s*+ (?P<section> {_NUMBER} )
        | (?: 제\s*+ )? (?P<circled> [①-⑳] ) (?: \s*+ 항 | (?<![\s)].) )
        | (?P<subitem> {_SUBITEM} | \( {_LETTER} \) (?= \s*+ [,·] \s*+ \( {_LETTER} \) ) )
        | (?P<part> {loose("본문 단서 전단 후단 후문")} | 전문 (?! \s?개정 | [가적직위대인경] | 의[의가를] ) )
        | (?P<addendum> {loose("부칙")} )
        | (?P<annex> (?P<opened> [\[(<] \s*+ )? 별 \s*+ (?P<annex_kind> [표지] ) \s*+
            (?: 제? \s*+ (?P<annex_number> \d{{1,3}}+ (?: -\d\d?+ | 호? 의 \d\d?+ )?+ ) 호? )?
            (?P<form> \s*+ 서식 )? (?(opened) \s*+ [\])>]? ) )
        | {loose("까지 각호 각목 각항")} (?: \s*+ 외의 \s*+ 부분 )?
    )
""")
_LISTED_NUMBER = pattern(rf"(?P<through> (?: {_THROUGH} ) \s*+ )? (?P<member> 제? \s*+ (?P<number> \d [\d\s의-]*+ ) )")
_POINT = pattern(r"(?: 의? \s++ | 의 ) \(? (?P<number> [1-9]\d? ) \)")

Units = tuple[str | None, ...]
_NO_UNITS: Units = (None, None, None, None)


@dataclass(slots=True)
class ProvisionReference:
    units: Units
    """조, 항, 호 and 목."""
    start: int
    end: int
    addendum: bool = False
    implied: bool = False
    part: str | None = None
    title: tuple[int, int] | None = None
    point: str | None = None


@dataclass(slots=True)
class AnnexReference:
    kind: Literal["별표", "별지"]
    number: str
    start: int
    end: int
    title: tuple[int, int] | None = None


@dataclass(slots=True)
class ProvisionList:
    end: int
    members: list[ProvisionReference] = field(default_factory=list)
    parentheticals: list[re.Match[str]] = field(default_factory=list)
    """Brackets among the members that are no titles. They may hold citations of their own."""
    annexes: list[AnnexReference] = field(default_factory=list)
    addendum_version: str | None = None
    """What the brackets after 부칙 say."""

    @property
    def first(self) -> ProvisionReference | AnnexReference:
        firsts: list[ProvisionReference | AnnexReference] = [*self.members[:1], *self.annexes[:1]]
        return min(firsts, key=lambda each: each.start)

    def __bool__(self) -> bool:
        return bool(self.members or self.annexes)


def read_provisions(text: str, start: int, end: int, within: Units = _NO_UNITS) -> ProvisionList:
    """The list that starts here. It must open with an article, unless `within` gives one (같은 조)."""
    reader = _ProvisionListParser(text, start, within)
    while True:
        if step := _STEP.match(text, reader.position, end):
            if not reader.take(step):
                return reader.found
            continue
        stray_comma = text.startswith(",(", reader.position)
        parenthetical = parenthetical_at(text, reader.position + stray_comma, end)
        if not (parenthetical and reader.take_parenthetical(parenthetical)):
            return reader.found


class _ProvisionListParser:
    def __init__(self, text: str, start: int, within: Units) -> None:
        self.found = ProvisionList(start)
        self.position = start
        self._text = text
        self._units = within
        self._addendum = False
        self._in_annex = False
        """The items that follow a 별표 are its own, and none of the article's."""
        self._open: ProvisionReference | None = None
        """The member that a smaller unit would narrow."""

    def take(self, step: re.Match[str]) -> bool:
        """Whether the list goes on through this step."""
        if step["joint"] and not self.found:
            return False
        if step["addendum"]:
            self._addendum, self._units, self._open = True, _NO_UNITS, None
        elif step["annex"]:
            self._take_annex(step)
        elif not self._take_member(step):
            return False
        self.position = step.end()
        if step["subitem"] and self._open and (point := _POINT.match(self._text, self.position)):
            self._open.point = point["number"]
            self.position = self._open.end = point.end()
        if self.found:
            self.found.end = self.position
        return bool(self.found or step["addendum"])

    def take_parenthetical(self, parenthetical: re.Match[str]) -> bool:
        if not (self.found or self._addendum):
            return False
        body = parenthetical["body"]
        if self._addendum and self._units == _NO_UNITS:
            self.found.addendum_version = parenthetical[0]
        if body and could_be_title(body) and (titled := self._titled_by(parenthetical)):
            titled.title, titled.end = parenthetical.span("body"), parenthetical.end()
            self.found.end = parenthetical.end()
        elif body and self.found.members:
            self.found.parentheticals.append(parenthetical)
            self.found.end = parenthetical.end()
        self.position = parenthetical.end()
        return True

    def _titled_by(self, brackets: re.Match[str]) -> ProvisionReference | AnnexReference | None:
        """A title stands right after its article. The name of an offence may follow a paragraph too."""
        last = self.found.annexes[-1] if self._in_annex and self.found.annexes else self._open
        if not last or last.title or last.end != brackets.start() or not brackets[0].startswith(("(", " (", "[")):
            return None
        narrowed = isinstance(last, ProvisionReference) and (any(last.units[PARAGRAPH:]) or last.part)
        return last if not narrowed or brackets["body"].endswith("죄") else None

    def _take_annex(self, step: re.Match[str]) -> None:
        """A 별지 with no 호 and no 서식 is an attachment of the document itself."""
        self._in_annex, self._open = True, None
        number = (step["annex_number"] or "").replace("호", "")
        start, end = step.start("annex"), step.start("annex") + len(step["annex"].rstrip())
        if step["annex_kind"] == "표":
            self.found.annexes.append(AnnexReference("별표", number, start, end))
        elif step["form"] or "호" in step["annex"]:
            self.found.annexes.append(AnnexReference("별지", number, start, end))

    def _take_member(self, step: re.Match[str]) -> bool:
        start, end = step.span("member")
        joined, through = bool(step["joint"]), bool(step["through"])
        if step["numbers"]:
            return self._take_numbers(step)
        if step["section"]:
            return self._add(ARTICLE, step["section"], start, end, joined, through)
        if step["circled"]:
            return self._add(PARAGRAPH, str(ord(step["circled"]) - ord("①") + 1), start, end, joined, through)
        if step["subitem"]:
            return self._add(SUBITEM, step["subitem"].lstrip("(")[0], start, end, joined, through)
        if self._open is None or (joined and not self._open.part):
            return False
        if step["part"]:
            if self._open.part:
                self._open = self._append(self._units, start, end)
            self._open.part, self._open.end = "".join(step["part"].split()), end
        return True

    def _take_numbers(self, step: re.Match[str]) -> bool:
        """One unit, after one number or several: 제1, 2항."""
        level, joined, through = _LEVELS[step["unit"]], bool(step["joint"]), bool(step["through"])
        last_end = step.end("numbers")
        for listed in _LISTED_NUMBER.finditer(self._text, step.start("numbers"), last_end):
            number, end = "".join(listed["number"].split()).lstrip("0"), listed.end()
            if end == last_end:
                end = step.end()
                if step["branch"] and "의" not in number:
                    number += f"의{step['branch']}"
            start = listed.start("member") + len(listed["member"]) - len(listed["member"].lstrip())
            if not self._add(level, number, start, end, joined, through or bool(listed["through"])):
                return False
            joined, through = True, False
        return True

    def _add(self, level: int, number: str, start: int, end: int, joined: bool, through: bool) -> bool:
        if self._in_annex and level >= ITEM:
            return True
        if not number[:1].strip("의-") or (level > ARTICLE and self._units[ARTICLE] is None):
            return False
        previous, self._in_annex = self._units, False
        self._units = (*previous[:level], number, *_NO_UNITS[level + 1 :])
        if self._open and not joined and not any(previous[level:]):
            self._open.units, self._open.end = self._units, end
            return True
        if through:
            for between in _between(previous[level], number):
                self._append((*previous[:level], between, *_NO_UNITS[level + 1 :]), start, end).implied = True
        self._open = self._append(self._units, start, end)
        return True

    def _append(self, units: Units, start: int, end: int) -> ProvisionReference:
        self.found.members.append(ProvisionReference(units, start, end, self._addendum))
        return self.found.members[-1]


def _between(first: str | None, last: str) -> list[str]:
    """The numbers inside a range: of whole articles, or of the branches of one."""
    if first is None or not first[0].isdigit() or "-" in first + last:
        return []
    (low, _, low_branch), (high, _, high_branch) = first.partition("의"), last.partition("의")
    if low == high:
        prefix, numbers = f"{low}의", range(int(low_branch or 1) + 1, int(high_branch or 1))
    else:
        prefix, numbers = "", range(int(low) + 1, int(high) + bool(high_branch))
    return [f"{prefix}{number}" for number in numbers] if len(numbers) <= _LONGEST_RANGE else []
