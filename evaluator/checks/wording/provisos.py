"""The exceptions (단서) of a provision, and whether a text carries them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from evaluator.checks.wording.analysis import AnalysedSentence, AnalysedText, OpinionWords, Phrase, read_provision
from evaluator.checks.wording.morphology import WordKind, final_consonant, open_syllable

_OPENER = r"(?:다만|그러나|단(?=\s*,|\s+(?!하나|한\s|\d))|However(?=,)|Provided(?=,| that)|But(?= ))\s*,?\s*"
_OPENS = re.compile(_OPENER)
_CLOSES = re.compile(r"(?:그러하지\s*(?:아니|않)\w+|예외로\s*한다|예외이다|제외한다|제외된다)\W*$")
_DISAPPLIES = re.compile(
    r"(?:\d항|전항|전단|본문).{0,400}적용[하되]지\s*(?:아니|않)\w+\W*$|(?:does|do|shall) not apply"
)
_NAMES_A_RULE = r"(?:[조항호목]|조의\d+|규정|조항|본문|단서|전단|후단|까지|법|법령|법률|정관|약정|특약)[」)]?"
_NOTWITHSTANDING = re.compile(rf"[^\s,]{{0,30}}?{_NAMES_A_RULE}에도?\s*불구하고")
_NAMES_A_PARAGRAPH = re.compile(r"(?<![조\d])(?<!조\s)(?:제\s?(?P<number>\d+)\s?항|전(?P<back>\d?)항)")
_WITH_ITEMS = re.compile(r"다음\s*각\s*[호목]|following|:$")
_ENGLISH = r"""
    (?<!has\s)(?<!had\s)(?<!have\s)(?<!was\s)(?<!been\s)(?<!\bact\s)(?<!statute\s)(?<!contract\s)(?<!agreement\s)
    provided (?:,?\s+(?:however|further|always),?)? \s+that (?!\s+(?:day|week|month|year|morning|evening)\b)
  | unless | except(?:ing)? | notwithstanding | save\s+(?:that|where|as|for|when)"""
_INSIDE = re.compile(
    rf"""(?P<bracket> 제외(?:한다|함|하며|하고)?(?=[.,]|\s*\)) )
       | (?P<closing> (?<=[을를은는]\s)제외하고는? | (?:(?<=경우)|(?<=경우\s)|(?<=때\s))이?외에는 )
       | (?P<opening> (?<=[,(;])\s*(?:다만|단(?=\s*,)) | (?<=되\s)다만 )
       | (?P<english> \b(?:{_ENGLISH})\b )""",
    re.VERBOSE | re.IGNORECASE,
)
_ANY_MARKER = re.compile(r"제외|외에는|다만|단\s*,|unless|except|provided|notwithstanding|save ", re.IGNORECASE)
_CLAUSE_OPENS_AFTER = re.compile(r"(?:,|[는은며고여]|에게|[(;])\s+|\(")
_ENDS_IN_VERB = re.compile(r"(?:[하되있없않받르리기]는|[않받같]은)\s+$")
_REVERSES = re.compile(r".?지(?:는|도)?(?:아니|못)|.?는것[은이]아[니닙]")

_POINTS_TO_AN_EXCEPTION = re.compile(
    r"단서|예외|원칙|특별한\s*사정|특단의\s*사정|그러하지\s*아니|그렇지\s*않|제외하고|exception|proviso|as\s+a\s+rule|generally",
    re.IGNORECASE,
)
DENIES_ANY_EXCEPTION = re.compile(
    r"""(?:아무런?|어떠한|어떤)?\ ?(?:예외|단서)(?:\ ?(?:규정|조항|사유))?[가는도를]?\ ?(?:전혀\ |일절\ )?
        (?:없이|없[다습고으음]|(?:두|인정[하되]|허용[하되])(?:지|고\ 있지)\ (?:않|아니))\w*
    | 언제나 | 무조건 | (?:어떠한|어떤|어느|여하한)\ 경우(?:에도|에나|든지?|라도)
    | (?:이유|사유|사정)(?:\ 여하)?[을를]\ 불문\w*
    | without\ (?:any\ )?exception | in\ (?:all|every)\ cases?""",
    re.VERBOSE | re.IGNORECASE,
)
_SAID_OTHERWISE = {
    "고의": ("귀책", "책임있는", "책임없는", "불가항력", "면책", "잘못", "탓"),
    "과실": ("귀책", "책임있는", "책임없는", "불가항력", "면책", "잘못", "탓", "부주의"),
    "선의": ("알지못", "몰랐", "모르", "악의"),
    "악의": ("알았", "알고", "선의"),
    "약정": ("특약", "합의", "달리정"),
    "의사표시": ("특약", "약정", "합의", "달리정"),
    "부득이": ("불가피", "불가항력"),
    "동의": ("승낙", "허락", "합의"),
    "승낙": ("동의", "허락"),
}
"""How lawyers speak of an exception's key word without using it."""


class Proviso(NamedTuple):
    text: str
    start: int
    end: int
    """Its span in the source."""
    parts: tuple[Phrase, ...]
    """The words that carry it: a sentence less its 다만, then any items that it lists."""
    limits: tuple[AnalysedSentence, ...]
    """The sentences that state the rule."""
    narrow: bool = False
    """It narrows one noun, or points to a rule that the source does not hold."""

    def stands_in(self, folded: str) -> bool:
        """Whether a text carries it in the source's words. Only spacing and the last verb's ending are free."""
        return all(_stands_in(part.folded, folded) for part in self.parts)


def find_provisos(source: AnalysedText) -> list[Proviso]:
    found = []
    for index, sentence in enumerate(source.sentences):
        whole = _whole_sentence(source.sentences, index)
        found += [whole] if whole else []
        if (whole is None or whole.narrow) and _ANY_MARKER.search(source.text, sentence.start, sentence.end):
            found += _inside(sentence)
    return found


def unmentioned_provisos(source: str, statement: str, opinion: OpinionWords) -> list[Proviso]:
    """For `check`: exceptions to the rule that the statement states, which the opinion never touches in any words."""
    provision = read_provision(source)
    provisos = _broad_provisos(provision)
    own_words, denials = DENIES_ANY_EXCEPTION.subn("", statement)
    if not provisos or _POINTS_TO_AN_EXCEPTION.search(_less_source_words(own_words, provision)):
        return []
    stated = _stated(provision, Phrase(statement), provisos, least=0.35 if denials else 0.6)
    return [
        proviso
        for proviso in provisos
        if any(rule in stated for rule in proviso.limits) and not _mentioned(proviso, opinion)
    ]


def _whole_sentence(sentences: Sequence[AnalysedSentence], index: int) -> Proviso | None:
    sentence = sentences[index]
    text, start, end = sentence.text, sentence.start, sentence.end
    opener = _OPENS.match(text, start, end)
    overrides = _NOTWITHSTANDING.search(text, start, end) if "불구하고" in str(sentence) else None
    marked = opener or overrides or _CLOSES.search(text, max(start, end - 16), end)
    if not marked and not (index and _DISAPPLIES.search(text, start, end)):
        return None
    rules = _rules_before(sentences, index, overrides.end() if overrides and not opener else None)
    if not (marked or rules):
        return None
    if overrides and not rules and not opener:
        return Proviso(overrides[0], *overrides.span(), (Phrase(text, *overrides.span()),), (sentence,), narrow=True)
    parts = [Phrase(text, opener.end(), end) if opener else sentence]
    if _WITH_ITEMS.search(text, start, end) and not sentence.item:
        for following in sentences[index + 1 :]:
            if not following.item:
                break
            parts.append(following)
    return Proviso(text[start : parts[-1].end], start, parts[-1].end, tuple(parts), rules)


def _rules_before(
    sentences: Sequence[AnalysedSentence], index: int, named_by: int | None
) -> tuple[AnalysedSentence, ...]:
    """The earlier sentences of its own paragraph or item; failing those, of the paragraphs that it names."""
    sentence, before = sentences[index], sentences[max(0, index - 60) : index]
    own = tuple(earlier for earlier in before if earlier.block == sentence.block)
    if own and named_by is None:
        return own
    numbers: set[int] = set()
    for named in _NAMES_A_PARAGRAPH.finditer(sentence.text, sentence.start, named_by or sentence.end):
        back = range(sentence.paragraph - int(named["back"] or 1), sentence.paragraph)
        numbers.update([int(named["number"])] if named["number"] else back)
    if numbers:
        return tuple(earlier for earlier in before if (earlier.paragraph or 1) in numbers and not earlier.item)
    if named_by is None:
        return tuple(earlier for earlier in before if not earlier.item)[-1:]
    return own if "본문" in str(sentence) else ()


def _inside(sentence: AnalysedSentence) -> Iterator[Proviso]:
    text, done = sentence.text, sentence.start
    for marker in _INSIDE.finditer(text, sentence.start, sentence.end):
        if marker.start() < done:
            continue
        bracket = _open_bracket(text, done, marker.start())
        if marker["english"] or marker["opening"]:
            start, end = marker.start(), _clause_end(sentence, marker, bracketed=bracket is not None)
            body = marker.end() if marker["opening"] else start
        elif bracket is not None:
            body = start = max(bracket + 1, text.rfind(". ", bracket, marker.start()) + 2)
            end = marker.end()
        elif marker["closing"]:
            body = start = _clause_start(text, done, marker.start())
            end = marker.end()
        else:
            continue
        done = end
        # 제외한다, 제외하고 and 제외 all carry it.
        words = Phrase(text, body, marker.start() + 2 if marker[0].startswith("제외") else end)
        yield Proviso(text[start:end].strip(), start, end, (words,), (sentence,), narrow=bracket is not None)


def _open_bracket(text: str, start: int, position: int) -> int | None:
    depth = 0
    for at in range(position - 1, start - 1, -1):
        depth += (text[at] == ")") - (text[at] == "(")
        if depth < 0:
            return at
    return None


def _clause_start(text: str, start: int, marker: int) -> int:
    """Where `…한 경우를 제외하고` begins: after the last topic, comma or joined clause that leaves it some words."""
    breaks = _CLAUSE_OPENS_AFTER.finditer(text, start, marker)
    ends = [end for each in breaks if not _ENDS_IN_VERB.search(text, max(0, (end := each.end()) - 4), end)]
    return next((end for end in reversed(ends) if len(text[end:marker].split()) > 1), start)


def _clause_end(sentence: AnalysedSentence, marker: re.Match[str], *, bracketed: bool) -> int:
    """A clause that leads its sentence ends at a comma; one that interrupts it, where the main verb resumes."""
    if bracketed:
        closer = r"\)(?<!\(\w\))"
    elif marker.start() == sentence.start and not marker[0].lower().startswith("provided"):
        closer = r"[,;]"
    else:
        closer = r";|,\s*(?:shall|must|may|is|are)\b"
    end = re.compile(closer).search(sentence.text, marker.end(), sentence.end)
    return end.start() if end else sentence.end


def _stands_in(part: str, folded: str) -> bool:
    if len(part) < 3 or not part.endswith("다"):
        return part in folded
    stem = part.removesuffix("다").removesuffix("는")
    head, last = stem[:-1], stem[-1]
    plain = final_consonant(last) in (0, 4, 17)
    at = folded.find(head)
    while at >= 0:
        after = at + len(head)
        here = folded[after : after + 1]
        same = here == last or (plain and here != "" and open_syllable(here) == open_syllable(last))
        if same and not _REVERSES.match(folded, after + 1):
            return True
        at = folded.find(head, at + 1)
    return False


@lru_cache(maxsize=256)
def _broad_provisos(provision: AnalysedText) -> list[Proviso]:
    return [proviso for proviso in find_provisos(provision) if not proviso.narrow]


def _less_source_words(statement: str, source: AnalysedText) -> str:
    """A rule that itself speaks of 원칙 or 단서 points to no exception by being quoted."""
    own = " ".join(str(sentence) for sentence in source.sentences if not _OPENS.match(str(sentence)))
    return _POINTS_TO_AN_EXCEPTION.sub(lambda word: "" if word[0] in own else word[0], statement)


def _content(phrases: Sequence[Phrase]) -> set[str]:
    return {word.stem for phrase in phrases for word in phrase.words if word.kind is not WordKind.OTHER}


def _stated(source: AnalysedText, said: Phrase, provisos: Sequence[Proviso], least: float) -> list[AnalysedSentence]:
    """The sentences that the statement follows most closely, if it has `least` of their terms.

    Citing is not stating.
    """
    shares = {}
    for sentence in source.sentences:
        own = [part for proviso in provisos if sentence in proviso.limits for part in proviso.parts]
        words = _content([sentence]) - _content(
            [part for part in own if part.start in range(sentence.start, sentence.end)]
        )
        words = words if len(words) > 1 else set(sentence.stems)
        shares[sentence] = sum(word in said.folded for word in words) / len(words)
    best = max(shares.values())
    return [sentence for sentence, share in shares.items() if share >= max(least, best - 0.1)]


def _mentioned(proviso: Proviso, opinion: OpinionWords) -> bool:
    if proviso.text not in opinion.mentions:
        opinion.mentions[proviso.text] = _spoken_of(proviso, opinion.folded_sentences)
    return opinion.mentions[proviso.text]


def _spoken_of(proviso: Proviso, sentences: Sequence[str]) -> bool:
    """Whether a sentence has half of the words that set the exception apart from its rule, or else three of them."""
    if proviso.parts[0].folded and any(_stands_in(proviso.parts[0].folded, sentence) for sentence in sentences):
        return True
    rule = "".join(
        Phrase(each.text, each.start, min(each.end, proviso.start)).folded
        + Phrase(each.text, min(each.end, max(each.start, proviso.end)), each.end).folded
        for each in proviso.limits
    )
    apart = {word for word in _content(proviso.parts) if word not in rule}
    if not apart:
        apart = {
            word.form for part in proviso.parts for word in part.words if len(word.form) > 1 and word.form not in rule
        }
    spellings = [(word, *_SAID_OTHERWISE.get(word, ())) for word in apart]
    enough = min(3, (len(apart) + 1) // 2)
    return any(sum(any(way in text for way in ways) for ways in spellings) >= enough for text in sentences)
