"""The settings, each applied and saved as it is changed."""

from collections.abc import Sequence

from nopclient.i18n import _
from nopclient.model.settings import settings_fields
from nopclient.model.text.login import NAME_QUESTION
from nopclient.tui.app import NopApp
from nopclient.tui.widgets.choice import MenuPopup
from nopclient.tui.widgets.menu import MenuRow, field_row
from nopclient.tui.widgets.question import QuestionPopup
from nopcore.protocol.names import new_player_name
from nopcore.text import clean


class SettingsPopup(MenuPopup[None]):
    """The settings. The name is left out while it is in use on a server."""

    app: NopApp

    def __init__(self, with_name: bool) -> None:
        super().__init__()
        self._with_name, self._applied = with_name, self.app.settings.current

    def heading(self) -> str:
        return _("Settings")

    def lead(self) -> str:
        problem = self.app.settings.problem
        return self.app.word(problem) if problem else ""

    def rows(self) -> Sequence[MenuRow]:
        name = MenuRow(
            "name",
            [(_("Name"), "")],
            self._ask_name,
            value=clean(self.app.settings.current.name) or _("not chosen yet"),
            help=_("Each name is a player of its own, with its own seats and ratings."),
        )
        return [name] * self._with_name + [*map(field_row, settings_fields(self.app.settings))]

    def verb(self, row: MenuRow) -> str:
        return _("Change")

    def redraw(self) -> None:
        if self._applied != self.app.settings.current:
            self._applied = self.app.settings.current
            self.app.apply_settings()
            self.app.redraw()
        super().redraw()

    def _ask_name(self) -> None:
        def rename(name: str | None) -> None:
            if name is not None:
                self.app.settings.change(name=name)
                self.app.redraw()

        text, name = _(NAME_QUESTION), clean(self.app.settings.current.name)
        self.app.push_screen(
            QuestionPopup(_("Your name"), text, new_player_name, value=name), rename
        )
