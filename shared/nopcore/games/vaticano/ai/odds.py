"""What a seat knows of an attack's outcome before making it."""

from fractions import Fraction

from nopcore.games.interface import Sight
from nopcore.games.vaticano.ai.memory import recall
from nopcore.games.vaticano.moves import Attack, Event
from nopcore.games.vaticano.rules import Rules
from nopcore.games.vaticano.view import Board, Hand


def chance_to_fall(rules: Rules, sight: Sight[Board, Hand, Event], attack: Attack) -> Fraction:
    """The chance that the target falls, given the cards shown in this game.

    It is 0 or 1 only when the outcome is certain. Otherwise it supposes that the enemy
    exchanged and armed by lot.
    """
    board, seat = sight.public, sight.seat
    team = board.teams[1 - seat]
    target = team[attack.target]
    weapon = rules.attack_of(board, sight.private, seat, attack.attacker, attack.with_card)
    if rules.unstoppable(board):
        return Fraction(1)
    if rules.stops(target.card, weapon):
        return Fraction(0)
    if target.shown is not None:
        return Fraction(not rules.stops(target.shown, weapon))
    hidden = sum(not fighter.fallen and fighter.shown is None for fighter in team)
    stopped = Fraction(0)
    for chance, held, pool in recall(rules, sight):
        stopped += chance * sum(rules.stops(card, weapon) for card in held)
        if unknown := hidden - len(held):
            shields = sum(rules.stops(card, weapon) for card in pool)
            stopped += chance * unknown * Fraction(shields, len(pool))
    return 1 - stopped / hidden
