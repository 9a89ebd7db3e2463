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


class Stock:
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
class Layout:
    """With `auto`, a match starts when the seats are full."""

    stock: Stock
    options: dict[str, Value]
    size: int
    auto: bool


class Setups:
    def __init__(self, decks: Sequence[Deck]) -> None:
        self._stocks: dict[str, dict[str, Stock]] = {game: {} for game in GAMES}
        for deck in decks:
            self._stocks[deck.game][fold(deck.name)] = Stock(deck)
        self.offers = tuple(
            DeckOffer(game, stock.deck.name, stock.most_seats)
            for game, stocks in self._stocks.items()
            for stock in stocks.values()
        )

    def lay_out(self, setup: Setup) -> Layout:
        options = table_options(setup)
        stock = self._stock(setup.game, str(options["deck"]))
        options["deck"] = stock.deck.name
        return Layout(stock, options, table_size(setup, stock.most_seats), setup.auto)

    def _stock(self, game: str, name: str) -> Stock:
        stocks = self._stocks[game]
        if fold(name) not in stocks:
            raise BadOption(
                N_("There is no deck '{name}' for this game here. Choose from: {choices}."),
                name=name,
                choices=", ".join(stock.deck.name for stock in stocks.values()),
            )
        return stocks[fold(name)]
