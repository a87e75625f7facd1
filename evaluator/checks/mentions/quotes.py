"""Which quoted words an opinion puts in the mouth of which authority."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from evaluator.checks.findings import Span
from evaluator.checks.mentions.model import REACH, Mention, Quote, without_asides
from evaluator.documents.model import Paragraph, Sentence

LONGEST = 4000

_MARK = re.compile(r"""["“”＂'‘’「」『』]""")
_FAMILY = dict.fromkeys('"“”＂', 2) | dict.fromkeys("'‘’", 1) | dict.fromkeys("「」『』", 0)

_PROVIDES = r"""(?:(?:각각?|명시적으로|명문으로|분명히|명확히|일관되게|거듭)\ )?
    (?:규정|정[하한합해함했]|명시|명문화|정의|선언|되어\ ?있|판시|설시|판결하|판단[하한했]|밝[히힌혔힙]|보[았고]|적고)"""
_SAID_AFTER = re.compile(rf"\.?,?\ ?(?:이?라고|고|(?P<term>으?로|[와과]\ 같이))\ ?{_PROVIDES}", re.VERBOSE)
_SAID_PLAINLY = re.compile(r"\.?\ ?(?:(?:이?라고|고)\ ?(?:하[고여며였]|한다|합니다|함)|(?:이다|입니다)?\.?$)")
_GIST = re.compile(r"\ ?(?:이?라)?는\ (?:취지|내용|뜻|의미|식)|\ ?등")
_THEN_BRACKET = re.compile(r"[^()\[\]“”\"]{0,30}[(\[]\ ?(?:위|각|[Ss]ee)?\ ?|[.,]?\ ?[-–—]?\ ?")
_THEN_SUBJECT = re.compile(
    rf"\ ?(?:(?:이?라고|고)\ ?{_PROVIDES}[가-힣]{{0,3}}(?:\ 있는)?|(?:이?라)?는)\ (?:것이\ )?", re.VERBOSE
)
_AS_SUBJECT = re.compile(
    r"""
    \ ?(?:(?:전원합의체\ )?(?:판결|결정)|의?\ ?(?:규정|문언|조문))?
    (?: (?:[은는이가도]|에서[는도]?|에[는도]?|\ 역시|\ 또한)(?!\ (?:따라|따른|의하여|의한|의해|규정된|정한|말하는|관한|대한|비추어))(?:[\ ,]|$)
      | \ ?[:：]
      | ,?\ (?:\w+ly\ )?(?:provides|states|says|reads|held|holds|stated|said|defines)\b
    )
    """,
    re.VERBOSE,
)
_ANNOUNCES = re.compile(
    r"(?:다음과|아래와)\ 같[^.]{0,30}[.:：]?\ ?$|[:：]\ ?$|\b(?:provides|states|says|reads|held|holds|stated|said)(?:\ that)?,?\ ?$"
)
_OTHER_SPEAKER = re.compile(
    r"""
      (?:계약서?|약정서?|합의서|각서|약관|특약|정관|규칙|규약|협약|지침|고시|세칙|내규|공문|통지서|이메일|문자|조례|부칙|별표|원심|학설|교과서)
      (?:[은는이가도]|에서?[는도]?|상)[\ ,]
    | 제\ ?\d+\ ?조
    | \b(?:contract|agreement|letter|email|clause|witness)\b
    """,
    re.VERBOSE,
)
_COURT_SPEAKS = re.compile(r"(?:판례|대법원|법원|헌법재판소)(?:[은는이가도]|에서?[는도]?)[ ,]")
_NEW_CLAUSE = re.compile(r"(?:므로|지만|으나|는데|는바|으며|하며|하고|있고),?\ ")
_REFERS_BACK = re.compile(
    r"(?:\S+\ )?(?:이|위|동|그|같은|해당)\ ?(?:조문|조항|규정|조|항|판결|단서|본문)(?:[은는]|에서는?),?\ $"
)
_EARLIER_QUOTE = re.compile(r"""["“‘'][^"“”‘’']*["”’'](?:\ ?(?:이?라고|고)\ ?\S+(?:\ 있\S+)?)?""")
_SENTENCE_END = re.compile(r"(?:[다요]\.?|[a-z][.;])\W{0,3}$")

_HEADER = re.compile(
    r"(?:[「『]?[가-힣\ ]{2,40}[」』]?\ )?제\ ?\d+\ ?조(?:의\ ?\d+)?\ ?[(\[【][^()]{1,60}[)\]】]\ (?![은는이가])"
)
_NUMBERED = re.compile(r"[①-⑳]")


def quoted_spans(text: str) -> list[tuple[int, int]]:
    """What stands between the outermost pairs of quotation marks. Typists mix straight and curly ones."""
    spans: list[tuple[int, int]] = []
    opened: dict[int, list[int]] = {family: [] for family in _FAMILY.values()}
    for match in _MARK.finditer(text):
        mark, at = match[0], match.start()
        waiting = opened[_FAMILY[mark]]
        previous = text[at - 1] if at else " "
        if _FAMILY[mark] == 1 and _is_latin(previous) and _is_latin(text[at + 1 : at + 2]):
            continue
        opens = mark in "“‘「『" or (
            mark in "\"'＂"
            and (not waiting or (previous in " (" and text[at + 1 : at + 2].isalnum() and not _ends_here(text, at)))
        )
        if opens:
            waiting.append(at + 1)
        elif waiting and at - (start := waiting.pop()) <= LONGEST:
            while spans and spans[-1][0] > start:
                spans.pop()
            if not spans or spans[-1][1] < start:
                spans.append((start, at))
    return spans


def _is_latin(letter: str) -> bool:
    return letter.isascii() and letter.isalpha()


def _ends_here(text: str, at: int) -> bool:
    return _SAID_AFTER.match(text, at + 1) is not None


def attribute_quotes(
    paragraph: Paragraph, spans: Sequence[tuple[int, int]], mentions: Sequence[Mention], earlier: Mention | None
) -> None:
    """Give each quotation of a paragraph to the mention that it is said to come from. `earlier` is the one before."""
    own = [mention for mention in mentions if not mention.quoted]
    starts = [mention.span.start for mention in own]
    sentence_ends = [sentence.end for sentence in paragraph.sentences]
    for start, end in spans:
        words = paragraph.text[start:end]
        if not _may_be_a_quotation(paragraph.text, start, end):
            continue
        sentence = paragraph.sentences[bisect_left(sentence_ends, start)]
        index = bisect_left(starts, start)
        behind = [*filter(None, [earlier]), *own[max(0, index - 3) : index]]
        ahead = own[index] if index < len(own) and own[index].span.start > end else None
        for mention, firm in _speakers(paragraph.text, sentence, start, end, behind, ahead):
            mention.quotes.append(Quote(Span(sentence.paragraph, start, end), words, firm))


def _may_be_a_quotation(text: str, start: int, end: int) -> bool:
    """Marks also set off names and terms, and a summary that says it is one (…는 취지)."""
    if _GIST.match(text, end + 1):
        return False
    if _SENTENCE_END.search(text, max(start, end - 6), end):
        return True
    return _FAMILY[text[end]] == 2 or (_FAMILY[text[end]] == 1 and end - start > 15 and _ends_here(text, end))


def _speakers(
    text: str, sentence: Sentence, start: int, end: int, behind: Sequence[Mention], ahead: Mention | None
) -> Iterator[tuple[Mention, bool]]:
    after = text[end + 1 : min(max(sentence.end, end + 1), end + REACH)]
    whole = _SENTENCE_END.search(text, max(start, end - 6), end) is not None
    said = (verb := _SAID_AFTER.match(after)) is not None and (whole or not verb["term"])
    subject = next((m for m in reversed(behind) if m.sentence is sentence and _holds(m, start)), None)
    lead = _EARLIER_QUOTE.sub("", without_asides(text[max(sentence.start, start - LONGEST) : start - 1]))
    speaks = False
    if subject and start - subject.span.end < LONGEST:
        bridge = _EARLIER_QUOTE.sub("", without_asides(text[subject.span.end : start - 1]))
        if _AS_SUBJECT.match(bridge) and not _OTHER_SPEAKER.search(bridge) and not _COURT_SPEAKS.search(bridge, 0, 0):
            announced = _ANNOUNCES.search(bridge) or (whole and len(bridge) < 12 and _SAID_PLAINLY.match(after))
            speaks = bool(said or announced) and not _NEW_CLAUSE.search(bridge) and len(bridge) < 80
        if speaks:
            yield subject, True
        lead = bridge if speaks else text[max(sentence.start, subject.span.start - REACH) : subject.span.start] + bridge
    foreign = _OTHER_SPEAKER.search(lead) is not None
    if ahead and (_THEN_BRACKET.fullmatch(gap := text[end + 1 : ahead.span.start]) or _THEN_SUBJECT.fullmatch(gap)):
        adjoining = whole and (len(gap) <= 3 or bool(_THEN_SUBJECT.fullmatch(gap)))
        if not foreign and ahead.span.start - end < REACH:
            yield ahead, not speaks and (said or adjoining) and not (_COURT_SPEAKS.search(lead) and _is_statute(ahead))
            return
    if behind and not speaks and not foreign:
        last = subject or behind[-1]
        yield last, said and last.sentence.number == sentence.number - 1 and bool(_REFERS_BACK.fullmatch(lead))


def _holds(mention: Mention, position: int) -> bool:
    """Whether a mention can be the subject of words at `position`: one in brackets is not, once they close."""
    return mention.bracket is None or mention.bracket[1] > position


def _is_statute(mention: Mention) -> bool:
    return all(hasattr(citation, "article") for citation in mention.citations)


def attribute_block(mention: Mention, paragraphs: Sequence[Paragraph]) -> None:
    """Give a paragraph's last mention the text that is set out after it, with or without quotation marks."""
    index, _, end = mention.span
    text = paragraphs[index].text
    if _HEADER.match(text) and _NUMBERED.match(text, end + 1):
        mention.quotes.append(Quote(Span(index, end + 1, len(text)), text[end + 1 :][:LONGEST], firm=False))
    elif len(text) - end > 80 or not _ANNOUNCES.search(text, end) or _OTHER_SPEAKER.search(text, end):
        return
    for offset, paragraph in enumerate(paragraphs[index + 1 : index + 21], start=1):
        words = paragraph.text
        if paragraph.kind == "heading" or len(words) > LONGEST or (offset > 1 and not _NUMBERED.match(words)):
            return
        marked = _FAMILY.get(words[0]) == 2
        close = next((close for start, close in quoted_spans(words) if marked and start == 1), len(words))
        start = header.end() if (header := _HEADER.match(words, marked)) else int(marked)
        if start < close:
            firm = marked and len(words) - close < 3 and _AS_SUBJECT.match(without_asides(text[end:])) is not None
            mention.quotes.append(Quote(Span(index + offset, start, close), words[start:close], firm))
