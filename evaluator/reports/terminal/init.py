"""The result of `init` on a terminal: what was found, and what is left for a person."""

from rich.table import Table
from rich.text import Text as Styled

from evaluator.core.types import Text
from evaluator.panel.draft import CaseDraft
from evaluator.reports.console import console, printable

_LONGEST = 160

_WRITTEN = Text(ko="초안 저장: {}", en="Draft written: {}")
_MISSING = Text(ko="찾지 못함", en="not found")
_FACTS = Text(ko="{}건, 모두 가정(assumed)", en="{}, all marked assumed")
_NEXT = Text(
    ko="파일을 열어 [확인], [입력] 표시가 있는 항목을 검토한 뒤 실행하십시오:",
    en="Open it, settle what is marked [CONFIRM] or [SUPPLY], then run:",
)


def show_draft(draft: CaseDraft) -> None:
    screen, language = console(), draft.language
    rows = (
        (Text(ko="질의", en="Question"), draft.question),
        (Text(ko="기준일", en="Reference date"), draft.reference_date and str(draft.reference_date)),
        (Text(ko="법역", en="Jurisdiction"), draft.jurisdiction),
        (Text(ko="사실관계", en="Facts"), _FACTS[language].format(len(draft.facts)) if draft.facts else None),
        (Text(ko="인용 근거", en="Authorities"), ", ".join(draft.authorities)),
    )
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    for name, found in rows:
        shown = found if not found or len(found) <= _LONGEST else f"{found[:_LONGEST]}…"
        table.add_row(name[language], Styled(printable(shown)) if shown else Styled(_MISSING[language], "yellow"))
    screen.print(printable(_WRITTEN[language].format(draft.written)), style="bold", soft_wrap=True, end="\n\n")
    screen.print(table)
    screen.print(f"\n{_NEXT[language]}")
    screen.print(printable(f'  evaluator evaluate "{draft.written}" --mode quick'), soft_wrap=True)
