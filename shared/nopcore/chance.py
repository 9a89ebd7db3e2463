"""Shuffles and lots that anyone can repeat from the seed, on any machine and in any language.

Draw number `n` of a match reads SHAKE-256(seed + n as 4 big-endian bytes) as big-endian 64-bit
words. Each word is taken modulo the number of choices; the bias of that is under 2**-50.
"""

import hashlib
import struct
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def _words(seed: bytes, draw: int, count: int) -> tuple[int, ...]:
    stream = hashlib.shake_256(seed + draw.to_bytes(4, "big")).digest(8 * count)
    return struct.unpack(f">{count}Q", stream)


def lot(seed: bytes, draw: int, choices: int) -> int:
    """One of `range(choices)`."""
    return _words(seed, draw, 1)[0] % choices


def shuffled(seed: bytes, draw: int, items: Iterable[T]) -> tuple[T, ...]:
    """Fisher-Yates, from the last place down to the second."""
    pile = list(items)
    for place, word in zip(
        range(len(pile) - 1, 0, -1), _words(seed, draw, len(pile)), strict=False
    ):
        other = word % (place + 1)
        pile[place], pile[other] = pile[other], pile[place]
    return tuple(pile)
