"""What a server remembers: its leaderboards, and past matches."""

import time
from collections.abc import Sequence
from functools import partial

from textual.geometry import Region

from nopclient.games import game_title
from nopclient.i18n import _
from nopclient.model.state import VisitState
from nopclient.tui.drawing.canvas import Canvas, Span
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.widgets.choice import MenuPopup
from nopclient.tui.widgets.menu import MenuRow, column, cycle
from nopcore.games import GAMES
from nopcore.protocol.replies import History, PastMatch, Ratings, Standing
from nopcore.protocol.requests import AskHistory, AskRatings, AskRecord

_FEW = 10
"""An answer with fewer matches than this is surely the last."""


class LeaderboardPopup(MenuPopup[None]):
    def __init__(self, stay: VisitState) -> None:
        super().__init__()
        self._stay = stay
        self._ask(stay.last_game)

    def _ask(self, game: str) -> None:
        self._game = game
        self._standings: Sequence[Standing] | None = None
        self._stay.client.send(AskRatings(game))

    def show(self, ratings: Ratings) -> None:
        if ratings.game == self._game:
            self._standings = ratings.standings
            self.redraw()

    def heading(self) -> str:
        return _("Leaderboard: {game}", game=game_title(self._game))

    def lead(self) -> str:
        if self._standings is None:
            return _("Asking the server…")
        return "" if self._standings else _("Nobody is rated yet. Only a match with no bot counts.")

    def rows(self) -> Sequence[MenuRow]:
        return [
            MenuRow(
                one.name,
                [
                    (f"{place:>3}  ", "muted"),
                    (column(one.name, 22), "accent bold" if one.name == self._stay.me else ""),
                    (f"{one.rating:>10}", "bold"),
                    (f"{one.matches:>9}{one.wins:>10}", "muted"),
                ],
            )
            for place, one in enumerate(self._standings or (), 1)
        ]

    def rows_needed(self) -> int:
        return super().rows_needed() + bool(self._standings)

    def fill(self, canvas: Canvas, inside: Region) -> None:
        if self._standings:
            heads = f"{_('Rating'):>10}{_('Matches'):>9}{_('Wins'):>10}"
            canvas.text(inside.x + 7, inside.y, column(_("Player"), 22) + heads, "muted")
            inside = inside.shrink((1, 0, 0, 0))
        super().fill(canvas, inside)

    def keys(self) -> Sequence[Key]:
        other = game_title(cycle(list(GAMES), self._game, 1))
        return [Key("right", "←→", other), *super().keys()]

    def handle(self, key: str) -> None:
        if key in ("left", "right", "tab"):
            self._ask(cycle(list(GAMES), self._game, -1 if key == "left" else 1))
        else:
            super().handle(key)


class HistoryPopup(MenuPopup[None]):
    columns = 78

    def __init__(self, stay: VisitState) -> None:
        super().__init__()
        self._stay = stay
        self._mine = True
        self._matches: list[PastMatch] = []
        self._more = False
        self._asked = 0
        self._ask()

    def _ask(self, before: int | None = None) -> None:
        self._asked += 1
        self._more = False
        self._stay.client.send(AskHistory(self._mine, before))

    def show(self, history: History) -> None:
        """Answers come in order, so only the last one is to the question that stands."""
        self._asked = max(self._asked - 1, 0)
        if not self._asked:
            if self._matches:
                self.menu.select((history.matches or self._matches[-1:])[0].match)
            self._matches += history.matches
            self._more = len(history.matches) >= _FEW
            self.redraw()

    def heading(self) -> str:
        return _("Your matches") if self._mine else _("Everyone's matches")

    def lead(self) -> str:
        if self._matches:
            return ""
        return _("Asking the server…") if self._asked else _("No match has been finished yet.")

    def rows(self) -> Sequence[MenuRow]:
        send = self._stay.client.send
        rows = [
            MenuRow(
                past.match,
                match_spans(past.ended, past.game, past.players, past.winners, past.scores),
                partial(send, AskRecord(past.match)),
            )
            for past in self._matches
        ]
        if self._more:
            older = partial(self._ask, self._matches[-1].match)
            rows.append(MenuRow("more", [(_("Older matches…"), "blue")], older))
        return rows

    def verb(self, row: MenuRow) -> str:
        return _("Choose") if row.id == "more" else _("Replay")

    def keys(self) -> Sequence[Key]:
        other = _("Everyone's matches") if self._mine else _("Your matches")
        return [Key("right", "←→", other), *super().keys()]

    def handle(self, key: str) -> None:
        if key in ("left", "right", "tab"):
            self._mine, self._matches = not self._mine, []
            self._ask()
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
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(min(abs(ended), 2**32)))
    spans = [(f"{when}  ", "muted"), (column(game_title(game), 10), "")]
    score_of = dict(enumerate(scores))
    for seat in sorted(range(len(players)), key=lambda s: (s not in winners, -score_of.get(s, 0))):
        won, score = seat in winners, f" ({score_of[seat]})" if seat in score_of else ""
        spans.append((f"{'★ ' * won}{players[seat]}{score}  ", "green bold" if won else ""))
    return spans
