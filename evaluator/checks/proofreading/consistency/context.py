"""What the words around a figure say of it, for telling whether two figures are of the same thing."""

import re

from evaluator.checks.findings import Code, Fault, Span
from evaluator.checks.proofreading.figure_index import PlacedFigure
from evaluator.core.types import Text

_WORD = re.compile(r"(?<![가-힣\d])[가-힣]{2,}")
_EMPTY_WORDS = """
    귀사 귀하 의뢰 원고 피고 사건 본건 따라 그러 그리 또한 다만 한편 결국 경우
    대하 대한 관하 관한 있습 있다 있고 있으 있는 없다 없습 합니 한다 하여 하고 하는
    것이 것으 것을 입니 이다 모두 합계 금액 같은 이에 이를 여기 부터 까지 늦어
    판단 됩니 된다 바랍 하시 현재 이후 이전 다음
"""
_EMPTY = frozenset(_EMPTY_WORDS.split())
# The figure is supposed, someone's claim, or one that was changed on purpose.
_NOT_ASSERTED = re.compile(
    r"""만약|만일|가정|가령|설령|예컨대|예를|[라다]면|더라도|경우|주장|아니[라고]|아닌|변경|연[장기][되하]|[증감]액|인[상하][되하]|[올내]려|낮[추춰춘]
    | 당초|종전|최초|기존|정정|경정|오기|잘못|개정|별도로|추가로\s(?!부담)|다시
    | \b(?:if|would|suppose|assum\w+|alleg\w+|instead)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"(?:이고|이며|하고|하며|으며|으므로|이므로),?\s")
_A_BOUND = re.compile(r"\)?\s?(?:이상|이하|미만|초과|이내|한도|범위|[을를이가]\s(?:초과|넘|한도)|[~∼]|내지|에\s못)")
_A_PART = re.compile(
    r"(?:(?<![가-힣])(?:그?중|가운데|일부인?|나머지|각각?|최[대소고저]|적어도|내지)\s|[~∼]\s?)(?:\S+\s){0,2}$"
)
# A word before a noun that does not make it another thing: a pointer, or the end of another phrase.
_NO_MODIFIER = re.compile(
    r"|위|그|이|본|본건|사건|해당|당해|따라서|또한|한편|결국|총|및|귀[사하]의|.+(?:[을를이가에게고며면서와과는은할될로어여]|께서)"
)
_TWO_VALUES = Text(
    ko="{label}값이 두 곳에서 다릅니다. 여기는 {here}, 다른 곳은 {there}입니다.",
    en="The opinion gives {label}two values: {here} here, and {there} elsewhere.",
)


def stems(text: str) -> set[str]:
    """The first two syllables of each word that carries meaning."""
    return {word[:2] for word in _WORD.findall(text)} - _EMPTY


def stems_near(placed: PlacedFigure, before: int = 3, after: int = 3) -> set[str]:
    if placed.cell_names:
        return {name[at : at + 2] for name in placed.cell_names for at in range(len(name) - 1)} - _EMPTY
    leading = re.split(r"\d[\d,. ]*[가-힣%]*", placed.before)[-1].split()[-before:]
    following = re.split(r"\d", placed.after)[0].split()[1 : after + 1]
    return stems(" ".join([*leading, *following]))


def is_asserted(placed: PlacedFigure) -> bool:
    """The opinion gives the figure as the whole and true value of something."""
    if placed.quoted or (_A_BOUND.match(placed.after) and not placed.day) or _A_PART.search(placed.before[-24:]):
        return False
    clause = _CLAUSE_END.split(placed.before[-50:])[-1] + _CLAUSE_END.split(placed.after[:50])[0]
    return not _NOT_ASSERTED.search(clause)


def share_a_name(one: PlacedFigure, other: PlacedFigure) -> bool:
    """`임대차보증금` and `보증금`, unless a word before either makes it another: `약정 인도일`, `실제 인도일`."""
    if other.cell_names and one.noun and not one.cell_names:
        row, column = other.cell_names
        return one.noun == row or (
            len(one.noun) > 2 and (row.endswith(one.noun) or (one.noun == column and row.endswith("계")))
        )
    if one.cell_names and not other.cell_names:
        return share_a_name(other, one)
    if not (one.noun and other.noun) or one.cell_names != other.cell_names:
        return False
    shorter, longer = sorted((full_name(one), full_name(other)), key=len)
    return shorter == longer or (
        len(shorter) > 2
        and longer.endswith(shorter)
        and bool(re.fullmatch(r"임대차|전세|매매|공사|약정|물품", longer[: -len(shorter)]))
    )


def share_a_noun(one: PlacedFigure, other: PlacedFigure) -> bool:
    """`약정 권리금` and `권리금`: the longer name may be the same thing, or one of several."""
    return bool(one.noun) and one.noun == other.noun and one.noun in (full_name(one), full_name(other))


def full_name(placed: PlacedFigure) -> str:
    return ("" if _NO_MODIFIER.fullmatch(placed.modifier) else placed.modifier) + placed.noun


def two_values(label: str, here: tuple[str, Span], there: tuple[str, Span], *, minor: bool = False) -> Fault:
    named = Text(ko=f"‘{label}’의 ", en=f"“{label}” ") if label else Text(ko="같은 것을 가리키는 ", en="one thing ")
    wording = _TWO_VALUES.format(label=named, here=here[0], there=there[0])
    return Fault(Code.INCONSISTENT, wording, here[1], minor=minor, related=(there[1],))
