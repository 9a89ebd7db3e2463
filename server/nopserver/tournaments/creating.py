"""From what an organiser asks for to a new tournament, or to a sentence that says why not."""

from nopcore.errors import ErrorCode, NopError
from nopcore.options import spell
from nopcore.protocol.names import new_table_name
from nopcore.protocol.requests import Setup
from nopcore.protocol.tournaments import (
    MOST_ROUNDS,
    TOURNAMENT_NAME_CHARS,
    CreateTournament,
    TournamentFormat,
)
from nopcore.text import N_, clean
from nopserver.store.tournaments import TableSizes, TournamentRow
from nopserver.table.settings import OfferedDecks
from nopserver.tournaments.tournament import Tournament

SIZES = TableSizes(3, 4, 5)
"""Where the game and the deck allow them."""
CLOCK_SECONDS = 120
"""So that one idle player cannot hold up a round. A league has no clock unless it is asked for."""
LONGEST_WAIT = 24 * 3600


def new_tournament(number: int, asked: CreateTournament, decks: OfferedDecks) -> Tournament:
    if not 0 < len(clean(asked.name)) <= TOURNAMENT_NAME_CHARS:
        raise _refusal(N_("Choose a name of 1 to {most} characters."), most=TOURNAMENT_NAME_CHARS)
    name = new_table_name(asked.name)
    if asked.format not in list(TournamentFormat):
        raise _refusal(N_("Choose a format from: {choices}."), choices=", ".join(TournamentFormat))
    kind = TournamentFormat(asked.format)
    if asked.rounds is not None and kind is TournamentFormat.KNOCKOUT:
        raise _refusal(N_("A knockout has as many rounds as it needs, so give no number."))
    if asked.rounds is not None and not 0 < asked.rounds <= MOST_ROUNDS:
        raise _refusal(N_("A tournament has 1 to {most} rounds."), most=MOST_ROUNDS)
    if not 0 < asked.wait <= LONGEST_WAIT:
        raise _refusal(N_("A table waits for 1 to {most} seconds."), most=LONGEST_WAIT)
    usual = {
        "hints": "off",
        "clock": "0" if kind is TournamentFormat.LEAGUE else f"{CLOCK_SECONDS}",
    }
    settings = decks.settings_for(name, Setup(asked.game, options=usual | asked.options))
    if settings.options["private"]:
        raise _refusal(N_("A tournament's tables cannot be private."))
    most = min(SIZES.most, settings.loaded.most_seats)
    fewest = min(SIZES.fewest, most)
    seats = min(SIZES.usual, most) if asked.seats is None else asked.seats
    if not fewest <= seats <= most:
        raise _refusal(
            N_("This game seats exactly {most}, not {size}.")
            if fewest == most
            else N_("A tournament's tables seat {fewest} to {most}, not {size}."),
            fewest=fewest,
            most=most,
            size=seats,
        )
    options = {option: spell(value) for option, value in settings.options.items()}
    sizes, game = TableSizes(fewest, seats, most), settings.kind.name
    row = TournamentRow(number, name, game, kind, sizes, options, asked.wait, asked.rounds)
    row.size_chosen = asked.seats is not None
    return Tournament(row, [])


def _refusal(template: str, **values: object) -> NopError:
    return NopError(template, code=ErrorCode.TOURNAMENT, **values)
