"""The form for a new table or a solo match, built from each game's list of options."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from textual.geometry import Region

from nopclient.app.match.canvas import Canvas
from nopclient.app.sheets.menu import MenuPopup, Row, cycle
from nopclient.app.sheets.question import Question
from nopclient.games import wording
from nopclient.i18n import _
from nopclient.values import word_value
from nopcore.games import DEFAULT_GAME, GAMES
from nopcore.options import BUILT_IN, TABLE_OPTIONS, Option, Value, spell
from nopcore.protocol.names import table_name
from nopcore.protocol.replies import DeckOffer
from nopcore.protocol.requests import Setup

_SECONDS = (0, 0.5, 1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90, 120, 300, 600, 1800, 3600)


@dataclass
class Draft:
    """A table as it is being set up. It outlives the form, so a refusal loses nothing."""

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


class SetupForm(MenuPopup[Draft]):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft = draft

    def heading(self) -> str:
        return _("Play against bots") if self.draft.solo else _("New table")

    def verb(self, row: Row) -> str:
        return _("Change") if row.id == "name" else self._go()

    def rows(self) -> Sequence[Row]:
        draft, game = self.draft, GAMES[self.draft.game]
        rows = [
            self._row("game", _("Game"), game.title, draft.step_game, wording(game.name).blurb())
        ]
        if len(draft.seat_choices()) > 1 and draft.solo:
            about = _("How many bots you play against.")
            rows.append(
                self._row("seats", _("Bots"), str(draft.seats - 1), draft.step_seats, about)
            )
        elif len(draft.seat_choices()) > 1:
            about = _("How many play, bots included.")
            rows.append(self._row("seats", _("Seats"), str(draft.seats), draft.step_seats, about))
        if not draft.solo:
            about = _("You can add more while you wait. A match with a bot is not rated.")
            rows.append(self._row("bots", _("Bots"), str(draft.bots), draft.step_bots, about))
        for option in draft.options():
            value, step = (
                word_value(option, draft.value(option)),
                partial(draft.step_option, option),
            )
            rows.append(self._row(option.name, _(option.label), value, step, _(option.help)))
        if not draft.solo:
            start = _("when it is full") if draft.auto else _("when I say")
            about = _("You can always start early, with those who have come.")
            rows.append(self._row("auto", _("Start"), start, draft.step_auto, about))
            name, about = draft.name or _("automatic"), _("What the lobby calls this table.")
            rows.append(
                Row("name", [(_("Table name"), "")], self._ask_name, value=name, help=about)
            )
        return rows

    def rows_needed(self) -> int:
        return super().rows_needed() + 1

    def fill(self, canvas: Canvas, inside: Region) -> None:
        super().fill(canvas, inside.shrink((0, 0, 1, 0)))
        y, label = inside.bottom - 1, f"  {self._go()}  "
        end = canvas.text(inside.x, y, label, "background bold on green", inside.width, "center")
        canvas.spot(Region(end - len(label), y, len(label), 1), self._submit)

    def _go(self) -> str:
        return _("Start the match") if self.draft.solo else _("Create the table")

    def _row(
        self, key: str, label: str, value: str, step: Callable[[int], None], about: str
    ) -> Row:
        return Row(key, [(label, "")], self._submit, value=value, step=step, help=about)

    def _submit(self) -> None:
        self.close(self.draft)

    def _ask_name(self) -> None:
        def read(typed: str) -> str:
            return table_name(typed) if typed.strip() else ""

        def named(name: str | None) -> None:
            if name is not None:
                self.draft.name = name
                self.menu.select("game")
                self.redraw()

        text = _("Leave it empty, and the table is named after you.")
        self.app.push_screen(Question(_("Table name"), text, read, value=self.draft.name), named)
