"""Whatever deck passes the check can be sent, and played to an end."""

from contextlib import suppress
from random import Random

import pytest

from nopcore import bots
from nopcore.decks.check import check_deck
from nopcore.decks.read import BadDeck
from nopcore.games import GAMES
from nopcore.games.deck import MOST_CARDS, NAME_CHARS
from nopcore.match import Match
from nopcore.protocol import limits as protocol
from nopcore.protocol.codec import pack
from nopcore.protocol.replies import Seated
from tests.nopcore.games.samples import any_game, deck_of, zones

ICONS = ["object", "situation", "character", "power-up"]


def nop_table(rng):
    icons = rng.sample(ICONS, rng.randint(1, 4))
    yield ["type", "name", "icons", "points", "copies"]
    for _ in range(rng.randint(1, 4)):
        slots = rng.choices([*icons, "star", "problem"], k=rng.choice([1, 1, 2, 4, 10]))
        yield ["project", "A", " ".join(slots), rng.choice([1, 2, 30]), rng.choice([1, 3, 6])]
    for _ in range(rng.randint(1, 5)):
        held = rng.choices(icons, k=rng.randint(1, 2)) if rng.random() < 0.7 else ["problem"]
        yield ["production", "B", " ".join(held), "", rng.choice([1, 3, 6])]


def vaticano_table(rng):
    words = "abcde"[: rng.randint(2, 5)]
    yield ["type", "side", "name", "attack", "defence", "copies"]
    for attack in (*words, rng.choice(words)):
        yield ["legend", "", "", attack, rng.choice([attack, attack, *words]), ""]
    for side in ("guards", "shadows"):
        for _ in range(2):
            yield ["character", side, "A", *rng.choices(words, k=2), 3]
        for copies in (1, 3, 6):
            yield ["weapon", side, "", *rng.choices([*words, ""], k=2), copies]


TABLES = {"nop": nop_table, "vaticano": vaticano_table}


def valid_decks(name, rng):
    while True:
        with suppress(BadDeck):
            yield deck_of(TABLES[name](rng))


@pytest.mark.parametrize("level", ["random", "easy", "normal"])
@pytest.mark.parametrize("name", GAMES)
def test_bots_play_any_valid_deck_to_an_end_with_any_options(name, level):
    rng = Random(level)
    for _, deck in zip(range(40), valid_decks(name, rng), strict=False):
        check_deck(deck)
        match = Match(any_game(GAMES[name], deck, rng), rng.randbytes(32))
        while seats := match.to_act:
            match.play(seats[0], bots.choose(level, match.game, match.sight(seats[0]), rng))
            assert len(match.moves) < 20_000, (deck, match.game.values)
        zones(name).check_cards(match.game, match.state)


def test_the_largest_deck_leaves_room_in_a_message_for_a_whole_match():
    attack, shield, other, name = (letter * NAME_CHARS for letter in "🗡🛡🔥🐈")
    header = ["type", "side", "name", "name_it", "attack", "defence", "attack_it", "defence_it"]
    rows = [["legend", "", "", "", attack, shield], ["legend", "", "", "", other, other]]
    rows += [
        [kind, side, name, name, attack, other, name, name]
        for kind in ("character", "weapon")
        for side in ("guards", "shadows")
    ] * (MOST_CARDS // 4 - 1)
    assert len(pack(Seated(deck_of([header, *rows])))) < protocol.REPLY_BYTES // 3
