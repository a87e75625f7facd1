"""Courts' names, and the codes in case numbers (사건부호)."""

from evaluator.law.citations.text import key, loose, pattern, wordset
from evaluator.law.citations.types import filing_year

SUPREME_COURT = "대법원"
CONSTITUTIONAL_COURT = "헌법재판소"

_SUPREME_CODES = wordset(
    "다 다카 도 두 마 마카 모 그 므 스 으 후 무 추 감도 전도 보도 치도 오 민상 형상 행상 민재항 형재항"
)
_CONSTITUTIONAL_CODES = wordset("헌가 헌나 헌다 헌라 헌마 헌바 헌사 헌아")
_LOWER_CODES = wordset("""
    가합 가단 가소 나 라 고합 고단 고정 고약 노 로 구합 구단 구 루 드합 드단 드 르 브 느합 느단 느 즈합 즈단 즈기 허
    카합 카단 카명 카경 카정 카불 타경 타채 타기 타배 타인 회합 회단 회확 하합 하단 하면 하확 개회 개확 개기 간회합
    간회단 비합 비단 차전 감고 감노 전고 전노 치고 치노 호파 호기 호협 민공 형공 행공 인라 노합 나합 고약정 동버
""")
_SHARED_CODES = wordset(
    "누 카기 카확 카담 카허 카구 카공 초기 초재 초적 초보 인마 정스 정모 정로 민항 형항 행항 특상 형비상"
)
_CODES_THAT_ARE_WORDS = wordset("""
    가 거 고 과 너 머 버 보 부 사 서 소 수 슈 아 어 우 이 인 자 저 정 주 즈 차 초 카 커 코 쿠 크 타 터 토 트 파 푸
    프 하 호 흐 히 휴 행 형 민 민재 형재 행재 특재 형비 비상 수흐 영장
""")
_PLAIN_CODES = _SUPREME_CODES | _CONSTITUTIONAL_CODES | _LOWER_CODES | _SHARED_CODES
_FIRST_INSTANCE_CODES = wordset("가합 가단 가소 고합 고단 고정 고약 구합 구단 드합 드단")
_NOT_OF_LOWER_COURTS = _SUPREME_CODES | _CONSTITUTIONAL_CODES
_CODES_OF_OTHERS = {
    SUPREME_COURT: _FIRST_INSTANCE_CODES | _CONSTITUTIONAL_CODES | wordset("나 노 르 허 구 드"),
    CONSTITUTIONAL_COURT: _PLAIN_CODES - _CONSTITUTIONAL_CODES,
    "고등법원": _NOT_OF_LOWER_COURTS | _FIRST_INSTANCE_CODES | {"허"},
    **dict.fromkeys(("지방법원", "가정법원", "행정법원", "회생법원"), _NOT_OF_LOWER_COURTS | {"허"}),
    "특허법원": _NOT_OF_LOWER_COURTS | _FIRST_INSTANCE_CODES,
}
_CODES_FIXED_SINCE = 1982
_ORDER_CODES = wordset("마 마카 모 그 스 으 무 라 로 루 브 카합 카단 카기 카확 초기 타경 타채 회합 하합 비합")
_LAST_YEAR_OF_SUPREME_NU = 1997
"""누 was the Supreme Court's code for administrative appeals, and then went to the high courts."""


def _stem(code: str) -> str:
    """A retrial (재심, 준재심) keeps the code of the case that it reopens."""
    return code.removeprefix("준").removeprefix("재")


def is_code(code: str) -> bool:
    return is_unmistakable_code(code) or _stem(code) in _CODES_THAT_ARE_WORDS


def is_unmistakable_code(code: str) -> bool:
    """Whether digits on both sides make this a case number, with no court or date in sight."""
    return _stem(code) in _PLAIN_CODES


def court_of(code: str, year: int, carried: str | None) -> str | None:
    """The court of a number that has none beside it: the only one to use the code, or else that of the list."""
    stem = _stem(code)
    if stem in _CONSTITUTIONAL_CODES:
        return CONSTITUTIONAL_COURT
    if stem in _SUPREME_CODES or (stem == "누" and year <= _LAST_YEAR_OF_SUPREME_NU):
        return SUPREME_COURT
    if carried == CONSTITUTIONAL_COURT or (carried == SUPREME_COURT and (stem in _LOWER_CODES or stem == "누")):
        return None
    return carried


def never_uses(court: str, number: str) -> bool:
    """Whether this court has no such case code. The codes of the first decades were not yet fixed."""
    stem = _stem(code_of(number))
    tier = next((tier for tier in _CODES_OF_OTHERS if tier in court), None)
    return tier is not None and stem in _CODES_OF_OTHERS[tier] and filing_year(number) >= _CODES_FIXED_SINCE


def ends_in_an_order(number: str) -> bool:
    """Whether cases with this code end in a 결정, and never in a 판결."""
    return _stem(code_of(number)) in _ORDER_CODES | _CONSTITUTIONAL_CODES


def code_of(number: str) -> str:
    return number.strip("0123456789")


_NATIONAL = {
    **dict.fromkeys(("대법원", "대법", "대판", "대결"), SUPREME_COURT),
    **dict.fromkeys(("헌법재판소", "헌재", "헌재결"), CONSTITUTIONAL_COURT),
    **{name: name for name in ("특허법원", "고등군사법원", "조선고등법원")},
}
_SEATS = "서울 부산 대구 인천 광주 대전 울산 수원 춘천 청주 전주 창원 제주 의정부 마산"
_KINDS = {
    **dict.fromkeys(("고등법원", "고법", "고판"), "고등법원"),
    **dict.fromkeys(("지방법원", "지법", "지판"), "지방법원"),
    **dict.fromkeys(("가정법원", "가법"), "가정법원"),
    **dict.fromkeys(("행정법원", "행법"), "행정법원"),
    **dict.fromkeys(("회생법원", "회법"), "회생법원"),
}
COURT = rf"""
    (?P<court>
        (?P<national> {loose(" ".join(_NATIONAL))} )
        | (?P<seat> {loose(_SEATS)} (?: \s*+ {loose("중앙 동부 서부 남부 북부 민사 형사")} )? ) \s*+
          (?P<kind> {loose(" ".join(_KINDS))} )
          (?: \s*+ (?P<branch> [가-힣]{{2,3}}? \s*+ 지\s*+원 )
            | \s*+ \(? (?P<bench> {loose(_SEATS)} ) (?: \s*+ 재판부 | 부 )? \)? )?
    )
"""
_COURT = pattern(COURT)


def is_court(word: str) -> bool:
    return bool(_COURT.fullmatch(word))


def court_name(parts: dict[str, str | None]) -> str:
    """The full name, from the groups of a match of `COURT`."""
    national, seat, kind, branch, bench = (
        key(parts[part] or "") for part in ("national", "seat", "kind", "branch", "bench")
    )
    if national:
        return _NATIONAL[national]
    return seat + _KINDS[kind] + (f" {branch}" if branch else f"({bench})" if bench else "")


def same_court(one: str, other: str) -> bool:
    """Whether two spellings name one court: 서울고법, 서울고등법원 and its bench in another city."""
    return _spelling(one) == _spelling(other)


def _spelling(name: str) -> str:
    match = _COURT.match(name.strip())
    if match is None:
        return key(name)
    return key(court_name({**match.groupdict(), "bench": None}))
