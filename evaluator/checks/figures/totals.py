"""Lists with their total (`100만 원, 35만 원 합계 135만 원`), English sums, and words beside digits."""

import itertools
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from evaluator.checks.figures.model import Figure, FigureFault, Quantity, QuantityKind, plain
from evaluator.checks.figures.rounding import compares, rounds_to, says_rounded, wrong_result
from evaluator.core.types import Text

TOTAL_CUE = re.compile(
    r"""원[^.]{0,40}?(?:합|더[하한해]|총|공제|[빼뺀]|제외|차감) | (?:원|圓|달러|유로)\s?[정整正]?\s?[(（\[] | 합계
    | [달유][러로][을를의,] | otal|add|sum|make|come|ogether|ombined|aggregate|leav|less|minus|[%t]\sof
    | (?:dollars|euros|won|\d)\s?\(""",
    re.VERBOSE,
)
MAX_PARTS = 40

_LEAD = r"(?:(?:약|총|금|합계|금액인?|돈인?|나머지|잔액인?|잔금|차액인?|모두|[가-힣]{1,6}[액금][은는인]?),?\s?){0,3}"
_ENGLISH_LEAD = r"(?:(?:is|was|of|to|comes\sto|equals|a\stotal\sof|about|approximately|roughly)\s){0,3}"
_ENGLISH_LABEL = r"(?:\s(?:for|in|of)(?:\s[\w'-]+){1,5}?)?"
_ADDS_UP = re.compile(
    rf"""(?:\s?상당)?(?:[을를]\s?(?:모두\s|전부\s)?(?:합한|합친|더한|합산한|(?:합|더|합산)(?:하면|하여|해)|합치면|합쳐)
        | (?:의|,|으로|으로서|[을를]\s[가-힣]{{2}}(?:하여|함으로써),?)?
          \s?(?:합계[액금]?|합산액|도합|총액?|합)[은는인이]?)\s?:?\s?{_LEAD}
    | {_ENGLISH_LABEL},?\s(?:which\s|that\s)?(?:together\s)?
        (?:(?:for\s|making\s)?a\s(?:combined\s)?total\sof|total(?:s|l?ing|l?ed)?|add(?:s|ing)?\sup\sto|sums?\sto
          |makes?|comes?\sto|(?:together|combined)\s(?:is|are)|aggregates?\sto)\s{_ENGLISH_LEAD}""",
    re.VERBOSE,
)
_SUM_OF = re.compile(r"\b(?:sum|total) of $")
_IS = re.compile(r",? (?:is|equals|comes to) ")
_LISTED = re.compile(
    rf"(?:\s?상당)?(?:,|과|와|\s?및|에(?!\s?[대관의])|\s그리고)\s|{_ENGLISH_LABEL},?\s(?:and|plus)\s|{_ENGLISH_LABEL},\s"
)
_PART_LABEL = 45
# A list that is cut short, or whose members count more than once, proves nothing.
_OPEN_LIST = re.compile(
    r"[ ,]등 |각 |각각|씩|매[월년일달]|(?<![\d가-힣])[월연] |당 |%|중 |\b(?:each|per|both|monthly|including)\b"
)
_JOINS_MORE = re.compile(r"(?:[과와에]|및|외에?|[^\d고며서는면데나로여]\s?,|\band|\bplus|\bwith|\bto)\s(?:\S+\s){0,3}$")
_SENTENCE_END = re.compile(r"[다음함임a-z)]\.\s|\n")

_LESS = re.compile(r",? (?:less|minus) (?:the |an? )?(?:[a-z]+ ){0,3}")
_ENGLISH_LEAVES = re.compile(r"(?: [a-z]+){0,2}?,? (?:leaves|leaving|is|equals|comes to) ")
_ENGLISH_OF = re.compile(r" of (?:the )?")
_GOES_ON = re.compile(r"\s?(?:[-+×x*/÷]|의\s?\d|씩|plus|minus|times)")
_BRACKET = re.compile(r"\s?[정整正]?\s?[(（\[]\s?(?:(?:일?금|一?金)\s?)?")
_BRACKET_ENDS = re.compile(r"\s?[정整正]?[-.]{0,2}\s?[)）\]]")
_WORDS_END = re.compile(rf"{_BRACKET_ENDS.pattern}|[정整正]?,(?=\s?(?:부가|VAT|이하|세))")
_TOTAL_FIRST = re.compile(r"(?:합계|총|도합|total of)\s(?:금\s?)?$")
_LIST_OPENS = re.compile(r"\s?[(（][^()\d]{0,30}")

_WORDS_DIFFER = Text(
    ko="문자로 적은 금액과 숫자가 다릅니다. 문자로는 {expected}, 숫자로는 {digits}입니다.",
    en="The amount in words is {expected}, but the digits beside it say {digits}.",
)


def total_faults(text: str, figures: Sequence[Figure]) -> Iterator[FigureFault]:
    quantities = [
        each for each in figures if isinstance(each, Quantity) and each.kind in (QuantityKind.AMOUNT, QuantityKind.RATE)
    ]
    amounts = [each for each in quantities if each.kind is QuantityKind.AMOUNT]
    for first, second in itertools.pairwise(amounts):
        if fault := _words_beside_digits(text, first, second):
            yield fault
    for index, stated in enumerate(amounts):
        before, after = amounts[max(0, index - MAX_PARTS) : index], amounts[index + 1 : index + MAX_PARTS]
        if parts := _parts_before(text, before, stated) or _parts_after(text, stated, after):
            yield from _judge(text, parts, stated, _total(parts), "+")
    for first, second, stated in zip(quantities, quantities[1:], quantities[2:], strict=False):
        if (
            stated.kind is QuantityKind.AMOUNT
            and (exact := _remainder_or_share(text, first, second, stated)) is not None
        ):
            yield from _judge(text, [first, second], stated, exact, "-" if first.kind is second.kind else "×")


def _judge(text: str, parts: Sequence[Quantity], stated: Quantity, exact: Fraction, sign: str) -> Iterator[FigureFault]:
    start, end = min(parts[0].start, stated.start), max(parts[-1].end, stated.end)
    if any(part.kind is QuantityKind.AMOUNT and part.unit != stated.unit for part in parts) or _GOES_ON.match(
        text, stated.end
    ):
        return
    loosely = says_rounded(text, start, end) or any(part.approximate for part in parts)
    if not (rounds_to(exact, stated, loosely=loosely) or compares(text, stated)):
        yield wrong_result(start, end, stated, exact, f" {sign} ".join(part.text for part in parts))


def _between(pattern: re.Pattern[str], text: str, first: Quantity, second: Quantity) -> bool:
    return second.start - first.end <= 2 * _PART_LABEL and bool(pattern.fullmatch(text, first.end, second.start))


def _total(parts: Sequence[Quantity]) -> Fraction:
    return sum((part.value for part in parts), Fraction(0))


def _listed(text: str, first: Quantity, second: Quantity) -> bool:
    return (
        second.start - first.end <= _PART_LABEL
        and bool(_LISTED.match(text, first.end, second.start))
        and not _SENTENCE_END.search(text, first.end, second.start)
    )


def _parts_before(text: str, earlier: Sequence[Quantity], stated: Quantity) -> Sequence[Quantity]:
    """The list that `stated` claims to total, if the list is surely whole."""
    if len(earlier) < 2:
        return ()
    named = _between(_IS, text, earlier[-1], stated)
    if not named and not _between(_ADDS_UP, text, earlier[-1], stated):
        return ()
    first = len(earlier) - 1
    while first and _listed(text, earlier[first - 1], earlier[first]):
        first -= 1
    parts = earlier[first:]
    start = parts[0].start
    lead = _SENTENCE_END.split(text[max(0, start - _PART_LABEL) : start])[-1]
    if len(parts) < 2 or len(parts) == MAX_PARTS or (named and not _SUM_OF.search(lead)):
        return ()
    if _OPEN_LIST.search(text, start, stated.start) or _OPEN_LIST.search(lead[-12:].replace("중 ", "")):
        return ()
    # The list may start later than it seems to, or earlier.
    if any(_total(earlier[index:]) == stated.value for index in range(len(earlier) - 1)):
        return ()
    if any(each.value + _total(parts) == stated.value for each in earlier[:first]):
        return ()
    cut_off = _JOINS_MORE.search(lead) or "중 " in lead[-12:] or (first and _LISTED.match(text, earlier[first - 1].end))
    return () if cut_off and stated.value > _total(parts) else parts


def _parts_after(text: str, stated: Quantity, later: Sequence[Quantity]) -> Sequence[Quantity]:
    """The list in `합계 135만 원(대금 100만 원, 운송비 35만 원)`."""
    if not later or not _between(_LIST_OPENS, text, stated, later[0]):
        return ()
    if not _TOTAL_FIRST.search(text, max(0, stated.start - 12), stated.start):
        return ()
    for count, (last, part) in enumerate(itertools.pairwise(later), 2):
        if not _listed(text, last, part):
            break
        if _BRACKET_ENDS.match(text, part.end):
            return () if _OPEN_LIST.search(text, stated.end, part.end) else later[:count]
    return ()


def _remainder_or_share(text: str, first: Quantity, second: Quantity, stated: Quantity) -> Fraction | None:
    def joined(one: re.Pattern[str], other: re.Pattern[str]) -> bool:
        return _between(one, text, first, second) and _between(other, text, second, stated)

    if first.kind is second.kind is QuantityKind.AMOUNT:
        subtracts = joined(_LESS, _ENGLISH_LEAVES)
        exact = first.value - second.value
    elif first.kind is not second.kind:
        subtracts = first.kind is QuantityKind.RATE and joined(_ENGLISH_OF, _IS)
        exact = first.value * second.value
    else:
        return None
    # In `원금과 이자 20만 원에서`, the amount is only the last part of what is meant.
    partial = _JOINS_MORE.search(text, max(0, first.start - 15), first.start) and stated.value > exact
    return exact if subtracts and exact > 0 and not partial else None


def _wordiness(amount: Quantity) -> int:
    """2 for `삼억 원`, 1 for `3억 원` and 0 for `300,000,000원`."""
    return 2 if amount.spelled else int("만" in amount.text or "억" in amount.text)


def _words_beside_digits(text: str, first: Quantity, second: Quantity) -> FigureFault | None:
    if _wordiness(first) == _wordiness(second) or first.unit != second.unit or first.value == second.value:
        return None
    if not (_between(_BRACKET, text, first, second) and (close := _WORDS_END.match(text, second.end))):
        return None
    words, digits = (first, second) if _wordiness(first) > _wordiness(second) else (second, first)
    if not words.spelled and (words.approximate or rounds_to(digits.value, words, loosely=True)):
        return None
    expected = digits.like(words.value)
    message = _WORDS_DIFFER.format(expected=expected, digits=digits.text)
    return FigureFault(
        first.start, close.end(), message, expected, digits, working=(plain(f"{words.text} = {expected}"),)
    )
