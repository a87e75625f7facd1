"""Telling a law from a contract, a company's rules, or a word that merely ends in 법."""

from evaluator.law.citations.courts import is_court
from evaluator.law.citations.text import pattern, wordset

PUBLIC_ENDINGS = "법 법률 령 규칙 조례 조약 의정서 고시 예규 직제 규율"
DOUBTFUL_ENDINGS = "규정 세칙 지침 기준 요령 준칙 협약 협정 규약"
"""The state issues these, and so does any company."""
PRIVATE_INSTRUMENTS = "계약서 약정서 합의서 협약서 확약서 서약서 각서 차용증 약관 정관 취업규칙 단체협약"

_PUBLIC = tuple(PUBLIC_ENDINGS.split())
_DOUBTFUL = tuple(DOUBTFUL_ENDINGS.split())
_PRIVATE = (
    *PRIVATE_INSTRUMENTS.split(),
    "근무규칙",
    "인사규칙",
    "사내규칙",
    "관리규약",
    "업무협약",
    "인사규정",
    "방법",
)
_LAWS_THAT_END_LIKE_THOSE = ("예방법", "소방법")
_OF_THE_STATE = pattern("관한 | 위한 | 공무원 | 국가 | 국제 | 정부 | 군인 | 대한민국 | 감독 | 외국환 | 법시행")

_NO_LAWS = wordset("""
    위법 불법 적법 입법 사법 공법 수법 기법 용법 문법 편법 탈법 합법 해법 어법 요법 준법 무법 범법 국법 모법 세법
    국내법 국제법 외국법 실체법 절차법 일반법 준거법 강행법 성문법 관습법 판례법 실정법 상위법 하위법 노동법 행정법
    사회법 계약법 한국법 계산법 산정법 평가법 사용법 치료법 정액법 정률법 원가법 비교법 관련법 관계법 개별법 근거법
""")


def is_law(name_key: str, *, marked: bool) -> bool:
    """Whether a name that no list holds is a law's. It is `marked` by 「」, by 구 or by its number in brackets."""
    if name_key.endswith(_PRIVATE) and not name_key.endswith(_LAWS_THAT_END_LIKE_THOSE):
        return False
    if name_key.endswith(_DOUBTFUL):
        return marked or bool(_OF_THE_STATE.search(name_key))
    return name_key.endswith(_PUBLIC)


def names_an_act(name: str) -> bool:
    """Whether words with no article after them name an Act all the same, for a later 같은 법 to mean."""
    last = name.rpartition(" ")[2]
    if last == "법률":
        return "관한" in name
    return last.endswith("법") and len(last) > 2 and last not in _NO_LAWS and not is_court(last)
