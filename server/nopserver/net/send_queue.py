"""How many bytes libzmq still holds for a connection. Its own limit counts only messages."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import zmq

T = TypeVar("T")

ALL_UNSENT_BYTES = 32 << 20
UNSENT_BYTES = 256 << 10
"""Beside the largest message, so that any deck gets through."""
MARK_BYTES = 32 << 10
SMALL_BYTES = 64
"""Such messages need not be counted: libzmq's limit of 256 holds them to 16 KB."""


class _Mark(NamedTuple):
    """A message whose leaving libzmq reports. `span` is its size with those since the last mark."""

    tracker: zmq.MessageTracker
    size: int
    span: int


@dataclass(eq=False, slots=True)
class SendQueue:
    """Follows one connection's queue in libzmq, to within `MARK_BYTES`.

    Messages leave in order, so it is enough to track one now and then. Tracking is costly.
    """

    _marks: list[_Mark] = field(default_factory=list)
    _unmarked: int = 0
    full: bool = False

    def admit(self, data: bytes) -> bytes | zmq.Frame | None:
        """What to hand to libzmq. None if there is no room, and from then until it is empty."""
        size = len(data)
        if (self._marks or self.full) and not self._has_room(size):
            return None
        self._unmarked += size
        if self._unmarked < MARK_BYTES:
            return data
        frame = zmq.Frame(data, track=True, copy=False)
        assert frame.tracker is not None
        self._marks.append(_Mark(frame.tracker, size, self._unmarked))
        self._unmarked = 0
        return frame

    def held(self) -> int:
        while self._marks and self._marks[0].tracker.done:
            del self._marks[0]
        return sum(mark.span for mark in self._marks)

    def _has_room(self, size: int) -> bool:
        held = self.held()
        largest = max([size, *(mark.size for mark in self._marks)])
        too_much = held + self._unmarked + size - largest > UNSENT_BYTES
        self.full = held > 0 and (self.full or too_much)
        return not self.full


def hoarders(queues: Mapping[T, SendQueue], most: int = ALL_UNSENT_BYTES) -> Iterator[T]:
    """Those with the longest queues, until the others hold no more than `most` together."""
    held = {owner: size for owner, queue in queues.items() if (size := queue.held())}
    total = sum(held.values())
    for owner in sorted(held, key=held.__getitem__, reverse=True):
        if total > most:
            total -= held[owner]
            yield owner
