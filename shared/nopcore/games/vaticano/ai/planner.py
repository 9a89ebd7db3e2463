"""Vaticano for the search: which moves to compare, and rollouts to the end of the round."""

from collections import Counter
from functools import cache
from heapq import nlargest
from itertools import permutations
from random import Random

from nopcore.arithmetic import total
from nopcore.games.interface import Card
from nopcore.games.planner import Planner
from nopcore.games.vaticano.ai import evaluation
from nopcore.games.vaticano.ai.heuristic import Advisor, Reads, VaticanoSight
from nopcore.games.vaticano.ai.sampler import Sampler, best_orders
from nopcore.games.vaticano.moves import Arm, Attack, Exchange, Move
from nopcore.games.vaticano.play import Transition
from nopcore.games.vaticano.rules import ready, side_of, standing, team_of
from nopcore.games.vaticano.view import ARM, ATTACK, State

WORK = 2000
SURVEY = 120
"""Deals from which the enemy's cards are read."""
QUICK_SURVEY = 20
WIDTH = 10
URGENCY = 0.1
"""Ranks an enemy yet to attack a little higher, but leaves room for the sure falls."""
BLUR = 0.05
"""Rough worths this close are ranked by lot."""
LONG_SHOT = 0.4
"""An attack that is this much less likely to succeed than the best is not considered."""
ARMING_JITTER = 0.01


class VaticanoPlanner(Planner[State, Move]):
    """The `Planner` for one decision in Vaticano."""

    def __init__(
        self, advisor: Advisor, sight: VaticanoSight, rng: Random, survey: int = SURVEY
    ) -> None:
        self.advisor, self.rules, self.sight = advisor, advisor.rules, sight
        board, self.seat, self.enemy = sight.public, sight.seat, 1 - sight.seat
        self.work = WORK
        self.jitter = ARMING_JITTER if board.tasks[self.seat] is ARM else 0.0
        self._sampler = Sampler(advisor, sight)
        self._team = team_of(board, self.seat)
        self._deals = survey
        self._holds = self._survey(rng)
        self._reads = self._read()
        self._fit = cache(self._judge_fit)
        self._orders = cache(lambda cards: best_orders(self._fit, self._team, cards))

    def candidates(self, rng: Random) -> list[Move]:
        board = self.sight.public
        task = board.tasks[self.seat]
        if task is not ATTACK and self.advisor.deadlocked(board) and board.quiet_rounds % 2:
            return [self.advisor.advise(self.sight, rng)]
        if task is ATTACK:
            rated = self._attacks()
        else:
            rated = self._armings() if task is ARM else self._exchanges()
        return nlargest(WIDTH, rated, key=lambda move: rated[move] + BLUR * rng.random())

    def deal(self, rng: Random) -> State:
        return self._sampler.deal(rng)

    def follow(self, state: State, seat: int, rng: Random) -> Move:
        board, hand = state.board, state.hands[seat]
        if board.tasks[seat] is ATTACK:
            reads = self._reads if seat == self.seat else None
            return self.advisor.attack(board, hand, seat, rng, reads)
        if seat == self.enemy:
            return self._sampler.prepare(state, rng)
        return Arm(rng.choice(self._orders(tuple(sorted(hand.cards)))))

    def worth(self, state: State) -> float | None:
        """The chance to win this game: nothing in it carries over to the next."""
        board, before = state.board, self.sight.public
        if board.wins != before.wins:
            return board.wins[self.seat] - before.wins[self.seat]
        if board.round == before.round:
            return None
        return evaluation.chance(self.advisor, state, self.seat)

    def quick_move(self, rng: Random) -> Move:
        """With no rollout: `normal`'s attack by the cards read, or else the first candidate."""
        board, hand = self.sight.public, self.sight.private
        if board.tasks[self.seat] is ATTACK:
            return self.advisor.attack(board, hand, self.seat, rng, self._reads)
        return self.candidates(rng)[0]

    # Reading the enemy

    def _survey(self, rng: Random) -> dict[int, Counter[Card]]:
        """How often each enemy, by place, holds each card once its side has armed."""
        holds = {place: Counter[Card]() for place in standing(self.sight.public, self.enemy)}
        for _ in range(self._deals):
            state = self.deal(rng)
            while not state.hands[self.enemy].armed:
                move = self._sampler.prepare(state, rng)
                state = Transition(self.rules, state).take(self.enemy, move)[0]
            for place, card in enumerate(state.hands[self.enemy].armed):
                if card is not None:
                    holds[place][card] += 1
        return holds

    def _read(self) -> Reads:
        stops, places = self.advisor.stops, range(len(self.sight.public.teams[self.enemy]))
        return {
            strike: [
                sum(n for card, n in self._holds.get(place, {}).items() if not stops[card] & strike)
                / self._deals
                for place in places
            ]
            for strike in set(self.advisor.strikes)
        }

    def _chance(self, card: Card, target: int) -> float:
        """The chance that this card's attack puts the target out, or -1 if it has no attack."""
        board, strike = self.sight.public, self.advisor.strikes[card]
        if not strike:
            return -1.0
        if self.rules.unstoppable(board):
            return 1.0
        if self.advisor.stops[board.teams[self.enemy][target].card] & strike:
            return 0.0
        return self._reads[strike][target]

    def _judge_fit(self, character: Card, card: Card) -> float:
        """How likely the pair is to put out an enemy, less how likely it is to fall to one."""
        strikes, stops = self.advisor.strikes, self.advisor.stops
        own, both, fit = stops[character], stops[character] | stops[card], 0.0
        for place, holds in self._holds.items():
            foe = strikes[self.sight.public.teams[self.enemy][place].card]
            fit += max(self._chance(character, place), self._chance(card, place))
            for held, times in holds.items():
                fit -= evaluation.exposure(foe | strikes[held], own, both) * times / self._deals
        return fit / len(self._holds)

    # The candidates, each with a rough worth

    def _attacks(self) -> dict[Move, float]:
        """Either attack shows the same cards, so only the likelier of the two is kept."""
        board, armed = self.sight.public, self.sight.private.armed
        rated: dict[Move, float] = {}
        for attacker in ready(board, self.seat):
            character, card = board.teams[self.seat][attacker].card, armed[attacker]
            assert card is not None
            for target in self._holds:
                own, other = self._chance(character, target), self._chance(card, target)
                urgency = 1 + URGENCY * (not board.teams[self.enemy][target].turned)
                rated[Attack(attacker, target, other > own)] = max(own, other) * urgency
        least = max(rated.values()) - LONG_SHOT
        return {move: worth for move, worth in rated.items() if worth >= least}

    def _armings(self) -> dict[Move, float]:
        lookalike = self.rules.lookalike
        orders = {
            tuple([lookalike[card] for card in order]): order
            for order in permutations(self.sight.private.cards)
        }
        return {Arm(order): total(map(self._fit, self._team, order)) for order in orders.values()}

    def _exchanges(self) -> dict[Move, float]:
        """A new card is reckoned at the mean fit of the side's cards."""
        board, hand = self.sight.public, self.sight.private
        deck = self.rules.weapons[side_of(board, self.seat)]
        usual = {who: total(self._fit(who, c) for c in deck) / len(deck) for who in self._team}
        rated: dict[Move, float] = {}
        for move in self.rules.legal(board, hand, self.seat):
            assert isinstance(move, Exchange)
            kept = [card for card in hand.cards if card not in move.cards]
            rated[move] = max(
                total(map(self._fit, holders, kept)) - total(usual[who] for who in holders)
                for holders in permutations(self._team, len(kept))
            )
        return rated
