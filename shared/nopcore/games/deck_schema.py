"""How a game describes the table of its deck, and how one cell of that table is read."""

import difflib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from nopcore.games.deck import MOST_CARDS, NAME_CHARS
from nopcore.text import fold

_COMPARED = 16
_SEPARATORS = re.compile(r"[\W_]+")
# Not three decimals: 1.000 is a thousand in Italy.
_NUMBER = re.compile(r"\+?[0-9]{1,9}([.,](?![0-9]{3}$)[0-9]{1,15})?(e\+?[0-9]{1,2})?")


class BadCell(ValueError):
    """The error for a cell that cannot be read. Its text says why."""


class Fault(NamedTuple):
    """One mistake in a deck, and where it is.

    `row` counts as a spreadsheet does; 0 is the deck as a whole.
    """

    message: str
    row: int = 0
    column: str = ""

    def __str__(self) -> str:
        if not self.row:
            return self.message
        column = f", column {self.column}" if self.column else ""
        return f"Row {self.row}{column}: {self.message}"


@dataclass
class DeckRow:
    """A row's values by column. A cell that could not be read is None."""

    number: int
    cells: dict[str, Any]

    def __getitem__(self, column: str) -> Any:
        return self.cells[column]

    def fault(self, column: str, message: str) -> Fault:
        return Fault(message, self.number, column)


@dataclass(frozen=True)
class Column:
    """One column of a deck's table, and how its cells are read.

    `read` gets each cell's text, empty too. `aliases` are other headings for the column.
    """

    name: str
    read: Callable[[str], Any]
    aliases: tuple[str, ...] = ()
    required: bool = True


@dataclass(frozen=True)
class DeckSchema:
    """The columns of a game's decks, and the check of a whole deck.

    `settle` gives the faults that keep rows from being played, and may complete their cells.
    """

    columns: tuple[Column, ...]
    settle: Callable[[Sequence[DeckRow]], Iterable[Fault]]


def key(word: str) -> str:
    """The form in which headings and fixed words are compared.

    >>> key("Power Up") == key("power-up") == key("POWERUP")
    True
    """
    return _SEPARATORS.sub("", fold(word))


def quoted(text: str) -> str:
    return f"'{text}'" if len(text) <= NAME_CHARS else f"'{text[:NAME_CHARS]}…'"


def nearest(word: str, words: Iterable[str], cutoff: float = 0.5) -> str | None:
    by_key = {key(known)[:_COMPARED]: known for known in words}
    near = difflib.get_close_matches(key(word)[:_COMPARED], by_key, 1, cutoff)
    return by_key[near[0]] if near else None


class WordReader:
    """Reads one of a few words, each of which has other spellings."""

    def __init__(self, what: str, spellings: Mapping[str, Sequence[str]]) -> None:
        self._what = what
        self._choices = ", ".join(spellings)
        self._spellings = {s: word for word, others in spellings.items() for s in (word, *others)}
        self._by_key = {key(spelling): word for spelling, word in self._spellings.items()}

    def __call__(self, text: str) -> str:
        if word := self._by_key.get(key(text)):
            return word
        if not text:
            raise BadCell(f"This is empty. Choose from: {self._choices}.")
        near = nearest(text, self._spellings)
        advice = f"Did you mean '{near}'?" if near else f"Choose from: {self._choices}."
        raise BadCell(f"{quoted(text)} is not {self._what}. {advice}")


def read_name(text: str) -> str:
    if len(text) > NAME_CHARS:
        raise BadCell(f"{quoted(text)} is too long. Shorten it to {NAME_CHARS} characters.")
    return text


def whole_number(low: int, high: int, empty: int) -> Callable[[str], int]:
    """A reader of numbers as spreadsheets write them.

    >>> [whole_number(1, 9, empty=1)(text) for text in ("2", "2.0", "2,00", "")]
    [2, 2, 2, 1]
    """

    def read(text: str) -> int:
        if not text:
            return empty
        digits = _NUMBER.fullmatch(fold(text))
        number = float(digits[0].replace(",", ".")) if digits else low - 1.0
        if not (low <= number <= high and number.is_integer()):
            raise BadCell(f"Write a whole number from {low} to {high}, not {quoted(text)}.")
        return int(number)

    return read


def in_italian(column: str, italian: str, *others: str) -> Column:
    """The optional column that translates another."""
    aliases = (f"{italian} it", f"{italian} italiano", f"italian {column}", *others)
    return Column(f"{column}_it", read_name, aliases, required=False)


NAME = Column("name", read_name, ("nome",))
NAME_IT = in_italian("name", "nome")
COPIES = Column(
    "copies",
    whole_number(1, MOST_CARDS, empty=1),
    ("copie", "quantity", "quantità", "qty"),
    required=False,
)
