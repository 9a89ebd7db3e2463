"""What a server remembers: its leaderboards, and past matches."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Region

from nopclient.games import game_title
from nopclient.i18n import _
from nopclient.model.archive import LeaderboardModel, date_and_time
from nopclient.model.controls import cycle
from nopclient.model.lobby import LobbyModel
from nopclient.tui.drawing.canvas import Canvas, Span
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.widgets.choice import MenuPopup
from nopclient.tui.widgets.menu import MenuRow, column
from nopcore.games import GAMES
from nopcore.protocol.replies import Standing
from nopcore.record import Record


class LeaderboardPopup(MenuPopup[None]):
    """The leaderboard of one game at a time."""

    def __init__(self, model: LeaderboardModel, game: str, me: str) -> None:
        super().__init__()
        self._model, self._me = model, me
        model.ask(game)

    def heading(self) -> str:
        return self._model.title()

    def lead(self) -> str:
        return self._model.note()

    def rows(self) -> Sequence[MenuRow]:
        return [self._row(place, one) for place, one in enumerate(self._model.standings or (), 1)]

    def _row(self, place: int, one: Standing) -> MenuRow:
        name = (column(one.name, 22), "accent bold" if one.name == self._me else "")
        rating, played = f"{one.rating:>10}", f"{one.matches:>9}{one.wins:>10}"
        spans = [(f"{place:>3}  ", "muted"), name, (rating, "bold"), (played, "muted")]
        return MenuRow(one.name, spans)

    def rows_needed(self) -> int:
        return super().rows_needed() + bool(self._model.standings)

    def fill(self, canvas: Canvas, inside: Region) -> None:
        if self._model.standings:
            heads = f"{_('Rating'):>10}{_('Matches'):>9}{_('Wins'):>10}"
            canvas.text(inside.x + 7, inside.y, column(_("Player"), 22) + heads, "muted")
            inside = inside.shrink((1, 0, 0, 0))
        super().fill(canvas, inside)

    def keys(self) -> Sequence[Key]:
        other = game_title(cycle(list(GAMES), self._model.game, 1))
        return [Key("right", "←→", other), *super().keys()]

    def handle(self, key: str) -> None:
        if key in ("left", "right", "tab"):
            self._model.ask(cycle(list(GAMES), self._model.game, -1 if key == "left" else 1))
        else:
            super().handle(key)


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
                match_spans(past.ended, past.game, past.players, past.winners, past.scores),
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
