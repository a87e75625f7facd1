"""What a commented copy says in its margin: findings, each claim beside its authority's passage, and deductions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from evaluator.checks.findings import KINDS, SEVERITY_NAMES, Finding, Severity, Span
from evaluator.checks.result import SUPPORT_NAMES, CheckedCitation, CheckResult
from evaluator.core.types import Language, Text
from evaluator.documents.blocks import one_line
from evaluator.documents.model import Document
from evaluator.panel.records import Deduction
from evaluator.panel.result import Result
from evaluator.reports.words import judge_line

_LONGEST_LINE = 1000
_LONGEST_ASIDE = 300

_FINDING = Text(ko="[{severity}] {name} ({code})", en="[{severity}] {name} ({code})")
_WAIVED = Text(ko="면제됨", en="waived")
_WAIVER = Text(ko="면제", en="Waived")
_CLAIM = Text(ko="의견서", en="The opinion")
_SOURCE = Text(ko="원문", en="Source")
_WORKING = Text(ko="계산", en="Working")
_RELATED = Text(ko="함께 볼 곳({place})", en="See also ({place})")
_PHRASE = Text(ko="해당 부분({place})", en="Phrase ({place})")
_PASSAGE = Text(ko="[원문 보기] {authority} · {status}", en="[Source] {authority} · {status}")
_UNPROVEN_READING = Text(ko="검증되지 않은 모델의 판단입니다.", en="This is the reading of an unproven model.")
_DEDUCTION = Text(ko="[감점 {points}점] {title}", en="[{points} points lost] {title}")
_SCORE = Text(ko="[평가] 100점 만점에 {score}점", en="[Grade] {score} of 100")
_RANGE = Text(
    ko="검증되지 않은 항목에 따라 {low}~{high}점일 수 있습니다.",
    en="The unproven checks leave it open from {low} to {high}.",
)
_MISSING = Text(ko="특정 문장이 아닌 의견서 전체에 대한 감점:", en="Deductions that concern no one sentence:")
_CONTESTED = Text(ko="채점자들의 의견이 갈린 항목입니다.", en="The graders split on this check.")
_UNPROVEN = Text(ko="이 항목에서는 채점 모델이 검증되지 않았습니다.", en="The judge is unproven on this check.")
_MOCK = Text(ko="모의 실행의 감점입니다.", en="This deduction is from a mock run.")


class MarginComment(NamedTuple):
    span: Span
    lines: tuple[str, ...]
    """The first is its title."""
    phrase: str = ""
    """A line that quotes the words it concerns, for where it cannot stand on them."""

    def text(self, *, in_place: bool) -> tuple[str, ...]:
        lines = self.lines if in_place else (self.lines[0], self.phrase, *self.lines[1:])
        return tuple(_cut(one_line(line), _LONGEST_LINE) for line in lines if line)


def margin_comments(result: CheckResult | Result, document: Document, language: Language) -> list[MarginComment]:
    return [
        *(_grade(result, document, language) if isinstance(result, Result) else ()),
        *(finding_comment(finding, document, language) for finding in result.findings),
        *_passages(result.citations, result.findings, document, language),
    ]


def finding_comment(finding: Finding, document: Document, language: Language) -> MarginComment:
    severity = _WAIVED if finding.waived else SEVERITY_NAMES[finding.severity]
    lines = [_FINDING.format(severity=severity, name=KINDS[finding.code].name, code=finding.code)[language]]
    lines += [_labelled(_WAIVER, finding.waived, language), finding.wording[language]]
    if finding.working:
        lines += [f"{_WORKING[language]}:", *(f"• {step[language]}" for step in finding.working)]
    for other in finding.related:
        label = _RELATED.format(place=document.paragraphs[other.paragraph].shown_locator)
        lines.append(_labelled(label, f"“{_cut(other.text, _LONGEST_ASIDE)}”", language))
    lines.append(_labelled(_CLAIM, finding.claim, language))
    lines.append(_labelled(finding.source_label or _SOURCE, finding.source_text, language))
    lines += (_labelled(source.label, source.text, language) for source in finding.other_sources)
    return _comment(Span(finding.paragraph, finding.start, finding.end), lines, document, language)


def _passages(
    citations: Sequence[CheckedCitation], findings: Sequence[Finding], document: Document, language: Language
) -> Iterator[MarginComment]:
    """A passage is shown once for a claim, and not where a warning on the same citation already quotes the source."""
    quoted = {
        (each.sentence, each.authority) for each in findings if each.source_text and each.severity != Severity.NOTE
    }
    shown: set[tuple[str, str]] = set()
    for citation in citations:
        support = citation.support
        if not (support and support.claim and support.passage) or (citation.sentence, citation.authority) in quoted:
            continue
        if (support.claim, support.passage) not in shown:
            shown.add((support.claim, support.passage))
            authority = f"{citation.authority} {support.source or ''}".strip()
            lines = [
                _PASSAGE.format(authority=authority, status=SUPPORT_NAMES[support.status])[language],
                _labelled(_CLAIM, _cut(support.claim, _LONGEST_ASIDE), language),
                _labelled(_SOURCE, _cut(support.passage, _LONGEST_ASIDE), language),
                _UNPROVEN_READING[language] if support.proven is False and support.status != "unchecked" else "",
            ]
            yield _comment(Span(citation.paragraph_index, citation.start, citation.end), lines, document, language)


def _grade(result: Result, document: Document, language: Language) -> Iterator[MarginComment]:
    """The score goes on the first line, with what is missing. Each other deduction goes on its sentence."""
    if result.score is None:
        return
    lines = [_SCORE.format(score=_points(result.score))[language], judge_line(result.judge)[language]]
    if (within := result.score_range) and within.low < within.high:
        lines.append(_RANGE.format(low=_points(within.low), high=_points(within.high))[language])
    if missing := [each for each in result.deductions if each.sentence is None]:
        lines.append(_MISSING[language])
        lines += (f"• {_deduction(each, language)} {_cut(each.reason, _LONGEST_ASIDE)}" for each in missing)
    yield MarginComment(Span(0, 0, document.sentence(1).end), tuple(lines))
    marks = {mark.id: mark for mark in result.checks}
    for deduction in result.deductions:
        if deduction.sentence is not None:
            sentence, mark = document.sentence(deduction.sentence), marks.get(deduction.check)
            proven = result.judge.proven if mark is None or mark.by is None else mark.proven is not False
            caveats = [_CONTESTED] * deduction.contested + (
                [_UNPROVEN] * (not proven) if result.judge.live else [_MOCK]
            )
            lines = [_deduction(deduction, language), deduction.reason, *(each[language] for each in caveats)]
            yield _comment(Span(sentence.paragraph, sentence.start, sentence.end), lines, document, language)


def _deduction(deduction: Deduction, language: Language) -> str:
    title = _DEDUCTION.format(points=_points(deduction.points), title=deduction.title)[language]
    return f"{title} ({deduction.subject})" if deduction.subject else title


def _points(points: float) -> str:
    return f"{round(points, 1):g}"


def _comment(span: Span, lines: Sequence[str], document: Document, language: Language) -> MarginComment:
    paragraph = document.paragraphs[span.paragraph]
    phrase = _labelled(_PHRASE.format(place=paragraph.shown_locator), paragraph.text[span.start : span.end], language)
    return MarginComment(span, tuple(lines), phrase)


def _labelled(label: Text, text: str | None, language: Language) -> str:
    return f"{label[language]}: {text}" if text else ""


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}…"
