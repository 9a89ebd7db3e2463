"""Matches in this process, on the real match screen, for tests and pictures."""

from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import msgspec

from nopclient.address import Address
from nopclient.connection.view import MatchView
from nopclient.model.screens.live_match import LiveMatchModel
from nopclient.model.state import VisitState
from nopclient.storage.profile import Profile
from nopclient.storage.settings import SettingsFile
from nopclient.tui.base import BaseApp
from nopclient.tui.online.match import LiveMatchScreen
from nopcore.bots import choose
from nopcore.decks.builtin import builtin_deck
from nopcore.games import GAMES
from nopcore.match import Match
from nopcore.protocol.message import type_of
from nopcore.protocol.replies import Chat, SeatInfo, Welcome
from nopcore.protocol.requests import Say
from tests.nopclient.tui.driver import draw_frame, settle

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


class LocalApp(BaseApp):
    """Stands where the network would: bots answer at once, and `posted` keeps what was sent."""

    def __init__(self, match, seat=0, names=NAMES, level="normal", settings=None, **changes):
        super().__init__(settings_in_memory(**{"motion": False, **(settings or {})}))
        self.match, self.seat, self.level, self.changes = match, seat, level, changes
        self.seats = [SeatInfo(name) for name in names[: match.game.seats]]
        self.posted = []
        self.rings = 0
        self._rng = Random(0)
        welcome = Welcome(1, "attic", "Ada", (), (), elsewhere=False)
        session = SimpleNamespace(
            welcome=welcome,
            name="Ada",
            request=self._asked,
            play=self._moved,
            resign=self._resigned,
        )
        self.state = VisitState(session, Address("127.0.0.1", private=True), self, False, Profile())
        self.state.chat.at_table = True
        self.model = LiveMatchModel(self.state, 1, self.view())
        self.state.chat.listeners += [self.model.log.add_chat, lambda line: self.redraw()]
        self.match_screen = LiveMatchScreen(self.model)
        self.table = self.match_screen.table

    def _asked(self, command):
        self.posted.append(command.text if isinstance(command, Say) else type_of(command))
        if isinstance(command, Say):
            self.hear(self.seats[self.seat or 0].name, command.text)

    def _moved(self, move, seen):
        assert seen.decision == self.match.answered[self.seat]
        self.posted.append(move)
        self.play(self.seat, move)
        self.let_bots_play()

    def _resigned(self):
        self.posted.append("resign")

    def redraw(self):
        self.match_screen.redraw()

    def hear(self, name, text):
        self.state.chat.add(Chat(name, text, at_table=True))

    def refuse(self, text):
        self.model.unlock()
        self.match_screen.tell(text)
        self.redraw()

    def banner(self, text):
        self.state.banner = text
        self.redraw()

    def view(self):
        view = MatchView.of(self.match, "Friday night", self.seats, self.seat)
        return replace(view, **self.changes)

    async def on_mount(self):
        await self.push_screen(self.match_screen)

    def bell(self):
        self.rings += 1

    def play(self, seat, move):
        events = self.match.play(seat, move)
        self.model.show(self.view(), events)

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
        draw_frame(app.screen_stack[0])
        await settle(app)
        yield pilot
