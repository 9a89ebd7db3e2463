"""The check of a deck that did not come from a table: in a record, or over the wire."""

import msgspec

from nopcore.decks.read import BadDeck, read_deck
from nopcore.decks.write import as_csv
from nopcore.games import find_game
from nopcore.games.deck import Deck
from nopcore.games.deck_schema import Fault


def check_deck(deck: Deck) -> None:
    """`BadDeck`, unless reading a table could have given these cards. Unknown columns may stay."""
    row_type = find_game(deck.game).row_type
    try:
        faces = [msgspec.convert(card, row_type) for card in deck.cards]
    except msgspec.ValidationError as error:
        raise BadDeck(deck.name, [Fault(f"A card is damaged: {error}.")]) from None
    again = read_deck(as_csv(deck), deck.name)
    if faces != [msgspec.convert(card, row_type) for card in again.cards]:
        raise BadDeck(deck.name, [Fault("Its cards are not written as a table would give them.")])
