"""A party that goes by a role, or an agency, which the opinion has nowhere else: 시행사 for its 발주자."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from evaluator.checks.findings import Code, Fault, Span
from evaluator.checks.proofreading.consistency.parties import FROM_NOWHERE
from evaluator.checks.proofreading.layout import OpinionLayout
from evaluator.checks.proofreading.terms import Definition
from evaluator.checks.scan import DocumentScan

SYNONYMS = (
    ("발주자", "시행사", "건축주", "시공사", "도급인", "수급인", "원사업자"),
    ("매도인", "매수인", "양도인", "양수인"),
    ("임대인", "임차인", "전대인", "전차인"),
    ("대주", "차주", "대여자", "차용인"),
    ("청구인", "신청인", "진정인"),
    ("가맹본부", "가맹점주", "대리점", "대리점주", "공급자"),
    ("수탁사", "위탁사", "협력사", "하청업체", "용역업체"),
    ("보호위", "방통위", "공정위", "금융위", "금감원", "권익위", "인권위", "증선위"),
)
"""Names that a party of one kind of matter may go by."""
DEALINGS = {
    "전차인|전대인": "전대",
    "임차인|임대인": "임대|임차|전세|월세|차임",
    "매수인|매도인": "매매|매도|매수|매각|매입|[팔샀산]|구[입매]|분양",
    "수급인|도급인": "도급|공사|용역",
    "보증인": "보증(?!금)",
    "차주|대주": "대[여출]|차용|빌[려린]",
    "수탁자|위탁자": "위탁|신탁",
    "가맹본부|가맹점주": "가맹",
    "피상속인": "상속|유[언류]|사망",
}
"""Roles, and the words of the dealing without which there is no such party."""

_STATES_LAW = re.compile(r"제\s?\d+\s?조|경우|[다라으]면|때에|수\s있|하여야")
_OF_A_DECISION = re.compile(r"판[결례]|대법원|사안|사례|예컨대|예를|가령")
_IN_A_LIST = re.compile(r"(?:[와과나,·ㆍ]|및|또는)\s?$")
_LETTERED = re.compile(r"(?<![A-Za-z&])[A-Z](?:사|회사)")
_OUR_CLIENT = ("귀사", "귀하", "의뢰인", "당사")


def role_conflicts(scan: DocumentScan, layout: OpinionLayout, definitions: Sequence[Definition]) -> Iterator[Fault]:
    if layout.is_a_judgment:
        return
    defined = {each.term: each.span for each in definitions}
    yield from _other_letters(scan, layout, defined)
    strangers: dict[Span, str] = {}
    for names in SYNONYMS:
        own = next((name for name in names if name in defined), None)
        for name in names if own else ():
            span = _only_place(scan, layout, name, defined)
            if own and span and (name.endswith(("위", "금감원")) or _is_of_the_matter(scan, span, defined)):
                strangers[span] = own
    party = next((term for term in defined if re.search("[인자사주]$", term)), None)
    for roles, dealing in DEALINGS.items() if party else ():
        for role in roles.split("|"):
            span = _only_place(scan, layout, role, defined)
            if party and span and not re.search(dealing, scan.text.replace(role, "")):
                strangers.setdefault(span, party)
    for span, own in strangers.items():
        wording = FROM_NOWHERE.format(here=scan.words(span), there=own)
        yield Fault(Code.INCONSISTENT, wording, span, related=(defined[own],))


def _other_letters(scan: DocumentScan, layout: OpinionLayout, defined: Mapping[str, Span]) -> Iterator[Fault]:
    """`D사`, once and with no word of who it is, where the opinion tells of A사 and B사."""
    counts = Counter(_LETTERED.findall(scan.text))
    own = next((name for name, count in counts.most_common(1) if count > 2), None)
    for name in counts if own and layout.facts_end is not None else ():
        span = _only_place(scan, layout, name, defined)
        if own and span and not re.search(r"(?:[인는던한된]|\d)\s$", _lead(scan, span)):
            first = next(each for each in scan if own in each.text)
            related = first.span(at := first.text.index(own), at + len(own))
            yield Fault(Code.INCONSISTENT, FROM_NOWHERE.format(here=name, there=own), span, related=(related,))


def _lead(scan: DocumentScan, span: Span) -> str:
    """The words before it, less a subject such as `귀사는`."""
    return re.sub(r"(?:[사하]는|인은)\s$", "", scan[span.paragraph].text[max(0, span.start - 8) : span.start])


def _only_place(scan: DocumentScan, layout: OpinionLayout, role: str, defined: Mapping[str, Span]) -> Span | None:
    """Where a role stands, if that is once, after the facts, and in the author's own words."""
    if role in defined or scan.text.count(role) != 1:
        return None
    paragraph = next(each for each in scan if role in each.text)
    match = re.search(rf"(?<![가-힣]){role}(?=(?:[은는이가의을를]|에게?)\s)", paragraph.unquoted)
    if match is None or paragraph.paragraph.quoted or layout.tells_facts(paragraph.index):
        return None
    sentence = paragraph.sentence_at(match.start())
    before = paragraph.text[sentence.start : match.start()]
    return (
        None
        if _OF_A_DECISION.search(before) or _IN_A_LIST.search(before[-4:].replace("고, ", "").replace("), ", ""))
        else paragraph.span(*match.span())
    )


def _is_of_the_matter(scan: DocumentScan, span: Span, defined: Mapping[str, Span]) -> bool:
    """The sentence is about this matter, and no statement of the law."""
    sentence = scan[span.paragraph].sentence_at(span.start).text
    names_it = any(term in sentence for term in (*defined, *_OUR_CLIENT))
    return names_it and not (_STATES_LAW.search(sentence) or _OF_A_DECISION.search(sentence))
