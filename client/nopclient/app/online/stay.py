"""What the screens of one stay on a server share, and what those with a chat have in common."""

import os
import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.widgets import Input

from nopclient.app.match.canvas import Canvas, Span
from nopclient.app.online.chat import ChatLog
from nopclient.app.sheets.menu import MenuPopup, Row
from nopclient.app.sheets.question import Line
from nopclient.app.sheets.sheet import Sheet, paint_header
from nopclient.app.window import Window
from nopclient.client import Client
from nopclient.i18n import _
from nopcore.games import GAMES
from nopcore.protocol.limits import CHAT_CHARS
from nopcore.protocol.replies import Lobby, SeatInfo, TableInfo, Welcome
from nopcore.protocol.requests import Join
from nopcore.text import clean


@dataclass
class Stay:
    """The `Visit` keeps it up to date; screens read it, and ask the server through `client`."""

    client: Client
    say: Callable[[str], None]
    lobby: Lobby = field(default_factory=lambda: Lobby((), (), 0, 0))
    table: TableInfo | None = None
    chat: ChatLog = field(default_factory=ChatLog)
    kept_seats: set[str] = field(default_factory=set)
    """Tables that keep a seat for this player, and that the lobby does not list."""
    resigned_at: set[str] = field(default_factory=set)
    """Tables where the lobby still lists this player, though a bot has their seat."""
    banner: str = ""

    @property
    def me(self) -> str:
        return self.client.session.name

    @property
    def solo(self) -> bool:
        return self.client.address.private

    @property
    def welcome(self) -> Welcome:
        assert self.client.session.welcome is not None
        return self.client.session.welcome

    @property
    def my_seat(self) -> SeatInfo | None:
        seats = self.table.seats if self.table else ()
        return next((seat for seat in seats if seat.name == self.me), None)

    @property
    def could_sit(self) -> bool:
        """A spectator, at a table that waits with a free seat."""
        table = self.table
        if table is None or self.my_seat is not None:
            return False
        return table.phase == "waiting" and len(table.seats) < table.size

    def sit(self) -> None:
        if self.table is not None:
            self.client.send(Join(self.table.name, self.table.code))


def game_title(name: str) -> str:
    """A later server may offer a game that this client does not know."""
    return GAMES[name].title if name in GAMES else name


class Room(Sheet[None]):
    """A screen with a header, a chat, and a banner for a lost connection."""

    app: Window

    def __init__(self, stay: Stay) -> None:
        super().__init__()
        self.stay = stay
        self._line = Line(max_length=CHAT_CHARS, compact=True, select_on_focus=False, id="chat")
        self._line.display = False

    def company(self) -> Sequence[str]:
        """The people who could be muted."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from (*super().compose(), self._line)

    def paint_header(self, canvas: Canvas, title: str, about: str, right: Sequence[Span]) -> None:
        paint_header(canvas, [(title, "accent bold"), (f" · {about}", "bold")], right)
        if self.stay.banner:
            canvas.fill(Region(0, 0, canvas.width, 1), "red")
            canvas.text(0, 0, self.stay.banner, "background bold", canvas.width, "center")

    def paint_chat(self, canvas: Canvas, region: Region) -> None:
        inside = canvas.box(region, title=[(_("Chat"), "muted")]).shrink((0, 1, 0, 1))
        self.stay.chat.paint(canvas, inside, self.stay.table is not None, self.stay.me)
        canvas.spot(region, partial(self.press, "c"))

    def paint_guest_code(self, canvas: Canvas) -> int:
        """Along the foot, for an SSH guest with no key. Gives the first row that it took."""
        code = clean(os.environ.get("NOP_GUEST_CODE", ""))
        if not (self.app.guest and code):
            return canvas.height
        top = canvas.height - 2
        text = _("Keep the code {code}. If you are cut off, this brings your seat back:", code=code)
        canvas.text(1, top, text, "yellow", canvas.width - 2)
        login = shlex.quote(f"{self.stay.me}+{code}")
        command = clean(os.environ.get("NOP_GUEST_RETURN", "")) or f"ssh -p PORT {login}@HOST"
        canvas.text(3, top + 1, command, "bold", canvas.width - 4)
        return top

    def handle(self, key: str) -> None:
        if key == "c" and not self.stay.solo:
            self._line.placeholder = _("Say something. Enter sends it, Esc closes.")
            self._line.display, self.bar.display = True, False
            self.set_focus(self._line)
        elif key == "m" and not self.stay.solo:
            self.app.push_screen(Muting(self.stay, self.company))

    def press(self, key: str) -> None:
        self._close_chat()
        super().press(key)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.widget is self.surface:
            self._close_chat()

    def _close_chat(self) -> None:
        if self._line.display:
            self.set_focus(None)
            self._line.display, self.bar.display = False, True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self._line.display or action != "press" or parameters == ("escape",)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._line.clear()
        self.press("escape")
        if text := clean(event.value):
            self.stay.say(text)


class Muting(MenuPopup[None]):
    def __init__(self, stay: Stay, company: Callable[[], Sequence[str]]) -> None:
        super().__init__()
        self._stay, self._company = stay, company
        self._names: list[str] = []

    def heading(self) -> str:
        return _("Mute")

    def lead(self) -> str:
        if not self.rows():
            return _("Nobody else is here.")
        return _("You do not see what a muted player writes. During a match, say /mute NAME.")

    def rows(self) -> Sequence[Row]:
        stay = self._stay
        speakers = [line.name for line in stay.chat.heard(stay.table is not None)]
        self._names = list(dict.fromkeys([*self._names, *self._company(), *speakers]))
        return [
            Row(
                name,
                [(name, "")],
                value=_("muted") if stay.chat.is_muted(name) else _("heard"),
                step=partial(self._toggle, name),
            )
            for name in self._names
            if name not in ("", stay.me)
        ]

    def _toggle(self, name: str, _way: int) -> None:
        self._stay.chat.toggle(name)
