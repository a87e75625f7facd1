"""The blank sheet. It holds nothing that the machine said, so that people grade blind."""

import io
from collections import Counter
from collections.abc import Sequence

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from evaluator.core.types import Language, Text
from evaluator.quality.calibration.columns import Column
from evaluator.quality.calibration.samples import Opinion
from evaluator.reports.tables import csv_bytes

_GRADES, _GUIDE = Text(ko="채점표", en="Grades"), Text(ko="작성 안내", en="Guide")
_PREAMBLE = Text(
    ko="보고서를 보기 전에, 서로 상의하지 않고 채점하십시오. 판단하지 않은 칸은 비워 두십시오.",
    en="Grade before you see a report, and without conferring. Leave empty whatever you do not judge.",
)
_WIDTHS = {"opinion": 40, "omitted": 36}
_VALIDATED_ROWS = 5000


def sheet_rows(opinions: Sequence[Opinion]) -> list[tuple[str, str]]:
    """Each opinion's name and id, in an order that says nothing of any score."""
    counts = Counter(opinion.name for opinion in opinions)
    return sorted((each.name if counts[each.name] == 1 else each.long_name, each.id) for each in opinions)


def csv_sheet(columns: Sequence[Column], rows: Sequence[tuple[str, str]], language: Language) -> bytes:
    blanks = [None] * (len(columns) - 2)
    return csv_bytes([column.heading[language] for column in columns], ([*row, *blanks] for row in rows))


def xlsx_sheet(columns: Sequence[Column], rows: Sequence[tuple[str, str]], language: Language) -> bytes:
    book = Workbook()
    grades, guide = book.worksheets[0], book.create_sheet(_GUIDE[language])
    grades.title, grades.freeze_panes = _GRADES[language], "B2"
    for row in ([column.heading[language] for column in columns], *rows):
        grades.append(list(map(_storable, row)))
    for place, column in enumerate(columns, 1):
        head, letter = grades.cell(1, place), get_column_letter(place)
        head.font, head.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", fgColor="1D3557")
        head.alignment = Alignment(wrap_text=True, vertical="center")
        grades.column_dimensions[letter].width = _WIDTHS.get(column.key, 17)
        rule = _rule(column, language)
        rule.add(f"{letter}2:{letter}{len(rows) + _VALIDATED_ROWS}")
        grades.add_data_validation(rule)
    grades.row_dimensions[1].height = 36
    for line in (_PREAMBLE[language], *(f"{each.heading[language]}: {each.guide[language]}" for each in columns)):
        guide.append([_storable(line)])
    for cell in (cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.value):
        cell.data_type = "s"  # A name that begins with = stays text.
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _rule(column: Column, language: Language) -> DataValidation:
    guide = column.guide[language]
    rule = DataValidation(allow_blank=True, showInputMessage=True, showErrorMessage=True, prompt=guide, error=guide)
    if column.most is not None:
        rule.type, rule.operator, rule.formula1, rule.formula2 = "decimal", "between", "0", f"{column.most:g}"
    elif column.choices:
        rule.type, rule.formula1 = "list", f'"{column.choices[language]}"'
    return rule


def _storable(text: str) -> str:
    return ILLEGAL_CHARACTERS_RE.sub("\ufffd", text.encode(errors="replace").decode())
