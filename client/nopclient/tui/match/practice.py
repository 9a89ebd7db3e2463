"""The screen of a practice match, a puzzle or a daily deal."""

from textual.app import ComposeResult

from nopclient.i18n import _
from nopclient.model.table.practice import PracticeModel
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.match.local import LocalMatchScreen


class PracticeScreen(LocalMatchScreen):
    """A table against bots. Once the match is over, Enter shows the result."""

    model: PracticeModel

    def compose(self) -> ComposeResult:
        yield from (self.table, self.bar)

    def keys(self) -> list[Key]:
        keys = super().keys()
        return self.with_enter(_("Result"), keys) if self.model.over else keys

    def handle(self, key: str) -> None:
        if key == "enter" and self.model.over:
            self.model.show_result()
        else:
            super().handle(key)
