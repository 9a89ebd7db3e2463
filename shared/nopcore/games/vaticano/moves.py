"""Vaticano's moves, and the events that they cause."""

from nopcore.games.interface import Card, Packed


class Exchange(Packed, frozen=True, tag=0):
    """The move that swaps weapon cards for new ones."""

    json_type = "exchange"
    cards: tuple[Card, ...]
    """The discards, if any, in the order that they are held."""


class Arm(Packed, frozen=True, tag=1):
    """The move that arms the team, in secret."""

    json_type = "arm"
    cards: tuple[Card, ...]
    """One weapon card for each standing character, from the left."""


class Attack(Packed, frozen=True, tag=2):
    """The move that attacks an enemy."""

    json_type = "attack"
    attacker: int
    """A place in the mover's team."""
    target: int
    """A place in the other team."""
    with_card: bool
    """It uses the attack of its weapon card, not its own."""


Move = Exchange | Arm | Attack


class GameBegan(Packed, frozen=True, tag=0):
    """One game of the match began."""

    json_type = "game-began"
    game: int
    """Which, from 1."""
    guards: int
    """The seat that plays the Guards."""
    teams: tuple[tuple[Card, ...], ...]
    """Each seat's new characters."""


class RoundBegan(Packed, frozen=True, tag=1):
    """Both sides have armed."""

    json_type = "round-began"
    round: int
    """Which round this is."""
    first: int
    """The seat that the lot chose to attack first."""
    exchanged: tuple[int, ...]
    """How many cards each seat changed."""


class Attacked(Packed, frozen=True, tag=2):
    """An attack was made, and both weapon cards were shown."""

    json_type = "attacked"
    seat: int
    """Who made it."""
    attacker: Card
    """The character that attacked."""
    attacker_weapon: Card
    """Its weapon card."""
    with_card: bool
    """It used the attack of that card, not its own."""
    defender: Card
    """The character that was attacked."""
    defender_weapon: Card
    """Its weapon card."""
    stopped_by: Card | None
    """The defender or its weapon card, or nil if the defender fell."""
    unstoppable: bool
    """The stalemate rule let no defence count."""

    @property
    def wielded(self) -> Card:
        """The card whose attack was used."""
        return self.attacker_weapon if self.with_card else self.attacker


class RoundEnded(Packed, frozen=True, tag=3):
    """A round ended, and both sides took back their weapon cards."""

    json_type = "round-ended"
    round: int
    """Which."""


class StalemateWarned(Packed, frozen=True, tag=4):
    """A warning that the stalemate rule is near."""

    json_type = "stalemate-warned"
    rounds_left: int
    """After so many more rounds with no fall, an attack cannot be stopped."""


class GameWon(Packed, frozen=True, tag=5):
    """A seat won one game of the match."""

    json_type = "game-won"
    seat: int
    """The winner."""
    wins: tuple[int, ...]
    """The games that each seat has now won."""
    took_treasure: bool
    """The Treasure changed hands."""


class Ended(Packed, frozen=True, tag=6):
    """The match ended."""

    json_type = "ended"
    winner: int
    """Their seat."""


Event = GameBegan | RoundBegan | Attacked | RoundEnded | StalemateWarned | GameWon | Ended
