"""A position of Vaticano as a network reads it, with both sides' cards known.

The duel of `evaluation` gives a first guess, which the network corrects. Whoever changes a measure
must fit the weights again, and raise their `format`.
"""

from functools import lru_cache
from math import sqrt

from nopcore.games.network import Features
from nopcore.games.vaticano.ai import evaluation
from nopcore.games.vaticano.ai.heuristic import Advisor
from nopcore.games.vaticano.ai.memory import Cards
from nopcore.games.vaticano.ai.sampler import best_orders
from nopcore.games.vaticano.rules import GAMES_TO_WIN, QUIET_ROUNDS, ready, team_of
from nopcore.games.vaticano.view import ATTACK, EXCHANGE, Board, State

USUAL_HIT = 0.75
"""How often an attack succeeds between equals."""
KEPT = 512


class FeatureReader:
    """Measures positions for one deck and one set of options."""

    def __init__(self, advisor: Advisor) -> None:
        self._advisor = advisor
        self._arming = lru_cache(KEPT)(lambda team, cards: best_orders(advisor.fit, team, cards)[0])

    def open_hands(self, state: State) -> list[Features]:
        """For each seat: the duel, its own side, and the enemy's."""
        board, rules = state.board, self._advisor.rules
        weapons = [self._weapons(state, seat) for seat in (0, 1)]
        hits, sides = zip(*[self._side(board, seat, weapons) for seat in (0, 1)], strict=True)
        stalemate = min(board.quiet_rounds, QUIET_ROUNDS) * rules.stalemate_rule
        both = bytes([ATTACK in board.tasks, min(board.round, 6), stalemate])
        rows = []
        for seat, enemy in ((0, 1), (1, 0)):
            guesses: list[int] = []
            for hit, wound in ((USUAL_HIT, USUAL_HIT), (hits[seat], hits[enemy])):
                game = evaluation.duel(board, seat, hit, wound)
                guesses += (_odds(game), _odds(_match_chance(board, seat, game)))
            rows.append(bytes(guesses) + sides[seat] + sides[enemy] + both)
        return rows

    def _weapons(self, state: State, seat: int) -> Cards:
        """The card of each standing character. A side that has yet to arm will do so well."""
        hand = state.hands[seat]
        if hand.armed:
            return tuple([card for card in hand.armed if card is not None])
        return self._arming(team_of(state.board, seat), tuple(sorted(hand.cards)))

    def _side(self, board: Board, seat: int, weapons: list[Cards]) -> tuple[float, Features]:
        """How often a side's attacks will succeed, and its features."""
        strikes, stops = self._advisor.strikes, self._advisor.stops
        ours, theirs = ([f for f in board.teams[s] if not f.fallen] for s in (seat, 1 - seat))
        bare = possible = likely = next_ones = 0.0
        sure = safe = choices = 0
        for target, shield in zip(theirs, weapons[1 - seat], strict=True):
            own, covered = stops[target.card], stops[target.card] | stops[shield]
            seen, reached = own if target.shown is None else covered, False
            for fighter, card in zip(ours, weapons[seat], strict=True):
                attacks = strikes[fighter.card] | strikes[card]
                falls = evaluation.exposure(attacks, seen, covered)
                bare += bool(strikes[fighter.card] & ~own)
                possible += falls > 0
                likely += falls
                reached |= falls > 0
                if not fighter.turned and attacks & ~seen:
                    sure += falls > 0 and target.shown is not None
                    # An attack is aimed at those yet to attack, if it can be.
                    weight = 1 if target.turned else 8
                    next_ones += weight * falls
                    choices += weight
            safe += not reached
        pairs = len(ours) * len(theirs)
        shares = (bare / pairs, possible / pairs, likely / pairs, next_ones / (choices or 1))
        due = board.tasks[seat] is ATTACK
        counts = (
            len(ours),
            len(ours) == 1,
            len(ready(board, seat)),
            board.wins[seat],
            seat == board.guards,
            due,
            int(50 * shares[-1]) * due,
            board.tasks[seat] is EXCHANGE,
            sure > 0,
            safe,
        )
        hit = evaluation.lasting(likely / pairs, USUAL_HIT)
        return hit, bytes([int(50 * share) for share in shares]) + bytes(counts)


def _match_chance(board: Board, seat: int, game: float) -> float:
    won, lost = board.wins[seat], board.wins[1 - seat]
    return game * _series(won + 1, lost) + (1 - game) * _series(won, lost + 1)


def _series(won: int, lost: int) -> float:
    """The chance to win the match before a game is dealt, between equals."""
    if GAMES_TO_WIN in (won, lost):
        return float(won > lost)
    return (_series(won + 1, lost) + _series(won, lost + 1)) / 2


def _odds(chance: float) -> int:
    """From 0 to 250, and spread out near the ends much as log odds are."""
    chance = max(0.0, min(1.0, chance))
    return int(125 * (1 + sqrt(sqrt(chance)) - sqrt(sqrt(1 - chance))))
