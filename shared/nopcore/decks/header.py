"""Finds a table's header, and from it the game and the place of each column."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import NamedTuple

from nopcore.decks.sheets import SheetRow, Unreadable
from nopcore.games.deck_schema import Column, Fault, key, nearest, quoted
from nopcore.games.interface import AnyGame

TITLE_ROWS = 30
"""How far down the header may be, not counting blank rows."""
_WIDTH = 256

Kinds = Collection[type[AnyGame]]
"""The games that a table may be for."""


class Header(NamedTuple):
    """The row of a table that names its columns, and the game that they belong to.

    `known` is how many of the game's columns it names.
    """

    known: int
    game: type[AnyGame]
    line: SheetRow


@cache
def _headings(game: type[AnyGame]) -> dict[str, Column]:
    columns = game.deck_schema.columns
    return {key(name): column for column in columns for name in (column.name, *column.aliases)}


def find_header(lines: Iterable[SheetRow], kinds: Kinds) -> Header | None:
    """The first of the lines that best name some game's columns."""
    top: list[SheetRow] = []
    with suppress(Unreadable):
        top.extend(islice(lines, TITLE_ROWS))
    best = None
    for line in top:
        keys = {key(cell) for cell in set(line.cells[:_WIDTH])}
        for game in kinds:
            known = len({_headings(game)[k].name for k in keys & _headings(game).keys()})
            if known > (best.known if best else 1):
                best = Header(known, game, line)
    return best


def place_columns(header: Header) -> tuple[dict[str, int], list[Fault]]:
    headings, row = _headings(header.game), header.line.number
    cells = header.line.cells[:_WIDTH]
    places: dict[str, int] = {}
    faults = []
    for place, cell in enumerate(cells):
        column = headings.get(key(cell))
        if column and places.setdefault(column.name, place) != place:
            both = f"{quoted(cells[places[column.name]])} and {quoted(cell)}"
            faults.append(Fault(f"{both} are the same column. Rename one.", row, column.name))
    others = [cell for cell in cells if cell and key(cell) not in headings]
    for column in header.game.deck_schema.columns:
        if column.name in places:
            continue
        # An optional column with a slip in its heading would be dropped in silence.
        if slip := nearest(column.name, others, 0.6 if column.required else 0.8):
            message = f"There is no such column. Did you mean '{column.name}'?"
            faults.append(Fault(message, row, quoted(slip)))
        elif column.required:
            faults.append(Fault(f"The header has no column '{column.name}'. Add it.", row))
    return places, faults
