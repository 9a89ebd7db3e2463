"""Tournaments on paper: the real rules and pairing, with results drawn by lot and no server."""

from nopcore.protocol.tournaments import TournamentFormat
from nopserver.store.tournaments import TableSizes, TournamentRow
from nopserver.tournaments.pairing import pair
from nopserver.tournaments.standings import standings
from nopserver.tournaments.tournament import Tournament

PAIRS, TABLES = TableSizes(2, 2, 2), TableSizes(3, 4, 5)


def started(kind, count, sizes=PAIRS, rounds=None):
    """Its entrants are 0, 1, 2 and so on, in the order of their seeds."""
    row = TournamentRow(1, "Cup", "game", TournamentFormat(kind), sizes, {}, 60, rounds)
    tournament = Tournament(row, [])
    for number in range(max(count, sizes.fewest)):
        tournament.enter(str(number))
    tournament.start(lambda key: 0)
    for extra in range(count, sizes.fewest):
        tournament.withdraw(extra)
    return tournament


def advance(tournament, check=lambda wanted, tables: None):
    while wanted := tournament.advance():
        tables = pair(wanted)
        check(wanted, tables)
        tournament.add_round(tables)
    return list(tournament.undecided())


def decide(tournament, *order):
    """Give the open fixture of these players its result, the best first."""
    fixture = next(f for f in advance(tournament) if set(f.players) == set(order))
    tournament.record(fixture, {player: place for place, player in enumerate(order, 1)})
    return fixture


def by_lot(tournament, fixture, rng):
    scores = {player: rng.randrange(6) for player in fixture.present}
    places = {p: 1 + sum(other > own for other in scores.values()) for p, own in scores.items()}
    fixture.match = 1
    tournament.record(fixture, places)


def play_out(tournament, rng, check=lambda wanted, tables: None):
    while fixtures := advance(tournament, check):
        for fixture in fixtures:
            by_lot(tournament, fixture, rng)
    return tournament


def tables_of(tournament):
    return [[fixture.players for fixture in fixtures] for fixtures in tournament.rounds]


def ranking(tournament):
    return [tally.entrant for tally in standings(tournament.row, tournament.rounds)]
