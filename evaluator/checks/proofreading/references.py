"""A pointer to a numbered part of the opinion that is not there: `위 3.의 나.항`."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from evaluator.checks.findings import Code, Fault
from evaluator.checks.scan import DocumentScan, ParagraphScan
from evaluator.core.types import Text
from evaluator.documents.markers import SYLLABLES

_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
_MARK = rf"(?:\d\d?|[{SYLLABLES}]|[Ⅰ-Ⅻ]|[IVX]{{1,4}})"
_STEP = rf"""(?: \({_MARK}\) | (?:제\s?)?{_MARK}(?:\)|\.|(?=\s?[항절장]|번(?![째지호])|의\s?[(\d{SYLLABLES}①-⑳]|-))
    | [Ⅰ-Ⅻ①-⑳] | (?<=\d[.-])\d\d?(?!\d) )"""
_POINTER = re.compile(
    rf"""(?<![가-힣\d.A-Za-z])(?:(?P<above>위|상기|앞의?|앞서(?:\s본)?|전술한?|위에서\s본)\s?|(?P<below>아래|하기|뒤의|후술(?:하는|할)?)\s?)?
        (?P<path>{_STEP}(?:\s?[항절장]?(?:의|-)?\s?{_STEP}){{0,4}})(?P<unit>\s?[항절장](?![소고변])|번)?
        (?:(?:부터|\s?내지|\s?및|[과와,~])\s?(?P<last>{_STEP})\s?항?(?:까지)?)?""",
    re.VERBOSE,
)
_AS_SEEN = re.compile(
    r"(?:에서|에)?\s?(?:이미\s|자세히\s|따로\s)?(?:본\s|보[았듯는]|살[펴핀피]|검토[한하]|설명[한하]|언급[한하]|말씀|계산[한하]|정리[한하]|다[룬루]|논[한의]|적은|기재[한된]|참조|참고)|[을를]\s(?:보[십시아]|참[조고])"
)
_GOES_ON = re.compile(r"[의에와과은는을를]|\s?(?:기재|부분|참조|[()])")
_OF_ANOTHER_TEXT = re.compile(
    r"(?:조|조의\s?\d+|항|법|령|규[칙정]|약관|정관|계약서?|[가-힣]서|판결|이유|주문|취지|별[표지]\s?\d*\]?|서면|고시|지침|기준|[」』\]])(?:의|\s중)?\s?$"
)
_INLINE_ITEM = re.compile(rf"(?:^|(?<=[\s:：]))(?:\(({_MARK})\)|({_MARK})[.)](?=\s))|([①-⑳])")

_DEAD_LINK = re.compile(
    r"오류!\s?(?:참조 원본을 찾을 수 없습니다|책갈피가 정의되어 있지 않습니다)"
    r"|Error! (?:Reference source not found|Bookmark not defined)|\[\^[^\]\s]{1,20}\](?!:)"
)

NO_SUCH_PART = Text(ko="‘{name}’에 해당하는 부분이 의견서에 없습니다.", en="The opinion has no part “{name}”.")
_WRONG_WAY = Text(
    ko="‘{name}’이(가) 가리키는 방향에는 그 번호가 없습니다.",
    en="No part with the number “{name}” lies in that direction.",
)
_LINK_IS_DEAD = Text(ko="연결이 끊어진 참조가 남아 있습니다.", en="This cross-reference has lost its target.")

Step = tuple[str, int]
"""A number's script (`1`, `가`, `Ⅰ` or `①`) and value. Writers are loose about its dots and brackets."""


def _steps(path: str) -> tuple[Step, ...]:
    steps: list[Step] = []
    for mark in re.findall(rf"[①-⑳]|(?<![가-힣])[{SYLLABLES}]|(?<=[의항])[{SYLLABLES}]|\d+|[Ⅰ-Ⅻ]|[IVX]+", path):
        plain = unicodedata.normalize("NFKC", mark)
        if plain.isdecimal():
            steps.append(("1" if plain == mark else "①", int(plain)))
        else:
            steps.append(
                ("가", SYLLABLES.index(mark) + 1)
                if mark in SYLLABLES
                else ("Ⅰ", _ROMAN.index(plain) + 1 if plain in _ROMAN else 0)
            )
    return tuple(steps)


class _Targets:
    """Every numbered place, by the steps that lead to it."""

    def __init__(self, scan: DocumentScan) -> None:
        self._scan = scan

    @cached_property
    def _by_last_step(self) -> dict[Step, dict[tuple[Step, ...], list[int]]]:
        found: dict[Step, dict[tuple[Step, ...], list[int]]] = defaultdict(lambda: defaultdict(list))
        under: tuple[Step, ...] = ()
        for paragraph in self._scan:
            own = paragraph.paragraph
            path = tuple(step for label in own.numbering for step in _steps(label))
            under = path if own.numbered or own.kind == "heading" else under
            paths = [path] if own.numbered and path else []
            chain = under
            for item in _INLINE_ITEM.finditer(paragraph.text):
                lead = paragraph.text[max(0, item.start() - 8) : item.start()]
                opens = item.start() < 12 or item[3] or item[1] or re.search(r"[다:]\.?\s$", lead)
                if (
                    opens
                    and not re.search(r"(?:위|아래|상기|앞의|의|부터|\d\.)\s$", lead)
                    and (item.start() or not own.numbered)
                ):
                    chain = (*(chain if item.start() < 12 else under), *_steps(item[0]))
                    paths.append(chain)
            for each in paths:
                found[each[-1]][each].append(paragraph.index)
        return found

    @cached_property
    def scripts(self) -> set[str]:
        return {script for script, _ in self._by_last_step}

    def places(self, steps: Sequence[Step]) -> list[int]:
        """The first and last paragraph of each path that has these steps in order. A pointer may skip a level."""
        paths = self._by_last_step.get(steps[-1], {})
        return [at for path, places in paths.items() if _in_order(steps, path) for at in (places[0], places[-1])]


def _in_order(steps: Sequence[Step], path: Sequence[Step]) -> bool:
    remaining = iter(path)
    return all(step in remaining for step in steps)


def reference_faults(scan: DocumentScan) -> Iterator[Fault]:
    targets = _Targets(scan)
    for paragraph in scan:
        for match in _DEAD_LINK.finditer(paragraph.text):
            yield Fault(Code.BROKEN_REFERENCE, _LINK_IS_DEAD, paragraph.span(*match.span()))
        if not (paragraph.paragraph.quoted or paragraph.paragraph.attachment):
            for match in _POINTER.finditer(paragraph.unquoted):
                if _is_a_pointer(paragraph, match) and (fault := _pointer_fault(paragraph, match, targets)):
                    yield fault


def _is_a_pointer(paragraph: ParagraphScan, match: re.Match[str]) -> bool:
    """It is no date, no number of the paragraph's own, and no paragraph of a statute or a contract."""
    text, path = paragraph.text, match["path"]
    led, seen = match["above"] or match["below"], _AS_SEEN.match(text, match.end())
    if not (
        led
        or (
            seen
            and (match.start() or match["unit"] or not paragraph.paragraph.numbered)
            and (text[match.end()] == "에" or match["unit"] or path[0] in "ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩIVX")
        )
    ):
        return False
    if _OF_ANOTHER_TEXT.search(text, max(0, match.start() - 12), match.start()) or re.search(
        r"\d\.\s?$", text[max(0, match.start() - 3) : match.start()]
    ):
        return False
    if re.fullmatch(r"\d\d?\.\s\d\d?\.(?:\s\d\d?\.)?", path) and not (seen or match["unit"]):
        return False
    if match[0].endswith("사항"):
        return False
    if re.fullmatch(r"제\s?\d+|[①-⑳]", path):
        return bool(seen) and (bool(led) or match[0].endswith("장")) and text[match.end()] == "에"
    return bool(
        seen or (_GOES_ON.match(text, match.end()) and (match["unit"] or path[-1] in ".)ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩ" or "." in path))
    )


def _pointer_fault(paragraph: ParagraphScan, match: re.Match[str], targets: _Targets) -> Fault | None:
    steps = _steps(match["path"])
    paths = [steps]
    if match["last"] and steps and (last := _steps(match["last"])) and last[0][0] == steps[-1][0]:
        paths.append((*steps[:-1], *last))
    if not steps or not targets.scripts:
        return None
    span = paragraph.span(*match.span())
    for path in paths:
        places = targets.places(path)
        if not places:
            # Numbers of a kind that the opinion nowhere has may be automatic ones that were lost in saving.
            unknown = not any(script in targets.scripts for script, _ in path)
            return Fault(Code.BROKEN_REFERENCE, NO_SUCH_PART.format(name=match[0].strip()), span, minor=unknown)
        if (match["above"] and min(places) > paragraph.index) or (match["below"] and max(places) < paragraph.index):
            return Fault(Code.BROKEN_REFERENCE, _WRONG_WAY.format(name=match[0].strip()), span)
    return None
