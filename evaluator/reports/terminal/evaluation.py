"""One screen for an evaluation: gates, score by axis, deductions, what is unknown, and Gold."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text as Styled

from evaluator.checks.findings import Severity
from evaluator.core.types import Language, Text
from evaluator.panel.records import Deduction
from evaluator.panel.result import Result
from evaluator.panel.telemetry import total
from evaluator.reports.console import console, printable
from evaluator.reports.words import RESUME, gold_line, judge_line

_MOST_ROWS = 5
_BAR = 20
_STYLES = {"PASS": "green", "EVALUABLE": "green", "FAIL": "red", "error": "red"}

_WORDS = {
    "date": Text(ko="기준일", en="as of"),
    "synthetic": Text(ko="가상 사례", en="synthetic case"),
    "gates": Text(ko="게이트", en="Gates"),
    "inspection": Text(ko="인용 검사", en="inspection"),
    "input": Text(ko="입력", en="input"),
    "verifier": Text(ko="검증", en="verifier"),
    "supply": Text(ko="보완할 자료", en="To supply"),
    "score": Text(ko="점수", en="Score"),
    "moderator": Text(ko="조정자", en="moderator"),
    "findings": Text(ko="지적 사항", en="Findings"),
    "deductions": Text(ko="감점", en="Deductions"),
    "absent": Text(ko="의견서에서 찾지 못함", en="not found in the opinion"),
    "contested": Text(ko="채점자 간 이견", en="contested"),
    "unproven": Text(ko="검증되지 않은 항목", en="unproven check"),
    "range": Text(
        ko="검증되지 않은 항목이 어떻게 판정되느냐에 따라 {low:g}점에서 {high:g}점 사이입니다.",
        en="The unproven checks leave it anywhere from {low:g} to {high:g}.",
    ),
    "proven": Text(ko="검증된 항목: {checks}", en="Proven checks: {checks}"),
    "unknown": Text(ko="미확인 사항", en="Unknown"),
    "allowed": Text(ko="허용", en="allowed"),
    "blocking": Text(ko="Gold 차단", en="blocks Gold"),
    "more": Text(ko="외 {count}건은 보고서에 있습니다.", en="{count} more in the report."),
    "report": Text(ko="보고서", en="Report"),
    "cost": Text(
        ko="요청 {calls}건 · 입력 {prompt_tokens:,} 토큰(캐시 {cached_tokens:,}) · "
        "출력 {output_tokens:,} 토큰 · {seconds:.0f}초",
        en="{calls} requests · {prompt_tokens:,} tokens in ({cached_tokens:,} cached) · "
        "{output_tokens:,} out · {seconds:.0f} s",
    ),
}

Row = tuple[str | Styled, str | Styled]


def show_evaluation(result: Result, folder: Path | None) -> None:
    screen = console()
    for part in _Screen(result).parts():
        screen.print(part)
    if folder:
        screen.print(printable(f"{_WORDS['report'][result.language]}: {folder / 'report.html'}"), soft_wrap=True)


class _Screen:
    def __init__(self, result: Result) -> None:
        self.result = result
        self.language: Language = result.language
        self.words = {name: text[self.language] for name, text in _WORDS.items()}

    def parts(self) -> Iterator[RenderableType]:
        result, words = self.result, self.words
        yield self._title()
        yield self._gates()
        if result.failure:
            yield _styled(f"\nINCOMPLETE  {RESUME[self.language]}", "bold red")
            if result.failure.wording:
                yield _indented(_styled(result.failure.wording[self.language], "red"))
        yield from self._section("supply", [("·", remark.message) for remark in result.to_supply])
        if result.score is not None:
            yield self._score(result.score)
        yield from self._section("findings", self._findings())
        yield from self._section("deductions", [self._deduction(each) for each in result.deductions])
        yield from self._section("unknown", self._unknown(), most=2 * _MOST_ROWS)
        yield self._gold()
        yield ""
        if result.telemetry.calls:
            yield Styled(words["cost"].format(**dict(total(result.telemetry.calls))), "dim")

    def _title(self) -> Styled:
        result, words = self.result, self.words
        about = (
            result.mode,
            result.reference_date and f"{words['date']} {result.reference_date}",
            result.scenario == "synthetic" and words["synthetic"],
        )
        return Styled.assemble(_styled(result.file, "bold"), *(f" · {each}" for each in about if each))

    def _gates(self) -> Styled:
        result, line = self.result, Styled.assemble((self.words["gates"], "bold"))
        verifier = result.verifier and result.verifier.status
        for name, status in (
            ("inspection", result.inspection_gate),
            ("input", result.input_gate),
            ("verifier", verifier),
        ):
            if status:
                line.append(f"  {self.words[name]} ").append(status, f"bold {_STYLES.get(status, 'yellow')}")
        return line

    def _score(self, score: float) -> RenderableType:
        result = self.result
        panel = [f"{sheet.id} {sheet.score:g}" for sheet in result.graders]
        panel += [f"{self.words['moderator']} {result.moderator.kind}"] if result.moderator else []
        axes = Table.grid(padding=(0, 2))
        for axis in result.axis_weights:
            if axis.id in result.axes:
                earned = result.axes[axis.id]
                filled = round(_BAR * earned / axis.points)
                bar = Styled.assemble(("█" * filled, "cyan"), ("░" * (_BAR - filled), "dim"))
                axes.add_row(printable(axis.title[self.language]), bar, f"{earned:>5g} / {axis.points:g}")
        trusted = result.judge.live and result.judge.proven
        return Group(
            Styled.assemble((f"\n{self.words['score']} {score:g} / 100", "bold"), (f"  ({', '.join(panel)})", "dim")),
            _indented(_styled(judge_line(result.judge)[self.language], "green" if trusted else "yellow")),
            *(_indented(_styled(line, "yellow")) for line in self._proof()),
            _indented(axes),
        )

    def _proof(self) -> Iterator[str]:
        """What the unproven checks leave open, and which are proven."""
        bounds = self.result.score_range
        if bounds and bounds.low < bounds.high:
            yield self.words["range"].format(low=bounds.low, high=bounds.high)
            if titles := dict.fromkeys(mark.title[self.language] for mark in self.result.checks if mark.proven):
                yield self.words["proven"].format(checks=" · ".join(titles))

    def _findings(self) -> list[Row]:
        grave = [each for each in self.result.findings if each.severity is not Severity.NOTE and not each.waived]
        return [
            (Styled(each.code, _STYLES.get(each.severity, "yellow")), f"{each.locator}  {each.message}")
            for each in sorted(grave, key=lambda each: each.severity is not Severity.ERROR)
        ]

    def _deduction(self, each: Deduction) -> Row:
        title = each.title[self.language] + (f": {each.subject}" if each.subject else "")
        title += f" ({self.words['contested']})" if each.contested else ""
        unproven = any(mark.id == each.check and mark.proven is False for mark in self.result.checks)
        title += f" ({self.words['unproven']})" if unproven else ""
        where = f"\n{each.locator} “{_clipped(each.text)}”" if each.text else ""
        where = where or ("" if each.reason else f" — {self.words['absent']}")
        reason = f"\n{_clipped(each.reason)}" if each.reason else ""
        return Styled(f"-{each.points:g}", "red"), Styled.assemble(printable(title), _styled(where + reason, "dim"))

    def _unknown(self) -> list[Row]:
        result = self.result
        sought = "NO_CONTRACT" not in result.finalization.blocked_gold_reasons
        return [
            *(("·", notice[self.language]) for notice in result.notices),
            *((each.id, each.text + f" ({self.words[each.status]})" * sought) for each in result.uncertainties),
            *(("·", each.message) for each in (result.moderator.limitations if result.moderator else ())),
        ]

    def _gold(self) -> RenderableType:
        finalization = self.result.finalization
        verdict = _styled(gold_line(self.result)[self.language], "bold green" if finalization.gold_eligible else "")
        sought = "NO_CONTRACT" not in finalization.blocked_gold_reasons
        rows: list[Row] = [(each.code, each.message) for each in finalization.reopen_conditions if sought]
        return Group(Styled.assemble(("\nGold  ", "bold"), verdict), *self._rows(rows, _MOST_ROWS))

    def _section(self, name: str, rows: Sequence[Row], most: int = _MOST_ROWS) -> Iterator[RenderableType]:
        if rows:
            yield Styled(f"\n{self.words[name]}", "bold")
            yield from self._rows(rows, most)

    def _rows(self, rows: Sequence[Row], most: int) -> Iterator[RenderableType]:
        grid = Table.grid(padding=(0, 2))
        grid.add_column(no_wrap=True)
        grid.add_column(overflow="fold")
        for row in rows[:most]:
            grid.add_row(*(_styled(cell) if isinstance(cell, str) else cell for cell in row))
        if rows:
            yield _indented(grid)
        if len(rows) > most:
            yield _indented(Styled(self.words["more"].format(count=len(rows) - most), "dim"))


def _styled(text: str, style: str = "") -> Styled:
    return Styled(printable(text), style)


def _indented(part: RenderableType) -> Padding:
    return Padding(part, (0, 0, 0, 2), expand=False)


def _clipped(text: str, limit: int = 110) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"
