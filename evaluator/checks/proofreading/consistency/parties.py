"""A party whose name changes by a letter, or that appears from nowhere."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from evaluator.checks.findings import Code, Fault, Span
from evaluator.checks.proofreading.layout import OpinionLayout
from evaluator.checks.proofreading.terms import Definition
from evaluator.checks.proofreading.typing_slips import is_slip, slip_keys
from evaluator.checks.scan import DocumentScan
from evaluator.core.types import Text

_PARTICLE = (
    r"(?:에게서?|으?로부터|께서?|에서|으?로서?|이라는|이며|이고|입니다|이다|[은는이가을를의와과도에만]|측|님|씨){0,2}"
)
_WORD = re.compile(rf"(?<![가-힣A-Za-z\d○])(?P<stem>[가-힣]{{3,14}}?){_PARTICLE}(?![가-힣])")
_FORM = r"(?:주식회사|유한회사|합자회사|유한책임회사|[사재]단법인|학교법인|의료법인|법무법인|㈜|\([주유]\))"
_FORM_BEFORE = re.compile(rf"(?<![\d○△□A-Z]\s)(?<![\d○△□A-Z]){_FORM}\s?$")
_FORM_AFTER = re.compile(rf"\s?{_FORM}")
_NAME_THEN_FORM = re.compile(
    rf"(?<![가-힣])(?P<stem>[가-힣]{{3,14}}?)(?={_FORM})|(?<=주식회사)(?P<glued>[가-힣]{{3,14}}?)(?<!이다)(?<!입니다){_PARTICLE}(?![가-힣])"
)
_SURNAME = re.compile(
    "[김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민진지엄채원천방공현함변염여추도소석선설마길연위표명기반라왕금옥육인맹제모탁국어은편용예경봉갈목피빈견복태]"
)
_TITLE_BEFORE = re.compile(
    r"(?<![가-힣])(?:대표이사|사내이사|망|소외|[원피]고인?|의뢰인|근로자|임[대차]인|채[권무]자|매[도수]인|배우자|[장차][남녀]|사원|직원|수\s?신|성\s?명):?\s$"
)
_PERSON_AFTER = re.compile(
    r"에게|\s?(?:님|(?<!날)씨|귀하)|\s(?:대표|팀장|부장|과장|대리|변호사|이사)(?![회])|(?<![법증서금료권])\(이하"
    r"|\((?:[남여][,)]|\d\d세|\d{4}[\d.년월일 ]{0,10}생)"
)
_NAMES_SOMEONE = re.compile(
    r"[은는이가의과와을를][\s,]|에게|에\s대|으?로부터|께|\s?(?:님|씨|귀하|측)|\s(?:대표|팀장|부장|과장|이사)|\(이하|$"
)
_ON_THE_BENCH = re.compile(r"판사|대법관|재판장|변호사|증인")
_A_ROLE = re.compile(r"[인자원주사관측들장생족방처청부국단회체점소가]$")
_NO_NAME = re.compile(
    r"(?:[한된는은을를의에서고며여게로인른던할될와과으다들]|[가-힣]{2}이|상장|비상장|외국|소규모|국내|하는|있는)$|^(?:대표|이사|주주|감사|정관|설립|발행|명의|사이|사건"
    r"|어머|아버|고객|선생)"
)
_TRADE = re.compile(
    r"(?:물산|상사|건설|산업|전자|테크|정밀|물류|식품|냉[동장]|화학|기[공전계]|소재|유통|개발|통상|제약|중공업|시스템|솔루션|홀딩스|캐피탈|에너지|바이오|디자인|푸드"
    r"|전기|운[수송]|해운|설비|철강|목재|섬유|인쇄|통신|소프트|엔지니어링|무역|상회|공업|토건|모터스|메디컬|파트너스"
    r"|투어|관광|제과|금속|기획)$"
)
_A_FIRM_BEFORE = re.compile(r"(?:업체|회사|거래처|[협력시공운송]{2}사)인?\s$")
_AS_A_PARTY = re.compile(
    r"[을를]\s(?:상대로|피고로)|에게|\s?측|으?로부터|[과와]의\s|에\s(?:대하여\s|내용증명|통지|청구|지급|최고)"
)
_AS_A_PERSON = re.compile(r"\s?(?:씨|님)|에게")
_OFFICE = re.compile(r"(?<=[가-힣]{2})(?<!관할)(?<!소관)(?:세무서장?|구청장?|경찰서장?|지방노동위원회|지방국세청장?)$")
_MOST_NAMES = 20
_INTRODUCED = re.compile(r"\s?(?:주식회사)?\s?\((?:이하|[가-힣]{2,}\s)|(?:이?라는|\s등)")

_CHANGED = Text(
    ko="이름이 다른 곳과 다릅니다. 여기는 ‘{here}’, 다른 곳은 ‘{there}’입니다.",
    en="This name differs from the rest: “{here}” here, and “{there}” elsewhere.",
)
FROM_NOWHERE = Text(
    ko="‘{here}’은(는) 여기에만 나옵니다. 의견서의 당사자는 ‘{there}’입니다. 다른 사건의 이름이 남은 것은 아닌지 "
    "확인하십시오.",
    en="“{here}” appears only here, and the opinion's party is “{there}”. It may be left from another matter.",
)


class _Names:
    """Every word of the opinion less its particles, and which of them are names."""

    def __init__(self, scan: DocumentScan, definitions: Sequence[Definition]) -> None:
        self.places: dict[str, list[Span]] = defaultdict(list)
        self.companies: dict[str, Span] = {}
        self.people: dict[str, Span] = {}
        for paragraph in scan:
            text = paragraph.text
            for match in (*_WORD.finditer(text), *_NAME_THEN_FORM.finditer(text)):
                group = str(match.lastgroup)
                stem, (start, end) = match[group], match.span(group)
                if re.search(_FORM, stem):
                    continue
                span = paragraph.span(start, end)
                self.places[stem].append(span)
                formed = _FORM_BEFORE.search(text, max(0, start - 8), start) or (
                    _FORM_AFTER.match(text, end) and not re.match(rf"\s?{_FORM}\s[가-힣]{{3}}", text[end : end + 16])
                )
                formed = formed or (_TRADE.search(stem) and _A_FIRM_BEFORE.search(text, max(0, start - 8), start))
                if formed and not _NO_NAME.search(stem):
                    self.companies.setdefault(stem, span)
                elif len(stem) == 3 and _SURNAME.match(stem) and not _NO_NAME.search(stem):
                    titled = _TITLE_BEFORE.search(text, max(0, start - 8), start)
                    if (_PERSON_AFTER.match(text, end) or titled) and not _A_ROLE.search(stem):
                        self.people.setdefault(stem, span)
        self.offices = [word for word in self.places if _OFFICE.search(word)]
        self.defined = {each.term: each.span for each in definitions}


def party_conflicts(scan: DocumentScan, layout: OpinionLayout, definitions: Sequence[Definition]) -> Iterator[Fault]:
    names = _Names(scan, definitions)
    known = names.people | names.companies
    by_key: dict[str, list[str]] = defaultdict(list)
    for name in known:
        for key in list(slip_keys(name))[1:]:
            by_key[key].append(name)
    parties = sorted(names.companies, key=lambda name: -len(names.places[name]))[:8]
    for word, (span, *more) in reversed(names.places.items()):
        if more or word in names.defined or scan[span.paragraph].text.startswith("【"):
            continue
        others = [name for key in slip_keys(word) for name in by_key.get(key, ())[:8] if name != word]
        others += [
            name
            for name in parties
            if _TRADE.search(word)
            and _is_half_alike(word, name)
            and not (layout.tells_facts(span.paragraph) or layout.is_a_judgment)
        ]
        other = next((name for name in others if _is_a_variant(scan, layout, word, span, name, names)), None)
        if other and scan.text.count(word) == 1:
            names.defined[other] = span
            yield Fault(Code.INCONSISTENT, _CHANGED.format(here=word, there=other), span, related=(known[other],))
        elif (party := _namesake(scan, word, span, names, parties)) and _is_a_stranger(scan, layout, word, span):
            wording = FROM_NOWHERE.format(here=word, there=party)
            yield Fault(Code.INCONSISTENT, wording, span, related=(names.places[party][0],))


def _namesake(scan: DocumentScan, word: str, span: Span, names: _Names, parties: Sequence[str]) -> str | None:
    """If the word is the name of a company, a person or an office: the opinion's own party of that kind."""
    text = scan[span.paragraph].text
    kind: Iterable[str] = ()
    if word in names.companies or (len(word) > 3 and _TRADE.search(word) and _AS_A_PARTY.match(text, span.end)):
        kind = (name for name in parties if not _is_the_firm(scan, names.companies[name]))
    elif word in names.people and _AS_A_PERSON.match(text, span.end):
        kind = (name for name in islice(names.people, _MOST_NAMES) if len(names.places[name]) > 1)
    elif office := _OFFICE.search(word):
        kind = (name for name in islice(names.offices, _MOST_NAMES) if name.endswith(office[0]))
    return next((name for name in kind if name != word), None)


def _is_half_alike(word: str, name: str) -> bool:
    same = sum(mine == theirs for mine, theirs in zip(word, name, strict=False))
    return word != name and len(word) >= 4 and word[0] == name[0] and 2 * same >= max(len(word), len(name))


def _is_a_variant(scan: DocumentScan, layout: OpinionLayout, word: str, span: Span, name: str, names: _Names) -> bool:
    """Relatives and sister companies have names alike, but are introduced, or stand in one sentence."""
    paragraph = scan[span.paragraph]
    if _INTRODUCED.match(paragraph.text, span.end) and not paragraph.text.startswith("(이하 ", span.end):
        return False
    if name in paragraph.sentence_at(span.start).text or (
        _NO_NAME.search(word) and name[:2] == word[:2] and len(word) == 3
    ):
        return False
    first = names.places[name][0]
    defined = scan[first.paragraph].text.startswith(("(", " 주식회사("), first.end)
    retold = layout.facts_end is not None and first.paragraph <= layout.facts_end < span.paragraph
    retold = retold or (name in names.companies and first < span and is_slip(word, name))
    if len(names.places[name]) < 2 and not defined and (layout.is_a_judgment or not retold):
        return False
    if name in names.companies:
        return len(word) > 3 or word in names.companies
    if not _NAMES_SOMEONE.match(paragraph.text, span.end) or _ON_THE_BENCH.search(
        paragraph.text, max(0, span.start - 30), span.end + 20
    ):
        return False
    kin = re.search(
        r"(?:[장차삼][남녀]|아들|딸|동생|형|누나|언니|오빠|자녀|배우자)인?\s$|,\s$",
        paragraph.text[max(0, span.start - 8) : span.start],
    )
    return (
        not kin
        and not _A_ROLE.search(word)
        and (word in names.people or word[0] == name[0])
        and bool(_SURNAME.match(word))
    )


def _is_the_firm(scan: DocumentScan, span: Span) -> bool:
    return "법무법인" in scan[span.paragraph].text[max(0, span.start - 6) : span.start]


def _is_a_stranger(scan: DocumentScan, layout: OpinionLayout, word: str, span: Span) -> bool:
    """A party that is named once, after the facts or in the summary, with no word of who it is."""
    paragraph = scan[span.paragraph]
    if layout.facts_end is None or layout.is_a_judgment or _is_the_firm(scan, span):
        return False
    late = span.paragraph > layout.facts_end or layout.sums_up(span.paragraph)
    lead = _FORM_BEFORE.sub("", paragraph.text[max(0, span.start - 20) : span.start])
    introduced = _INTRODUCED.match(paragraph.text, span.end) or re.search(
        r"(?:[가-힣]{2}인|[하되있][는던]|[한된]|예컨대|예:|[:：]|관할|[장차][남녀]|배우자|아들|딸|직원|[팀부과]장|담당자?|증인)\s$",
        lead,
    )
    plain = paragraph.paragraph.kind == "body" and not (paragraph.paragraph.attachment or paragraph.paragraph.quoted)
    return (
        late
        and plain
        and not introduced
        and len(paragraph.text) > len(word) + 12
        and not paragraph.text.endswith(("드림", "올림", "배상"))
        and scan.text.count(word) == 1
    )
