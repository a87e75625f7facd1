"""A date or amount that contradicts the facts: the same named thing, with another value."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from evaluator.checks.figures.model import Figure, FigureFault, Quantity, QuantityKind, WrittenDate
from evaluator.checks.figures.reading import read_figures
from evaluator.checks.figures.rounding import rounds_to
from evaluator.core.types import Text

_NOUN = r"[가-힣]{1,12}?(?:[금비료액가값임세일기]|비용|가격|급여|월급|연봉|기한|일자|날짜)"
_LABEL = re.compile(
    rf"""(?:(?<![가-힣\d])(?P<modifier>[가-힣\d]{{1,12}})\s)?(?<![가-힣\d])(?P<noun>{_NOUN})
        (?:(?P<copula>[은는이가]|\s?:)|인|으?로)?\s?\(?(?:(?:금|약)\s?)?$
    | (?:\b(?P<adjective>[A-Za-z']{{1,20}})\s)?
        \b(?P<name>price|fee|cost|deposit|rent|salary|wage|estimate|premium|loan|date|deadline)
        (?:(?P<verb>\s(?:is|was)|:)|\sof)\s(?:about\s)?$""",
    re.VERBOSE,
)
# Things that happen once, so that the verb after a date names it.
_EVENT = re.compile(r"에?\s(?:이\s사건\s|위\s)?(?P<thing>[가-힣]{2,12})[을를]\s(?P<act>체결|해제|해지)[하했한]")
# A word before the noun that does not make it another thing: a pointer, or the end of another phrase.
_NO_MODIFIER = re.compile(
    r"위|그|이|본|본건|사건|해당|당해|따라서|또한|한편|.+(?:[을를이가에고며면서]|[^되하있없][는]|[^받남않]은)|the|an?|this|that",
    re.I,
)
_TOO_GENERAL = {"금액", "합계액", "총액", "차액", "잔액", "합계금", "기일", "당일", "익일", "date", "cost"}
# `비율에 따른 금액` is a description, not a name.
_VERB_ENDINGS = ("른", "한", "된", "할", "될", "는", "은", "의")
_SUPPOSED = re.compile(
    r"만약|만일|가정|가령|설령|예컨대|예를|[라다]면|더라도|경우|주장|아니|아닌|변경|연[장기]|[증감]액|선고|"
    r"\b(?:if|would|suppose|assum\w+|alleg\w+|argu\w+|contend\w*|not|instead|extended|reduced)\b",
    re.I,
)
_NOT_THE_VALUE = re.compile(r"\s?(?:이상|이하|미만|초과|이전|이후|전|후|씩|(?<=원)을\s(?:초과|넘)|보다|[-+×x*/÷]\s?\d)")
_A_PART = re.compile(r"(?:중|부분[을은의]?|일부|나머지|남은|미지급|remaining|unpaid)\s(?:\S+\s){0,2}$")
_SENTENCE_END = re.compile(r"(?<=[가-힣a-z)])\.\s|\n")
_REACH = 120
_CONTRADICTS = Text(
    ko="‘{label}’의 값이 사실관계와 다릅니다(사실관계: {expected}, 적힌 값: {stated}).",
    en="This contradicts the facts, which give “{label}” as {expected}, not {stated}.",
)


class _Labelled(NamedTuple):
    noun: str
    modifier: str
    figure: Figure
    defined: bool
    """The text says that the thing is this figure, and does not just set the two side by side."""
    text: str

    @property
    def name(self) -> str:
        return f"{self.modifier} {self.noun}".strip()


class FactFigures:
    """The dates and amounts of a case's facts, under the names that the facts give them."""

    def __init__(self, facts: Iterable[str]) -> None:
        self._figures: dict[str, Figure] = {}
        self._named: dict[str, dict[str, _Labelled]] = defaultdict(dict)
        for fact in facts:
            figures = read_figures(fact)
            self._figures |= {figure.text: figure for figure in figures}
            for each in _labelled(fact, figures):
                for name in {each.noun, each.modifier + each.noun}:
                    self._named[name].setdefault(each.figure.text, each)

    def contradictions(self, text: str, figures: Sequence[Figure] | None = None) -> list[FigureFault]:
        if not any(name[-2:] in text for name in self._named):
            return []
        labelled = _labelled(text, read_figures(text) if figures is None else figures)
        return [fault for each in labelled if (fault := self._contradiction(each))]

    def _contradiction(self, said: _Labelled) -> FigureFault | None:
        figure, text = said.figure, said.text
        named = self._named.get(said.modifier + said.noun, {})
        known = [each for each in named.values() if _comparable(each.figure, figure)]
        # A name that the facts give two values is the name of two things.
        if not known or any(same(figure, each.figure) or not same(known[0].figure, each.figure) for each in known):
            return None
        fact = known[0]
        if not (said.defined and said.name == fact.name) and any(
            same(figure, other) for other in self._figures.values()
        ):
            return None
        before, after = context(text, figure)
        if _SUPPOSED.search(before + after) or _NOT_THE_VALUE.match(text, figure.end) or _A_PART.search(before):
            return None
        message = _CONTRADICTS.format(label=fact.name, expected=fact.figure.text, stated=figure.text)
        return FigureFault(figure.start, figure.end, message, fact.figure.text, figure, fact.text)


def context(text: str, figure: Figure) -> tuple[str, str]:
    """The near parts of the figure's sentence, before and after it."""
    before, after = text[max(0, figure.start - _REACH) : figure.start], text[figure.end : figure.end + _REACH]
    return _SENTENCE_END.split(before)[-1], re.split(r"(?<!\d)\.(?!\S)|\n", after)[0]


def same(said: Figure, known: Figure) -> bool:
    """Whether `said` is a fair way of giving `known`."""
    if isinstance(said, WrittenDate):
        return isinstance(known, WrittenDate) and said.agrees_with(known)
    return isinstance(known, Quantity) and _comparable(said, known) and rounds_to(known.value, said)


def _comparable(one: Figure, other: Figure) -> bool:
    if isinstance(one, Quantity) and isinstance(other, Quantity):
        return (one.kind, one.unit) == (other.kind, other.unit)
    return type(one) is type(other)


def _labelled(text: str, figures: Iterable[Figure]) -> Iterator[_Labelled]:
    for figure in figures:
        if isinstance(figure, Quantity) and figure.kind is not QuantityKind.AMOUNT:
            continue
        if label := _LABEL.search(text, max(0, figure.start - 45), figure.start):
            noun, modifier = label["noun"] or label["name"], label["modifier"] or label["adjective"] or ""
            modifier = "" if _NO_MODIFIER.fullmatch(modifier) else modifier.lower()
            if noun not in _TOO_GENERAL or (modifier and not modifier.endswith(_VERB_ENDINGS)):
                yield _Labelled(noun, modifier, figure, bool(label["copula"] or label["verb"]), text)
        elif isinstance(figure, WrittenDate) and (event := _EVENT.match(text, figure.end)):
            yield _Labelled(event["act"], event["thing"], figure, False, text)
