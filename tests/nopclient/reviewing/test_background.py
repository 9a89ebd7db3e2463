"""Reviews run in a worker process, wait in one queue, and are kept."""

import asyncio
import json
import os
import sys
from contextlib import ExitStack

import psutil
import pytest
from msgspec.structs import replace

from nopclient.reviewing import background, queue
from nopclient.reviewing.background import BackgroundReviewer
from nopclient.reviewing.queue import QueuePlace
from nopclient.storage.guest import GuestProfile
from nopclient.storage.profile import Profile
from nopclient.storage.reviews import ReviewCache
from nopcore.errors import NopError
from tests.nopcore.records import honest_record
from tests.nopcore.review.whole import review_of


def resigned_after(moves):
    record = honest_record()
    played = record.transcript.moves[:moves]
    transcript = replace(record.transcript, moves=played, resigned=(0,), winners=(1,))
    return replace(record, transcript=transcript)


class Reader:
    """Starts a review, and notes each stage that it is told of."""

    def __init__(self, profile, record, seat=0):
        self.reviewer, self.stages, self._changed = BackgroundReviewer(profile), [], asyncio.Event()
        self.job = self.reviewer.start(record, seat, self._hear)

    def _hear(self):
        self.stages.append(self.job.stage)
        self._changed.set()

    async def until(self, condition):
        while not condition(self.job):
            assert self.job.busy, self.job
            await self._changed.wait()
            self._changed.clear()
        return self.job


def workers():
    found = []
    for child in psutil.Process().children():
        if child.status() != psutil.STATUS_ZOMBIE and background.WORKER[-1] in child.cmdline():
            found.append(child)
    return found


async def test_guests_of_both_doors_share_a_queue_and_a_cancel_lets_the_next_one_run(tmp_path):
    long, short = honest_record(), resigned_after(5)
    first = Reader(over_ssh := GuestProfile(tmp_path / "guests" / "key-1"), long)
    await first.until(lambda job: job.progress)
    (worker,) = workers()
    assert worker.nice() == (psutil.IDLE_PRIORITY_CLASS if sys.platform == "win32" else 19)
    worker.suspend()

    profile = GuestProfile(tmp_path / "web-guests" / "2")
    second = Reader(profile, short)
    waiting = await second.until(lambda job: job.stage == "waiting")
    assert waiting.status() == "Waiting for 1 other review…"
    assert len(waiting.review.chances) == 6

    first.job.cancel()
    told = len(first.stages)
    done = await second.until(lambda job: job.stage == "done")
    assert not worker.is_running()
    assert (first.job.stage, len(first.stages)) == ("cancelled", told)
    assert over_ssh.reviews.find(long, 0) is None
    assert done.review == review_of(short, [0]) and done.status() == ""

    again = Reader(profile, short)
    assert (again.job.stage, again.job.review) == ("done", done.review)
    assert [(kept.record, kept.seat) for kept in again.reviewer.all_kept()] == [(short, 0)]


async def test_a_review_that_cannot_be_made_says_why(tmp_path, monkeypatch):
    profile, record = Profile(tmp_path), resigned_after(3)

    async def failure(record):
        job = await Reader(profile, record).until(lambda job: job.stage == "failed")
        return job.status()

    cut = replace(record, transcript=replace(record.transcript, resigned=(), winners=()))
    assert "unfinished: its record stops after move 3," in await failure(cut)
    monkeypatch.setattr(background, "WORKER", (sys.executable, "-S", "-c", "print('{', end='')"))
    assert await failure(record) == "The review broke off. Open it again."
    monkeypatch.setattr(queue, "JOIN_SECONDS", 0)
    with QueuePlace(profile.review_queue):
        assert await failure(record) == "Too many reviews are waiting. Try again in a minute."


def test_the_queue_is_bounded_and_nobody_overtakes(tmp_path, monkeypatch):
    monkeypatch.setattr(queue, "JOIN_SECONDS", 0)
    with ExitStack() as rest:
        with QueuePlace(tmp_path) as first:
            assert first.step_forward() == 0
            places = []
            for ahead in range(1, queue.PLACES):
                places.append(rest.enter_context(QueuePlace(tmp_path)))
                assert places[-1].step_forward() == ahead
            with pytest.raises(NopError, match="Too many"):
                rest.enter_context(QueuePlace(tmp_path))
        assert places[1].step_forward() == 2
        assert [place.step_forward() for place in places] == list(range(queue.PLACES - 1))


def test_the_cache_keeps_the_latest_and_passes_over_what_is_damaged(tmp_path, short_search):
    cache, records = ReviewCache(tmp_path, most=2), [resigned_after(n) for n in (2, 3, 4)]
    for age, record in enumerate(records):
        before = set(tmp_path.iterdir())
        cache.keep(record, 0, review := review_of(record, [0]))
        (path,) = set(tmp_path.iterdir()) - before
        os.utime(path, (age, age))
    assert [kept.record for kept in cache.newest_first()] == [records[2], records[1]]
    assert (cache.find(record, 0), cache.find(record, 1)) == (review, None)

    whole = path.read_text("utf-8")
    stored = json.loads(whole)
    for damage in ({"done": 0}, {"chances": [[1]]}, {"seats": []}):
        path.write_text(json.dumps(stored | {"review": stored["review"] | damage}), "utf-8")
        assert cache.find(record, 0) is None
    for text in ("", whole[:-40], json.dumps(stored | {"format": 99}), "[" * 100_000):
        path.write_text(text, "utf-8")
        assert cache.find(record, 0) is None
    assert [kept.record for kept in cache.newest_first()] == [records[1]]


async def test_a_search_lets_the_event_loop_run_and_can_be_cancelled(tmp_path):
    reviewer, answers, answered = BackgroundReviewer(Profile(tmp_path)), [], asyncio.Event()

    def until_answered():
        while not answered.is_set():
            yield
        return "late"

    def at_once():
        yield
        return "soon"

    cancel = reviewer.think(until_answered(), answers.append)
    reviewer.think(at_once(), lambda answer: (answers.append(answer), cancel(), answered.set()))
    await answered.wait()
    await asyncio.sleep(0)
    assert answers == ["soon"]
