"""Quotations of the contract or other evidence, held to the files themselves."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import PurePath
from typing import NamedTuple

from evaluator.checks.findings import Code, Fault, Span
from evaluator.checks.mentions.blocks import quoted_blocks, words_of
from evaluator.checks.mentions.model import REACH, Mention
from evaluator.checks.mentions.speakers import HEADER, ONLY_THE_GIST, PROVIDES
from evaluator.checks.quotation import QuoteComparison, changes_a_word, comparable_letters, compare, quotes
from evaluator.checks.scan import DocumentScan
from evaluator.core.text import squeeze
from evaluator.core.types import Text
from evaluator.documents.model import Document

_PAPER = re.compile(
    r"계약|약정|합의|각서|약관|특약|정관|취업규칙|협약|공문|통[지보고]서|내용증명|이메일|메일|문자|확인서|의사록|차용증|처분서|보고서"
    r"|contract|agreement|letter|e-?mail|notice",
    re.IGNORECASE,
)
_CLAUSE = re.compile(r"제\s?(\d+)\s?조(?:의\s?(\d+))?")
_SAID = re.compile(
    rf"\.?\ ?(?:이?라고|고)\ ?(?:{PROVIDES}|기재|적[혀었고]|약정)|\ ?(?:이?라)?는\ (?:조항|문구|규정)", re.VERBOSE
)
_PROPOSED = re.compile(
    r"수정|개정|변경|바[꾸꿀꿔]|고[치칠쳐]|제안|권[고합한]|추가|신설|삽입|문안|예시|없[다습으었]|amend|propos|suggest"
)
_SHINGLE = 4
_LEAST_LETTERS = 8
_LEAST_UNNAMED = 14
_LIKENESS_IF_NAMED, _LIKENESS = 0.6, 0.8

_DIFFERS = Text(ko="인용문이 {name}의 문언과 다릅니다.", en="The quotation differs from the text of {name}.")
_NOT_THERE = Text(ko="인용문을 {name}에서 찾을 수 없습니다.", en="The quoted words are not in {name}.")
_OTHER_CLAUSE = Text(
    ko="인용문은 {name}의 {cited}가 아니라 {found}에 있습니다.",
    en="The quoted words are in {found} of {name}, not in {cited}.",
)
_LABEL = Text(ko="{name} {locator}", en="{name}, {locator}")


class _Quotation(NamedTuple):
    span: Span
    text: str
    lead: str
    """The words that introduce it, with a bracket that follows it."""
    said: bool
    """The opinion gives it as a paper's own words."""
    proposed: bool


class _EvidenceFile:
    def __init__(self, document: Document) -> None:
        self.name = PurePath(document.file).name
        self.paragraphs = [each for each in document.paragraphs if each.kind != "footnote"]
        self.title = squeeze(" ".join([self.name, *(each.text[:40] for each in self.paragraphs[:2])])).lower()
        self._letters = [comparable_letters(each.text) for each in self.paragraphs]

    @cached_property
    def _holding(self) -> dict[str, list[int]]:
        """The paragraphs that hold each run of four letters."""
        holding = defaultdict(list)
        for index, letters in enumerate(self._letters):
            for shingle in _shingles(letters):
                holding[shingle].append(index)
        return holding

    @cached_property
    def clauses(self) -> list[str]:
        """For each paragraph, the clause that it is part of: `제5조`."""
        found = [""]
        for paragraph in self.paragraphs:
            opening = _CLAUSE.match(paragraph.text)
            found.append(squeeze(opening[0]) if opening else found[-1])
        return found[1:]

    def likeliest(self, words: str) -> list[int]:
        votes = Counter(at for each in _shingles(comparable_letters(words)) for at in self._holding.get(each, ())[:200])
        return [index for index, _ in sorted(votes.items(), key=lambda vote: (-vote[1], vote[0]))[:8]]

    def around(self, index: int, length: int) -> str:
        """A paragraph, with as many beside it as a quotation of `length` characters could run into."""
        reach = min(2 + length // 30, 20)
        return " ".join(each.text for each in self.paragraphs[max(0, index - reach) : index + reach + 1])


def evidence_faults(scan: DocumentScan, evidence: Sequence[Document], mentions: Sequence[Mention]) -> Iterator[Fault]:
    """`mentions` say which quotations are given as an authority's, and so are compared elsewhere."""
    files = [_EvidenceFile(each) for each in evidence]
    of_the_law = {quote.span[:2] for mention in mentions for quote in mention.quotes if quote.firm}
    near_the_law = {quote.span[:2] for mention in mentions for quote in mention.quotes}
    for quotation in _quotations(scan) if files else ():
        papers = {squeeze(each).lower() for each in _PAPER.findall(quotation.lead)}
        if quotation.proposed or quotation.span[:2] in (of_the_law if papers else near_the_law):
            continue
        named = [file for file in files if any(paper in file.title for paper in papers)]
        if len(comparable_letters(quotation.text)) >= _LEAST_LETTERS and (fault := _fault(quotation, files, named)):
            yield fault


def _quotations(scan: DocumentScan) -> Iterator[_Quotation]:
    in_blocks = set()
    for block in quoted_blocks(scan):
        after = block.following.text if block.following and block.following.text[0] in "([–—―" else ""
        for paragraph in block.paragraphs:
            in_blocks.add(paragraph.index)
            header = HEADER.match(paragraph.text)
            span = words_of(paragraph, header.end() if header else 0)
            lead = f"{block.lead_in} {header[0] if header else ''} {paragraph.text[span.end :]} {after[:60]}"
            yield _Quotation(span, scan.words(span), lead, block.marked, bool(_PROPOSED.search(block.lead_in)))
    for paragraph in scan:
        last = 0
        for start, end in paragraph.quotations if paragraph.index not in in_blocks else ():
            sentence = paragraph.sentence_at(start)
            before = paragraph.unquoted[max(sentence.start, start - REACH) : start]
            after = paragraph.unquoted[end + 1 : min(sentence.end, end + 60)]
            source = re.match(r"\.?\s?\([^()]{1,40}\)", after)
            if not (ONLY_THE_GIST.match(after) or before.rstrip("“‘\"' ").endswith("이하")):
                # A clause's number belongs to the first quotation after it.
                lead = before if last <= sentence.start else _CLAUSE.sub("", before) + paragraph.text[last:start]
                said = bool(_SAID.match(after) or source)
                span = paragraph.span(start, end)
                yield _Quotation(
                    span,
                    scan.words(span),
                    lead + (source[0] if source else ""),
                    said,
                    bool(_PROPOSED.search(after[:30])),
                )
            last = end


def _fault(quotation: _Quotation, files: Sequence[_EvidenceFile], named: Sequence[_EvidenceFile]) -> Fault | None:
    words = quotation.text
    places = [(file, index) for file in files for index in file.likeliest(words)]
    if exact := [(file, index) for file, index in places if quotes(words, file.around(index, len(words)))]:
        return _misplaced(quotation, [(file, index) for file, index in exact if file in named])
    tried = [
        (compare(words, file.around(index, len(words))), file, index) for file, index in places[:1] + _firsts(places)
    ]
    best = max(tried, key=lambda each: each[0].likeness, default=None)
    if best and _is_a_misquotation(quotation, best[0], best[1] in named):
        comparison, file, index = best
        label = _LABEL.format(name=file.name, locator=file.clauses[index] or file.paragraphs[index].shown_locator)
        wording = _DIFFERS.format(name=file.name)
        return Fault(
            Code.QUOTE_MISMATCH, wording, quotation.span, comparison.passage, comparison.difference, source_label=label
        )
    if named and quotation.said and (best is None or best[0].likeness < _LIKENESS_IF_NAMED):
        # The opinion may mean another paper of that kind, which is not among the files.
        return Fault(Code.QUOTE_MISMATCH, _NOT_THERE.format(name=named[0].name), quotation.span, partial=True)
    return None


def _firsts(places: Sequence[tuple[_EvidenceFile, int]]) -> list[tuple[_EvidenceFile, int]]:
    return list(dict(reversed(places)).items())


def _is_a_misquotation(quotation: _Quotation, comparison: QuoteComparison, named: bool) -> bool:
    if named:
        return comparison.likeness >= _LIKENESS_IF_NAMED and (quotation.said or changes_a_word(comparison))
    long = len(comparable_letters(quotation.text)) >= _LEAST_UNNAMED
    return long and comparison.likeness >= _LIKENESS and changes_a_word(comparison)


def _misplaced(quotation: _Quotation, places: Sequence[tuple[_EvidenceFile, int]]) -> Fault | None:
    """The words are the file's, but of another clause than the one that is cited."""
    cited = {squeeze(each[0]) for each in _CLAUSE.finditer(quotation.lead)}
    whole = [(file, index) for file, index in places if quotes(quotation.text, file.paragraphs[index].text)]
    if len(cited) != 1 or not whole or not quotation.said or len(whole) == 8:
        return None
    if any(file.clauses[index] in (*cited, "") for file, index in whole) or re.search(r"법\s?제\s?\d", quotation.lead):
        return None
    file, index = whole[0]
    wording = _OTHER_CLAUSE.format(name=file.name, cited=cited.pop(), found=file.clauses[index])
    return Fault(Code.QUOTE_MISMATCH, wording, quotation.span, file.paragraphs[index].text, partial=True)


def _shingles(letters: str) -> set[str]:
    return {letters[at : at + _SHINGLE] for at in range(len(letters) - _SHINGLE + 1)}
