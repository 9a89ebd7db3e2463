"""Converts decoded data to a union of types, faster than `msgspec.convert` does alone."""

from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec


@cache
def converter(name: str, kind: Any) -> Callable[[object], Any]:
    """msgspec keeps what it knows of a type only on a Struct, so box the value in one as `name`.

    >>> converter("card", int | None)("two")
    Traceback (most recent call last):
    msgspec.ValidationError: Expected `int | null`, got `str` - at `$.card`
    """
    box = msgspec.defstruct("Box", [(name, kind)])
    return lambda raw: getattr(msgspec.convert({name: raw}, box), name)
