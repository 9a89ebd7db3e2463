"""Points by place, the tie-breaks, and who goes on in a knockout. All are derived from results."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from nopcore.protocol.tournaments import TournamentFormat
from nopserver.store.tournaments import Fixture, Rounds, TournamentRow

GROUP_POINTS = 12
"""For first place where tables differ in size. It divides evenly among three, four or five."""
GROUP_QUALIFIERS = 2


@dataclass(eq=False, slots=True)
class EntrantScore:
    """What one entrant has done so far. `reached` orders a knockout, and is else the same."""

    entrant: int
    points: float = 0
    played: int = 0
    wins: int = 0
    byes: int = 0
    missed: int = 0
    tie_break: float = 0
    head_to_head: float = 0
    reached: tuple[int, int] = (0, 0)


def points(row: TournamentRow, fixture: Fixture) -> tuple[float, ...]:
    """Each player's: a first place's, times the share of the table that they beat."""
    first = 1 if row.sizes.most == 2 else GROUP_POINTS
    if not fixture.places:
        return ()
    if len(fixture.players) == 1:
        return (first if row.format is TournamentFormat.SWISS else 0,)
    others = len(fixture.players) - 1
    return tuple(
        first * sum(share for _, share in _shares(fixture, player)) / others
        for player in fixture.players
    )


def _shares(fixture: Fixture, player: int) -> Iterator[tuple[int, float]]:
    """Each opponent, with 1 if the player beat them and a half for a tie."""
    own, came = fixture.place_of(player), player not in fixture.absent
    for other, place in zip(fixture.players, fixture.places, strict=True):
        if other != player:
            yield other, came * (1 if own < place else 0.5 if own == place else 0)


def qualifiers(row: TournamentRow, fixture: Fixture) -> tuple[int, ...]:
    """Who goes on from a knockout's table. A tie goes to the better seed.

    A bracket has no gaps, so of two who are both absent one goes on too.
    """
    if not fixture.places:
        return ()
    if row.sizes.most == 2:
        return (min(fixture.players, key=lambda player: (fixture.place_of(player), player)),)
    order = sorted(fixture.present, key=lambda player: (fixture.place_of(player), player))
    return tuple(order[: max(1, min(GROUP_QUALIFIERS, len(fixture.players) - 1))])


def standings(row: TournamentRow, rounds: Rounds) -> list[EntrantScore]:
    """The best first."""
    scores = [EntrantScore(entrant) for entrant in range(len(row.entrants))]
    decided = [fixture for fixtures in rounds for fixture in fixtures if fixture.places]
    for fixture in decided:
        contested = len(fixture.present) > 1
        for player, earned in zip(fixture.players, points(row, fixture), strict=True):
            score, came = scores[player], player not in fixture.absent
            score.points += earned
            score.played += came and contested
            score.wins += came and contested and fixture.place_of(player) == 1
            score.byes += len(fixture.players) == 1
            score.missed += not came
    if row.format is TournamentFormat.KNOCKOUT:
        _note_progress(row, rounds, scores)
    else:
        _break_ties(row.format is TournamentFormat.SWISS, decided, scores)

    def order(score: EntrantScore) -> tuple[float, ...]:
        breaks = score.tie_break, score.head_to_head
        first, second = breaks if row.format is TournamentFormat.SWISS else breaks[::-1]
        return *score.reached, score.points, first, second, score.wins, -score.entrant

    return sorted(scores, key=order, reverse=True)


def _note_progress(row: TournamentRow, rounds: Rounds, scores: list[EntrantScore]) -> None:
    for number, fixtures in enumerate(rounds, 1):
        for fixture in fixtures:
            through = qualifiers(row, fixture)
            for player in fixture.players:
                place = fixture.place_of(player) if fixture.places else 0
                scores[player].reached = number, -place
            # The order in a final is that of its qualifiers, whatever their points.
            for order, player in enumerate(through):
                scores[player].reached = number + 1, -order if len(fixtures) == 1 else 0


def _break_ties(swiss: bool, decided: list[Fixture], scores: list[EntrantScore]) -> None:
    """Each table counts once, however large: its opponents are averaged."""
    met = [(f, p) for f in decided if len(f.players) > 1 for p in f.players if p not in f.absent]
    for fixture, player in met:
        scores[player].tie_break += fmean(
            scores[other].points * (1 if swiss else share)
            for other, share in _shares(fixture, player)
        )
    for score in scores:
        score.tie_break = round(score.tie_break, 2)
    for fixture, player in met:
        own = scores[player]
        for other, share in _shares(fixture, player):
            rival = scores[other]
            if own.points == rival.points and (not swiss or own.tie_break == rival.tie_break):
                own.head_to_head += share
