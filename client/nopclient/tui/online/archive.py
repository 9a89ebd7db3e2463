"""The past matches that a server remembers."""

from collections.abc import Sequence
from functools import partial

from nopclient.dates import date_and_time
from nopclient.games import game_title
from nopclient.i18n import _
from nopclient.model.screens.lobby import LobbyModel
from nopclient.tui.drawing.canvas import Span
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.widgets.choice import MenuPopup
from nopclient.tui.widgets.menu import MenuRow, column
from nopcore.record import Record


class HistoryPopup(MenuPopup[None]):
    """A server's finished matches, each of which opens as a replay."""

    columns = 78

    def __init__(self, lobby: LobbyModel) -> None:
        super().__init__()
        self._model, self._lobby = lobby.history, lobby
        lobby.history.ask(mine=True)

    def heading(self) -> str:
        return self._model.title(self._model.mine)

    def lead(self) -> str:
        return self._model.note()

    def rows(self) -> Sequence[MenuRow]:
        rows = [
            MenuRow(
                past.match,
                [(f"{_('void')}  ", "red")] * past.void
                + match_spans(past.ended, past.game, past.players, past.winners, past.scores),
                partial(self._model.fetch, past.match, self._replay),
            )
            for past in self._model.matches
        ]
        if self._model.more:
            rows.append(MenuRow("more", [(_("Older matches…"), "blue")], self._older))
        return rows

    def _older(self) -> None:
        self.menu.select(self._model.matches[-1].match)
        self._model.ask(self._model.mine, older=True)

    def _replay(self, record: Record) -> None:
        if self.is_active:
            self._lobby.replay(record)

    def verb(self, row: MenuRow) -> str:
        return _("Choose") if row.id == "more" else _("Replay")

    def keys(self) -> Sequence[Key]:
        other = self._model.title(not self._model.mine)
        return [Key("right", "←→", other), *super().keys()]

    def handle(self, key: str) -> None:
        if key in ("left", "right", "tab"):
            self._model.ask(not self._model.mine)
        else:
            super().handle(key)


def match_spans(
    ended: int,
    game: str,
    players: Sequence[str],
    winners: Sequence[int],
    scores: Sequence[int] = (),
) -> list[Span]:
    """A finished match on one line, with its winners first."""
    spans = [(f"{date_and_time(ended)}  ", "muted"), (column(game_title(game), 10), "")]
    score_of = dict(enumerate(scores))
    for seat in sorted(range(len(players)), key=lambda s: (s not in winners, -score_of.get(s, 0))):
        won, score = seat in winners, f" ({score_of[seat]})" if seat in score_of else ""
        spans.append((f"{'★ ' * won}{players[seat]}{score}  ", "green bold" if won else ""))
    return spans
