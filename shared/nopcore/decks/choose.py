"""Sets a game up from what a user names: its deck, its options and how many play."""

import os
from collections.abc import Mapping
from pathlib import Path

from nopcore.decks.builtin import builtin_deck
from nopcore.decks.read import load_deck
from nopcore.errors import NopError
from nopcore.games import GAMES, find_game
from nopcore.games.deck import Deck
from nopcore.games.interface import AnyGame
from nopcore.options import Value, settle, spell

DeckPath = str | os.PathLike[str] | None
"""None stands for the built-in deck."""


def deck_for(game: str, path: DeckPath) -> Deck:
    deck = builtin_deck(game) if path is None else load_deck(Path(path))
    if deck.game != find_game(game).name:
        raise NopError(
            "The deck {name} is for {its}, not {game}. Name that game, or another deck.",
            name=deck.name,
            its=deck.game,
            game=game,
        )
    return deck


def seats_allowed(deck: Deck) -> range:
    kind = GAMES[deck.game]
    return range(kind.seat_range[0], kind.most_seats(deck) + 1)


def spell_seats(seats: range) -> str:
    return f"{seats[0]} to {seats[-1]}" if len(seats) > 1 else str(seats[0])


def game_with(deck: Deck, seats: int, options: Mapping[str, str]) -> AnyGame:
    """A game by the newest rules, for a deck. The options are text, as a user types them."""
    kind, allowed = GAMES[deck.game], seats_allowed(deck)
    values = settle(kind.options, options)
    if seats not in allowed:
        raise NopError(
            "{game} with the {deck} deck is for {allowed} players, not {seats}.",
            game=kind.title,
            deck=deck.name,
            allowed=spell_seats(allowed),
            seats=seats,
        )
    return kind(deck, values, seats)


def game_for(game: str, seats: int, options: Mapping[str, Value] | None, deck: DeckPath) -> AnyGame:
    """The game that a caller of the public API names, with options as Python values."""
    spelled = {name: spell(value) for name, value in (options or {}).items()}
    return game_with(deck_for(game, deck), seats, spelled)
