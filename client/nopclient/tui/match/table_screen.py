"""What every screen with a game's table has: its keys, the rules and the whole log."""

from collections.abc import Sequence
from typing import Any

from textual import events
from textual.screen import Screen

from nopclient.connection.view import MatchView
from nopclient.games.interface import Prompt
from nopclient.model.table.match import MatchModel
from nopclient.tui.base import BaseApp
from nopclient.tui.drawing.keybar import Key, KeyBar
from nopclient.tui.games import table_for
from nopclient.tui.match.pages import log_page, rules_page


class TableScreen(Screen[None]):
    """A screen with a game's table. A subclass writes `keys`, and extends `press` for them."""

    AUTO_FOCUS = ""

    app: BaseApp

    def __init__(self, model: MatchModel) -> None:
        super().__init__()
        self.model, self.table = model, table_for(model)
        model.on_show = self.shown
        self.bar = KeyBar(self.keys, self.press)

    def shown(self, old: MatchView, new_events: Sequence[Any]) -> None:
        self.table.shown(old, new_events)

    def redraw(self) -> None:
        self.table.changed()

    def tell(self, text: str) -> None:
        self.model.remark = Prompt(text, "error")
        self.redraw()

    def keys(self) -> list[Key]:
        raise NotImplementedError

    def press(self, key: str) -> None:
        if key == "l":
            self.app.push_screen(log_page(self.model.log))
        elif key in ("question_mark", "f1"):
            self.app.push_screen(rules_page(self.table.view.game, self.table.guide()))
        else:
            self.table.press(key)

    async def take(self, event: events.Key | events.Paste) -> bool:
        if isinstance(event, events.Key) and self.is_mounted:
            self.press(event.key.lower())
            # In the table's frame: Textual would hold a second one back for up to 33 ms.
            self.bar.redraw()
        return True

    def on_game_table_changed(self) -> None:
        self.bar.redraw()

    def on_game_table_log_wanted(self) -> None:
        self.press("l")
