"""What the server and its browser door agree on: the door's configuration, and its links."""

from urllib.parse import quote

import msgspec


class WebDoorConfig(msgspec.Struct, frozen=True):
    """What the browser door is started with, as one line of JSON on its standard input.

    It answers with one line, a JSON object whose `error` is empty once it listens, and it serves
    until its input ends. `url` ends in a slash. `proxied` says that the host gave the `url`.
    """

    ip: str
    port: int
    url: str
    data: str
    invite: str
    password: str
    token: str
    """Proves to the server that a guest's address comes from its own door."""
    proxied: bool = False
    cert: str = ""
    key: str = ""


def table_link(page: str, table: str, code: str) -> str:
    """A link that leads to a table. A private one is found by its code.

    >>> table_link("http://attic:8080/", "Zoë & Co", ""), table_link("screen", "Duel", "K7QM2X")
    ('http://attic:8080/?table=Zo%C3%AB%20%26%20Co', 'screen?code=K7QM2X')
    """
    return f"{page}?code={quote(code)}" if code else f"{page}?table={quote(table, safe='')}"
