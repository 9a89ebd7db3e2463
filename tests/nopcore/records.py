"""Honest records of random matches."""

from random import Random

from nopcore.decks.builtin import builtin_deck
from nopcore.games import GAMES
from nopcore.match import Match
from nopcore.options import TABLE_OPTIONS, settle
from nopcore.record import (
    FORMAT,
    Party,
    Record,
    Terms,
    Transcript,
    dump_record,
    game_of,
    load_record,
    pledge_of,
    seed_of,
)

SECRET, SHARES = "5e" * 32, ("a1" * 32, "b2" * 32)


def honest_record(game="nop", names=("Anna", "Zoë"), deck=None):
    deck, kind, rng = deck or builtin_deck(game), GAMES[game], Random(0)
    shares = (*SHARES, *(f"c{seat}" * 32 for seat in range(2, len(names))))
    parties = tuple(Party(n, pledge_of(share)) for n, share in zip(names, shares, strict=True))
    options = settle((*kind.options, *TABLE_OPTIONS), {})
    terms = Terms(1, "attic", game, kind.version, deck.digest, options, parties, pledge_of(SECRET))
    match = Match(game_of(terms, deck), seed_of(SECRET, shares))
    while seats := match.to_act:
        match.play(seats[0], rng.choice(match.legal(seats[0])))
    winners = match.game.winners(match.public)
    transcript = Transcript(terms, SECRET, shares, tuple(match.moves), (), winners, 1_700_000_000)
    return load_record(dump_record(Record(FORMAT, transcript, deck)))
