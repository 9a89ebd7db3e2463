"""Cards' names keep their joiners, and a deck's digest does not depend on them."""

import pytest
from msgspec.structs import replace

from nopcore.decks.check import check_deck
from nopcore.decks.read import read_deck
from nopcore.decks.write import as_csv, as_workbook
from nopcore.protocol.codec import pack, read_reply
from nopcore.protocol.replies import Seated
from tests.nopcore.decks.tables import as_text, rows_of
from tests.nopcore.first_release import clean_as_released

NAME = "👩\u200d🚀 می\u200cخواهم"


def deck_with(game, name):
    header, *rows = rows_of(game)
    row = next(row for row in rows if row[0] in ("project", "character"))
    row[header.index("name")] = name
    return read_deck(as_text([header, *rows]), "mine.csv")


@pytest.mark.parametrize("game", ["nop", "vaticano"])
def test_a_name_keeps_its_joiners_over_the_wire_and_through_an_export(game):
    deck = read_reply(pack(Seated(deck_with(game, NAME)))).deck
    assert NAME in [card["name"] for card in deck.spelled_cards]
    check_deck(deck)
    assert read_deck(as_csv(deck), "mine.csv") == read_deck(as_workbook(deck), "mine.xlsx") == deck


@pytest.mark.parametrize("game", ["nop", "vaticano"])
def test_the_cards_and_the_digest_are_those_that_the_first_release_reads(game):
    deck, released = deck_with(game, NAME), deck_with(game, clean_as_released(NAME))
    assert (deck.cards, deck.digest) == (released.cards, released.digest)
    assert b"spellings" not in pack(released)


def test_a_spelling_can_add_nothing_but_joiners():
    deck = deck_with("nop", NAME)
    forged = replace(deck, spellings=(f"\x1b{NAME}\u202e", "Another card"))
    assert forged.spelled_cards == deck.spelled_cards
