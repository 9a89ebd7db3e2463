"""The records of the matches that this machine played or watched."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from nopclient.i18n import _
from nopclient.model.review.replay import ReplayModel
from nopclient.model.table.timeline import Timeline
from nopclient.storage.records import read_record
from nopclient.tui.app import NopApp
from nopclient.tui.online.archive import match_spans
from nopclient.tui.widgets.choice import MenuPopup
from nopclient.tui.widgets.menu import MenuRow
from nopcore.errors import NopError
from nopcore.text import clean

MOST_LISTED = 200


class SavedReplays(MenuPopup[None]):
    """A popup that lists the records in the profile."""

    columns = 78

    app: NopApp

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._paths = sorted(folder.glob("*.json"), reverse=True)[:MOST_LISTED]
        self._row = cache(self._describe)

    def heading(self) -> str:
        return _("Replays")

    def lead(self) -> str:
        none_yet = _("Each match that you finish is kept here. There is none yet.")
        return "" if self._paths else none_yet

    def rows(self) -> Sequence[MenuRow]:
        return [self._row(path) for path in self._paths]

    def verb(self, row: MenuRow) -> str:
        return _("Replay")

    def _describe(self, path: Path) -> MenuRow:
        try:
            played = read_record(path).transcript
        except NopError:
            spans = [(_("{file} cannot be read", file=clean(path.name)), "red")]
        else:
            names = [clean(holder.name) for holder in played.players]
            spans = match_spans(played.ended, clean(played.terms.game), names, played.winners)
        return MenuRow(path, spans, partial(self._open, path))

    def _open(self, path: Path) -> None:
        try:
            self.app.panels.open(
                ReplayModel(Timeline(read_record(path)), self.app.settings.current.name)
            )
        except NopError as error:
            self.tell(self.app.word(error))
