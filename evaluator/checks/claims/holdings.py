"""Cuts a decision into passages, and tells the court's own holding from the views that it only reports."""

import re
from collections.abc import Iterator
from dataclasses import replace

from evaluator.checks.claims.clauses import windows
from evaluator.checks.claims.model import AuthorityPassage, Voice
from evaluator.checks.mentions.model import verbose

_LONGEST = 420
_SHORTEST = 20
_PREFERENCE = {"판시사항": 0.7, "판결요지": 1.0, "결정요지": 1.0, "이유": 0.85}

_SECTION = re.compile(r"^【(판시사항|판결요지|결정요지|참조조문|참조판례|판례내용|전문)】$", re.MULTILINE)
_ORDER = re.compile(r"【\s*주\s*문\s*】")
_REASONS = re.compile(r"【\s*이\s*유\s*】")
_POINT = re.compile(r"(?:^|(?<=\s))(\[\d{1,2}\])|^\s*([가나다라마바사아자차]\.|\d\.)(?= )", re.MULTILINE)
_SENTENCE_END = re.compile(r"(?<=[다)]\.)\s+(?![’”'\"])")
_AUTHORITIES = re.compile(r"\s?\((?:대법원|당원|헌법재판소|위 |구 |\d{4}\.)(?:[^()]|\([^()]*\))*\)")

_SEPARATE = r"(?:반대|별개|소수|보충)\s*의견"
_OPINION_TAG = re.compile(rf"[\[(<〈](?:[^\[\]()\n]{{0,200}}(?P<separate>{_SEPARATE})\s*\d?|다수\s*의견)[\])>〉]")
_OPENS_A_SEPARATE_OPINION = verbose(
    rf""".{{0,80}}?(?:대법원장|대법관|대법원\ ?판사|재판관)\ .{{0,240}}{_SEPARATE}
    (?:\s*\d?\s*$ | [은는]\ (?:다음|아래) | 이다)"""
)
_ANNOUNCES_A_SEPARATE_OPINION = re.compile(rf"주문과 같이 (?:판결|결정)한다.{{0,300}}{_SEPARATE}")
_HEADING = re.compile(r"(?:(?P<a>\d{1,2}\.)|(?P<b>[가-하]\.)|(?P<c>\(?\d{1,2}\))|(?P<d>\(?[가-하]\)))\s")
_LONGEST_HEADING = 45
_PARTY = r"(?:원고|피고인?|청구인|신청인|상고인|항소인|검사|변호인|참가인|당사자)들?"
_HEADS_AN_ARGUMENT = verbose(r"(?:주장|(?:상고|항소)\ ?이유의?\ 요지)(?:의?\ ?요지|\ 내용)?\s*$")
_HEADS_THE_LOWER_COURT = verbose(r"(?:원심|제1심)(?:판결|법원)?의?\ ?(?:판단|요지)(?:의?\ ?요지)?\s*$")
_ARGUES = verbose(
    rf"""(?:상고이유|논지|소론|주장)의?\ ?(?:요지|요점)[는은]
    | {_PARTY}(?:\ ?\S{{1,8}})?[은는],?\ .*(?:주장|항변)(?:한다|하였다|하고\ 있|하므로\ 살피건대)"""
)
_LOWER_COURT_SPEAKS = verbose(r"(?:원심|제1심)(?:판결|법원|결정)?(?:[은는]|(?P<judged>이)),?\ ")
_APPROVES = verbose(
    r"정당하|옳[다고은]|수긍(?:이\ 가|할\ 수\ 있|된다|되고)|(?:위법|잘못)[이은]\ (?:없|있다고\ 할\ 수\ 없)"
)
_REJECTS = verbose(r"(?:위법|잘못)[이을]\ (?:있[다으고]|저지|범하)|오해하|수긍(?:하기\ 어렵|할\ 수\ 없)")
_COURT_RESUMES = verbose(r"(?:\S{1,3}[.)]\ )?(?:그러나|살피건대|그런데|하지만)")
_OF_ITS_OWN_CASE = re.compile("원고|피고|원심|이 사건|소외")
_OVERRULES = verbose(r"(?:변경|폐기)(?:하기로\ 한다|한다)")


def decision_passages(text: str) -> list[AuthorityPassage]:
    """The passages of `Decision.text`: each point of the headnote, then the reasons sentence by sentence."""
    parts = _SECTION.split(text)
    sections = dict(zip(parts[1::2], parts[2::2], strict=True)) or {"판례내용": text}
    passages: list[AuthorityPassage] = []
    for name, body in sections.items():
        if name in _PREFERENCE:
            passages += _headnote(name, body)
        elif name in ("판례내용", "전문"):
            passages += _reasons(body)
    return passages


def _headnote(name: str, text: str) -> Iterator[AuthorityPassage]:
    marks = list(_POINT.finditer(text))
    marks = [mark for mark in marks if mark[1]] or marks
    starts = [(0, ""), *((mark.end(), mark[1] or mark[2]) for mark in marks)]
    ends = [*(mark.start() for mark in marks), len(text)]
    voice = Voice.AUTHORITY
    for (start, number), end in zip(starts, ends, strict=True):
        # A separate opinion has its own 가. and 나., but a new [2] returns to the court.
        voice = Voice.AUTHORITY if number.startswith("[") else voice
        label, position = f"{name} {number}".strip(), start
        for tag in (*_OPINION_TAG.finditer(text, start, end), None):
            for line in text[position : tag.start() if tag else end].splitlines():
                for sentence in _sentences(line):
                    yield from _cut(AuthorityPassage(label, sentence, voice=voice, preference=_PREFERENCE[name]))
            if tag:
                voice, position = Voice.SEPARATE_OPINION if tag["separate"] else Voice.AUTHORITY, tag.end()


def _reasons(text: str) -> Iterator[AuthorityPassage]:
    order, reasons = _ORDER.search(text), _REASONS.search(text)
    start = reasons.end() if reasons else 0
    quashed = order is not None and re.search("파기|취소|변경", text[order.end() : start]) is not None
    section, level, separate = Voice.AUTHORITY, "", False
    for line in filter(None, map(str.strip, text[start:].splitlines())):
        separate = separate or _OPENS_A_SEPARATE_OPINION.match(line) is not None
        heading = _HEADING.match(line)
        if (heading and str(heading.lastgroup) <= level) or (_COURT_RESUMES.match(line) and section is not Voice.PARTY):
            section, level = Voice.AUTHORITY, ""
        if heading and len(line) <= _LONGEST_HEADING and not line.endswith("다."):
            if (headed := _headed(line, quashed)) is not Voice.AUTHORITY:
                section, level = headed, str(heading.lastgroup)
            continue
        voice = section
        for sentence in _sentences(line[heading.end() :] if heading else line):
            voice = Voice.SEPARATE_OPINION if separate else _speaker(sentence, voice, section, quashed)
            preference = _PREFERENCE["이유"] - 0.15 * bool(_OF_ITS_OWN_CASE.search(sentence))
            yield from _cut(AuthorityPassage("이유", sentence, voice=voice, preference=preference))
        separate = separate or _ANNOUNCES_A_SEPARATE_OPINION.search(line) is not None


def _headed(heading: str, quashed: bool) -> Voice:
    if _HEADS_AN_ARGUMENT.search(heading):
        return Voice.PARTY
    return Voice.LOWER_COURT if quashed and _HEADS_THE_LOWER_COURT.search(heading) else Voice.AUTHORITY


def _speaker(sentence: str, before: Voice, section: Voice, quashed: bool) -> Voice:
    """A lower court's view runs on to the end of its paragraph, unless the court takes up again."""
    if _ARGUES.search(sentence):
        return Voice.PARTY
    if quashed and _LOWER_COURT_SPEAKS.search(sentence[:80]) and "확정한" not in sentence[:40]:
        approved = _APPROVES.search(sentence) and not _REJECTS.search(sentence[-30:])
        return Voice.AUTHORITY if approved else Voice.LOWER_COURT
    return before if before is Voice.LOWER_COURT and not _COURT_RESUMES.match(sentence) else section


def _sentences(line: str) -> list[str]:
    """Less the lists of authorities in brackets, whose dates would end sentences and whose words say nothing.

    A sentence that overrules earlier decisions restates their view, and is left out too.
    """
    sentences = _SENTENCE_END.split(_AUTHORITIES.sub("", " ".join(line.split())))
    return [sentence for sentence in sentences if len(sentence) >= _SHORTEST and not _OVERRULES.search(sentence[-20:])]


def _cut(passage: AuthorityPassage) -> list[AuthorityPassage]:
    if len(passage.text) <= _LONGEST:
        return [passage]
    return [replace(passage, text=passage.text[start:end].strip()) for start, end in windows(passage.text, _LONGEST)]
