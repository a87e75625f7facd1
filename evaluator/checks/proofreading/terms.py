"""Short names (약칭): one that is defined twice in different ways, or used and never defined."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from evaluator.checks.findings import Code, Fault, Span
from evaluator.checks.mentions.marks import DOUBLE, SINGLE, without_parentheticals
from evaluator.checks.scan import DocumentScan
from evaluator.core.text import squeeze
from evaluator.core.types import Text

_MARKS = f"{DOUBLE}{SINGLE}「」『』"
_DEFINITION = re.compile(
    r"이하(?:에서는?|,)?\s?(?=[^()]{0,80}?[)\]])|[(\[](?:the\s|통칭하여\s|각각?\s)?(?=[“\"‘'][^()]{1,30}[”\"’']\))|이하\s(?=[“\"‘'])"
)
_TERM = re.compile(rf"[{_MARKS}](?P<term>[^{_MARKS}()]{{1,30}})[{_MARKS}]")
_BARE_TERM = re.compile(
    r"(?P<term>[가-힣\dA-Z ]{1,16}?)(?:이?라고?\s?(?:한다|합니다|함|칭|약|줄|부[른르]|하[겠고며기])"
    r"|(?<!같다)(?<!같음)(?<!같습니다)(?<!생략)(?<!동일)\))"
)
_PARTICLE = (
    r"(?:에게서?|으?로부터|에서|으?로서?|까지|부터|이[며고다]|입니다|[은는이가을를의와과도에만상]|들){0,3}(?![가-힣\d])"
)
_USE = re.compile(
    rf"(?<![가-힣])(?P<prefix>본건|이\s?사건|대상|쟁점|본)(?:\s|(?<=대상)|(?<=쟁점))(?P<noun>(?:제\s?\d\s?)?[가-힣]{{2,10}}?){_PARTICLE}"
)
_NUMBERED = re.compile(rf"(?<![가-힣])제\s?(?P<number>\d)\s?(?P<noun>[가-힣]{{2,6}}?){_PARTICLE}")
THINGS = (
    "계약|약정|합의|약관|거래|매각|양도|협약|각서|임대차|합병",
    "토지|건물|부동산|상가|주택|아파트|점포|임야|공장|창고|매장|빌라|오피스텔|사업장|호실",
    "주식|지분|사채",
    "회사|법인",
    "처분|해고|징계|전보|정직|감봉",
    "총회|결의|이사회",
    "채권|[여증약과]금|성과급|수당",
    "[차설장]비|차량|물품|제품|기계|장치|자재|상품",
    "상표|특허|저작물|발명|디자인|표장|프로그램|소프트웨어|영업비밀",
    "서비스|플랫폼|시스템|솔루션",
    "사고|화재",
    "유언|증여|유증",
    "판결|결정|명령",
    "광고|게시[물글]|기사",
    "보험|보증|근저당권",
    "통[지보]서?|공문|내용증명",
    "공사|사업",
)
"""What short names are given to. One word of a line is easily written for another."""
_KINDS = [re.compile(f"(?:{words})$") for words in THINGS]
_THING = re.compile(f"(?:{'|'.join(THINGS)})$")
_ONLY_A_SHORT_NAME = re.compile(r"(?:대상|쟁점)(?:회사|법인|주식|토지|부동산|건물|판결|거래|계약)")
_UMBRELLAS = ("거래", "사업", "합의", "약정", "징계", "결의", "공사", "채권", "지분")
_PARTY_NAME = re.compile(
    r"(?<![가-힣])(?:(?:소외|[원피]고|의뢰|피?신청)\s?|채[무권]|상대|매[도수]|양[도수]|발행|[위수]탁|인수)(?P<body>회사|법인|은행|조합)(?!원)"
)
_OF_A_DECISION = re.compile(r"판[결례]|대법원|사안|사례")
_INITIALS = re.compile(r"(?<![A-Za-z(])(?:S[PHS]|[ABJ][PTV]|ND|MS|SL)A(?=\s?제\s?\d|상|에\s따)")
_LEAST_USES = 3

_TWICE = Text(
    ko="‘{term}’이(가) 서로 다른 대상의 약칭으로 두 번 정의되어 있습니다.",
    en="“{term}” is defined twice, for different things.",
)
_UNDEFINED = Text(ko="‘{term}’은(는) 정의되지 않은 약칭입니다.", en="The short name “{term}” is never defined.")
_UNDEFINED_BESIDE = Text(
    ko="‘{term}’은(는) 정의되지 않은 약칭입니다. 정의된 약칭은 ‘{other}’입니다.",
    en="The short name “{term}” is never defined. The opinion defines “{other}”.",
)


class Definition(NamedTuple):
    term: str
    span: Span
    meaning: str
    """The words before its bracket."""


def find_definitions(scan: DocumentScan) -> list[Definition]:
    found = []
    for paragraph in scan:
        text = paragraph.text
        for opening in _DEFINITION.finditer(text):
            end = min(
                (at for mark in ")]" if (at := text.find(mark, opening.end(), opening.end() + 200)) >= 0),
                default=opening.end() + 40,
            )
            bracket = max(text.rfind(mark, max(0, opening.start() - 120), opening.start() + 1) for mark in "([")
            lead = text[max(paragraph.sentence_at(opening.start()).start, bracket - 60) : max(bracket, 0)]
            lead = re.split(r"\(이하[^()]*\)", lead.rstrip(")"))[-1]
            bare = _BARE_TERM.match(text, opening.end(), end + 1) if 0 <= opening.start() - bracket <= 1 else None
            for match in list(_TERM.finditer(text, opening.end(), end)) or filter(None, [bare]):
                found.append(Definition(match["term"].strip(), paragraph.span(*match.span("term")), lead.strip()))
    return found


def term_faults(scan: DocumentScan, definitions: Sequence[Definition]) -> Iterator[Fault]:
    first: dict[tuple[str, str], Definition] = {}
    for each in definitions:
        paragraph = scan[each.span.paragraph]
        if (
            paragraph.paragraph.quoted
            or paragraph.unquoted[max(0, each.span.start - 3)] == " " == paragraph.unquoted[max(0, each.span.start - 4)]
        ):
            continue
        earlier = first.setdefault((paragraph.paragraph.attachment, squeeze(each.term)), each)
        if earlier is not each and not _mean_the_same(earlier, each):
            yield Fault(Code.TERM_UNDEFINED, _TWICE.format(term=each.term), each.span, related=(earlier.span,))
    yield from _undefined(scan, definitions)
    yield from _unnumbered(scan, definitions)
    yield from _other_party_names(scan, definitions)
    yield from _other_initials(scan, definitions)


def _other_initials(scan: DocumentScan, definitions: Sequence[Definition]) -> Iterator[Fault]:
    """`SHA 제5조`, once, where the opinion's contract is the SPA."""
    sibling = next((each for each in definitions if re.fullmatch("[A-Z]{2,4}A", each.term)), None)
    for paragraph in scan if sibling else ():
        for match in islice(_INITIALS.finditer(paragraph.unquoted), _LEAST_USES):
            if scan.text.count(match[0]) == 1:
                yield _undefined_fault(scan, paragraph.span(*match.span()), sibling)


def _other_party_names(scan: DocumentScan, definitions: Sequence[Definition]) -> Iterator[Fault]:
    """`소외회사` or `피고 회사`, once, where the opinion's company is 채무회사."""
    defined = {squeeze(each.term): each for each in definitions}
    uses: dict[str, list[tuple[str, Span]]] = defaultdict(list)
    for paragraph in scan if defined else ():
        for match in _PARTY_NAME.finditer(paragraph.unquoted) if not paragraph.paragraph.quoted else ():
            if not _OF_A_DECISION.search(paragraph.sentence_at(match.start()).text[:600]):
                uses[squeeze(match[0])].append((match["body"], paragraph.span(*match.span())))
    for name, ((body, span), *more) in uses.items():
        sibling = next((each for term, each in defined.items() if term.endswith(body)), None)
        if sibling and not more and name not in defined:
            yield _undefined_fault(scan, span, sibling)


def _mean_the_same(one: Definition, other: Definition) -> bool:
    """A summary often defines a name that the facts define again, in more words."""
    ends = [re.findall(r"[가-힣A-Za-z○△□]+\d*|\d+", without_parentheticals(each.meaning)) for each in (one, other)]
    ends = [[word for word in words if word not in ("주식회사", "유한회사")] for words in ends]
    if not all(ends) or any(re.search(r"(?:다|[았었였]고)$", words[-1]) for words in ends):
        return True
    dates = [re.findall(r"\d{4}\.\s?\d\d?\.\s?\d\d?(?=\.\s?자)", each.meaning)[-1:] for each in (one, other)]
    if all(dates) and squeeze(dates[0][0]) != squeeze(dates[1][0]):
        return False
    mine, theirs = ("".join(words) for words in ends)
    return ends[0][-1] in theirs or ends[1][-1] in mine


def _undefined(scan: DocumentScan, definitions: Sequence[Definition]) -> Iterator[Fault]:
    """`본건 하자` may be plain words. It is a short name where it has the form of the opinion's others."""
    defined = {squeeze(each.term): each for each in definitions}
    uses: dict[tuple[str, str], list[Span]] = defaultdict(list)
    for paragraph in scan:
        for match in _USE.finditer(paragraph.unquoted) if not paragraph.paragraph.quoted else ():
            prefix, noun = squeeze(match["prefix"]), squeeze(match["noun"])
            onward = squeeze(paragraph.text[match.start() : match.start() + 40])
            if _THING.search(noun) and not any(onward[:length] in defined for length in range(3, 31)):
                uses[prefix, noun].append(paragraph.span(match.start(), match.end("noun")))
    for (prefix, noun), spans in list(uses.items())[:50]:
        siblings = [
            each
            for term, each in defined.items()
            if term.startswith(prefix) and (prefix != "본" or each.term[1:2] == " ")
        ]
        careful = sum(other == prefix for other, _ in uses) <= 1 + len(siblings) // 2 and bool(siblings)
        akin = [each for each in siblings if any(kind.search(noun) and kind.search(each.term) for kind in _KINDS)]
        from_nowhere = scan.text.count(noun) == len(spans) <= 2 and bool(
            akin or len(noun) > (4 if prefix == "이사건" else 2)
        )
        renamed = (
            len(spans) == 1
            and len(akin) == 1
            and len(noun) == 2 == len(squeeze(akin[0].term)) - len(prefix)
            and noun not in akin[0].meaning
            and noun not in _UMBRELLAS
        )
        relied_on = len(spans) >= _LEAST_USES and prefix != "이사건"
        solid = _ONLY_A_SHORT_NAME.fullmatch(scan.words(spans[0])) and not re.search(
            r"(?:[가-힣]{2}|[의된한는])\s$", _lead(scan, spans[0])
        )
        if (careful and (from_nowhere or renamed or relied_on)) or solid:
            yield _undefined_fault(scan, spans[0], akin[0] if akin else None)


def _lead(scan: DocumentScan, span: Span) -> str:
    return re.sub(r"\S+[은는이가을를에고며서]\s$", "", scan[span.paragraph].text[max(0, span.start - 12) : span.start])


def _unnumbered(scan: DocumentScan, definitions: Sequence[Definition]) -> Iterator[Fault]:
    """`제3계약` where only 제1계약 and 제2계약 are defined; `제2처분` where the one 처분 has no number."""
    by_noun = {re.sub(r"^(?:본건|이사건|대상|본)?(?:제\d)?", "", squeeze(each.term)): each for each in definitions}
    defined = " ".join(squeeze(each.term) for each in definitions)
    uses: dict[tuple[str, str], list[Span]] = defaultdict(list)
    for paragraph in scan if by_noun else ():
        for match in _NUMBERED.finditer(paragraph.unquoted):
            if match["noun"] in by_noun and _THING.search(match["noun"]):
                uses[match["number"], match["noun"]].append(paragraph.span(match.start(), match.end("noun")))
    for (number, noun), spans in uses.items():
        others = [other for other, same in uses if same == noun and other != number]
        if (
            len(spans) == 1
            and all(f"제{other}{noun}" in defined for other in others)
            and f"제{number}{noun}" not in defined
        ):
            yield _undefined_fault(scan, spans[0], by_noun[noun])


def _undefined_fault(scan: DocumentScan, span: Span, sibling: Definition | None) -> Fault:
    if sibling is None:
        return Fault(Code.TERM_UNDEFINED, _UNDEFINED.format(term=scan.words(span)), span)
    wording = _UNDEFINED_BESIDE.format(term=scan.words(span), other=sibling.term)
    return Fault(Code.TERM_UNDEFINED, wording, span, related=(sibling.span,))
