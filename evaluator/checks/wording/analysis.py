"""A provision's sentences and words, apart from its headings, numbers and amendment notes."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate

from evaluator.checks.wording.lexicon import letters
from evaluator.checks.wording.morphology import UNIT, Word, analyse
from evaluator.documents.sentences import sentence_spans

_HAN = r"\u4e00-\u9fff\uf900-\ufaff"
_LETTER = rf"[가-힣A-Za-z0-9０-９À-ÖØ-öø-ɏ\u1100-\u11ff{_HAN}]"
_GAP = r"(?: |\r?\n)"
_INSIDE_A_WORD = rf"(?<=\d)(?:[.,](?=\d)|{_GAP}(?={UNIT}))|(?<=\d[만억천]){_GAP}(?=원)|[\u00ad\u200b-\u200d\u2060]"
_TOKEN = re.compile(rf"{_LETTER}+(?:(?:\([{_HAN}]+\)|(?<=\d) ?%){_LETTER}*|(?:{_INSIDE_A_WORD}){_LETTER}+)*")

_CIRCLED = "[①-⑳㉑-㉟]"
_ARTICLE = r"(?:「?[^\W\d](?:[^\W\d]|[」 ]){0,40})?제\s?\d+조(?:의\d+)?(?:\s?제\d+항)?"
_HEADING = rf"""
    (?:\#+\ )? (?-x:{_ARTICLE}) (?: \ ?[(\[【] (?:[^()\[\]\n]|\([^()\n]*\)){{1,80}} (?<!다) [)\]】]
                                     :? (?=\s|{_CIRCLED}|$) (?!\ (?:또는|및|내지)\ )
                                   | : | (?=\ *(?:\r?\n|{_CIRCLED})) )
  | [(\[] (?-x:{_ARTICLE}) [)\]] (?=\s|$) | \#+\ [^\n]* | (?:§|Section|Article)\ ?\d[\w.-]* [.:] (?=\s)"""
_ITEM_LETTER = "[가나다라마바사아자차카타파하거너더러머버서어저처커터퍼허고노도로모보소오조초코토포호구누]"
_ITEM = rf"(?:(?:\d{{1,3}}(?:의\d+)?|{_ITEM_LETTER})\\?[.)]|\([A-Za-z\d]{{1,3}}\)|\({_ITEM_LETTER}\)|[-*•])(?=[^\S\n])"
_NOTE_BODY = (
    r"(?:개정|신설|전문개정|본조신설|제목개정|단서신설|시행일|종전|제\d+조에서|\d{4}[.ㆍ])[^<>\[\]\n]{0,400}[>\]]"
)
_APPARATUS = re.compile(
    rf"\s*(?:(?P<heading>{_HEADING})|\*{{0,2}}(?P<paragraph>{_CIRCLED})\*{{0,2}}|(?P<item>{_ITEM})|[<\[]{_NOTE_BODY})",
    re.VERBOSE,
)
_PROSE_ENDS = re.compile(
    rf"""\n [^\S\n]* (?= \n | (?<!\d{{4}}\.\n) (?<!\d{{4}}\.\r\n) {_ITEM}
                       | \# | 제\d+조(?:의\d+)?\ ?\( | \**{_CIRCLED} )
       | \ (?=[\d(*①-⑳㉑-㉟]) (?: (?= \**{_CIRCLED} (?:\**\s|(?!항)\w\w) )
                                | (?<=[가-힣]\ ) (?= \d\d?\.\ [가-힣] )
                                | (?<=다\.\ ) (?= \d\d?\.\  | \((?-x:{_ARTICLE})\) ) )
       | <{_NOTE_BODY} | \[{_NOTE_BODY}""",
    re.VERBOSE,
)
_SPACE = re.compile(r"[\s\ufeff]*")
_ONE_LINE = str.maketrans("\n\r\t\u00a0\u3000", "     ")


class Phrase:
    """The words of `text[start:end]`. Spans are offsets in `text`."""

    def __init__(self, text: str, start: int = 0, end: int | None = None) -> None:
        self.text, self.start, self.end = text, start, len(text) if end is None else end
        self.words: list[Word] = list(map(analyse, _TOKEN.findall(text, start, self.end)))
        self.stems = [word.stem for word in self.words]
        self.folded = "".join([word.form for word in self.words])
        self._tokens: list[re.Match[str]] = []

    def __str__(self) -> str:
        return self.text[self.start : self.end]

    def copied_in(self, folded: str) -> bool:
        """Whether a text has all of these words in a row, the ending of the last verb aside."""
        ending = 0 if not self.folded.endswith("다") else 3 if self.folded.endswith("니다") else 2
        return not self.folded[0].isdigit() and self.folded[: len(self.folded) - ending] in folded

    def offsets(self) -> list[int]:
        """Where each word starts in `folded`, and then its length."""
        return list(accumulate([len(word.form) for word in self.words], initial=0))

    def span(self, first: int, last: int) -> tuple[int, int]:
        if not self._tokens:
            self._tokens = list(_TOKEN.finditer(self.text, self.start, self.end))
        return self._tokens[first].start(), self._tokens[last].end()

    def written(self, first: int, last: int) -> str:
        return self.text[slice(*self.span(first, last))]


class AnalysedSentence(Phrase):
    """A sentence, or an item (호, 목) that is none."""

    def __init__(self, text: str, start: int, end: int, *, block: int, paragraph: int, item: bool) -> None:
        super().__init__(text, start, end)
        self.block = block
        """Counts up at each heading, paragraph and item."""
        self.paragraph = paragraph
        """The number of its 항, or 0."""
        self.item = item


class AnalysedText:
    """A provision, or what someone says of one."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.apparatus: list[tuple[int, int]] = []
        """The spans of headings, numbers and notes."""
        self.sentences = [sentence for sentence in self._read() if sentence.folded]
        self.folded = "".join([sentence.folded for sentence in self.sentences])

    def _read(self) -> Iterator[AnalysedSentence]:
        text, block, paragraph, item = self.text, 0, 0, False
        position = _past_space(text, 0)
        while position < len(text):
            if mark := _APPARATUS.match(text, position):
                end = mark.end()
                self.apparatus.append((position, end))
                if mark.lastgroup:
                    block, item = block + 1, mark.lastgroup == "item"
                if mark.lastgroup in ("heading", "paragraph"):
                    paragraph = _number(mark["paragraph"])
            else:
                stop = _PROSE_ENDS.search(text, position + 1)
                end = stop.start() if stop else len(text)
                for span in _sentences(text, position, end):
                    yield AnalysedSentence(text, *span, block=block, paragraph=paragraph, item=item)
            position = _past_space(text, end)


class OpinionWords:
    """A whole opinion as the wording rules search it. It lives for one inspection, so no cache outlasts a matter."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.mentions: dict[str, bool] = {}
        """For each proviso that was looked for, whether the opinion speaks of it."""

    @cached_property
    def folded_sentences(self) -> tuple[str, ...]:
        return tuple(sentence.folded for sentence in AnalysedText(self.text).sentences)

    @cached_property
    def letters(self) -> str:
        return letters(self.text)


@lru_cache(maxsize=256)
def read_provision(text: str) -> AnalysedText:
    """An opinion states the same few provisions many times."""
    return AnalysedText(text)


def _past_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _number(circled: str | None) -> int:
    if circled is None:
        return 0
    return ord(circled) - ord("①") + 1 if circled <= "⑳" else ord(circled) - ord("㉑") + 21


def _sentences(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A line break inside prose is where a page was wrapped, and ends nothing."""
    prose = text[start:end].rstrip()
    for first, last in sentence_spans(prose if prose.isprintable() else prose.translate(_ONE_LINE)):
        yield start + last - len(prose[first:last].lstrip()), start + last
