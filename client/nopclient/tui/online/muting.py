"""The list of people whose chat can be hidden."""

from collections.abc import Callable, Sequence
from functools import partial

from nopclient.i18n import _
from nopclient.model.state import VisitState
from nopclient.tui.widgets.choice import MenuPopup
from nopclient.tui.widgets.menu import MenuRow


class MutePopup(MenuPopup[None]):
    def __init__(self, stay: VisitState, company: Callable[[], Sequence[str]]) -> None:
        super().__init__()
        self._stay, self._company = stay, company
        self._names: list[str] = []

    def heading(self) -> str:
        return _("Mute")

    def lead(self) -> str:
        if not self.rows():
            return _("Nobody else is here.")
        return _("You do not see what a muted player writes.")

    def rows(self) -> Sequence[MenuRow]:
        stay = self._stay
        speakers = [line.name for line in stay.chat.heard(stay.table is not None)]
        self._names = list(dict.fromkeys([*self._names, *self._company(), *speakers]))
        return [
            MenuRow(
                name,
                [(name, "")],
                value=_("muted") if stay.chat.is_muted(name) else _("heard"),
                step=partial(self._toggle, name),
            )
            for name in self._names
            if name not in ("", stay.me)
        ]

    def _toggle(self, name: str, _way: int) -> None:
        self._stay.chat.toggle(name)
