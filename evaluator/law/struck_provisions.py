"""The provisions that one sentence of a ruling's order speaks of, each with its version.

In `도로법(…로 개정된 것) 제86조 중 제84조 제1호에 관한 부분`, only 제86조 is struck: the rest describes the part.
The sentence comes without white space, and with each quotation reduced to `‘’`.
"""

import re
from datetime import date

from evaluator.core.types import Frozen
from evaluator.law.citations.provisions import ProvisionList, read_provisions
from evaluator.law.citations.text import DATE, date_of, pattern
from evaluator.law.model import name_key


class StruckProvision(Frozen):
    law: str
    """Its name at the time, as `name_key` spells it."""
    article: str
    """Empty where the whole law fell."""
    paragraph: str | None = None
    item: str | None = None
    subitem: str | None = None
    part: str | None = None
    """본문, 단서, 전단 or 후단."""
    addendum: bool = False
    """The article is one of the 부칙 of the act promulgated on `made_on`."""
    partial: bool = False
    """Only some of its words fell, or it fell for some cases only."""
    old: bool = False
    """The order calls it 구 …법: the text was no longer in force."""
    made_on: date | None = None
    """When the act that made the struck text was promulgated: `…로 개정된 것`."""
    ended_on: date | None = None
    """When the act that ended it was promulgated: `…로 개정되기 전의 것`."""


_BRACKETS = r"[(\[] (?: [^()\[\]]++ | \( [^()]*+ \) )*+ [)\]]"
_JOINT = r"(?: , | 및 | 과 | 와 | 그리고 | · )"
_HEAD = pattern(rf"""
    (?P<name> (?: (?! 제\d+[조항호] ) [^()\[\]‘’] ){{0,80}}? ) (?P<version> {_BRACKETS} )?
    (?P<decree> 시행령 | 시행규칙 )? (?P<decree_version> {_BRACKETS} )?
    (?P<addendum> 부칙 (?P<addendum_version> {_BRACKETS} )? )? (?: 중 | 의 )?
    (?= 제\d+ (?: 의\d+ )? [조항호] )
""")
_WHOLE_LAW = pattern(rf"(?P<name> [^()\[\]‘’]{{2,80}} (?: 법 | 법률 ) ) (?P<version> {_BRACKETS} )? [은는]")
_VERSION_IN_FRONT = pattern(rf"{DATE} [가-힣]+ 제?\d+호로 [가-힣]{{2,4}} 되기이?전의")
_LAW = pattern(r".* (?: 법 | 법률 | 령 | 규칙 | 규정 | 조례 | 고시 | 지침 | 기준 | 준칙 | 예규 | 세칙 | 요령 )")
_SAME_LAW = pattern(r"(?: 같은 | 동 | 위 | 위같은 ) (?: 법 | 법률 | 시행령 | 시행규칙 | 규칙 | 조 | 항 )")
_NO_PART_OF_A_NAME = pattern(
    r"^ (?: [위각] (?=구) )? (?: 구 (?! 강보건 | 직자 ) | 개정전의? | 현행 ) | [「」] | 일부개정법률 $"
)
_NEXT = pattern(rf"(?: 의? 각? 규정 )? {_JOINT}+")
_WHOLE = pattern(
    r"(?: 의? 각? 규정 )? [은는이가]? ,? (?: 각각? | 모두 | 전부 )* (?: [^‘’]* (?: 므로 | 침해하여 | 로서 ) )? $"
)
_END_OF_A_PART = pattern(
    rf"{_BRACKETS} | (?P<end> (?: 부분 | ‘’ (?= {_JOINT} ) ) (?P<version> {_BRACKETS} )? {_JOINT}+ )"
)
_STILL_THE_PART = pattern(r"(?: 에관한 | 의 )? 각? 부분 | [을를에의](?!규정)")
_VERSION_AFTER_A_PART = pattern(rf"부분 ({_BRACKETS})")
_ONE_PART = pattern(r"(?: 중 | 가운데 ) (?! [^,]* 각 )")
_NEXT_ARTICLE = pattern(r", 제\d+조")
_DATE = pattern(DATE)
_ENDING = pattern(r"되기이?전 | 개정전 | 폐지")


def struck_provisions(sentence: str, before: StruckProvision | None = None) -> list[StruckProvision]:
    """`before` is the provision last named, which 같은 법 and a bare 제N조 go back to."""
    found: list[StruckProvision] = []
    in_front = _VERSION_IN_FRONT.match(sentence)
    position, after_part = in_front.end() if in_front else 0, False
    if (whole := _WHOLE_LAW.fullmatch(sentence, position)) and not _HEAD.match(sentence, position):
        return [StruckProvision(law=name_key(_NO_PART_OF_A_NAME.sub("", whole["name"])), article="")]
    while head := _HEAD.match(sentence, position):
        last = found[-1] if found else before
        law = _law(head, last)
        within = (last.article, last.paragraph, None, None) if last and not _LAW.fullmatch(head["name"]) else None
        listed = read_provisions(sentence, head.end(), len(sentence), within or (None,) * 4)
        follows = _NEXT.match(sentence, listed.end)
        partial = not (follows or _WHOLE.match(sentence, listed.end))
        end, version = (follows.end(), None) if follows else _end_of_part(sentence, listed.end)
        inside = after_part and not head["name"] and _STILL_THE_PART.match(sentence, listed.end)
        if law and not inside:
            found += _members(
                sentence, law, listed, version, _parts_from(sentence, listed) if partial or listed.annexes else None
            )
        elif head["name"]:
            # The articles that follow belong to something that this cannot name.
            return found + _after_next_name(sentence, end)
        position, after_part = end, partial
    return found


def _after_next_name(sentence: str, position: int) -> list[StruckProvision]:
    return struck_provisions(sentence[position:]) if position < len(sentence) else []


def _law(head: re.Match[str], last: StruckProvision | None) -> StruckProvision | None:
    """The law and version that the words before a list give, with no article yet."""
    name = _NO_PART_OF_A_NAME.sub("", head["name"])
    version = head["addendum_version"] or head["decree_version"] or head["version"]
    if not name or _SAME_LAW.fullmatch(name):
        if last is None:
            return None
        if not (head["decree"] or head["addendum"] or version):
            return last
        name = re.sub("시행(?:령|규칙)$", "", last.law) if head["decree"] else last.law
    elif not _LAW.fullmatch(name + (head["decree"] or "")):
        return None
    made_on, ended_on = _version(version or "")
    law = name_key(name.replace("?", "·") + (head["decree"] or ""))
    return StruckProvision(
        law=law,
        article="",
        addendum=bool(head["addendum"]),
        old=head["name"].startswith(("구", "각구")),
        made_on=made_on,
        ended_on=ended_on,
    )


def _version(brackets: str) -> tuple[date | None, date | None]:
    acts = (day for day in _DATE.finditer(brackets) if not brackets.startswith("시행", day.end()))
    days = sorted(filter(None, map(date_of, acts)))
    if not days:
        return None, None
    if not _ENDING.search(brackets):
        return days[-1], None
    return (days[-2] if len(days) > 1 else None), days[-1]


def _end_of_part(sentence: str, start: int) -> tuple[int, str | None]:
    """Where the next provision may start, and any version that stands after the part."""
    for found in _END_OF_A_PART.finditer(sentence, start):
        if found["end"] and _HEAD.match(sentence, found.end()):
            return found.end(), found["version"]
    closing = _VERSION_AFTER_A_PART.search(sentence, start)
    return len(sentence), closing[1] if closing else None


def _parts_from(sentence: str, listed: ProvisionList) -> int:
    """In `제269조 제1항, 제270조 제1항 중 …` the part is of the last article alone. With 및 or 각 it may be of all."""
    if not _ONE_PART.match(sentence, listed.end):
        return 0
    starts = (each.start for each in listed.members if _NEXT_ARTICLE.match(sentence, each.start - 1))
    return max(starts, default=0)


def _members(
    sentence: str, law: StruckProvision, listed: ProvisionList, after: str | None, parts_from: int | None
) -> list[StruckProvision]:
    """Older rulings put the version after the article."""
    members = []
    for member in listed.members:
        later = (each[0] for each in listed.parentheticals if each.start() >= member.start)
        own = next(filter(any, map(_version, (*later, after or ""))), None)
        made_on, ended_on = own or (law.made_on, law.ended_on)
        article, paragraph, item, subitem = member.units
        if article:
            members.append(
                StruckProvision(
                    law=law.law,
                    article=article,
                    paragraph=paragraph,
                    item=item,
                    subitem=subitem,
                    # In 제83조 단서 제3호, 단서 only says where the item is.
                    part=None if sentence.endswith(("호", "목"), 0, member.end) else member.part,
                    addendum=law.addendum or member.addendum,
                    partial=parts_from is not None and member.start >= parts_from,
                    old=law.old,
                    made_on=made_on,
                    ended_on=ended_on,
                )
            )
    return members
