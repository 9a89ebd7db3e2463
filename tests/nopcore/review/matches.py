"""Records of matches between bots, some with a blunder planted in them."""

import hashlib
from random import Random

from nopcore.bots import choose
from nopcore.games.vaticano.ai.odds import chance_to_fall
from nopcore.games.vaticano.moves import Attack
from nopcore.games.vaticano.rules import standing
from nopcore.match import Match
from nopcore.record import dump_record, load_record, seed_of
from noplab.records import record_of


def recorded(game, levels, name, instead=lambda match, seat: None):
    """`instead` may give a move in place of a bot's."""
    secret, rng = hashlib.sha256(str(name).encode()).hexdigest(), Random(str(name))
    match = Match(game, seed_of(secret, ()))
    while seats := match.to_act:
        seat = seats[0]
        move = instead(match, seat) or choose(levels[seat], game, match.sight(seat), rng)
        match.play(seat, move)
    return load_record(dump_record(record_of(match, 1, secret, levels)))


def with_blunder(game, level, name):
    """A record and the number of the first blunder that any seat could make; or None."""
    find, planted = _gift if game.name == "nop" else _spurned_win, []

    def plant(match, seat):
        if not planted and (move := find(match, seat)) is not None:
            planted.append(len(match.moves))
            return move
        return None

    record = recorded(game, [level] * game.seats, name, plant)
    return (record, planted[0]) if planted else None


def _gift(match, seat):
    """A move that hands a rival the winning claim."""
    game = match.game
    if max(game.scores(match.public)) < game.values["target"] - max(game.rules.points):
        return None
    for move in match.legal(seat):
        winners = game.winners(game.public(game.apply(match.state, seat, move)[0]))
        if winners and seat not in winners:
            return move
    return None


def _spurned_win(match, seat):
    """An attack that is sure to be stopped, where another is sure to put out the last enemy."""
    if len(standing(match.public, 1 - seat)) > 1:
        return None
    attacks = [move for move in match.legal(seat) if isinstance(move, Attack)]
    by_odds = {chance_to_fall(match.game.rules, match.sight(seat), move): move for move in attacks}
    return by_odds.get(0) if 1 in by_odds else None
