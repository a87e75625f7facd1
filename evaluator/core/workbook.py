"""An Excel workbook as rows of text, the way that its cells are shown."""

import io
import warnings
import zipfile
from pathlib import Path
from typing import TYPE_CHECKING

from evaluator.core.errors import InputError
from evaluator.core.files import MEGABYTE, read_bytes

if TYPE_CHECKING:
    from openpyxl.cell import Cell, MergedCell
    from openpyxl.worksheet.worksheet import Worksheet

MAX_UNPACKED_BYTES = 30 * MEGABYTE
MAX_ROWS, MAX_COLUMNS = 100_000, 200
_EXCEL_ROWS = 2**20

Row = tuple[int, list[str]]
"""Its number and its cells."""


def read_sheets(path: Path) -> dict[str, list[Row]]:
    """The rows of each visible sheet that hold anything, up to `MAX_COLUMNS` cells wide."""
    import openpyxl

    data = read_bytes(path, MAX_UNPACKED_BYTES)
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                "FILE_TOO_LARGE",
                f"{path}: unpacks past the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB. Save it as CSV.",
            )
        with warnings.catch_warnings(action="ignore"):  # Of styles and extensions, which hold no value.
            shown, typed = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=each) for each in (True, False)
            )
            return {
                sheet.title: _rows(sheet, typed[sheet.title], f"{path}, sheet {sheet.title}")
                for sheet in shown.worksheets
                if sheet.sheet_state == "visible"
            }
    except InputError:
        raise
    except Exception:  # openpyxl has no error of its own for a file that it cannot read.
        raise InputError(
            "NOT_TEXT", f"{path}: damaged, or an archive and no workbook. Save it as .xlsx or CSV."
        ) from None


def _rows(shown: "Worksheet", typed: "Worksheet", name: str) -> list[Row]:
    rows = []
    for sheet in (shown, typed):
        sheet.reset_dimensions()  # type: ignore[attr-defined]  # Some programs record a wrong size.
    for number, (values, entries) in enumerate(zip(shown.iter_rows(), typed.iter_rows(), strict=True), 1):
        cells = [_text(value, entry, name) for value, entry in zip(values[:MAX_COLUMNS], entries, strict=False)]
        if number > (MAX_ROWS if any(cells) else _EXCEL_ROWS):
            raise InputError("FILE_TOO_LARGE", f"{name}: has more than the limit of {MAX_ROWS:,} rows.")
        if any(cells):
            rows.append((number, cells))
    return rows


def _text(shown: "Cell | MergedCell", typed: "Cell | MergedCell", name: str) -> str:
    value = shown.value
    # A formula that gives empty text is stored with the type of text; one that was never worked out, as a number.
    if value is None and typed.data_type == "f" and shown.data_type == "n":
        raise InputError(
            "FORMULA_UNCALCULATED",
            f"{name}, {typed.coordinate}: a formula with no value. Open the file in Excel and save it.",
        )
    if isinstance(value, int | float) and "%" in shown.number_format:
        return f"{100 * value:g}%"
    return "" if value is None else str(value).strip()
