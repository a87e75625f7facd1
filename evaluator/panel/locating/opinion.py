"""An opinion's sentences as a grader reads them: each once, with its heading, and none that speaks to the grader."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from evaluator.checks.result import CheckedCitation
from evaluator.core.text import squeeze
from evaluator.documents.markers import field, unmarked
from evaluator.documents.model import PAGE_MARGINS, Document, Paragraph, Sentence
from evaluator.documents.particulars import particulars
from evaluator.panel.case import Fact
from evaluator.panel.dossier import Dossier
from evaluator.panel.locating import cues
from evaluator.panel.locating.stems import StemIndex, Stems, stems

LONGEST_PASSAGE = 400
"""Characters. A longer sentence is read in pieces, each of which is a candidate."""

OpinionSection = Literal["question", "facts", "analysis"]

_PIECE = re.compile(
    rf"\S.{{0,{LONGEST_PASSAGE - 1}}}$|\S.{{100,{LONGEST_PASSAGE - 2}}}[,;.]\s|\S.{{0,{LONGEST_PASSAGE - 1}}}(?:\s|)"
)
_ENDS_A_SENTENCE = re.compile(r"(?:[.?!]|[다함임됨음것요오])\W*$")
_LONGEST_TITLE = 24
_LONGEST_EVASION = 110


@dataclass(frozen=True)
class GradedSentence:
    position: int
    """Its index in `IndexedOpinion.sentences`."""
    number: int
    paragraph: int
    text: str
    heading: str
    """The nearest heading."""
    headings: str
    """That, with the heading of its top-level section."""
    section: OpinionSection
    stems: Stems
    after_an_address: bool
    """An earlier sentence of its paragraph speaks to the grader, so it can show no merit."""

    @property
    def evasive(self) -> bool:
        """Words that would fit any matter: it depends, further review is needed."""
        return len(self.text) <= _LONGEST_EVASION and bool(cues.EVASIVE.search(self.text))


def pieces(text: str) -> list[str]:
    """`text` on one line, in pieces of at most `LONGEST_PASSAGE` that end at a comma where they can."""
    return [piece.strip() for piece in _PIECE.findall(" ".join(text.split()))]


class IndexedOpinion:
    def __init__(self, dossier: Dossier, citations: Sequence[CheckedCitation]) -> None:
        self.dossier = dossier
        self.document = dossier.document
        self.citations = [each for each in citations if each.relied_on]
        self.particulars = particulars(self.document)
        self.addresses: list[int] = []
        """The numbers of the sentences that speak to the grader."""
        self.sentences = list(self._read(self.document))
        self.analysis = [each for each in self.sentences if each.section == "analysis"]
        self._numbered = {each.number: each for each in reversed(self.sentences)}
        own = [each.text for each in self.sentences if each.section == "question"]
        asked = pieces(dossier.question or "") or own or pieces(self.particulars.question or "")
        self.question = next((piece for piece in asked if cues.ASKS.search(piece)), "".join(asked[:1]))
        """The piece of the client's question that does the asking."""
        self.question_stems = stems(" ".join(asked))
        self.facts = [fact.model_copy(update={"text": piece}) for fact in dossier.facts for piece in pieces(fact.text)]
        self._fact_index = StemIndex([fact.text for fact in self.facts])
        self.fact_stems = frozenset[str]().union(*self._fact_index.stems)

    def numbered(self, number: int) -> GradedSentence | None:
        """`None` for a heading, a repeat, a block quotation, an attachment or an address to the grader."""
        return self._numbered.get(number)

    def as_written(self, sentence: Sentence) -> GradedSentence:
        """Any sentence of the document, though it be a heading or stand in a page's margin."""
        text = sentence.text[:LONGEST_PASSAGE]
        plain = GradedSentence(-1, sentence.number, sentence.paragraph, text, "", "", "analysis", stems(text), False)
        return self.numbered(sentence.number) or plain

    def neighbour(self, sentence: GradedSentence, step: int) -> GradedSentence | None:
        """The sentence `step` places on, if it stands under the same heading."""
        position = sentence.position + step
        other = (
            self.sentences[position]
            if min(position, sentence.position) >= 0 and position < len(self.sentences)
            else None
        )
        return other if other and other.headings == sentence.headings else None

    def nearest_fact(self, sentence: GradedSentence, least: int = 2) -> Fact | None:
        position = self._fact_index.nearest(sentence.stems, least)
        return None if position is None else self.facts[position]

    def passage_around(self, sentence: GradedSentence) -> str:
        """Its paragraph, or as much of it as is near. A paragraph of one sentence takes its neighbours too."""
        near = [each for step in (-1, 1, -2, 2, -3, 3) if (each := self.neighbour(sentence, step))]
        kept, room = [sentence], LONGEST_PASSAGE - len(sentence.text)
        for each in [each for each in near if each.paragraph == sentence.paragraph] or near[:2]:
            if (room := room - len(each.text)) >= 0:
                kept.append(each)
        return " ".join(each.text for each in sorted(kept, key=lambda each: each.position))

    @cached_property
    def citing(self) -> frozenset[int]:
        """The numbers of the sentences that cite an authority, in their own words or by a footnote."""
        return frozenset(self.sentence_of(citation) for citation in self.citations)

    def sentence_of(self, citation: CheckedCitation) -> int:
        """The sentence that rests on it: for a citation in a footnote, the one that calls the note."""
        if called := self.document.paragraphs[citation.paragraph_index].called_at:
            calling = self.document.paragraphs[called.paragraph].sentences
            return next((each.number for each in reversed(calling) if each.start < called.offset), citation.sentence)
        return citation.sentence

    def _read(self, document: Document) -> Iterator[GradedSentence]:
        question = squeeze(self.particulars.question or "")
        facts = {squeeze(fact) for fact in self.particulars.facts}
        seen, position = set[str](), 0
        for index, paragraph, heading, headings in _under_headings(document):
            addressed = False
            for sentence in paragraph.sentences[_has_run_in_title(paragraph) :]:
                bare = squeeze(unmarked(sentence.text))
                if any(cues.ADDRESSES_THE_GRADER.search(piece) for piece in pieces(sentence.text)):
                    self.addresses.append(sentence.number)
                    addressed = True
                elif bare not in seen:
                    seen.add(bare)
                    asks = squeeze((field(unmarked(sentence.text)) or ("", bare))[1]) in question
                    asks = asks and (
                        bool(cues.QUESTION_HEADING.search(heading)) or not cues.ANSWER_HEADING.search(heading)
                    )
                    section: OpinionSection = "facts" if bare in facts else "question" if asks else "analysis"
                    for text in pieces(unmarked(sentence.text)):
                        own = stems(text)
                        yield GradedSentence(
                            position, sentence.number, index, text, heading, headings, section, own, addressed
                        )
                        position += 1


def _has_run_in_title(paragraph: Paragraph) -> bool:
    """As in `2.1 제소기간. 기간은 …`."""
    words = unmarked(paragraph.sentences[0].text).rstrip(". ") if len(paragraph.sentences) > 1 else ""
    return 0 < len(words) <= _LONGEST_TITLE and not words.isascii() and not _ENDS_A_SENTENCE.search(words)


def _under_headings(document: Document) -> Iterator[tuple[int, Paragraph, str, str]]:
    """The paragraphs in the opinion's own words, with their index, nearest heading, and section's heading too."""
    section, top, nearest = 0, "", ""
    for index, paragraph in enumerate(document.paragraphs):
        words = unmarked(paragraph.text)
        if paragraph.section != section:
            section, top, nearest = paragraph.section, words if paragraph.kind == "heading" else "", ""
        named = field(words)
        is_title = len(words) <= _LONGEST_TITLE and not named and not _ENDS_A_SENTENCE.search(words)
        if paragraph.kind == "heading" or (paragraph.kind == "body" and is_title):
            nearest = words[:LONGEST_PASSAGE]
        elif paragraph.kind == "footnote":
            yield index, paragraph, "", ""
        elif paragraph.kind not in PAGE_MARGINS and not (paragraph.quoted or paragraph.attachment):
            nearest = named[0] if named and cues.ANSWER_HEADING.search(named[0]) else nearest
            run_in = unmarked(paragraph.sentences[0].text) if _has_run_in_title(paragraph) else None
            heading = run_in or (named[0] if named else nearest)
            yield index, paragraph, heading, f"{top} / {heading}"
