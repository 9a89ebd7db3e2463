"""Decisions from sample matches, and matches between bots."""

from random import Random

from nopcore.bots import choose
from nopcore.decks.builtin import builtin_deck
from nopcore.games import GAMES
from nopcore.games.interface import Sight
from nopcore.match import Match
from tests.nopcore.games.samples import matches


def usual(name, seats=2, **options):
    return GAMES[name](builtin_deck(name), options, seats)


def sight_of(game, state, seat, events=()):
    return Sight(seat, game.public(state), game.private(state, seat), events)


def decisions(name, each):
    """So many from every sample match, which vary in deck, options and seats, and its first two."""
    rng = Random(name)
    for game, steps in matches(name):
        for step in steps[:2] + rng.sample(steps[2:], min(each, len(steps) - 2)):
            yield game, step.before, step.seat, step.history


def play_out(game, levels, number, most_moves=5000):
    match, rng = Match(game, number.to_bytes(32, "big")), Random(number)
    while seats := match.to_act:
        seat = rng.choice(seats)
        match.play(seat, choose(levels[seat], game, match.sight(seat), rng))
        assert len(match.moves) < most_moves, "the match does not end"
    return match


def share_won(game, level, against, count):
    wins = 0
    for number in range(count):
        seat = number % 2
        match = play_out(game, (against, level) if seat else (level, against), number)
        wins += game.winners(match.public) == (seat,)
    return wins / count
