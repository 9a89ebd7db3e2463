"""What Vaticano allows, judged from one seat's views. Numbers are those of docs/vaticano.md."""

from itertools import combinations, permutations

import msgspec

from nopcore.games.deck import Deck
from nopcore.games.interface import Card
from nopcore.games.vaticano.cards import SIDES, Face, Side
from nopcore.games.vaticano.moves import Arm, Attack, Exchange, Move
from nopcore.games.vaticano.view import Board, Hand, Task
from nopcore.options import Options
from nopcore.text import N_

TEAM = 5
GAMES_TO_WIN = 2
QUIET_ROUNDS = 4


def side_of(board: Board, seat: int) -> Side:
    return SIDES[seat != board.guards]


def standing(board: Board, seat: int) -> list[int]:
    """The places of a side's characters that are still in the game."""
    return [place for place, fighter in enumerate(board.teams[seat]) if not fighter.fallen]


def team_of(board: Board, seat: int) -> tuple[Card, ...]:
    """The cards of a side's characters that are still in the game."""
    return tuple([fighter.card for fighter in board.teams[seat] if not fighter.fallen])


def ready(board: Board, seat: int) -> list[int]:
    """The places of those that can still attack in this round."""
    return [
        p for p, fighter in enumerate(board.teams[seat]) if not (fighter.fallen or fighter.turned)
    ]


class Rules:
    """Says which moves are legal and which attacks are stopped, for one deck and its options."""

    def __init__(self, deck: Deck, options: Options) -> None:
        rows = msgspec.convert(deck.spelled_cards, tuple[Face, ...])
        self.legend = tuple(row for row in rows if row.type == "legend")
        self.faces = tuple(row for row in rows if row.type != "legend" for _ in range(row.copies))
        self.characters = {side: self._cards("character", side) for side in SIDES}
        self.weapons = {side: self._cards("weapon", side) for side in SIDES}
        self.side = str(options["side"])
        self.stalemate_rule = bool(options["stalemate-rule"])
        self._stops = {(row.defence, row.attack) for row in self.legend}
        # A card is shown as the first that looks like it. Its own number would tell the other
        # side whether this is the very copy that they saw in an earlier round.
        first: dict[Face, Card] = {}
        self.lookalike = tuple(
            first.setdefault(msgspec.structs.replace(face, copies=1), card)
            for card, face in enumerate(self.faces)
        )

    def _cards(self, kind: str, side: Side) -> tuple[Card, ...]:
        return tuple(
            c for c, face in enumerate(self.faces) if (face.type, face.side) == (kind, side)
        )

    def stops(self, card: Card, attack: str) -> bool:
        """Whether the Legend says that this card's defence stops the attack (3)."""
        return (self.faces[card].defence, attack) in self._stops

    def stopper(self, defender: Card, shield: Card, attack: str) -> Card | None:
        """Which stops the attack, if either does: the character or its weapon card (11)."""
        if self.stops(defender, attack):
            return defender
        return shield if self.stops(shield, attack) else None

    def unstoppable(self, board: Board) -> bool:
        """Whether the next attack cannot be stopped (15)."""
        return self.stalemate_rule and board.quiet_rounds >= QUIET_ROUNDS

    def attack_of(self, board: Board, hand: Hand, seat: int, place: int, with_card: bool) -> str:
        """The attack that a character would make; empty if its card has none (2)."""
        card = hand.armed[place] if with_card else board.teams[seat][place].card
        return "" if card is None else self.faces[card].attack

    def legal(self, board: Board, hand: Hand, seat: int) -> list[Move]:
        match board.tasks[seat]:
            case Task.ATTACK:
                targets = standing(board, 1 - seat)
                return [
                    Attack(attacker, target, with_card)
                    for attacker in ready(board, seat)
                    for with_card in (False, True)
                    if self.attack_of(board, hand, seat, attacker, with_card)
                    for target in targets
                ]
            case Task.ARM:
                return list(map(Arm, permutations(hand.cards)))
            case Task.EXCHANGE:
                sizes = range(len(hand.cards) + 1)
                return [Exchange(cards) for n in sizes for cards in combinations(hand.cards, n)]
            case Task.WAIT:
                return []

    def objection(self, board: Board, hand: Hand, seat: int, move: Move) -> str | None:
        """Why a move is not legal, or None if it is."""
        match board.tasks[seat], move:
            case Task.ATTACK, Attack():
                attacker, target, with_card = move.attacker, move.target, move.with_card
                if attacker not in ready(board, seat):
                    return N_("That character cannot attack again in this round.")
                if target not in standing(board, 1 - seat):
                    return N_("No enemy stands there.")
                if not self.attack_of(board, hand, seat, attacker, with_card):
                    return N_("That card has no attack.")
            case Task.ARM, Arm(cards):
                if sorted(cards) != sorted(hand.cards):
                    return N_("Give each character one of your weapon cards.")
            case Task.EXCHANGE, Exchange(cards):
                if cards != tuple(card for card in hand.cards if card in cards):
                    return N_("Exchange cards from your hand, in the order that you hold them.")
            case Task.ATTACK, _:
                return N_("It is time to attack.")
            case Task.ARM, _:
                return N_("Arm your characters first.")
            case Task.EXCHANGE, _:
                return N_("First choose which cards to exchange, if any.")
            case _:
                return N_("It is not your turn.")
        return None
