"""A table before its match: the seats, the options, and how friends get there."""

from collections.abc import Sequence

from textual.geometry import Region

from nopclient.games import game_title
from nopclient.i18n import _
from nopclient.model.screens.waiting_room import WaitingModel
from nopclient.model.text.options import table_options
from nopclient.model.text.tables import tally_line, who_watches
from nopclient.tui.drawing.canvas import Canvas, wrap
from nopclient.tui.drawing.keybar import Key, action_keys
from nopclient.tui.drawing.prompts import forms
from nopclient.tui.drawing.themes import seat_ink
from nopclient.tui.match.pages import rules_page
from nopclient.tui.online.chat_screen import ChatScreen
from nopclient.tui.online.phones import PhonesPopup
from nopclient.tui.widgets.menu import Menu, MenuRow, column
from nopclient.tui.widgets.more import more_key
from nopcore.games import GAMES
from nopcore.protocol.replies import SeatInfo
from nopcore.text import N_

_MOST_SEATS = max(game.seat_range[-1] for game in GAMES.values())
_KEYS = {"r": "ready", "j": "sit", "s": "start", "b": "bot", "q": "leave"}
_CUES = {
    "ready": N_("Press r when you are ready."),
    "start": N_("Press s to start."),
    "remove": N_("Choose a seat, and press x to remove it."),
    "bot": N_("Press b to add a bot."),
    "start-or-bot": N_("Press s to start now, or b to add a bot."),
}


class WaitingScreen(ChatScreen[WaitingModel]):
    """The waiting room."""

    def __init__(self, model: WaitingModel) -> None:
        super().__init__(model)
        self.menu = Menu(self._rows)

    def paint(self, canvas: Canvas) -> None:
        table, width = self.model.table, canvas.width
        watchers = who_watches(table.spectators, table.watchers)
        self.paint_header(canvas, game_title(table.game), table.name, [(watchers, "muted")])
        status = forms(self.model.status(), _CUES)[0]
        canvas.text(1, 2, status, "accent bold", width - 2, "center")
        canvas.text(1, 3, tally_line(table), "muted", width - 2, "center")
        options = table_options(table)
        height, side = max(len(options), _MOST_SEATS) + 2, max(width * 2 // 5, 32)
        taken = [(f"{len(table.seats)}/{table.size}", "muted")]
        seats = Region(0, 4, width - side, height)
        self.menu.paint(canvas, canvas.box(seats, title=[(_("Seats"), "bold")], corner=taken))
        inside = canvas.box(Region(seats.right, 4, side, height), title=[(_("Options"), "muted")])
        for y, (label, value, changed) in enumerate(options, inside.y):
            spans = [(column(label, inside.width - 12), "muted"), (value, "accent bold" * changed)]
            canvas.spans(inside.x + 1, y, spans, inside.width - 1)
        y, bottom = seats.bottom, self.paint_guest_code(canvas)
        for text, ink in zip(self.model.invitation(), ("", "cyan bold"), strict=True):
            for line in wrap(text, width - 2):
                canvas.text(1, y, line, ink)
                y += 1
        if bottom - y >= 3 and not self.state.solo:
            self.paint_chat(canvas, Region(0, y, width, bottom - y))

    def _rows(self) -> list[MenuRow]:
        table, bot = self.model.table, self.model.actions()["bot"]
        rows = [self._seat_row(place, seat) for place, seat in enumerate(table.seats)]
        free = [("○ ", "faint"), (_("Free seat"), "faint italic")]
        add, buttons = (bot.run, [(bot.label, bot.run)]) if bot.offered else (None, [])
        places = range(len(rows), min(table.size, _MOST_SEATS))
        return rows + [MenuRow(place, free, add, buttons=buttons) for place in places]

    def _seat_row(self, place: int, seat: SeatInfo) -> MenuRow:
        remove, tags = self.model.removal(seat.name), ", ".join(self.model.tags(seat))
        spans = [(f"● {seat.name}", f"{seat_ink(place)} bold"), (f"  {tags}", "muted")]
        return MenuRow(place, spans, buttons=[(remove.label, remove.run)] * remove.offered)

    def _removable(self) -> MenuRow | None:
        row = self.menu.current
        return row if row and row.buttons and not row.act else None

    def keys(self) -> Sequence[Key]:
        *actions, leave = action_keys(self.model.actions(), _KEYS)
        offers = (
            (Key("down", "↑↓", _("Seat"), minor=True), self.state.hosts),
            (Key("x", "x", _("Remove"), minor=True), self._removable() is not None),
            (Key("c", "c", _("Chat"), minor=True), not self.state.solo),
            (Key("m", "m", _("Mute")), not self.state.solo),
            (Key("p", "p", _("Phones")), bool(self.state.phone_link())),
            (Key("question_mark", "?", _("Rules")), self.model.table.game in GAMES),
        )
        keys = [key for key, offered in offers if offered]
        return [*actions, *keys, *more_key(self.state), leave]

    def handle(self, key: str) -> None:
        if key in _KEYS:
            self.model.actions()[_KEYS[key]].run()
        elif key in ("x", "delete") and (row := self._removable()):
            row.buttons[0][1]()
        elif key == "p" and self.state.phone_link():
            self.app.push_screen(PhonesPopup(self.state))
        elif key == "question_mark" and (game := self.model.table.game) in GAMES:
            self.app.push_screen(rules_page(self.state.rules(game)))
        elif not self.menu.handle(key):
            super().handle(key)
