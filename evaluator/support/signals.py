"""What code can see between a clause and its premise that a small classifier misses. Each signal is from -1 to 1."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from evaluator.checks.claims.overlap import ClaimTerms
from evaluator.checks.figures.reading import read_quantities
from evaluator.checks.wording.analysis import Phrase
from evaluator.checks.wording.polarity import polarities

_ONLY = re.compile(r"(?<!뿐)(?<!지)(?<!다)만[을이]?(?= )(?! 아니| ?원)|한하여|한해|한정|비로소|오직|\bonly\b")
_ONLY_IN_A_SOURCE = re.compile(rf"{_ONLY.pattern}|않으면|없으면|없이|뿐|한도|(?:어|아|여)야 (?!한다|하)|unless")
_REGARDLESS = re.compile(
    r"관계없이|상관없이|불문|가리지 않|(?<![더이])라도|이라도|더라도|(?<!않)[여어아려]도 |없이도|모두|전부|regardless"
)
_REGARDLESS_IN_A_SOURCE = re.compile(
    rf"{_REGARDLESS.pattern}|관계 없이|불구|에도|만으로|언제든|전원|전액|모든|마찬가지|하여 "
)
_ABSOLUTE = re.compile(r"반드시|당연히|무조건|언제나|항상|예외 없이|아무런|일절|전혀|\balways\b")
_MUST = re.compile(r"야만? (?:한|된)다$")
_MAY = re.compile(r"수[도는]? 있다$|[여어아]도 된다$")
_MODAL_ENDING = re.compile(r" (?:수[도는]? 있|[한된])다$")
_A_STEP = re.compile(r"려면|[내안]에|까지")
_COUNTED = re.compile(r"(?<![제\d])(\d+)(기|회|명|인|배)(?!\d)")
_CONTRAST = re.compile(r"((?:\S+ )?\S+)[이가] (?:아니라|아닌) (\S+(?: \S+)?)")
_COUNTERPARTS = (
    ("임대인", "임차인"),
    ("채권자", "채무자"),
    ("사용자", "근로자"),
    ("도급인", "수급인"),
    ("매도인", "매수인"),
    ("양도인", "양수인"),
    ("사업자", "고객"),
    ("보험자", "보험계약자"),
    ("위임인", "수임인"),
    ("가해자", "피해자"),
    ("보증인", "주채무자"),
    ("주주총회", "이사회"),
    ("원고", "피고"),
    ("검사", "피고인"),
)
_OPPOSED_TERMS = (
    ("선의", "악의"),
    ("도달|도착|받은 (?:날|때)", "발송|발신|보낸 (?:날|때)"),
    ("소급|거슬러|처음부터", "장래|앞으로"),
    ("무효", "취소"),
    ("간주|으?로 본다", "추정"),
    ("중대한 과실|중과실", "가벼운 과실|경과실"),
    ("증액|늘[리린릴려이]|가중", "감액|감경|경감|줄[이인일여]|깎"),
    ("연대|각자.{0,12}전[부액]", "균등|분할|나누어"),
    ("중단", "정지"),
    ("과반수", "전원"),
    ("사전|미리", "사후"),
    ("서면", "구두"),
    ("직권", "주장하여야|항변"),
    ("(?<![가-힣])안 (?:날|때)|알게 된|알았", "있은 날|한 날|의 날|된 날"),
)
_OPPOSED = [(re.compile(one), re.compile(other)) for pair in _OPPOSED_TERMS for one, other in (pair, pair[::-1])]
_ROLE = re.compile(rf"({'|'.join(role for pair in _COUNTERPARTS for role in pair)})(은|는|이|가|에게|에서|의)(?= )")
_OTHER_SIDE = {one: other for pair in _COUNTERPARTS for one, other in (pair, pair[::-1])}


PolarWords = Sequence[tuple[str, bool]]


class ClauseSignals(NamedTuple):
    """A positive value speaks for a contradiction, and a negative one against it."""

    verb: float
    """The premise has the clause's last verb, denied where the clause affirms it or the reverse (1), or alike (-1)."""
    inner: float
    """A word inside the clause is denied where the premise affirms it, or the reverse."""
    must: float
    """The clause makes a duty of what the premise permits, or the reverse."""
    absolute: float
    """The clause says that it is always so, and the premise does not."""
    only: float
    """The clause adds a restriction."""
    regardless: float
    """The clause says that a condition does not matter, and the passage does not."""
    figure: float
    """The passage has another figure of that kind (1), or the same (-1)."""
    contrast: float
    """In `A가 아니라 B`, the passage has A rather than B."""
    opposite: float
    """The clause has one of two opposed legal terms, and the passage only the other: 선의 for 악의."""
    party: float
    """The clause gives one party the place that the premise gives the other."""

    @property
    def rule_out_support(self) -> bool:
        """These are seldom seen in a sound claim, so one that has any is never confirmed."""
        return max(self.must, self.absolute, self.only, self.figure, self.opposite, self.party) > 0


def clause_signals(clause: str, premise: str, passage: str) -> ClauseSignals:
    ours, theirs = polarities(Phrase(clause)), polarities(Phrase(premise))
    return ClauseSignals(
        verb=_verb(ours, theirs),
        inner=_inner(ours, theirs),
        must=_must(clause, premise),
        absolute=float(bool(_ABSOLUTE.search(clause)) and not _ABSOLUTE.search(premise)),
        only=float(bool(_ONLY.search(clause)) and not _ONLY_IN_A_SOURCE.search(premise)),
        regardless=float(bool(_REGARDLESS.search(clause)) and not _REGARDLESS_IN_A_SOURCE.search(premise)),
        figure=_figure(clause, passage),
        contrast=_contrast(clause, premise),
        opposite=_opposite(clause, premise, passage),
        party=_party(clause, premise),
    )


def _verb(ours: PolarWords, theirs: PolarWords) -> float:
    if not ours:
        return 0
    words, denied = ours[-1]
    terms = ClaimTerms(words)
    same_verb = [each for verb, each in theirs[-3:] if terms.fit(verb) >= 0.5]
    return (1 if same_verb[-1] != denied else -1) if same_verb else 0


def _inner(ours: PolarWords, theirs: PolarWords) -> float:
    known = {(words[:2], denied) for words, denied in theirs}
    return float(
        any((words[:2], not denied) in known and (words[:2], denied) not in known for words, denied in ours[:-1])
    )


def _must(clause: str, premise: str) -> float:
    """A right that must be used in time, or a step that must be taken to use it, is still a right."""
    stricter = _MUST.search(clause) and _MAY.search(premise) and not _A_STEP.search(clause)
    shifted = stricter or (_MAY.search(clause) and _MUST.search(premise))
    return float(bool(shifted) and _last_verb(clause) == _last_verb(premise))


def _last_verb(sentence: str) -> str:
    return _MODAL_ENDING.sub("", sentence).rpartition(" ")[2][:2]


def _opposite(clause: str, premise: str, passage: str) -> float:
    swapped = (
        one.search(clause) and not other.search(clause) and other.search(premise) and not one.search(passage)
        for one, other in _OPPOSED
    )
    return float(any(swapped))


def _figure(clause: str, passage: str) -> float:
    ours, theirs = _figures(clause), _figures(passage)
    kinds = {kind for kind, _ in theirs - ours}
    if any(kind in kinds for kind, _ in ours - theirs):
        return 1
    return -1 if ours & theirs else 0


def _figures(text: str) -> set[tuple[str, object]]:
    measured = {(str(each.kind), each.key) for each in read_quantities(text) if each.kind != "number"}
    return {*measured, *((counter, number) for number, counter in _COUNTED.findall(text))}


def _contrast(clause: str, premise: str) -> float:
    found = _CONTRAST.search(clause)
    if found is None:
        return 0
    if own := _CONTRAST.search(premise):
        return ClaimTerms(found[1]).fit(own[2]) - ClaimTerms(found[1]).fit(own[1])
    return ClaimTerms(found[1]).fit(premise) - ClaimTerms(found[2]).fit(premise)


def _party(clause: str, premise: str) -> float:
    ours, theirs = (
        {(role, particle == "에게") for role, particle in _ROLE.findall(text)} for text in (clause, premise)
    )
    return float(any((_OTHER_SIDE[role], indirect) in theirs - ours for role, indirect in ours - theirs))
