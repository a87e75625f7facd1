"""Reading a law's name backwards from its last letter."""

from collections.abc import Container, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from evaluator.law.citations.text import always, fold, key, pattern, wordset
from evaluator.law.citations.words import KINDS, is_prose, name_length

_LONGEST_NAME = 120
_LETTERS = pattern(r"[가-힣\d·\s]*+")
_OTHER_LAW_AND_DOT = pattern(r"(?s: .* [법률령칙] \s*+ · ) | \s*+ ·")
_LIST_NUMBER = pattern(r"\d++ (?!·)")
_BREAK_IN_A_WORD = pattern(r"(?<![가-힣]) (?P<left> [가-힣]++ ) \r?\n (?=[가-힣])")
_WORD = pattern(r"\s*+ (?P<word> [가-힣]++ | \)구\( )")
# Only what surely ends a word: 해외이민법 is not 민법.
_GLUED_PROSE = pattern(r"[가-힣]* (?: [는을를며] | 하여 | 하고 | 으로 | 에서 | 따라 ) | 구 | 신 | 현행 | 개정 | 우리")

_IN_FORCE_THEN = pattern(r"""
    (?: 당시 (?: 에 | 의 )? \s? (?: 시행 | 적용 | 유효 ) [가-힣]{0,3} (?: \s [가-힣]{1,3} )? (?<= [던된한인의] )
      | (?: 시행 | 적용 ) (?: 되던 | 되었던 | 되고 \s? 있던 | \s? 중이던 | \s? 중이었던 )
      | 당시의 ) \s*+ (?: 구 \s*+ )? $
""")

_FOREIGN = wordset("""
    독일 일본 일본국 프랑스 미국 영국 중국 중화인민공화국 대만 스위스 오스트리아 이탈리아 스페인 네덜란드 러시아 베트남
    캐나다 호주 싱가포르 홍콩 인도 인도네시아 태국 필리핀 몽골 브라질 북한 만주국 외국 연방 의용 캘리포니아주 뉴욕주
    델라웨어주
""")
"""After one of these, 민법 is not the Korean Act."""


class CommonLaw(NamedTuple):
    name: str
    short_names: list[str]
    english_titles: list[str]


@cache
def common_laws() -> list[CommonLaw]:
    """The table of often cited laws, with the short names (약칭) that lawyers use without defining them."""
    rows = Path(__file__).with_name("laws.tsv").read_text(encoding="utf-8").splitlines()[1:]
    cells = ([*row.split("\t"), "", ""] for row in rows)
    return [CommonLaw(row[0], _several(row[1]), _several(row[2])) for row in cells]


def _several(cell: str) -> list[str]:
    return cell.split("|") if cell else []


@lru_cache(maxsize=4)
def spellings(known_laws: tuple[str, ...]) -> Mapping[str, str]:
    """Each law's full name, by the key of every name that it goes by."""
    known = {key(fold(name)): name for name in known_laws}
    common: dict[str, str] = {}
    for law in common_laws():
        full = key(fold(law.name))
        common |= dict.fromkeys((full, *law.short_names), known.get(full, law.name))
    # Everyone writes 헌법; its full title is used only where a library files it under that.
    common["헌법"] = common["대한민국헌법"] = known.get("대한민국헌법") or "헌법"
    return common | known


class Name(NamedTuple):
    written: str
    start: int


def name_ending_at(text: str, end: int, floor: int, *familiar: Container[str]) -> Name:
    """The longest familiar name that starts at a word, or else the words that look like a name."""
    backwards = text[max(floor, end - _LONGEST_NAME) : end][::-1]
    run = text[end - always(_LETTERS.match(backwards)).end() : end]
    if "·" in run and (other := _OTHER_LAW_AND_DOT.match(run)):
        run = run[other.end() :]
    words = run.split()
    if number := _LIST_NUMBER.match(words[-1]):
        words = [words[-1][number.end() :]]
    written = _familiar_name(words, familiar) or _unfamiliar_name(run if len(words) > 1 else words[0], familiar)
    return Name(written, _start_of(written, text, end))


def _familiar_name(words: list[str], familiar: tuple[Container[str], ...]) -> str | None:
    count, joined = 0, ""
    for length, word in enumerate(reversed(words), 1):
        joined = word.replace("·", "") + joined
        for names in familiar:
            if joined in names and joined not in KINDS and word != "·":
                count = length
    return " ".join(words[-count:]) if count else None


def _unfamiliar_name(run: str, familiar: tuple[Container[str], ...]) -> str:
    if "\n" in run:
        run = _BREAK_IN_A_WORD.sub(lambda m: m[0] if len(m["left"]) > 1 and is_prose(m["left"]) else m["left"], run)
    words = run.split()
    words = words[-name_length(words) :]
    name = " ".join(words)
    if glued := _GLUED_PROSE.match(name):
        rest = name[glued.end() :].strip()
        if key(rest) not in KINDS and any(key(rest) in names for names in familiar):
            return rest
    return name


def _start_of(written: str, text: str, end: int) -> int:
    """Where the name starts, whatever white space the text has inside it."""
    if text.endswith(written, 0, end):
        return end - len(written)
    start, letters = end, len(written.replace(" ", ""))
    while letters:
        start -= 1
        letters -= not text[start].isspace()
    return start


def words_before(text: str, position: int) -> Iterator[tuple[str, int]]:
    """The words just before a position, nearest first, each with its start. Punctuation ends them."""
    backwards = text[max(0, position - 40) : position][::-1]
    offset = 0
    while match := _WORD.match(backwards, offset):
        offset = match.end()
        yield match["word"][::-1].strip("()"), position - offset


class Qualifiers(NamedTuple):
    """What the words before a name say about the law."""

    start: int
    old: bool = False
    current: bool = False
    country: str | None = None


def qualifiers_before(text: str, start: int) -> Qualifiers:
    """Reads `구`, `개정 전`, `개정되기 전의`, `종전`, `당시 시행되던`, `현행` and `독일`, in any order."""
    if then := _IN_FORCE_THEN.search(text, max(0, start - 30), start):
        return Qualifiers(then.start(), old=True)
    found = Qualifiers(start)
    before_something = False
    for word, position in words_before(text, start):
        stem = word.removesuffix("의")
        if stem in ("구", "옛", "종전", "폐지된"):
            found = found._replace(start=position, old=True)
        elif word.startswith(("개정", "폐지")) and (before_something or stem.endswith("전")):
            return found._replace(start=position, old=True)
        elif stem in _FOREIGN and not found.country:
            found = found._replace(start=position, country=stem)
        elif stem == "현행":
            found = found._replace(current=True)
        elif stem not in ("전", "이전", "개정"):
            break
        before_something = stem in ("전", "이전")
    return found
