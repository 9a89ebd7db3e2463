"""The lobby's menus. Each ends in a request to the server, or goes back."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from nopclient.games import game_text
from nopclient.i18n import _
from nopclient.model.controls import Field, T
from nopclient.model.screens.lobby import LobbyModel
from nopclient.plain.console import Console
from nopclient.plain.history import choose_record
from nopclient.plain.panel import ask_until_taken, change_field
from nopclient.plain.reports import listing
from nopclient.plain.tutorial import learn
from nopcore.games import GAMES


class _Back(Exception):
    """The player went back to the first menu."""


class LobbyMenu:
    """The lobby as numbered menus."""

    def __init__(self, console: Console, model: LobbyModel) -> None:
        self._console, self._model = console, model

    async def ask(self) -> bool:
        """Put the menus until the player picks something to do. False if that is to quit."""
        choices: list[tuple[str, Any]] = [
            (_("Quick play"), self._quick_play),
            (_("Create a table"), self._create),
            (_("Join a table"), partial(self._pick_table, "join")),
            (_("Join with a code"), self._join_by_code),
            (_("Watch a table"), partial(self._pick_table, "watch")),
            (_("Leaderboard"), self._leaderboard),
            (_("History"), self._history),
            (_("Learn to play"), self._learn),
            *[(_("More"), self._more)] * self._model.state.more.offered,
            (_("Quit"), None),
        ]
        while chosen := await self._console.choose(_("What would you like to do?"), choices):
            with suppress(_Back):
                await chosen()
                return True
        return False

    async def _choose(self, text: str, choices: Sequence[tuple[str, T]]) -> T:
        chosen = await self._console.choose_or_back(text, choices)
        if chosen is None:
            raise _Back
        return chosen

    async def _game(self) -> str:
        games = [(f"{game.title}: {game_text(name).blurb()}", name) for name, game in GAMES.items()]
        return await self._choose(_("Which game?"), games)

    async def _quick_play(self) -> None:
        self._model.quick_play(await self._game())

    async def _leaderboard(self) -> None:
        self._model.open_leaderboard(await self._game())

    async def _history(self) -> None:
        if (record := await choose_record(self._console, self._model.history)) is not None:
            self._model.replay(record)
        if self._model.state.panels.front is None:
            raise _Back

    async def _learn(self) -> None:
        if (game := await learn(self._console, None, _("Back"))) is None:
            raise _Back
        self._model.play_bots(game)

    async def _more(self) -> None:
        self._model.state.more.open()

    async def _pick_table(self, action: str) -> None:
        entries = [entry for entry in self._model.tables() if action in entry.actions]
        if not entries:
            self._console.say(_("There is no such table now. You could create one."))
            raise _Back
        tables = [(listing(entry), entry.actions[action]) for entry in entries]
        (await self._choose(_("Which table?"), tables)).run()

    async def _join_by_code(self) -> None:
        if not (code := await self._console.ask(_("What is the code? An empty line goes back."))):
            raise _Back
        self._model.join_by_code(code)

    async def _create(self) -> None:
        setup = self._model.setup
        setup.fields()[0].set(await self._game())
        naming = _("Name the table, or leave the line empty.")
        await ask_until_taken(self._console, naming, setup.rename)
        while True:
            fields = [(f"{field.label}: {field.shown}", field) for field in setup.fields()[1:]]
            question, go = _("Create it, or change an option?"), (setup.verb(), True)
            chosen = await self._choose(question, [go, *fields])
            if not isinstance(chosen, Field):
                return self._model.create()
            await change_field(self._console, chosen)
