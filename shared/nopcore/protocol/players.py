"""The messages about players: their names, their devices and their profiles."""

from nopcore.protocol.message import Message


class Renamed(Message, frozen=True, tag="renamed"):
    """From now on this connection's player goes by another name."""

    name: str


PlayerNotice = Renamed
