"""Vaticano's screen over a match that runs in the test."""

from dataclasses import replace
from random import Random

from nopclient.app.base import BaseApp
from nopclient.app.match.screen import MatchScreen
from nopclient.settings import SettingsFile
from nopclient.view import MatchView
from nopcore.bots import choose
from nopcore.decks.builtin import builtin_deck
from nopcore.decks.deck import Deck
from nopcore.games.vaticano.game import Vaticano
from nopcore.match import Match
from nopcore.protocol.replies import SeatInfo


def deal(seed=14, deck=None, **options):
    game = Vaticano(deck or builtin_deck("vaticano"), {"side": "guards", **options}, 2)
    return Match(game, bytes([seed]) * 32)


def play_until(match, done, level="normal"):
    """Bots make every move until `done(match)`."""
    rng = Random(0)
    while not done(match):
        seat = match.to_act[0]
        match.play(seat, choose(level, match.game, match.sight(seat), rng))
    return match


def view_of(match, seat=0, names=("Anna", "Bot 1"), **changes):
    view = MatchView.of(match, "Friday night", [SeatInfo(name) for name in names], seat)
    return replace(view, **changes)


def armoury(kinds=9, word="{}"):
    """A deck with many kinds of weapon, and weapon cards that lack a half."""
    rows = []
    for side, other in (("guards", "shadows"), ("shadows", "guards")):
        for n in range(kinds):
            attack, defence = word.format(f"{side[0]}-hit{n}"), word.format(f"{side[0]}-ward{n}")
            card = {"side": side, "name": word.format(f"{side[0]}-card{n}")}
            halves = [{"attack": attack}, {"defence": defence}][n % 2]
            rows += [
                {"type": "character", **card, "attack": attack, "defence": defence},
                {"type": "weapon", **card, **halves, "copies": 2},
                {"type": "legend", "attack": word.format(f"{other[0]}-hit{n}"), "defence": defence},
            ]
    return Deck("vaticano", "armoury", tuple(rows))


class LocalApp(BaseApp):
    """Unless `bot` is None, a bot of that level makes the other seat's moves at once."""

    def __init__(self, folder, match, bot="normal", settings=None, **viewing):
        file = SettingsFile(folder / "settings.json")
        file.change(**{"motion": False, **(settings or {})})
        super().__init__(file)
        self.match, self._bot, self._viewing = match, bot, viewing
        self._rng = Random(1)
        self.match_screen = MatchScreen(view_of(match, **viewing))
        self.table = self.match_screen.table

    def on_mount(self):
        self.push_screen(self.match_screen)

    def play(self, seat, move):
        events = self.match.play(seat, move)
        self.match_screen.show(view_of(self.match, **self._viewing), events)

    def on_match_screen_move(self, message):
        match, seat = self.match, self.table.view.seat
        assert message.decision == match.answered[seat]
        self.play(seat, message.move)
        while self._bot and 1 - seat in match.to_act:
            self.play(1 - seat, choose(self._bot, match.game, match.sight(1 - seat), self._rng))

    @property
    def text(self):
        """What the table shows."""
        return "\n".join(self.table.render_line(y).text for y in range(self.table.size.height))
