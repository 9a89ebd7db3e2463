"""The list of people whose chat can be hidden."""

from collections.abc import Sequence

from nopclient.i18n import _
from nopclient.model.state import VisitState
from nopclient.tui.widgets.choice import MenuPopup
from nopclient.tui.widgets.menu import MenuRow, field_row


class MutePopup(MenuPopup[None]):
    """A switch for each person who is here or has spoken."""

    def __init__(self, state: VisitState) -> None:
        super().__init__()
        self._state = state

    def heading(self) -> str:
        return _("Mute")

    def lead(self) -> str:
        if not self.rows():
            return _("Nobody else is here.")
        return _("You do not see what a muted player writes.")

    def rows(self) -> Sequence[MenuRow]:
        return [field_row(field) for field in self._state.mute_fields()]
