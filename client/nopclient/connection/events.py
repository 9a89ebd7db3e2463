"""What a `Client` tells its front end. All text in it has been through `clean`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nopclient.connection.view import MatchView
from nopcore.errors import NopError
from nopcore.protocol import replies
from nopcore.record import Record


@dataclass(frozen=True)
class Changed:
    """The match looks different. `events` are those not told before, and may be none."""

    match: int
    view: MatchView
    events: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Finished:
    """The match is over. With no `doubt`, the deal was checked and found fair.

    `ratings` is each seat's before and after, if rated. `saved` is where the record is. The rest
    are as in the server's `Result`.
    """

    view: MatchView
    record: Record
    doubt: NopError | None
    ratings: tuple[tuple[int, int], ...]
    saved: Path | None
    unrated: str = ""
    provisional: tuple[int, ...] = ()
    absent: tuple[int, ...] = ()


@dataclass(frozen=True)
class Offline:
    """The connection is lost, and the client is trying to get it back."""


@dataclass(frozen=True)
class Online:
    """The connection is back."""


ClientEvent = replies.Notice | Changed | Finished | Offline | Online
"""The notices of the deal and of the match's state stay in the session. The rest are passed on."""
