"""A pointer to an annex, table, footnote or question that the opinion lacks: `별지 2`, `표 3`, `각주 5`, `Q7`."""

import re
from collections import defaultdict
from collections.abc import Iterator

from evaluator.checks.findings import Code, Fault, Span
from evaluator.checks.proofreading.references import NO_SUCH_PART
from evaluator.checks.scan import DocumentScan
from evaluator.core.text import squeeze
from evaluator.core.types import Text
from evaluator.documents.markers import unmarked

_PART = re.compile(
    r"""(?<![가-힣])(?P<opens>[\[<〈【(]\s?)?(?P<kind>별\s?지|별\s?첨|첨\s?부|붙\s?임|별\s?표|부록|표|그림|각주|미주)(?:\s?(?:자료|서류))?
        \s?제?\s?(?P<number>\d\d?(?:-\d\d?)?)(?![\d,]\d|\d호|\s?[부통매개건장조]|호\s?서식|호의)""",
    re.VERBOSE,
)
_IN_A_SERIES = re.compile(
    r"""(?<![가-힣A-Za-z\d]) (?: (?P<name>Q|질의(?:\s?사항)?|질문|문|쟁점|방안|대안|시나리오)\s?(?P<number>\d\d?)
        (?![\d,]*[\d건개가년월일])
      | 제?(?P<before>\d)\s?(?P<after>안|방안|쟁점)(?![내전건]) )""",
    re.VERBOSE,
)
_GOES_ON_AT_ONCE = re.compile(r"에서|[의과와]\s|에\s[대관]한\s[가-힣]+에서")
_ANNEXES = ("별지", "별첨", "첨부", "붙임", "부록")
_LISTS_ANNEXES = re.compile(r"\W{0,2}(?:별\s?[지첨]|첨\s?부|붙\s?임)\s?(?:자료|서류|문서)?\s?(?:목록)?\W{0,3}(?:$|1\.)")
_OWNED = re.compile(
    r"(?:법|법률|령|규[칙정]|약관|정관|계약|[가-힣]서|소장|판결|결정|고시|지침|조례|서면|조|항|호|같은|동|[원1]심|판시|[」』)])(?:의|\s중|상)?\s?$"
)
_NOT_ATTACHED = Text(
    ko="‘{name}’이(가) 이 파일에 없습니다. 따로 보내는 것이 아니라면 빠진 것입니다.",
    en="“{name}” is not in this file. Unless it is sent separately, it is missing.",
)


def named_part_faults(scan: DocumentScan) -> Iterator[Fault]:
    yield from _missing_parts(scan)
    yield from _missing_in_a_series(scan)


def _missing_parts(scan: DocumentScan) -> Iterator[Fault]:
    present: dict[str, set[str]] = defaultdict(set)
    pointers: dict[tuple[str, str], Span] = {}
    listing = False
    for paragraph in scan:
        own, text = paragraph.paragraph, paragraph.text
        listing = bool(_LISTS_ANNEXES.match(text)) or (listing and len(text) < 100)
        if listing:
            present["별지"].update(re.findall(r"(?<![\d.])(?<!\d\.\s)(\d\d?)[.)]\s", text) or ["1"])
        if own.kind == "footnote" and (note := re.match(r"(?:각주|미주|footnote|endnote) (\S+)", own.locator)):
            present["각주"].add(note[1])
        for match in _PART.finditer(paragraph.unquoted) if not own.quoted else ():
            name = squeeze(match["kind"])
            kind = "별지" if name in _ANNEXES else "각주" if name == "미주" else name
            titles = (
                match.start() <= 2 or (match["opens"] and match.start() < 10 and len(text) < 60)
            ) and not re.match(r"[\]>〉】)]?(?:[은는과와의에을를]|\s기재|\s참조)", text[match.end() :])
            if titles or (listing and kind == "별지"):
                present[kind].add(match["number"])
            elif not _OWNED.search(text, max(0, match.start() - 8), match.start()):
                pointers.setdefault((kind, match["number"]), paragraph.span(match.start("kind"), match.end()))
    if not present["표"]:
        present["표"] = {str(number) for number in range(1, len(scan.document.tables) + 1)}
    if not present["별지"] and any(each.attachment for each in scan.document.paragraphs):
        present["별지"] = {"1"}
    for (kind, number), span in pointers.items():
        known = present[kind]
        if any(number.partition("-")[0] == each.partition("-")[0] for each in known) and (
            "-" not in number or number in known or number.partition("-")[0] in known
        ):
            continue
        if kind == "별표" and not known:
            continue
        wording = NO_SUCH_PART if known or kind == "각주" else _NOT_ATTACHED
        enclosed = not known and not scan.words(span).startswith(("별지", "표", "각주"))
        yield Fault(Code.BROKEN_REFERENCE, wording.format(name=scan.words(span)), span, minor=enclosed)


def _missing_in_a_series(scan: DocumentScan) -> Iterator[Fault]:
    """`Q7` or `쟁점 4`, where paragraphs open with Q1 to Q6, or with 쟁점 1 to 3."""
    titled: dict[str, set[int]] = defaultdict(set)
    pointers: list[tuple[str, int, Span]] = []
    for paragraph in scan:
        for match in _IN_A_SERIES.finditer(paragraph.unquoted):
            name, number = squeeze(match["name"] or match["after"]), int(match["number"] or match["before"])
            opens = not unmarked(paragraph.text[: match.start()] + "가").strip("[<【(가")
            if opens and (
                paragraph.paragraph.kind == "heading" or not _GOES_ON_AT_ONCE.match(paragraph.text, match.end())
            ):
                titled[name].add(number)
            else:
                pointers.append((name, number, paragraph.span(*match.span())))
    for name, number, span in pointers:
        if {1, 2} <= titled[name] and number not in titled[name]:
            yield Fault(Code.BROKEN_REFERENCE, NO_SUCH_PART.format(name=scan.words(span)), span)
