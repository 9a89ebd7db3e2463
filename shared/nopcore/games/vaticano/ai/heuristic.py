"""A sensible way to play Vaticano, by what lies on the table now."""

from itertools import permutations
from operator import getitem
from random import Random

from nopcore.arithmetic import total
from nopcore.games.interface import Card, Sight
from nopcore.games.vaticano.ai.memory import Cards
from nopcore.games.vaticano.ai.odds import chance_to_fall
from nopcore.games.vaticano.cards import SIDES
from nopcore.games.vaticano.moves import Arm, Attack, Event, Exchange, Move
from nopcore.games.vaticano.rules import QUIET_ROUNDS, Rules, side_of, team_of
from nopcore.games.vaticano.view import Board, Hand, Task
from nopcore.text import N_

VaticanoSight = Sight[Board, Hand, Event]
Reads = dict[int, list[float]]
"""For each kind of attack, the chance that each enemy's face-down card lets it through."""

YET_TO_ATTACK = 0.55
"""What it adds to an attack's chance that the target, if it falls, loses an attack too."""
SECOND_ATTACK = 0.4
"""What a choice of two attacks is worth, where a second defence is worth 1."""


class Advisor:
    """Chooses and explains moves by rules of thumb: the `normal` bot, and hints' reasons.

    Each kind of attack is a bit, so a card's defence is a mask.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        kinds = dict.fromkeys(face.attack for face in rules.faces if face.attack)
        bits = {kind: 1 << place for place, kind in enumerate(kinds)}
        stopped: dict[str, int] = {}
        for row in rules.legend:
            stopped[row.defence] = stopped.get(row.defence, 0) | bits.get(row.attack, 0)
        self.strikes = [bits.get(face.attack, 0) for face in rules.faces]
        self.stops = [stopped.get(face.defence, 0) for face in rules.faces]
        self._shields: dict[tuple[str, int], int] = {}
        self._fits: dict[tuple[Card, Card], float] = {}
        self._usual: dict[Card, float] = {}

    def advise(self, sight: VaticanoSight, rng: Random) -> Move:
        board, hand, seat = sight.public, sight.private, sight.seat
        task = board.tasks[seat]
        if task is Task.ATTACK:
            return self.attack(board, hand, seat, rng)
        if self.deadlocked(board):
            return rng.choice(self.rules.legal(board, hand, seat))
        team = team_of(board, seat)
        cards = self.arrange(team, hand.cards, rng)
        if task is Task.ARM:
            return Arm(cards)
        poor = [c for who, c in zip(team, cards, strict=True) if self.fit(who, c) < self.usual(who)]
        return Exchange(tuple([card for card in hand.cards if card in poor]))

    def deadlocked(self, board: Board) -> bool:
        """With no stalemate rule, two sides that keep their good cards would block for ever."""
        return not self.rules.stalemate_rule and board.quiet_rounds >= QUIET_ROUNDS

    def plausible(self, sight: VaticanoSight) -> list[Move]:
        """Anything but an attack that the cards on the table are seen to stop."""
        board, hand, seat = sight.public, sight.private, sight.seat
        moves = self.rules.legal(board, hand, seat)
        return [m for m in moves if not (isinstance(m, Attack) and self._futile(sight, m))] or moves

    def explain(self, sight: VaticanoSight, move: Move) -> str:
        match move:
            case Exchange() | Arm() if self.deadlocked(sight.public):
                return N_("Nobody has fallen for a long time, so leave this choice to chance.")
            case Exchange(()):
                return N_("Your cards suit your characters, so keep them.")
            case Exchange():
                return N_("New cards are likely to serve you better than these.")
            case Arm():
                return N_("This gives your characters the widest cover and choice.")
        if self.rules.unstoppable(sight.public):
            return N_("This attack cannot be stopped.")
        chance = chance_to_fall(self.rules, sight, move)
        if chance == 0:
            return N_("This will be stopped, but you must attack.")
        if not sight.public.teams[1 - sight.seat][move.target].turned:
            if chance == 1:
                return N_("This enemy is sure to fall, before it can attack.")
            return N_("This enemy may fall before it can attack.")
        if chance == 1:
            return N_("This enemy is sure to fall.")
        return N_("This enemy's own defence does not stop that attack.")

    def arrange(self, team: Cards, cards: Cards, rng: Random) -> Cards:
        """The cards in the order that suits the team best; by lot among equals."""
        fits = [{card: self.fit(who, card) for card in cards} for who in team]
        orders = permutations(rng.sample(cards, len(cards)))
        return max(orders, key=lambda order: total(map(getitem, fits, order)))

    def fit(self, character: Card, card: Card) -> float:
        """What a card adds to a character: a second defence and a second attack."""
        if (fit := self._fits.get((character, card))) is None:
            enemy = SIDES[self.rules.faces[character].side == SIDES[0]]
            threats = self.rules.characters[enemy] + self.rules.weapons[enemy]
            added = self.stops[card] & ~self.stops[character]
            share = sum(bool(self.strikes[threat] & added) for threat in threats) / len(threats)
            # Coarse, so that near equals are settled by lot and the enemy can't read the choice.
            fit = bool(added) * (1 + int(2 * share) / 2)
            fit += SECOND_ATTACK * bool(self.strikes[card] & ~self.strikes[character])
            self._fits[character, card] = fit
        return fit

    def usual(self, character: Card) -> float:
        """The fit of a card drawn at random."""
        if character not in self._usual:
            deck = self.rules.weapons[SIDES[self.rules.faces[character].side != SIDES[0]]]
            self._usual[character] = total(self.fit(character, c) for c in deck) / len(deck)
        return self._usual[character] - 1e-9

    def attack(
        self, board: Board, hand: Hand, seat: int, rng: Random, reads: Reads | None = None
    ) -> Attack:
        """The likeliest fall. Without `reads`, a face-down card is any that is not face up."""
        strikes, stops = self.strikes, self.stops
        side = side_of(board, 1 - seat)
        targets = [(p, f) for p, f in enumerate(board.teams[1 - seat]) if not f.fallen]
        shown = [stops[f.shown] for _, f in targets if f.shown is not None]
        unseen = len(self.rules.weapons[side]) - len(shown)
        unstoppable = self.rules.unstoppable(board)
        ways: dict[int, list[tuple[int, bool]]] = {}
        for place, (fighter, card) in enumerate(zip(board.teams[seat], hand.armed, strict=True)):
            if card is not None and not fighter.turned:
                ways.setdefault(strikes[fighter.card], []).append((place, False))
                ways.setdefault(strikes[card], []).append((place, True))
        ways.pop(0, None)
        best, choices = -1.0, []
        for strike in ways:
            shields = self._count_shields(board, 1 - seat, strike)
            blind = 1 - (shields - len([s for s in shown if s & strike])) / (unseen or 1)
            for place, fighter in targets:
                if unstoppable:
                    worth = 1.0
                elif stops[fighter.card] & strike:
                    worth = 0.0
                elif fighter.shown is None:
                    worth = blind if reads is None else reads[strike][place]
                else:
                    worth = 0.0 if stops[fighter.shown] & strike else 1.0
                if not fighter.turned:
                    worth *= 1 + YET_TO_ATTACK
                if worth > best:
                    best, choices = worth, [(strike, place)]
                elif worth == best:
                    choices.append((strike, place))
        strike, target = rng.choice(choices)
        attacker, with_card = rng.choice(ways[strike])
        return Attack(attacker, target, with_card)

    def _count_shields(self, board: Board, seat: int, strike: int) -> int:
        """How many of a side's weapon cards stop an attack."""
        side = side_of(board, seat)
        if (side, strike) not in self._shields:
            deck = self.rules.weapons[side]
            self._shields[side, strike] = sum(bool(self.stops[card] & strike) for card in deck)
        return self._shields[side, strike]

    def _futile(self, sight: VaticanoSight, move: Attack) -> bool:
        board, rules = sight.public, self.rules
        target = board.teams[1 - sight.seat][move.target]
        weapon = rules.attack_of(board, sight.private, sight.seat, move.attacker, move.with_card)
        seen = [card for card in (target.card, target.shown) if card is not None]
        return not rules.unstoppable(board) and any(rules.stops(card, weapon) for card in seen)
