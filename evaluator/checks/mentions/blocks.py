"""Quotations that are set out as paragraphs of their own, and the citations that give their source."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from evaluator.checks.findings import Span
from evaluator.checks.mentions.marks import DOUBLE, LONGEST_QUOTATION, without_parentheticals
from evaluator.checks.mentions.model import REACH, Mention, Quote, verbose
from evaluator.checks.mentions.speakers import HEADER, OTHER_SPEAKER, PROVIDES
from evaluator.checks.scan import DocumentScan, ParagraphScan

MentionsByParagraph = Mapping[int, Sequence[Mention]]

_MOST_PARAGRAPHS = 20
_LONGEST_SOURCE = 120
_MOST_LEAD_MENTIONS = 3
_ENDS_A_QUOTATION = verbose(rf"[{DOUBLE}]\.?\ ?(?:[(\[–—-].{{0,{_LONGEST_SOURCE}}})?$")
_OPENS_A_SOURCE = verbose(r"\ ?(?:[(\[<]|[–—―-]{1,2})\ ?(?:출처\ ?[:：]\ ?|위\ |이상\ )?[「『]?$")
_NAMES_A_SOURCE = verbose(r"\W{0,4}(?:(?:출처|근거|참고|관련\ ?(?:조문|법령|판례))\W{0,3}|위\ |이상\ )?")
_AFTER_A_SOURCE = verbose(
    r"(?:\ ?(?:전원합의체|판결|결정|판결요지|이유|본문|단서|전문|후문|참조|중|에서|일부|발췌|등|,[^()]{0,30}))*[\W\d]*"
)
_ANNOUNCES = verbose(rf"(?:다음과|아래와)\ 같|이러하|이렇[게다습]|[:：]$|{PROVIDES}|문언|법문")
_ONLY_THE_GIST = verbose(r"취지|요[지약건]|정리|골자|풀어|쉽게|수정|개정안|제안|문안|예시")


class QuotedBlock(NamedTuple):
    paragraphs: Sequence[ParagraphScan]
    marked: bool
    """Quotation marks enclose it."""
    lead: ParagraphScan | None
    """The paragraph before it, footnotes aside."""
    following: ParagraphScan | None

    @property
    def lead_in(self) -> str:
        """The sentence that introduces it."""
        return self.lead.paragraph.sentences[-1].text[-REACH:] if self.lead else ""


def quoted_blocks(scan: DocumentScan) -> list[QuotedBlock]:
    """Each run of paragraphs that is set off as a quotation, or that one pair of quotation marks encloses."""
    flow = [each for each in scan if each.paragraph.kind != "footnote"]
    blocks, first = [], 0
    while first < len(flow):
        enclosed = end = _enclosed_until(flow, first)
        while end < len(flow) and flow[end].paragraph.quoted and flow[first].paragraph.quoted:
            end += 1
        if end > first:
            lead, following = flow[first - 1] if first else None, flow[end] if end < len(flow) else None
            blocks.append(QuotedBlock(flow[first:end], enclosed > first, lead, following))
        first = max(end, first + 1)
    return blocks


def _enclosed_until(flow: Sequence[ParagraphScan], first: int) -> int:
    """Where the quotation that opens this paragraph ends, if it ends with a paragraph; else `first`."""
    opening = flow[first]
    if opening.text[0] not in DOUBLE:
        return first
    if opening.quotations and opening.quotations[0][0] == 1:
        return first + bool(_ENDS_A_QUOTATION.match(opening.text, opening.quotations[0][1]))
    for last in range(first + 1, min(len(flow), first + _MOST_PARAGRAPHS)):
        if flow[last].paragraph.kind == "heading" and not flow[last].text[0].isdecimal():
            break
        closing = _ENDS_A_QUOTATION.search(flow[last].text[-2 * _LONGEST_SOURCE :])
        if closing and sum(map(flow[last].text[1:].count, DOUBLE)) % 2:
            return last + 1
    return first


def words_of(paragraph: ParagraphScan, start: int = 0, end: int | None = None) -> Span:
    """A paragraph of a block, less its quotation marks."""
    text = paragraph.text[:end].rstrip()
    start += text[start : start + 1] in tuple(DOUBLE)
    closing = _ENDS_A_QUOTATION.search(text, max(start, len(text) - _LONGEST_SOURCE))
    alone = closing and sum(text.count(mark, start, closing.start()) for mark in DOUBLE) % 2 == 0
    return paragraph.span(start, min(closing.start() if closing and alone else len(text), start + LONGEST_QUOTATION))


def attribute_block(scan: DocumentScan, block: QuotedBlock, mentions: MentionsByParagraph) -> None:
    """Its source stands above each article in it, or else after its words, in a footnote, or in its lead-in."""
    waiting: list[Span] = []
    heading: Mention | None = None
    for paragraph in block.paragraphs:
        own = mentions.get(paragraph.index, ())
        if own and _is_only_a_source(paragraph, own[0]):
            titles = not waiting or (heading is not None and paragraph.text[0] not in "(–—―-")
            _give(scan, waiting, [heading if titles else own[0]], firm=block.marked)
            waiting, heading = [], own[0] if titles else None
            continue
        header = HEADER.match(paragraph.text, paragraph.text[0] in DOUBLE)
        if header and own and own[0].span.start < header.end():
            _give(scan, waiting, [heading], firm=block.marked)
            waiting, heading = [], own[0]
        elif header and (waiting or heading):
            break  # Another article, which no citation names.
        source, ends = _source_at_the_end(paragraph, own)
        waiting.append(words := words_of(paragraph, header.end() if header else 0, ends))
        for mention in own:
            mention.quoted |= words.start <= mention.span.start < words.end
        if source:
            _give(scan, waiting, [source], firm=block.marked)
            waiting = []
    sources, firm = ([heading], True) if heading else _outside(scan, block, mentions)
    _give(scan, waiting, sources, firm=firm and block.marked, announced=firm)


def _give(
    scan: DocumentScan, spans: Sequence[Span], sources: Sequence[Mention | None], *, firm: bool, announced: bool = True
) -> None:
    for mention in filter(None, sources):
        quotes = (Quote(span, scan.words(span), firm, set_out=announced) for span in spans if span.end > span.start)
        (mention.quotes if announced else mention.nearby_quotes).extend(quotes)


def _is_only_a_source(paragraph: ParagraphScan, mention: Mention) -> bool:
    """`— 민법 제1113조 제1항`, or `민법 제390조(채무불이행과 손해배상)`."""
    _, start, end = mention.span
    text = paragraph.text
    if len(text) > 2 * _LONGEST_SOURCE:
        return False
    return bool(
        _NAMES_A_SOURCE.fullmatch(text[:start]) and _AFTER_A_SOURCE.fullmatch(without_parentheticals(text[end:]))
    )


def _source_at_the_end(paragraph: ParagraphScan, own: Sequence[Mention]) -> tuple[Mention | None, int | None]:
    """The citation that closes a quoted paragraph, and where the quoted words end."""
    if not own or len(paragraph.text) - own[-1].span.end > _LONGEST_SOURCE:
        return None, None
    _, start, end = own[-1].span
    opening = _OPENS_A_SOURCE.search(paragraph.text, max(0, start - 12), start)
    if opening and _AFTER_A_SOURCE.fullmatch(without_parentheticals(paragraph.text[end:])):
        return own[-1], opening.start()
    return None, None


def _outside(scan: DocumentScan, block: QuotedBlock, mentions: MentionsByParagraph) -> tuple[list[Mention], bool]:
    """The citations around a block that may be its source, and whether the opinion says that the first is."""
    after = mentions.get(block.following.index, ()) if block.following else ()
    if (
        block.following
        and after
        and block.following.text[0] in "([–—―-"
        and _is_only_a_source(block.following, after[0])
    ):
        return [after[0]], True
    if noted := next(_in_footnotes(scan, block.paragraphs[-1], mentions), None):
        return [noted], not OTHER_SPEAKER.search(block.lead_in)
    if block.lead is None:
        return [], False
    own = [each for each in mentions.get(block.lead.index, ()) if not each.quoted]
    last = [each for each in own if each.sentence is block.lead.paragraph.sentences[-1]]
    last = last or list(_in_footnotes(scan, block.lead, mentions, block.lead.paragraph.sentences[-1].start))
    if not last:
        return [], False
    if _is_only_a_source(block.lead, last[-1]):
        return last[-1:], True
    text = block.lead.text
    rest = text[last[-1].span.end :] if last[-1].span.paragraph == block.lead.index else block.lead_in
    plain = _ANNOUNCES.search(block.lead_in) and not (OTHER_SPEAKER.search(rest) or _ONLY_THE_GIST.search(rest))
    aside = last[-1].bracket is not None and len(text) - last[-1].bracket[1] > 3 and not last[-1].cites_a_decision
    return (last[-1:], True) if plain and len(last) == 1 and not aside else (last[-_MOST_LEAD_MENTIONS:], False)


def _in_footnotes(
    scan: DocumentScan, caller: ParagraphScan, mentions: MentionsByParagraph, start: int = 0
) -> Iterator[Mention]:
    for note in scan.paragraphs[caller.index + 1 : caller.index + _MOST_PARAGRAPHS]:
        if note.paragraph.kind != "footnote":
            return
        if note.paragraph.called_at is None or note.paragraph.called_at.offset > start:
            yield from mentions.get(note.index, ())[:1]
