"""A table as it is being set up, and the values that each of its options can take."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from nopclient.tui.widgets.menu import cycle
from nopcore.games import DEFAULT_GAME, GAMES
from nopcore.options import BUILT_IN, TABLE_OPTIONS, Option, Value, spell
from nopcore.protocol.replies import DeckOffer
from nopcore.protocol.requests import Setup

_SECONDS = (0, 0.5, 1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90, 120, 300, 600, 1800, 3600)


@dataclass
class SetupModel:
    """It outlives the form, so a refusal loses nothing."""

    decks: Sequence[DeckOffer]
    solo: bool = False
    name: str = ""
    game: str = DEFAULT_GAME
    seats: int = 0
    bots: int = 0
    auto: bool = True
    values: dict[str, Value] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.seats = self.seats or self._usual_seats()

    def options(self) -> list[Option]:
        """Those that make a difference at this table."""
        idle = {"private"} if self.solo else set()
        if len(self._decks()) < 2:
            idle.add("deck")
        return [o for o in (*GAMES[self.game].options, *TABLE_OPTIONS) if o.name not in idle]

    def value(self, option: Option) -> Value:
        return self.values.get(option.name, option.default)

    def seat_choices(self) -> range:
        usual = GAMES[self.game].seat_range
        most = self._decks().get(str(self.values.get("deck", BUILT_IN)), usual[-1])
        return range(usual[0], max(min(most, usual[-1]), usual[0]) + 1)

    def step_game(self, way: int) -> None:
        self.game = cycle(list(GAMES), self.game, way)
        self.seats = self._usual_seats()
        self.values.pop("deck", None)
        self._fit()

    def step_seats(self, way: int) -> None:
        self.seats = cycle(self.seat_choices(), self.seats, way)
        self._fit()

    def step_bots(self, way: int) -> None:
        self.bots = cycle(range(self.seats), self.bots, way)

    def step_auto(self, _way: int) -> None:
        self.auto = not self.auto

    def step_option(self, option: Option, way: int) -> None:
        self.values[option.name] = cycle(self._choices(option), self.value(option), way)
        self._fit()

    def setup(self) -> Setup:
        changed = [o for o in self.options() if self.value(o) != o.default]
        options = {option.name: spell(self.value(option)) for option in changed}
        return Setup(self.game, self.seats, self.bots, options, self.auto)

    def _choices(self, option: Option) -> Sequence[Value]:
        low, high = option.bounds
        if isinstance(option.default, bool):
            return (False, True)
        if isinstance(option.default, str):
            return option.choices or list(self._decks())
        if isinstance(option.default, int):
            return range(low, high + 1)
        # Steps in proportion to the range: half a second suits a bot's pace, but not a clock.
        steps = [step for step in _SECONDS if high / 400 <= step <= high]
        return sorted({low, option.default, *steps})

    def _decks(self) -> dict[str, int]:
        offers = {offer.name: offer.most_seats for offer in self.decks if offer.game == self.game}
        return {BUILT_IN: GAMES[self.game].seat_range[-1]} | offers

    def _usual_seats(self) -> int:
        """People have to be waited for, so a table for them starts as small as it can."""
        game = GAMES[self.game]
        return game.usual_seats if self.solo else game.seat_range[0]

    def _fit(self) -> None:
        self.seats = min(self.seats, self.seat_choices()[-1])
        self.bots = min(self.bots, self.seats - 1)
