"""A day's interest, against the principal and the yearly rate that stand elsewhere in the opinion."""

import re
from collections.abc import Iterator
from fractions import Fraction

from evaluator.checks.figures.interest import is_interest
from evaluator.checks.figures.model import QuantityKind
from evaluator.checks.proofreading.figure_index import FigureIndex, PlacedFigure, is_kind
from evaluator.checks.proofreading.implied.readings import ImpliedCalculation

_A_DAY = re.compile(r"(?:하루|매일|1일)(?:에|당)?\s(?:약\s)?$")
_INTEREST = re.compile(r"이자|지연\s?손해금")
_ACCRUES = re.compile(r"씩\s(?:더|늘|붙|불어|가산)")
_YEARLY = re.compile(r"(?<![가-힣])연\s?$")
_MOST_AMOUNTS = 40


def wrong_daily_interest(index: FigureIndex) -> Iterator[tuple[PlacedFigure, ImpliedCalculation]]:
    """No amount gives it at any of the rates, though a principal comes close."""
    amounts = list({each.key: each for each in index.amounts}.values())
    if len(amounts) > _MOST_AMOUNTS:
        return
    yearly = (each for each in index if is_kind(each, QuantityKind.RATE) and _YEARLY.search(each.before))
    rates = list({each.key: each for each in yearly}.values())[:_MOST_AMOUNTS]
    principals = {each.key for each in index.amounts if each.noun.endswith("원금")}
    for stated in amounts:
        about_interest = _INTEREST.search(stated.before[-30:]) or _ACCRUES.match(stated.after)
        if stated.quoted or not (_A_DAY.search(stated.before) and about_interest) or stated.after.startswith("("):
            continue
        value, pairs = stated.quantity.value, [(amount, rate) for amount in amounts for rate in rates]
        if any(is_interest(_a_year(*pair) / days, stated.quantity) for pair in pairs for days in (365, 366)):
            continue
        near = (pair for pair in pairs if pair[0].key in principals and abs(_a_year(*pair) / 365 - value) * 4 < value)
        for amount, rate in list(near)[:1]:
            formula = f"{amount.figure.text} × {rate.figure.text} ÷ 365"
            yield stated, ImpliedCalculation(_a_year(amount, rate) / 365, formula, (amount, rate))


def _a_year(principal: PlacedFigure, rate: PlacedFigure) -> Fraction:
    return principal.quantity.value * rate.quantity.value
