"""Whether a quotation is whole sentences of its source, byte for byte, and if not, where it goes astray."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein, Prefix

from evaluator.checks.wording.analysis import AnalysedSentence, AnalysedText
from evaluator.checks.wording.provisos import find_provisos

_CLOSING_BRACKET = re.compile(r"\((?P<citation>(?:[^()\n]|\([^()\n]{0,80}\)){1,160})\)\Z")
_NAMES_A_PROVISION = re.compile(
    r"제\s?\d+\s?조|\d{2}[가-힣]{1,3}\d|§|\b(?:sec(?:tion)?|art(?:icle)?|rule|clause|reg|s)\.?\s?\d", re.IGNORECASE
)
_JOINTS: tuple[str, ...] = (" ", "\n")
"""What may stand between sentences that are not neighbours in the source."""
_LEAD = 120
"""Characters of a quotation that are enough to tell where it starts."""


class Mismatch(NamedTuple):
    offset: int
    """In bytes."""
    quoted: str
    original: str
    """The two around the first difference, which is marked."""


class AnswerQuote(NamedTuple):
    text: str
    """Less its closing citation."""
    citation: str | None
    sentences: Sequence[AnalysedSentence]
    """Those that it quotes, or comes nearest to."""
    mismatch: Mismatch | None


def read_quote(quote: str, source: AnalysedText, names: Sequence[str]) -> AnswerQuote:
    """`names` are the source's id and citation, which may close a quotation however they are written."""
    if sentences := _whole_sentences(quote, source):
        return AnswerQuote(quote, None, sentences, None)
    closing = _CLOSING_BRACKET.search(quote, max(0, len(quote) - 300))
    if closing and (closing["citation"] in names or _NAMES_A_PROVISION.search(closing["citation"])):
        text, citation = quote[: closing.start()].rstrip(), closing["citation"]
        if sentences := _whole_sentences(text, source):
            return AnswerQuote(text, citation, sentences, None)
        return AnswerQuote(text, citation, *_nearest(text, source))
    return AnswerQuote(quote, None, *_nearest(quote, source))


def quote_with_provisos(source: AnalysedText, picked: Sequence[AnalysedSentence]) -> str:
    """The picked sentences, their provisos or the rules that they limit, and all that lies between."""
    start, end = min(each.start for each in picked), max(each.end for each in picked)
    provisos = find_provisos(source)
    for proviso in reversed(provisos):
        if proviso.limits and start <= proviso.start < end:
            start = min(start, proviso.limits[0].start)
    for proviso in provisos:
        if any(start <= rule.start < end for rule in proviso.limits):
            end = max(end, proviso.end)
    return source.text[start:end]


def _units(source: AnalysedText) -> list[tuple[int, int]]:
    """A quotation may take or leave a heading, a paragraph's number and an amendment note."""
    return sorted([*source.apparatus, *((sentence.start, sentence.end) for sentence in source.sentences)])


def _whole_sentences(quote: str, source: AnalysedText) -> Sequence[AnalysedSentence]:
    if quote == source.text:
        return source.sentences
    units = _units(source)
    ends = {end for _, end in units}
    for start, _ in units:
        if start + len(quote) in ends and source.text.startswith(quote, start):
            return _overlapping(source, start, start + len(quote))
    return _with_omissions(quote, source)


def _with_omissions(quote: str, source: AnalysedText) -> list[AnalysedSentence]:
    """Sentences in the source's order, with whole sentences or numbers left out between them."""
    taken: list[AnalysedSentence] = []
    position = 0
    for before, sentence in zip([None, *source.sentences], source.sentences, strict=False):
        joints = _JOINTS if taken else ("",)
        if taken and taken[-1] is before:
            between = source.text[before.end : sentence.start]
            joints = (between, *_JOINTS) if between.strip() else (between,)
        for joint in joints:
            if quote.startswith(joint + str(sentence), position):
                position += len(joint) + sentence.end - sentence.start
                taken.append(sentence)
                break
    return taken if position == len(quote) else []


def _overlapping(source: AnalysedText, start: int, end: int) -> list[AnalysedSentence]:
    return [sentence for sentence in source.sentences if sentence.start < end and sentence.end > start]


def _nearest(quote: str, source: AnalysedText) -> tuple[Sequence[AnalysedSentence], Mismatch]:
    text, lead = source.text, quote[:_LEAD]
    starts = [start for start, _ in _units(source)] or [0]
    inside = text.find(quote) if quote else -1
    if inside >= 0:
        start, end = max(each for each in (0, *starts) if each <= inside), inside + len(quote)
    else:
        leads = [text[each : each + len(lead)] for each in starts]
        start = starts[process.extractOne(lead, leads, scorer=Levenshtein.distance)[2]]
        # An altered quotation may run a little longer than its sentence without reaching for the next.
        end = start + max(1, len(quote) - min(10, len(quote) // 5))
    sentences = _overlapping(source, start, end) or [each for each in source.sentences if each.start >= start][:1]
    same = Prefix.similarity(quote, text[start:])
    offset = len(quote[:same].encode())
    offset += Prefix.similarity(quote[same : same + 1].encode(), text[start + same : start + same + 1].encode())
    return sentences, Mismatch(offset, _marked(quote, same), _marked(text[start : start + same + 20], same))


def _marked(text: str, at: int) -> str:
    """`…계약의 해⟦제⟧는 손해…`. A character that cannot be seen, or told from another, is given by its number."""
    character = text[at : at + 1]
    if character and not (character.isascii() and character.isprintable()) and not "가" <= character <= "힣":
        visible = character if unicodedata.category(character)[0] in "LNPS" else ""
        character = f"{visible} U+{ord(character):04X}".strip()
    before, after = text[max(0, at - 10) : at], text[at + 1 : at + 11]
    shown = f"{'…' if at > 10 else ''}{before}⟦{character}⟧{after}{'…' if len(text) > at + 11 else ''}"
    return re.sub(r"[\r\n]+", " ", shown)
