"""Errors that are meant for people: one sentence, which the client can translate."""

from enum import StrEnum

from nopcore.text import fill


class ErrorCode(StrEnum):
    """The kind of an error, for programs. The values travel in `refused`, so they are public."""

    ADDRESS = "address"
    """What was typed is not a server's address."""
    BANNED = "banned"
    """An admin has banned this player, or their address."""
    BEGUN = "begun"
    """The match has already begun."""
    BUG = "bug"
    """The server failed by a fault of its own."""
    BUSY = "busy"
    """The server has no room for another connection."""
    CALLED_OFF = "called-off"
    """Deals were called off before this one, so it may have been picked."""
    CLOSED = "closed"
    """The table has closed, or its match was set aside."""
    DAMAGED = "damaged"
    """A file in the server's data folder is damaged."""
    DEAL = "deal"
    """A player's program did not do its part in the deal."""
    DEALT_ELSEWHERE = "dealt-elsewhere"
    """This device had no part in a deal, so it cannot vouch for the shuffle."""
    DECK = "deck"
    """A deck cannot be read or played."""
    FULL = "full"
    """Every seat at the table is taken."""
    GAME = "game"
    """There is no such game here."""
    HELLO = "hello"
    """The hello is missing or repeated, or the socket's routing id is too short."""
    HOME = "home"
    """The client's folder cannot be written, or a file in it is damaged."""
    HOST = "host"
    """Only the table's host may do that."""
    ILLEGAL = "illegal"
    """The rules do not allow that move now."""
    IN_USE = "in-use"
    """Another server is using the data folder."""
    INPUT = "input"
    """Standard input ended, or did not answer the question."""
    KEY = "key"
    """The server's key has changed since it was pinned."""
    KICKED = "kicked"
    """An admin has sent this player off the server. A client that starts anew may come in."""
    LIMIT = "limit"
    """A size or a count is over its limit."""
    LINK = "link"
    """A code is wrong, or a device cannot be linked or unlinked."""
    MALFORMED = "malformed"
    """It does not have the shape of a message, a move or a record."""
    MATCH = "match"
    """There is no such finished match."""
    MERGE = "merge"
    """Linking would make two stored players one, which must be asked for."""
    MUTED = "muted"
    """An admin has muted this player."""
    NAME = "name"
    """A player cannot have that name."""
    NO_KEY = "no-key"
    """The server's key could not be learnt, or the one given does not fit."""
    NOT_BEGUN = "not-begun"
    """That match has not begun, so `join` its table."""
    NOT_NOP = "not-nop"
    """What answers at that address is not a NOP server."""
    OPTION = "option"
    """There is no such option, or it cannot have that value."""
    PASSWORD = "password"
    """The password is missing or wrong."""
    PAUSED = "paused"
    """Play is paused, as the server cannot store anything."""
    PLAYER = "player"
    """No player has that name, or more than one has."""
    POLL = "poll"
    """The table cannot be asked that now."""
    PORT = "port"
    """The server cannot listen on its port."""
    PRIVATE = "private"
    """The table is private, and needs its code."""
    RATE = "rate"
    """Too many requests came too quickly."""
    REFUSED = "refused"
    """Any error that has no code of its own."""
    REMOVED = "removed"
    """The host removed this player from the table."""
    ROLE = "role"
    """Only an admin, or only the server's host, may ask for that."""
    SEAT = "seat"
    """The request does not fit who is seated, or who is ready."""
    SEATS = "seats"
    """The game or the deck does not allow that many seats or bots."""
    SETTINGS = "settings"
    """The client's settings cannot be read."""
    SOLO = "solo"
    """The private server of a solo match stopped, or did not start."""
    STALE = "stale"
    """The move or request is for a decision or a match that is no longer open."""
    STOPPED = "stopped"
    """The server is stopping. Its matches go on when it starts again."""
    TABLE = "table"
    """There is no such table, or a new one cannot have that name."""
    TAKEN_OVER = "taken-over"
    """Another window of the same player took the seat."""
    TOURNAMENT = "tournament"
    """There is no such tournament, or it does not allow that now."""
    UNFAIR = "unfair"
    """A deal or a record failed its check."""
    UNKNOWN_HOST = "unknown-host"
    """No machine has that name."""
    UNLINKED = "unlinked"
    """This device has just been unlinked from its player."""
    UNREACHABLE = "unreachable"
    """No server answers at that address."""
    VERSION = "version"
    """The protocol, the rules or stored data are of a version that this program lacks."""

    @classmethod
    def _missing_(cls, value: object) -> "ErrorCode":
        """A newer server may know more codes."""
        return cls.REFUSED


class NopError(Exception):
    """An error that says what happened and what to do next. Its `code` is for programs."""

    code = ErrorCode.REFUSED

    def __init__(
        self, template: str, /, *, code: ErrorCode | None = None, **values: object
    ) -> None:
        self.template = template
        self.values = {name: str(value) for name, value in values.items()}
        if code is not None:
            self.code = code
        super().__init__(template)

    def __str__(self) -> str:
        return fill(self.template, self.values)


class Malformed(NopError):
    """Input that does not have the shape of a message, a move or a record."""

    code = ErrorCode.MALFORMED


class IllegalMove(NopError):
    """A well-formed move that the rules do not allow now."""

    code = ErrorCode.ILLEGAL
