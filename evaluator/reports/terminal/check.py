"""The result of `check` on a terminal: each finding beside the source's words, then the table of authorities."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text as Styled

from evaluator.checks.findings import KINDS, SEVERITY_NAMES, Code, Finding, Severity
from evaluator.checks.reference_date import DATE_SOURCES
from evaluator.checks.result import STATUS_NAMES, CheckedCitation, CheckResult
from evaluator.core.types import Language, Text
from evaluator.documents.model import Document
from evaluator.reports.console import console, printable

_STYLES = {Severity.ERROR: "bold red", Severity.WARNING: "yellow", Severity.NOTE: "cyan"}
_STATUS_STYLES = {"wrong": "bold red", "unverified": "yellow", "verified": "green"}
_INDENT = (0, 0, 0, 2)
_LONGEST = 700
_CONTEXT = 40
_MOST_PLACES = 2

_AS_OF = Text(ko="기준일 {day} ({source})", en="Reference date {day} ({source})")
_EVENTS = Text(ko="사건일 {days}", en="event dates {days}")
_OPINION = Text(ko="의견서", en="Opinion")
_SOURCE = Text(ko="원문", en="Source")
_WAIVED = Text(ko="면제", en="Waived")
_COLUMNS = (Text(ko="인용 근거", en="Authority"), Text(ko="상태", en="Status"), Text(ko="위치", en="Cited at"))
_MORE = Text(ko="외 {count}곳", en="and {count} more")
_SUGGESTION = Text(ko="혹시: {meant}", en="Did you mean {meant}?")
_TOTALS = Text(
    ko="오류 {error}건, 주의 {warning}건, 참고 {note}건. 인용 {cited}건 중 {verified}건 확인.",
    en="Errors {error}, warnings {warning}, notes {note}. Citations verified: {verified} of {cited}.",
)
_WRITTEN = Text(ko="저장: {path}", en="Written: {path}")


def show_check(result: CheckResult, document: Document) -> None:
    screen, language = console(), result.language
    dates = [_AS_OF.format(day=result.as_of, source=DATE_SOURCES[result.as_of_source])]
    dates += [_EVENTS.format(days=", ".join(map(str, result.event_dates)))] if result.event_dates else []
    screen.print(printable(result.file), style="bold")
    screen.print(", ".join(each[language] for each in dates), end="\n\n")
    show_findings(screen, result.findings, language, document)
    if result.citations:
        screen.print(_authorities(result.citations, language))
        screen.print()
    counts = Counter(finding.severity for finding in result.findings)
    verified = sum(citation.status == "verified" for citation in result.citations)
    totals = _TOTALS.format(
        **{str(each): counts[each] for each in Severity}, cited=len(result.citations), verified=verified
    )
    screen.print(totals[language], style="bold")
    for notice in result.notices:
        screen.print(notice[language], style="dim")
    for path in result.written:
        screen.print(printable(_WRITTEN.format(path=path)[language]), soft_wrap=True)
    screen.print()


def show_findings(
    screen: Console, findings: Sequence[Finding], language: Language, document: Document | None = None
) -> None:
    """The gravest first, and each kind in the order of the document."""
    for finding in sorted(findings, key=lambda each: list(Severity).index(each.severity)):
        style = _STYLES[finding.severity]
        kind = f"{SEVERITY_NAMES[finding.severity][language]}  {KINDS[finding.code].name[language]}"
        place = document.paragraphs[finding.paragraph].place(language) if document else finding.locator
        screen.print(Styled.assemble((kind, style), (f"  {finding.code}", "dim")))
        heading = Styled.assemble((printable(place), "dim"), "\n", printable(finding.wording[language]))
        screen.print(Padding(heading, _INDENT, expand=False))
        # Of a citation that is merely not in the library, the message says all that there is to say.
        if finding.code is not Code.UNVERIFIED or finding.waived:
            details = Table.grid(padding=(0, 2))
            details.add_column(style="dim", no_wrap=True)
            details.add_column(overflow="fold")
            for label, words in _details(finding, document):
                details.add_row(label[language], words)
            screen.print(Padding(details, _INDENT, expand=False))
        screen.print()


def _details(finding: Finding, document: Document | None) -> Iterator[tuple[Text, Styled]]:
    if finding.difference:
        yield _OPINION, _marked([(run.quoted, run.quoted != run.source) for run in finding.difference], "bold red")
        yield _SOURCE, _marked([(run.source, run.quoted != run.source) for run in finding.difference], "bold green")
    else:
        yield _OPINION, _in_context(finding, document) if document else _plain(finding.text)
        if finding.source_text:
            yield _SOURCE, _plain(finding.source_text)
    if finding.waived:
        yield _WAIVED, _plain(finding.waived)


def _in_context(finding: Finding, document: Document) -> Styled:
    """A few words alone say little, so they are shown in their sentence."""
    if len(finding.text) > _CONTEXT:
        return _plain(finding.text)
    text, sentence = document.paragraphs[finding.paragraph].text, document.sentence(finding.sentence)
    start, end = max(sentence.start, finding.start - _CONTEXT), min(sentence.end, finding.end + _CONTEXT)
    before = ("…" if start > sentence.start else "") + text[start : finding.start]
    after = text[finding.end : end] + ("…" if end < sentence.end else "")
    return Styled.assemble(printable(before), (f"[{printable(finding.text)}]", "bold"), printable(after))


def _marked(runs: Sequence[tuple[str, bool]], style: str) -> Styled:
    """Brackets show the difference where there is no colour."""
    words = (Styled(f"[{printable(text)}]", style) if differs else Styled(printable(text)) for text, differs in runs)
    return Styled(" ").join(words)


def _plain(text: str) -> Styled:
    lines = (line if len(line) <= _LONGEST else f"{line[:_LONGEST]}…" for line in text.strip().splitlines())
    return Styled(printable("\n".join(lines)))


def _authorities(citations: Sequence[CheckedCitation], language: Language) -> Table:
    """One row for each authority, with the worst status that any of its citations has."""
    table = Table(*(column[language] for column in _COLUMNS), box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.columns[0].overflow = "fold"
    table.columns[1].no_wrap = table.columns[2].no_wrap = True
    grouped: dict[str, list[CheckedCitation]] = {}
    for citation in citations:
        grouped.setdefault(citation.authority, []).append(citation)
    for authority, cited in grouped.items():
        worst = min(cited, key=lambda each: (list(_STATUS_STYLES).index(each.status), not each.relied_on))
        name = Styled.assemble(printable(authority), (printable(f" {worst.title}") if worst.title else "", "dim"))
        for remark in (worst.remark, worst.suggestion and _SUGGESTION.format(meant=worst.suggestion)):
            if remark:
                name.append(printable(f"\n  {remark[language]}"), "dim italic")
        places = list(dict.fromkeys(each.locator for each in (worst, *cited)))
        if len(places) > _MOST_PLACES:
            places[1:] = [_MORE.format(count=len(places) - 1)[language]]
        status = Styled(STATUS_NAMES[worst.status][language], _STATUS_STYLES[worst.status])
        table.add_row(name, status, printable("\n".join(places)))
    return table
