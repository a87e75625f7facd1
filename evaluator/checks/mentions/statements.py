"""Which words of a sentence say what which provision lays down."""

import re
from collections.abc import Iterator, Sequence

from evaluator.checks.findings import Span
from evaluator.checks.mentions.model import REACH, Frame, Mention, Statement, without_asides
from evaluator.documents.model import Sentence

LONGEST = 3 * REACH

_ITS_TEXT = r"\ ?(?:의?\ ?규정)?"
# 제766조는 …, 제766조에 따르면 …: the rule follows.
_TOPIC = re.compile(
    rf"""{_ITS_TEXT}
    (?: (?:[은는이가도]|에서[는도]?|에는|에\ (?:따르면|의하면)|\ 역시|\ 또한)
        (?!\ (?:정한|정하[는고]|규정한|규정하[는고]|말하는))[\ ,]
      | \ ?[:：] | ,?\ (?:provides|states|says|requires)\b
    )""",
    re.VERBOSE,
)
# 법원은 제396조에 따라 …: the citation stands in the middle of the rule.
_GROUND = re.compile(
    rf"{_ITS_TEXT}(?:에\ (?:따라서?|의하여|의해|근거하여|의거하여|기하여)|상으?로?는?|,)\ ", re.VERBOSE
)
# What follows these is said of a case that the provision does not govern, or governs only by analogy.
_SET_ASIDE = re.compile(
    r"(?:\S*\ ){0,4}(?:[적준]용(?:될\ 수[는가]?\ 없|할\ 수[는가]?\ 없|[되하]지\ (?:않|아니))|유추)|(?:[와과]는?\ 달리|에도\ 불구하고)"
)
_REPORTED = re.compile(
    r"(?:(?:고|도록|으?로)\ ?(?:각각?\ )?(?:규정|정[하한합해함]|명시|되어\ 있)|[을를]\ 규정)[가-힣]*(?:\ 있[가-힣]*)?"
)
_GOES_ON = re.compile(
    r"이에\ (?:따르면|의하면)|(?:이|위|동|같은)\ ?(?:조문|조항|규정|조)(?:[은는]|에\ (?:따르면|의하면|따라))"
)


def attribute_statements(mentions: Sequence[Mention], following: Sentence | None) -> None:
    """Share a sentence out among its mentions. `following` is the next sentence, if that cites nothing."""
    sentence = mentions[0].sentence
    text, origin = sentence.text, sentence.start
    speakers = list(_speakers(mentions))
    left = 0
    for mention, later in zip(speakers, [*speakers[1:], None], strict=False):
        start, end = mention.span.start - origin, mention.span.end - origin
        after = _after(mention)
        if mention.bracket:
            frame, right, resume = Frame.STATED, mention.bracket[0] - origin, mention.bracket[1] + 1 - origin
        else:
            topic = _TOPIC.match(after)
            frame = Frame.STATED if topic or _GROUND.match(after) else Frame.NAMED
            left = end if topic else left
            right = (later.bracket[0] if later.bracket else later.span.start) - origin if later else len(text)
            if report := _REPORTED.search(text, end, min(right, end + LONGEST)):
                frame, right = Frame.REPORTED if topic else frame, report.end()
            resume = right
        left, right = max(left, start - LONGEST), min(right, end + LONGEST)
        if right - left > 8 and not _SET_ASIDE.match(after):
            mention.statements.append(_statement(sentence, left, right, frame))
        left = resume
    if following and len(speakers) == 1 and _GOES_ON.match(following.text):
        speakers[0].statements.append(_statement(following, 0, min(len(following.text), LONGEST), Frame.STATED))


def _speakers(mentions: Sequence[Mention]) -> Iterator[Mention]:
    """A citation that only refers to another provision, inside what a topic is said to lay down, states nothing."""
    topic: Mention | None = None
    for mention in mentions:
        if mention.quoted:
            continue
        is_topic = not mention.bracket and _TOPIC.match(_after(mention))
        if topic and not is_topic and mention.span.start - topic.span.end < LONGEST:
            origin = mention.sentence.start
            if not _REPORTED.search(mention.sentence.text, topic.span.end - origin, mention.span.start - origin):
                continue
        topic = mention if is_topic else None
        yield mention


def _after(mention: Mention) -> str:
    end = mention.span.end - mention.sentence.start
    return without_asides(mention.sentence.text[end : end + 80])


def _statement(sentence: Sentence, start: int, end: int, frame: Frame) -> Statement:
    span = Span(sentence.paragraph, sentence.start + start, sentence.start + end)
    return Statement(span, sentence.text[start:end], frame)
