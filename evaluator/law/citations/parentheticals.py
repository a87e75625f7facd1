"""What the brackets after a law's name or an article say: a version, a defined name, or a title."""

from typing import NamedTuple

from evaluator.law.citations.text import DATE, date_of, key, loose, pattern
from evaluator.law.citations.types import OldLaw

_DATE = pattern(DATE)
_ACT_NUMBER = pattern(r"[률령칙] \s*+ 제? \s*+ (?P<number> \d{1,6} ) \s*+ 호")
# The patterns from here on read a key: text without spaces, dots or commas.
_ENDED = pattern(r"(?: 개정 | 폐지 | 제정 | 삭제 | 변경 ) (?: 되기 | 하기 )? 이?전 | 폐지")
_SOME_VERSION = pattern(r"(?: 개정 | 제정 | 시행 ) (?: 된 | 되어 | 되던 ) | 실효 | ^ (?: 구법? | 폐 ) $")
_FROM_HERE_ON = pattern(r"이하 (?: 모두 )? (?: 같 | 동일 )")
_QUOTED_NAME = pattern(r"""[‘'“"「] (?P<name> [^‘’'“”"「」]{1,40}+ ) [’'”"」]""")
_UNQUOTED_NAME = pattern(
    r"(?: 단순히 | 줄여서? | 편의상 )? (?P<name> [가-힣]{1,30}? ) (?: 이?라고?만? [한함칭약부] | $ )"
)
_NO_TITLE = pattern(rf"""
    {loose("이하 현행 참조 개정 신설 삭제 판결 결정례 선고 별표 별지 첨부 호증")} | \d \s*+ [조항호.] | [‘'“"「:]
    | (?: [다함됨음] \.? | 것임 | 제외 | 본문 | 단서 | 전단 | 후단 ) $
""")
_OPENS_WITH_A_WORD = pattern(r"\s*+ [가-힣] [\s\d·,]*+ [가-힣]")
_LONGEST_TITLE = 80


class LawParenthetical(NamedTuple):
    """What brackets say about the law before them."""

    old: OldLaw | None = None
    from_here_on: bool = False
    """이하 같다: later mentions of the law mean this version."""
    defined_name: str | None = None


def read_parenthetical(body: str) -> LawParenthetical:
    history, hereafter, definition = key(body).partition("이하")
    return LawParenthetical(
        old=ending_version(body) if _ENDED.search(history) else OldLaw() if _SOME_VERSION.search(history) else None,
        from_here_on=bool(_FROM_HERE_ON.match(hereafter + definition)),
        defined_name=_defined_name(definition),
    )


def version_after_article(body: str) -> LawParenthetical | None:
    """Brackets after an article name its version only if they open with a date. Others may speak of any law."""
    if not _DATE.match(body.lstrip()):
        return None
    remark = read_parenthetical(body)
    return remark._replace(defined_name=None) if remark.old else None


def ending_version(words: str) -> OldLaw:
    """The amendment in `2011. 3. 7. 법률 제10429호로 개정되기 전`. Where two are named, the last ends the version."""
    dates, numbers = list(_DATE.finditer(words)), _ACT_NUMBER.findall(words)
    return OldLaw(date_of(dates[-1]) if dates else None, numbers[-1] if numbers else None)


def _defined_name(definition: str) -> str | None:
    if definition.startswith(("같", "동일", "모두같")):
        return None
    match = _QUOTED_NAME.search(definition) or _UNQUOTED_NAME.match(definition)
    return match["name"] if match else None


def could_be_title(body: str) -> bool:
    return len(body) <= _LONGEST_TITLE and bool(_OPENS_WITH_A_WORD.match(body)) and not _NO_TITLE.search(body)
