"""Finding every figure in a text. Article, case and clock numbers are passed over."""

import re
import string
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from evaluator.checks.figures.dates import find_dates
from evaluator.checks.figures.model import Figure, Quantity, QuantityKind
from evaluator.checks.figures.numerals import (
    DIGITS,
    ENGLISH_WORDS,
    IN_UNITS,
    KOREAN_WORDS,
    NUMERALS,
    SCALE,
    read_number,
)

CURRENCIES = {
    "KRW": ("원", "圓", "₩", "￦", "won", "krw"),
    "USD": ("달러", "미국달러", "$", "us$", "dollar", "dollars", "usd"),
    "EUR": ("유로", "€", "euro", "euros", "eur"),
    "GBP": ("파운드", "£", "gbp"),
    "JPY": ("엔", "¥", "yen", "jpy"),
    "CNY": ("위안", "yuan", "cny"),
}
TIME_UNITS = {
    "year": ("년", "개년"),
    "month": ("개월", "월", "달"),
    "week": ("주", "주일"),
    "day": ("일",),
    "hour": ("시간",),
    "minute": ("분",),
}
NATIVE_PERIODS = {
    "하루": (1, "day"),
    "이틀": (2, "day"),
    "사흘": (3, "day"),
    "나흘": (4, "day"),
    "열흘": (10, "day"),
    "보름": (15, "day"),
    "일주일": (1, "week"),
    "반년": (6, "month"),
    "한 달": (1, "month"),
    "두 달": (2, "month"),
    "석 달": (3, "month"),
    "세 달": (3, "month"),
    "넉 달": (4, "month"),
    "네 달": (4, "month"),
    "다섯 달": (5, "month"),
    "여섯 달": (6, "month"),
    "두 해": (2, "year"),
    "세 해": (3, "year"),
}
_SHARES = {"할": 10, "푼": 100, "분": 100, "리": 1000}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10}
_UNIT_OF = {word: unit for unit, words in (CURRENCIES | TIME_UNITS).items() for word in (unit, *words)}

_COUNT = rf"(?:{DIGITS}|{ENGLISH_WORDS})"
_SUM = rf"(?:{IN_UNITS}(?:[ ]?{DIGITS})?|{DIGITS}(?:[ ]{SCALE})?)"
# Euros are often written the continental way: 1.400,50.
_DOTTED = r"[1-9]\d{0,2}(?:(?:\.\d{3}){1,4}(?:,\d\d)?|,\d\d)(?![.,]?\d|[ ]?[mb]illion)"
_SIGN = r"(?:us\$|[$€£¥₩￦]|(?:usd|krw|eur|gbp|jpy|cny))"
_CURRENCY = r"""(?:원(?!고|심|칙|본)|(?:미국)?달러|유로|파운드|위안|엔(?!진)|€(?![ ]?\d)
    |(?:won|dollars?|euros?|yen|yuan|usd|krw|eur|gbp|jpy|cny)(?![a-z]))"""
_KOREAN_TIME = r"""(?:개?년(?![도생형식]) | 개월 | 달(?!러) | 주일 | (?<!\d{3})주(?![식주당장택])
    | 시간 | 일(?![부자체반정]) | 월(?![ ]?(?:에|경|부터|까지|[말초중분]|\d)) | 분(?!기))"""
_ENGLISH_TIME = r"(?:year|month|week|day|hour|minute)"

# The first form that matches wins. Each is a group that `_quantity` reads, or `skip`.
_FIGURE = re.compile(
    rf"""(?=[\d$€£¥₩￦매제금金{NUMERALS}하나열보반한두석세넉네다여]|\b[otfsenukgjca])(?:
      (?P<skip>(?<![가-힣])제[ ]?\d{{1,5}}(?![\d,.]*[ ]?[만억원])
          (?:[ ]?[조호]의[ ]?\d{{1,2}}(?![\d,.]*[ ]?[년월일개만억원%분할]))?
        | 매[월달][ ]\d\d?일 | (?<!\d)\d\d?(?:시(?!간)(?:[ ]?\d\d?분)?|:\d\d|/\d\d?/\d{{2,4}})
        | (?<!\d)(?:1[89]|20)\d\d[ ]?년)
    | (?<![\d.,])(?P<continental>(?:€|eur)[ ]?{_DOTTED}|{_DOTTED}[ ]?(?:€|eur|유로))
    | (?<![a-z])(?P<sign>{_SIGN})[ ]?(?P<signed>{IN_UNITS}|{DIGITS}(?:[ ]?(?:{SCALE}|mn|mm|bn)\b|[kmb]\b)?)(?:원(?!고))?
    | (?<![\d.])(?<!\d,)(?:
          (?P<sum>{_SUM})(?P<some>여)?(?:[ ](?<![^\d]\d[ ])|(?<=\d)[ ](?=[^원]))?(?P<currency>{_CURRENCY})
        | (?P<whole>{IN_UNITS}|{DIGITS})[ ]?분의[ ]?(?P<part>{IN_UNITS}|{DIGITS})
        | (?P<above>{DIGITS})/(?P<below>{DIGITS})(?![/.]\d)
        | (?P<shares>\d\d?할(?![인증부])(?:[ ]?\d푼)?(?:[ ]?\d리)?|\d\d?푼(?:[ ]?\d리)?
            | (?<=[연년][ ])\d분(?!의[ ]?\d|기))
        | (?P<count>{DIGITS})(?P<or_so>여)?(?P<time>{_KOREAN_TIME})
        | (?P<age>\d{{1,3}})(?:세(?![대기트])|살)
        | (?P<times>{DIGITS})배(?![당상정])
      )
    | (?:(?<![\w.])(?<!\d,)|(?<![\d.])(?<!\d,)(?=\d))(?:
          (?P<percent>{_COUNT})[ ]?(?:[%％]|퍼센트|프로(?![그젝])|per[ ]?cent\b)
        | (?P<years>{_COUNT})[ -]years?[ -](?:old|of[ ]age)\b
        | (?P<length>{_COUNT})(?:[ ]\(\d{{1,4}}\))?[ -](?:calendar[ ])?(?P<span>{_ENGLISH_TIME})s?\b
        | (?P<words>{ENGLISH_WORDS})[ ](?P<named>{_CURRENCY})
        | (?P<many>one|two|three)[ -](?P<parts>{"|".join(_PARTS)})s?\b(?![ -]part)
      )
    | \bage[ ]of[ ](?P<aged>{_COUNT})
    | (?<![가-힣\d])(?<![수몇\d][ ])(?:
          (?:일?금|一?金)?(?!만원|조[ ]?원|만조|억[ ]?원)(?P<spelled>{KOREAN_WORDS})
            [ ]?(?P<won>원(?!고|심|칙|본)|圓|달러|유로)
        | (?P<hundred>[백천만])분의[ ]?(?P<hundredths>{DIGITS})
        | (?P<native>{"|".join(NATIVE_PERIODS).replace(" ", "[ ]")})(?![러성석고당결제지약])
      )
    | (?P<citation>\d{{2,4}}[가-힣]{{1,3}}(?<![만억천백])\d{{1,7}}(?![\d,.]*[ ]?[만억]?[ ]?원)
        | \d{{1,5}}[조항호](?:의\d\d?)?)
    | (?<![\d.])(?<!\d,)(?P<number>{IN_UNITS}|{DIGITS})
    )""",
    re.VERBOSE,
)
_ROUGHLY_BEFORE = re.compile(
    r"(?:(?<![가-힣])(?:약|대략|거의)|[≈≒~]|\b(?:about|approx\w*\.?|around|roughly|nearly|almost|some))\s?(?:금\s?)?$"
)
_ROUGHLY_AFTER = re.compile(r"\s?(?:가량|정도|쯤|남짓|내외|안팎|대(?![가-힣])|대[의이로에]|or so\b)")
# Blanks and full-width signs are swapped one for one, so that every offset stays.
_PLAIN = str.maketrans("\n\r\t\u00a0\u2009\u202f\u3000，．＄／", "       ,.$/")
# The pattern is matched on lower case, since IGNORECASE makes its Hangul ranges slow to compile.
_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_MASK = "\ufffc"


def read_figures(text: str) -> list[Figure]:
    """Every date, quantity and bare number, in order."""
    plain = text.translate(_PLAIN)
    dates = find_dates(plain)
    pieces, last = [], 0
    for date in dates:
        pieces += [plain[last : date.start], _MASK * (date.end - date.start)]
        last = date.end
    quantities = _quantities("".join(pieces) + plain[last:])
    return sorted([*dates, *quantities], key=lambda figure: figure.start)


def read_quantities(text: str) -> list[Quantity]:
    """Amounts, periods, ages and rates, in order."""
    return [each for each in read_figures(text) if isinstance(each, Quantity) and each.kind is not QuantityKind.NUMBER]


def _quantities(text: str) -> Iterator[Quantity]:
    held: Quantity | None = None
    for match in _FIGURE.finditer(text.translate(_LOWER)):
        if (quantity := _quantity(match, text)) is None:
            continue
        if held and (joined := _joined(held, quantity, text)):
            quantity = joined
        elif held:
            yield held
        held = quantity
    if held:
        yield held


def _joined(first: Quantity, second: Quantity, text: str) -> Quantity | None:
    """`1년 6개월` and `1시간 30분` are one period each."""
    if (first.unit, second.unit) not in (("year", "month"), ("hour", "minute")):
        return None
    if text[first.end : second.start] not in ("", " ", " and "):
        return None
    return replace(second, start=first.start, text=text[first.start : second.end], value=first.key[2] + second.value)


def _quantity(match: re.Match[str], text: str) -> Quantity | None:
    found = {name: value for name, value in match.groupdict().items() if value}
    if (reading := _reading(found)) is None:
        return None
    kind, unit, (value, step) = reading
    start, end = match.span()
    rough = kind is not QuantityKind.NUMBER and bool(
        found.keys() & {"some", "or_so"}
        or _ROUGHLY_AFTER.match(match.string, end)
        or _ROUGHLY_BEFORE.search(match.string, max(0, start - 16), start)
    )
    spelled = bool(found.keys() & {"spelled", "words"})
    return Quantity(kind, start, end, text[start:end], value, unit, step, rough, spelled)


def _reading(found: dict[str, str]) -> tuple[QuantityKind, str, tuple[Fraction, Fraction]] | None:
    match found:
        case {"number": number}:
            return QuantityKind.NUMBER, "", read_number(number)
        case (
            {"signed": number, "sign": word}
            | {"sum": number, "currency": word}
            | {"words": number, "named": word}
            | {"spelled": number, "won": word}
        ):
            return QuantityKind.AMOUNT, _UNIT_OF[word], read_number(number)
        case {"continental": written}:
            return QuantityKind.AMOUNT, "EUR", read_number(re.sub(r"[^\d,]", "", written).replace(",", "."))
        case {"count": number, "time": word} | {"length": number, "span": word}:
            return QuantityKind.PERIOD, _UNIT_OF[word], read_number(number)
        case {"native": word}:
            length, unit = NATIVE_PERIODS[word]
            return QuantityKind.PERIOD, unit, (Fraction(length), Fraction(1))
        case {"age": number} | {"years": number} | {"aged": number}:
            return QuantityKind.AGE, "", read_number(number)
        case {"times": number}:
            return QuantityKind.RATE, "times", read_number(number)
        case {"percent": number}:
            return _share(number, Fraction(100))
        case (
            {"part": number, "whole": whole}
            | {"above": number, "below": whole}
            | {"hundredths": number, "hundred": whole}
        ):
            return _share(number, read_number(whole)[0])
        case {"many": number, "parts": word}:
            return _share(number, Fraction(_PARTS[word]))
        case {"shares": shares}:
            thousandths = sum(int(n) * 1000 // _SHARES[word] for n, word in re.findall(r"(\d+)(\D)", shares))
            return _share(str(thousandths), Fraction(1000))
    return None


def _share(number: str, whole: Fraction) -> tuple[QuantityKind, str, tuple[Fraction, Fraction]] | None:
    value, step = read_number(number)
    return (QuantityKind.RATE, "", (value / whole, step / whole)) if whole else None
