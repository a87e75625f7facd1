"""Citations become mentions, each with its quotations, its statements and its stance."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from evaluator.checks.findings import Span
from evaluator.checks.mentions.marks import Stretch, around, blanked, brackets, quotations, without_parentheticals
from evaluator.checks.mentions.model import REACH, Cited, Mention
from evaluator.checks.mentions.quotes import attribute_block, attribute_quotes, attribute_to_footnote
from evaluator.checks.mentions.stance import stance
from evaluator.checks.mentions.statements import attribute_cell, attribute_statements
from evaluator.documents.model import Document, Paragraph

_JOINS_A_LIST = re.compile(r"(?:[\ ,;/·ㆍ･~]|및|또는|[와과]|이?나|내지|부터|까지|그리고|등|참조|판결|결정|and){0,8}")
_LEAST_QUOTED = 12
_MOST_FOOTNOTES = 10


def gather_mentions(document: Document, citations: Iterable[Cited]) -> list[Mention]:
    """In document order. `citations` must be in that order too."""
    cited = {block: list(group) for block, group in groupby(citations, key=lambda citation: citation.block)}
    mentions: list[Mention] = []
    caller = 0
    for index, paragraph in enumerate(document.paragraphs):
        caller = caller if paragraph.kind == "footnote" else index
        earlier = mentions[-1] if mentions and mentions[-1].span.paragraph == index - 1 else None
        if index not in cited and earlier is None:
            continue
        spans = quotations(paragraph.text)
        own = list(_lists(paragraph, cited.get(index, ()), spans))
        attribute_quotes(paragraph, spans, own, earlier)
        if own:
            attribute_block(own[-1], document.paragraphs)
            attribute_cell(own[-1], document.paragraphs)
            if 0 < index - caller <= _MOST_FOOTNOTES:
                attribute_to_footnote(own[0], caller, document.paragraphs[caller])
            _read_sentences(document, blanked(paragraph.text, spans), own)
        mentions += own
    return mentions


def _lists(paragraph: Paragraph, citations: Sequence[Cited], quoted: Sequence[Stretch]) -> Iterator[Mention]:
    text = paragraph.text
    starts = [sentence.start for sentence in paragraph.sentences]
    bracketed = brackets(text)
    mention: Mention | None = None
    for citation in citations:
        gap = text[mention.span.end : citation.start] if mention else ""
        if mention and len(gap) < 60 and _JOINS_A_LIST.fullmatch(without_parentheticals(gap)):
            mention.citations.append(citation)
            mention.span = mention.span._replace(end=max(mention.span.end, citation.end))
            continue
        if mention:
            yield mention
        quotation = around(quoted, citation.start)
        mention = Mention(
            citations=[citation],
            span=Span(citation.block, citation.start, citation.end),
            sentence=paragraph.sentences[bisect_right(starts, citation.start) - 1],
            bracket=around(bracketed, citation.start),
            quoted=quotation is not None and quotation[1] - quotation[0] > len(citation.text) + _LEAST_QUOTED,
        )
    if mention:
        yield mention


def _read_sentences(document: Document, text: str, mentions: Sequence[Mention]) -> None:
    """`text` is the paragraph less its quotations, whose words say nothing of the author's stance."""
    citing = {mention.sentence.number for mention in mentions}
    for number, group in groupby(mentions, key=lambda mention: mention.sentence.number):
        together = list(group)
        sentence = together[0].sentence
        following = document.sentence(number + 1) if number < len(document.sentences) else None
        for mention in together:
            _, start, end = mention.span
            before, after = text[max(sentence.start, start - REACH) : start], text[end : min(sentence.end, end + REACH)]
            mention.stance = stance(before, after, following.text[:REACH] if following else "")
        runs_on = following and following.paragraph == sentence.paragraph and following.number not in citing
        attribute_statements(together, following if runs_on else None)
