"""Reads and writes Excel workbooks.

openpyxl is slow to import, so import this module only when there is a workbook.
"""

import io
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from itertools import islice

import openpyxl
from openpyxl.utils import get_column_letter

from nopcore.decks.sheets import SAVE_AGAIN, SheetRow, Unreadable, tidy

UNPACKED_BYTES = 4 << 20
_EXCEL_ROWS = 1 << 20
_PLACES = 4 << 20
"""Rows and cells that are looked at, empty ones too: a few bytes can place one very far out."""
_PARTS = 500
_TAGS = 200_000

Sheets = dict[str, list[SheetRow]]


def read_workbook(data: bytes) -> Sheets:
    """The visible sheets, by title."""
    try:
        unpacked = _unpack(data)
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
    except Unreadable:
        raise
    except Exception:
        # openpyxl and zipfile report a damaged file with a dozen unrelated errors.
        raise Unreadable(f"It is damaged, or not an Excel workbook. {SAVE_AGAIN}") from None
    return sheets


def _unpack(data: bytes) -> io.BytesIO:
    """The same archive with nothing compressed. The sizes that an archive declares can lie."""
    unpacked, room, tags = io.BytesIO(), UNPACKED_BYTES, 0
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(unpacked, "w") as copy:
        for count, name in enumerate(dict.fromkeys(source.namelist())):
            if source.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(name)
            with source.open(name) as part:
                content = part.read(room + 1)
            room -= len(content)
            # Styles say nothing of the cards, and are by far the slowest part to load.
            if name != "xl/styles.xml":
                tags += content.count(b"<")
                copy.writestr(name, content)
            if room < 0 or count > _PARTS or tags > _TAGS:
                raise _too_large()
    return unpacked


def _read(unpacked: io.BytesIO, results: bool) -> Sheets:
    """With `results`, a formula gives the value that was saved with it, or nothing."""
    sheets: Sheets = {}
    room = _PLACES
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
                    raise _too_large()
                if row.count(None) < len(row) or (results and row):
                    cells = ["" if value is None else tidy(str(value)) for value in row]
                    if results or any(cells):
                        lines.append(SheetRow(number, cells))
    return sheets


def _too_large() -> Unreadable:
    return Unreadable(
        f"It unpacks to more than {UNPACKED_BYTES >> 20} MB, or has far too many cells. "
        "Copy the cards alone into a new workbook, or save them as CSV."
    )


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
