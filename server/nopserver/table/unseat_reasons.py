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


def too_many_seats(count: int) -> NopError:
    return NopError(
        N_("You have a seat at {count} tables. Finish or resign one of those first."),
        code=ErrorCode.LIMIT,
        count=count,
    )


def silent_in_deal() -> NopError:
    return NopError(N_("Your program did not answer during the deal."), code=ErrorCode.DEAL)


def abandoned(status: MatchStatus) -> NopError:
    sentences = {
        MatchStatus.EXPIRED: N_("That match expired, as nobody came back to it."),
        MatchStatus.SET_ASIDE: N_(
            "That match hit a bug and was set aside. Tell the server's host."
        ),
        MatchStatus.TOO_LONG: N_("That match had too many moves, and was stopped with no result."),
        MatchStatus.CALLED_OFF: N_("An organiser has called that match off."),
    }
    return NopError(sentences[status], code=ErrorCode.CLOSED)
