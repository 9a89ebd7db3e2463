"""The start screen: solo play, the tutorials, servers, replays and settings."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from textual.geometry import Region

from nopclient.address import Address, parse_address
from nopclient.connection import discovery
from nopclient.connection.plan import Plan
from nopclient.i18n import _
from nopclient.model.daily.page import DailyPanel
from nopclient.model.daily.tries import DailyTries
from nopclient.model.your_record.own_matches import OwnMatches
from nopclient.model.your_record.page import YourRecordPanel
from nopclient.model.your_record.progress import NextLevel
from nopclient.tui.app import NopApp
from nopclient.tui.drawing.canvas import Canvas
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.online.router import visit_server
from nopclient.tui.settings import SettingsPopup
from nopclient.tui.start.lan import LanSearch
from nopclient.tui.start.learn import learn
from nopclient.tui.start.saved import SavedReplays
from nopclient.tui.start.solo import play_solo
from nopclient.tui.title import LOGO_ROWS, TitleScreen, paint_logo
from nopclient.tui.widgets.menu import Menu, MenuRow
from nopclient.tui.widgets.question import QuestionPopup
from nopcore import __version__
from nopcore.errors import NopError
from nopcore.text import clean

MENU_COLUMNS = 44


class StartScreen(TitleScreen):
    """The title screen with the main menu."""

    app: NopApp

    def __init__(self, stop: Callable[[], object]) -> None:
        super().__init__(stop)
        self.menu = Menu(self._rows)
        self._typed = ""
        """The last address, so that a slip in it can be mended."""

    def on_mount(self) -> None:
        if problem := self.app.settings.problem:
            self.tell(self.app.word(problem))

    def paint(self, canvas: Canvas) -> None:
        if not self.is_active:
            return
        count = len(self._rows())
        below = paint_logo(canvas, max(canvas.height - LOGO_ROWS - count - 3, 0) // 2) + 1
        if self.app.busy:
            canvas.text(0, below, self.status, "accent", canvas.width, "center")
            return
        height = min(count, canvas.height - below - 1)
        left = (canvas.width - MENU_COLUMNS) // 2
        self.menu.paint(canvas, Region(left, below, MENU_COLUMNS, height))
        if row := self.menu.current:
            y = min(below + height + 1, canvas.height - 1)
            canvas.text(0, y, row.help, "muted italic", canvas.width, "center")
        canvas.text(0, 0, __version__, "faint", canvas.width - 1, "right")
        canvas.text(1, 0, clean(self.app.settings.current.name), "muted", 18)

    def keys(self) -> Sequence[Key]:
        if not self.is_active:
            return []
        if self.app.busy:
            return [Key("escape", "Esc", _("Cancel"))]
        move, choose = Key("down", "↑↓", _("Move")), Key("enter", _("Enter"), _("Choose"))
        return [move, choose, *super().keys()]

    def handle(self, key: str) -> None:
        if not self.app.busy:
            self.menu.handle(key)
        elif key in ("escape", "q"):
            self.app.end_flow()

    def _rows(self) -> list[MenuRow]:
        entries = {
            "s": (_("Play against bots"), _("Start a match on this machine, or go on with one.")),
            "t": (_("Learn to play"), _("A short match that teaches a game as you play it.")),
            "d": (_("Daily deal"), _("Today's cards and bots, the same for everyone.")),
            "c": (
                _("Connect to a server"),
                _("Meet your friends where one of them runs nopserver."),
            ),
            "f": (_("Find on the LAN"), _("Ask which servers are on your network.")),
            "r": (_("Replays"), _("Step through a match that you played or watched.")),
            "y": (_("Your record"), _("Your wins, your streaks, and mistakes to practise.")),
            "o": (_("Settings"), _("Your name, language, theme and more.")),
            "q": (_("Quit"), ""),
        }
        if not self.app.profile.results.begun:
            del entries["y"]
        rows = []
        for key, (label, about) in entries.items():
            rows.append(MenuRow(key, [(label, "")], partial(self._open, key), key, help=about))
            if key == "c":
                rows += [self._recent_row(*numbered) for numbered in enumerate(self._recent(), 1)]
        return rows

    def _open(self, key: str) -> None:
        app = self.app
        acts: dict[str, Callable[[], object]] = {
            "s": lambda: app.begin(play_solo),
            "t": lambda: app.begin(partial(learn, None)),
            "d": lambda: app.panels.open(DailyPanel(DailyTries(app.profile))),
            "c": self._ask_address,
            "f": lambda: app.push_screen(LanSearch(discovery.discover), self._connect),
            "r": lambda: app.push_screen(SavedReplays(app.profile.path / "records")),
            "y": self._open_record,
            "o": lambda: app.push_screen(SettingsPopup(with_name=True)),
            "q": app.exit,
        }
        acts[key]()

    def _open_record(self) -> None:
        def play(step: NextLevel) -> None:
            app.panels.close_all()
            app.begin(partial(play_solo, game=step.game, level=step.level))

        app = self.app
        try:
            app.panels.open(YourRecordPanel(OwnMatches(app.profile), play))
        except NopError as error:
            self.tell(app.word(error))

    def _recent_row(self, number: int, address: Address) -> MenuRow:
        spans, about = [("  ", ""), (str(address), "cyan")], _("Connect to this server again.")
        connect = partial(self._connect, address)
        return MenuRow(str(address), spans, connect, str(number), help=about)

    def _recent(self) -> list[Address]:
        addresses = []
        for typed in self.app.settings.current.recent[:9]:
            with suppress(NopError):
                addresses.append(parse_address(typed))
        return list(dict.fromkeys(addresses))

    def _ask_address(self) -> None:
        def read(typed: str) -> Address:
            self._typed = typed
            # People paste the whole command from the server's banner.
            return parse_address(typed.strip().removeprefix("nopclient connect"))

        text = _("Type the address from the server's banner, such as attic or 192.168.1.20:5555.")
        question = QuestionPopup(_("Connect to a server"), text, read, value=self._typed)
        self.app.push_screen(question, self._connect)

    def _connect(self, address: Address | None) -> None:
        if address is not None:
            self.app.begin(partial(visit_server, Plan(self.app.profile, address)))
