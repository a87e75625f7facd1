"""Faults in what an opinion says of a statute. Each generator yields a pair for every place that allows one."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from itertools import pairwise
from random import Random

from evaluator.checks.findings import Code
from evaluator.core.text import squeeze
from evaluator.law.model import Article, article_label
from evaluator.law.source import LawSource
from planted.material import (
    AS_OF,
    CITING,
    DAY,
    PARAPHRASING,
    QUOTING,
    Pair,
    Unit,
    cite,
    paraphrase,
    units,
    with_particle,
    write,
)

Edits = Sequence[tuple[str, str | Callable[[re.Match[str]], str]]]

MODALS = (
    (r"하여야 한다$", "할 수 있다"),
    (r"할 수 있다$", "하여야 한다"),
    (r"로 추정한다$", "로 본다"),
    (r"로 본다$", "로 추정한다"),
)
NEGATIONS = (
    (r"수 있다$", "수 없다"),
    (r"수 없다$", "수 있다"),
    (r"하지 못한다$", "할 수 있다"),
    (r"하지 아니한다$", "한다"),
    (r"(?<=[책효][임력]이 )있다$", "없다"),
    (r"(?<=[책효][임력]이 )없다$", "있다"),
    (r"(?<=소멸|적용|준용|취득|종료|부담)한다$", "하지 아니한다"),
    (r"무효로 한다$", "유효하다"),
)
LAY_WORDS = {
    "채권자": "돈 받을 사람",
    "채무자": "빚진 사람",
    "임대인": "집주인",
    "임차인": "세입자",
    "사용자": "사장님",
    "근로자": "일하는 사람",
    "해고": "자르기",
    "손해배상": "피해 보상",
    "중대한 과실": "큰 실수",
    "소멸시효": "유효 기간",
    "선의": "좋은 뜻",
    "악의": "나쁜 마음",
    "매수인": "사는 사람",
    "매도인": "파는 사람",
    "보험자": "보험 파는 곳",
    "징역": "감옥살이",
}
# No rule or word list was written to catch these. They show how far the rules reach.
UNSEEN_LAY_WORDS = {
    "발기인": "창업 멤버",
    "청산인": "회사를 정리하는 사람",
    "주주총회": "주인들 모임",
    "정관": "회사 규칙",
    "소송비용": "재판에 드는 돈",
    "증인": "본 것을 말하는 이",
    "벌금": "나라에 내는 돈",
    "운임": "배송 요금",
    "항소": "다시 따지기",
    "송달": "우편 보내기",
    "보증금": "맡겨 둔 돈",
    "자본금": "밑천",
}
_NUMBER = re.compile(
    r"(?<![제\d,])(\d{1,3})(?=년|개월|월|주|일|세|퍼센트|시간)|(?<=100분의 )\d+|(?<!\d)\d{1,3}(?=만원)"
)


class Planter:
    def __init__(self, source: LawSource, articles: Sequence[Article], chance: Random) -> None:
        self._source, self._articles, self._chance = source, articles, chance
        self._units = [unit for article in articles for unit in units(article, article.on(AS_OF))]
        self._plain = [unit for unit in self._units if unit.plain and 12 < len(unit.sentences[0]) < 300]

    def kinds(self) -> dict[str, Callable[[], Iterator[Pair]]]:
        return {
            "ARTICLE_NOT_FOUND": self._invented,
            "NOT_IN_FORCE": lambda: self._changed(Code.NOT_IN_FORCE),
            "WRONG_VERSION": lambda: self._changed(Code.WRONG_VERSION),
            "QUOTE_MISMATCH, statute": self._misquoted,
            "TITLE_MISMATCH": self._mistitled,
            "PROVISO_DROPPED": self._unqualified,
            "MODAL_SHIFT": lambda: self._reworded(Code.MODAL_SHIFT, MODALS),
            "TERM_MISMATCH": lambda: self._reworded(Code.TERM_MISMATCH, _lay_edits(LAY_WORDS)),
            "TERM_MISMATCH, unseen words": lambda: self._reworded(Code.TERM_MISMATCH, _lay_edits(UNSEEN_LAY_WORDS)),
            "RULE_MISSTATED, number": self._renumbered,
            "RULE_MISSTATED, negation": lambda: self._reworded(Code.RULE_MISSTATED, NEGATIONS),
            "LAW_CHANGED": lambda: self._changed(Code.LAW_CHANGED),
            "AMENDED_SINCE": lambda: self._changed(Code.AMENDED_SINCE),
            "VERSION_UNCERTAIN": self._too_early,
        }

    def _citing(self, *citations: str) -> list[str]:
        frame = self._chance.choice(CITING)
        return [write(frame, citation) for citation in citations]

    def _invented(self) -> Iterator[Pair]:
        chance = self._chance
        for unit in self._units:
            label, law = article_label(unit.article.number), unit.article.law
            inventions = (
                (f"제{chance.randint(1200, 2500)}조", ""),
                (f"{label.partition('의')[0]}의{chance.randint(31, 40)}", ""),
                (label, f"제{1 + max(max(len(each.body.children), 1) for each in unit.article.wordings)}항"),
                (label, f"제{unit.paragraph or 1}항 제{chance.randint(41, 60)}호"),
            )
            faulty, clean = self._citing(cite(chance, law, *chance.choice(inventions)), unit.cite(chance))
            yield Pair(Code.ARTICLE_NOT_FOUND, faulty, clean)

    def _changed(self, code: Code) -> Iterator[Pair]:
        """From each day on which a paragraph was added, deleted or reworded."""
        for article in self._articles:
            for old, new in pairwise(article.wordings):
                if not (
                    old.sure and new.sure and not new.reprint and old.until and old.until + DAY == new.since <= AS_OF
                ):
                    continue
                before = {unit.paragraph or "1": unit for unit in units(article, old)}
                after = {unit.paragraph or "1": unit for unit in units(article, new)}
                for number in before | after:
                    yield from self._across(code, before.get(number), after.get(number), old.until, new.since)

    def _across(self, code: Code, old: Unit | None, new: Unit | None, eve: date, day: date) -> Iterator[Pair]:
        if old is None or new is None:
            unit, (absent, present) = old or new, (day, eve) if old else (eve, day)
            assert unit is not None
            # A paragraph that only names a law outside the library is no unit, yet it is there.
            left = unit.article.provision_on(absent, unit.paragraph)
            if code is Code.NOT_IN_FORCE and (left is None or left.deleted):
                (text,) = self._citing(unit.cite(self._chance))
                yield Pair(code, text, text, absent, present)
        elif _letters(old.sentences[0]) not in _letters(new.wording.body.full_text):
            citation = (new if new.paragraph else old).cite(self._chance)
            (text,) = self._citing(citation)
            if code is Code.WRONG_VERSION and old.plain and '"' not in old.sentences[0]:
                text = write(self._chance.choice(QUOTING), citation, words=old.sentences[0])
                yield Pair(code, text, text, day, eve)
            elif code is Code.LAW_CHANGED:
                yield Pair(code, text, text, day, event=eve)
            elif code is Code.AMENDED_SINCE and new.wording.until is None:
                yield Pair(code, text, text, eve, day)

    def _too_early(self) -> Iterator[Pair]:
        for unit in self._units:
            law = self._source.law(unit.article.law)
            if law and law.covered_from:
                (text,) = self._citing(unit.cite(self._chance))
                yield Pair(Code.VERSION_UNCERTAIN, text, text, law.covered_from - 400 * DAY, AS_OF)

    def _misquoted(self) -> Iterator[Pair]:
        chance = self._chance
        for unit in self._plain:
            sentence = unit.sentences[0]
            wrong = misquote(sentence, chance.choice(self._plain).sentences[0], chance)
            if wrong and not any(_letters(wrong) in _letters(each.body.full_text) for each in unit.article.wordings):
                frame, citation = chance.choice(QUOTING), unit.cite(chance)
                right = requote(sentence, chance)
                yield Pair(
                    Code.QUOTE_MISMATCH, write(frame, citation, words=wrong), write(frame, citation, words=right)
                )

    def _mistitled(self) -> Iterator[Pair]:
        chance = self._chance
        for index, unit in enumerate(self._units):
            near = self._units[max(0, index - 12) : index + 12]
            other = chance.choice(chance.choice((near, self._units)))
            own, title = unit.wording.title, other.wording.title
            if not (own and title) or other.article.law != unit.article.law or "(" in own + title:
                continue
            if not any(squeeze(title) in squeeze(each.title or "") for each in unit.article.wordings):
                gloss = chance.choice((own, own, squeeze(own), own.split()[-1], f"{own} 관련 규정"))
                faulty, clean = self._citing(unit.cite(chance, title=title), unit.cite(chance, title=gloss))
                yield Pair(Code.TITLE_MISMATCH, faulty, clean)

    def _unqualified(self) -> Iterator[Pair]:
        chance = self._chance
        for unit in self._units:
            if len(unit.sentences) != 2 or unit.provision.children or not re.match("다만|그러나", unit.sentences[1]):
                continue
            rule, proviso = unit.sentences
            if len(re.findall("다만|그러나|불구하고|제외|예외", unit.wording.body.full_text)) > 1:
                continue
            frame, seed = chance.choice((*QUOTING, *PARAPHRASING)), chance.random()
            plain, limited = (
                write(frame, citation, words=rule) if frame in QUOTING else paraphrase(frame, citation, rule, seed)
                for citation in (unit.cite(chance), unit.cite(chance, tail="본문"))
            )
            told = paraphrase("{plain}.", "조", proviso, seed)
            clean = chance.choice((limited, f"{plain} {told}", f"{plain}\n\n## 예외의 검토\n\n{told}"))
            yield Pair(Code.PROVISO_DROPPED, plain, clean)

    def _reworded(self, code: Code, edits: Edits) -> Iterator[Pair]:
        for unit in self._plain:
            sentence = re.sub(r"\([^()]*\)", "", unit.sentences[0])
            if fitting := [edit for edit in edits if re.search(edit[0], sentence)]:
                yield self._paraphrases(code, unit, re.sub(*self._chance.choice(fitting), sentence))

    def _renumbered(self) -> Iterator[Pair]:
        for unit in self._plain:
            sentence = re.sub(r"\([^()]*\)", "", unit.sentences[0])
            if numbers := list(_NUMBER.finditer(sentence)):
                number = self._chance.choice(numbers)
                value = int(number[0])
                wrong = self._chance.choice((value + 1, value + 2, value * 2, value + 5, value // 2 or 3))
                edited = f"{sentence[: number.start()]}{wrong}{sentence[number.end() :]}"
                yield self._paraphrases(Code.RULE_MISSTATED, unit, edited)

    def _paraphrases(self, code: Code, unit: Unit, wrong: str) -> Pair:
        frame, citation, seed = self._chance.choice(PARAPHRASING), unit.cite(self._chance), self._chance.random()
        return Pair(
            code, paraphrase(frame, citation, wrong, seed), paraphrase(frame, citation, unit.sentences[0], seed)
        )


def _lay_edits(words: dict[str, str]) -> Edits:
    def edit(lay: str) -> Callable[[re.Match[str]], str]:
        return lambda match: with_particle(lay, match[1])

    return [(rf"(?<![가-힣]){term}([은는이가을를의에과와])", edit(lay)) for term, lay in words.items()]


def _letters(text: str) -> str:
    return re.sub(r"\([\u3400-\ufaff]*[^가-힣]\)|[\Wㆍ]", "", text)


def misquote(sentence: str, other: str, chance: Random) -> str | None:
    """One word dropped, added, replaced or moved, or one particle or number changed."""
    words = sentence.split()
    if len(words) < 5 or re.search('["“(]', sentence):
        return None
    at = chance.randrange(1, len(words) - 2)
    edits = (
        [words[at + 1]],
        [chance.choice(("반드시", "즉시", "모든", "정당한")), *words[at : at + 2]],
        [chance.choice(re.findall("[가-힣]{2,}", other)), words[at + 1]],
        [words[at + 1], words[at]],
        [
            re.sub(r"\d+", lambda n: str(int(n[0]) + 1), words[at])
            if re.search(r"\d", words[at])
            else words[at][:-1] + "도",
            words[at + 1],
        ],
    )
    return " ".join([*words[:at], *chance.choice(edits), *words[at + 2 :]])


def requote(sentence: str, chance: Random) -> str:
    """A fair quotation: whole, respaced, in part, or with an omission that is marked."""
    words = sentence.split()
    at = chance.randrange(1, len(words) - 2)
    mark = chance.choice(("…", "(중략)", "...", "[…]", "……"))
    forms = (
        words,
        [*words[:at], words[at] + words[at + 1], *words[at + 2 :]],
        words[at:],
        [*words[:at], mark, *words[at + 1 :]],
    )
    return " ".join(chance.choice(forms))
