"""Errors that are meant for people: one sentence, which the client can translate."""

from enum import StrEnum

from nopcore.text import fill


class ErrorCode(StrEnum):
    """The kind of an error, for programs. The values travel in `refused`, so they are public."""

    ADDRESS = "address"
    BEGUN = "begun"
    BUG = "bug"
    BUSY = "busy"
    CALLED_OFF = "called-off"
    CLOSED = "closed"
    DEAL = "deal"
    DECK = "deck"
    FULL = "full"
    GAME = "game"
    HELLO = "hello"
    HOME = "home"
    HOST = "host"
    ILLEGAL = "illegal"
    IN_USE = "in-use"
    INPUT = "input"
    KEY = "key"
    LIMIT = "limit"
    MALFORMED = "malformed"
    MATCH = "match"
    NAME = "name"
    NO_KEY = "no-key"
    NOT_BEGUN = "not-begun"
    NOT_NOP = "not-nop"
    OPTION = "option"
    PASSWORD = "password"
    PAUSED = "paused"
    PORT = "port"
    PRIVATE = "private"
    RATE = "rate"
    REFUSED = "refused"
    REMOVED = "removed"
    SEAT = "seat"
    SEATS = "seats"
    SETTINGS = "settings"
    SOLO = "solo"
    STALE = "stale"
    TABLE = "table"
    TAKEN_OVER = "taken-over"
    UNFAIR = "unfair"
    UNKNOWN_HOST = "unknown-host"
    UNREACHABLE = "unreachable"
    VERSION = "version"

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
