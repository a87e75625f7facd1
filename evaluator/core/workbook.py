"""An Excel workbook as rows of text, the way that its cells are shown."""

import io
import warnings
import zipfile
from pathlib import Path
from typing import TYPE_CHECKING

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE, read_bytes
from evaluator.core.types import Text

if TYPE_CHECKING:
    from openpyxl.cell import Cell, MergedCell
    from openpyxl.worksheet.worksheet import Worksheet

MAX_UNPACKED_BYTES = 30 * MEGABYTE
MAX_ROWS, MAX_COLUMNS = 100_000, 200
_EXCEL_ROWS = 2**20

_UNPACKS_TOO_LARGE = Text(
    ko="{path}: 압축을 풀면 한도({limit} MB)를 넘습니다. CSV로 저장하십시오.",
    en="{path}: unpacks past the limit of {limit} MB. Save it as CSV.",
)
_NO_WORKBOOK = Text(
    ko="{path}: 손상되었거나, 암호가 걸려 있거나, 통합 문서가 아닙니다. 암호 없는 .xlsx나 CSV로 저장하십시오.",
    en="{path}: damaged, locked with a password, or no workbook. Save it as .xlsx or CSV.",
)
_SHEET = Text(ko="{path}, {sheet} 시트", en="{path}, sheet {sheet}")
_TOO_MANY_ROWS = Text(
    ko="{sheet}: 행 수가 한도({limit:,}행)를 넘습니다.", en="{sheet}: has more than the limit of {limit:,} rows."
)
_UNCALCULATED = Text(
    ko="{sheet}, {cell}: 계산되지 않은 수식입니다. Excel에서 열어 다시 저장하십시오.",
    en="{sheet}, {cell}: a formula with no value. Open the file in Excel and save it.",
)

Row = tuple[int, list[str]]
"""Its number and its cells."""


def read_sheets(path: Path) -> dict[str, list[Row]]:
    """The rows of each visible sheet that hold anything, up to `MAX_COLUMNS` cells wide."""
    import openpyxl

    data = read_bytes(path, MAX_UNPACKED_BYTES)
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                "FILE_TOO_LARGE", _UNPACKS_TOO_LARGE.format(path=path, limit=MAX_UNPACKED_BYTES // MEGABYTE)
            )
        with warnings.catch_warnings(action="ignore"):  # Of styles and extensions, which hold no value.
            shown, typed = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=each) for each in (True, False)
            )
            return {
                sheet.title: _rows(sheet, typed[sheet.title], _SHEET.format(path=path, sheet=sheet.title))
                for sheet in shown.worksheets
                if sheet.sheet_state == "visible"
            }
    except InputError:
        raise
    except Exception:  # openpyxl has no error of its own for a file that it cannot read.
        raise InputError("NOT_TEXT", _NO_WORKBOOK.format(path=path)) from None


def _rows(shown: "Worksheet", typed: "Worksheet", name: Text) -> list[Row]:
    rows = []
    for sheet in (shown, typed):
        sheet.reset_dimensions()  # type: ignore[attr-defined]  # Some programs record a wrong size.
    for number, (values, entries) in enumerate(zip(shown.iter_rows(), typed.iter_rows(), strict=True), 1):
        cells = [_text(value, entry, name) for value, entry in zip(values[:MAX_COLUMNS], entries, strict=False)]
        if number > (MAX_ROWS if any(cells) else _EXCEL_ROWS):
            raise InputError("FILE_TOO_LARGE", _TOO_MANY_ROWS.format(sheet=name, limit=MAX_ROWS))
        if any(cells):
            rows.append((number, cells))
    return rows


def _text(shown: "Cell | MergedCell", typed: "Cell | MergedCell", name: Text) -> str:
    value = shown.value
    # A formula that gives empty text is stored with the type of text; one that was never worked out, as a number.
    if value is None and typed.data_type == "f" and shown.data_type == "n":
        raise InputError("FORMULA_UNCALCULATED", _UNCALCULATED.format(sheet=name, cell=typed.coordinate))
    if isinstance(value, int | float) and "%" in shown.number_format:
        return f"{100 * value:g}%"
    return "" if value is None else str(value).strip()
