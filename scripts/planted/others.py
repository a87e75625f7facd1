"""Faults in citations of decisions, and in figures."""

import csv
import gzip
import re
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path
from random import Random

from evaluator.checks.findings import Code
from evaluator.law.source import LawSource
from planted.material import AS_OF, DAY, Pair
from planted.statutes import misquote, requote

CITING = (
    "같은 취지의 판례가 있다({court} {y}. {m}. {d}. 선고 {number} 판결 참조).",
    "{court} {y}.{m}.{d}. 선고 {number} 판결도 같은 입장입니다.",
    "이는 확립된 법리이다({court} {y}. {m:02}. {d:02}. 선고 {number} 판결 등).",
    "{court} {y}년 {m}월 {d}일 선고 {number} 판결에 따르면 청구는 가능하다.",
)
QUOTING = (
    "{cite}은 “{words}”고 판시하였다.",
    "대법원은 “{words}.”라고 판시하고 있습니다({cite}).",
    '판례는 "{words}"고 한다({cite} 참조).',
    "“{words}.”({cite})",
)
SUMS = (
    "손해는 대체 구매비 {a} + 운송비 {b} = {total}이다.",
    "미지급 임금 {a}과 퇴직금 {b}의 합계 {total}을 청구할 수 있습니다.",
    "청구액은 {total}(= {a} + {b})이다.",
    "치료비 {a}, 위자료 {b}, 합계 {total}을 배상하여야 한다.",
)
DAY_COUNTS = (
    "지체 기간은 {first}부터 {last}까지 {days}일이다.",
    "{first}부터 {last}까지 {days}일간 인도가 늦어졌습니다.",
)
_SEED_OF_FACTS = "매매대금은 {amount}이고, 약정 인도일은 {day}이다."
_AGAINST_FACTS = ("매매대금 {amount}의 지급을 구할 수 있다.", "약정 인도일인 {day}까지 물품이 인도되지 않았다.")


class Planter:
    def __init__(self, source: LawSource, data: Path, chance: Random) -> None:
        self._source, self._chance = source, chance
        with gzip.open(data / "law" / "case-index.tsv.gz", "rt", encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        counts = Counter(row["사건번호"] for row in rows)
        self._cases = [
            (row["사건번호"], date.fromisoformat(row["선고일자"]))
            for row in rows
            if row["법원명"] == "대법원"
            and counts[row["사건번호"]] == 1
            and re.fullmatch(r"(?:[7-9]\d|20\d\d)[다도두누므후]\d+", row["사건번호"])
            and "1970" < row["선고일자"] < str(AS_OF)
        ]
        chance.shuffle(self._cases)

    def kinds(self) -> dict[str, Callable[[], Iterator[Pair]]]:
        return {
            "QUOTE_MISMATCH, decision": self._misquoted,
            "CASE_DATE_MISMATCH": lambda: self._redated(Code.CASE_DATE_MISMATCH),
            "CASE_IMPOSSIBLE": lambda: self._redated(Code.CASE_IMPOSSIBLE),
            "AFTER_REFERENCE_DATE": lambda: self._redated(Code.AFTER_REFERENCE_DATE),
            "UNVERIFIED": lambda: self._redated(Code.UNVERIFIED),
            "CASE_OVERRULED": self._overruled,
            "FIGURE_MISMATCH": self._figures,
        }

    def _good_law(self) -> Iterator[tuple[str, date]]:
        return (case for case in self._cases if not any(each.overruled for each in self._source.decisions(case[0])))

    def _redated(self, code: Code) -> Iterator[Pair]:
        chance = self._chance
        for (number, day), _ in zip(self._good_law(), range(2000), strict=False):
            frame = chance.choice(CITING)
            clean = _cite(frame, number, day)
            if code is Code.CASE_DATE_MISMATCH:
                yield Pair(code, _cite(frame, number, min(day + chance.choice((1, 10, 31, 365)) * DAY, AS_OF)), clean)
            elif code is Code.CASE_IMPOSSIBLE:
                year = chance.choice((day.year + chance.randint(1, 6), date.today().year + 2))
                yield Pair(
                    code, _cite(frame, re.sub(r"^\d+", str(year if year > 1999 else year % 100), number), day), clean
                )
            elif code is Code.UNVERIFIED:
                yield Pair(
                    code, _cite(frame, re.sub(r"\d+$", str(chance.randint(700_000, 999_999)), number), day), clean
                )
            else:
                yield Pair(code, clean, clean, day - chance.randint(1, 900) * DAY, day)

    def _overruled(self) -> Iterator[Pair]:
        marked = (case for case in self._cases if any(each.overruled for each in self._source.decisions(case[0])))
        for case, good in zip(marked, self._good_law(), strict=False):
            frame = self._chance.choice(CITING)
            yield Pair(Code.CASE_OVERRULED, _cite(frame, *case), _cite(frame, *good))

    def _misquoted(self) -> Iterator[Pair]:
        chance = self._chance
        for number, day in self._good_law():
            text = "".join(decision.text for decision in self._source.decisions(number))
            sentences = re.findall(r"(?<=다\. )[가-힣][가-힣, ]{30,300}다(?=\.)", " ".join(text.split()))
            for sentence in chance.sample(sentences, min(3, len(sentences))):
                wrong = misquote(sentence, chance.choice(sentences), chance)
                if wrong and re.sub(r"\W", "", wrong) not in re.sub(r"\W", "", text):
                    frame, cite = (
                        chance.choice(QUOTING),
                        _cite("{court} {y}. {m}. {d}. 선고 {number} 판결", number, day),
                    )
                    faulty, clean = (frame.format(cite=cite, words=each) for each in (wrong, requote(sentence, chance)))
                    yield Pair(Code.QUOTE_MISMATCH, faulty, clean)

    def _figures(self) -> Iterator[Pair]:
        chance = self._chance
        for _ in range(400):
            a, b, slip = (chance.randint(1, 9000) * 10_000 for _ in range(3))
            won = chance.choice((_in_digits, _in_units))
            frame = chance.choice(SUMS)
            yield _wrong(*(frame.format(a=won(a), b=won(b), total=won(a + b + error)) for error in (slip, 0)))
            first, days = AS_OF - chance.randint(400, 2000) * DAY, chance.randint(5, 300)
            frame, span = (
                chance.choice(DAY_COUNTS),
                {"first": _dotted(first), "last": _dotted(first + (days - 1) * DAY)},
            )
            yield _wrong(*(frame.format(**span, days=days + error) for error in (chance.choice((-3, 2, 10, 30)), 0)))
            frame = chance.choice(_AGAINST_FACTS)
            facts = (_SEED_OF_FACTS.format(amount=won(a), day=first),)
            texts = (frame.format(amount=won(a + n * slip), day=_dotted(first + n * days * DAY)) for n in (1, 0))
            yield _wrong(*texts)._replace(facts=facts)


def _wrong(faulty: str, clean: str) -> Pair:
    return Pair(Code.FIGURE_MISMATCH, faulty, clean)


def _cite(frame: str, number: str, day: date) -> str:
    return frame.format(court="대법원", number=number, y=day.year, m=day.month, d=day.day)


def _dotted(day: date) -> str:
    return f"{day.year}. {day.month}. {day.day}."


def _in_digits(amount: int) -> str:
    return f"{amount:,}원"


def _in_units(amount: int) -> str:
    hundred_millions, ten_thousands = divmod(amount // 10_000, 10_000)
    units = (hundred_millions and f"{hundred_millions}억", ten_thousands and f"{ten_thousands:,}만")
    return f"{' '.join(unit for unit in units if unit)} 원"
