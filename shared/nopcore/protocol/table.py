"""What the people at a table decide together, and what its host may change."""

import msgspec

from nopcore.protocol.message import Message

PAUSE, ADJOURN, PLAY_ON, TAKE_SEAT = "pause", "adjourn", "play-on", "take-seat"
"""What a poll can be about. Later versions may add more."""

ADJOURNED_DAYS = 90


class AskTable(Message, frozen=True, tag="ask-table"):
    """Open a poll of the players in a match. To ask what is already being asked is to agree."""

    match: int
    """The match in play."""
    question: str
    """From a player, `pause`, `adjourn` or `play-on`. From a spectator, `take-seat`."""
    seat: int | None = None
    """The seat that a spectator wants."""


class Vote(Message, frozen=True, tag="vote"):
    """Answer a poll. A no from whoever opened it withdraws it."""

    poll: int
    """Its `id`. A vote in a poll that has closed is ignored."""
    yes: bool
    """Whether this player agrees."""


class ChangeTable(Message, frozen=True, tag="change-table"):
    """Set a table up anew between matches. Only its host may."""

    game: str
    """The game of the next match."""
    seats: int
    """No fewer than are taken."""
    options: dict[str, str]
    """Spelled as they are typed. Those left out get their defaults, but `private` stays."""
    auto: bool = True
    """Whether the match starts when the seats are full."""


class PollInfo(msgspec.Struct, frozen=True):
    """A question that the players are being asked."""

    id: int
    """What a `vote` names."""
    question: str
    """As in `ask-table`."""
    asker: str
    """The name of whoever opened it."""
    seat: int | None
    """The seat that a spectator wants."""
    awaited: tuple[int, ...]
    """The seats that have yet to answer."""
    seconds: int
    """How long it stays open, from when it was asked."""


class PauseInfo(msgspec.Struct, frozen=True, omit_defaults=True):
    """A pause that the players agreed to. No move is taken, and no bot or clock runs."""

    asker: str
    """The name of whoever asked for it."""
    until: int = 0
    """If the match is adjourned, the Unix time until which it is kept."""


class TallyLine(msgspec.Struct, frozen=True):
    """How one player has done in this evening's matches at a table."""

    name: str
    """A person's or a bot's."""
    wins: int
    """A shared win counts for each winner."""
    played: int
    """The matches that ended with them in a seat."""


class PollFailed(Message, frozen=True, tag="poll-failed"):
    """A poll has closed without the table's consent."""

    question: str
    """As in `ask-table`."""
    refuser: str
    """The name of whoever said no; empty if the time ran out."""


class AdjournedMatch(msgspec.Struct, frozen=True):
    """An adjourned match in which a player has a seat."""

    table: str
    """The name by which to `join` it."""
    game: str
    """The game's name."""
    players: tuple[str, ...]
    """The people who have a seat."""
    present: tuple[str, ...]
    """Those of them who are at the table now."""
    until: int
    """The Unix time until which it is kept."""


class Adjournments(Message, frozen=True, tag="adjournments"):
    """This player's adjourned matches, sent when they differ from what the `welcome` said."""

    matches: tuple[AdjournedMatch, ...]
    """All of them."""


TableRequest = AskTable | Vote | ChangeTable
TableNotice = PollFailed | Adjournments
