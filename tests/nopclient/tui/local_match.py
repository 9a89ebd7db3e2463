"""Matches in this process, on the real match screen, for tests and pictures."""

from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec

from nopclient.connection.view import MatchView
from nopclient.storage.settings import SettingsFile
from nopclient.tui.base import BaseApp
from nopclient.tui.match.screen import MatchScreen
from nopcore.bots import choose
from nopcore.decks.builtin import builtin_deck
from nopcore.games import GAMES
from nopcore.match import Match
from nopcore.protocol.replies import SeatInfo
from tests.nopclient.tui.driver import settle

NAMES = ("Ada", "Bot 1", "Bot 2", "Bot 3", "Bot 4", "Bot 5")


def deal(seats=2, seed=0, options=None, deck=None, game="nop"):
    rules = GAMES[game](deck or builtin_deck(game), options or {}, seats)
    return Match(rules, seed.to_bytes(32, "big"))


def play_until(match, reached, level="normal"):
    """Bots play every seat until `reached(match)`."""
    rng = Random(0)
    while not reached(match):
        seat = match.to_act[0]
        match.play(seat, choose(level, match.game, match.sight(seat), rng))
    return match


def settings_in_memory(**settings):
    with TemporaryDirectory() as folder:
        file = SettingsFile(Path(folder) / "settings.json")
    file.current = msgspec.structs.replace(file.current, **settings)
    return file


class LocalMatch(MatchScreen):
    def make_move(self, move, decision):
        app = self.app
        assert decision == app.match.answered[app.seat]
        app.posted.append(move)
        app.play(app.seat, move)
        app.let_bots_play()

    def say(self, text):
        self.app.posted.append(text)
        self.add_chat(self.app.seats[self.app.seat or 0].name, text)

    def leave(self):
        self.app.posted.append("leave")

    def resign(self):
        self.app.posted.append("resign")


class LocalApp(BaseApp):
    """Stands where the network would: bots answer at once, and `posted` keeps what was sent."""

    def __init__(self, match, seat=0, names=NAMES, level="normal", settings=None, **changes):
        super().__init__(settings_in_memory(**{"motion": False, **(settings or {})}))
        self.match, self.seat, self.level, self.changes = match, seat, level, changes
        self.seats = [SeatInfo(name) for name in names[: match.game.seats]]
        self.posted = []
        self.rings = 0
        self._rng = Random(0)
        self.match_screen = LocalMatch(self.view())
        self.table = self.match_screen.table

    def view(self):
        view = MatchView.of(self.match, "Friday night", self.seats, self.seat)
        return replace(view, **self.changes)

    async def on_mount(self):
        await self.push_screen(self.match_screen)

    def bell(self):
        self.rings += 1

    def play(self, seat, move):
        events = self.match.play(seat, move)
        self.match_screen.show(self.view(), events)

    def let_bots_play(self):
        match = self.match
        while self.level and (others := [s for s in match.to_act if s != self.seat]):
            self.play(others[0], choose(self.level, match.game, match.sight(others[0]), self._rng))


@asynccontextmanager
async def sit(match, size=(80, 24), **arguments):
    app = LocalApp(match, **arguments)
    async with app.run_test(size=size) as pilot:
        await settle(app)
        # The screen underneath still has a frame to draw, which repaints the one on top.
        app.screen_stack[0]._on_timer_update()
        await settle(app)
        yield pilot
