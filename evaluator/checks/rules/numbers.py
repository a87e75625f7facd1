"""A period, rate, age or amount that stands where the provision has another."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from evaluator.checks.figures.model import Kind, Quantity
from evaluator.checks.figures.reading import read_quantities
from evaluator.checks.mentions.model import Frame, Statement
from evaluator.checks.wording.passage import Phrase

_IN_DAYS = {"month": 30, "day": 1}
_WORDS_BEFORE, _WORDS_AFTER, _LETTERS = 6, 5, 45
_HOLLOW = {"경우", "있다", "없다", "하는", "또는", "대하", "관하", "따라", "따른", "규정", "아니"}

_OF_THE_CASE = re.compile(
    r"이\ ?사건|본\ ?건|[본이]\ ?사안|귀사|귀하|귀\ 질의|의뢰인|원고|피고|\b(?:[Hh]ere|our\ client)\b"
)
# What has happened, been agreed or is supposed is a fact, where a rule would be timeless.
_AS_A_FACT = re.compile(
    r"""[^,.]{0,22}?(?:[았었였했났됐](?!을\ 때|더라도)|남[아은]|불과|약정[한은]|합의한|것은|위법|부족|더라도|[하한]다면)
      | [^,.]{0,12}?(?:지난|경과한|도과한)\ (?:이\ 사건|본|현재|지금|시점|이상|\d)
      | \ ?(?:뒤|후|전)인 | (?:[이가은는]|째)\ ?(?:되는|된)\ \d""",
    re.VERBOSE,
)
_A_TOTAL = re.compile(r"(?:총|합계|모두|나머지|남은|추가로)\ $")
_IS_THE_VALUE = re.compile(
    r"(?:이다|입니다|이고|이며|이므로|임|다|이라고|라고|으?로\ (?:한다|합니다|정하[고여]|정한다|규정|제한))"
)
_AT_MOST = re.compile(r"\ ?(?:이하|이내|미만|[을를]\ (?:초과|넘|한도))")
_AT_LEAST = re.compile(r"\ ?이상")
_ANY_BOUND = re.compile(r"\ ?(?:이[하내상]|미만|내에|안에|까지|[을를]\ (?:초과|넘|한도))")
_LEFT_TO_A_DECREE = re.compile(r"[^.]{0,30}(?:범위|한도)[^.]{0,80}(?:대통령령|부령|규칙)")
_RESTATES_THE_RANGE = re.compile(r"[^.]{0,30}범위")


def wrong_numbers(
    source: str, title: str, statement: Statement, others: Sequence[str]
) -> Iterator[tuple[Quantity, Quantity]]:
    """Each stated quantity with the provision's own, which the statement must then not give as well."""
    theirs = _quantities(source)
    ours = read_quantities(statement.text) if theirs else []
    elsewhere = [quantity for other in others for quantity in _quantities(other)] if ours else []
    for stated in ours:
        if stated.approximate or any(_same(stated, each) for each in elsewhere) or _is_a_fact(stated, statement):
            continue
        if right := _displaced(stated, ours, statement, source, title):
            yield stated, right


def _displaced(stated: Quantity, ours: Sequence[Quantity], said: Statement, source: str, title: str) -> Quantity | None:
    """The provision's quantity in whose place `stated` stands."""
    fit = {each: _fit(stated, said.text, each, source) for each in _quantities(source) if _comparable(stated, each)}
    rivals = [each for each in fit if not _same(stated, each) and not _is_given(each, fit[each], ours, source, said)]
    right = max(rivals, key=fit.__getitem__, default=None)
    if right is None:
        return None
    if any(_within_its_range(stated, said.text, each, source) for each in fit if 2 * fit[each] >= fit[right]):
        return None
    # The provision may have the stated number too, for something else: 안 날부터 10년.
    if own := [score for each, score in fit.items() if _same(stated, each)]:
        return right if fit[right] >= max(_least_fit(stated, right, said), max(own) + 2) else None
    on_topic = len(fit) == 1 and any(
        len(stem) > 1 and stem in said.text[: stated.start] for stem in Phrase(title).stems
    )
    return right if fit[right] + on_topic >= _least_fit(stated, right, said) else None


@lru_cache(maxsize=512)
def _quantities(source: str) -> list[Quantity]:
    return read_quantities(source)


def _comparable(one: Quantity, other: Quantity) -> bool:
    return one.kind is other.kind and (one.key[1] == other.key[1] or {one.key[1], other.key[1]} == set(_IN_DAYS))


def _same(one: Quantity, other: Quantity) -> bool:
    """Lawyers say 한 달 for 30일, and 150% for 100분의 50 on top."""
    (kind, unit, value), (other_kind, other_unit, other_value) = one.key, other.key
    if kind is other_kind is Kind.RATE and abs(value - other_value) == 1 and min(value, other_value) < 1:
        return True
    if unit in _IN_DAYS and other_unit in _IN_DAYS:
        return value * _IN_DAYS[unit] == other_value * _IN_DAYS[other_unit]
    return one.key == other.key


def _is_given(quantity: Quantity, fit: int, ours: Sequence[Quantity], source: str, statement: Statement) -> bool:
    """Whether the statement has the provision's quantity, and not just the same number in another role."""
    echoes = [each for each in ours if _same(quantity, each)]
    roles = sum(_same(quantity, each) for each in _quantities(source))
    return any(roles <= len(echoes) or _fit(each, statement.text, quantity, source) >= fit for each in echoes)


def _is_a_fact(stated: Quantity, statement: Statement) -> bool:
    text = statement.text
    told = _AS_A_FACT.match(text, stated.end) or _A_TOTAL.search(text, max(0, stated.start - 5), stated.start)
    aside = text.rfind("(", 0, stated.start) > text.rfind(")", 0, stated.start)
    return statement.frame is not Frame.REPORTED and bool(told or aside)


def _least_fit(stated: Quantity, right: Quantity, statement: Statement) -> int:
    """The less plainly the opinion gives the words as the provision's, the more of its context they must share."""
    if statement.frame is Frame.REPORTED:
        return 1
    applied, other_unit = bool(_OF_THE_CASE.search(statement.text)), stated.key[1] != right.key[1]
    if _IS_THE_VALUE.match(statement.text, stated.end):
        return 1 + applied + other_unit
    return 2 + (applied or statement.frame is Frame.NAMED) + 2 * other_unit


def _fit(stated: Quantity, statement: str, quantity: Quantity, source: str) -> int:
    """How many of the words around the provision's quantity are near the stated one. Its neighbours count twice."""
    before = Phrase(source, max(quantity.start - _LETTERS, source.rfind("\n", 0, quantity.start) + 1), quantity.start)
    after = Phrase(source[quantity.end : quantity.end + _LETTERS].partition("\n")[0])
    lead, tail = statement[max(0, stated.start - _LETTERS) : stated.start], statement[stated.end :][:_LETTERS]
    stems = {*before.stems[-_WORDS_BEFORE:], *after.stems[:_WORDS_AFTER]} - _HOLLOW
    shared = sum(len(stem) > 1 and (stem in lead or stem in tail) for stem in stems)
    beside = before.words and lead.rstrip()[-2:] == before.words[-1].form[-2:]
    return shared + bool(shared and beside)


def _within_its_range(stated: Quantity, statement: str, bound: Quantity, source: str) -> bool:
    """A figure inside a provision's limit applies it. Where a decree fixes the figure, that may be a limit too."""
    if stated.key[1] != bound.key[1]:
        return False
    below = stated.key[2] < bound.key[2]
    if _LEFT_TO_A_DECREE.match(source, bound.end):
        return below and not _RESTATES_THE_RANGE.match(statement, stated.end)
    inside = _AT_MOST.match(source, bound.end) if below else _AT_LEAST.match(source, bound.end)
    return bool(inside) and not (_ANY_BOUND.match(statement, stated.end) or _IS_THE_VALUE.match(statement, stated.end))
