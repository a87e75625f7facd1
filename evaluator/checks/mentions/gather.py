"""Citations become mentions, each with its quotations, its statements and its stance."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from evaluator.checks.findings import Span
from evaluator.checks.mentions.marks import around, without_parentheticals
from evaluator.checks.mentions.model import REACH, Cited, Mention
from evaluator.checks.mentions.quotes import attribute_quotations
from evaluator.checks.mentions.stance import stance
from evaluator.checks.mentions.statements import attribute_cell, attribute_statements
from evaluator.checks.scan import DocumentScan, ParagraphScan
from evaluator.documents.model import Document

_JOINS_A_LIST = re.compile(r"(?:[\ ,;/·ㆍ･~]|및|또는|[와과]|이?나|내지|부터|까지|그리고|등|참조|판결|결정|and){0,8}")
_LEAST_QUOTED = 12


def gather_mentions(scan: DocumentScan, citations: Iterable[Cited]) -> list[Mention]:
    """In document order. `citations` must be in that order too."""
    by_paragraph = {
        index: list(_lists(scan[index], list(group)))
        for index, group in groupby(citations, key=lambda citation: citation.block)
    }
    attribute_quotations(scan, by_paragraph)
    for index, own in by_paragraph.items():
        attribute_cell(own[-1], scan.document.paragraphs)
        _read_sentences(scan.document, scan[index].unquoted, own)
    return [mention for own in by_paragraph.values() for mention in own]


def _lists(paragraph: ParagraphScan, citations: Sequence[Cited]) -> Iterator[Mention]:
    text = paragraph.text
    mention: Mention | None = None
    for citation in citations:
        gap = text[mention.span.end : citation.start] if mention else ""
        if mention and len(gap) < 60 and _JOINS_A_LIST.fullmatch(without_parentheticals(gap)):
            mention.citations.append(citation)
            mention.span = mention.span._replace(end=max(mention.span.end, citation.end))
            continue
        if mention:
            yield mention
        quotation = around(paragraph.quotations, citation.start)
        mention = Mention(
            citations=[citation],
            span=Span(citation.block, citation.start, citation.end),
            sentence=paragraph.sentence_at(citation.start),
            bracket=around(paragraph.brackets, citation.start),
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
