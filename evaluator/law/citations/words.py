"""Which words belong to a law's name, and which to the sentence before it. This needs no list of laws."""

from collections.abc import Sequence

from evaluator.law.citations.text import pattern, wordset

KINDS = wordset("""
    법 법률 영 령 시행령 규칙 시행규칙 세칙 시행세칙 규정 조례 협약 협정 조약 의정서 규약 고시 예규 훈령 지침 기준
    요령 준칙 명령 직제 특례규칙 특별법 특례법 특별조치법 특조법 임시조치법 기본법 보호법 처벌법 관리법 촉진법
    지원법 진흥법 보장법
""")
"""Words that say what kind of law it is, and alone name none."""

_CONNECTIVES = {
    "관한": ("에",),
    "대한": ("에",),
    "의한": ("에",),
    "따른": ("에",),
    "있어서의": ("에",),
    "위한": ("을", "를"),
    "하는": ("로",),
    "당사자로": ("을", "를"),
}
"""The connectives of long names, each with the ending that it demands of the word before it."""

_JOINERS = wordset("및 ·")
_INNER_PARTICLES = ("의", "와", "과")

_PROSE_WORDS = wordset("""
    한편 또한 또는 혹은 다만 그리고 그런데 결국 우선 먼저 나아가 특히 이미 바로 물론 가령 예컨대 만약 만일 비록 설령
    달리 역시 아울러 오직 모두 각각 일단 다시 아직 이제 이상 이하 이후 이전 당시 현재 현행 개정 신설 종전 종래 기존
    최근 우리 우리나라 한국 같은 다른 이런 그런 어떤 어느 모든 해당 당해 관련 관계 소정 각종 상기 전기한 앞의 위의
    위와 이와 그와 경우 때문 이유 결과 취지 사건 사안 근거 참조 참고 법령 법규 조문 조항 규정 적용 위반 원고 피고
    원심 판례 판결 질의 회시 회답 답변 검토 결론 쟁점 내지 대해 관해 의해 위해 비추어 더불어 반면 대신 동안 즉시
    여부 당연 사실 계약 계약서 약관 정관 취업규칙 단체협약 귀사 귀하 당사 회사 피고인 계약상 법률상 원칙상 해석상
    사실상 실무상 명문 소위 이른바 반드시
""")
_PROSE_ENDINGS = tuple(
    wordset("""
    는 은 을 를 에 며 면 된 할 될 던 게 히 다 함 됨 음 이 가 도 로 한 인 른 운 런 서 써 데 듯 록 든 워 져 춰 하고
    되고 있고 없고 이고 라고 다고 않고 보고 두고 받고 하여 되어 있어 들어 보아 으나 이나 거나 러나 하나 지만 부터
    까지 따라 니라 는바 은바 한바 인바 하지 되지 는지 처럼 조차 마다 하되 으니 법상
    """)
)
_NOUNS_THAT_END_LIKE_PROSE = tuple(
    wordset("""
    어린이 놀이 평가 국가 허가 물가 상가 상점가 농가 지가 제도 철도 수도 양도 지도 보도 궤도 자치도 경기도 강원도
    남도 북도 제주도 도로 근로 판로 수로 항로 제한 권한 북한 주한 법인 보증인 장애인 노인 군인 개인 외국인 상인
    농업인 어업인 디자인 확인 승인 예술인 수면 감면 석면 문서 질서 도서 증서 해운 등록 기록 목록 소음 마을
    """)
)
_NUMBERED = pattern(r"\d(?![·\d])(?<!·\d)(?<!·\d\d)")
_LAW_ENDINGS = ("법", "법률", "시행령", "규칙")


def is_prose(word: str) -> bool:
    """An adverb, a verb, or a noun with a particle: no bare noun that could be part of a name."""
    if len(word) == 1:
        return word not in "등간"
    if word in _PROSE_WORDS or _NUMBERED.search(word):
        return True
    return word.endswith(_PROSE_ENDINGS) and not word.endswith(_NOUNS_THAT_END_LIKE_PROSE)


def is_bare_noun(word: str) -> bool:
    return not (is_prose(word) or word.endswith(_INNER_PARTICLES) or word in ("등", "간"))


def name_length(words: Sequence[str]) -> int:
    """How many of the last words make up the name that the very last one ends."""
    first = len(words) - 1
    # In `갱신에 관한 법 제10조`, 법 stands for a law named earlier.
    if words[-1] in ("법", "영") or (words[-1] == "법률" and not words[first - 1].endswith(("관한", "위한"))):
        return 1
    long_form = "관한" in words[first]
    while first > 0:
        word = words[first - 1]
        if word in _CONNECTIVES or words[first].startswith("관한"):
            taken = _connective_length(words, first)
            # 임대차에 관한 의료법 is prose; a connective leads only to a kind, or to more of a long name.
            if not taken or not (long_form or words[-1] in KINDS):
                break
            first, long_form = first - taken, True
        elif word.endswith("에관한"):
            first, long_form = first - 1, True
        elif word in _JOINERS or _continues_a_name(word, long_form):
            first -= 1
        else:
            break
    while first < len(words) - 1 and _cannot_open_a_name(words[first]):
        first += 1
    return len(words) - first


def _connective_length(words: Sequence[str], before: int) -> int:
    """The number of words in the phrase that ends before this index: 3 in `국가를 당사자로 하는`, 0 if it is broken."""
    if words[before].startswith("관한"):
        return int(words[before - 1].endswith("에"))
    first = before - 1
    while words[first] in _CONNECTIVES:
        if first == 0 or not words[first - 1].endswith(_CONNECTIVES[words[first]]):
            return 0
        first -= 1
    return before - first


def _continues_a_name(word: str, long_form: bool) -> bool:
    if word.endswith(_INNER_PARTICLES) and len(word) > 1:
        stem = word[:-1]
        return long_form and stem not in _PROSE_WORDS - {"약관"} and not stem.endswith(_LAW_ENDINGS)
    return not (is_prose(word) or word.endswith(_LAW_ENDINGS)) or (long_form and word in ("관련", "사건", "이전"))


def _cannot_open_a_name(word: str) -> bool:
    return word in _JOINERS or word in _PROSE_WORDS or word in ("등", "간", "등의", "등과")
