"""The screen of `irac`: each verdict as it comes, then the rates."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from rich.padding import Padding
from rich.progress import Progress
from rich.table import Table
from rich.text import Text as Styled

from evaluator.core.types import Language, Text
from evaluator.irac.model import FLAG_NAMES, IracSummary, IracVerdict
from evaluator.reports.console import console, printable, progress_bars

_CASES = {
    "inference": (Text(ko="정확, 분석 있음", en="correct, with analysis"), "green"),
    "restatement": (Text(ko="정확, 재진술뿐", en="correct, only restates"), "yellow"),
    "incorrect": (Text(ko="부정확", en="incorrect"), "red"),
    None: (Text(ko="채점 못 함", en="unscored"), "magenta"),
}
_BY = {"code": Text(ko="코드", en="code"), "model": Text(ko="모델", en="model")}
_CORRECTNESS, _ANALYSIS = Text(ko="정확성", en="Correctness"), Text(ko="분석", en="Analysis")
_SCORE = Text(ko="점수", en="Score")
_COUNTS = Text(
    ko="채점 {scored}건, 채점 못 함 {unscored}건, 읽지 못한 줄 {bad_lines}개. 괄호는 95% 신뢰구간입니다.",
    en="{scored} scored, {unscored} unscored, {bad_lines} unreadable. Brackets hold 95% intervals.",
)
_UNQUALIFIED = Text(
    ko="판정 모델({model})은 적격 시험(`evaluator qualify`)을 통과하지 않았습니다. 모델의 판정은 참고로만 쓰십시오.",
    en="The judge ({model}) has not passed `evaluator qualify`. Do not rely on the model's flags.",
)
_MOCK = Text(ko="모의 실행입니다. 모델이 판정하지 않았습니다.", en="This is a mock run. No model judged it.")


class IracScreen(ExitStack):
    """With no language asked for, each verdict is shown in its own, and the summary in the last one's."""

    def __init__(self, language: Language | None) -> None:
        super().__init__()
        self._language: Language = language or "en"
        self._console = console()
        self._bars = Progress(disable=True)

    def start(self, total: int) -> None:
        self._bars = self.enter_context(progress_bars())
        self._bars.add_task("Judging", total=total)

    @contextmanager
    def next_result(self) -> Iterator[None]:
        """The bar steps aside while a result is printed, since both may be on one terminal."""
        self._bars.advance(self._bars.task_ids[0])
        if shared := self._bars.console.is_terminal:
            self._bars.stop()
        yield
        if shared:
            self._bars.start()

    def show(self, verdict: IracVerdict) -> None:
        language = self._language = verdict.language
        words, colour = _CASES[verdict.analysis_case]
        self._console.print(Styled.assemble((printable(verdict.id), "bold"), "  ", (words[language], colour)))
        if verdict.unscored:
            self._indented(verdict.unscored, 2)
        for name, shown in verdict.evidence.items():
            by = ", ".join(dict.fromkeys(_BY[each.by][language] for each in shown))
            self._indented(f"{FLAG_NAMES[name][language]} ({by})", 2, "red")
            for number, text in sorted({(each.sentence, each.text) for each in shown}):
                self._indented(f"[{number}] {text}", 4, "dim")
            for each in shown:
                if each.reason:
                    self._indented(f"→ {each.reason}", 4)

    def show_summary(self, summary: IracSummary) -> None:
        language, table = self._language, Table.grid(padding=(0, 2))
        table.add_row(_SCORE[language], "–" if summary.score is None else f"{summary.score:.1%}", style="bold")
        table.add_row(_CORRECTNESS[language], str(summary.correctness))
        table.add_row(_ANALYSIS[language], str(summary.analysis))
        for name, rate in summary.flags.items():
            table.add_row(f"  {FLAG_NAMES[name][language]}", str(rate), style="dim")
        self._console.print("", table, _COUNTS[language].format_map(dict(summary)))
        if (judge := summary.judge) and not (judge.live and judge.qualified):
            warning = _UNQUALIFIED.format(model=printable(judge.model)) if judge.live else _MOCK
            self._console.print(warning[language], style="yellow")

    def _indented(self, text: str, depth: int, style: str = "") -> None:
        self._console.print(Padding(Styled(printable(text), style), (0, 0, 0, depth), expand=False))
