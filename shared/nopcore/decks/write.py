"""Writes a deck as a table that a spreadsheet opens rightly, and that reads back the same."""

import csv
import io
from typing import Any

from nopcore.decks.sheets import FORMULA
from nopcore.games import find_game
from nopcore.games.deck import Deck


def as_csv(deck: Deck, version: int | None = None) -> bytes:
    """UTF-8 with the mark that Excel needs to recognise it, in that `version`'s columns."""
    text, rows = io.StringIO(), _rows(deck, version)
    csv.writer(text).writerows(
        [f"'{cell}" if FORMULA.match(str(cell)) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def as_workbook(deck: Deck) -> bytes:
    from nopcore.decks.workbook import write_workbook

    return write_workbook(find_game(deck.game).title, _rows(deck))


def _rows(deck: Deck, version: int | None = None) -> list[list[Any]]:
    names = [column.name for column in find_game(deck.game, version).deck_schema.columns]
    return [names, *([_cell(card.get(name)) for name in names] for card in deck.spelled_cards)]


def _cell(value: Any) -> Any:
    return " ".join(value) if isinstance(value, list) else value or ""
