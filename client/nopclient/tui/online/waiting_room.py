"""A table before its match: the seats, the options, and how friends get there."""

import ipaddress
import shlex
from collections.abc import Sequence
from functools import partial

from textual.geometry import Region

from nopclient.games import game_title
from nopclient.i18n import _, ngettext
from nopclient.model.option_text import word_value
from nopclient.model.state import VisitState
from nopclient.tui.drawing.canvas import Canvas, Span, wrap
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.online.chat_screen import ChatScreen
from nopclient.tui.widgets.menu import Menu, MenuRow, column
from nopcore.games import GAMES
from nopcore.options import TABLE_OPTIONS
from nopcore.protocol import DEFAULT_PORT
from nopcore.protocol.replies import SeatInfo, TableInfo
from nopcore.protocol.requests import AddBot, Command, Leave, Rematch, Remove, Start

_MOST_SEATS = max(game.seat_range[-1] for game in GAMES.values())


class WaitingScreen(ChatScreen):
    def __init__(self, stay: VisitState, table: TableInfo) -> None:
        super().__init__(stay)
        self.table = table
        self.menu = Menu(self._rows)

    def company(self) -> Sequence[str]:
        return [seat.name for seat in self.table.seats if not seat.bot]

    def paint(self, canvas: Canvas) -> None:
        table, width = self.table, canvas.width
        watchers = (
            ngettext("{n} watching", "{n} watching", table.watchers) if table.watchers else ""
        )
        self.paint_header(canvas, game_title(table.game), table.name, [(watchers, "muted")])
        canvas.text(1, 2, self._status(), "accent bold", width - 2, "center")
        options = self._options()
        height, side = max(len(options), _MOST_SEATS) + 2, max(width * 2 // 5, 32)
        taken = [(f"{len(table.seats)}/{table.size}", "muted")]
        seats = Region(0, 4, width - side, height)
        self.menu.paint(canvas, canvas.box(seats, title=[(_("Seats"), "bold")], corner=taken))
        inside = canvas.box(Region(seats.right, 4, side, height), title=[(_("Options"), "muted")])
        for y, (label, value, ink) in enumerate(options, inside.y):
            spans = [(column(label, inside.width - 12), "muted"), (value, ink)]
            canvas.spans(inside.x + 1, y, spans, inside.width - 1)
        y, bottom = seats.bottom, self.paint_guest_code(canvas)
        for text, ink in self._invitation():
            for line in wrap(text, width - 2):
                canvas.text(1, y, line, ink)
                y += 1
        if bottom - y >= 3 and not self.stay.solo:
            self.paint_chat(canvas, Region(0, y, width, bottom - y))

    def _status(self) -> str:
        table, mine = self.table, self.stay.my_seat
        free = table.size - len(table.seats)
        if table.phase != "waiting":
            return _("Shuffling…")
        if mine is not None and not mine.ready:
            return _("Press r when you are ready for another match.")
        if late := [seat.name for seat in table.seats if not seat.ready or seat.away]:
            return _("Waiting for {names}.", names=", ".join(late))
        if free and self._hosting() and len(table.seats) > 1:
            return ngettext(
                "{n} seat is free. Press s to start now, or b to add a bot.",
                "{n} seats are free. Press s to start now, or b to add a bot.",
                free,
            )
        if free and self._hosting():
            return ngettext(
                "Waiting for {n} more player. Press b to add a bot.",
                "Waiting for {n} more players. Press b to add a bot.",
                free,
            )
        if free:
            return ngettext("Waiting for {n} more player.", "Waiting for {n} more players.", free)
        if self._hosting():
            return _("Everyone is here. Press s to start.")
        return _("Everyone is here. The host starts the match.")

    def _options(self) -> list[tuple[str, str, str]]:
        values, game = self.table.options, GAMES.get(self.table.game)
        return [
            (
                _(o.label),
                word_value(o, values[o.name]),
                "" if values[o.name] == o.default else "accent bold",
            )
            for o in (*(game.options if game else ()), *TABLE_OPTIONS)
            if o.name in values
        ]

    def _invitation(self) -> list[Span]:
        table, address = self.table, self.stay.client.address
        if self.stay.solo:
            return []
        if table.code:
            text = _("The join code is {code}. Friends enter it in the lobby.", code=table.code)
        else:
            text = _("Friends find this table in the lobby.")
        if self.app.guest:
            return [(text, "")]
        host = str(address).removesuffix(f":{DEFAULT_PORT}")
        flag = (
            f"--code {shlex.quote(table.code)}" if table.code else f"--table {_quote(table.name)}"
        )
        how = (
            _("On this machine, they can also type:")
            if _is_local(address.host)
            else _("They can also type:")
        )
        return [
            (f"{text} {how}", ""),
            (f"nopclient connect {shlex.quote(host)} {flag}", "cyan bold"),
        ]

    def _rows(self) -> list[MenuRow]:
        table, hosting = self.table, self._hosting()
        rows = [self._seat_row(place, seat) for place, seat in enumerate(table.seats)]
        add = partial(self.press, "b") if hosting else None
        for place in range(len(rows), min(table.size, _MOST_SEATS)):
            buttons = [(_("Add a bot"), add)] if add else []
            rows.append(
                MenuRow(
                    place, [("○ ", "faint"), (_("Free seat"), "faint italic")], add, buttons=buttons
                )
            )
        return rows

    def _seat_row(self, place: int, seat: SeatInfo) -> MenuRow:
        mine = seat.name == self.stay.me
        tags = [
            tag
            for tag, holds in (
                (_("you"), mine),
                (_("host"), place == self.table.host),
                (_("away"), seat.away),
                (_("not ready"), not seat.ready),
            )
            if holds
        ]
        spans = [
            ("● ", "blue" if seat.bot else "green"),
            (seat.name, "bold"),
            (f"  {', '.join(tags)}", "muted"),
        ]
        remove = partial(self.stay.client.send, Remove(seat.name))
        return MenuRow(
            place, spans, buttons=[(_("Remove"), remove)] if self._hosting() and not mine else []
        )

    def _hosting(self) -> bool:
        table = self.table
        names = [seat.name for place, seat in enumerate(table.seats) if place == table.host]
        return table.phase == "waiting" and names == [self.stay.me]

    def _removable(self) -> MenuRow | None:
        row = self.menu.current
        return row if row and row.buttons and not row.act else None

    def keys(self) -> Sequence[Key]:
        table, mine, hosting = self.table, self.stay.my_seat, self._hosting()
        offers = (
            (Key("r", "r", _("Ready")), mine is not None and not mine.ready),
            (Key("j", "j", _("Take a seat")), self.stay.could_sit),
            (Key("s", "s", _("Start")), hosting and len(table.seats) > 1),
            (Key("b", "b", _("Add a bot")), hosting and len(table.seats) < table.size),
            (Key("down", "↑↓", _("Seat"), minor=True), hosting),
            (Key("x", "x", _("Remove"), minor=True), self._removable() is not None),
            (Key("c", "c", _("Chat"), minor=True), not self.stay.solo),
            (Key("m", "m", _("Mute")), not self.stay.solo),
            (Key("question_mark", "?", _("Rules")), table.game in GAMES),
            (Key("q", "q", _("Leave")), True),
        )
        return [key for key, offered in offers if offered]

    def handle(self, key: str) -> None:
        commands: dict[str, Command] = {"r": Rematch(), "s": Start(), "b": AddBot(), "q": Leave()}
        if key in commands:
            self.stay.client.send(commands[key])
        elif key == "j" and self.stay.could_sit:
            self.stay.sit()
        elif key in ("x", "delete") and (row := self._removable()):
            row.buttons[0][1]()
        elif key == "question_mark" and self.table.game in GAMES:
            self._show_rules()
        elif not self.menu.handle(key):
            super().handle(key)

    def _show_rules(self) -> None:
        from nopclient.tui.match.pages import rules_page
        from nopcore.decks.builtin import builtin_deck

        kind = GAMES[self.table.game]
        game = kind(builtin_deck(kind.name), self.table.options, kind.usual_seats)
        self.app.push_screen(rules_page(game))


def _quote(name: str) -> str:
    """`shlex.quote` makes a tangle of "Anna's table"."""
    return shlex.quote(name) if set(name) & set('"$`\\!') or "'" not in name else f'"{name}"'


def _is_local(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
