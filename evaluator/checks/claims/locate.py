"""Finds the words of the opinion that rest on a citation."""

import re
from collections.abc import Sequence
from dataclasses import replace

from evaluator.checks.claims.clauses import clause_spans
from evaluator.checks.claims.model import CitedClaim, Reliance
from evaluator.checks.findings import Span
from evaluator.checks.mentions.marks import Stretch, blanked
from evaluator.checks.mentions.model import OF_THE_CASE, Cited, Frame, Mention, verbose
from evaluator.checks.mentions.statements import LONGEST
from evaluator.checks.scan import DocumentScan
from evaluator.documents.model import Sentence

_WORDS = re.compile(r"[가-힣]|[A-Za-z]{2}")
_LEAST_LETTERS = 6
_MOST_MENTIONS = 30
"""A sentence with more is a list of authorities."""
# What stands around citations in a list of them.
_APPARATUS = verbose(
    r"""(?:관련|근거|참조|적용|참고)\ ?(?:법령|조문|판례|규정|법조) | 같은\ 취지[의로]? | 전원합의체
    | 판결 | 결정 | 참[조고] | 각각? | 등 | 및 | 또는 | 본문 | 단서 | 이하[^()]{1,30}(?=\)) | [Ss]ee"""
)
_LEADING = verbose(
    r"""(?: [\s,.:;)\]□○◦●■▪•·ㆍ※*-]+ | (?:\d{1,2}(?:\.\d{1,2})*[.)]|\(\w{1,2}\)|[가-하][.)]|[①-⑳])\s
      | (?:그러나|그런데|그리고|따라서|그러므로|또한?|한편|나아가|물론|반면|특히|즉|살피건대),?\s
      | [첫둘셋]째,\s | (?<=\))\w{1,3},?\s )*"""
)
_CITED_AS_SUBJECT = verbose(
    r"""(?:\([^()]*\))?\ ?(?:(?:전원합의체\ )?(?:판결|결정)|의?\ ?(?:규정|내용|문언))?(?:\ 등)?
    (?:[은는이가도]|에서[는도]?|에는|에\ (?:따르면|의하면)|\ 역시|\ 또한|\ ?[:：]),?\s
    (?!(?:정|규정|말|보장|요구|인정)(?:한|하는|하고\ 있는)\ )"""
)
_ANNOUNCES = verbose(r"(?:다음과|아래와)\ 같|이렇게\ (?:규?정|판시)|이러하다|다음\ 조항|[:：]\s*$")
_CLOSES_A_CLAUSE = verbose(r"""(?:[다고며나데바만로서면함음됨임님셈짐]|[.,”’"'])\s*$""")
_A_FIGURE = re.compile(r"(?<![제\d])\d")
_CONTRAST = verbose(r"비교|반대|[와과]는?\ 달리|다른\ 취지|사안을\ 달리|유추|[Cc]f\.|[Bb]ut\ see|[Cc]ontra\b")
_GOES_ON = verbose(
    r"""(?:이|위|동|같은)\ ?(?:판결|결정|판례|조문|조항|규정|조)(?:[은는]|에서는?|에\ (?:따르면|의하면))
    | 이에\ (?:따르면|의하면)"""
)


class ClaimFinder:
    def __init__(self, scan: DocumentScan, mentions: Sequence[Mention]) -> None:
        self._scan, self._document = scan, scan.document
        self._by_sentence: dict[int, list[Mention]] = {}
        for mention in mentions:
            self._by_sentence.setdefault(mention.sentence.number, []).append(mention)
        self._calls: dict[int, list[int]] = {}
        for call in filter(None, (paragraph.called_at for paragraph in self._document.paragraphs)):
            self._calls.setdefault(call.paragraph, []).append(call.offset)

    def claim(self, mention: Mention) -> CitedClaim | None:
        """None for a bare mention, such as one in a heading or a list of relevant law."""
        paragraph = self._document.paragraphs[mention.span.paragraph]
        sentence = mention.sentence
        a_list = len(self._by_sentence[sentence.number]) > _MOST_MENTIONS
        if mention.quoted or a_list or paragraph.kind not in ("body", "cell", "footnote"):
            return None
        own = self._claim(Span(sentence.paragraph, sentence.start, sentence.end))
        claim = self._in_its_sentence(mention) if own else self._elsewhere(mention)
        end = mention.span.end
        opening, closing = _enclosure(mention, paragraph.text) or (end, end + 12)
        if claim and _CONTRAST.search(paragraph.text, opening, closing):
            return replace(claim, reliance=Reliance.NAMES)
        return claim

    def cited_beside(self, claim: CitedClaim) -> list[Cited]:
        """Every citation in the sentence where a claim ends."""
        sentence = self._scan[claim.span.paragraph].sentence_at(claim.span.end - 1)
        return [each for mention in self._by_sentence.get(sentence.number, ()) for each in mention.citations]

    def earlier(self, claim: CitedClaim) -> CitedClaim | None:
        """The sentence before a claim that opens its own, if that sentence cites nothing."""
        sentence = self._scan[claim.span.paragraph].sentence_at(claim.span.start)
        if sentence.start == 0 or sentence.number - 1 in self._by_sentence or claim.span.start - sentence.start > 8:
            return None
        before = self._document.sentence(sentence.number - 1)
        return self._claim(Span(before.paragraph, before.start, before.end))

    def joined(self, first: CitedClaim, second: CitedClaim) -> CitedClaim:
        whole = self._claim(first.span._replace(end=second.span.end))
        return replace(second, span=whole.span, text=whole.text) if whole else second

    def _in_its_sentence(self, mention: Mention) -> CitedClaim | None:
        index, start, end = mention.span
        text, sentence = self._scan[index].text, mention.sentence
        if enclosure := _enclosure(mention, text):
            return self._before_brackets(mention, enclosure)
        subject = _CITED_AS_SUBJECT.match(text, end)
        if not (mention.statements or (subject and mention.quotes)):
            return self._set_out(sentence) if subject and _ANNOUNCES.search(text, end, sentence.end) else None
        _, first, last = mention.statements[0].span if mention.statements else mention.span
        quoted = (each.span for each in mention.quotes if each.span.paragraph == index)
        last = max([last, *(each.end + 1 for each in quoted if end <= each.start < max(last, end + 20))])
        if subject and first >= start:
            first = subject.end()
        elif first < start < last:
            first += max(opening for opening, _ in clause_spans(text[first:last]) if first + opening <= start)
        if _ANNOUNCES.search(text, max(first, end), sentence.end) and (set_out := self._set_out(sentence)):
            return set_out
        claim = self._claim(Span(index, first, last))
        following = self._following(sentence)
        if following and last >= sentence.end - 1 and _GOES_ON.match(following.text):
            claim = self._claim(Span(index, first if claim else following.start, following.end))
        return claim and replace(claim, reliance=self._reliance(mention, claim.span, subject is not None))

    def _reliance(self, mention: Mention, claim: Span, as_subject: bool) -> Reliance:
        """For a citation that is part of its sentence."""
        frame = mention.statements[0].frame if mention.statements else Frame.REPORTED
        if as_subject:
            return Reliance.RESTATES if frame is Frame.REPORTED or mention.cites_a_decision else Reliance.DISCUSSES
        if frame is Frame.NAMED or claim.start >= mention.span.end:
            return Reliance.NAMES
        others = (each for each in self._by_sentence[mention.sentence.number] if each is not mention)
        crowded = any(claim.start <= each.span.start < claim.end for each in others)
        return Reliance.SHARES if crowded else Reliance.DISCUSSES

    def _before_brackets(self, mention: Mention, enclosure: Stretch) -> CitedClaim | None:
        """From the last citation in brackets up to this one or, where this one interrupts a clause, to its end."""
        index, sentence = mention.span.paragraph, mention.sentence
        text, (opening, closing) = self._scan[index].text, enclosure
        if aside := self._claim(Span(index, max(opening + 1, sentence.start), min(closing, sentence.end)), least=14):
            return replace(aside, reliance=Reliance.NAMES)
        others = [span for each in self._by_sentence[sentence.number] if (span := _enclosure(each, text))]
        start = max([sentence.start, opening - LONGEST, *(end + 1 for _, end in others if end < opening)])
        if _ANNOUNCES.search(text, start, opening) and (set_out := self._set_out(sentence)):
            return set_out
        start, end = _past_the_facts(text, start, opening), opening
        if not _CLOSES_A_CLAUSE.search(text, max(start, opening - 3), opening) and closing < sentence.end:
            stop = closing + 1 + clause_spans(text[closing + 1 : min(sentence.end, closing + LONGEST)])[0][1]
            end = opening if any(opening < later < stop for later, _ in others) else stop
        claim = self._claim(Span(index, start, end)) or self._claim(
            Span(index, max(sentence.start, end - LONGEST), end)
        )
        # Brackets right after a noun may give the source of that noun alone.
        if claim is None or closing >= sentence.end - 2 or _CLOSES_A_CLAUSE.search(text, max(0, opening - 3), opening):
            return claim
        figure = _A_FIGURE.search(text, max(0, opening - 14), opening)
        return replace(claim, reliance=Reliance.SHARES if figure else Reliance.NAMES)

    def _elsewhere(self, mention: Mention) -> CitedClaim | None:
        """For a citation that stands alone: the sentence with its footnote's mark, its row, or the words before it."""
        index, sentence = mention.span.paragraph, mention.sentence
        paragraph = self._document.paragraphs[index]
        if sentence.start > 0 and (claim := self._whole(self._document.sentence(sentence.number - 1))):
            return None if _APPARATUS.match(sentence.text) else claim
        if call := paragraph.called_at:
            caller = self._scan[call.paragraph].sentence_at(max(0, call.offset - 1))
            start = max([caller.start, *(at for at in self._calls[call.paragraph] if at < call.offset - 12)])
            span = Span(call.paragraph, start, call.offset)
            closed = _CLOSES_A_CLAUSE.search(self._scan.words(span))
            return (closed and self._claim(span)) or self._whole(caller)
        if paragraph.cell:
            return self._in_its_row(index)
        if index and paragraph.text.startswith(("(", "[", "-", "–", "—")) and self._scan[index - 1].paragraph.quoted:
            return self._claim(Span(index - 1, 0, min(len(self._scan[index - 1].text), LONGEST)))
        return self._set_out(sentence) if mention.quotes else None

    def _in_its_row(self, index: int) -> CitedClaim | None:
        """The cell of the row that says the most."""
        paragraphs = self._document.paragraphs
        row = (paragraphs[index].cell or ())[:2]
        near = range(max(0, index - 6), min(len(paragraphs), index + 7))
        cells = (
            self._claim(Span(other, 0, min(len(paragraphs[other].text), LONGEST)), least=8)
            for other in near
            if other != index and (paragraphs[other].cell or ())[:2] == row
        )
        claim = max(filter(None, cells), key=lambda each: _letters(each.text), default=None)
        return claim if claim is None or claim.text.count(" ") > 3 else replace(claim, reliance=Reliance.NAMES)

    def _set_out(self, sentence: Sentence) -> CitedClaim | None:
        """The paragraph that a sentence such as `…는 다음과 같다.` announces."""
        index = sentence.paragraph + 1
        if index == len(self._scan) or self._following(sentence) or self._scan[index].paragraph.kind != "body":
            return None
        claim = self._claim(Span(index, 0, min(len(self._scan[index].text), LONGEST)))
        return claim if claim is None or self._scan[index].paragraph.quoted else replace(claim, reliance=Reliance.NAMES)

    def _following(self, sentence: Sentence) -> Sentence | None:
        sentences = self._document.sentences
        following = sentences[sentence.number] if sentence.number < len(sentences) else None
        usable = following and following.paragraph == sentence.paragraph and following.number not in self._by_sentence
        return following if usable else None

    def _whole(self, sentence: Sentence) -> CitedClaim | None:
        return self._claim(Span(sentence.paragraph, max(sentence.start, sentence.end - LONGEST), sentence.end))

    def _claim(self, span: Span, least: int = _LEAST_LETTERS) -> CitedClaim | None:
        """The span less its list marker and linking word; None where only citations are left."""
        index, start, end = span
        scan = self._scan[index]
        leading = _LEADING.match(scan.text, start, end)
        start = leading.end() if leading else start
        end = start + len(scan.text[start:end].rstrip(" ,([") if end > start else "")
        numbers = range(scan.sentence_at(start).number, scan.sentence_at(max(start, end - 1)).number + 1)
        cited = [
            (first - start, last + 1 - start)
            for number in numbers
            for each in self._by_sentence.get(number, ())[:_MOST_MENTIONS]
            if not each.quoted
            for first, last in [_cut_out(each, scan.text, start)]
        ]
        text = blanked(scan.text[start:end], cited)
        if _letters(_APPARATUS.sub("", text)) < least:
            return None
        return CitedClaim(Span(index, start, end), text)


def _enclosure(mention: Mention, text: str) -> Stretch | None:
    """Where the round or square brackets around a mention open and close."""
    if mention.bracket:
        return mention.bracket
    _, start, end = mention.span
    opening, closing = text.rfind("[", max(0, start - 120), start), text.find("]", end, end + 120)
    return (opening, closing) if opening >= 0 and closing >= 0 and "]" not in text[opening:start] else None


def _past_the_facts(text: str, start: int, end: int) -> int:
    """Where the clauses end that only lead up to a rule with the facts of the matter."""
    *leading, last = clause_spans(text[start:end])
    rules = (first for first, stop in leading if not OF_THE_CASE.search(text, start + first, start + stop))
    return start + next(rules, last[0])


def _cut_out(mention: Mention, text: str, start: int) -> Stretch:
    """A citation's first and last character, with its brackets unless the claim itself stands inside them."""
    enclosure = _enclosure(mention, text)
    return enclosure if enclosure and enclosure[0] >= start else (mention.span.start, mention.span.end - 1)


def _letters(text: str) -> int:
    return len(_WORDS.findall(text))
