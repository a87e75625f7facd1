"""Rewrites a clause as the plain, short sentence that an entailment classifier reads best, and negates it."""

import re

from evaluator.checks.figures.model import QuantityKind
from evaluator.checks.figures.reading import read_quantities
from evaluator.checks.wording.morphology import final_consonant, open_syllable

_NIEUN, _RIEUL, _BIEUP, _SSANG_SIOT = 4, 8, 17, 20

_ASIDE = re.compile(r"\s?(?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]|<[^<>]*>)")
_MARKS = re.compile("[\"“”‘’'「」『』*]")
_OPENER = re.compile(
    r"^(?:\W|[①-⑳]|\d{1,2}\. |[가-하]\. "
    r"|(?:다만|그러나|그리고|따라서|또한?|한편|이때|이 경우|즉),? |(?:대법원|판례)[은는] )+"
)
_REPORTING = re.compile(
    r"""(?: (?<=다)고 | (?<=[이니])라고 )\ ?(?:판시|판단|규정|명시|정|보|봅|본|봄|하|합|한|할|해석)\w*
    (?:\ (?:있|것|상당|타당)\w*)*$
    | (?<=다)\ 할\ 것\w*$ | (?<=다)는\ 것이\ (?:\S+\ )?(?:판례|입장|태도|법리)\w*$""",
    re.VERBOSE,
)
_JOINING = re.compile(r"(?:으?며|으?므로|지만|으나|는데|는바|고|나|되|면서)$")
_PLAINER = (
    ("지 아니하", "지 않"),
    ("지 아니한다", "지 않는다"),
    ("지 아니한", "지 않은"),
    ("지 아니할", "지 않을"),
    ("지 않면", "지 않으면"),
    ("지 않며", "지 않으며"),
    ("지 않므로", "지 않으므로"),
    ("지 않여", "지 않아"),
    ("지 않였", "지 않았"),
    ("책임을 면하지 못한다", "책임을 진다"),
    ("책임을 면할 수 없다", "책임을 진다"),
    ("하지 않으면 안 된다", "하여야 한다"),
    ("하지 않을 수 없다", "하여야 한다"),
    ("익일", "다음 날"),
    ("이튿날", "다음 날"),
    ("제삼자", "제3자"),
    ("아니 된다", "안 된다"),
    ("아니된다", "안 된다"),
)
_STATES = ("있", "없", "이", "아니", "같", "어렵", "많", "적", "크", "낮", "높")
_STATE_NOUNS = re.compile(
    r"(?:족|충분|유효|적법|위법|정당|부당|가능|필요|상당|타당|불과|동일|무관|무방|곤란|명백|분명)하$"
)
_OPPOSITE_ENDINGS = (
    (r"수[도는가]? 있다", "수 없다"),
    (r"수[도는가]? 없다", "수 있다"),
    (r"(?:하여|해)야만? (?:한|된)다", "하지 않아도 된다"),
    (r"야만? (?:한|된)다", "야 하는 것은 아니다"),
    (r"(?:서는|면) 안 된다", "도 된다"),
    (r"[이가] 아니다", "이다"),
    (r"있다", "없다"),
    (r"없다", "있다"),
    (r"무효(?:이다|로 한다|다)", "유효하다"),
)
_DENIED = re.compile(r"지[는도]? (?:않는다|않다|못한다)$")


def without_asides(text: str) -> str:
    return _ASIDE.sub("", text)


def cleaned(text: str) -> str:
    """Less brackets, quotation marks, numbering and linking word, in today's spelling, with no double negative."""
    text = " ".join(_MARKS.sub("", without_asides(text)).split())
    text = _in_plain_figures(text)
    for old, new in _PLAINER:
        text = text.replace(old, new)
    return _OPENER.sub("", text).rstrip(" .,;")


def plain_sentence(clause: str) -> str:
    """A cleaned clause with a plain ending, whether it was polite, joined to the next, reported or a noun (…함)."""
    text = _REPORTING.sub("", clause)
    if text.endswith("습니다"):
        return _asserted(text[:-3])
    if text.endswith("니다") and final_consonant(text[-3:-2] or " ") == _BIEUP:
        return _asserted(text[:-3] + open_syllable(text[-3]))
    if text.endswith(("있음", "없음", "않음")):
        return _asserted(text[:-1])
    if text.endswith(("함", "됨", "임", "아님", " 셈", "춤", "짐", "김", "침", "름", "봄")):
        return _asserted(text[:-1] + open_syllable(text[-1]))
    if text.endswith("여서") and not text.endswith("하여서"):
        return text[:-2] + "이다"
    if text.endswith(("이어서", "아니어서")):
        return _asserted(text[:-2])
    joined = _JOINING.search(text)
    return (
        _asserted(text[: joined.start()]) if joined and joined.start() > 1 and text[joined.start() - 1] != " " else text
    )


def negated(sentence: str) -> str | None:
    """The opposite of a plain sentence; None where it has no verb that can be turned."""
    for ending, opposite in _OPPOSITE_ENDINGS:
        if found := re.search(f"{ending}$", sentence):
            return sentence[: found.start()] + opposite
    if denied := _DENIED.search(sentence):
        stem = sentence[: denied.start()]
        return _asserted(stem) if "못" not in denied[0] else _with_final(stem, _RIEUL, "을") + " 수 있다"
    if len(sentence) < 4 or not sentence.endswith("다"):
        return None
    if sentence.endswith("이다"):
        return sentence[:-2] + ("이" if final_consonant(sentence[-3]) else "가") + " 아니다"
    if sentence.endswith("는다"):
        return sentence[:-2] + "지 않는다"
    if final_consonant(sentence[-2]) == _NIEUN:
        return sentence[:-2] + open_syllable(sentence[-2]) + "지 않는다"
    return sentence[:-1] + "지 않다"


def _in_plain_figures(text: str) -> str:
    """`100분의 20`, `2할` and `20퍼센트` all as `20%`, and `3월` or `석 달` as `3개월`."""
    text = text.replace("절반", "50%")
    for quantity in reversed(read_quantities(text)):
        if quantity.kind is QuantityKind.RATE and not quantity.unit and (quantity.value * 1000).denominator == 1:
            plain = quantity.like(quantity.value)
        elif quantity.unit == "month":
            plain = f"{quantity.value}개월"
        else:
            continue
        text = text[: quantity.start] + plain + text[quantity.end :]
    return text


def _asserted(stem: str) -> str:
    """`청구하` as `청구한다`, `있` as `있다`."""
    if stem.endswith(_STATES) or _STATE_NOUNS.search(stem) or final_consonant(stem[-1]) == _SSANG_SIOT:
        return f"{stem}다"
    return _with_final(stem, _NIEUN, "는") + "다"


def _with_final(stem: str, consonant: int, after_a_consonant: str) -> str:
    if final_consonant(stem[-1]) not in (0, _RIEUL) or not "가" <= stem[-1] <= "힣":
        return stem + after_a_consonant
    return stem[:-1] + chr(ord(open_syllable(stem[-1])) + consonant)
