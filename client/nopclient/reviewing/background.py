"""The `Reviewer` that front ends give the model."""

import asyncio
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from contextvars import copy_context
from typing import TypeVar

import msgspec

from nopclient.model.review_job import ReviewJob
from nopclient.reviewing.slices import in_slices
from nopclient.storage.profile import Profile
from nopclient.storage.reviews import KeptReview
from nopcore.bots.search import Steps
from nopcore.errors import ErrorCode, NopError
from nopcore.games.interface import AnyGame
from nopcore.record import Record, dump_record
from nopcore.review.result import Review
from nopcore.text import N_

T = TypeVar("T")
WORKER = (sys.executable, "-P", "-m", "nopclient.reviewing.worker")
POLL_SECONDS = 0.1
_IDLE = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)
"""Windows sets a priority at the start. Elsewhere the worker lowers its own."""
_charting = threading.Lock()
"""One chart at a time, as each thread that draws one takes turns with the event loop."""


class BackgroundReviewer:
    """Makes one person's reviews, one at a time, and keeps them in their profile."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._job: ReviewJob | None = None
        self._thoughts: set[asyncio.Task[None]] = set()

    def start(self, record: Record, seat: int, on_change: Callable[[], object]) -> ReviewJob:
        if review := self._profile.reviews.find(record, seat):
            self._note(record, seat, review)
            return ReviewJob("done", review)
        if self._job is not None:
            self._job.cancel()
        self._job = job = ReviewJob()
        loop = asyncio.get_running_loop()

        def update(changes: dict[str, object]) -> None:
            if job.busy:
                vars(job).update(changes)
                if job.stage == "done" and job.review is not None:
                    self._note(record, seat, job.review)
                on_change()

        def report(**changes: object) -> None:
            try:
                loop.call_soon_threadsafe(update, changes, context=context)
            except RuntimeError:
                # The loop has closed, so nobody is left to read it.
                thread.cancel()

        context = copy_context()
        thread = _ReviewThread(self._profile, record, seat, report)
        job.on_cancel = thread.cancel
        thread.start()
        return job

    def _note(self, record: Record, seat: int, review: Review) -> None:
        """Note what the mistakes cost in the player's record, which outlasts the cache."""
        with suppress(NopError):
            self._profile.results.note_review(record, seat, review)

    def all_kept(self) -> Iterator[KeptReview]:
        return self._profile.reviews.newest_first()

    def think(self, steps: Steps[T], then: Callable[[T], object]) -> Callable[[], object]:
        async def run() -> None:
            then(await in_slices(steps))

        task = asyncio.create_task(run())
        self._thoughts.add(task)
        task.add_done_callback(self._thought_ended)
        return task.cancel

    def _thought_ended(self, task: asyncio.Task[None]) -> None:
        """A failure is raised here, so that the event loop reports it."""
        self._thoughts.remove(task)
        if not task.cancelled():
            task.result()


class _ReviewThread(threading.Thread):
    """Draws the chart, waits in the queue, and then reads what the worker process finds.

    As a thread, it moves up the queue even while a slow terminal holds up its event loop.
    """

    def __init__(
        self, profile: Profile, record: Record, seat: int, report: Callable[..., None]
    ) -> None:
        super().__init__(name="review", daemon=True)
        self._profile, self._record, self._seat, self._report = profile, record, seat, report
        self._cancelled = threading.Event()
        self._worker: subprocess.Popen[bytes] | None = None

    def cancel(self) -> None:
        self._cancelled.set()
        if self._worker is not None:
            self._worker.kill()

    def run(self) -> None:
        try:
            self._review()
        except NopError as error:
            self._report(stage="failed", error=error)
        except OSError as error:
            failure = NopError(N_("The review could not run: {why}."), why=error.strerror)
            self._report(stage="failed", error=failure)
        except Exception:
            self._report(stage="failed", error=_broke_off())
            raise

    def _review(self) -> None:
        # Imported here, as filelock and the analysis would slow the start of every command.
        from nopclient.reviewing.queue import QueuePlace
        from nopcore.review.analysis import Analysis

        with _charting:
            if self._cancelled.is_set():
                return
            analysis = Analysis(self._record, [self._seat])
            self._report(review=analysis.chart())
        with QueuePlace(self._profile.review_queue) as place:
            told = 0
            while ahead := place.step_forward():
                if ahead != told:
                    self._report(stage="waiting", ahead=(told := ahead))
                if self._cancelled.wait(POLL_SECONDS):
                    return
            self._report(stage="running", ahead=0)
            review = self._read_worker(analysis.game)
        if review is None:
            raise _broke_off()
        self._profile.reviews.keep(self._record, self._seat, review)
        self._report(stage="done", review=review)

    def _read_worker(self, game: AnyGame) -> Review | None:
        """The whole review, or None if the worker ended before that."""
        pipe, command = subprocess.PIPE, [*WORKER, str(self._seat)]
        with subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, creationflags=_IDLE
        ) as worker:
            self._worker = worker
            assert worker.stdin is not None and worker.stdout is not None
            if self._cancelled.is_set():
                worker.kill()
            # A worker that is killed may leave its input unread, or half a line.
            with suppress(BrokenPipeError, msgspec.DecodeError):
                with worker.stdin:
                    worker.stdin.write(dump_record(self._record))
                for line in worker.stdout:
                    review = msgspec.json.decode(line, type=Review).with_moves_of(game)
                    if review.complete:
                        return review
                    self._report(review=review)
        return None


def _broke_off() -> NopError:
    return NopError(N_("The review broke off. Open it again."), code=ErrorCode.BUG)
