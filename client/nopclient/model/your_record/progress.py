"""What a player's results add up to. Every function takes them from the oldest."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from nopclient.games import game_title
from nopclient.i18n import _
from nopclient.model.text.options import word_level
from nopclient.storage.results import MatchResult
from nopcore.options import LEVELS

RECENT, LEAST_WINS, TIMES_A_FAIR_SHARE = 5, 3, 1.5
"""A level is beaten often with so many wins among the recent matches against it, if those are
also so many times what an equal player would win at such tables."""
TREND_POINTS, TREND_DECISIONS = 12, 10


class Streak(NamedTuple):
    """How many in a row: up to now, and at best."""

    now: int
    best: int


def streak_of_wins(results: Sequence[MatchResult]) -> Streak:
    runs = [len(list(run)) * won for won, run in groupby(result.won for result in results)]
    return Streak(runs[-1], max(runs)) if runs else Streak(0, 0)


def days_in_a_row(results: Sequence[MatchResult], today: date) -> int:
    """On how many days in a row there was a match. A day that is not over breaks nothing."""
    played = {date.fromtimestamp(result.ended) for result in results}
    last, days = today if today in played else today - timedelta(1), 0
    while last - timedelta(days) in played:
        days += 1
    return days


def by_game_and_level(results: Sequence[MatchResult]) -> list[list[MatchResult]]:
    """The results in groups: in each game the levels from the lowest, and then people."""

    def place(result: MatchResult) -> tuple[str, int]:
        return result.game, LEVELS.index(result.level) if result.level in LEVELS else len(LEVELS)

    return [list(group) for _place, group in groupby(sorted(results, key=place), place)]


def cost_trend(results: Sequence[MatchResult]) -> list[float]:
    """The chance lost per `TREND_DECISIONS`, in percent, over the reviewed matches.

    With more matches than `TREND_POINTS`, neighbours are pooled into one point.
    """
    judged = [(r.loss, r.decisions) for r in results if r.loss is not None and r.decisions]
    points = min(len(judged), TREND_POINTS)
    edges = [len(judged) * point // points for point in range(points)]
    groups = [judged[start:end] for start, end in zip(edges, [*edges[1:], None], strict=False)]
    return [
        100 * TREND_DECISIONS * sum(loss for loss, _count in group) / sum(n for _loss, n in group)
        for group in groups
    ]


class NextLevel(NamedTuple):
    """The advice to play a game at a higher `level`, as the one that was `beaten` is too easy."""

    game: str
    seats: int
    beaten: str
    level: str
    wins: int
    played: int

    def sentence(self) -> str:
        return _(
            "You won {wins} of your last {played} against {beaten} bots. Try {level} ones.",
            wins=self.wins,
            played=self.played,
            beaten=word_level(self.beaten),
            level=word_level(self.level),
        )

    def verb(self) -> str:
        game, level = game_title(self.game), word_level(self.level)
        return _("Play {game} against {level} bots", game=game, level=level)


def next_level(results: Sequence[MatchResult], game: str) -> NextLevel | None:
    """Advice to go up from the level played last, unless a higher one was tried lately."""
    played = [result for result in results if result.game == game and result.level in LEVELS]
    if not played:
        return None
    latest = played[-1]
    higher = LEVELS[LEVELS.index(latest.level) + 1 :]
    recent = [result for result in played if result.level == latest.level][-RECENT:]
    wins, fair = sum(r.won for r in recent), sum(1 / r.seats for r in recent)
    if not higher or any(result.level in higher for result in played[-RECENT:]):
        return None
    if wins < max(LEAST_WINS, TIMES_A_FAIR_SHARE * fair):
        return None
    return NextLevel(game, latest.seats, latest.level, higher[0], wins, len(recent))
