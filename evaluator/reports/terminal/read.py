"""The result of `read` on a terminal: each locator, and its text under it."""

from collections import Counter

from rich.text import Text as Styled

from evaluator.core.types import Text
from evaluator.documents.model import PAGE
from evaluator.documents.reading import Reading
from evaluator.reports.console import console, printable

_TOTALS = Text(
    ko="문단 {body}개, 제목 {heading}개, 표의 칸 {cell}개, 각주 {footnote}개를 읽었습니다.",
    en="Read: paragraphs {body}, headings {heading}, table cells {cell}, footnotes {footnote}.",
)


def show_reading(reading: Reading) -> None:
    """The terminal wraps the text itself, so that a paragraph is one line to search or copy."""
    screen = console()
    screen.print(printable(reading.file), style="bold", soft_wrap=True)
    for paragraph in reading.paragraphs:
        page = f", {PAGE.format(page=paragraph.page)[reading.language]}" if paragraph.page else ""
        heading = paragraph.kind == "heading"
        place = Styled(printable(f"[{paragraph.locator}{page}] "), "cyan")
        text = Styled(printable(paragraph.text), "bold" if heading else "")
        screen.print(Styled.assemble("\n" * heading, place, text), soft_wrap=True)
    counts: Counter[str] = Counter(paragraph.kind for paragraph in reading.paragraphs)
    screen.print(f"\n{_TOTALS[reading.language].format_map(counts)}\n", style="bold")
