"""Decodes CSV in any usual encoding into rows of text, and tidies the cells of any sheet."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from nopcore.text import clean

FORMULA = re.compile(r"'*[=+\-@]")
"""Text that a spreadsheet would run, so it is written behind an apostrophe."""

DELIMITERS = ",;\t"
_CELL_CHARS = 300
"""More than any column takes. Normalising a long run of accents takes quadratic time."""
_END = "\ue000"
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
SAVE_AGAIN = "Save it as .xlsx, .ods or CSV."
UNPACKED_BYTES = 4 << 20
PLACES = 4 << 20
"""Rows and cells that are looked at, empty ones too: a few bytes can place one very far out."""


class Unreadable(ValueError):
    """The error for a file that holds no table at all. Its text says why."""


class SheetRow(NamedTuple):
    """A row that is not blank, numbered as a spreadsheet numbers it."""

    number: int
    cells: list[str]
    shifted: bool = False


Sheets = dict[str, list[SheetRow]]
"""A spreadsheet's sheets, by title."""


def too_large() -> Unreadable:
    return Unreadable(
        f"It unpacks to more than {UNPACKED_BYTES >> 20} MB, or has far too many cells. "
        "Copy the cards alone into a new workbook, or save them as CSV."
    )


def tidy(cell: str) -> str:
    """A cell's text, without the guards that keep a spreadsheet from running it.

    >>> tidy(" '=Action! "), tidy("'Tis"), tidy('="007"')
    ('=Action!', "'Tis", '007')
    """
    cell = " ".join(cell.split())[:_CELL_CHARS]
    if not (cell.isascii() and cell.isprintable()):
        cell = clean(cell)
    if cell.startswith("'") and FORMULA.match(cell):
        return cell[1:]
    if len(cell) > 3 and cell.startswith('="') and cell.endswith('"') and '"' not in cell[2:-1]:
        return cell[2:-1].strip()
    return cell


def split(text: str, delimiter: str) -> Iterator[SheetRow]:
    # A quote that is never closed swallows the rest in silence. Then it swallows `_END` too.
    source = io.StringIO(f"{text}\n{_END}", newline=None)
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(source, delimiter=delimiter, skipinitialspace=True), 1
        ):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(f"\n{_END}"):
                raise Unreadable(f'Row {number} opens a quote (") that is never closed.')
            if any(cells) and any(tidied := [cell and tidy(cell) for cell in cells]):
                yield SheetRow(number, tidied)
    except csv.Error:
        raise Unreadable(f"Row {number + 1} has a cell that is far too long.") from None


def decode(data: bytes) -> str:
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        # DOS ends a text with Ctrl+Z.
        text = text.lstrip("\ufeff").rstrip("\x1a\0")
        if "\0" not in text:
            return text
    raise Unreadable(f"It is not text in UTF-8, UTF-16 or Windows-1252. {SAVE_AGAIN}")


def _encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if even + odd > len(data[:400]) // 4:
        return ("utf-16-be" if even > odd else "utf-16-le",)
    return ("utf-8", "cp1252")
