"""The base of requests and notices."""

import msgspec


class Message(msgspec.Struct, frozen=True):
    """The base of every message that travels as a map.

    Its `tag` is sent as `type`; that and its fields' names are public.
    """


def type_of(message: Message | type[Message]) -> str:
    return str(message.__struct_config__.tag)
