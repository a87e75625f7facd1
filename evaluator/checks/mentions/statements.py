"""Which words of a sentence say what which provision lays down."""

from bisect import bisect_right
from collections.abc import Sequence

from evaluator.checks.findings import Span
from evaluator.checks.mentions.marks import without_parentheticals
from evaluator.checks.mentions.model import REACH, Frame, Mention, Statement, verbose
from evaluator.documents.model import Paragraph, Sentence

LONGEST = 3 * REACH

_ITS_TEXT = r"\ ?(?:의?\ ?규정)?"
# 제766조는 …, 제766조에 따르면 …: the rule follows.
_TOPIC = verbose(
    rf"""{_ITS_TEXT}
    (?: (?:[은는이가도]|에서[는도]?|에는|에\ (?:따르면|의하면)|\ 역시|\ 또한)
        (?!\ (?:정한|정하[는고]|규정한|규정하[는고]|말하는))[\ ,]
      | \ ?[:：] | ,?\ (?:provides|states|says|requires)\b )"""
)
# 법원은 제396조에 따라 …: the citation stands in the middle of the rule.
_GROUND = verbose(rf"{_ITS_TEXT}(?:에\ (?:따라서?|의하여|의해|근거하여|의거하여|기하여)|상으?로?는?|,)\ ")
# What follows these is said of a case that the provision does not govern, or governs only by analogy.
_SET_ASIDE = verbose(
    r"""(?:의\ (?:\S+\ )?규정)?[은는이가을를]\ (?:\S+\ )?
      (?:[적준]용(?:[될할]\ 수[는가]?\ 없|[되하]지\ (?:않|아니))|유추)
    | [와과]는?\ 달리 | 에도\ 불구하고"""
)
_REPORTED = verbose(
    r"""(?: (?:고|도록|(?<!령으)(?<!률)(?<!칙으)로)\ ?(?:각각?\ )?(?:규정|정[하한합해함]|명시|되어\ 있) | [을를]\ 규정 )
    \w*(?:\ 있\w*)?"""
)
_REPORTED_BEFORE = verbose(r"고\ ?(?:규정|정)(?:한|하는|하고\ 있는)\ [「『]?$")
_OPENS_A_CLAUSE = verbose(r"(?:(?:[고며나데바만]|므로|면서|반면),?\ (?:(?:한편|또한|또|나아가|특히),?\ )?[「『]?|;\ )$")
_CLOSES_A_CLAUSE = verbose(r"""[다고며나데바만로함음됨임점][.”’"']{0,2}\ ?\(.{0,3}$""")
_GOES_ON = verbose(
    r"이에\ (?:따르면|의하면)|(?:이|위|동|같은)\ ?(?:조문|조항|규정|조)(?:[은는]|에\ (?:따르면|의하면|따라))"
)


def attribute_statements(mentions: Sequence[Mention], following: Sentence | None) -> None:
    """Share a sentence out among its mentions. `following` is the next sentence, if that cites nothing."""
    sentence = mentions[0].sentence
    text, origin = sentence.text, sentence.start
    own = [mention for mention in mentions if not mention.quoted]
    breaks = sorted(filter(None, (_break_at(mention) for mention in own)))
    left = 0
    for mention in own:
        start, end = mention.span.start - origin, mention.span.end - origin
        after, left = _after(mention), max(left, start - LONGEST)
        if mention.bracket:
            frame = Frame.COMPARED if "참조" in text[end : end + 6] else Frame.STATED
            opening, right = left, mention.bracket[0] - origin
            left = mention.bracket[1] + 1 - origin
        elif _REPORTED_BEFORE.search(text, max(0, start - 20), start):
            frame, opening, right = Frame.REPORTED, left, start
        elif start < left or (own[0] is not mention and not _break_at(mention) and not _GROUND.match(after)):
            continue
        else:
            topic = _TOPIC.match(after)
            frame, opening = Frame.STATED if topic or _GROUND.match(after) else Frame.NAMED, end if topic else left
            later = bisect_right(breaks, end)
            right = min(breaks[later] if later < len(breaks) else len(text), end + LONGEST)
            if report := _REPORTED.search(text, end, right):
                frame, right = Frame.REPORTED if topic else frame, report.end()
            if report or topic:
                left = right
        if right - opening > 8 and not _SET_ASIDE.match(after):
            mention.statements.append(_statement(sentence, opening, right, frame))
    if following and len(own) == 1 and _GOES_ON.match(following.text):
        own[0].statements.append(_statement(following, 0, min(len(following.text), LONGEST), Frame.STATED))


def attribute_cell(mention: Mention, paragraphs: Sequence[Paragraph]) -> None:
    """In a table of provisions, the cell beside a citation says what it lays down."""
    index, start, end = mention.span
    own, beside = paragraphs[index], paragraphs[min(index + 1, len(paragraphs) - 1)]
    if own.cell and beside.cell == (*own.cell[:2], own.cell[2] + 1) and len(own.text) - (end - start) < 4:
        sentence = beside.sentences[0]
        if not mention.quotes or not mention.quotes[-1].firm:
            mention.statements.append(
                Statement(Span(index + 1, 0, sentence.end), sentence.text[:LONGEST], Frame.STATED)
            )


def _break_at(mention: Mention) -> int | None:
    """Where a mention ends what was being said of the one before. One in mid-clause is only a cross-reference."""
    text, start = mention.sentence.text, mention.span.start - mention.sentence.start
    if mention.bracket:
        return (
            mention.bracket[0] - mention.sentence.start
            if _CLOSES_A_CLAUSE.search(text, max(0, start - 12), start)
            else None
        )
    return start if _OPENS_A_CLAUSE.search(text, max(0, start - 16), start) else None


def _after(mention: Mention) -> str:
    end = mention.span.end - mention.sentence.start
    return without_parentheticals(mention.sentence.text[end : end + 80])


def _statement(sentence: Sentence, start: int, end: int, frame: Frame) -> Statement:
    span = Span(sentence.paragraph, sentence.start + start, sentence.start + end)
    return Statement(span, sentence.text[start:end], frame)
