"""A server's leaderboards, and the profile behind each row."""

from collections.abc import Iterable
from functools import partial

from nopclient.connection.events import ClientEvent
from nopclient.dates import day
from nopclient.games import game_title
from nopclient.games.interface import Prompt
from nopclient.i18n import _
from nopclient.model.archive import RecordFetcher
from nopclient.model.controls import Field
from nopclient.model.panel import Button, Grid, GridColumn, Heading, Panel, Part, Row, Trend
from nopclient.model.review.replay import open_replay
from nopclient.model.state import VisitState
from nopclient.model.text.ratings import provisional_note, shown_rating
from nopcore.games import GAMES
from nopcore.protocol.features import Feature
from nopcore.protocol.players import AskProfile, HeadToHead, PlayerProfile, RatedMatch
from nopcore.protocol.replies import Ratings, Standing
from nopcore.protocol.requests import AskRatings
from nopcore.record import Record


class LeaderboardPanel(Panel):
    """The best players of one game at a time."""

    def __init__(self, state: VisitState, game: str) -> None:
        self._state = state
        self._ask(game)

    def _ask(self, game: str) -> None:
        self._game, self.waiting = game, True
        self._ratings: Ratings | None = None
        self._state.send(AskRatings(game))

    def title(self) -> str:
        return _("Leaderboard: {game}", game=game_title(self._game))

    def hear(self, event: ClientEvent) -> None:
        if isinstance(event, Ratings) and event.game == self._game:
            self._ratings, self.waiting = event, False

    def parts(self) -> Iterable[Part]:
        games = {name: game.title for name, game in GAMES.items()}
        yield Field("game", _("Game"), "", self._game, games, self._ask)
        if (ratings := self._ratings) is None:
            yield Prompt(_("The server gave no list. Try again."))
            return
        standings, me = ratings.standings, ratings.you or self._state.me
        if not standings:
            yield Prompt(_("Nobody is rated yet. Only a match with no bot counts."))
        columns = (
            GridColumn("", numbers=True),
            GridColumn(_("Player")),
            GridColumn(_("Rating"), numbers=True),
            GridColumn(_("Matches"), numbers=True),
            GridColumn(_("Wins"), numbers=True),
        )
        yield Grid(columns, [self._row(at, one, me) for at, one in enumerate(standings, 1)])
        if any(one.provisional for one in standings):
            yield provisional_note()
        if standings and self._has_profiles and all(one.name != me for one in standings):
            yield Button("own", _("Your profile"), partial(self._open, ""))

    @property
    def _has_profiles(self) -> bool:
        return self._state.server_has(Feature.PLAYERS)

    def _row(self, place: int, one: Standing, me: str) -> Row:
        rating = shown_rating(one.rating, one.provisional)
        cells = str(place), one.name, rating, str(one.matches), str(one.wins)
        profile = partial(self._open, one.name) if self._has_profiles else None
        return Row(f"place {place}", cells, profile, "strong" if one.name == me else "plain")

    def _open(self, name: str) -> None:
        _open_profile(self._state, self._game, name)


class ProfilePanel(Panel):
    """One player in one game: their rating over time, their rivals, and matches to replay."""

    def __init__(self, state: VisitState, game: str, name: str) -> None:
        self._state, self._game, self._name, self.waiting = state, game, name, True
        self._profile: PlayerProfile | None = None
        self._fetcher = RecordFetcher(state.send)
        state.send(AskProfile(game, name))

    def title(self) -> str:
        name = self._profile.name if self._profile else self._name or self._state.me
        return f"{name}: {game_title(self._game)}"

    def hear(self, event: ClientEvent) -> None:
        if isinstance(event, PlayerProfile) and self._profile is None:
            self._profile, self.waiting = event, False
        self._fetcher.hear(event)

    def parts(self) -> Iterable[Part]:
        if (profile := self._profile) is None:
            yield Prompt(_("The server gave no list. Try again."))
            return
        if not profile.matches:
            yield Prompt(_("No rated match yet. Only a match with no bot counts."))
            return
        figures = {"rating": profile.rating, "wins": profile.wins, "matches": profile.matches}
        yield Prompt(
            _("Rating {rating}, provisional. Won {wins} of {matches}.", **figures)
            if profile.provisional
            else _("Rating {rating}. Won {wins} of {matches}.", **figures),
            "strong",
        )
        yield Trend(_("Rating"), profile.trend)
        if profile.rivals:
            yield Heading(_("Head to head"))
            counts = (GridColumn(title, True) for title in (_("Ahead"), _("Tied"), _("Behind")))
            rivals = [self._rival_row(at, rival) for at, rival in enumerate(profile.rivals)]
            yield Grid((GridColumn(_("Against")), *counts), rivals)
        if profile.latest:
            yield Heading(_("Latest matches"))
            columns = GridColumn(_("Against")), GridColumn(_("Date"), True)
            results = GridColumn(_("Place"), True), GridColumn(_("Rating"), True)
            yield Grid((*columns, *results), [self._row(match) for match in profile.latest])

    def _rival_row(self, at: int, rival: HeadToHead) -> Row:
        cells = rival.name, str(rival.ahead), str(rival.level), str(rival.behind)
        return Row(
            f"rival {at}", cells, partial(_open_profile, self._state, self._game, rival.name)
        )

    def _row(self, match: RatedMatch) -> Row:
        cells = ", ".join(match.against), day(match.ended), str(match.place), f"{match.change:+}"
        return Row(f"match {match.match}", cells, partial(self._replay, match.match))

    def _replay(self, match: int) -> None:
        self.waiting = True
        self._fetcher.fetch(match, self._fetched)

    def _fetched(self, record: Record | None) -> None:
        self.waiting = False
        if record is not None:
            open_replay(self._state, record)


def _open_profile(state: VisitState, game: str, name: str) -> None:
    state.panels.open(ProfilePanel(state, game, name))
