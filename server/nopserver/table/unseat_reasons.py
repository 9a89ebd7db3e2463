"""The reasons for which someone is sent away from a table."""

from nopcore.errors import ErrorCode, NopError
from nopcore.text import N_
from nopserver.store.rows import MatchStatus


def closed() -> NopError:
    return NopError(N_("That table has closed."), code=ErrorCode.CLOSED)


def taken_over() -> NopError:
    return NopError(
        N_("Another window of yours has taken over your seat."), code=ErrorCode.TAKEN_OVER
    )


def removed() -> NopError:
    return NopError(N_("The host has removed you from that table."), code=ErrorCode.REMOVED)


def abandoned(status: MatchStatus) -> NopError:
    return NopError(
        N_("That match expired, as nobody came back to it.")
        if status is MatchStatus.EXPIRED
        else N_("That match hit a bug and was set aside. Tell the server's host."),
        code=ErrorCode.CLOSED,
    )
