"""Checks a deck that came in a record or over the wire, and so was not read from a file here."""

import msgspec

from nopcore.decks.read import BadDeck, read_deck
from nopcore.decks.write import as_csv
from nopcore.games import find_game
from nopcore.games.deck import Deck
from nopcore.games.deck_schema import Fault


def check_deck(deck: Deck, version: int | None = None) -> None:
    """`BadDeck`, unless reading a table could have given these cards. Unknown columns may stay.

    It is judged by that `version` of its game's rules, or else by the newest.
    """
    kind = find_game(deck.game, version)
    try:
        faces = [msgspec.convert(card, kind.row_type) for card in deck.cards]
    except msgspec.ValidationError as error:
        raise BadDeck(deck.name, [Fault(f"A card is damaged: {error}.")]) from None
    again = read_deck(as_csv(deck, version), deck.name, [kind])
    if faces != [msgspec.convert(card, kind.row_type) for card in again.cards]:
        raise BadDeck(deck.name, [Fault("Its cards are not written as a table would give them.")])
