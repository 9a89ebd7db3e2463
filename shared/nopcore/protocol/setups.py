"""Works out a new table's options and size from a `Setup`.

The client checks them early, and the server decides.
"""

from nopcore.errors import ErrorCode, NopError
from nopcore.games import find_game
from nopcore.options import TABLE_OPTIONS, Value, settle
from nopcore.protocol.requests import Setup
from nopcore.text import N_


def table_options(setup: Setup) -> dict[str, Value]:
    return settle((*find_game(setup.game).options, *TABLE_OPTIONS), setup.options)


def table_size(setup: Setup, most_seats: int | None = None) -> int:
    """`most_seats` is the deck's, where that is known."""
    seats = find_game(setup.game).seat_range
    fewest, most = seats[0], most_seats or seats[-1]
    size = max(fewest, setup.bots + 1) if setup.seats is None else setup.seats
    if not fewest <= size <= most:
        raise NopError(
            N_("This game seats exactly {most}, not {size}.")
            if fewest == most
            else N_("This game and deck seat {fewest} to {most}, not {size}."),
            code=ErrorCode.SEATS,
            fewest=fewest,
            most=most,
            size=size,
        )
    if not 0 <= setup.bots < size:
        raise NopError(
            N_("A table of {size} has room for 0 to {most} bots, as one seat is yours."),
            code=ErrorCode.SEATS,
            size=size,
            most=size - 1,
        )
    return size
