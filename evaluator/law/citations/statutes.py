"""Finding citations of statutes, in one pass over each paragraph."""

import re

from evaluator.law.citations.context import Cited, Context, NamedLaw
from evaluator.law.citations.instruments import DOUBTFUL_ENDINGS, PRIVATE_INSTRUMENTS, PUBLIC_ENDINGS
from evaluator.law.citations.laws import POINTING_NAMES, read_tail, resolve
from evaluator.law.citations.names import Name, name_ending_at, words_before
from evaluator.law.citations.parentheticals import ending_version, version_after_article
from evaluator.law.citations.provisions import (
    ITEM,
    PARAGRAPH,
    AnnexReference,
    ProvisionList,
    ProvisionReference,
    read_provisions,
)
from evaluator.law.citations.text import FoldedParagraph, always, key, loose, pattern
from evaluator.law.citations.types import AnnexCitation, LawReference, Reference, StatuteCitation
from evaluator.law.citations.words import is_bare_noun

_OTHER_ENDINGS = " ".join(each for each in f"{PUBLIC_ENDINGS} {DOUBTFUL_ENDINGS} 영".split() if each[0] != "법")
_FIRST_LETTERS = "".join({word[0] for word in f"{_OTHER_ENDINGS} {PRIVATE_INSTRUMENTS}".split()})
_CUE = pattern(rf"""
    (?=[「법제부같동위본고{_FIRST_LETTERS}])
    (?: 「 (?P<bracketed> [^「」]{{2,120}}+ ) 」
    | (?P<private> {loose(PRIVATE_INSTRUMENTS)} )
    | (?P<name>
        법 (?: \s*+ 률 )?+ (?! [가-힣] (?<! [에은이을의상과도제시부만으] ) )
        | {loose(_OTHER_ENDINGS)} (?= [’'”"]? \s*+ (?: [(§] | 제? \s*+ \d | 부칙 | 시행[규세] | 의?\s?[\[<]?별[표지] ) )
    )
    | (?P<article> (?: 제 \s*+ \d{{1,4}}+ (?: \s*+ [,·-] \s*+ \d{{1,4}}+ ){{0,9}}+ \s*+ 조 | 부칙 (?= \s*+ [제(<] ) ) )
    | (?P<same> (?<![가-힣]) {loose("같은 동 위 본")} \s*+ (?P<unit> [조항호] ) )
      (?= \s*+ (?: 제? \s*+ [\d(①-⑳] | [본단전후][문서단] ) )
    | (?P<paragraph> 제 \d\d? 항 (?= \s*+ (?: 본문 | 단서 )? (?: [은는] | 에서 ) ) )
    | (?P<reported> 고 \s*+ (?: 규정 | 정 ) [하한되] )
    )
""")
_LINK = pattern(r"""
    \s*+ (?: (?: 제\d++[편장절관] | 총칙 ) \s*+ ){0,4}+
    (?: (?: 상의? | 의 | 중 | [은는도] | 에서는? | (?P<bracket> \( ) ) \s*+ (?= 제 | \[?별표 ) )?
""")
_AS_SUBJECT = pattern(r"\s*+ (?: [은는] | 에서 | 에 \s*+ (?: 따르면 | 의하면 ) )")
_BRACKETS_BEFORE = pattern(r"\( [^()]*+ \) [ ]*+ $ | [」’”] [ ]*+ $")
_HEADING = pattern(r"""
    (?<![^\n]) 제\d++조 (?: 의\d++ )? \s? [(\[] [^()\[\]]{1,80}+ [)\]] (?: $ | \s (?! 및 | 또는 | 제\d ) )
""")
_END_OF_LINE = pattern(r"[ \r]*+ (?: \n | $ )")
_SENTENCE_END = pattern(r"[다음함됨임] \. \s | \) \. \s")
_IN_PASSING = pattern("참조 | 참고 | 비교")
_ENGLISH_NAME_BEFORE = pattern(r"[A-Za-z]{2} (?: 의 | 상 )? [ ]? $")
_DOCUMENT_BEFORE = pattern(r"""
    (?: [가-힣] (?<! [에해어아여라면로고래져춰워봐돼] ) 서
      | 계약 | 약정 | 특약 | 합의 | 협약 | 회칙 | 내규 | 사규 | 규약 | 증권 )
    (?: 상?의 | 상 | \s중 )? [ ]? $
""")
_LEVELS_KEPT = {"조": PARAGRAPH, "항": ITEM, "호": ITEM + 1}
_LONGEST_SENTENCE = 600
_NOUNS_OF_THE_SAME_LAW = ("규정", "조문", "조항", "부칙")


def find_statutes(passage: FoldedParagraph, context: Context) -> list[Reference]:
    """The provisions and laws that a paragraph cites. `context` learns from it, for the paragraphs that follow."""
    reader = _StatuteParser(passage, context)
    reader.scan(0, len(passage.text))
    return reader.found


class _StatuteParser:
    def __init__(self, passage: FoldedParagraph, context: Context) -> None:
        self.found: list[Reference] = []
        self._passage = passage
        self._text = passage.text
        self._context = context
        self._floor = 0
        """Where the last list ended. No name starts before it."""
        self._articles: set[tuple[str, str | None]] = set()
        """Those that 같은 조 could mean. With more than one, it is a guess."""
        self._subject: Cited | None = None
        """The provision whose words the sentence is reporting."""
        self._outside: tuple[int, NamedLaw, Cited | None] | None = None
        """Where a law was last named outside brackets, with that law and provision."""

    def scan(self, start: int, end: int) -> None:
        self._floor = position = start
        while cue := _CUE.search(self._text, position, end):
            position = self._follow(cue, end)

    def _follow(self, cue: re.Match[str], end: int) -> int:
        """Read what the cue starts, and return where to go on."""
        if self._context.before_aside and not self._passage.bracket_at(cue.start()):
            (law, self._context.last), self._context.before_aside = self._context.before_aside, None
            self._context.remember(law)
        match cue.lastgroup:
            case "name":
                familiar = (self._context.spellings, self._context.defined, POINTING_NAMES)
                return self._read_law(name_ending_at(self._text, cue.end(), self._floor, *familiar), cue, end)
            case "bracketed":
                name = " ".join(re.sub(r"(?<=\S)\r?\n(?=\S)", "", cue["bracketed"]).split())
                return self._read_law(Name(name, cue.start()), cue, end)
            case "article":
                return self._read_bare_article(cue, end)
            case "same" | "paragraph":
                return self._read_same_article(cue, end)
            case "private":
                self._context.private |= not self._passage.is_quoted(cue.start())
            case "reported" if self._subject:
                # Laws named inside "제2조는 …고 규정하고" are the provision's words; 같은 법 passes over them.
                self._context.remember(self._subject.law)
                self._context.last, self._subject = self._subject, None
        return cue.end()

    def _read_law(self, name: Name, cue: re.Match[str], end: int) -> int:
        bracketed = cue.lastgroup == "bracketed"
        name, name_end = (None if bracketed else self._longer_name(name, end)) or (name, cue.end())
        tail = read_tail(self._text, name_end, end)
        link = always(_LINK.match(self._text, tail.end, end))
        listed = read_provisions(self._text, link.end(), end)
        law, start = resolve(self._text, name, tail, self._context, bracketed=bracketed, cited=bool(listed))
        # In …고 규정(제11조)하고, the word before the bracket names no instrument.
        if listed and (law or not link["bracket"]):
            self._context.in_excerpt &= law is not None and law.naming == "guessed"
            return self._cite(law, listed, start)
        if law:
            self._name(law, name.start)
            self._context.in_excerpt = bool(_END_OF_LINE.match(self._text, tail.end))
            place = self._passage.place(max(start, self._floor), tail.end)
            self.found.append(LawReference(law=law.name, old=law.old, naming=law.naming, **place))
            return tail.end
        return cue.start() + 1 if bracketed else cue.end()

    def _longer_name(self, name: Name, end: int) -> tuple[Name, int] | None:
        """The decree that is named after this law and one of its articles, and where its name ends."""
        for longer in self._context.names_with_articles:
            if longer.startswith(key(name.written)):
                spelt = re.compile(r"[\s·,「」]*".join(map(re.escape, longer)))
                if found := spelt.match(self._text, name.start, end):
                    return Name(self._context.spellings[longer], name.start), found.end()
        return None

    def _name(self, law: NamedLaw, position: int) -> None:
        """Take note of a law. One in brackets is an aside if its sentence is about another, or if it says 참조."""
        self._context.remember(law)
        bracket = self._passage.bracket_at(position)
        if bracket is None:
            self._outside = (position, law, self._context.last)
        elif self._outside and self._outside[1].name != law.name:
            named = self._outside[0]
            same_sentence = not _SENTENCE_END.search(self._text, max(named, bracket[0] - _LONGEST_SENTENCE), bracket[0])
            if same_sentence or _IN_PASSING.search(self._text, position, min(bracket[1], position + _LONGEST_SENTENCE)):
                self._context.before_aside = self._outside[1:]

    def _read_bare_article(self, cue: re.Match[str], end: int) -> int:
        listed = read_provisions(self._text, cue.start(), end)
        if not listed.members:
            return cue.end()
        law = self._context.guess()
        if _HEADING.match(self._text, cue.start()):
            return self._cite(law if self._context.in_excerpt else None, listed, cue.start())
        word, start = self._word_before(cue.start())
        if law and word in ("현행", "신", "개정"):
            return self._cite(law._replace(old=None), listed, start)
        # A noun right before the article names some other instrument: 특수조건 제13조.
        before = self._text[max(self._floor, cue.start() - 8) : cue.start()]
        other = _names_an_instrument(word) or _DOCUMENT_BEFORE.search(before) or _ENGLISH_NAME_BEFORE.search(before)
        return self._cite(None if other else law, listed, cue.start())

    def _read_same_article(self, cue: re.Match[str], end: int) -> int:
        """같은 조 제2항, 동항 단서, or a bare 제2항 that is the subject of its clause."""
        if self._context.last is None:
            return cue.end()
        law, last = self._context.last
        if not cue["same"] and (not self._articles or _names_an_instrument(self._word_before(cue.start())[0])):
            return cue.end()
        kept = _LEVELS_KEPT[cue["unit"] or "조"]
        within = (*last.units[:kept], *[None] * (len(last.units) - kept))
        listed = read_provisions(self._text, cue.end() if cue["same"] else cue.start(), end, within)
        if not listed.members:
            return cue.end()
        for member in listed.members:
            member.addendum |= last.addendum
        sure = cue["same"] and law.naming != "guessed" and len(self._articles) == 1
        return self._cite(law._replace(naming="referred" if sure else "guessed"), listed, cue.start())

    def _word_before(self, position: int) -> tuple[str, int]:
        """The word that a provision follows on its line, past any brackets of its own."""
        if brackets := _BRACKETS_BEFORE.search(self._text, max(self._floor, position - 100), position):
            position = brackets.start()
        word, start = next(words_before(self._text, position), ("", position))
        same_line = "\n" not in self._text[start:position]
        return (word, start) if start >= self._floor and (same_line or word == "현행") else ("", position)

    def _cite(self, law: NamedLaw | None, listed: ProvisionList, start: int) -> int:
        """Record a list under its law. Under none, it is a list of some private instrument's clauses."""
        versions = [version_after_article(parenthetical["body"]) for parenthetical in listed.parentheticals]
        if law:
            for remark in filter(None, versions):
                law = self._context.apply(remark, law)
            listed.first.start = max(start, self._floor)
            self.found += [self._citation(law, member, listed) for member in listed.members]
            self.found += [self._annex(law, annex) for annex in listed.annexes]
        for parenthetical, version in zip(listed.parentheticals, versions, strict=True):
            if not version:
                self._turn_to(law, listed)
                self.scan(*parenthetical.span("body"))
        self._turn_to(law, listed)
        if (not law or _AS_SUBJECT.match(self._text, listed.end)) and not self._passage.is_quoted(start):
            self._subject = self._context.last
        self._floor = listed.end
        return listed.end

    def _turn_to(self, law: NamedLaw | None, listed: ProvisionList) -> None:
        if law:
            self._context.last = Cited(law, listed.members[-1]) if listed.members else None
            self._name(law, listed.first.start)
            self._articles.update((law.name, member.units[0]) for member in listed.members[-2:])
        else:
            self._context.private, self._context.last = True, None

    def _annex(self, law: NamedLaw, annex: AnnexReference) -> AnnexCitation:
        return AnnexCitation(
            law=law.name,
            kind=annex.kind,
            number=annex.number,
            title=self._words(annex.title),
            old=law.old,
            naming=law.naming,
            **self._passage.place(annex.start, annex.end),
        )

    def _words(self, span: tuple[int, int] | None) -> str | None:
        return span and " ".join(self._passage.original[slice(*span)].split())

    def _citation(self, law: NamedLaw, member: ProvisionReference, listed: ProvisionList) -> StatuteCitation:
        act = listed.addendum_version if member.addendum else None
        article, paragraph, item, subitem = member.units
        return StatuteCitation(
            law=law.name,
            article=article or "",
            paragraph=paragraph,
            item=item,
            subitem=subitem,
            point=member.point,
            part=member.part,
            addendum_of=ending_version(act) if act else None,
            addendum=member.addendum,
            title=self._words(member.title),
            old=law.old,
            implied=member.implied,
            naming=law.naming,
            candidates=law.candidates,
            **self._passage.place(member.start, member.end),
        )


def _names_an_instrument(word: str) -> bool:
    return word in ("계약", "주문") or (bool(word) and is_bare_noun(word) and not word.endswith(_NOUNS_OF_THE_SAME_LAW))
