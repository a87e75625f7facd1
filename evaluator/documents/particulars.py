"""What a bare opinion says of itself: its question, facts and jurisdiction."""

import re
from collections.abc import Iterator, Sequence

from evaluator.core.types import Frozen
from evaluator.documents.markers import Part, field, unmarked
from evaluator.documents.model import Document
from evaluator.documents.parts import OpinionLine, lines_under, opinion_lines
from evaluator.documents.sentences import sentence_spans

_HEAD_LINES = 24
_FLAGS = re.VERBOSE | re.IGNORECASE

_GOVERNING_LAW = re.compile(r"준거법 | 법역 | jurisdiction | governing\ law", _FLAGS)
_KOREA = re.compile(r"대한민국 | 한국 | korea | seoul | ^KR\b", _FLAGS)
_KOREAN_LAW = re.compile(
    r"""
    (?:법|법률|령|규칙|[」』])\ ?제?\ ?\d+\ ?조 | 「[^」]{1,60}(?:법|법률|령)」 | 대법원 | 헌법재판소 | 대한민국
    | korean\ (?:law|civil|commercial|supreme) | (?:laws?|court)\ of\ (?:the\ republic\ of\ )?korea
    """,
    _FLAGS,
)
_ASKING = re.compile(r"(?:질의|문의|요청|의뢰)(?:하셨|하신|하였|하여\ 주|해\ 주) | you\ (?:have\ )?asked", _FLAGS)
_SUBJECT = re.compile(r"제\ ?목 | 건\ ?명 | 안\ ?건 | 사\ ?안 | (?:검토|자문)\ ?(?:대상|주제) | re | subject", _FLAGS)
_SUBJECT_WITHOUT_COLON = re.compile(r"^(제 ?목|건 ?명) (?=[^\s:：])")
_ASKS = re.compile(r"(?:[?？]|(?:나요|가요|까요|니까)\.?)$")
_QUESTION_NUMBER = re.compile(r"^(?:Q|질문|질의) ?\d{0,2}[.):] ?")


class Particulars(Frozen):
    question: str | None = None
    facts: tuple[str, ...] = ()
    """The sentences of its facts section, if it has one."""
    jurisdiction: str | None = None


def particulars(document: Document) -> Particulars:
    lines = opinion_lines(document)
    head = [unmarked(line.text) for line in lines[:_HEAD_LINES]]
    return Particulars(
        question=_question(lines, head), facts=tuple(_facts(lines)), jurisdiction=_jurisdiction(document, head)
    )


def _under(lines: Sequence[OpinionLine], part: Part) -> Iterator[str]:
    return (line.text for line in lines_under(lines, part))


def _sentences(text: str) -> Iterator[str]:
    return (text[start:end] for start, end in sentence_spans(text))


def _question(lines: Sequence[OpinionLine], head: Sequence[str]) -> str | None:
    """Its question section; else the sentence that says what was asked, its issues, its headings or its subject."""
    asking = (sentence for text in head for sentence in _sentences(text) if _ASKING.search(sentence))
    headings = (unmarked(line.text) for line in lines if line.first.kind == "heading")
    return (
        " ".join(_under(lines, Part.QUESTION))
        or next(asking, "")
        or " ".join(_under(lines, Part.ISSUES))
        or " ".join(_QUESTION_NUMBER.sub("", text) for text in headings if _ASKS.search(text))
        or _stated(_SUBJECT, [_SUBJECT_WITHOUT_COLON.sub(r"\1: ", text) for text in head])
    )


def _facts(lines: Sequence[OpinionLine]) -> Iterator[str]:
    return (fact for text in _under(lines, Part.FACTS) for each in _sentences(text) if (fact := unmarked(each)))


def _stated(name: re.Pattern[str], lines: Sequence[str]) -> str | None:
    fields = filter(None, (field(part) for line in lines for part in line.split(" | ")))
    return next((value for key, value in fields if value and name.fullmatch(key)), None)


def _jurisdiction(document: Document, head: Sequence[str]) -> str | None:
    if stated := _stated(_GOVERNING_LAW, head):
        return "KR" if _KOREA.search(stated) else stated.rstrip(".")
    return "KR" if any(_KOREAN_LAW.search(paragraph.text) for paragraph in document.paragraphs) else None
