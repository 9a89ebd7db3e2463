"""The built-in decks as rows, to be changed and saved in different ways."""

import csv
import io
import zipfile
from html import escape
from importlib.resources import files
from itertools import groupby

import openpyxl
import pytest

from nopcore.decks.read import BadDeck, read_deck


def rows_of(game):
    text = files(f"nopcore.games.{game}").joinpath("deck.csv").read_text("utf-8")
    return list(csv.reader(text.splitlines()))


def edited(game, *edits):
    """Each edit is a row's number in a spreadsheet, a column, and the cell's new text."""
    rows = rows_of(game)
    for number, column, text in edits:
        rows[number - 1][rows[0].index(column)] = text
    return rows


def as_text(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([float(cell) if cell.isdigit() else cell or None for cell in row])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def as_ods(*sheets, hidden=None):
    """As LibreOffice writes it: equal neighbours once, and each sheet padded to its full size."""

    def runs(items, write):
        return "".join(write(item, len(list(run))) for item, run in groupby(items))

    def row(cells, count):
        return ods_row(runs(cells, ods_cell) + ods_cell("", 16_000), count)

    padded = (runs(rows, row) + row([], 1_048_000) for rows in sheets)
    return ods_file("".join(ods_sheet(xml, f"S{n}", n == hidden) for n, xml in enumerate(padded)))


def ods_cell(text, count=1):
    value = f'office:value-type="float" office:value="{text}"' if text.isdigit() else ""
    shown = f"<text:p>{escape(text)}</text:p>" if text else ""
    repeated = f'table:number-columns-repeated="{count}"'
    return f"<table:table-cell {repeated} {value}>{shown}</table:table-cell>"


def ods_row(cells, count=1):
    return f'<table:table-row table:number-rows-repeated="{count}">{cells}</table:table-row>'


def ods_sheet(rows, name="Sheet", hidden=False):
    style = "ta2" if hidden else "ta1"
    return f'<table:table table:name="{name}" table:style-name="{style}">{rows}</table:table>'


def ods_file(sheets, kind="spreadsheet", prologue="", manifest=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text")
    )
    content = f"""{prologue}<office:document-content {spaces}>
        <office:automatic-styles><style:style style:name="ta2">
            <style:table-properties table:display="false"/>
        </style:style></office:automatic-styles>
        <office:body><office:{kind}>{sheets}</office:{kind}></office:body>
    </office:document-content>"""
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", f"application/vnd.oasis.opendocument.{kind}")
        archive.writestr("content.xml", content)
        archive.writestr("META-INF/manifest.xml", manifest)
    return saved.getvalue()


def cards(table):
    return read_deck(table if isinstance(table, bytes) else as_text(table), "mine.csv").cards


def faults(table):
    with pytest.raises(BadDeck) as refusal:
        cards(table)
    return [str(fault) for fault in refusal.value.faults]
