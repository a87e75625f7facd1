"""The sums and products that an amount may be the result of, and whether the words around it ask for one."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, pairwise, product
from math import prod
from typing import NamedTuple

from evaluator.checks.figures.model import QuantityKind
from evaluator.checks.proofreading.figure_index import PlacedFigure
from evaluator.checks.proofreading.implied.operands import Factor, Operands, recurs

_LEAD = r"(?:(?:약|총|금|합계|모두|최대|매?월|하루에?|연)\s?){0,2}$"
_CONCLUDES = re.compile(
    rf"""(?:므로|[어아여해]서|하여\s|[으하이보나치누]면|[이으]니|따라서|결국|그러면|기준으로|에\s대한|\d[분치]|[월일년][분치])
        [^.]{{0,40}}?(?:[은는이가에]|[:：])\s{_LEAD}
    | (?:[하치이보누줄늘]면|[계환합]산한|산정한|셈한|적용한|제한한|곱한|나눈|[배액%)반]인
        |[를을]\s한|상당하는|해당하는|[월일년회기][분치]인?
        |씩|걸쳐|[어아여](?=\s매월)|때마다|(?:1년|한\s해)에|→|합계|총|즉)
        ,?\s(?:[가-힣]+\s)?{_LEAD}
    | (?:\)|절반|배액)[은는]\s{_LEAD}""",
    re.VERBOSE,
)
_IS_THE_REST = re.compile(
    rf"(?:차액|차이|나머지|(?<![가-힣])남[은는]\s[가-힣]+|잔액|잔금|잔존액|부족[액분]|초과[액분]|나면\s[^.]{{0,16}}[은는])[은는인이가]?\s{_LEAD}"
)
_IS_LEFT = re.compile(r"[이가]\s(?:남[았아는습]|모자[라랍란]|부족)")
_IS_THE_SUM = re.compile(
    rf"""(?:합계[액금]?|총액|원리금(?:\s?합계)?|(?<![가-힣])(?:총|모두|도합|총\s?[가-힣]{{1,5}}[액금])
        |(?:합|더|합산)(?:하면|한)|합치면)(?:[은는인이]|\s?:)?\s{_LEAD}""",
    re.VERBOSE,
)
_APPLIED = re.compile(
    r"""\)?(?:인\s|에\s(?:해당|상당)|[은는]\s|이므로|이니|[을를]\s(?:적용|곱|반영|참작|상계|공제|감[액경]|가산|더|[한하]\w?\s)
        |(?:\([^()]*\))?(?:\s기준|[이가]\s적용)|으?로\s(?:제한|보|계산|산정|잡|인정|정하면)|의\s(?:이자|비율|지연))""",
    re.VERBOSE,
)
_LISTS = re.compile(r"(?:\([^()]*\))?(?:,|과|와|\s및)\s[^.]{0,36}")
_UNPRICED_ITEM = re.compile(r"[가-힣](?<!원)(?<!초)(?<!부)(?:[과와]|\s및)\s(?!같|함께|달리)")
_TAKES_IN_MORE = re.compile(r"까지\s(?:넣|더|합|포함)|포함|비롯")
_TIMES = re.compile(r"[분치간을를]|\s?동안|에\s(?:걸쳐|대한)|의\s|이면")
_SHARED_OUT = re.compile(r"나[누눈눠]|균등|분할")
_MADE_OF = re.compile(r"(?:\([^()]*\))?[은는]\s[가-힣 ]{0,16}")
_PARTS_END = re.compile(r"으?로\s(?:이루어|구성|나[누뉘뉩])|[을를]\s(?:합|더)한\s(?:것|금액|돈)[이입임]")
_MOST_MULTIPLIED = 3


class ImpliedCalculation(NamedTuple):
    value: Fraction
    formula: str
    operands: Sequence[PlacedFigure]
    asked_for: bool = False
    """The words name this very calculation, and it leaves none of their figures over."""


def is_a_result(stated: PlacedFigure) -> bool:
    return is_a_total_or_rest(stated) or bool(_CONCLUDES.search(stated.before[-70:]))


def is_a_total_or_rest(stated: PlacedFigure) -> bool:
    return is_the_rest(stated) or bool(_IS_THE_SUM.search(stated.before[-30:]))


def is_the_rest(stated: PlacedFigure) -> bool:
    return bool(_IS_THE_REST.search(stated.before[-30:]) or _IS_LEFT.match(stated.after))


def sums(stated: PlacedFigure, amounts: Sequence[PlacedFigure]) -> Iterator[ImpliedCalculation]:
    """Each pair, and each run up to the result, added or taken from its largest."""
    alike = [each for each in amounts if each.quantity.unit == stated.quantity.unit]
    rest = is_the_rest(stated)
    total = bool(_IS_THE_SUM.search(stated.before[-24:])) and not _TAKES_IN_MORE.search(stated.before[-30:])
    own = [each for each in alike if each.sentence is stated.sentence]
    # `매월` before a list is true of its total too, unless the sentence says for how many months.
    counted = bool(re.search(r"\d\s?(?:개월|년|회|일|명)(?![가-힣]?\s?\d)", stated.before))
    # With no figure of its own, a sentence such as `따라서 잔금은 …` draws on those before it.
    wanted = own if len(own) > 1 else [each for each in alike if each.paragraph is stated.paragraph]
    for group in (*map(list, combinations(alike, 2)), *(alike[first:] for first in range(len(alike) - 2))):
        whole = (
            group == wanted
            and not any(recurs(each) for each in group[1 - counted :])
            and not _UNPRICED_ITEM.search(stated.before)
        )
        listed = all(
            one.paragraph is two.paragraph and _LISTS.fullmatch(one.words_to(two)[:60]) for one, two in pairwise(group)
        )
        yield _added(group, asked_for=total and whole and (listed or "원리금" in stated.noun))
        largest, *others = sorted(group, key=lambda each: -each.quantity.value)
        left = largest.quantity.value - sum(each.quantity.value for each in others)
        formula = " - ".join(each.figure.text for each in (largest, *others))
        yield ImpliedCalculation(left, formula, group, rest and whole and (largest is group[0] or len(group) == 2))


def parts_after(stated: PlacedFigure, later: Sequence[PlacedFigure]) -> ImpliedCalculation | None:
    """`5,300만 원은 원금 4,500만 원과 이자 800만 원으로 이루어져 있다`."""
    if not later or not _MADE_OF.fullmatch(stated.words_to(later[0])[:60]):
        return None
    for count, (last, part) in enumerate(pairwise(later), 2):
        if not _LISTS.fullmatch(last.words_to(part)[:60]) or recurs(last) or "각" in part.before[-6:]:
            break
        if _PARTS_END.match(part.after):
            return _added(later[:count], asked_for=True)
    return None


def _added(group: Sequence[PlacedFigure], *, asked_for: bool) -> ImpliedCalculation:
    total = sum((each.quantity.value for each in group), Fraction(0))
    return ImpliedCalculation(total, " + ".join(each.figure.text for each in group), group, asked_for)


def products(stated: PlacedFigure, operands: Operands) -> Iterator[ImpliedCalculation]:
    """One of the last amounts, times a few of the factors; or shared out by one."""
    amounts, factors = operands
    for base in amounts[-3:]:
        for count in range(1, _MOST_MULTIPLIED + 1):
            for chosen in combinations(factors, count):
                asked_for = _asks_for(stated, base, chosen, operands)
                used = [base, *(each.placed for each in chosen if each.placed)]
                for ways in product(*(each.ways for each in chosen)):
                    formula = " ".join([base.figure.text, *(shown for _, shown in ways)])
                    yield ImpliedCalculation(
                        base.quantity.value * prod(value for value, _ in ways), formula, used, asked_for
                    )
    yield from _shares(stated, operands)
    if len(amounts) > 1 and amounts[-2].quantity.unit != amounts[-1].quantity.unit and "환율" in stated.before:
        one, two = amounts[-2:]
        yield ImpliedCalculation(
            one.quantity.value * two.quantity.value, f"{one.figure.text} × {two.figure.text}", (one, two), True
        )


def _shares(stated: PlacedFigure, operands: Operands) -> Iterator[ImpliedCalculation]:
    """`4,800만 원을 12개월에 걸쳐 매월 400만 원씩 나누어`."""
    base, factors = operands.amounts[-1], operands.factors
    evenly = recurs(stated) or re.search("똑같이|균등", stated.before)
    if not evenly or recurs(base) or base.sentence is not stated.sentence:
        return
    asked_for = len(factors) == 1 and bool(_SHARED_OUT.search(stated.before + stated.after))
    for each in (each for each in factors if each.counts):
        value, shown = each.ways[0]
        used = (base, each.placed) if each.placed else (base,)
        yield ImpliedCalculation(base.quantity.value / value, f"{base.figure.text} ÷{shown[1:]}", used, asked_for)


def _is_about(factor: PlacedFigure, base: PlacedFigure, stated: PlacedFigure) -> bool:
    """A factor in an earlier sentence is tied to this one by naming both of its amounts."""
    return all(each.noun and each.noun[-3:] in factor.before for each in (base, stated))


def _asks_for(stated: PlacedFigure, base: PlacedFigure, chosen: Sequence[Factor], operands: Operands) -> bool:
    """The base is the last amount, each factor is tied to it by the words, and the sentence has no other factor."""
    if base is not operands.amounts[-1] or stated.sentence.number - base.sentence.number > 1:
        return False
    own = [each for each in operands.factors if not each.placed or each.placed.sentence is stated.sentence]
    rates = [each for each in chosen if not each.counts]
    # Of several counts, the last is what the others came to.
    unused = [each for each in own if each not in chosen]
    last_count = next((each for each in reversed(own) if each.counts), None)
    if any(not each.counts or (recurs(base) and last_count not in chosen) for each in unused):
        return False
    if any(each not in own for each in chosen) and (own or base.sentence is not stated.sentence or len(chosen) > 1):
        return False
    if any(each.placed and each not in own and not _is_about(each.placed, base, stated) for each in chosen):
        return False
    if any(each.placed and each in own and not _APPLIED.match(each.placed.after) for each in rates):
        return False
    # A yearly or daily rate recurs as an amount does.
    per_time = any(
        each.yearly or (each.placed and re.search(r"(?:일|하루)당?\s$", each.placed.before)) for each in rates
    )
    counts = [each.placed for each in chosen if each.counts]
    if per_time:
        return len(counts) == 1
    told = all(not each or each.quantity.kind is QuantityKind.NUMBER or _TIMES.match(each.after) for each in counts)
    return not counts or (recurs(base) and (told or base.after.startswith("씩")))
