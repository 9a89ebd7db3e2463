"""Sharing the event loop: costly work waits its turn, so that moves never wait for it."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

from nopserver.clock import Cancellable, Clock
from nopserver.delivery.committer import Committer
from nopserver.delivery.outbox import Outbox

SHARE = 0.5
"""Of the loop's time, the most that jobs may take."""
SLICE_SECONDS = 0.004
"""How far jobs may run ahead of that share."""
HEAD_START_SECONDS = 0.005
"""The work that a quiet line may have done ahead of the busy ones."""
NOTICE_SECONDS, BYTE_SECONDS = 25e-6, 10e-9
"""What sending costs. It happens after the job, and mostly in libzmq's thread."""
LONGEST_SECONDS = 0.1
"""A job that seems to take longer was caught by a freeze, which is held against nobody."""
MOST_BLAMED_SECONDS = 0.001
"""On a busy machine any job may seem slow, and each millisecond puts its line far back."""

Job = Callable[[], None]


@dataclass(eq=False, slots=True)
class JobLine:
    """The waiting jobs of one connection or table, and the seconds of work that it has had."""

    jobs: list[Job] = field(default_factory=list)
    served: float = float("-inf")


class Backlog:
    """Runs each job at once while there is time, and otherwise the least served line's first.

    A line is charged for the time that its jobs take, and for the notices and bytes that they send.
    """

    def __init__(self, clock: Clock, outbox: Outbox, committer: Committer) -> None:
        self._clock, self._outbox, self._committer = clock, outbox, committer
        self._waiting: list[tuple[float, int, JobLine]] = []
        self._order = count()
        self._level = 0.0
        """What the busy lines have been served."""
        self._rested_at = float("-inf")
        self._call: Cancellable | None = None
        self._running = False

    def __len__(self) -> int:
        """The number of lines that wait."""
        return len(self._waiting)

    def submit(self, line: JobLine, job: Job) -> None:
        """The caller flushes afterwards, as the job may have run."""
        line.jobs.append(job)
        if len(line.jobs) == 1:
            self._enqueue(line)
        if self._call is None and not self._running:
            self._work()

    def stop(self) -> None:
        self._waiting.clear()
        if self._call is not None:
            self._call.cancel()

    def _enqueue(self, line: JobLine) -> None:
        line.served = max(line.served, self._level - HEAD_START_SECONDS)
        heapq.heappush(self._waiting, (line.served, next(self._order), line))

    def _work(self) -> None:
        self._running = True
        try:
            while self._waiting and self._rested_at - self._clock.time() < SLICE_SECONDS:
                self._run(heapq.heappop(self._waiting)[2])
        finally:
            self._running = False
            if self._waiting:
                rest = self._rested_at - self._clock.time() - SLICE_SECONDS / 2
                self._call = self._clock.call_later(max(0, rest), self._wake)

    def _wake(self) -> None:
        self._call = None
        self._work()
        self._committer.flush()

    def _run(self, line: JobLine) -> None:
        outbox = self._outbox
        began, notices, size = self._clock.time(), outbox.notices, outbox.size
        try:
            line.jobs[0]()
        finally:
            seconds = self._clock.time() - began
            sending = (outbox.notices - notices) * NOTICE_SECONDS
            sending += (outbox.size - size) * BYTE_SECONDS
            rest = (min(seconds, LONGEST_SECONDS) + sending) / SHARE
            self._rested_at = max(self._rested_at, began) + rest
            cost = min(seconds, MOST_BLAMED_SECONDS) + sending
            # It also creeps up, or a stream of newcomers would keep the others waiting for ever.
            self._level = max(self._level + cost / (len(self._waiting) + 1) / 2, line.served)
            line.served += cost
            del line.jobs[0]
            if line.jobs:
                self._enqueue(line)
            elif not self._waiting:
                # Work that kept nobody waiting is not held against a line when a flood begins.
                self._level = max(self._level, line.served) + HEAD_START_SECONDS
