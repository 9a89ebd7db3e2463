"""Vaticano's moves, and the events that they cause."""

from nopcore.games.interface import Card, Packed


class Exchange(Packed, frozen=True, tag=0):
    """The move that swaps weapon cards for new ones.

    `cards` are the discards, in the order that they are held.
    """

    json_type = "exchange"
    cards: tuple[Card, ...]


class Arm(Packed, frozen=True, tag=1):
    """The move that gives a weapon card to each standing character, from the left."""

    json_type = "arm"
    cards: tuple[Card, ...]


class Attack(Packed, frozen=True, tag=2):
    """The move that attacks an enemy, with a character's own weapon or `with_card`.

    `attacker` and `target` are places in the two teams.
    """

    json_type = "attack"
    attacker: int
    target: int
    with_card: bool


Move = Exchange | Arm | Attack


class GameBegan(Packed, frozen=True, tag=0):
    """One game of the match began, with new teams. `guards` is the seat of that side."""

    json_type = "game-began"
    game: int
    guards: int
    teams: tuple[tuple[Card, ...], ...]


class RoundBegan(Packed, frozen=True, tag=1):
    """Both sides have armed, and the lot has chosen who attacks `first`."""

    json_type = "round-began"
    round: int
    first: int
    exchanged: tuple[int, ...]


class Attacked(Packed, frozen=True, tag=2):
    """An attack was made, and both weapon cards were shown.

    `stopped_by` is the defender or its weapon card, or None if the defender fell.
    """

    json_type = "attacked"
    seat: int
    attacker: Card
    attacker_weapon: Card
    with_card: bool
    defender: Card
    defender_weapon: Card
    stopped_by: Card | None
    unstoppable: bool


class RoundEnded(Packed, frozen=True, tag=3):
    """A round ended, and both sides took back their weapon cards."""

    json_type = "round-ended"
    round: int


class StalemateWarned(Packed, frozen=True, tag=4):
    """A warning that the stalemate rule is near.

    After `rounds_left` more rounds with no fall, an attack cannot be stopped.
    """

    json_type = "stalemate-warned"
    rounds_left: int


class GameWon(Packed, frozen=True, tag=5):
    """A seat won one game of the match.

    `took_treasure` says that the Treasure changed hands.
    """

    json_type = "game-won"
    seat: int
    wins: tuple[int, ...]
    took_treasure: bool


class Ended(Packed, frozen=True, tag=6):
    """The match ended."""

    json_type = "ended"
    winner: int


Event = GameBegan | RoundBegan | Attacked | RoundEnded | StalemateWarned | GameWon | Ended
