"""A sensible way to play NOP."""

from random import Random

from nopcore.games.interface import Sight
from nopcore.games.nop.moves import AddComponent, Event, Move
from nopcore.games.nop.rules import Rules
from nopcore.games.nop.view import Board, Hand


def advise(rules: Rules, sight: Sight[Board, Hand, Event], rng: Random) -> Move:
    moves = rules.legal(sight.public, sight.private, sight.seat)
    return rng.choice([move for move in moves if isinstance(move, AddComponent)] or moves)
