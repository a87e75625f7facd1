"""Reading the order (주문) of a Constitutional Court ruling: which provisions it strikes, and how.

Only the order is read, since the reasons name many provisions that stay valid. Its published text has spaces inside
words and line breaks inside dates, so every pattern here reads text with no white space.
"""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import date
from typing import Literal

from evaluator.core.patterns import lazy_pattern
from evaluator.core.text import squeeze
from evaluator.core.types import Frozen
from evaluator.law.citations.text import fold, pattern
from evaluator.law.struck_provisions import StruckProvision, struck_provisions

StrikeKind = Literal["void", "incompatible", "reading"]
"""위헌; 헌법불합치; 한정위헌, which strikes one reading and leaves the words."""


class Strike(StruckProvision):
    """What one ruling does to one provision."""

    kind: StrikeKind
    deadline: date | None = None
    """The last day for amending an incompatible provision."""
    applies_meanwhile: bool | None = None
    """Whether an incompatible provision is applied until then. None where the order does not say."""
    number: str = ""
    decided: date | None = None
    order: str = ""


class ConstitutionalRuling(Frozen):
    numbers: tuple[str, ...]
    """Its own, and then those of the cases decided with it (병합)."""
    order: str
    """Empty where the text has none."""
    strikes: tuple[Strike, ...]


_ORDER = lazy_pattern(r"[【\[]\s*주\s*문\s*[】\]\[]?|^[ \t]*주\s*문(?=\s)", re.MULTILINE)
_REASONS = lazy_pattern(r"[【\[]\s*이\s*유|^[ \t]*이\s*유(?=\s)", re.MULTILINE)
_LONGEST_ORDER = 8000
_JOINED_CASE = pattern(r"(?<!\d) \d\d (?:\d\d)? 헌[가나다라마바사아] \d+")
_ABOUT_ANOTHER_CASE = pattern("재심 | 본안 | 대상결정 | 원결정 | 관련사건")
_QUOTATION = pattern(
    r"""“ [^“”]* (?: “ [^“”]* ” [^“”]* )* ” | ‘ [^‘’]* (?: ‘ [^‘’]* ’ [^‘’]* )* ’ | "[^"]*" | '[^']*'"""
)
_QUOTED_NAME = pattern(r"(?: 법 | 법률 | 령 | 규칙 | 규정 | 조례 | 고시 | 지침 | 기준 | 준칙 | 예규 | 세칙 ) $")
_AFTER_A_NAME = pattern(r"[(은] | 제\d | 부칙 | 시행[령규] | 일부개정")
_AFTER_A_PROVISION = pattern(r"(?: 중 | 가운데 | [조항호목]의 ) $")
_VERDICT = pattern(r"""
    (?: (?P<void> 헌법에 (?:각|모두)? 위[반배] (?: 된다 | 되고 | 되며 | 됨을확인한다 ) (?![고는]) | 위헌이다 )
      | (?P<incompatible> 헌법에 (?:각|모두)?
        (?: 합치 [되하] 지 (?:아니|않) (?: 한다 | 는다 | 하고 | 하며 | 함을확인한다 ) | 불합치한다 ) )
      | (?: 각하 | 기각 | 취소 | 확인 | 아니 | 종료 ) (?: 한다 | 하고 | 하며 | 되었다 ) (?= [.,\d] | $ )
      | 다 \. (?! \d+ \. \d )
    ) [.,]?
""")
_ITEM_NUMBER = pattern(r"(?: \d\d? \. | [가나다라마] \. | \( \d \) )*")
_READING = pattern(r"[하되]는한 | 해석 | 범위(?:내|안)?에서 | 한도(?:내|안)?에서 | 적용하는것은")
_DEADLINE = pattern(r"""
    (?P<year>\d{4}) [.년] (?P<month>\d\d?) [.월] (?: (?P<day>\d\d?) [.일]? | 말일? ) (?: 까지 | [을를]시한 | 이지나 )
""")
_CONTINUES = pattern(r"계속(?:하여)?적용 | 잠정(?:적으로)?적용 | 효력을(?:지속|유지) | 때까지적용[된한]다")
_SUSPENDED = pattern(r"적용[을이]?중지 | 시행을중지 | 적용할수없")


def read_ruling(text: str, number: str, decided: date | None) -> ConstitutionalRuling:
    """`text` is the ruling's whole text (전문), and `number` its 사건번호."""
    start = _ORDER.search(text)
    if start is None:
        return ConstitutionalRuling(numbers=(number,), order="", strikes=())
    end = _REASONS.search(text, start.end(), start.end() + _LONGEST_ORDER)
    order = " ".join(text[start.end() : end.start() if end else start.end() + _LONGEST_ORDER // 8].split())
    caption = (squeeze(line) for line in text[: start.start()].splitlines())
    joined = [each for line in caption if not _ABOUT_ANOTHER_CASE.search(line) for each in _JOINED_CASE.findall(line)]
    own = {"number": number, "decided": decided, "order": order}
    strikes = dict.fromkeys(_strikes(order)) if end and "헌" in order else {}
    return ConstitutionalRuling(
        numbers=tuple(dict.fromkeys((number, *joined))),
        order=order,
        strikes=tuple(strike.model_copy(update=own) for strike in strikes),
    )


def _strikes(order: str) -> Iterator[Strike]:
    """A sentence on the deadline speaks of the sentence before it or, as an item of its own, of all before it."""
    groups: list[list[Strike]] = []
    named: list[StruckProvision] = []
    for item, words, verdict in _sentences(_QUOTATION.sub(_masked, squeeze(fold(order)))):
        provisions = struck_provisions(words, named[-1] if named else None)
        if words.startswith("‘’") and not (provisions or item):
            # ‘A’ 부분은 헌법에 위반되지 아니하고, ‘B’ 부분은 헌법에 위반된다.
            provisions = [provision for provision in named[-1:] if provision.partial]
        named = provisions or named
        if verdict["void"] or verdict["incompatible"]:
            kind = "incompatible" if verdict["incompatible"] else "reading" if _READING.search(words) else "void"
            groups.append([Strike(**dict(provision), kind=kind) for provision in provisions])
        else:
            for group in groups if item else groups[-1:]:
                group[:] = [_with_terms(strike, words + verdict[0]) for strike in group]
    return (strike for group in groups for strike in group)


def _masked(quotation: re.Match[str]) -> str:
    """A law's name loses its quotation marks. Any other quotation is the struck words, which may cite anything."""
    text, words = quotation.string, quotation[0][1:-1]
    is_name = _QUOTED_NAME.search(words) and _AFTER_A_NAME.match(text, quotation.end())
    return words if is_name and not _AFTER_A_PROVISION.search(text, 0, quotation.start()) else "‘’"


def _sentences(order: str) -> Iterator[tuple[bool, str, re.Match[str]]]:
    """Each sentence: whether it opens a numbered item, its words, and the verb that closes it."""
    start = 0
    for verdict in _VERDICT.finditer(order + "."):
        item = _ITEM_NUMBER.match(order, start)
        first = item.end() if item else start
        yield first > start, order[first : verdict.start()], verdict
        start = verdict.end()


def _with_terms(strike: Strike, sentence: str) -> Strike:
    if strike.kind != "incompatible":
        return strike
    applies = False if _SUSPENDED.search(sentence) else True if _CONTINUES.search(sentence) else None
    known = strike.applies_meanwhile
    if None not in (known, applies) and known != applies:
        return strike
    terms = {
        "deadline": strike.deadline or _deadline(sentence),
        "applies_meanwhile": known if applies is None else applies,
    }
    return strike.model_copy(update=terms)


def _deadline(sentence: str) -> date | None:
    if not (found := _DEADLINE.search(sentence)):
        return None
    year, month = int(found["year"]), int(found["month"])
    try:
        return date(year, month, int(found["day"] or monthrange(year, month)[1]))
    except ValueError:
        return None
