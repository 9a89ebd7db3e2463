"""The UDP query that asks a server for its key, or looks for servers on the LAN."""

import msgspec

from nopcore.errors import Malformed
from nopcore.protocol.codec import T, pack, parse, unpack

QUERY_BYTES = 256
"""Queries are padded to this size and no answer is longer, so nobody can use one to amplify."""

_ASK, _ANSWER = b"NOP?", b"NOP!"


class Query(msgspec.Struct, frozen=True):
    """A datagram that asks a server for its key.

    The answer repeats `nonce`. With `discover` it also describes the server.
    """

    nonce: bytes
    discover: bool = False
    padding: bytes = b""


class Answer(msgspec.Struct, frozen=True, omit_defaults=True):
    """A server's reply to a `Query`: its key and, for discovery, its name and how busy it is."""

    nonce: bytes
    version: int
    key: bytes
    name: str = ""
    tables: int = 0
    players: int = 0
    password: bool = False


def pack_query(nonce: bytes, discover: bool = False) -> bytes:
    return _ASK + pack(Query(nonce, discover, bytes(QUERY_BYTES)))


def pack_answer(answer: Answer) -> bytes:
    return _ANSWER + pack(answer)


def read_query(data: bytes) -> Query | None:
    return _read(data, _ASK, Query)


def read_answer(data: bytes) -> Answer | None:
    return _read(data, _ANSWER, Answer)


def _read(data: bytes, prefix: bytes, kind: type[T]) -> T | None:
    try:
        return parse(unpack(data[len(prefix) :]), kind) if data.startswith(prefix) else None
    except Malformed:
        return None
