"""No question costs more as history grows. Cost is counted in SQLite's own steps."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from nopcore.protocol.codec import pack, read_reply, unpack
from nopcore.protocol.limits import REPLY_BYTES
from nopcore.protocol.requests import AskHistory, AskRatings, AskRecord, Resume
from nopserver.store.journal import Journal

RELEASED = Path(__file__).parents[2] / "released" / "1.0.0" / "server"


def add_history(world, numbers):
    """Strangers' private matches and ratings, and matches that Anna let expire."""
    db = world.journal.db
    db.execute("BEGIN")
    for n in numbers:
        status, key = ("finished", f"key {n}") if n % 2 else ("expired", "key of Anna")
        db.execute("INSERT INTO matches VALUES (?, ?, ?, '', NULL, '', '')", (n, status, 1 - n % 2))
        db.execute("INSERT INTO seats VALUES (?, ?, ?)", (key, n, n % 2))
        db.execute("INSERT INTO ratings VALUES ('nop', ?, ?, 900, 25, 8, 1, 0)", (n, f"P{n}"))
    db.execute("COMMIT")


def steps(db, action):
    counted = []
    db.set_progress_handler(lambda: counted.append(1), 1)
    action()
    db.set_progress_handler(None, 1)
    return len(counted)


@pytest.fixture
def anna(world):
    anna, bo = world.seat("Anna", "Bo")
    bo.session.resign()
    world.settle()
    return anna


@pytest.mark.parametrize(
    "question", [AskHistory(), AskHistory(mine=False), AskRatings("nop"), AskRecord(1), Resume(1)]
)
def test_a_question_takes_as_many_steps_after_twenty_times_the_matches(world, anna, question):
    costs = []
    for numbers in (range(2, 100), range(100, 2000)):
        add_history(world, numbers)
        costs.append(steps(world.journal.db, lambda: anna.ask(question)))
    assert 0 < costs[1] <= costs[0]


def test_so_does_finding_the_matches_to_restore(world, anna):
    costs = []
    for numbers in (range(2, 100), range(100, 2000)):
        add_history(world, numbers)
        costs.append(steps(world.journal.db, world.journal.archive.running))
    assert 0 < costs[1] <= costs[0]


def test_a_result_that_no_client_would_take_is_refused_unread(world, anna):
    (data,) = world.journal.db.execute("SELECT result FROM matches").fetchone()
    result = unpack(data)
    result["transcript"]["moves"] = [[0, [2, 1, 1, True]]] * (REPLY_BYTES // 7)
    world.journal.db.execute("UPDATE matches SET result = ?", (pack(result),))
    assert anna.ask(AskRecord(1)).code == "limit"
    assert read_reply(anna.send_raw(Resume(1))[-1]).reason.code == "limit"


def test_the_first_releases_players_keep_their_own_history(tmp_path):
    path = shutil.copytree(RELEASED, tmp_path / "data") / "nop.sqlite3"
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
        seats = db.execute(
            "SELECT key, id, status FROM seats JOIN matches ON id = match"
        ).fetchall()
    assert {status for *_, status in seats} == {"running", "finished"}
    with closing(Journal(path)) as journal:
        for key in {key for key, *_ in seats}:
            own = [match for who, match, status in seats if (who, status) == (key, "finished")]
            listed = [past.match for past in journal.archive.history(key, True, None)]
            assert listed == sorted(own, reverse=True)
