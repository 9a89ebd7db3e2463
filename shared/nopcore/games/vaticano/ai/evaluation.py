"""Who is likely to win a game of Vaticano, judged between two rounds.

Each side is reduced to its number of characters and to how often its attacks succeed.
"""

from functools import lru_cache

from nopcore.games.vaticano.ai.heuristic import Advisor
from nopcore.games.vaticano.rules import ready, standing, team_of
from nopcore.games.vaticano.view import ATTACK, Board, State

USUAL_HITS = 0.85, 0.6
"""How often the searching side's attacks succeed in later rounds, and the enemy's."""
LASTING = 0.45
"""How much the cards now held count against that, since they can be exchanged."""
STEPS = 20


def chance(advisor: Advisor, state: State, seat: int) -> float:
    """A seat's chance to win this game, between two rounds.

    It picks its attacks knowing the enemy's cards, while the enemy goes by the characters.
    """
    ours, theirs = _arms(advisor, state, seat), _arms(advisor, state, 1 - seat)
    hits = wounds = 0.0
    for strikes, own_stops, all_stops in ours:
        for enemy_strikes, _, enemy_stops in theirs:
            hits += bool(strikes & ~enemy_stops)
            wounds += exposure(enemy_strikes, own_stops, all_stops)
    pairs = len(ours) * len(theirs)
    hit, wound = lasting(hits / pairs, USUAL_HITS[0]), lasting(wounds / pairs, USUAL_HITS[1])
    return _before_round(len(ours), len(theirs), hit, wound)


def lasting(now: float, usual: float) -> float:
    """How often attacks will succeed, from how often they would now. Coarse, to be cached."""
    return round(STEPS * (LASTING * now + (1 - LASTING) * usual)) / STEPS


def duel(board: Board, seat: int, hit: float, wound: float) -> float:
    """A seat's chance to win this game, at any point of a round."""
    if board.tasks[1 - seat] is ATTACK:
        return 1 - duel(board, 1 - seat, wound, hit)
    ours, theirs = len(standing(board, seat)), len(standing(board, 1 - seat))
    if board.tasks[seat] is not ATTACK:
        return _before_round(ours, theirs, hit, wound)
    return _due(ours, len(ready(board, seat)), hit, theirs, len(ready(board, 1 - seat)), wound)


def exposure(strikes: int, own_stops: int, all_stops: int) -> float:
    """The chance of falling to an enemy who picks any attack that the character does not stop."""
    tried = strikes & ~own_stops
    return (tried & ~all_stops).bit_count() / tried.bit_count() if tried else 0.0


def _arms(advisor: Advisor, state: State, seat: int) -> list[tuple[int, int, int]]:
    strikes, stops = advisor.strikes, advisor.stops
    return [
        (strikes[who] | strikes[card], stops[who], stops[who] | stops[card])
        for who, card in zip(team_of(state.board, seat), state.hands[seat].cards, strict=True)
    ]


@lru_cache(maxsize=8192)
def _before_round(ours: int, theirs: int, hit: float, wound: float) -> float:
    """Our chance before a round. A round with no fall repeats the position, so it is left out."""
    won = decided = 0.0
    for we_lead in (True, False):
        quiet, we_attack, ready, waiting = 1.0, we_lead, ours, theirs
        while ready if we_attack else waiting:
            if we_attack:
                ready -= 1
                falls = quiet * hit
                won += falls * (1 - _due(theirs - 1, max(0, waiting - 1), wound, ours, ready, hit))
            else:
                waiting -= 1
                falls = quiet * wound
                won += falls * _due(ours - 1, max(0, ready - 1), hit, theirs, waiting, wound)
            decided += falls
            quiet -= falls
            we_attack = not we_attack
    return won / decided


@lru_cache(maxsize=65_536)
def _due(ours: int, ready: int, hit: float, theirs: int, waiting: int, wound: float) -> float:
    """The chance of the side due to attack, after a fall. It aims at those yet to attack."""
    if not ours:
        return 0.0
    if not ready:
        return _before_round(ours, theirs, hit, wound)
    if_hit = _due(theirs - 1, max(0, waiting - 1), wound, ours, ready - 1, hit)
    if_stopped = _due(theirs, waiting, wound, ours, ready - 1, hit)
    return 1 - hit * if_hit - (1 - hit) * if_stopped
