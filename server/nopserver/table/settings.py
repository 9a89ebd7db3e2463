"""From what a player asks for to what a table is: its game, deck, options and size."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from nopcore.decks.check import check_deck
from nopcore.errors import NopError
from nopcore.games import GAMES, find_game
from nopcore.games.deck import Deck
from nopcore.games.interface import AnyGame
from nopcore.options import TABLE_OPTIONS, BadOption, Value, spell
from nopcore.protocol.codec import pack
from nopcore.protocol.replies import DeckOffer, Seated
from nopcore.protocol.requests import Setup
from nopcore.protocol.setups import table_options, table_size
from nopcore.record import Terms, game_of
from nopcore.text import N_, fold

GAMES_KEPT = 64
_NOT_RULES = {option.name for option in TABLE_OPTIONS}


class LoadedDeck:
    """A deck, with what every table that uses it would otherwise make again.

    `kind` is the newest rules of its game, which every new deal uses.
    """

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.kind = find_game(deck.game)
        self.seated = pack(Seated(deck))
        self._games: dict[object, AnyGame] = {}

    @cached_property
    def most_seats(self) -> int:
        return self.kind.most_seats(self.deck)

    def game(self, terms: Terms) -> AnyGame:
        """The rules that the terms name, which may be older than `kind`."""
        options = tuple(item for item in terms.options.items() if item[0] not in _NOT_RULES)
        key = (terms.rules, terms.deck, len(terms.seats), options)
        if key not in self._games:
            self._games[key] = game_of(terms, self.deck)
            if len(self._games) > GAMES_KEPT:
                del self._games[next(iter(self._games))]
        return self._games[key]


@dataclass(slots=True)
class TableSettings:
    """What a table is set up as.

    With `auto`, a match starts when the seats are full. Only a private table has a `code`.
    """

    name: str
    loaded: LoadedDeck
    options: dict[str, Value]
    size: int
    auto: bool
    code: str = ""
    tournament: str = ""
    """The name of the tournament that it belongs to, if any. It has no host, and one match."""

    @property
    def kind(self) -> type[AnyGame]:
        return self.loaded.kind

    def fit_newest_rules(self) -> bool:
        """For after a match under older rules. False if the newest refuse the deck or the size.

        Each option keeps its value if the newest rules allow it, and otherwise gets their default.
        """
        old, self.options = self.options, {}
        for option in (*self.kind.options, *TABLE_OPTIONS):
            self.options[option.name] = option.default
            with suppress(KeyError, BadOption):
                self.options[option.name] = option.parse(spell(old[option.name]))
        try:
            check_deck(self.loaded.deck)
        except NopError:
            return False
        return self.kind.seat_range[0] <= self.size <= self.loaded.most_seats


class OfferedDecks:
    """The decks that a new table may choose from."""

    def __init__(self, decks: Sequence[Deck]) -> None:
        self._decks: dict[str, dict[str, LoadedDeck]] = {game: {} for game in GAMES}
        for deck in decks:
            self._decks[deck.game][fold(deck.name)] = LoadedDeck(deck)
        self.offers = tuple(
            DeckOffer(game, loaded.deck.name, loaded.most_seats)
            for game, by_name in self._decks.items()
            for loaded in by_name.values()
        )

    def settings_for(self, name: str, setup: Setup) -> TableSettings:
        options = table_options(setup)
        decks, wanted = self._decks[setup.game], str(options["deck"])
        if (loaded := decks.get(fold(wanted))) is None:
            raise BadOption(
                N_("There is no deck '{name}' for this game here. Choose from: {choices}."),
                name=wanted,
                choices=", ".join(other.deck.name for other in decks.values()),
            )
        options["deck"] = loaded.deck.name
        size = table_size(setup, loaded.most_seats)
        return TableSettings(name, loaded, options, size, setup.auto)
