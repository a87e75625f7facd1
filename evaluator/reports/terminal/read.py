"""The result of `read` on a terminal: each locator, and its text under it."""

from collections import Counter, defaultdict

from rich.text import Text as Styled

from evaluator.core.types import Text
from evaluator.documents.model import PAGE, MarkupKind, OmissionKind
from evaluator.documents.reading import Reading
from evaluator.reports.console import console, printable

_TOTALS = Text(
    ko="문단 {body}개, 제목 {heading}개, 표의 칸 {cell}개, 각주 {footnote}개를 읽었습니다.",
    en="Read: paragraphs {body}, headings {heading}, table cells {cell}, footnotes {footnote}.",
)
_LEFT_OUT: dict[OmissionKind | MarkupKind, Text] = {
    "picture": Text(ko="읽지 못한 그림", en="picture, not read"),
    "small_picture": Text(ko="읽지 못한 작은 그림", en="small picture, not read"),
    "page": Text(ko="읽지 못한 {page}쪽", en="page {page}, not read"),
    "object": Text(ko="읽지 못한 개체", en="object, not read"),
    "hidden": Text(ko="숨겨진 글(제외)", en="hidden text, left out"),
    "white": Text(ko="바탕에 묻힌 글(제외)", en="text lost in its background, left out"),
    "tiny": Text(ko="너무 작은 글(제외)", en="tiny text, left out"),
    "off_page": Text(ko="쪽 밖의 글(제외)", en="text off the page, left out"),
    "insertion": Text(ko="변경 추적: 삽입(반영)", en="tracked insertion, read"),
    "deletion": Text(ko="변경 추적: 삭제(제외)", en="tracked deletion, left out"),
    "struck": Text(ko="취소선(제외)", en="struck out, left out"),
    "comment": Text(ko="메모(제외)", en="comment, left out"),
}


def show_reading(reading: Reading) -> None:
    """The terminal wraps the text itself, so that a paragraph is one line to search or copy."""
    screen = console()
    screen.print(printable(reading.file), style="bold", soft_wrap=True)
    asides: dict[int, list[tuple[Text, str]]] = defaultdict(list)
    for omission in reading.omissions:
        asides[omission.at.paragraph].append((_LEFT_OUT[omission.kind].format(page=omission.page), omission.text))
    for markup in (each for each in reading.markup if not each.ours):
        asides[markup.at.paragraph].append((_LEFT_OUT[markup.kind], markup.text))
    for index, paragraph in enumerate(reading.paragraphs):
        page = f", {PAGE.format(page=paragraph.page)[reading.language]}" if paragraph.page else ""
        heading = paragraph.kind == "heading"
        place = Styled(printable(f"[{paragraph.locator}{page}] "), "cyan")
        text = Styled(printable(paragraph.text), "bold" if heading else "")
        screen.print(Styled.assemble("\n" * heading, place, text), soft_wrap=True)
        for name, words in asides[index]:
            line = printable(f"[{name[reading.language]}] {words}".strip())
            screen.print(Styled(f"  {line}", "yellow"), soft_wrap=True)
    counts: Counter[str] = Counter(paragraph.kind for paragraph in reading.paragraphs)
    screen.print(f"\n{_TOTALS[reading.language].format_map(counts)}\n", style="bold")
