"""Reads a deck as people save it, or says everything that is wrong with it."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path, PurePath

import msgspec

from nopcore.decks import sheets
from nopcore.decks.header import Header, Kinds, find_header, place_columns
from nopcore.decks.sheets import SheetRow, Unreadable
from nopcore.errors import ErrorCode, NopError
from nopcore.games import GAMES
from nopcore.games.deck import MOST_CARDS, NAME_CHARS, NAME_COLUMNS, Deck
from nopcore.games.deck_schema import BadCell, DeckRow, Fault
from nopcore.text import N_, clean, without_joiners

FILE_BYTES = 1 << 20
_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class BadDeck(NopError):
    """The error for a deck that cannot be used. Its text lists every fault, one a line."""

    code = ErrorCode.DECK

    def __init__(self, filename: str, faults: Iterable[Fault]) -> None:
        self.faults = sorted(faults, key=lambda fault: (not fault.row, fault.row))
        gap = "\n  " if len(self.faults) > 1 else " "
        super().__init__(
            N_("The deck {file} cannot be used.{faults}"),
            file=clean(filename),
            faults="".join(f"{gap}{fault}" for fault in self.faults),
        )


def load_deck(path: Path) -> Deck:
    """The deck in a file, named after it."""
    try:
        with path.open("rb") as file:
            data = file.read(FILE_BYTES + 1)
    except OSError as error:
        why = f"{error.strerror or 'It cannot be read'}. Check the path."
        raise BadDeck(str(path), [Fault(why)]) from None
    return read_deck(data, path.name)


def read_deck(data: bytes, filename: str, kinds: Kinds = ()) -> Deck:
    """A deck that can be played, or `BadDeck`. The content tells the format and the game.

    The game is one of `kinds`: unless they are given, the newest version of any game.
    """
    try:
        header, lines = _find_table(data, kinds or GAMES.values())
        # Section titles and repeated headers aside, a row is at least one card.
        body = list(islice((n for n in lines if n.number > header.line.number), 2 * MOST_CARDS))
    except Unreadable as error:
        raise BadDeck(filename, [Fault(str(error))]) from None
    if len(body) == 2 * MOST_CARDS:
        raise BadDeck(filename, [Fault(f"It has more than {MOST_CARDS} cards. Remove some.")])
    places, faults = place_columns(header)
    rows = [
        _read_row(header, places, line, faults) for line in body if _is_card(header, places, line)
    ]
    cards = sum(row["copies"] or 1 for row in rows)
    if cards > MOST_CARDS:
        faults.append(Fault(f"It has {cards} cards, and the most is {MOST_CARDS}. Remove some."))
    else:
        faults += header.game.deck_schema.settle(rows)
    if faults:
        raise BadDeck(filename, faults)
    faces = [msgspec.convert(row.cells, header.game.row_type) for row in rows]
    name = without_joiners(PurePath(filename).stem)[:NAME_CHARS].strip() or "deck"
    plain = tuple(msgspec.json.decode(msgspec.json.encode(faces)))
    return Deck(header.game.name, name, plain, _spellings(body, rows))


def _spellings(lines: Iterable[SheetRow], rows: Iterable[DeckRow]) -> tuple[str, ...]:
    """How the table writes each name that has a joiner in it."""
    names = {row.cells.get(column) for row in rows for column in NAME_COLUMNS}
    cells = ((without_joiners(cell), cell) for line in lines for cell in line.cells)
    return tuple({bare: cell for bare, cell in cells if bare != cell and bare in names}.values())


def _find_table(data: bytes, kinds: Kinds) -> tuple[Header, Iterable[SheetRow]]:
    if len(data) > FILE_BYTES:
        raise Unreadable(f"It is larger than {FILE_BYTES >> 20} MB. Keep only the cards.")
    if data.startswith(_OLD_EXCEL):
        raise Unreadable(f"It is an old .xls file, or has a password. {sheets.SAVE_AGAIN}")
    found = (_in_workbook if data.startswith(_ZIP) else _in_text)(data, kinds)
    if found is None:
        wanted = "; ".join(
            f"for {game.title}, {', '.join(c.name for c in game.deck_schema.columns if c.required)}"
            for game in kinds
        )
        raise Unreadable(f"No row names its columns. Add a header: {wanted}.")
    return found


def _in_text(data: bytes, kinds: Kinds) -> tuple[Header, Iterable[SheetRow]] | None:
    """The delimiter is the one that gives the best header."""
    text = sheets.decode(data)
    headers = {d: h for d in sheets.DELIMITERS if (h := find_header(sheets.split(text, d), kinds))}
    if not headers:
        return None
    delimiter = max(headers, key=lambda d: headers[d].known)
    return headers[delimiter], _within(headers[delimiter], sheets.split(text, delimiter))


def _within(header: Header, lines: Iterable[SheetRow]) -> Iterator[SheetRow]:
    """Marks the lines of text that run past the header: a delimiter has shifted their cells."""
    for line in lines:
        yield line._replace(shifted=any(line.cells[len(header.line.cells) :]))


def _in_workbook(data: bytes, kinds: Kinds) -> tuple[Header, Iterable[SheetRow]] | None:
    from nopcore.decks.zipped import read_zipped

    book = read_zipped(data)
    headers = {title: h for title, lines in book.items() if (h := find_header(lines, kinds))}
    whole = [title for title, header in headers.items() if not place_columns(header)[1]]
    if len(whole) > 1:
        raise Unreadable(f"The sheets {' and '.join(whole)} each hold cards. Keep one table.")
    if not headers:
        return None
    title = whole[0] if whole else max(headers, key=lambda title: headers[title].known)
    return headers[title], book[title]


def _is_card(header: Header, places: dict[str, int], line: SheetRow) -> bool:
    """Not a repeated header, a comment, or a note beside the table."""
    filled = [cell for cell in line.cells if cell]
    if line.cells == header.line.cells or (len(filled) == 1 and filled[0].startswith("#")):
        return False
    return any(line.cells[place] for place in places.values() if place < len(line.cells))


def _read_row(
    header: Header, places: dict[str, int], line: SheetRow, faults: list[Fault]
) -> DeckRow:
    row = DeckRow(line.number, {})
    if line.shifted:
        advice = "Put quotes around a cell that holds a comma or a semicolon."
        faults.append(row.fault("", f"It has more cells than the header. {advice}"))
    for column in header.game.deck_schema.columns:
        place = places.get(column.name, len(line.cells))
        row.cells[column.name] = None
        if not line.shifted and (column.name in places or not column.required):
            try:
                text = line.cells[place] if place < len(line.cells) else ""
                row.cells[column.name] = column.read(without_joiners(text))
            except BadCell as error:
                faults.append(row.fault(column.name, str(error)))
    return row
