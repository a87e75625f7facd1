"""Every figure of an opinion in its place, with the words that name it. The proofreading rules share one index."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from evaluator.checks.figures.model import Figure, Quantity, QuantityKind, WrittenDate
from evaluator.checks.findings import Span
from evaluator.checks.mentions.marks import around
from evaluator.checks.proofreading.tables.numbers import NumberTable, read_numbers
from evaluator.checks.scan import DocumentScan, ParagraphScan
from evaluator.documents.model import Grid, Sentence

REACH = 120
_NEAR = 8
WEEKDAY = r"\s?[(（]\s?[월화수목금토일](?:요일)?\s?[)）]|\s[월화수목금토일]요일"

_WEEKDAY = re.compile(WEEKDAY)
_NAME = re.compile(
    r"""(?:(?<![가-힣\d])(?P<modifier>[가-힣\dA-Z①-⑳]{1,12})\s)?(?<![가-힣\d])(?P<noun>(?:제?\d)?[가-힣]{2,14}?)
        (?:\([^()]{0,20}\))?(?:(?P<copula>[은는이가]|\s?[:：=])|(?P<object>[을를])|인|으?로)?,?\s?[(（]?
        (?:(?<![가-힣])(?:일?금|약|총|모두|합계금?|연|매?월|만|1일)\s?){0,2}$""",
    re.VERBOSE,
)
# `최고액을 1억 원으로 정한`, and the digits of `보증금 삼억 원(300,000,000원)`.
_SET_AT = re.compile(r"\)?(?:\([^()]*\))?으?로\s(?!올|내|낮|[증감]액|인[상하]|변경|바[꾸꿔])")
_IN_WORDS = re.compile(r"(?<![가-힣])(?:일?금\s?)?[일이삼사오육칠팔구십백천만억\s]{2,30}원정?\s?\($")
_NAME_AFTER = re.compile(
    r"(?:의|\s상당의|짜리|자)?\s(?P<noun>[가-힣]{2,12}?)(?:들?(?:[은는이가을를의과와도에]|에서|에게|으?로)?)(?:[\s,.]|$)"
)
_NO_NOUN = re.compile(
    r"""(?:[을를에의와며면서는른된될할던게]|[하이되있없]고|[으하이]나|하여|[하정대관위의더합]한|부터|까지|므로|지만|보다|[받남많않]은|[이하]다)$
    | ^(?:따라|그러|그런|그리|또한|한편|결국|다만|모두|합계|각각|이미|다시|현재
        |우선|먼저|적어도|최소|최대|나머지|추가|별도|일금|그중|매월|매년)""",
    re.VERBOSE,
)
_OF_AN_AUTHORITY = re.compile(
    r"\s?(?:선고(?![되돼됐된됨하했한받를가일])|자\s?\d{2,4}[가-힣]|(?:법률|대통령령|[가-힣]{1,8}[부리]령|조례)\s?제)"
)
_CIRCLED = re.compile(r"[①-⑳]")
_ASSIGNED = re.compile(r"(?<![A-Za-z])([A-Z])\)?\s?[=:]\s?$")


@dataclass(frozen=True, eq=False)
class PlacedFigure:
    paragraph: ParagraphScan
    figure: Figure
    cell_names: tuple[str, str] | None = None
    """In a table, the names of its row and column."""

    @property
    def span(self) -> Span:
        return self.paragraph.span(self.figure.start, self.figure.end)

    @property
    def quantity(self) -> Quantity:
        assert isinstance(self.figure, Quantity)
        return self.figure

    @property
    def day(self) -> date | None:
        return self.figure.date if isinstance(self.figure, WrittenDate) else None

    @property
    def key(self) -> Hashable:
        """Equal for two ways of writing one value."""
        figure = self.figure
        return figure.key if isinstance(figure, Quantity) else (figure.year, figure.month, figure.day)

    @cached_property
    def sentence(self) -> Sentence:
        return self.paragraph.sentence_at(self.figure.start)

    @cached_property
    def before(self) -> str:
        """The near part of its sentence before it."""
        return self.paragraph.text[max(self.sentence.start, self.figure.start - REACH) : self.figure.start]

    @cached_property
    def after(self) -> str:
        """The near part of its sentence after it, less a weekday."""
        text, end = self.paragraph.text, self.figure.end
        weekday = _WEEKDAY.match(text, end)
        return text[weekday.end() if weekday else end : min(self.sentence.end, end + REACH)]

    @property
    def quoted(self) -> bool:
        return self.paragraph.paragraph.quoted or around(self.paragraph.quotations, self.figure.start) is not None

    @cached_property
    def _name(self) -> re.Match[str] | None:
        name = _NAME.search(_IN_WORDS.sub("", self.before[-70:])[-40:])
        if name is None or _NO_NOUN.search(name["noun"]) or (name["object"] and not _SET_AT.match(self.after)):
            return None
        # In `의뢰인은 380만 원의 급여를`, the word before is only the sentence's subject.
        aged = self.figure.text.endswith("세") and self.after.startswith(" ")
        return None if aged or self.after.startswith("자 ") or (name["copula"] and self._noun_after) else name

    @cached_property
    def noun(self) -> str:
        """What it is the value of: `보증금` in `임대차 보증금은 3억 원` and in `3억 원의 보증금`. Empty if unknown."""
        if self.cell_names:
            return self.cell_names[0]
        return self._name["noun"] if self._name else self._noun_after

    @cached_property
    def _noun_after(self) -> str:
        attributive = self.after.startswith(("의 ", " 상당의", "짜리", "자 ")) or self.figure.text.endswith("세")
        after = (
            _NAME_AFTER.match(self.after.removeprefix("명")) if attributive or self.after.startswith("명의 ") else None
        )
        return after["noun"] if after and not _NO_NOUN.search(after["noun"]) else ""

    @property
    def modifier(self) -> str:
        """The word before its noun."""
        return (self._name and self._name["modifier"]) or ""

    def words_to(self, other: "PlacedFigure") -> str:
        """What stands between it and a later figure of its paragraph, less a weekday. A long gap is cut short."""
        end = min(other.figure.start, self.figure.end + 2 * REACH)
        return _WEEKDAY.sub("", self.paragraph.text[self.figure.end : end], count=1)


class FigureIndex:
    def __init__(self, scan: DocumentScan) -> None:
        self.scan = scan
        self.tables: list[tuple[Grid, NumberTable]] = [
            (grid, read_numbers(grid, scan)) for grid in scan.document.tables
        ]
        self.grids = {grid.number: grid for grid in scan.document.tables}
        cells = {
            cell.span: PlacedFigure(scan[cell.span.paragraph], cell.quantity, _cell_names(table, row, column))
            for _, table in self.tables
            for row, column, cell in table
        }
        self.by_paragraph: list[list[PlacedFigure]] = [
            [cells.get(each.span, each) for each in _placed(paragraph)] for paragraph in scan
        ]

    def __iter__(self) -> Iterator[PlacedFigure]:
        return (each for figures in self.by_paragraph for each in figures)

    @cached_property
    def amounts(self) -> list[PlacedFigure]:
        return [each for each in self if is_kind(each, QuantityKind.AMOUNT)]

    @cached_property
    def dates(self) -> list[PlacedFigure]:
        """The whole dates, less those of decisions and statutes."""
        return [each for each in self if each.day and not _OF_AN_AUTHORITY.match(each.after)]

    @cached_property
    def counts(self) -> Counter[Hashable]:
        """In how many sentences each value stands."""
        return Counter(key for key, _ in {(each.key, each.sentence.number) for each in self})

    @cached_property
    def by_sentence(self) -> dict[int, list[PlacedFigure]]:
        sentences = defaultdict(list)
        for each in self:
            sentences[each.sentence.number].append(each)
        return dict(sentences)

    def dates_near(self, paragraph: int, placed: PlacedFigure) -> list[PlacedFigure]:
        """The last few dates of a paragraph; in the figure's own paragraph, up to the end of its sentence."""
        figures = self.by_paragraph[paragraph]
        end = len(figures)
        if paragraph == placed.paragraph.index:
            end = bisect_left(figures, placed.sentence.end, key=lambda each: each.figure.start)
            end = min(end, bisect_left(figures, placed.figure.start, key=lambda each: each.figure.start) + _NEAR)
        return [
            each
            for each in figures[max(0, end - 2 * _NEAR) : end]
            if each.day and not _OF_AN_AUTHORITY.match(each.after)
        ]

    def named(self, words: str) -> Quantity | None:
        """The one value that the opinion gives to a term of a formula: `기본급`, `월 통상임금`, `①`, `A`."""
        last = words.split()[-2:]
        if len(last) == 2 and not re.fullmatch(r"위|본건|사건|따라서|즉|.+[은는]", last[0]):
            return self._terms.get("".join(last))
        return self._terms.get(last[-1]) if last else None

    @cached_property
    def _terms(self) -> dict[str, Quantity | None]:
        terms: dict[str, Quantity | None] = {}
        for each in self:
            if is_kind(each, QuantityKind.AMOUNT, QuantityKind.RATE):
                for term in _terms_of(each):
                    known = terms.setdefault(term, each.quantity)
                    terms[term] = known if known and known.key == each.key else None
        return terms


def is_kind(placed: PlacedFigure, *kinds: QuantityKind) -> bool:
    return isinstance(placed.figure, Quantity) and placed.figure.kind in kinds


def _terms_of(placed: PlacedFigure) -> set[str]:
    if re.search(r"[-+×÷][^=]*=\s?$", placed.before[-30:]):
        return set()  # The result of a formula is not the value of its last term.
    terms = {placed.noun, placed.modifier + placed.noun}
    if assigned := _ASSIGNED.search(placed.before):
        terms.add(assigned[1])
    if marked := re.match(r"\(([A-Z①-⑳])\)", placed.after):
        terms.add(marked[1])
    elif (circled := _CIRCLED.findall(placed.before[-30:])) and "=" not in placed.before[-30:]:
        terms.add(circled[-1])
    return terms - {""}


def _cell_names(table: NumberTable, row: int, column: int) -> tuple[str, str]:
    label, header = (re.sub(r"\([^()]*\)", "", name) for name in (table.labels[row], table.headers[column]))
    return label.partition("|")[0], header.rpartition("|")[2]


def _placed(paragraph: ParagraphScan) -> Sequence[PlacedFigure]:
    """A date with no year takes the one that puts it nearest to the date before it."""
    placed = []
    last: date | None = None
    for figure in paragraph.figures:
        if isinstance(figure, WrittenDate):
            if last and figure.year is None and (figure.month, figure.day) != (2, 29):
                figure = replace(
                    figure, year=last.year + (figure.month < last.month - 6) - (figure.month > last.month + 9)
                )
            if not _OF_AN_AUTHORITY.match(paragraph.text, figure.end):
                last = figure.date or last
        placed.append(PlacedFigure(paragraph, figure))
    return placed


def has_own_year(placed: PlacedFigure) -> bool:
    return bool(re.search(r"\d{4}|['‘’`]\d\d|같은|그\s?[해달]", placed.figure.text))
