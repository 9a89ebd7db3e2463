"""What a seat can work out about the enemy's face-down weapons, from the cards shown so far.

Cards are counted as they are shown, by `Rules.lookalike`. The enemy's secret choices are taken
to be lots, so the weights are an estimate; but whatever is possible has some weight.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import combinations
from math import comb, prod
from typing import NamedTuple

from nopcore.games.interface import Card, Sight
from nopcore.games.vaticano.moves import Attacked, Event, GameBegan, RoundBegan, RoundEnded
from nopcore.games.vaticano.rules import Rules, side_of
from nopcore.games.vaticano.view import Board, Hand

Cards = tuple[Card, ...]
Keeps = Callable[[Card, Card], Fraction]
"""The chance, strictly between 0 and 1, that a character's card is kept at the next exchange."""

EVEN = Fraction(1, 2)


class WeaponGuess(NamedTuple):
    """One way that the enemy's face-down weapons could be, and its `chance`.

    They include `held`, and the others come from `pool`.
    """

    chance: Fraction
    held: Cards
    pool: Cards


def recall(
    rules: Rules, sight: Sight[Board, Hand, Event], keeps: Keeps = lambda character, card: EVEN
) -> list[WeaponGuess]:
    """Every way that the enemy's face-down weapons could be. The chances add up to one."""
    board, enemy = sight.public, 1 - sight.seat
    deck = Counter(rules.lookalike[card] for card in rules.weapons[side_of(board, enemy)])
    team = [fighter for fighter in board.teams[enemy] if not fighter.fallen]
    shown = [fighter.shown for fighter in team if fighter.shown is not None]
    memory = _Memory(deck, enemy, len(board.teams[enemy]), keeps)
    for event in this_game(sight.events, board.game):
        memory.note(event)
    total = sum(memory.odds.values())
    if total and memory.size == len(team) and sorted(memory.shown.values()) == sorted(shown):
        return [
            WeaponGuess(odds / total, held, memory.pool(held)) for held, odds in memory.odds.items()
        ]
    # A client that came late has only part of the story, and goes by the table alone.
    return [WeaponGuess(Fraction(1), (), tuple((deck - Counter(shown)).elements()))]


def this_game(events: Sequence[Event], game: int) -> Sequence[Event]:
    """The events since this game began, or none if its beginning is not among them."""
    for place in range(len(events) - 1, -1, -1):
        event = events[place]
        if isinstance(event, GameBegan):
            return events[place + 1 :] if event.game == game else ()
    return ()


class _Memory:
    """Follows a game's events, to track which cards the enemy may hold.

    `odds` weighs each set of cards that were seen earlier and are now held face down.
    """

    def __init__(self, deck: Counter[Card], enemy: int, size: int, keeps: Keeps) -> None:
        self.deck = deck
        self.keeps = keeps
        self.keep_chance: dict[Card, Fraction] = {}
        self.enemy = enemy
        self.size = size
        self.undrawn = deck.total() - size
        self.odds: dict[Cards, Fraction] = {(): Fraction(1)}
        self.shown: dict[Card, Card] = {}
        self.seen: set[Card] = set()
        self.fallen: list[Card] = []

    def note(self, event: Event) -> None:
        match event:
            case Attacked() if event.seat == self.enemy:
                self._show(event.attacker, event.attacker_weapon)
            case Attacked():
                self._show(event.defender, event.defender_weapon)
                if event.stopped_by is None:
                    self.fallen.append(self.shown.pop(event.defender))
                    self.size -= 1
            case RoundEnded():
                shown, self.shown = tuple(self.shown.values()), {}
                self.odds = {tuple(sorted(held + shown)): odds for held, odds in self.odds.items()}
            case RoundBegan() if event.exchanged[self.enemy]:
                self._exchange(event.exchanged[self.enemy])

    def pool(self, held: Cards) -> Cards:
        """A card that was seen and is not held lies under the pile, out of reach."""
        placed = (*held, *self.shown.values(), *self.fallen)
        return tuple(
            card
            for card, copies in self.deck.items()
            for _ in range(copies - (placed.count(card) or card in self.seen))
        )

    def _show(self, character: Card, card: Card) -> None:
        if character in self.shown:
            return
        after: dict[Cards, Fraction] = defaultdict(Fraction)
        for held, odds in self.odds.items():
            if card in held:
                place = held.index(card)
                after[held[:place] + held[place + 1 :]] += odds * held.count(card)
            unknown = self.size - len(self.shown) - len(held)
            if unknown and card in (pool := self.pool(held)):
                after[held] += odds * Fraction(unknown * pool.count(card), len(pool))
        self.odds = after
        self.shown[character] = card
        self.seen.add(card)
        self.keep_chance[card] = self.keeps(character, card)

    def _exchange(self, count: int) -> None:
        after: dict[Cards, Fraction] = defaultdict(Fraction)
        for held, odds in self.odds.items():
            unknown = self.size - len(held)
            for lost in range(min(count, len(held)) + 1):
                if ways := comb(unknown, count - lost):
                    all_lost = prod(1 - self.keep_chance[card] for card in held) * EVEN**unknown
                    for kept in combinations(held, len(held) - lost):
                        favour = prod(self.keep_chance[c] / (1 - self.keep_chance[c]) for c in kept)
                        after[kept] += odds * ways * all_lost * favour
        self.odds = after
        self.undrawn -= count
        if self.undrawn < 0:
            # The pile has come round to its discards, so any card may be back.
            self.seen, self.fallen = set(), []
