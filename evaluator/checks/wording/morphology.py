"""A word as a stem and an ending, by rule.

A dictionary analyser would take longer over one sentence than the oracle has for a whole answer. Korean terms of art
are nearly all Sino-Korean nouns, and those can be told by their syllables and by the particles that follow them.
"""

import re
import unicodedata
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from evaluator.checks.wording.lexicon import glossary, letters, shipped_text


class WordKind(Enum):
    TERM = auto()
    """A noun, or the noun inside a verb (청구할), that is no everyday word."""
    FIGURE = auto()
    OTHER = auto()


class Word(NamedTuple):
    form: str
    """As `letters` folds it, with contractions written out."""
    stem: str
    ending: str
    """The same for particles that differ only by sound (은, 는), and `VERB` for every ending of a verb."""
    kind: WordKind


VERB = "하다"

_SINO_KOREAN = frozenset(
    "가각간갈감갑강개객갱거건걸검겁게격견결겸경계고곡곤골공과곽관괄광괘괴굉교구국군굴궁권궐궤귀규균극근금급긍기긴길김끽"
    "나낙난날남납낭내냉녀년념녕노녹논농뇌뇨누눌능니닉다단달담답당대댁덕도독돈돌동두둔득등라락란람랑래랭략량려력련렬렴렵"
    "령례로록론롱뢰료룡루류륙륜률륭륵름릉리린림립마막만말망매맥맹면멸명모목몰몽묘무묵문물미민밀박반발방배백번벌범법벽변"
    "별병보복본봉부북분불붕비빈빙사삭산살삼삽상쌍새색생서석선설섬섭성세소속손솔송쇄쇠수숙순술숭슬습승시식신실심십씨아악"
    "안알암압앙애액앵야약양어억언엄업여역연열염엽영예오옥온옹와완왈왕왜외요욕용우욱운울웅원월위유육윤율융은음읍응의이익"
    "인일임입잉자작잔잠잡장재쟁저적전절점접정제조족존졸종좌죄주죽준중즉즙증지직진질집징차착찬찰참창채책처척천철첨첩청체"
    "초촉촌총촬최추축춘출충췌취측층치칙친칠침칭쾌타탁탄탈탐탑탕태택토통퇴투특파판팔패팽편폄평폐포폭표품풍피필핍하학한할"
    "함합항해핵행향허헌험혁현혈혐협형혜호혹혼홀홍화확환활황회획횡효후훈훼휘휴흉흑흔흠흡흥희힐"
)
_CONTRACTIONS = {
    "않은": "아니한",
    "않을": "아니할",
    "않으": "아니하",
    "않았": "아니하였",
    "않아": "아니하여",
    "않": "아니하",
    "그렇": "그러하",
    "해야": "하여야",
    "했": "하였",
    "돼": "되어",
    "됐": "되었",
}
_CONTRACTION = re.compile("|".join(_CONTRACTIONS))
_SAME_PARTICLE = {"은": "는", "이": "가", "을": "를", "과": "와", "으로": "로", "이나": "나", "으로써": "로써"}

_VERB = re.compile(
    r"""(.*?)
    (?: 하(?:[여였고며면지는기게되다나더던든려므니시십]|거나|거든|도록).* | 한다.*
      | 한지 | 합니.* | 해[서도]는? | 할지.*
      | (?<=..)함(?:[을에이은과]|으로).* | [되된될됨됩받].* | (?<=..)시[키킨킬켜켰킴].* | (?<=..)[한할해함히] )""",
    re.VERBOSE,
)
_AFTER_ANY = (
    r"의|에게서|에게|에서|에|부터|까지|보다|마다|조차|처럼|끼리|대로|뿐|없이|없는|있는|(?<=..)[등들]|(?<=..)[간내중](?=에)"
    r"|입니다|이(?:다|고|며|면|거나|어야|어서|었.+|라.*|므로|든지?|지만)|만"
    r"|(?<=..)(?<![책선위해운차퇴취사수배연겸])임(?=[을이에])"
)
_AFTER_CONSONANT = r"으로[서써]?|(?:이나|이란|[이은을과])"
_AFTER_VOWEL = r"로[서써]?|라[고는도면]|였.+|[가는를와나란]"
_TAIL = r"(?:부터|까지|에게|에서|에|으로|로|만|[의는은도이을를가과와]|입니다|이다){0,3}"
_PARTICLES = re.compile(
    rf"(?:(?P<any>{_AFTER_ANY})|(?P<closed>{_AFTER_CONSONANT})|(?P<open>{_AFTER_VOWEL})){_TAIL}|인|도"
)
_ONLY_AFTER_NOUNS = re.compile(r"를|의|에|와|과|으로|[을이]$")
_NOMINALISED = re.compile(r".*(?:[함됨음짐김림름줌봄냄있없았었였겠]|[하되있없리르기지]기)")
_NO_NOUN = re.compile(r".*에는.+|[^결]함|.+(?:다|어야|아야|때)|(?:전|동조|전조|전항)제?\d.*")
_SHORT_VERB = re.compile(r"[^시연하상][한할]|[대관의위인정통]해")
_MAY_END_A_NOUN = frozenset("의가과도로이나만인와란")
"""합의, 허가, 결과: after a single syllable these are particles only where that syllable is a noun of its own."""
_SHORT_NOUNS = frozenset("것때자등바날법죄형항조호그뜻후곳데돈빚일")
UNIT = r"조의\d+|분의|개월|영업일|시간|퍼센트|[조항호년월일주세원명인회배할분%]"
_FIGURE = re.compile(rf"(?:제?\d[\d.십백천만억]*(?:{UNIT})?)+")
_IRREGULAR = dict(
    zip(
        ("paid", "sold", "bought", "held", "withheld", "kept", "brought", "sent", "written", "lost", "known", "lent"),
        ("pay", "sell", "buy", "hold", "withhold", "keep", "bring", "send", "write", "lose", "know", "lend"),
        strict=True,
    )
)
_ENGLISH = re.compile(r"(.{3,}?)(ies|ied|ing|es|ed|(?<!s)s|e|y)?")


@lru_cache(maxsize=1 << 16)
def analyse(token: str) -> Word:
    form = _CONTRACTION.sub(lambda match: _CONTRACTIONS[match[0]], letters(token))
    if re.match(r"제?\d", form) and not form.startswith("제3자"):
        return _figure(re.sub(r"[,\s]", "", unicodedata.normalize("NFKC", token)), form)
    if form.isascii():
        form = _IRREGULAR.get(form, form)
        parts = _ENGLISH.fullmatch(form)
        stem = parts[1] if parts else form
        plain = parts is None or form.endswith("ly") or not everyday_words().isdisjoint((form, stem, f"{stem}e"))
        return Word(form, form if plain else stem, "", WordKind.OTHER if plain else WordKind.TERM)
    stem, ending = _split(form)
    return Word(
        form, stem, _SAME_PARTICLE.get(ending, ending), WordKind.TERM if _is_term(stem, ending) else WordKind.OTHER
    )


def final_consonant(syllable: str) -> int:
    """The place of a syllable's 받침 in Unicode's order: 0 for none, 4 for ㄴ, 8 for ㄹ."""
    return (ord(syllable) - ord("가")) % 28 if "가" <= syllable <= "힣" else 0


def is_sino_korean(word: str) -> bool:
    """Whether each of its Hangul syllables can be the reading of a Chinese character."""
    return all(syllable in _SINO_KOREAN or not "가" <= syllable <= "힣" for syllable in word)


def open_syllable(syllable: str) -> str:
    """한 and 합 are both 하."""
    return chr(ord(syllable) - final_consonant(syllable))


def _figure(written: str, form: str) -> Word:
    """The decimal point and the per cent sign stay, so that 1.5 is not 15."""
    figure = _FIGURE.match(written)
    if figure is None:
        return Word(form, form, "", WordKind.OTHER)
    rest = letters(written[figure.end() :])
    # With spaces folded away, a bare number would run into the next.
    stem = figure[0] + "·" if figure[0][-1].isdigit() else figure[0]
    return Word(stem + rest + "·" * rest[-1:].isdigit(), stem, _SAME_PARTICLE.get(rest, rest), WordKind.FIGURE)


def _split(form: str) -> tuple[str, str]:
    known = glossary().terms
    if form in known:
        return form, ""
    if (verb := _VERB.fullmatch(form)) and not any(form[:end] in known for end in range(verb.end(1) + 1, len(form))):
        return verb[1] or open_syllable(form[0]), VERB
    cuts = [cut for cut in range(max(1, len(form) - 8), len(form)) if _particles_from(form, cut)]
    cut = next((cut for cut in reversed(cuts) if form[:cut] in known), cuts[0] if cuts else len(form))
    return form[:cut], form[cut:]


def _particles_from(form: str, cut: int) -> bool:
    particles = _PARTICLES.fullmatch(form, cut)
    if particles is None or (cut == 1 and form[1] in _MAY_END_A_NOUN and form[0] not in _SHORT_NOUNS):
        return False
    if not "가" <= form[cut - 1] <= "힣":
        return True
    final = final_consonant(form[cut - 1])
    if particles["open"]:
        return final == 0 or (final == 8 and form[cut] == "로")
    return final > 0 or not particles["closed"]


def _is_term(stem: str, ending: str) -> bool:
    if len(stem) < 2 or stem in everyday_words():
        return False
    if stem in glossary().terms:
        return True
    if _NO_NOUN.fullmatch(stem) or (not ending and _SHORT_VERB.fullmatch(stem)):
        return False
    # A long word may hold a loan word (금융리스업자), so its head noun decides.
    head = stem[-2:] if len(stem) > 4 else stem
    if is_sino_korean(head):
        return True
    return bool(_ONLY_AFTER_NOUNS.match(ending)) and not _NOMINALISED.fullmatch(stem)


@cache
def everyday_words() -> frozenset[str]:
    return frozenset(re.sub("#.*", "", shipped_text("everyday.txt")).split())
