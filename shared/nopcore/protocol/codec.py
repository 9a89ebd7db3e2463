"""Messages to bytes and back. Whatever arrives is either a typed message or `Malformed`."""

from typing import Any, TypeVar, get_args

import msgpack
import msgspec

from nopcore.errors import ErrorCode, Malformed
from nopcore.protocol import limits
from nopcore.protocol.replies import Notice, Reply, Update
from nopcore.protocol.requests import Command, Play, Request
from nopcore.text import N_, clean, clean_all

T = TypeVar("T")

pack = msgspec.msgpack.Encoder().encode

_COMMANDS = {kind.__struct_config__.tag: kind for kind in get_args(Command)}
_NOTICES = {kind.__struct_config__.tag: kind for kind in get_args(Notice)}
_ARRAY_OF_FIVE = b"\x95"


def unpack(data: bytes) -> Any:
    """Decode msgpack. The library itself refuses a length that claims more than `data` has."""
    try:
        return msgpack.unpackb(data, strict_map_key=False)
    except (ValueError, TypeError, OverflowError):
        raise Malformed(N_("That message is not valid msgpack.")) from None


def parse(raw: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(raw, kind, builtin_types=(bytes,))
    except msgspec.ValidationError as error:
        raise Malformed(
            N_("That message is malformed: {why}."), why=clean(str(error))[:200]
        ) from None


def read_request(data: bytes) -> Request:
    if len(data) > limits.REQUEST_BYTES:
        raise Malformed(
            N_("A message may be {limit} bytes at most."),
            code=ErrorCode.LIMIT,
            limit=limits.REQUEST_BYTES,
        )
    raw = unpack(data)
    # Each level of nesting takes a byte, so moves are nearly always too short to need the check.
    if len(data) > limits.NESTING and _deeper_than(limits.NESTING, raw):
        raise Malformed(
            N_("A message may be nested {limit} deep at most."),
            code=ErrorCode.LIMIT,
            limit=limits.NESTING,
        )
    if type(raw) is list:
        # `parse` would take longer than all the rest, so it is left to say what is wrong.
        if len(raw) == 3 and type(raw[0]) is int and type(raw[1]) is int:
            return Play(raw[0], raw[1], raw[2])
        return parse(raw, Play)
    kind = _COMMANDS.get(_tag(raw))
    if kind is None:
        raise Malformed(N_("This server knows no request '{name}'."), name=clean(_tag(raw))[:40])
    command: Command = parse(raw, kind)
    return command


def check_request(command: Command) -> None:
    """Check a request before sending it, as a server just hangs up on one that is very long."""
    try:
        data = pack(command)
    except (OverflowError, TypeError, UnicodeError) as error:
        why = error.reason if isinstance(error, UnicodeEncodeError) else error
        raise Malformed(N_("That message is malformed: {why}."), why=why) from None
    read_request(data)


def read_reply(data: bytes) -> Reply | None:
    """A reply, with all its text made safe to show. None for a kind that a later version added."""
    raw = clean_all(unpack(data))
    if type(raw) is list:
        return parse(raw, Update)
    kind = _NOTICES.get(_tag(raw))
    return None if kind is None else parse(raw, kind)


def pack_update(seq: int, seat: int, public: object, events: object) -> bytes:
    """An `Update` for everyone at the table."""
    return pack((seq, seat, public, events))


def with_private(update: bytes, private: object) -> bytes:
    """The same `Update` for one seat, without packing its public part again."""
    return _ARRAY_OF_FIVE + update[1:] + pack(private)


def _tag(raw: object) -> str:
    tag = raw.get("type") if isinstance(raw, dict) else None
    if not isinstance(tag, str):
        raise Malformed(N_("A message is an array, or a map with a type."))
    return tag


def _deeper_than(depth: int, raw: object) -> bool:
    if not isinstance(raw, (list, dict)):
        return False
    for item in raw.values() if isinstance(raw, dict) else raw:
        if depth and type(item) is not str and _deeper_than(depth - 1, item):
            return True
    return depth == 0
