"""The built-in decks as rows, to be changed and saved in different ways."""

import csv
import io
from importlib.resources import files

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


def cards(table):
    return read_deck(table if isinstance(table, bytes) else as_text(table), "mine.csv").cards


def faults(table):
    with pytest.raises(BadDeck) as refusal:
        cards(table)
    return [str(fault) for fault in refusal.value.faults]
