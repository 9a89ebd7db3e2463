"""Vaticano as numbers. The side that observes comes first."""

from collections.abc import Sequence
from itertools import permutations

from nopcore.games.encoding import Encoding, counts, numbered
from nopcore.games.interface import Card
from nopcore.games.vaticano.ai.heuristic import VaticanoSight
from nopcore.games.vaticano.ai.memory import this_game
from nopcore.games.vaticano.moves import Arm, Attacked, Exchange, Move, RoundBegan
from nopcore.games.vaticano.rules import TEAM, Rules
from nopcore.games.vaticano.view import Fighter, Task

_ORDERS = numbered(permutations(range(TEAM)))
_FIRST_ARM = 1 << TEAM
_FIRST_ATTACK = _FIRST_ARM + len(_ORDERS)


class VaticanoEncoding(Encoding):
    """A card is told by the attack that it makes, and by those that it stops."""

    actions = _FIRST_ATTACK + TEAM * TEAM * 2

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        attacks = numbered(face.attack for face in rules.faces if face.attack)
        self._no_card = [0] * (1 + 2 * len(attacks))
        self._cards = [
            [1, *(face.attack == a for a in attacks), *(rules.stops(card, a) for a in attacks)]
            for card, face in enumerate(rules.faces)
        ]
        self._looks = numbered(
            rules.lookalike[card] for card, face in enumerate(rules.faces) if face.type == "weapon"
        )

    def action(self, sight: VaticanoSight, move: Move) -> int:
        held = sight.private.cards
        if isinstance(move, Exchange):
            return sum(1 << held.index(card) for card in move.cards)
        if isinstance(move, Arm):
            return _FIRST_ARM + _ORDERS[(*map(held.index, move.cards), *range(len(held), TEAM))]
        return _FIRST_ATTACK + (move.attacker * TEAM + move.target) * 2 + move.with_card

    def observe(self, sight: VaticanoSight) -> dict[str, list[int]]:
        board, hand, seat, enemy = sight.public, sight.private, sight.seat, 1 - sight.seat
        events = this_game(sight.events, board.game)
        seen = {
            event.attacker_weapon if event.seat == enemy else event.defender_weapon
            for event in events
            if isinstance(event, Attacked)
        }
        exchanges = [event.exchanged[enemy] for event in events if isinstance(event, RoundBegan)]
        theirs, tasks = board.teams[enemy], numbered(Task)
        return {
            "tasks": counts(tasks, [board.tasks[seat]]) + counts(tasks, [board.tasks[enemy]]),
            "match": [board.wins[seat], board.wins[enemy], board.guards == seat],
            "round": [board.round, board.quiet_rounds, board.someone_fell],
            "hand": [number for card in _padded(hand.cards) for number in self._card(card)],
            "team": self._team(board.teams[seat], _padded(hand.armed)),
            "enemy": self._team(theirs, [fighter.shown for fighter in theirs]),
            "seen": counts(self._looks, seen),
            "exchanged": [hand.exchanged, *(exchanges[-1:] or [0])],
        }

    def _team(self, team: Sequence[Fighter], weapons: Sequence[Card | None]) -> list[int]:
        numbers: list[int] = []
        for fighter, weapon in zip(team, weapons, strict=True):
            numbers += [fighter.turned, fighter.shown is not None]
            numbers += self._card(None if fighter.fallen else fighter.card) + self._card(weapon)
        return numbers

    def _card(self, card: Card | None) -> list[int]:
        return self._no_card if card is None else self._cards[card]


def _padded(cards: Sequence[Card | None]) -> list[Card | None]:
    return [*cards, *[None] * (TEAM - len(cards))]
