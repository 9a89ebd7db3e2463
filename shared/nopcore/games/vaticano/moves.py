"""Vaticano's moves, and the events that they cause."""

from nopcore.games.interface import Card, Packed


class Exchange(Packed, frozen=True, tag=0):
    """The cards to discard, in the order that they are held."""

    cards: tuple[Card, ...]


class Arm(Packed, frozen=True, tag=1):
    """One card for each standing character, from the left."""

    cards: tuple[Card, ...]


class Attack(Packed, frozen=True, tag=2):
    """`attacker` and `target` are places in the two teams."""

    attacker: int
    target: int
    with_card: bool


Move = Exchange | Arm | Attack


class GameBegan(Packed, frozen=True, tag=0):
    game: int
    guards: int
    teams: tuple[tuple[Card, ...], ...]


class RoundBegan(Packed, frozen=True, tag=1):
    """Both sides have armed, and the lot has chosen who attacks `first`."""

    round: int
    first: int
    exchanged: tuple[int, ...]


class Attacked(Packed, frozen=True, tag=2):
    """`stopped_by` is the defender or its weapon card, or None if the defender fell."""

    seat: int
    attacker: Card
    attacker_weapon: Card
    with_card: bool
    defender: Card
    defender_weapon: Card
    stopped_by: Card | None
    unstoppable: bool


class RoundEnded(Packed, frozen=True, tag=3):
    round: int


class StalemateWarned(Packed, frozen=True, tag=4):
    """After `rounds_left` more rounds with no fall, an attack cannot be stopped."""

    rounds_left: int


class GameWon(Packed, frozen=True, tag=5):
    """`took_treasure` says that the Treasure changed hands."""

    seat: int
    wins: tuple[int, ...]
    took_treasure: bool


class Ended(Packed, frozen=True, tag=6):
    winner: int


Event = GameBegan | RoundBegan | Attacked | RoundEnded | StalemateWarned | GameWon | Ended
