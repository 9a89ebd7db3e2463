"""The way to the daily deal from a visit."""

from collections.abc import Iterable

from nopclient.i18n import _
from nopclient.model.addon import Addon
from nopclient.model.panel import Button
from nopclient.model.state import VisitState


class DailyAddon(Addon):
    """The daily deal in the More menu, of the lobby, or between solo matches."""

    def __init__(self, state: VisitState) -> None:
        self._state = state

    def menu(self) -> Iterable[Button]:
        table = self._state.table
        if table is None or (self._state.solo and table.phase == "waiting"):
            about = _("Today's cards and bots, the same for everyone.")
            yield Button("daily", _("Daily deal"), self._open, about)

    def _open(self) -> None:
        # Imported late, so that the lobby opens quickly.
        from nopclient.model.daily.page import DailyPanel
        from nopclient.model.daily.tries import DailyTries

        state = self._state
        state.panels.open(DailyPanel(DailyTries(state.profile, state.me)))
