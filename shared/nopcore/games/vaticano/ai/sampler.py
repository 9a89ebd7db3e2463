"""Deals of Vaticano that agree with what one seat has seen.

The enemy is expected to keep the cards that suit its characters, and to hand them out where they
suit best. Some deals suppose that it chose by lot, so no possible deal is ruled out.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from itertools import accumulate, permutations
from operator import getitem
from random import Random

from msgspec.structs import replace

from nopcore.arithmetic import total
from nopcore.games.interface import Card, put
from nopcore.games.vaticano.ai.heuristic import Advisor, VaticanoSight
from nopcore.games.vaticano.ai.memory import Cards, recall, this_game
from nopcore.games.vaticano.moves import Arm, Attacked, Exchange, Move
from nopcore.games.vaticano.play import Transition
from nopcore.games.vaticano.rules import side_of, team_of
from nopcore.games.vaticano.view import ARM, ATTACK, EXCHANGE, Board, Hand, State

CARELESS = 0.06
"""The share of deals in which the enemy chose by lot."""
KEEPS_GOOD = Fraction(19, 20)
TRIES = 12


def best_orders(fit: Callable[[Card, Card], float], team: Cards, cards: Cards) -> list[Cards]:
    """Every order of the cards that suits the team best."""
    fits = [{card: fit(who, card) for card in cards} for who in team]
    worths = {order: total(map(getitem, fits, order)) for order in permutations(cards)}
    enough = max(worths.values()) - 1e-9
    return [order for order, worth in worths.items() if worth >= enough]


def before_any_choice(sight: VaticanoSight) -> VaticanoSight:
    """Between rounds, the sight from before the enemy had exchanged or armed."""
    if ATTACK in sight.public.tasks:
        return sight
    board = _rewound(sight.public, 1 - sight.seat)
    return VaticanoSight(sight.seat, board, sight.private, sight.events)


def _rewound(board: Board, enemy: int) -> Board:
    return replace(board, tasks=put(board.tasks, enemy, EXCHANGE if board.round > 1 else ARM))


class Sampler:
    """Deals the weapon cards that one seat cannot see, the likelier ways more often."""

    def __init__(self, advisor: Advisor, sight: VaticanoSight) -> None:
        self.advisor, self.rules, self.sight = advisor, advisor.rules, sight
        self.enemy = 1 - sight.seat
        board = sight.public
        self.team = team_of(board, self.enemy)
        self._shown = {f.card: f.shown for f in board.teams[self.enemy] if f.shown is not None}
        self._hidden = tuple(who for who in self.team if who not in self._shown)
        self._guesses = recall(self.rules, sight, self._keeps)
        self._weights = list(accumulate(float(guess.chance) for guess in self._guesses))
        self._orders = cache(lambda team, cards: best_orders(advisor.fit, team, cards))
        self._seen = {
            card
            for event in this_game(sight.events, board.game)
            if isinstance(event, Attacked)
            for card in (event.attacker_weapon, event.defender_weapon)
        }

    def deal(self, rng: Random) -> State:
        board, enemy = self.sight.public, self.enemy
        careless = rng.random() < CARELESS
        if ATTACK in board.tasks:
            by_character = self._arming(rng, careless)
            copies = iter(self._copies(by_character[who] for who in self.team))
            armed = tuple([None if f.fallen else next(copies) for f in board.teams[enemy]])
            return self._state(board, Hand((), armed), rng)
        # Between rounds, go back to before the enemy's secret moves, and make them anew.
        state = self._state(_rewound(board, enemy), Hand(self._copies(self._draw(rng))), rng)
        while state.board.tasks != board.tasks:
            if careless:
                move = rng.choice(self.rules.legal(state.board, state.hands[enemy], enemy))
            else:
                move = self.prepare(state, rng)
            state = Transition(self.rules, state).take(enemy, move)[0]
        return state

    def prepare(self, state: State, rng: Random) -> Move:
        """The exchange or the arming that is expected of the enemy."""
        cards = state.hands[self.enemy].cards
        order = rng.choice(self._orders(self.team, tuple(sorted(cards))))
        if state.board.tasks[self.enemy] is ARM:
            return Arm(order)
        good = [card for who, card in zip(self.team, order, strict=True) if self._suits(who, card)]
        return Exchange(tuple([card for card in cards if card not in good]))

    def _suits(self, character: Card, card: Card) -> bool:
        return self.advisor.fit(character, card) >= self.advisor.usual(character)

    def _keeps(self, character: Card, card: Card) -> Fraction:
        return KEEPS_GOOD if self._suits(character, card) else 1 - KEEPS_GOOD

    def _draw(self, rng: Random) -> Cards:
        """The enemy's face-down cards, as they would be shown."""
        (guess,) = rng.choices(self._guesses, cum_weights=self._weights)
        drawn = rng.sample(guess.pool, len(self._hidden) - len(guess.held))
        return tuple(sorted((*guess.held, *drawn)))

    def _arming(self, rng: Random, careless: bool) -> dict[Card, Card]:
        """Who holds what, so that no swap with a face-up card would have served better."""
        fit = self.advisor.fit
        for _ in range(TRIES):
            cards = self._draw(rng)
            if careless:
                hidden = dict(zip(self._hidden, rng.sample(cards, len(cards)), strict=True))
                break
            order = rng.choice(self._orders(self._hidden, cards))
            hidden = dict(zip(self._hidden, order, strict=True))
            if not any(
                fit(one, theirs) + fit(other, ours) > fit(one, ours) + fit(other, theirs) + 1e-9
                for one, ours in hidden.items()
                for other, theirs in self._shown.items()
            ):
                break
        return hidden | self._shown

    def _copies(self, looks: Iterable[Card]) -> Cards:
        """A different physical card for each look."""
        lookalike = self.rules.lookalike
        cards: list[Card] = []
        for look in looks:
            card = look
            while card in cards or lookalike[card] != look:
                card += 1
            cards.append(card)
        return tuple(cards)

    def _state(self, board: Board, enemy_hand: Hand, rng: Random) -> State:
        """A state with this enemy hand. Cards that were seen and given up lie under their pile."""
        hands = put((enemy_hand, enemy_hand), self.sight.seat, self.sight.private)
        lookalike, seen, piles = self.rules.lookalike, self._seen, []
        for seat, hand in enumerate(hands):
            held = hand.cards + hand.armed
            pile = [card for card in self.rules.weapons[side_of(board, seat)] if card not in held]
            pile.sort(key=lambda card: (lookalike[card] in seen) + rng.random())
            piles.append(tuple(pile))
        return State(board, hands, tuple(piles), rng.randbytes(8), draws=0)
