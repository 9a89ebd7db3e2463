"""Reads the .ods spreadsheets that LibreOffice saves.

The format writes equal neighbours once, with a count, and pads each sheet to billions of cells in
that way. So a count is checked before anything is repeated, and padding is never repeated.
"""

from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from nopcore.decks.sheets import PLACES, SheetRow, Sheets, Unreadable, tidy, too_large

MOST_SHEETS = 100
MOST_ROWS = 50_000
"""Rows that are not blank, in all the sheets."""

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_ROW_GROUPS = {f"{_TABLE}table-{name}" for name in ("header-rows", "row-group", "rows")}
_SPACES = {f"{_TEXT}{name}" for name in ("s", "tab", "line-break")}


def read_opendocument(parts: Mapping[str, bytes]) -> Sheets:
    """The visible sheets, by title, from the files of the archive."""
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise Unreadable("It has a password. Save it without one.")
    document: Element = fromstring(parts["content.xml"], forbid_dtd=True)
    (spreadsheet,) = document.findall(f"{_OFFICE}body/{_OFFICE}spreadsheet")
    tables = spreadsheet.findall(f"{_TABLE}table")
    if len(tables) > MOST_SHEETS:
        raise too_large()
    hidden = {
        style.get(f"{_STYLE}name")
        for style in document.iterfind(f"{_OFFICE}automatic-styles/{_STYLE}style")
        if any(properties.get(f"{_TABLE}display") == "false" for properties in style)
    }
    sheets: Sheets = {}
    rows = places = 0
    for table in tables:
        if table.get(f"{_TABLE}style-name") in hidden:
            continue
        lines = sheets[tidy(table.get(f"{_TABLE}name", ""))] = []
        number = 1
        for row in _rows(table):
            count = _count(row, "rows")
            if cells := _cells(row):
                rows, places = rows + count, places + count * len(cells)
                if rows > MOST_ROWS or places > PLACES:
                    raise too_large()
                lines += (SheetRow(number + step, cells) for step in range(count))
            number += count
    return sheets


def _rows(group: Element) -> Iterator[Element]:
    for child in group:
        if child.tag == f"{_TABLE}table-row":
            yield child
        elif child.tag in _ROW_GROUPS:
            yield from _rows(child)


def _cells(row: Element) -> list[str]:
    """A row's cells, up to the last that is not empty. One under a merged cell is empty."""
    cells: list[str] = []
    place = 0
    for cell in row:
        count = _count(cell, "columns")
        if cell.tag == f"{_TABLE}table-cell" and (text := tidy(_value(cell))):
            if place + count > PLACES:
                raise too_large()
            cells += [""] * (place - len(cells)) + [text] * count
        place += count
    return cells


def _count(element: Element, of: str) -> int:
    count = int(element.get(f"{_TABLE}number-{of}-repeated", 1))
    if not 0 < count < 1 << 32:
        raise ValueError(count)
    return count


def _value(cell: Element) -> str:
    """A cell's text: a number as it is stored, and a formula itself if it has no result."""
    if (number := cell.get(f"{_OFFICE}value")) is not None:
        return number
    if paragraphs := cell.findall(f"{_TEXT}p"):
        return " ".join(map(_text, paragraphs))
    return cell.get(f"{_OFFICE}string-value", cell.get(f"{_TABLE}formula", "").removeprefix("of:"))


def _text(element: Element) -> str:
    if element.tag in _SPACES:
        return " "
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
