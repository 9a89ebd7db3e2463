"""The three kinds of decision in Vaticano, each as a move in the making."""

from abc import ABC, abstractmethod
from fractions import Fraction

from nopclient.connection.view import MatchView
from nopclient.games.vaticano.preview import kind_of, odds, sensible_arming
from nopcore.games.interface import Card
from nopcore.games.vaticano.moves import Arm, Attack, Exchange, Move
from nopcore.games.vaticano.rules import ready, standing
from nopcore.games.vaticano.view import Task


class Stage(ABC):
    """A move in the making. `cursor` is the selected one of `places`, in one's own team."""

    def __init__(self, places: list[int]) -> None:
        self.places = places
        self.cursor = places[0]

    def step(self, by: int) -> None:
        self.cursor = _beside(self.places, self.cursor, by)

    @abstractmethod
    def toggle(self) -> None:
        """Mark or lift the card at the cursor, or switch to its attack."""

    def pick(self, place: int) -> None:
        """Choose a character by its place."""
        if place in self.places:
            self.cursor = place
            self.toggle()

    @abstractmethod
    def back(self) -> None: ...

    @property
    @abstractmethod
    def move(self) -> Move | None:
        """The move, if it is whole."""

    def go_on(self) -> None:
        """To the next part of a move that is not whole."""
        self.toggle()

    @abstractmethod
    def adopt(self, move: Move) -> None:
        """Select a hinted move, so that one `confirm` makes it."""


class Exchanging(Stage):
    """Marking cards to exchange. They lie where they serve best, to show which add little."""

    def __init__(self, view: MatchView) -> None:
        super().__init__(standing(view.public, view.sight.seat))
        self._hand: tuple[Card, ...] = view.sight.private.cards
        self.cards = dict(zip(self.places, sensible_arming(view).cards, strict=True))
        self.marked: set[Card] = set()

    def toggle(self) -> None:
        self.marked ^= {self.cards[self.cursor]}

    def back(self) -> None:
        self.marked.clear()

    @property
    def move(self) -> Exchange:
        return Exchange(tuple(card for card in self._hand if card in self.marked))

    def adopt(self, move: Move) -> None:
        assert isinstance(move, Exchange)
        self.marked = set(move.cards)


class Arming(Stage):
    """Giving each character a card. One lifted from `held` travels with the cursor."""

    def __init__(self, view: MatchView) -> None:
        super().__init__(standing(view.public, view.sight.seat))
        self.held: int | None = None
        self._laid: dict[int, Card] = {}
        self.adopt(sensible_arming(view))

    @property
    def cards(self) -> dict[int, Card]:
        laid, held = self._laid, self.held
        return laid if held is None else laid | {held: laid[self.cursor], self.cursor: laid[held]}

    def toggle(self) -> None:
        self._laid = self.cards
        self.held = self.cursor if self.held is None else None

    def back(self) -> None:
        self.held = None

    @property
    def move(self) -> Arm | None:
        return Arm(tuple(self._laid[p] for p in self.places)) if self.held is None else None

    def adopt(self, move: Move) -> None:
        assert isinstance(move, Arm)
        self._laid = dict(zip(self.places, move.cards, strict=True))
        self.held = None


class Aiming(Stage):
    """Choosing an attack: first the attacker and its weapon, then a `target`.

    Until the player picks otherwise, each part is the one with the best odds that are known.
    """

    def __init__(self, view: MatchView) -> None:
        super().__init__(ready(view.public, view.sight.seat))
        self._view = view
        self._chances: dict[str, dict[int, Fraction]] = {}
        self.targets = standing(view.public, 1 - view.sight.seat)
        self.target: int | None = None
        self.with_card = False
        self.pick(max(self.places, key=lambda place: max(self._best_odds(place))))

    @property
    def has_two_attacks(self) -> bool:
        return bool(kind_of(self._view, self.cursor, with_card=True))

    @property
    def kind(self) -> str:
        return kind_of(self._view, self.cursor, self.with_card)

    @property
    def chances(self) -> dict[int, Fraction]:
        """Each target's chance to fall to the selected weapon."""
        return self._chances_of(self.cursor, self.with_card)

    @property
    def can_fell(self) -> bool:
        """Whether any attack is not known to be stopped."""
        return any(max(self._best_odds(place)) for place in self.places)

    def _chances_of(self, attacker: int, with_card: bool) -> dict[int, Fraction]:
        if (kind := kind_of(self._view, attacker, with_card)) not in self._chances:
            self._chances[kind] = {
                target: odds(self._view, Attack(attacker, target, with_card))
                for target in (self.targets if kind else ())
            }
        return self._chances[kind]

    def _best_odds(self, attacker: int) -> list[Fraction]:
        """A character's best odds with its own attack, and with its card's."""
        chances = (self._chances_of(attacker, with_card) for with_card in (False, True))
        return [max(each.values(), default=Fraction()) for each in chances]

    def step(self, by: int) -> None:
        if self.target is None:
            self.pick(_beside(self.places, self.cursor, by))
        else:
            self.target = _beside(self.targets, self.target, by)

    def toggle(self) -> None:
        self.wield(not self.with_card)

    def wield(self, with_card: bool) -> None:
        """Select the card's attack if it has one and is wanted, and else the character's own."""
        self.with_card = with_card and self.has_two_attacks

    def pick(self, place: int) -> None:
        if self.target is not None:
            self.aim(place)
        elif place in self.places:
            own, card = self._best_odds(place)
            self.cursor, self.with_card = place, card > own

    def aim(self, place: int) -> None:
        if place in self.targets:
            self.target = place

    def back(self) -> None:
        self.target = None

    @property
    def move(self) -> Attack | None:
        return None if self.target is None else Attack(self.cursor, self.target, self.with_card)

    def go_on(self) -> None:
        self.target = max(self.targets, key=self.chances.__getitem__)

    def adopt(self, move: Move) -> None:
        assert isinstance(move, Attack)
        self.cursor, self.with_card, self.target = move.attacker, move.with_card, move.target


def begin(view: MatchView) -> Stage:
    """The stage of a seat's open decision."""
    match view.public.tasks[view.seat]:
        case Task.EXCHANGE:
            return Exchanging(view)
        case Task.ARM:
            return Arming(view)
    return Aiming(view)


def _beside(places: list[int], place: int, by: int) -> int:
    return places[(places.index(place) + by) % len(places)]
