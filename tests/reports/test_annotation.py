import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluator.checks.findings import KINDS, Code
from evaluator.documents.model import Document, Paragraph, Sentence
from evaluator.documents.reader import document_from_text, parse_document
from evaluator.reports.html.annotation import annotate, gravest_first, numbered
from tests.support.reports import finding

DOCUMENT = document_from_text("첫째 문장은 여기에서 끝난다. 둘째 문장이 그 뒤를 잇는다. 셋째 문장도 있다.")
TEXT = DOCUMENT.paragraphs[0].text
OFFSETS = st.integers(0, len(TEXT))


def runs_of(findings):
    [passage] = annotate(DOCUMENT, numbered(findings, DOCUMENT))
    return [run for sentence in passage.parts[0].sentences for run in sentence.runs]


def at(start, end, code=Code.QUOTE_MISMATCH, **more):
    return finding(DOCUMENT, TEXT, code).model_copy(update={"start": start, "end": end, **more})


@given(st.lists(st.tuples(OFFSETS, OFFSETS, st.sampled_from(Code)), max_size=8))
def test_any_findings_leave_the_words_whole_and_each_gets_one_number(spans):
    runs = runs_of([at(min(a, b), max(a, b), code) for a, b, code in spans])
    assert "".join(run.text for run in runs) == TEXT
    assert [note.number for run in runs for note in run.ending] == list(range(1, len(spans) + 1))


@given(st.lists(st.tuples(OFFSETS, OFFSETS, st.sampled_from(Code)).filter(lambda span: span[0] < span[1]), max_size=8))
def test_each_letter_takes_the_gravest_tone_of_the_findings_on_it(spans):
    letters = [run for run in runs_of([at(*span) for span in spans]) for _ in run.text]
    for offset, run in enumerate(letters):
        tones = [KINDS[code].severity for start, end, code in spans if start <= offset < end]
        assert run.tone == next((tone for tone in ("error", "warning", "note") if tone in tones), None)
        assert run.overlap == (len(tones) > 1)


def test_a_waived_error_is_not_marked_as_an_error():
    assert [run.tone for run in runs_of([at(0, 2, waived="by whom, and why")]) if run.tone] == ["waived"]


def test_unverified_citations_do_not_bury_a_misstated_rule():
    findings = [at(0, 1, Code.UNVERIFIED), at(1, 2, waived="yes"), at(2, 3, Code.RULE_MISSTATED), at(3, 4)]
    assert [note.number for note in gravest_first(numbered(findings, DOCUMENT))] == [4, 3, 1, 2]


@pytest.mark.parametrize(
    ("cells", "tables"),
    [
        ([(1, 1, 1), (1, 1, 2), (1, 2, 1)], [[[1, 1], [1, 0]]]),
        ([(1, 1, 1), (1, 1, 1), (1, 1, 4)], [[[2, 0, 0, 1]]]),
        ([(1, 1, 1), (2, 1, 1)], [[[1]], [[1]]]),
    ],
    ids=["rows", "a cell of two paragraphs, then empty cells", "two tables"],
)
def test_cells_are_put_back_into_tables(cells, tables):
    paragraphs = [
        Paragraph(
            locator=str(n),
            text="칸",
            kind="cell",
            cell=cell,
            sentences=[Sentence(number=n + 1, paragraph=n, start=0, end=1, text="칸")],
        )
        for n, cell in enumerate(cells)
    ]
    passages = annotate(Document(file="a.md", sha256="", language="ko", paragraphs=paragraphs), [])
    assert [[[len(cell.parts) for cell in row] for row in each.rows()] for each in passages] == tables


def test_a_merged_cell_keeps_the_amounts_in_their_columns():
    table = "<tr><th>항목</th><th>수량</th><th>금액</th></tr><tr><td colspan=2>합계</td><td>100원</td></tr>"
    [passage] = annotate(parse_document(f"<table>{table}</table>".encode(), "a.md"), [])
    shown = [[(cell.columns, cell.header) for cell in row] for row in passage.rows()]
    assert shown == [[(1, True)] * 3, [(2, False), (1, False)]]
