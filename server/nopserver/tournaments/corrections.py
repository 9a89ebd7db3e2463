"""An organiser's changes to a result. One that raises `NopError` has changed nothing."""

from collections.abc import Sequence

from msgspec.structs import replace

from nopcore.protocol.tournaments import TournamentStage
from nopcore.text import N_
from nopserver.store.tournaments import Fixture
from nopserver.tournaments.standings import qualifiers
from nopserver.tournaments.tournament import Tournament


def set_result(tournament: Tournament, fixture: Fixture, order: Sequence[int], tied: bool) -> None:
    """Whoever is in `order` counts as having come. Later rounds stay as they were paired.

    But in a knockout, whoever now goes on takes the place of whoever did.
    """
    absent = tuple(player for player in fixture.absent if player not in order)
    right = replace(fixture, absent=absent, corrected=True)
    places = {player: 1 if tied else place for place, player in enumerate(order, 1)}
    rest = dict.fromkeys((p for p in right.present if p not in order), len(order) + 1)
    tournament.record(right, places | rest)
    if tournament.knockout:
        _send_on(tournament, fixture, right)
    _put(tournament, fixture, right)


def replay(tournament: Tournament, fixture: Fixture) -> None:
    """Its players are called again. A knockout's later rounds wait for the new result."""
    if tournament.row.cut_short:
        tournament.require_unfinished()
    entrants = tournament.row.entrants
    if sum(not entrants[player].withdrawn for player in fixture.players) < 2:
        raise tournament.refusal(N_("Too few of that table are still in {name}: enter them first."))
    if tournament.knockout:
        if any(_was_played(each) for later in tournament.rounds[fixture.round :] for each in later):
            raise _played_on(tournament)
        del tournament.rounds[fixture.round :]
    _put(tournament, fixture, Fixture(fixture.round, fixture.players))


def _send_on(tournament: Tournament, wrong: Fixture, right: Fixture) -> None:
    was, now = (set(qualifiers(tournament.row, each)) for each in (wrong, right))
    later = tournament.rounds[wrong.round :]
    if was == now or not later:
        return
    swaps = dict(zip(sorted(was - now), sorted(now - was), strict=False))
    touched = [each for each in later[0] if swaps.keys() & set(each.players)]
    if not any(_was_played(each) for fixtures in later for each in fixtures):
        del tournament.rounds[wrong.round :]
    elif len(later) > 1 or len(was) != len(now) or not touched or any(f.places for f in touched):
        raise _played_on(tournament)
    else:
        for each in touched:
            players = tuple(swaps.get(player, player) for player in each.players)
            _put(tournament, each, Fixture(each.round, players))


def _was_played(fixture: Fixture) -> bool:
    return bool(fixture.match or fixture.corrected)


def _played_on(tournament: Tournament) -> Exception:
    return tournament.refusal(
        N_("{name} has gone on from that result: first have the later matches replayed.")
    )


def _put(tournament: Tournament, old: Fixture, new: Fixture) -> None:
    """A table belongs to one fixture, so any that the old one has is closed."""
    fixtures = tournament.rounds[old.round - 1]
    fixtures[fixtures.index(old)] = new
    if tournament.finished and not tournament.row.cut_short:
        tournament.row.stage = TournamentStage.RUNNING
