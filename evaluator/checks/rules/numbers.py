"""A period, rate, age or amount that stands where the provision has another."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from evaluator.checks.claims.clauses import clause_spans
from evaluator.checks.claims.overlap import ClaimTerms
from evaluator.checks.figures.model import Quantity, QuantityKind
from evaluator.checks.figures.reading import read_quantities
from evaluator.checks.mentions.model import OF_THE_CASE, Frame, Statement, verbose
from evaluator.checks.wording.analysis import Phrase

_IN_DAYS = {"month": 30, "day": 1}
_CONFUSED_UNITS = {"year", "month", "week", "day"}
_WORDS_BEFORE, _WORDS_AFTER, _LETTERS = 6, 5, 45
_HOLLOW = {"경우", "있다", "없다", "하는", "또는", "대하", "관하", "따라", "따른", "규정", "아니"}

# What has happened, been agreed, is supposed or is advised is no statement of the rule, which would be timeless.
_NO_RULE = verbose(
    r"""[^,.]{0,22}?(?:[았었였했났됐](?!을\ 때)|남[아은]|불과|약정[한은]|합의한
      |것[은이을]|위법|부족|더라도|[하한]다면|바랍)
    | [^,.]{0,12}?(?:지난|경과한|도과한)\ (?:이\ 사건|본|현재|지금|시점|이상|\d)
    | \ ?(?:뒤|후|전)?인\  | (?:[이가은는]|째)\ ?(?:되는|된)\ \d | 차 | 당\  | 의?\ ?소정\ ?근로 | \ ?평균"""
)
_ANOTHER_THING = verbose(r"(?:총|합계|모두|나머지|남은|추가로)\ $|년\ ?차|달리|아니라|보다|약정\ ?이[율자]")
_IS_THE_VALUE = verbose(
    r"""이?다\b | 입니다 | 이고 | 이며 | 이므로 | 임\b | 이?라고 | \) | 의\ \w*(?:시효|기간)
    | 으?로\ (?:한다|합니다|정하[고여]|정한다|규정|제한)"""
)
_AT_MOST = verbose(r"\ ?(?:이하|이내|미만|[을를]\ (?:초과|넘|한도))")
_AT_LEAST = verbose(r"\ ?이상")
_ANY_BOUND = verbose(
    r"\ ?(?:이[하내상]|미만|내에|안에|까지|[을를]\ (?:초과|넘|한도)|(?:의|이?라는|[이가])\ (?:범위|한도|상한))"
)
_BOUND_BEFORE = verbose(r"(?:최[대장소고저]|적어도|길어도|많아야|(?:상한|한도|하한)[은는이가])\ (?:연\ )?$")
_ADDED = verbose(r"(?:\ 이상)?(?:[을를]|씩|만큼)?\ (?:\S+\ )?(?:가산|더하|더한|더해|얹|할증|늘어|추가)")
_ADDS_ITS_ITEMS = verbose(r"다음\ 각\ 호.{0,30}가산")
_HALF = verbose(r"과반수?|절반")
_ON_THE_POINT = 0.5
_LEFT_TO_A_DECREE = verbose(r"[^.]{0,30}(?:범위|한도)[^.]{0,80}(?:대통령령|부령|규칙)")
_RESTATES_THE_RANGE = verbose(r"[^.]{0,30}범위")


def wrong_numbers(
    source: str, title: str, statement: Statement, others: Sequence[str]
) -> Iterator[tuple[Quantity, Quantity]]:
    """Each stated quantity with the provision's own, which the statement must then not give as well."""
    theirs = _quantities(source)
    ours = _read(statement.text) if theirs else []
    elsewhere = [quantity for other in others for quantity in _quantities(other)] if ours else []
    # Beside a result, the years that it is worked out from are the case's and not the provision's.
    results = [each for each in ours if _is_worked_out(each, statement.text, theirs, source)]
    for stated in ours:
        if stated.approximate or _comes_from(stated, theirs, elsewhere) or _is_no_rule(stated, statement, source):
            continue
        if stated in results or (results and stated.kind is QuantityKind.PERIOD and stated.key[1] != results[0].key[1]):
            continue
        if right := _displaced(stated, ours, statement, source, title):
            yield stated, right


def wrong_under_decree(
    act: str, decree: str, statement: Statement, others: Sequence[str]
) -> Iterator[tuple[Quantity, Quantity]]:
    """The same for a figure that the Act leaves to a decree, which sets just one of that kind."""
    known = [quantity for text in (act, *others) for quantity in _quantities(text)] if _quantities(decree) else []
    ours = _read(statement.text) if _quantities(decree) else []
    for stated in ours:
        set_there = [each for each in _quantities(decree) if each.key[:2] == stated.key[:2]]
        if len({each.key for each in set_there}) != 1 or stated.approximate or _is_no_rule(stated, statement, act):
            continue
        if any(_same(stated, each) for each in known) or any(_same(set_there[0], each) for each in ours):
            continue
        applied = OF_THE_CASE.search(_clause(stated, statement.text)) and not _states_a_bound(stated, statement.text)
        given = statement.frame is not Frame.NAMED or _IS_THE_VALUE.match(statement.text, stated.end)
        if given and not applied and _is_about(stated, statement.text, f"{act} {decree}"):
            yield stated, set_there[0]


@lru_cache(maxsize=512)
def _quantities(source: str) -> list[Quantity]:
    """For an authority's text only: the opinion's words are never cached."""
    return _read(source)


def _read(text: str) -> list[Quantity]:
    halves = (Quantity(QuantityKind.RATE, *each.span(), each[0], Fraction(1, 2)) for each in _HALF.finditer(text))
    return sorted([*read_quantities(text), *halves], key=lambda quantity: quantity.start)


def _is_worked_out(stated: Quantity, statement: str, theirs: Sequence[Quantity], source: str) -> bool:
    """Where a provision adds something (5할을 가산), a figure that is not itself given as the addition is a result.

    A result past the provision's own cap is wrong all the same, as is a rate of pay that no addition gives.
    """
    alike = [each for each in theirs if each.key[:2] == stated.key[:2]]
    listed = _ADDS_ITS_ITEMS.search(source) is not None
    added = [each for each in alike if listed or _ADDED.match(source, each.end)]
    if not added or _ADDED.match(statement, stated.end) or any(stated.key == each.key for each in alike):
        return False
    if stated.kind is QuantityKind.RATE:
        totals = {1 + each.value for each in added} | {1 + sum(each.value for each in added)}
        return stated.value in totals or ("분의" in stated.text and not stated.text.startswith("100"))
    caps = (each.key[2] for each in alike if _AT_MOST.match(source, each.end))
    return not _states_a_bound(stated, statement) and all(stated.key[2] <= cap for cap in caps)


def _states_a_bound(stated: Quantity, statement: str) -> bool:
    before = _BOUND_BEFORE.search(statement, max(0, stated.start - 10), stated.start)
    return bool(before or _ANY_BOUND.match(statement, stated.end))


def _clause(stated: Quantity, statement: str) -> str:
    return next(statement[start:end] for start, end in clause_spans(statement) if stated.start < end)


def _is_about(stated: Quantity, statement: str, text: str) -> bool:
    """Whether the clause around a quantity is on the subject of `text`, in whatever words."""
    terms = ClaimTerms(_clause(stated, statement).replace(stated.text, " "))
    return terms.weight >= 8 and terms.fit(text) >= _ON_THE_POINT


def _comes_from(stated: Quantity, theirs: Sequence[Quantity], elsewhere: Sequence[Quantity]) -> bool:
    """Another provision of the sentence has it, alone or added to this one's: 40시간 and 12시간 make 52."""
    own = {each.key[2] for each in theirs if each.key[:2] == stated.key[:2]}
    return any(
        _same(stated, each) or (each.key[:2] == stated.key[:2] and stated.key[2] - each.key[2] in own - {each.key[2]})
        for each in elsewhere
    )


def _is_no_rule(stated: Quantity, statement: Statement, source: str) -> bool:
    """By words around it that are not the provision's own."""
    text = statement.text
    signs = (_NO_RULE.match(text, stated.end), _ANOTHER_THING.search(text, max(0, stated.start - 30), stated.start))
    parenthetical = text.rfind("(", 0, stated.start - 1) > text.rfind(")", 0, stated.start)
    foreign = any(sign[0][-5:] not in source for sign in signs if sign)
    return statement.frame is not Frame.REPORTED and (parenthetical or foreign)


def _displaced(stated: Quantity, ours: Sequence[Quantity], said: Statement, source: str, title: str) -> Quantity | None:
    """The provision's quantity in whose place `stated` stands."""
    fit = {each: _fit(stated, said.text, each, source) for each in _quantities(source) if _comparable(stated, each)}
    rivals = [each for each in fit if not _same(stated, each) and not _is_given(each, fit[each], ours, source, said)]
    right = max(rivals, key=lambda each: (fit[each], each.key[1] == stated.key[1]), default=None)
    if right is None:
        return None
    if any(_within_its_range(stated, said.text, each, source) for each in fit if 2 * fit[each] >= fit[right]):
        return None
    on_topic = len({each.key for each in fit}) == 1 and _on_topic(title, said.text[: stated.end + 8])
    # The provision may have the stated number too, for something else: 안 날부터 10년.
    elsewhere = (score + 2 for each, score in fit.items() if _same(stated, each))
    restated = said.frame in (Frame.REPORTED, Frame.STATED) and not OF_THE_CASE.search(_clause(stated, said.text))
    paraphrased = restated and _is_about(stated, said.text, f"{title} {source}")
    least = int(stated.key[1] != right.key[1]) if paraphrased else _least_fit(stated, right, said, on_topic)
    return right if fit[right] >= max([least, *elsewhere]) else None


def _comparable(one: Quantity, other: Quantity) -> bool:
    """`other` is the provision's. Its 1일 is a unit of account, and its 100분의 400 multiplies a rate."""
    if other.text == "1일" or (other.kind is QuantityKind.RATE and one.value < 1 and other.value >= 2):
        return False
    return one.kind is other.kind and (one.key[1] == other.key[1] or {one.unit, other.unit} <= _CONFUSED_UNITS)


def _same(one: Quantity, other: Quantity) -> bool:
    """Lawyers say 한 달 for 30일, and 150% for 100분의 50 on top."""
    (kind, unit, value), (other_kind, other_unit, other_value) = one.key, other.key
    if kind is other_kind is QuantityKind.RATE and abs(value - other_value) == 1 and min(value, other_value) < 1:
        return True
    if unit in _IN_DAYS and other_unit in _IN_DAYS:
        return value * _IN_DAYS[unit] == other_value * _IN_DAYS[other_unit]
    return one.key == other.key


def _is_given(quantity: Quantity, fit: int, ours: Sequence[Quantity], source: str, statement: Statement) -> bool:
    """Whether the statement has the provision's quantity, and not just the same number in another role."""
    echoes = [each for each in ours if _same(quantity, each)]
    roles = sum(_same(quantity, each) for each in _quantities(source))
    return any(roles <= len(echoes) or _fit(each, statement.text, quantity, source) >= fit for each in echoes)


def _on_topic(title: str, statement: str) -> bool:
    """Whether the words up to a quantity use a word of the article's title, or the head of one: 시효 for 상사시효."""
    return any(len(stem) > 1 and stem[-2:] in statement for stem in Phrase(title).stems)


def _least_fit(stated: Quantity, right: Quantity, statement: Statement, on_topic: bool) -> int:
    """The less plainly the opinion gives the words as the provision's, the more of its context they must share.

    `on_topic` is for a provision with one such quantity, whose title the statement uses.
    """
    other_unit = stated.key[1] != right.key[1]
    if statement.frame is Frame.REPORTED:
        return 1 - on_topic
    if statement.frame is not Frame.COMPARED and _IS_THE_VALUE.match(statement.text, stated.end):
        return 2 - 2 * on_topic + 2 * statement.of_the_case + other_unit
    least = 2 - on_topic if statement.frame is Frame.STATED else 3
    return least + statement.of_the_case + (2 if on_topic else 4) * other_unit


def _fit(stated: Quantity, statement: str, quantity: Quantity, source: str) -> int:
    """How many of the words around the provision's quantity are near the stated one. Its neighbour counts twice."""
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
    return bool(inside) and not (_states_a_bound(stated, statement) or _IS_THE_VALUE.match(statement, stated.end))
