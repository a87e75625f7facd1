"""What the words around a figure say of it, for telling whether two figures are of the same thing."""

import re

from evaluator.checks.findings import Code, Fault, Span
from evaluator.checks.proofreading.figure_index import PlacedFigure
from evaluator.core.types import Text

_WORD = re.compile(r"(?<![가-힣\d])[가-힣]{2,}")
_COMPOUND = re.compile(r"[^하되한된할합입이으시셨였었았습]{5,}[이]?")
_EMPTY_WORDS = """
    귀사 귀하 의뢰 원고 피고 사건 본건 따라 그러 그리 또한 다만 한편 결국 경우
    대하 대한 관하 관한 있습 있다 있고 있으 있는 없다 없습 합니 한다 하여 하고 하는
    것이 것으 것을 입니 이다 모두 합계 금액 같은 이에 이를 여기 부터 까지 늦어
    판단 됩니 된다 바랍 하시 현재 이후 이전 다음
"""
_EMPTY = frozenset(_EMPTY_WORDS.split())
SYNONYMS = (
    "대여 빌려 빌린 빌렸 차용",
    "임금 급여 월급",
    "차임 월세",
    "미수 미지 밀린",
    "이율 이자 금리",
    "체결 맺었 맺은 맺고",
)
"""First syllables that mean the same."""
_ALIKE = {stem: line[:2] for line in SYNONYMS for stem in line.split()}
_SAME_ENDINGS = (
    (r"이자율?$|금리$", "이율"),
    (r"(?<=지분)율$|(?<=[가-힣]{2})비율$|(?<=[금세해상])액$", ""),
    (r"급여$|월급$", "임금"),
    (r"월세$|임대료$", "차임"),
)
NAMED_BY_VERB = {
    "대여금": r"빌려\s?[주준줬]|대여[하했]",
    "차용금": r"빌[렸리린]|차용[하했]",
    "투자금": r"투자[하했]",
    "매매대금": r"매[수도각][하했]|팔[았기]",
}
"""`8,000만 원을 빌려주었다` tells of the 대여금."""
# The figure is supposed, someone's claim, or one that was changed on purpose.
_NOT_ASSERTED = re.compile(
    r"""만약|만일|가정|가령|설령|예컨대|예를|[라다]면|더라도|경우|주장|아니[라고]|아닌|변경|연[장기][되하]|[증감]액|인[상하][되하]|[올내]려|낮[추춰춘]
    | 당초|종전|최초|기존|재차|정정|경정|오기|잘못|개정|별도로|추가로\s(?!부담)|다시
    | \b(?:if|would|suppose|assum\w+|alleg\w+|instead)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"(?:이고|이며|하고|하며|으며|으므로|이므로),?\s")
_A_BOUND = re.compile(r"\)?\s?(?:이상|이하|미만|초과|이내|한도|범위|[을를이가]\s(?:초과|넘|한도)|[~∼]|내지|에\s못)")
_A_PART = re.compile(
    r"(?:(?<![가-힣])(?:그?중|가운데|일부(?:인|(?!\s[가-힣]+금\s))|나머지|각각?|최[대소고저]|적어도|내지)\s|[~∼]\s?)(?:\S+\s){0,2}$"
)
# A word before a noun that does not make it another thing: a pointer, or the end of another phrase.
_NO_MODIFIER = re.compile(
    r"|위|그중?|이|본|본건|사건|해당|당해|따라서|또한|한편|결국|총|및|매?월|상시|남은|계약의|귀[사하]의|.+(?:[을를이가에게고며면서와과는은할될로아어여]|께서)"
)
_A_WORTH = re.compile(r"시[세가]|가[액격치]|금액|평가액|잔액")
_A_PARTY = re.compile(r"귀[사하]|의뢰인|[원피]고|회사|상대방|임[대차]인|매[도수]인|채[권무]자|.+에게")
_TWO_VALUES = Text(
    ko="{label}값이 두 곳에서 다릅니다. 여기는 {here}, 다른 곳은 {there}입니다.",
    en="The opinion gives {label}two values: {here} here, and {there} elsewhere.",
)


def stems(text: str) -> set[str]:
    """The first two syllables of each word that carries meaning, and the next two of a long compound."""
    words = _WORD.findall(text)
    found = {word[:2] for word in words} | {word[2:4] for word in words if _COMPOUND.fullmatch(word)}
    return {_ALIKE.get(each, each) for each in found} - _EMPTY


def stems_near(placed: PlacedFigure, before: int = 3, after: int = 3) -> set[str]:
    if placed.cell_names:
        return {name[at : at + 2] for name in placed.cell_names for at in range(len(name) - 1)} - _EMPTY
    leading = re.split(r"\d[\d,. ]*[가-힣%]*", placed.before)[-1].split()[-before:]
    following = re.split(r"\d", placed.after)[0].split()[1 : after + 1]
    return stems(" ".join([*leading, *following]))


def is_asserted(placed: PlacedFigure) -> bool:
    """The opinion gives the figure as the whole and true value of something."""
    if placed.quoted or (not placed.day and (_A_BOUND.match(placed.after) or _A_PART.search(placed.before[-24:]))):
        return False
    clause = _CLAUSE_END.split(placed.before[-50:])[-1] + _CLAUSE_END.split(placed.after[:50])[0]
    return not _NOT_ASSERTED.search(clause)


def share_a_name(one: PlacedFigure, other: PlacedFigure) -> bool:
    """`임대차보증금` and `보증금`, unless a word before either makes it another: `약정 인도일`, `실제 인도일`."""
    if other.cell_names and one.noun and not one.cell_names:
        row, column = other.cell_names
        if row in (one.noun, one.modifier + one.noun) or (row == one.modifier and _A_WORTH.fullmatch(one.noun)):
            return True
        if full_name(one) != plain_noun(one) and len(row) > len(one.noun) and one.modifier[:2] not in row:
            return one.noun == column and row.endswith("계")  # 모친의 위자료 is not the row 본인 위자료.
        monthly = re.search(rf"[월년]분?{one.noun}$", row)
        return bool(monthly) or (
            len(one.noun) > 2 and (row.endswith(one.noun) or (one.noun == column and row.endswith("계")))
        )
    if one.cell_names and not other.cell_names:
        return share_a_name(other, one)
    if not (plain_noun(one) and plain_noun(other)) or one.cell_names != other.cell_names:
        return False
    shorter, longer = sorted((full_name(one), full_name(other)), key=len)
    return shorter == longer or (
        len(shorter) > 2
        and longer.endswith(shorter)
        and bool(re.fullmatch(r"임대차|전세|매매|공사|약정|물품", longer[: -len(shorter)]))
    )


def share_a_noun(one: PlacedFigure, other: PlacedFigure) -> bool:
    """`약정 권리금` and `권리금`: the longer name may be the same thing, or one of several."""
    shorter, longer = sorted((one, other), key=lambda each: len(plain_noun(each)))
    noun, more = plain_noun(shorter), plain_noun(longer).removesuffix(plain_noun(shorter))
    if noun and more and more != plain_noun(longer):
        return len(more) > 1 and more in shorter.before and noun == full_name(shorter)  # 개발대금, 개발을 대금 …에
    return bool(noun) and not more and noun in (full_name(one), full_name(other))


def plain_noun(placed: PlacedFigure) -> str:
    """Its noun in one spelling: 약정이율 for 약정이자, 지분 for 지분율."""
    if _A_PARTY.fullmatch(placed.noun) or not placed.noun:
        verbs = NAMED_BY_VERB.items() if placed.after.startswith(("을 ", "에 ")) else ()
        return next((name for name, verb in verbs if re.match(verb, placed.after[2:])), "")
    noun = placed.noun
    for ending, plain in _SAME_ENDINGS:
        noun = re.sub(ending, plain, noun)
    return noun


def full_name(placed: PlacedFigure) -> str:
    return ("" if _NO_MODIFIER.fullmatch(placed.modifier) else placed.modifier) + plain_noun(placed)


def two_values(label: str, here: tuple[str, Span], there: tuple[str, Span], *, minor: bool = False) -> Fault:
    named = Text(ko=f"‘{label}’의 ", en=f"“{label}” ") if label else Text(ko="같은 것을 가리키는 ", en="one thing ")
    wording = _TWO_VALUES.format(label=named, here=here[0], there=there[0])
    return Fault(Code.INCONSISTENT, wording, here[1], minor=minor, related=(there[1],))
