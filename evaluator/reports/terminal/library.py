"""The screens of `library show` and `library search`."""

import textwrap
from collections.abc import Iterator

from rich.console import Console
from rich.padding import Padding
from rich.text import Text as Styled

from evaluator.core.types import Language, Text
from evaluator.law.authority import Recheck
from evaluator.law.library.commands import SearchResult
from evaluator.law.library.shown import HistoryPeriod, Shown
from evaluator.reports.console import console, printable

_STATUS = {
    "verified": (Text(ko="확인됨", en="verified"), "green"),
    "not_in_force": (Text(ko="시행 중 아님", en="not in force"), "red"),
    "not_found": (Text(ko="없는 조문", en="not found"), "red"),
    "unverified": (Text(ko="확인 못함", en="unverified"), "yellow"),
}
_QUESTIONED = (Text(ko="원문 확인됨, 아래 경고 참조", en="text verified; see the warning"), "yellow")
_RULINGS_TO = Text(
    ko="위헌 결정은 라이브러리에 있는 {day} 선고분까지 확인했습니다.",
    en="The library's rulings of unconstitutionality were checked, up to {day}.",
)
_AS_OF = Text(ko="기준일 {day}", en="as of {day}")
_NO_HITS = Text(ko="찾은 조문이나 판례가 없습니다.", en="Nothing found.")
_DECIDED = Text(ko="선고일", en="Decided")
_SOURCE = Text(ko="출처", en="Source")
_RECHECK = Text(ko="재확인", en="Recheck")
_COPY = Text(ko="별도로 입수한 사본과 일치: {source}", en="a separate copy agrees: {source}")
_SUGGESTION = Text(ko="비슷한 사건", en="Similar")
_HISTORY = Text(ko="연혁", en="History")
_ACT = Text(ko="제{number}호({day} 공포)", en="No. {number} of {day}")
_REWRITE = Text(ko="전부개정", en="rewritten")
_REPRINT = Text(ko="개정이 아닌 표기 차이로 보임", en="likely only a reprint")
_UNSURE = Text(ko="시행 여부 불확실", en="uncertain")
_SHOWN_ABOVE = Text(ko="◀ 기준일", en="◀ shown above")
_UNCONSTITUTIONAL = Text(
    ko="위헌 결정 여부는 확인하지 않았습니다.", en="Rulings of unconstitutionality were not checked."
)


def print_shown(shown: Shown, language: Language) -> None:
    screen = console()
    word, colour = _QUESTIONED if shown.warnings and shown.status == "verified" else _STATUS[shown.status]
    name = printable(f"{shown.citation} ({shown.title})" if shown.title else shown.citation)
    as_of = _AS_OF.format(day=shown.as_of)[language]
    screen.print(Styled.assemble((name, "bold"), f"  {as_of}  ", (word[language], colour)))
    for warning in shown.warnings:
        screen.print(printable(warning[language]), style="bold red")
    if shown.text:
        screen.print(Padding(printable(shown.text), (1, 0, 1, 2), expand=False))
    for note in (note for note in shown.notes if note not in shown.warnings):
        screen.print(printable(note[language]), style="yellow")
    for label, value in _particulars(shown, language):
        screen.print(Styled.assemble((f"{label}: ", "dim"), printable(value)), soft_wrap=True)
    if shown.history:
        screen.print(f"\n{_HISTORY[language]}", style="bold")
        for stage in reversed(shown.history):
            _print_stage(screen, stage, shown, language)
        rulings = _RULINGS_TO.format(day=shown.rulings_to) if shown.rulings_to else _UNCONSTITUTIONAL
        screen.print(f"\n{rulings[language]}", style="dim")


def print_hits(result: SearchResult, language: Language) -> None:
    screen = console()
    as_of = _AS_OF.format(day=result.as_of)[language]
    screen.print(Styled.assemble((printable(textwrap.shorten(result.query, 80)), "bold"), f"  {as_of}"))
    for place, hit in enumerate(result.hits, start=1):
        about = "  ".join(str(part) for part in (hit.decided, hit.title) if part)
        screen.print(Styled.assemble(f"{place:2}. ", (printable(hit.citation), "cyan"), printable(f"  {about}")))
        screen.print(Padding(printable(hit.passage), (0, 0, 0, 4), expand=False))
    screen.print("" if result.hits else _NO_HITS[language])


def recheck_line(recheck: Recheck) -> str:
    return f"{recheck.checked_by}, {recheck.checked_on}, {recheck.source}"


def _particulars(shown: Shown, language: Language) -> Iterator[tuple[str, str]]:
    receipt = shown.receipt
    if receipt.kind == "decision" and receipt.in_force_from:
        yield _DECIDED[language], str(receipt.in_force_from)
    if shown.text and receipt.text:
        yield _SOURCE[language], receipt.source or ""
        yield "SHA-256", receipt.sha256
    for recheck in shown.rechecks if shown.text else ():
        copy = _COPY.format(source=recheck.source)[language]
        yield _RECHECK[language], copy if recheck.kind == "copy" else recheck_line(recheck)
    for other in shown.suggestions:
        yield (
            _SUGGESTION[language],
            " ".join(str(p) for p in (other.court, other.decided, other.number, other.name) if p),
        )


def _print_stage(screen: Console, stage: HistoryPeriod, shown: Shown, language: Language) -> None:
    current = stage.since <= shown.as_of <= (stage.until or shown.as_of)
    words = [_ACT.format(number=act.number, day=act.promulgated) for act in stage.amendments]
    words += [_REWRITE] if any(act.rewrite for act in stage.amendments) else []
    words += [_REPRINT] if stage.reprint else []
    words += ([] if stage.sure else [_UNSURE]) + ([_SHOWN_ABOVE] if current else [])
    days = f"{stage.since} ~ {stage.until or ''!s:10}"
    screen.print(Styled.assemble((days, "cyan"), "  ", "  ".join(word[language] for word in words)))
    if not current or not shown.text:
        title = f"({stage.title}) " if stage.title and stage.title != shown.title else ""
        screen.print(Padding(printable(title + stage.text), (0, 0, 0, 2), expand=False))
    for clause in stage.application if current else ():
        screen.print(Padding(printable(f"부칙 {clause}"), (0, 0, 0, 2), expand=False))
