"""Which dates an opinion gives to an event that it names elsewhere, such as 송달일 or `해고가 있었던 날`."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from datetime import date
from functools import cached_property

from evaluator.checks.figures.model import WrittenDate
from evaluator.checks.proofreading.figure_index import FigureIndex, PlacedFigure

_RECEIPT = "송달|수령|도달|도착|접수|받[았은아으고는]|교부|통지|통보|고지"
EVENTS = (
    # How an event is named, and how its date may be told.
    (r"(?:^|\s)안$|알게|알았|인지|아신", rf"알[았게고]|아[셨신]|(?<!\S)안\s|인지|확인|발견|{_RECEIPT}"),
    (r"송달|수령|도달|받은|고지|통[지보]", _RECEIPT),
    (r"발송|보낸", r"발송|보[내냈낸]"),
    (r"해고", r"해고|면직|해임"),
    (r"퇴[직사]|사직", r"퇴[직사]|사직|마지막\s근"),
    (r"입사", r"입사|채용"),
    (r"사망|상속|돌아가", r"사망|돌아가[셨신]|별세|상속.{0,2}개시|숨[졌진]"),
    (r"결의|총회", r"결의|총회|가결|의결"),
    (r"사고|불법행위", r"사고|불법행위|충돌|추락|다[쳤친]|화재"),
    (r"체결|계약", r"체결|계약(?:일|을|하)|맺"),
    (r"인도", r"인도|넘겨|납품|입주"),
    (r"만[료기]|종료|끝[나난]", r"만[료기]|종료|끝[나난났]|^까지"),
    (r"변제기|지급기|이행기", r"변제기|지급기|이행기|갚기로|변제하기로|지급하기로"),
)
_TOO_VAGUE = re.compile(r"발생|사유|기산|해당|경과|다음|가능|있은|있었|시작|개시|성립|완료|기준|^(?:[그이위]|같은)$")
_LAST_NOUN = re.compile(r"([가-힣]{2})(?:[하되된한]\w*|[이가을를]\s[가-힣]{1,3})?$")
_CLAUSE_END = re.compile(r"(?:[았었였했셨]고|으며|으나|는데|지만),?\s(?!(?:[가-힣]+\s)?(?:같은\s날|그날|당일))")
_NAMED_BEFORE = re.compile(
    r"(?<![가-힣])(?:알게\s)?(?:[가-힣]+(?<![고며나서])\s)?[가-힣]*(?:[일날기한][은는이인]?|[은는한된신난])\s?[:：(]?\s?$"
)


class EventDates:
    def __init__(self, index: FigureIndex) -> None:
        self._index = index
        self._found: dict[str, list[PlacedFigure]] = {}

    def dates_of(self, event: str) -> Sequence[PlacedFigure]:
        """The dates that may be the event's, in calendar order. `event` is as in `판결서가 송달된` 날."""
        told = telling_of(event)
        if told is None:
            return ()
        if told not in self._found:
            pattern = re.compile(told, re.MULTILINE)
            dates = [placed for placed, words in self._told.items() if pattern.search(words)]
            self._found[told] = sorted(dates, key=day_of)
        return self._found[told]

    @cached_property
    def all(self) -> Sequence[PlacedFigure]:
        return sorted(self._index.dates, key=day_of)

    @cached_property
    def _told(self) -> dict[PlacedFigure, str]:
        return {placed: self.words_of(placed) for placed in self._index.dates}

    def words_of(self, placed: PlacedFigure) -> str:
        """What is said to happen on a date: its name before it, and its clause after it; in a table, its row."""
        paragraph = placed.paragraph
        if (cell := paragraph.paragraph.cell) and len(paragraph.text) < len(placed.figure.text) + 8:
            return "\n".join(cell_neighbours(self._index, cell))
        later = paragraph.figures_in(placed.figure.end, placed.figure.end + len(placed.after))
        following = next((each for each in later if isinstance(each, WrittenDate)), None)
        after = placed.after[: following.start - placed.figure.end] if following else placed.after
        end = _CLAUSE_END.search(after) or (re.search(",", after) if after.startswith("까지") else None)
        named = _NAMED_BEFORE.search(placed.before[-24:])
        runs_from = after.startswith(("부터", "로부터")) and named
        return f"{named[0] if named else ''}\n{'' if runs_from else after[: end.end() if end else None]}"


def cell_neighbours(index: FigureIndex, cell: tuple[int, int, int]) -> list[str]:
    """The header of a cell's column, then the cells of its row that hold no date."""
    grid = index.grids[cell[0]]
    header = grid.at(max(grid.header_rows, 1), cell[2]) if cell[1] > 1 else None
    row = (grid.at(cell[1], column) for column in range(1, min(grid.columns, 12) + 1))
    return [header.text if header else "", *(each.text for each in row if each and not re.match(r"\d{4}", each.text))]


def telling_of(event: str) -> str | None:
    """A pattern for the words that tell of an event; None where its name says too little."""
    event = event.strip()
    last = " ".join(
        event.split()[-2:] if re.search(r"(?:있[은었]던?|한|된|난|개시|종료|발생)$", event) else event.split()[-1:]
    )
    for named, told in EVENTS:
        if re.search(named, last.replace("알게 ", "알게").split()[-1] if last else ""):
            return told
    noun = _LAST_NOUN.search(last)
    if noun and not _TOO_VAGUE.search(noun[1]) and not re.search(r"[이가을를]\s(?:있|한)", last):
        return noun[1]
    return next((told for named, told in EVENTS[1:] if re.search(named, last)), None) or (
        noun[1] if noun and not _TOO_VAGUE.search(noun[1]) else None
    )


def day_of(placed: PlacedFigure) -> date:
    assert placed.day is not None
    return placed.day


def nearest(dates: Sequence[PlacedFigure], day: date, reach: int = 12) -> Sequence[PlacedFigure]:
    """Those of `dates`, which are in calendar order, that lie next to `day` on either side."""
    at = bisect_left(dates, day, key=day_of)
    return dates[max(0, at - reach) : at + reach]
