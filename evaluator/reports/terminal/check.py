"""The result of `check` on a terminal: findings, each claim beside its passage, the authorities, and the totals."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text as Styled

from evaluator.checks.findings import KINDS, SEVERITY_NAMES, Code, Finding, Severity
from evaluator.checks.reference_date import DATE_SOURCES
from evaluator.checks.result import SUPPORT_NAMES, UNCHECKED_REASONS, CheckedCitation, CheckResult, Support
from evaluator.checks.summary import (
    ASPECT_NAMES,
    STATE_NAMES,
    STATE_SIGNS,
    VERDICT_NAMES,
    Aspect,
    AspectState,
    AuthorityRow,
    AuthorityVerdict,
    CheckSummary,
    summarise_check,
)
from evaluator.core.types import Language, Text
from evaluator.documents.model import Document
from evaluator.reports.console import console, printable

_STYLES = {Severity.ERROR: "bold red", Severity.WARNING: "yellow", Severity.NOTE: "cyan"}
_VERDICT_STYLES = {
    AuthorityVerdict.ERROR: "bold red",
    AuthorityVerdict.WARNING: "yellow",
    AuthorityVerdict.UNVERIFIED: "yellow",
    AuthorityVerdict.EXISTS_ONLY: "italic",
    AuthorityVerdict.SUPPORTED: "green",
}
_STATE_STYLES = {AspectState.FAILED: "bold red", AspectState.UNCHECKED: "yellow", AspectState.NOT_APPLICABLE: "dim"}
_INDENT = (0, 0, 0, 2)
_LONGEST = 700
_CONTEXT = 40
_WIDEST_LABEL = 18
_CLAIM_INDENT = 11

_AS_OF = Text(ko="기준일 {day} ({source})", en="Reference date {day} ({source})")
_EVENTS = Text(ko="사건일 {days}", en="event dates {days}")
_OPINION = Text(ko="의견서", en="Opinion")
_SOURCE = Text(ko="원문", en="Source")
_WAIVED = Text(ko="면제", en="Waived")
_WORKING = Text(ko="계산", en="Working")
_RELATED = Text(ko="관련 부분", en="See also")
_CLAIMS = Text(ko="서술과 근거 원문", en="Each claim beside its authority")
_UNPROVEN = Text(ko="적격 시험을 거치지 않은 판단", en="unproven")
_AUTHORITY = Text(ko="인용 근거", en="Authority")
_STATUS = Text(ko="상태", en="Status")
_CITED_AT = Text(ko="위치", en="Cited at")
_MORE = Text(ko="외 {count}곳", en="and {count} more")
_SUGGESTION = Text(ko="혹시: {meant}", en="Did you mean {meant}?")
_WRITTEN = Text(ko="저장: {path}", en="Written: {path}")


def show_check(result: CheckResult, document: Document) -> None:
    screen, language = console(), result.language
    dates = [_AS_OF.format(day=result.as_of, source=DATE_SOURCES[result.as_of_source])]
    dates += [_EVENTS.format(days=", ".join(map(str, result.event_dates)))] if result.event_dates else []
    screen.print(printable(result.file), style="bold")
    screen.print(", ".join(each[language] for each in dates), end="\n\n")
    show_findings(screen, result.findings, language, document)
    _show_claims(screen, result.citations, language, document)
    summary = summarise_check(result.citations, result.findings, result.tables)
    if summary.rows:
        screen.print(_authorities(summary.rows, language, document))
        screen.print(
            "  ".join(f"{STATE_SIGNS[each]} {STATE_NAMES[each][language]}" for each in AspectState), style="dim"
        )
        screen.print()
    show_totals(screen, summary, language)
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
            screen.print(_labelled(_details(finding, language, document), language))
        screen.print()


def show_totals(screen: Console, summary: CheckSummary, language: Language) -> None:
    screen.print(summary.headline[language], style="bold")
    for gap in summary.not_checked:
        screen.print(f"  {gap[language]}", style="yellow")


def _show_claims(screen: Console, citations: Sequence[CheckedCitation], language: Language, document: Document) -> None:
    """The claims that no finding has shown already."""
    shown = [
        (citation, support)
        for citation in citations
        if (support := citation.support) and support.claim and support.passage
        if support.status in ("supported", "unchecked")
    ]
    if shown:
        screen.print(_CLAIMS[language], style="bold underline", end="\n\n")
    for citation, support in shown:
        name = printable(f"{citation.authority} {support.source or ''}".strip())
        status = (_support_words(support, language), "green" if support.status == "supported" else "")
        screen.print(
            Styled.assemble((name, "bold"), "  ", status, "  ", (printable(_place(citation, document)), "dim"))
        )
        for label, words in ((_OPINION, support.claim), (_SOURCE, support.passage)):
            screen.print(_hanging(label[language], words or "", screen.width), soft_wrap=True)
        screen.print()


def _place(citation: CheckedCitation, document: Document) -> str:
    return document.paragraphs[citation.paragraph_index].shown_locator


def _hanging(label: str, words: str, width: int) -> Styled:
    """A label with its words wrapped beside it. A table for each of hundreds of claims would take a second."""
    lines: list[str] = []
    for line in _plain(words).plain.splitlines():
        room = 0
        for word in line.split():
            size = cell_len(word) + 1
            if size > room:
                lines.append(word)
                room = width - _CLAIM_INDENT - size
            else:
                lines[-1] += f" {word}"
                room -= size
    return Styled.assemble((set_cell_size(f"  {label}", _CLAIM_INDENT), "dim"), f"\n{' ' * _CLAIM_INDENT}".join(lines))


def _support_words(support: Support, language: Language) -> str:
    remarks = [
        UNCHECKED_REASONS[support.reason][language] if support.reason not in (None, "not_read") else "",
        support.by if support.by != "code" else "",
        f"{support.probability:.0%}" if support.probability is not None else "",
        _UNPROVEN[language] if support.proven is False and support.status == "supported" else "",
    ]
    detail = printable(", ".join(filter(None, remarks)))
    return SUPPORT_NAMES[support.status][language] + (f" ({detail})" if detail else "")


def _labelled(rows: Iterable[tuple[Text, Styled]], language: Language) -> Padding:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", max_width=_WIDEST_LABEL, overflow="fold")
    table.add_column(overflow="fold")
    for label, words in rows:
        table.add_row(printable(label[language]), words)
    return Padding(table, _INDENT, expand=False)


def _details(finding: Finding, language: Language, document: Document | None) -> Iterator[tuple[Text, Styled]]:
    source = finding.source_label or _SOURCE
    if finding.difference:
        yield _OPINION, _marked([(run.quoted, run.quoted != run.source) for run in finding.difference], "bold red")
        yield source, _marked([(run.source, run.quoted != run.source) for run in finding.difference], "bold green")
    else:
        in_context = _in_context(finding, document) if document and not finding.claim else None
        yield _OPINION, in_context or _plain(finding.claim or finding.text)
        if finding.source_text:
            yield _headed(source, finding.source_text, language)
    for other in finding.other_sources:
        yield _headed(other.label, other.text, language)
    if finding.working:
        yield _WORKING, _plain("\n".join(step[language] for step in finding.working))
    for place in finding.related:
        where = document.paragraphs[place.paragraph].place(language) if document else place.locator
        yield _RELATED, Styled.assemble((printable(where), "dim"), "\n", _plain(place.text))
    if finding.waived:
        yield _WAIVED, _plain(finding.waived)


def _headed(label: Text, text: str, language: Language) -> tuple[Text, Styled]:
    """A long label stands above its text."""
    if cell_len(label[language]) <= _WIDEST_LABEL:
        return label, _plain(text)
    return _SOURCE, Styled.assemble((printable(label[language]), "dim"), "\n", _plain(text))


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


def _authorities(rows: Sequence[AuthorityRow], language: Language, document: Document) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(_AUTHORITY[language], overflow="fold")
    for aspect in Aspect:
        table.add_column(ASPECT_NAMES[aspect][language], justify="center", no_wrap=True)
    table.add_column(_STATUS[language])
    table.add_column(_CITED_AT[language])
    for row in rows:
        name = Styled.assemble(printable(row.name), (printable(f" {row.title}") if row.title else "", "dim"))
        remarks = [each.remark for each in row.citations if each.remark]
        remarks += [_SUGGESTION.format(meant=each.suggestion) for each in row.citations if each.suggestion]
        for remark in dict.fromkeys(remarks):
            name.append(printable(f"\n  {remark[language]}"), "dim italic")
        first, *others = dict.fromkeys(_place(each, document) for each in row.citations)
        places = [first, *(others if len(others) < 2 else [_MORE.format(count=len(others))[language]])]
        signs = (Styled(STATE_SIGNS[state], _STATE_STYLES.get(state, "")) for state in row.aspects.values())
        verdict = Styled(VERDICT_NAMES[row.verdict][language], _VERDICT_STYLES.get(row.verdict, ""))
        table.add_row(name, *signs, verdict, printable("\n".join(places)))
    return table
