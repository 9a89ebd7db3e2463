"""From what a player asks for to what a table is: its game, deck, options and size."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from nopcore.games import GAMES, find_game
from nopcore.games.deck import Deck
from nopcore.games.interface import AnyGame
from nopcore.options import BadOption, Value
from nopcore.protocol.codec import pack
from nopcore.protocol.replies import DeckOffer, Seated
from nopcore.protocol.requests import Setup
from nopcore.protocol.setups import table_options, table_size
from nopcore.text import N_, fold


class LoadedDeck:
    """A deck, with what every table that uses it would otherwise make again."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.kind = find_game(deck.game)
        self.most_seats = self.kind.most_seats(deck)
        self.seated = pack(Seated(deck))
        self._game = lru_cache(maxsize=64)(self._make_game)

    def game(self, options: dict[str, Value], seats: int) -> AnyGame:
        own = tuple((o.name, options.get(o.name, o.default)) for o in self.kind.options)
        return self._game(own, seats)

    def _make_game(self, options: tuple[tuple[str, Value], ...], seats: int) -> AnyGame:
        return self.kind(self.deck, dict(options), seats)


@dataclass(slots=True)
class TableSettings:
    """With `auto`, a match starts when the seats are full."""

    loaded: LoadedDeck
    options: dict[str, Value]
    size: int
    auto: bool


class OfferedDecks:
    def __init__(self, decks: Sequence[Deck]) -> None:
        self._decks: dict[str, dict[str, LoadedDeck]] = {game: {} for game in GAMES}
        for deck in decks:
            self._decks[deck.game][fold(deck.name)] = LoadedDeck(deck)
        self.offers = tuple(
            DeckOffer(game, loaded.deck.name, loaded.most_seats)
            for game, decks in self._decks.items()
            for loaded in decks.values()
        )

    def settings_for(self, setup: Setup) -> TableSettings:
        options = table_options(setup)
        loaded = self._loaded(setup.game, str(options["deck"]))
        options["deck"] = loaded.deck.name
        return TableSettings(loaded, options, table_size(setup, loaded.most_seats), setup.auto)

    def _loaded(self, game: str, name: str) -> LoadedDeck:
        decks = self._decks[game]
        if fold(name) not in decks:
            raise BadOption(
                N_("There is no deck '{name}' for this game here. Choose from: {choices}."),
                name=name,
                choices=", ".join(loaded.deck.name for loaded in decks.values()),
            )
        return decks[fold(name)]
