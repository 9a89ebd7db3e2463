"""Errors that are meant for people: one sentence, which the client can translate."""

from nopcore.text import fill


class NopError(Exception):
    """What happened and what to do next. `code` is for programs."""

    code = "refused"

    def __init__(self, template: str, /, *, code: str | None = None, **values: object) -> None:
        self.template = template
        self.values = {name: str(value) for name, value in values.items()}
        if code is not None:
            self.code = code
        super().__init__(template)

    def __str__(self) -> str:
        return fill(self.template, self.values)


class Malformed(NopError):
    """Input that does not have the shape of a message, a move or a record."""

    code = "malformed"


class IllegalMove(NopError):
    """A well-formed move that the rules do not allow now."""

    code = "illegal"
