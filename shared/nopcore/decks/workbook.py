"""Reads and writes Excel workbooks.

openpyxl is slow to import, so import this module only when there is a workbook.
"""

import io
import warnings
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

import openpyxl
from openpyxl.utils import get_column_letter

from nopcore.decks.sheets import PLACES, SheetRow, Sheets, tidy, too_large

_EXCEL_ROWS = 1 << 20


def read_workbook(parts: Mapping[str, bytes]) -> Sheets:
    """The visible sheets, by title, from the files of the archive."""
    unpacked = io.BytesIO()
    with zipfile.ZipFile(unpacked, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    sheets = _read(unpacked, results=False)
    formulas = [
        (title, line, place)
        for title, lines in sheets.items()
        for line in lines
        for place, cell in enumerate(line.cells)
        if cell.startswith("=")
    ]
    if formulas:
        results = {
            (title, line.number): line.cells
            for title, lines in _read(unpacked, results=True).items()
            for line in lines
        }
        for title, line, place in formulas:
            line.cells[place] = results[title, line.number][place] or line.cells[place]
    return sheets


def _read(unpacked: io.BytesIO, results: bool) -> Sheets:
    """With `results`, a formula gives the value that was saved with it, or nothing."""
    sheets: Sheets = {}
    room = PLACES
    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(unpacked, read_only=True, data_only=results)
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            # Some programs declare a smaller sheet than they write.
            sheet.reset_dimensions()
            lines = sheets[tidy(sheet.title)] = []
            for number, row in enumerate(islice(sheet.iter_rows(values_only=True), _EXCEL_ROWS), 1):
                room -= 1 + len(row)
                if room < 0:
                    raise too_large()
                if row.count(None) < len(row) or (results and row):
                    cells = ["" if value is None else tidy(str(value)) for value in row]
                    if results or any(cells):
                        lines.append(SheetRow(number, cells))
    return sheets


def write_workbook(title: str, rows: Sequence[Iterable[str | int]]) -> bytes:
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title, "A2"
    for row in rows:
        sheet.append([value or None for value in row])
    for number, column in enumerate(sheet.iter_cols(), 1):
        width = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[get_column_letter(number)].width = width + 2
        for cell in column:
            if isinstance(cell.value, str):
                if tidy(cell.value) != cell.value:
                    cell.value = f"'{cell.value}"
                cell.data_type, cell.number_format = "s", "@"
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
