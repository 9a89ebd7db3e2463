"""The lobby: ways into a match, the tables, who is here, and the chat."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Region

from nopclient.games import game_title
from nopclient.i18n import _, ngettext
from nopclient.model.screens.lobby import LobbyModel, TableEntry
from nopclient.model.tournaments.addon import TournamentEntry
from nopclient.tui.drawing.canvas import Canvas, Span
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.online.chat_screen import ChatScreen
from nopclient.tui.widgets.menu import Menu, MenuRow, column
from nopclient.tui.widgets.more import more_key
from nopcore.errors import NopError
from nopcore.games import GAMES
from nopcore.text import N_, clean

_QUICK_KEYS = {str(number): name for number, name in enumerate(GAMES, 1)}


class LobbyScreen(ChatScreen[LobbyModel]):
    """The lobby."""

    def __init__(self, model: LobbyModel) -> None:
        super().__init__(model)
        self.menu = Menu(
            lambda: [
                *map(self._tournament_row, model.tournaments()),
                *map(self._row, model.tables()),
            ]
        )

    def paint(self, canvas: Canvas) -> None:
        state, width = self.state, canvas.width
        me = [(_("Playing as {name}", name=state.me), "muted")]
        self.paint_header(canvas, _("Lobby"), state.welcome.server, me)
        self._paint_ways_in(canvas, Region(0, 1, width, 4))
        bottom = self.paint_guest_code(canvas)
        split = bottom - max((bottom - 5) * 2 // 5, 3)
        self._paint_tables(canvas, Region(0, 5, width, split - 5))
        side = max(width // 4, 24)
        self.paint_chat(canvas, Region(0, split, width - side, bottom - split))
        self._paint_players(canvas, Region(width - side, split, side, bottom - split))

    def _paint_ways_in(self, canvas: Canvas, region: Region) -> None:
        quick = [Key(key, key, GAMES[game].title) for key, game in _QUICK_KEYS.items()]
        tiles = [
            *((key, _("Quick play"), "green") for key in quick),
            (Key("n", "n", _("New table")), _("Your own options"), "blue"),
            (Key("j", "j", _("Join by code")), _("A private table"), "magenta"),
        ]
        for place, (key, about, ink) in enumerate(tiles):
            left, right = (region.width * edge // len(tiles) for edge in (place, place + 1))
            self.paint_button(canvas, Region(left, region.y, right - left, region.height), key, ink)
            canvas.text(left + 1, region.y + 2, about, "muted", right - left - 2, "center")

    def _paint_tables(self, canvas: Canvas, region: Region) -> None:
        lobby = self.state.lobby
        count = [(_shown_of(len(lobby.tables), lobby.table_count), "muted")]
        inside = canvas.box(region, title=[(_("Tables"), "bold")], corner=count)
        if self.menu.current is None:
            text = _("No table yet. Press n to set one up, and your friends will see it here.")
            middle = inside.shrink((max(inside.height - 1, 0) // 2, 2, 0, 2))
            canvas.paragraph(middle, text, "muted italic", "center")
        self.menu.paint(canvas, inside)

    def _paint_players(self, canvas: Canvas, region: Region) -> None:
        state, lobby = self.state, self.state.lobby
        count = [(str(lobby.player_count), "muted")]
        inside = canvas.box(region, title=[(_("Players"), "muted")], corner=count)
        canvas.spot(region, partial(self.press, "m"))
        seated = {name for table in lobby.tables for name in table.players} - {state.me}
        names = sorted(lobby.players, key=lambda name: (name != state.me, name in seated))
        lines: list[list[Span]] = []
        for name in names:
            ink = "faint strike" if state.chat.is_muted(name) else "accent" * (name == state.me)
            lines.append([("○ ", "muted") if name in seated else ("● ", "green"), (name, ink)])
        if lobby.player_count > inside.height:
            rest = lobby.player_count - inside.height + 1
            more = ngettext("and {n} more", "and {n} more", rest)
            lines[inside.height - 1 :] = [[(more, "muted")]]
        if seated & set(names):
            key = f" ○ {_('at a table')} "
            canvas.text(inside.x, inside.bottom, key, "muted", inside.width - 1, "right")
        for y, spans in zip(inside.line_range, lines, strict=False):
            canvas.spans(inside.x + 1, y, spans, inside.width - 1)

    def _tournament_row(self, entry: TournamentEntry) -> MenuRow:
        spans = [
            (column(entry.name, max(self.size.width // 4, 20)), "bold accent"),
            (column(_("Tournament"), 12), "accent"),
            (f"{entry.stage} · {entry.kind}", "muted"),
        ]
        label, run, _offered = entry.open
        return MenuRow(f"tournament {entry.name}", spans, run, buttons=[(label, run)])

    def _row(self, entry: TableEntry) -> MenuRow:
        name, spans = entry.name, [(entry.name, "bold")]
        if (table := entry.listing) is not None:
            taken = len(table.players)
            seats = "●" * taken + "○" * min(table.seats - taken, 8)
            spans = [
                (column(name, max(self.size.width // 4, 20)), "bold"),
                (column(game_title(table.game), 10), ""),
                (column(entry.stage or seats, 10), "muted" if entry.stage else "green"),
                (", ".join(table.players), "muted"),
            ]
        buttons = [(action.label, action.run) for action in entry.actions.values()]
        return MenuRow(name, spans, buttons[0][1], buttons=buttons)

    def keys(self) -> Sequence[Key]:
        keys = []
        if row := self.menu.current:
            keys.append(Key("enter", _("Enter"), row.buttons[0][0], minor=True))
            if len(row.buttons) > 1:
                keys.append(Key("w", "w", _("Watch"), minor=True))
        if self.state.phone_link():
            keys.append(Key("p", "p", _("Phones")))
        return [
            *keys,
            Key("c", "c", _("Chat"), minor=True),
            Key("m", "m", _("Mute"), minor=True),
            Key("l", "l", _("Leaders")),
            Key("h", "h", _("History")),
            Key("o", "o", _("Settings")),
            *more_key(self.state),
            Key("q", "q", _("Leave") if self.app.has_start_screen else _("Quit")),
        ]

    def handle(self, key: str) -> None:
        """Each popup is imported when it is opened, so that the lobby opens quickly."""
        app, model, state, row = self.app, self.model, self.state, self.menu.current
        if key in _QUICK_KEYS:
            model.quick_play(_QUICK_KEYS[key])
        elif key == "n" or (key == "enter" and row is None):
            from nopclient.tui.online.setup import SetupForm

            app.push_screen(SetupForm(model.setup), lambda go: model.create() if go else None)
        elif key == "j":
            from nopclient.tui.widgets.question import QuestionPopup

            text = _("Type the code that the table's creator gave you.")
            question = QuestionPopup(_("Join by code"), text, _read_code)
            app.push_screen(question, lambda code: model.join_by_code(code) if code else None)
        elif key == "w" and row is not None:
            row.buttons[-1][1]()
        elif key == "l":
            model.open_leaderboard(state.last_game)
        elif key == "h":
            from nopclient.tui.online.archive import HistoryPopup

            app.push_screen(HistoryPopup(model))
        elif key == "p" and state.phone_link():
            from nopclient.tui.online.phones import PhonesPopup

            app.push_screen(PhonesPopup(state))
        elif key == "o":
            from nopclient.tui.settings import SettingsPopup

            app.push_screen(SettingsPopup(with_name=False))
        elif key == "q":
            app.end_flow()
        elif not self.menu.handle(key):
            super().handle(key)


def _read_code(typed: str) -> str:
    if not (code := clean(typed)):
        raise NopError(N_("Type the code, or press Esc."))
    return code


def _shown_of(shown: int, total: int) -> str:
    return str(total) if shown == total else _("{shown} of {total}", shown=shown, total=total)
