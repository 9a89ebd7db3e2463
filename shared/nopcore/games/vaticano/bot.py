"""A sensible way to play Vaticano."""

from random import Random

from nopcore.games.interface import Sight
from nopcore.games.vaticano.moves import Event, Move
from nopcore.games.vaticano.rules import Rules
from nopcore.games.vaticano.view import Board, Hand


def advise(rules: Rules, sight: Sight[Board, Hand, Event], rng: Random) -> Move:
    return rng.choice(rules.legal(sight.public, sight.private, sight.seat))
