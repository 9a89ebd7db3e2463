"""Popups that are a list to choose from."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from textual.geometry import Region

from nopclient.i18n import _
from nopclient.model.controls import Choice
from nopclient.tui.drawing.canvas import Canvas, wrap
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.widgets.canvas_screen import T
from nopclient.tui.widgets.menu import Menu, MenuRow
from nopclient.tui.widgets.popup import Popup


class MenuPopup(Popup[T]):
    """A popup with a menu. A subclass writes `heading` and `rows`, and perhaps `lead`."""

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu(self.rows)

    def rows(self) -> Sequence[MenuRow]:
        raise NotImplementedError

    def lead(self) -> str:
        """A paragraph above the list."""
        return ""

    def rows_needed(self) -> int:
        rows = self.rows()
        return self._lead_rows() + len(rows) + bool(rows) + 2 * any(row.help for row in rows)

    def fill(self, canvas: Canvas, inside: Region) -> None:
        canvas.paragraph(inside.shrink((0, 1, 0, 1)), self.lead())
        foot = 3 if any(row.help for row in self.rows()) else 1
        was = self.menu.current
        self.menu.paint(canvas, inside.shrink((self._lead_rows(), 0, foot, 0)))
        if row := self.menu.current:
            if was is not None and row.id != was.id:
                # Where the cursor starts depends on the room, which only painting tells.
                self.bar.redraw()
            below = Region(inside.x + 2, inside.bottom - 2, inside.width - 4, 2)
            canvas.paragraph(below, row.help, "muted italic")

    def keys(self) -> Sequence[Key]:
        row, keys = self.menu.current, []
        if row is not None:
            keys.append(Key("down", "↑↓", _("Move")))
            if row.step:
                keys.append(Key("right", "←→", _("Change")))
            if row.act:
                keys.append(Key("enter", _("Enter"), self.verb(row)))
        return [*keys, *super().keys()]

    def verb(self, row: MenuRow) -> str:
        """What Enter does."""
        return _("Choose")

    def handle(self, key: str) -> None:
        if not self.menu.handle(key):
            super().handle(key)

    def _lead_rows(self) -> int:
        lines = wrap(self.lead(), self.columns - 6)
        return len(lines) + bool(lines)


class ChoicePopup(MenuPopup[Any]):
    """A popup that puts a `Choice`, and closes with the value of the answer.

    With `required`, Escape does nothing: it is for when cancelling would end the program.
    """

    def __init__(self, choice: Choice, required: bool = False) -> None:
        super().__init__()
        self._choice, self._required = choice, required

    def heading(self) -> str:
        return self._choice.title

    def lead(self) -> str:
        return self._choice.text

    def rows(self) -> Sequence[MenuRow]:
        return [
            MenuRow(at, [(label, "")], partial(self.close, answer), help=about)
            for at, (label, about, answer) in enumerate(self._choice.answers)
        ]

    def keys(self) -> Sequence[Key]:
        *keys, close = super().keys()
        return [*keys, Key("q", "q", _("Quit")) if self._required else close]

    def handle(self, key: str) -> None:
        if not (self._required and key == "escape"):
            super().handle(key)
