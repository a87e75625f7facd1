"""Reading what stands before an article: `구 근로기준법 시행령(2007. 6. 29. … 개정되기 전의 것, 이하 '영')`."""

from typing import NamedTuple

from evaluator.law.citations.context import DECREES, Context, NamedLaw
from evaluator.law.citations.instruments import is_law, names_an_act
from evaluator.law.citations.names import Name, qualifiers_before
from evaluator.law.citations.parentheticals import LawParenthetical, ending_version, read_parenthetical
from evaluator.law.citations.text import DATE, key, loose, parenthetical_at, pattern
from evaluator.law.citations.types import Naming, OldLaw
from evaluator.law.citations.words import KINDS

_POINTERS: dict[str, Naming] = {
    **dict.fromkeys(("같은", "동", "위", "위같은", "그", "상기"), "referred"),
    **dict.fromkeys(("이", "본", "당해", "해당", "신", "개정", "현행", "구"), "guessed"),
}
POINTING_NAMES = {pointer + kind: (pointer, kind) for pointer in _POINTERS for kind in KINDS}
"""같은 법, 동법, 위 시행령, 구법 and their like, by key."""

_CLOSING_MARK = pattern(r"""[’'”"」>\]]""")
_DECREE = pattern(rf"""\s*+ (?: 의 \s*+ )? (?P<decree> {loose(" ".join(DECREES))} )""")
_PROVISION = pattern(r"\d \s*+ 조 | ^ \s*+ 별 \s*+ [표지]")
_NUMBERED_BY_THE_STATE = pattern(r"(?: 령 | 법률 | 고시 | 예규 | 조약 ) \s*+ 제? \s*+ \d")
_AMENDMENT_BEFORE = pattern(
    rf"{DATE} \s*+ (?: [가-힣]{{2,12}}+ \s*+ 제? \s*+ \d++ \s*+ 호로? \s*+ )? (?: 전[부문] \s*+ )? $"
)


class Tail(NamedTuple):
    """What follows the last letter of a name."""

    end: int
    remarks: list[LawParenthetical]
    decree: str | None
    decree_remarks: list[LawParenthetical]
    numbered: bool
    """Brackets give the number under which the state promulgated it."""


def read_tail(text: str, start: int, end: int) -> Tail:
    position, remarks = _read_remarks(text, start, end)
    decree, decree_remarks = None, list[LawParenthetical]()
    if match := _DECREE.match(text, position, end):
        decree = key(match["decree"])
        position, decree_remarks = _read_remarks(text, match.end(), end)
    return Tail(position, remarks, decree, decree_remarks, bool(_NUMBERED_BY_THE_STATE.search(text, start, position)))


def _read_remarks(text: str, position: int, end: int) -> tuple[int, list[LawParenthetical]]:
    if _CLOSING_MARK.match(text, position, end):
        position += 1
    remarks: list[LawParenthetical] = []
    while len(remarks) < 3 and (parenthetical := parenthetical_at(text, position, end)) and parenthetical["body"]:
        remark = read_parenthetical(parenthetical["body"])
        if not any(remark) and _PROVISION.search(parenthetical["body"]):
            break
        remarks.append(remark)
        position = parenthetical.end()
    return position, remarks


def resolve(
    text: str, name: Name, tail: Tail, context: Context, *, bracketed: bool, cited: bool
) -> tuple[NamedLaw | None, int]:
    """The law that a name means, or None if it means none, and where the words that name it start.

    A name that is not `cited` has no article after it, so it must look more surely like a law's.
    """
    qualifiers = qualifiers_before(text, name.start)
    if name.written.startswith("구 ") and bracketed:
        name, qualifiers = name._replace(written=name.written[2:]), qualifiers._replace(old=True)
    marked = bracketed or tail.numbered or qualifiers.old
    sure = cited or marked or bool(tail.decree) or any(map(any, tail.remarks))
    if qualifiers.country and key(name.written) not in POINTING_NAMES:
        name = name._replace(written=f"{qualifiers.country} {name.written}")
    law = _look_up(name.written, context, old=qualifiers.old, marked=marked, sure=sure)
    if law is None:
        return None, name.start
    if qualifiers.old and text.startswith(("개정", "폐지"), qualifiers.start):
        amendment = _AMENDMENT_BEFORE.search(text, max(0, qualifiers.start - 50), qualifiers.start)
        law = law._replace(old=ending_version(amendment[0])) if amendment else law
    for remark in tail.remarks:
        law = context.apply(remark, law)
    if tail.decree:
        defined = context.defined.get(("구" if qualifiers.old else "") + key(name.written) + tail.decree)
        law = defined or context.decree_of(law, tail.decree)
        for remark in tail.decree_remarks:
            law = context.apply(remark, law)
    return law._replace(old=None) if qualifiers.current else law, qualifiers.start


def _look_up(name: str, context: Context, *, old: bool, marked: bool, sure: bool) -> NamedLaw | None:
    name_key = key(name)
    if name_key in context.defined or (old and f"구{name_key}" in context.defined):
        return context.named(name, old) if sure or name_key not in KINDS | POINTING_NAMES.keys() else None
    if name_key in context.spellings:
        return context.named(name, old)
    if name_key in POINTING_NAMES or name_key in KINDS:
        return _point_back(name_key, context, old) if sure else None
    if is_law(name_key, marked=marked) and (sure or names_an_act(name)):
        return context.named(name, old)
    return None


def _point_back(name_key: str, context: Context, old: bool) -> NamedLaw | None:
    pointer, kind = POINTING_NAMES.get(name_key, ("", name_key))
    if context.private and kind not in ("법", "법률", *DECREES) and not kind.endswith("법"):
        return None
    law = context.last_of_kind(kind, _POINTERS.get(pointer, "guessed"))
    if law is None and kind == "규칙":
        law = context.last_of_kind("시행규칙", "guessed")
    if law and pointer in ("신", "개정", "현행"):
        return law._replace(old=None)
    return law._replace(old=OldLaw()) if law and (old or pointer == "구") and not law.old else law
