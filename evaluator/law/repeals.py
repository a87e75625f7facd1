"""How a law ends: by a repeal, which may name a successor or be put off, or by running out (유효기간)."""

from collections.abc import Mapping
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from evaluator.core.text import squeeze
from evaluator.law.citations.text import DATE, date_of, pattern

_REPEALED = pattern(
    r"[^.]{2,120} (?: 은 | 는 | 을 | 를 | 」 | 일에 ) (?: 이를 )? (?: 각각 )? 폐지한다 \.? (?: <[^<>]*> )?"
)
_HEADING = pattern(r"\s* 부\s*칙 \s* \( (?P<name> [^\n<]+ ) \) \s* <")
_ONLY_REPEALS = pattern(r"폐지 (?: 령 | 법률? | 규칙 ) | 일괄 | 정비")
_PUT_OFF = pattern(
    r"""폐지 (?: 법률 | 령 ) .{0,300}? 부칙 (?: 제1조 )? 중 ["“] \d{4}년 [^"”]* ["”] [을를] ["“] \d{4}년"""
)
_EXPIRY = pattern(rf"""
    \( (?: 유효기간 | 적용시한 | 유효기한 ) 등? \) ①? 이 (?: 법 | 영 | 령 | 규칙 ) 은
    (?: {DATE} 까지
      | (?: (?P<promulgation> 공포 (?:한날|일) ) | (?:이법)? 시행 (?:일|한날)? ) (?: 로?부터 | 후 )
        (?P<years> \d\d? ) 년 (?: 간 | 이 (?: 되는 | 경과하는 ) 날까지 )
    ) 그? 효력을가진다
""")


def is_repeal(body: str) -> bool:
    """Whether the text of a version with no articles repeals the law: `검찰청법은 폐지한다.`"""
    return bool(_REPEALED.fullmatch(squeeze(body)))


def is_put_off(addenda: str) -> bool:
    """Whether these 부칙 move the day of the law's repeal. Such a version prints 폐지한다, and repeals nothing."""
    return "폐지" in addenda and bool(_PUT_OFF.search(squeeze(addenda)))


def successor(addendum: str) -> str | None:
    """The law whose 부칙 made the repeal, from the heading `부칙(공소청법) <제21490호,2026.3.24>`."""
    heading = _HEADING.match(addendum)
    return heading["name"].strip() if heading and not _ONLY_REPEALS.search(heading["name"]) else None


def expiry(addenda: Mapping[date, str], effective: date) -> date | None:
    """The last day of a law that lapses by itself, from the 부칙 of its newest version, by their day of promulgation.

    `effective` is the day on which the law first took effect. A law that was amended after that last day had its life
    extended in some other way, and has none.
    """
    for promulgated, addendum in sorted(addenda.items(), reverse=True):
        if "효력을" in addendum and (clause := _EXPIRY.search(squeeze(addendum))):
            if clause["date"]:
                last = date_of(clause)
            elif promulgated == min(addenda):
                start = promulgated if clause["promulgation"] else effective
                last = start + relativedelta(years=int(clause["years"])) - timedelta(days=1)
            else:
                last = None
            return last if last and last >= max(addenda) else None
    return None
