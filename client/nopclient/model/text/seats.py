"""A player who is away, stood in for or has resigned, in words. The app and plain mode share it."""

from collections.abc import Sequence

from nopclient.i18n import _
from nopcore.protocol.replies import SeatInfo


def seat_named(seats: Sequence[SeatInfo], name: str) -> int | None:
    return next((number for number, seat in enumerate(seats) if seat.name == name), None)


def seat_status(seat: SeatInfo) -> str:
    """A word or two on a player who is not simply there."""
    if seat.resigned:
        return _("resigned")
    if seat.stand_in:
        return _("bot plays")
    return _("away") if seat.away else ""


def seat_news(was: SeatInfo, now: SeatInfo) -> str:
    """A sentence on a change of status; empty if there is none."""
    if was.name != now.name:
        return _("{name} takes over from {other}.", name=now.name, other=was.name)
    if seat_status(was) == seat_status(now):
        return ""
    if now.resigned:
        return _("{name} resigned.", name=now.name)
    if now.stand_in:
        return _("A bot is playing for {name}.", name=now.name)
    return _("{name} is away.", name=now.name) if now.away else _("{name} is back.", name=now.name)
