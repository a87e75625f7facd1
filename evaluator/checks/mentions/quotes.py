"""Which quoted words an opinion puts in the mouth of which authority."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from evaluator.checks.findings import Span
from evaluator.checks.mentions.blocks import MentionsByParagraph, attribute_block, quoted_blocks, words_of
from evaluator.checks.mentions.marks import (
    CORNER,
    DOUBLE,
    LONGEST_QUOTATION,
    Stretch,
    without_parentheticals,
)
from evaluator.checks.mentions.model import REACH, Mention, Quote, verbose
from evaluator.checks.mentions.speakers import HEADER, ONLY_THE_GIST, OTHER_SPEAKER, PROVIDES
from evaluator.checks.scan import DocumentScan, ParagraphScan
from evaluator.documents.model import Paragraph, Sentence

# What follows the closing mark.
_SAID = verbose(
    rf"\.?,?\ ?(?:(?:(?:이?라고|고)[만도]?|(?P<term>으?로|[와과]\ 같이))\ ?{PROVIDES}|(?:이?라)?는\ (?:규정|조항))"
)
_SAID_PLAINLY = verbose(r"\.?\ ?(?:(?:이?라고|고)\ ?(?:하[고여며였]|한다|합니다|함|,)|(?:이다|입니다)?\.?$)")
_THEN_ITS_SOURCE = verbose(r"""[^()\[\]“”"]{0,30}[(\[]\ ?(?:위|각|[Ss]ee)?\ ?|[.,]?\ ?[-–—]?\ ?""")
_THEN_ITS_SUBJECT = verbose(rf"\ ?(?:(?:이?라고|고)\ ?{PROVIDES}\w{{0,3}}(?:\ 있는)?|(?:이?라)?는)\ (?:것이\ )?")
_SENTENCE_END = verbose(r"(?:다\.?|[a-z][.;])\W{0,3}$")

# What stands between a citation and the opening mark.
_SAYS = r"(?:provides|states|says|reads|defines|held|holds|stated|said)"
_AS_SUBJECT = verbose(
    rf"""\ ?(?:(?:전원합의체\ )?(?:판결|결정)|의?\ ?(?:규정|문언|조문))?
    (?: (?:[은는이가도]|에서[는도]?|에[는도]?|\ 역시|\ 또한)(?:[\ ,]|$)
        (?!따라|따른|의하여|의한|의해|규정된|정한|말하는|관[한하해]|대[한하해]|비추어)
      | \ ?[:：] | ,?\ (?:the\ court\ )?(?:\w+ly\ )?{_SAYS}\b )"""
)
_ANNOUNCES = verbose(rf"(?:(?:다음과|아래와)\ 같[^.]{{0,30}}[.:：]?|[:：]|\b{_SAYS}(?:\ that)?,?)\ ?$")
_SAYS_THAT = verbose(rf"\b{_SAYS}\ that\b")
_COURT_SPEAKS = verbose(r"(?:판례|법원|헌법재판소)(?:[은는이가도]|에서?[는도]?)[\ ,]")
_LAW_SPEAKS = verbose(r"(?:판례|대법원|법)(?:[은는]|에\ 따르면|에\ 의하면),?\ $")
_NEW_CLAUSE = verbose(
    r"(?:므로|지만|[으하]나|는데|는바|으며|하며|하고|있고|(?:법|법률|령|판례|법원|재판소|판결|견해)[은는이가도]),?\ "
)
_REFERS_BACK = verbose(
    r"(?:\S+\ )?(?:이|위|동|그|같은|해당)\ ?(?:조문|조항|규정|조|항|판결|단서|본문)(?:[은는]|에서는?),?\ "
)
_EARLIER_QUOTE = verbose(r"""["“‘'][^"“”‘’']*["”’'](?:\ ?(?:이?라고|고)\ ?\S+(?:\ 있\S+)?)?""")
_LONGEST_BRIDGE = 80

_ARTICLE = verbose(r"(?<![서관약칙]\ )(?<!계약\ )제\ ?\d+\ ?조")
_NUMBERED = verbose(r"[①-⑳]")
_MOST_SET_OUT = 20
_MOST_FOOTNOTES = 10
_NEARBY_MENTIONS = 4
_NEARBY_PARAGRAPHS = 6


class _Quoted(NamedTuple):
    text: str
    """Its paragraph."""
    sentence: Sentence
    start: int
    end: int

    @property
    def after(self) -> str:
        return self.text[self.end + 1 : min(self.sentence.end, self.end + REACH)]

    @property
    def is_a_sentence(self) -> bool:
        return _SENTENCE_END.search(self.text, max(self.start, self.end - 6), self.end) is not None

    @property
    def is_said(self) -> bool:
        """A verb of providing or holding follows it."""
        verb = _SAID.match(self.after)
        return verb is not None and (self.is_a_sentence or not verb["term"])

    def lead(self, start: int) -> str:
        """The author's own words from `start` up to it."""
        start = max(start, self.sentence.start, self.start - LONGEST_QUOTATION)
        return _EARLIER_QUOTE.sub("", without_parentheticals(self.text[start : self.start - 1]))


def attribute_quotations(scan: DocumentScan, mentions: MentionsByParagraph) -> None:
    """Give every quotation to the mention that it is said to come from, or else to those that stand near it."""
    unclaimed: list[Span] = []
    in_blocks: set[int] = set()
    for block in quoted_blocks(scan):
        attribute_block(scan, block, mentions)
        in_blocks.update(each.index for each in block.paragraphs)
        if not OTHER_SPEAKER.search(block.lead_in) or (block.lead and block.lead.index in mentions):
            unclaimed += map(words_of, block.paragraphs)
    caller = 0
    for paragraph in scan:
        index = paragraph.index
        caller = caller if paragraph.paragraph.kind == "footnote" else index
        own, earlier = mentions.get(index, ()), mentions.get(index - 1)
        if index in in_blocks:
            continue
        if own or earlier:
            _attribute_in_running_text(paragraph.paragraph, paragraph.quotations, own, earlier[-1] if earlier else None)
        if own and index + 1 not in in_blocks:
            _attribute_unmarked_block(own[-1], scan.document.paragraphs)
        if own and 0 < index - caller <= _MOST_FOOTNOTES and caller not in in_blocks:
            own[0].quotes += (Quote(span, scan.words(span), firm=False) for span in _may_quote_the_law(scan[caller]))
        unclaimed += _may_quote_the_law(paragraph)
    _attribute_to_neighbours(scan, unclaimed, [mention for own in mentions.values() for mention in own])


def _may_quote_the_law(paragraph: ParagraphScan) -> Iterator[Span]:
    """The quotations that the paragraph gives to no contract, letter or the like."""
    for start, end in paragraph.quotations:
        quoted = _Quoted(paragraph.text, paragraph.sentence_at(start), start, end)
        lead = _ARTICLE.sub("", paragraph.text[max(quoted.sentence.start, start - _LONGEST_BRIDGE) : start])
        if _may_be_a_quotation(quoted) and not OTHER_SPEAKER.search(lead):
            yield paragraph.span(start, end)


def _attribute_to_neighbours(scan: DocumentScan, spans: Sequence[Span], mentions: Sequence[Mention]) -> None:
    """Only their likeness can show whether such words are a nearby authority's."""
    claimed = {
        (quote.span.paragraph, quote.span.start)
        for each in mentions
        for quote in each.quotes
        if quote.firm or quote.set_out
    }
    in_blocks = {paragraph for paragraph, _ in claimed if scan[paragraph].paragraph.quoted}
    own = [mention for mention in mentions if not mention.quoted]
    for span in spans:
        if span[:2] in claimed or span.paragraph in in_blocks:
            continue
        at = bisect_left(own, span, key=lambda mention: mention.span)
        for mention in own[max(0, at - _NEARBY_MENTIONS) : at + 1]:
            near = -2 <= span.paragraph - mention.span.paragraph <= _NEARBY_PARAGRAPHS
            if near and all(each.span[:2] != span[:2] for each in (*mention.quotes[-8:], *mention.nearby_quotes[-8:])):
                mention.nearby_quotes.append(_quote(scan[span.paragraph].text, span, firm=False))


def _attribute_in_running_text(
    paragraph: Paragraph, stretches: Sequence[Stretch], mentions: Sequence[Mention], earlier: Mention | None
) -> None:
    """Give each quotation of a paragraph to the mention that it is said to come from. `earlier` is the one before."""
    own = [mention for mention in mentions if not mention.quoted]
    for start, end in stretches:
        sentence = paragraph.sentences[bisect_left(paragraph.sentences, start, key=lambda each: each.end)]
        quoted = _Quoted(paragraph.text, sentence, start, end)
        if not _may_be_a_quotation(quoted):
            continue
        index = bisect_left(own, start, key=lambda mention: mention.span.start)
        behind = [*filter(None, [earlier]), *own[max(0, index - 3) : index]]
        ahead = own[index] if index < len(own) and end < own[index].span.start < end + REACH else None
        for mention, firm in _speakers(quoted, behind, ahead):
            # Courts put their own summary of a decision in single marks.
            firm = firm and (paragraph.text[end] in DOUBLE or not mention.cites_a_decision)
            mention.quotes.append(_quote(paragraph.text, Span(sentence.paragraph, start, end), firm))


def _quote(text: str, span: Span, firm: bool) -> Quote:
    """The article's own number and title may open a quotation of it."""
    header = HEADER.match(text, span.start, span.end - 1)
    start = header.end() if header else span.start
    return Quote(span._replace(start=start), text[start : span.end], firm)


def _may_be_a_quotation(quoted: _Quoted) -> bool:
    """Marks also set off names and terms, and a summary that says it is one (…는 취지)."""
    mark = quoted.text[quoted.end]
    if ONLY_THE_GIST.match(quoted.after):
        return False
    long = quoted.end - quoted.start > 15
    return mark in DOUBLE or quoted.is_a_sentence or (mark not in CORNER and long and quoted.is_said)


def _speakers(quoted: _Quoted, behind: Sequence[Mention], ahead: Mention | None) -> Iterator[tuple[Mention, bool]]:
    """Each mention that may be the source, and whether the opinion says that it is."""
    in_sentence = (each for each in reversed(behind) if each.sentence is quoted.sentence)
    subject = next((each for each in in_sentence if not each.bracket or each.bracket[1] > quoted.start), None)
    bridge = quoted.lead(subject.span.end if subject else 0)
    if subject and _introduces(bridge, quoted):
        yield subject, True
        if ahead and _follows(quoted, ahead):
            yield ahead, False
        return
    lead = quoted.text[max(quoted.sentence.start, subject.span.start - REACH) : subject.span.start] if subject else ""
    if OTHER_SPEAKER.search(lead + bridge):
        return
    if ahead and _follows(quoted, ahead):
        gap = quoted.text[quoted.end + 1 : ahead.span.start]
        presented = len(gap) <= 3 or _THEN_ITS_SUBJECT.fullmatch(gap) or _LAW_SPEAKS.search(bridge)
        fits = ahead.cites_a_decision or not _COURT_SPEAKS.search(bridge)
        yield ahead, fits and (quoted.is_said or (quoted.is_a_sentence and bool(presented)))
    elif behind:
        last = subject or behind[-1]
        just_named = last.sentence.number == quoted.sentence.number - 1
        yield last, quoted.is_said and just_named and _REFERS_BACK.fullmatch(bridge) is not None


def _introduces(bridge: str, quoted: _Quoted) -> bool:
    """`제390조는 “…”라고 규정한다`: the citation is the subject, and no other speaker or clause comes between."""
    particle = _AS_SUBJECT.match(bridge)
    if len(bridge) > _LONGEST_BRIDGE or particle is None:
        return False
    if OTHER_SPEAKER.search(bridge) or _NEW_CLAUSE.search(bridge, particle.end()):
        return False
    at_once = quoted.is_a_sentence and len(bridge) < 12 and _SAID_PLAINLY.match(quoted.after)
    woven = _SAYS_THAT.search(bridge) and quoted.text.count(" ", quoted.start, quoted.end) > 1
    return bool(quoted.is_said or at_once or woven or _ANNOUNCES.search(bridge))


def _follows(quoted: _Quoted, mention: Mention) -> bool:
    gap = quoted.text[quoted.end + 1 : mention.span.start]
    return bool(_THEN_ITS_SOURCE.fullmatch(gap) or _THEN_ITS_SUBJECT.fullmatch(gap))


def _attribute_unmarked_block(mention: Mention, paragraphs: Sequence[Paragraph]) -> None:
    """Give a paragraph's last mention the text that is set out after it with nothing to show that it is quoted."""
    index, start, end = mention.span
    text = paragraphs[index].text
    header = HEADER.match(text) if start < 2 else None
    rest = text[end : end + REACH]
    if header and not OTHER_SPEAKER.search(text, 0, start):
        words = text[header.end() :][:LONGEST_QUOTATION]
        mention.quotes.append(Quote(Span(index, header.end(), header.end() + len(words)), words, firm=False))
    elif len(rest) > _LONGEST_BRIDGE or OTHER_SPEAKER.search(rest) or not (_ANNOUNCES.search(rest) or len(rest) < 2):
        return
    following = (each for each in range(index + 1, len(paragraphs)) if paragraphs[each].kind != "footnote")
    for offset, at in enumerate(islice(following, _MOST_SET_OUT)):
        paragraph = paragraphs[at]
        continues = _NUMBERED.match(paragraph.text) or (offset == 0 and not header)
        marked = paragraph.quoted or paragraph.text[0] in DOUBLE
        if not continues or marked or paragraph.kind in ("cell", "heading") or len(paragraph.text) > LONGEST_QUOTATION:
            return
        mention.quotes.append(_quote(paragraph.text, Span(at, 0, len(paragraph.text)), firm=False))
