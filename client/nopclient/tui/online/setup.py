"""The form for a new table or a solo match."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Region

from nopclient.i18n import _
from nopclient.model.setup import SetupModel
from nopclient.tui.drawing.canvas import Canvas
from nopclient.tui.widgets.choice import MenuPopup
from nopclient.tui.widgets.menu import MenuRow, field_row
from nopclient.tui.widgets.question import QuestionPopup


class SetupForm(MenuPopup[bool]):
    """The form of a `SetupModel`. It closes with True when the player goes ahead."""

    def __init__(self, model: SetupModel) -> None:
        super().__init__()
        self.model = model

    def heading(self) -> str:
        return _("Play against bots") if self.model.solo else _("New table")

    def verb(self, row: MenuRow) -> str:
        return _("Change") if row.id == "name" else self.model.verb()

    def rows(self) -> Sequence[MenuRow]:
        rows = [field_row(field, partial(self.close, True)) for field in self.model.fields()]
        name, about = self.model.name or _("automatic"), _("What the lobby calls this table.")
        naming = MenuRow("name", [(_("Table name"), "")], self._ask_name, value=name, help=about)
        return rows if self.model.solo else [*rows, naming]

    def rows_needed(self) -> int:
        return super().rows_needed() + 1

    def fill(self, canvas: Canvas, inside: Region) -> None:
        super().fill(canvas, inside.shrink((0, 0, 1, 0)))
        y, label = inside.bottom - 1, f"  {self.model.verb()}  "
        end = canvas.text(inside.x, y, label, "background bold on green", inside.width, "center")
        canvas.spot(Region(end - len(label), y, len(label), 1), partial(self.close, True))

    def _ask_name(self) -> None:
        text = _("Leave it empty, and the table is named after you.")
        question = QuestionPopup(_("Table name"), text, self.model.rename, value=self.model.name)
        self.app.push_screen(
            question, lambda name: None if name is None else self.menu.select("game")
        )
