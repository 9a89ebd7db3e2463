"""The form for a new table or a solo match, built from each game's list of options."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from nopclient.games import game_text
from nopclient.i18n import _
from nopclient.model.option_text import word_value
from nopclient.model.setup import SetupModel
from nopclient.tui.drawing.canvas import Canvas
from nopclient.tui.widgets.choice import MenuPopup
from nopclient.tui.widgets.menu import MenuRow
from nopclient.tui.widgets.question import QuestionPopup
from nopcore.games import GAMES
from nopcore.protocol.names import table_name


class SetupForm(MenuPopup[SetupModel]):
    def __init__(self, draft: SetupModel) -> None:
        super().__init__()
        self.draft = draft

    def heading(self) -> str:
        return _("Play against bots") if self.draft.solo else _("New table")

    def verb(self, row: MenuRow) -> str:
        return _("Change") if row.id == "name" else self._go()

    def rows(self) -> Sequence[MenuRow]:
        draft, game = self.draft, GAMES[self.draft.game]
        rows = [
            self._row("game", _("Game"), game.title, draft.step_game, game_text(game.name).blurb())
        ]
        if len(draft.seat_choices()) > 1 and draft.solo:
            about = _("How many bots you play against.")
            rows.append(
                self._row("seats", _("Bots"), str(draft.seats - 1), draft.step_seats, about)
            )
        elif len(draft.seat_choices()) > 1:
            about = _("How many play, bots included.")
            rows.append(self._row("seats", _("Seats"), str(draft.seats), draft.step_seats, about))
        if not draft.solo:
            about = _("You can add more while you wait. A match with a bot is not rated.")
            rows.append(self._row("bots", _("Bots"), str(draft.bots), draft.step_bots, about))
        for option in draft.options():
            value, step = (
                word_value(option, draft.value(option)),
                partial(draft.step_option, option),
            )
            rows.append(self._row(option.name, _(option.label), value, step, _(option.help)))
        if not draft.solo:
            start = _("when it is full") if draft.auto else _("when I say")
            about = _("You can always start early, with those who have come.")
            rows.append(self._row("auto", _("Start"), start, draft.step_auto, about))
            name, about = draft.name or _("automatic"), _("What the lobby calls this table.")
            rows.append(
                MenuRow("name", [(_("Table name"), "")], self._ask_name, value=name, help=about)
            )
        return rows

    def rows_needed(self) -> int:
        return super().rows_needed() + 1

    def fill(self, canvas: Canvas, inside: Region) -> None:
        super().fill(canvas, inside.shrink((0, 0, 1, 0)))
        y, label = inside.bottom - 1, f"  {self._go()}  "
        end = canvas.text(inside.x, y, label, "background bold on green", inside.width, "center")
        canvas.spot(Region(end - len(label), y, len(label), 1), self._submit)

    def _go(self) -> str:
        return _("Start the match") if self.draft.solo else _("Create the table")

    def _row(
        self, key: str, label: str, value: str, step: Callable[[int], None], about: str
    ) -> MenuRow:
        return MenuRow(key, [(label, "")], self._submit, value=value, step=step, help=about)

    def _submit(self) -> None:
        self.close(self.draft)

    def _ask_name(self) -> None:
        def read(typed: str) -> str:
            return table_name(typed) if typed.strip() else ""

        def named(name: str | None) -> None:
            if name is not None:
                self.draft.name = name
                self.menu.select("game")
                self.redraw()

        text = _("Leave it empty, and the table is named after you.")
        self.app.push_screen(
            QuestionPopup(_("Table name"), text, read, value=self.draft.name), named
        )
