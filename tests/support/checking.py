"""`inspect` on a few sentences, with the small library."""

from datetime import date

from evaluator.checks.inspection import inspect
from evaluator.documents.reader import document_from_text
from evaluator.law.source import open_library
from tests.support.library import small_library

TODAY = date(2026, 7, 1)
RULE_390 = "채무자가 채무의 내용에 좇은 이행을 하지 아니한 때에는 채권자는 손해배상을 청구할 수 있다"
RULE_551 = "계약의 해지 또는 해제는 손해배상의 청구에 영향을 미치지 아니한다"
MISQUOTED_551 = "계약의 해제는 손해배상의 청구에 영향을 미치지 아니한다"


def checked(text, as_of="2026-02-20", events=(), source=None, **options):
    return inspect(
        document_from_text(text) if isinstance(text, str) else text,
        as_of=date.fromisoformat(as_of),
        source=source or open_library(small_library()),
        today=TODAY,
        language="en",
        event_dates=[date.fromisoformat(day) for day in events],
        **options,
    )


def found(text, *arguments, **options):
    """Each finding's code, with `note:` before a note's."""
    findings = checked(text, *arguments, **options).findings
    return [f"note:{each.code}" if each.severity == "note" else str(each.code) for each in findings]
