"""What an act's 부칙 says: when each provision starts (시행일), and which cases it applies to (적용례)."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from evaluator.core.periods import last_day_of
from evaluator.law.library.ranges import Address, Range, referenced
from evaluator.law.library.records import calendar_day
from evaluator.law.model import CIRCLED

# How long a provision stays in doubt when its date is left to a decree, or cannot be read.
DOUBT = timedelta(days=3 * 365)


class Window(NamedTuple):
    """A change took effect on one of these days. They are the same day where the library is sure."""

    first: date
    last: date


def spanning(days: Iterable[date]) -> Window:
    ordered = sorted(days)
    return Window(ordered[0], ordered[-1])


ANYWHERE = Range((), (), partial=True)


class Rule(NamedTuple):
    """One exception to an act's main date."""

    ranges: list[Range]
    days: list[date]


@dataclass(frozen=True)
class Schedule:
    main: Window
    rules: tuple[Rule, ...] = ()
    waits: bool = False
    """Its changes to text that is not yet in force start when that text does."""
    clause: str = ""
    """The words that all this was read from."""

    def window(self, address: Address) -> Window:
        if not self.rules:
            return self.main
        named = [(rule, part) for rule in self.rules for part in rule.ranges if part.holds(address)]
        days = [day for rule, _ in named for day in rule.days]
        return spanning(days if any(not part.partial for _, part in named) else (*days, *self.main))


_CLAUSE_START = re.compile(r"제\d+조(?:의\d+)? ?(?:\(|생략|내지|부터|및|이 |본)")
_TITLE = re.compile(rf"(?:제\d+조(?:의\d+)?|[{CIRCLED}]) ?\(([^()]*)\) ?")
_TITLED_START = re.compile(r"시행\s?(?:기?일|시기)|施行期?日")
_TITLED_APPLICATION = re.compile(r"적용(?:례|범위|상|$)|경과|특례|소급|효력|유효|經過|適用")
_OF_ANOTHER_LAW = re.compile(r"부\s*칙\s*\(")
_SEGMENT_END = re.compile(r"(?:(?<=시행하[고며되])|(?<=시행한다))[.,]?\s*|\n")
_LIST_ITEM = re.compile(r"\s*(?:\d+|[가-힣])\.\s*")
_SUBJECT = re.compile(r"제\d|법률\s?제|대통령령\s?제|부칙|별표|별지|다음\s?각")
_DIVISION = re.compile(r"제\d+[편장절관](?:의\d+)?(?![제(의\d])")
_BESIDE_THE_BODY = re.compile("부칙|별표|별지")
_DAY = re.compile(
    r"""(?P<year>\d{4}) \s?년\s? (?P<month>\d\d?) \s?월\s? (?P<day>\d\d?) \s?일
      | 공포 (?:\s?[한된]\s?날|일)? \s? (?:후|로?부터) \s? (?=\d)
        (?:(?P<years>\d\d?)년\s?)? (?:(?P<months>\d\d?)개?월\s?)? (?:(?P<days>\d{1,3})일\s?)?
        (?P<bound> [을를]\s?(?:넘지|초과하지) | 이?내 | 의\s?범위 )?
      | 공포 (?:\s?[한된]\s?날|일)
      | (?P<unknown> 정하는\s?날 | 시행일로?부터 | 발효 | 효력을\s?발생하는 )""",
    re.VERBOSE,
)
_STAGGERED = re.compile(r"(\d{4})(\d\d)(\d\d):(.*?)(?=\d{8}:|$)")


def read_schedule(addendum: str, promulgated: date, effective: date | None, staggered: str = "") -> Schedule:
    """`effective` is the date on the act's own file, where the library has that file."""
    clause = _commencement_clause(addendum)
    main, rules = _read_rules(clause, promulgated)
    if _OF_ANOTHER_LAW.match(addendum):
        # The act amended this law in passing, so the articles that its 부칙 names are another law's.
        if effective is None and "다만" in clause:
            main += [day for rule in rules for day in rule.days]
        main, rules = ([effective] if effective else main), []
    for *parts, provisions in _STAGGERED.findall(staggered):
        if (day := calendar_day(parts)) and (ranges := referenced(provisions)):
            rules.append(Rule(ranges, [day]))
    if effective is not None and not (main and any(effective in rule.days for rule in rules)):
        # The file's date is the main one, unless it is that of an exception, or the date depends on who is asking.
        main = [effective, *main] if len(set(main)) > 1 and not _is_left_open(clause) else [effective]
    window = spanning(main or (promulgated, promulgated + DOUBT))
    return Schedule(window, tuple(rules), waits="시행일이 도래하지" in clause, clause=clause)


def applications(addendum: str) -> list[tuple[str, list[Range]]]:
    """Each 적용례 or 경과조치, with the articles that it names."""
    if _OF_ANOTHER_LAW.match(addendum):
        return []
    return [
        (clause, [Range(part.first[:1], part.last[:1]) for part in referenced(clause[title.end() :])])
        for clause in _clauses(addendum)
        if (title := _TITLE.match(clause)) and _TITLED_APPLICATION.search(title[1]) and "다른 법" not in title[1]
    ]


def clauses_titled(addendum: str, word: re.Pattern[str]) -> list[str]:
    return [clause for clause in _clauses(addendum) if (title := _TITLE.match(clause)) and word.search(title[1])]


def _clauses(addendum: str) -> list[str]:
    """A 부칙 is divided into articles or, where it has none, into paragraphs."""
    lines = addendum.split("\n")[1:]
    by_article = bool(lines and _CLAUSE_START.match(lines[0]))
    clauses: list[list[str]] = []
    for line in lines:
        if not clauses or (_CLAUSE_START.match(line) if by_article else line[:1] in CIRCLED):
            clauses.append([])
        clauses[-1].append(line)
    return ["\n".join(clause) for clause in clauses]


def _commencement_clause(addendum: str) -> str:
    clauses = _clauses(addendum)
    for clause in clauses:
        if (title := _TITLE.match(clause)) and _TITLED_START.search(title[1]):
            return clause[title.end() :]
    return clauses[0] if clauses and "시행한다" in clauses[0] and not _TITLE.match(clauses[0]) else ""


def _read_rules(clause: str, promulgated: date) -> tuple[list[date], list[Rule]]:
    """The main date and its exceptions. A listed item with no subject of its own adds its date to the rule above."""
    main = current = Rule([], [])
    rules = []
    inherited: list[date] = []
    for segment in filter(None, _SEGMENT_END.split(clause)):
        item = _LIST_ITEM.match(segment)
        days = list(_days(segment, promulgated))
        if (item and not _SUBJECT.match(segment, item.end())) or (current is main and not main.days):
            current.days.extend(days)
            continue
        subject = _DAY.split(segment)[0]
        current = Rule(referenced(subject), days or (list(inherited) if item else []))
        if "다음 각" in subject and not current.ranges:
            inherited = days
        elif item or "시행하" in segment or "시행한다" in segment:
            if _DIVISION.search(subject) or not (current.ranges or _BESIDE_THE_BODY.search(subject)):
                current.ranges.append(ANYWHERE)
            rules.append(current)
    for rule in rules:
        if not rule.days and ANYWHERE not in rule.ranges:
            rule.days.extend((promulgated, promulgated + DOUBT))
    return main.days, [rule for rule in rules if rule.days]


def _is_left_open(clause: str) -> bool:
    """Whether a decree sets the main date, which the file's own date then gives."""
    return "정하는 날" in _SEGMENT_END.split(clause)[0]


def _days(text: str, promulgated: date) -> Iterator[date]:
    bounded = False
    for match in _DAY.finditer(text):
        if match["year"]:
            yield from filter(None, [calendar_day(match.group("year", "month", "day"))])
        elif match["unknown"]:
            yield from () if bounded else (promulgated, promulgated + DOUBT)
        else:
            years, months, days = (int(match[part] or 0) for part in ("years", "months", "days"))
            yield _after(promulgated, 12 * years + months, days)
            if bounded := bool(match["bound"]):
                yield promulgated


def _after(promulgated: date, months: int, days: int) -> date:
    """`공포 후 N개월이 경과한 날`: the day of promulgation is not counted (민법 제157조, 제160조)."""
    if not months and not days:
        return promulgated
    return last_day_of(promulgated + timedelta(days=1), months, days) + timedelta(days=1)
