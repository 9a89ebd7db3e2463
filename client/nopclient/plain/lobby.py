"""The lobby's menus. Each ends in a request to the server, or goes back."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from nopclient.games import game_text, game_title
from nopclient.i18n import _, ngettext, word_error
from nopclient.model.option_text import word_value
from nopclient.plain.console import Console
from nopcore.errors import NopError
from nopcore.games import GAMES
from nopcore.games.interface import AnyGame
from nopcore.options import TABLE_OPTIONS, Option, spell
from nopcore.protocol.names import table_name
from nopcore.protocol.replies import DeckOffer, Listing, LobbyInfo, Ratings
from nopcore.protocol.requests import AskRatings, Command, Create, Join, QuickPlay, Setup

T = TypeVar("T")


class _Back(Exception):
    pass


class LobbyMenu:
    def __init__(self, console: Console, decks: Sequence[DeckOffer]) -> None:
        self.lobby: LobbyInfo | None = None
        self._console, self._decks = console, decks

    def hear(self, lobby: LobbyInfo) -> None:
        """Only a new table is worth breaking in for."""
        old, self.lobby = self.lobby, lobby
        if old is None:
            self._console.say(*self.survey())
            return
        known = {table.name for table in old.tables}
        for table in lobby.tables:
            if table.name not in known and _has_room(table):
                self._console.say(_("New table: {table}", table=_listing(table)))

    def survey(self) -> list[str]:
        if (lobby := self.lobby) is None:
            return []
        players = ngettext(
            "{n} player is here: {names}.",
            "{n} players are here: {names}.",
            lobby.player_count,
            names=", ".join(lobby.players),
        )
        tables = ngettext("There is {n} table.", "There are {n} tables.", lobby.table_count)
        return [_("You are in the lobby."), players, tables, *map(_listing, lobby.tables)]

    async def ask(self) -> Command | None:
        """What the player wants of the server; None to quit."""
        choices: list[tuple[str, Callable[[], Awaitable[Command]] | None]] = [
            (_("Quick play"), self._quick_play),
            (_("Create a table"), self._create),
            (_("Join a table"), lambda: self._join(watch=False)),
            (_("Join with a code"), self._join_by_code),
            (_("Watch a table"), lambda: self._join(watch=True)),
            (_("Leaderboard"), self._leaderboard),
            (_("Quit"), None),
        ]
        while chosen := await self._console.choose(_("What would you like to do?"), choices):
            try:
                return await chosen()
            except _Back:
                continue
        return None

    async def _choose(self, text: str, choices: Sequence[tuple[str, T]]) -> T:
        back = {"b": None, "back": None}
        chosen = await self._console.choose(text, [*choices, (_("Back"), None)], back)
        if chosen is None:
            raise _Back
        return chosen

    async def _game(self) -> type[AnyGame]:
        games = [(f"{game.title}: {game_text(name).blurb()}", game) for name, game in GAMES.items()]
        return await self._choose(_("Which game?"), games)

    async def _quick_play(self) -> Command:
        return QuickPlay((await self._game()).name)

    async def _leaderboard(self) -> Command:
        return AskRatings((await self._game()).name)

    async def _join(self, watch: bool) -> Command:
        tables = [t for t in (self.lobby.tables if self.lobby else ()) if watch or _has_room(t)]
        if not tables:
            self._console.say(_("There is no such table now. You could create one."))
            raise _Back
        name = await self._choose(_("Which table?"), [(_listing(t), t.name) for t in tables])
        return Join(name, watch=watch)

    async def _join_by_code(self) -> Command:
        if code := await self._console.ask(_("What is the code? An empty line goes back.")):
            return Join(code=code)
        raise _Back

    async def _create(self) -> Command:
        game = await self._game()
        name, seats = await self._table_name(), game.usual_seats
        if len(game.seat_range) > 1:
            first, last = game.seat_range[0], game.seat_range[-1]
            seats = await self._number(_("How many seats"), first, last, seats)
        bots = await self._number(_("How many bots"), 0, seats - 1, 0)
        return Create(name, Setup(game.name, seats, bots, await self._options(game)))

    async def _table_name(self) -> str:
        while typed := await self._console.ask(_("Name the table, or leave the line empty.")):
            try:
                return table_name(typed)
            except NopError as error:
                self._console.say(word_error(error))
        return ""

    async def _number(self, what: str, low: int, high: int, usual: int) -> int:
        """Typed as it is: in a list of numbers, choice 1 would be two seats."""
        numbers = {str(number): number for number in range(low, high + 1)} | {"": usual}
        question = _(
            "{what}, from {low} to {high}? An empty line gives {usual}.",
            what=what,
            low=low,
            high=high,
            usual=usual,
        )
        while (typed := await self._console.ask(question)) not in numbers:
            pass
        return numbers[typed]

    async def _options(self, game: type[AnyGame]) -> dict[str, str]:
        given: dict[str, str] = {}
        while True:
            choices: list[tuple[str, Option | bool]] = [(_("Create the table"), True)]
            for option in (*game.options, *TABLE_OPTIONS):
                value = option.parse(given.get(option.name, spell(option.default)))
                choices.append((f"{_(option.label)}: {word_value(option, value)}", option))
            chosen = await self._choose(_("Create it, or change an option?"), choices)
            if not isinstance(chosen, Option):
                return given
            if typed := await self._value(chosen, game):
                given[chosen.name] = typed

    async def _value(self, option: Option, game: type[AnyGame]) -> str:
        words = ("on", "off") if isinstance(option.default, bool) else option.choices
        if option.name == "deck":
            words = tuple(deck.name for deck in self._decks if deck.game == game.name)
        if words:
            choices = [(word_value(option, option.parse(word)), word) for word in words]
            return await self._console.choose(_(option.help), choices, {"b": "", "back": ""})
        question = f"{_(option.help)} {_('Type a number, or an empty line to keep it.')}"
        while typed := await self._console.ask(question):
            try:
                return spell(option.parse(typed))
            except NopError as error:
                self._console.say(word_error(error))
        return ""


def leaderboard(ratings: Ratings) -> list[str]:
    if not ratings.standings:
        return [_("Nobody has a rating yet. Matches between people are rated.")]
    return [
        _(
            "Place {place}: {name}, rating {rating}, won {wins} of {matches}.",
            place=place,
            name=standing.name,
            rating=standing.rating,
            wins=standing.wins,
            matches=standing.matches,
        )
        for place, standing in enumerate(ratings.standings, 1)
    ]


def _has_room(table: Listing) -> bool:
    return not table.playing and len(table.players) < table.seats


def _listing(table: Listing) -> str:
    fields = {
        "table": table.name,
        "game": game_title(table.game),
        "names": ", ".join(table.players),
    }
    if table.playing:
        return _("{table}, {game}, playing: {names}.", **fields)
    return _(
        "{table}, {game}, {taken} of {seats} seats taken: {names}.",
        taken=len(table.players),
        seats=table.seats,
        **fields,
    )
