"""The form for a new table or a solo match, built from each game's list of options."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from nopclient.games import game_text
from nopclient.i18n import _
from nopclient.model.controls import Field
from nopclient.model.text.options import word_value
from nopcore.games import DEFAULT_GAME, GAMES
from nopcore.options import BUILT_IN, TABLE_OPTIONS, Option, Value, spell
from nopcore.protocol.names import table_name
from nopcore.protocol.replies import DeckOffer, TableInfo
from nopcore.protocol.requests import Setup

_SECONDS = (0, 0.5, 1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90, 120, 300, 600, 1800, 3600)


class SetupModel:
    """A table as it is being set up. In a `solo` match, bots take all the other seats.

    `skilled` says whether the server has that level.
    """

    def __init__(
        self,
        decks: Sequence[DeckOffer],
        solo: bool = False,
        game: str = DEFAULT_GAME,
        level: str = "",
        skilled: bool = True,
    ) -> None:
        self._skilled = skilled
        self.solo, self.name, self._offers = solo, "", decks
        self._values: dict[str, Value] = {"bots": 0, "auto": True}
        self._set("game", game)
        if level:
            self._set("level", level)

    def fields(self) -> list[Field]:
        """The fields that make a difference at this table."""
        titles = {name: kind.title for name, kind in GAMES.items()}
        fields = [self._field("game", _("Game"), game_text(self._game).blurb(), titles)]
        if len(sizes := self._sizes()) > 1 and self.solo:
            about, rivals = _("How many bots you play against."), {n: str(n - 1) for n in sizes}
            fields.append(self._field("seats", _("Bots"), about, rivals))
        elif len(sizes) > 1:
            about = _("How many play, bots included.")
            fields.append(self._number("seats", _("Seats"), about, sizes))
        if self.solo:
            return fields + [self._option_field(option) for option in self._options()]
        about = _("You can add more while you wait. A match with a bot is not rated.")
        fields.append(self._number("bots", _("Bots"), about, range(int(self._values["seats"]))))
        fields += [self._option_field(option) for option in self._options()]
        about = _("You can always start early, with those who have come.")
        starts = {True: _("when it is full"), False: _("when I say")}
        return [*fields, self._field("auto", _("Start"), about, starts)]

    def start_from(self, table: TableInfo) -> None:
        """Take the values of a table that is to be changed."""
        self._set("game", table.game)
        self._values |= {**table.options, "auto": table.auto}
        if self._values.get("deck") not in self._decks():
            self._values.pop("deck", None)
        self._set("seats", table.size)

    def rename(self, typed: str) -> str:
        """Name the table; with an empty name the server chooses. Raises `NopError`."""
        self.name = table_name(typed) if typed.strip() else ""
        return self.name

    def verb(self) -> str:
        return _("Start the match") if self.solo else _("Create the table")

    def request(self) -> Setup:
        values = self._values
        changed = [o.name for o in self._options() if values.get(o.name, o.default) != o.default]
        options = {name: spell(values[name]) for name in changed}
        seats, bots = int(values["seats"]), int(values["bots"])
        return Setup(self._game, seats, bots, options, bool(values["auto"]))

    @property
    def _game(self) -> str:
        return str(self._values["game"])

    def _set(self, key: str, value: Value) -> None:
        values = self._values
        values[key] = value
        if key == "game":
            # People have to be waited for, so a table for them starts as small as it can.
            kind = GAMES[self._game]
            values["seats"] = kind.usual_seats if self.solo else kind.seat_range[0]
            values.pop("deck", None)
        values["seats"] = seats = min(int(values["seats"]), self._sizes()[-1])
        values["bots"] = min(int(values["bots"]), seats - 1)

    def _field(self, key: str, label: str, about: str, words: Mapping[Any, str]) -> Field:
        return Field(key, label, about, self._values[key], words, partial(self._set, key))

    def _number(self, key: str, label: str, about: str, numbers: range) -> Field:
        option = Option(key, 0, label, about, bounds=(numbers[0], numbers[-1]))
        field = self._field(key, label, about, {number: str(number) for number in numbers})
        return field._replace(parse=option.parse)

    def _option_field(self, option: Option) -> Field:
        value, (low, high) = self._values.get(option.name, option.default), option.bounds
        choices: Sequence[Value] = option.choices or list(self._decks())
        if option.name == "level" and not self._skilled:
            choices = [level for level in choices if level != "skilled"]
        elif isinstance(option.default, bool):
            choices = (False, True)
        elif isinstance(option.default, int):
            choices = range(low, high + 1)
        elif isinstance(option.default, float):
            # Steps in proportion to the range: half a second suits a bot's pace, but not a clock.
            steps = [step for step in _SECONDS if high / 400 <= step <= high]
            choices = sorted({low, option.default, float(value), *steps})
        words = {choice: word_value(option, choice) for choice in choices}
        change, parse = partial(self._set, option.name), option.parse if high else None
        return Field(option.name, _(option.label), _(option.help), value, words, change, parse)

    def _options(self) -> list[Option]:
        idle = {"private": self.solo, "deck": len(self._decks()) < 2}
        return [o for o in (*GAMES[self._game].options, *TABLE_OPTIONS) if not idle.get(o.name)]

    def _decks(self) -> dict[str, int]:
        offers = {o.name: o.most_seats for o in self._offers if o.game == self._game}
        return {BUILT_IN: GAMES[self._game].seat_range[-1]} | offers

    def _sizes(self) -> range:
        usual = GAMES[self._game].seat_range
        most = self._decks()[str(self._values.get("deck", BUILT_IN))]
        return range(usual[0], max(min(most, usual[-1]), usual[0]) + 1)
