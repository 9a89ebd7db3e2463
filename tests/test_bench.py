"""The benchmark's driver still speaks the protocol, and its check can fail. Nothing is timed."""

import sqlite3
import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest

from nopcore.errors import NopError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's counters")


@pytest.fixture
def checked_hall(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "scripts")
    return import_module("nopbench.hall").checked_hall


def test_the_driver_plays_rematches_with_spectators_and_through_a_restart(checked_hall):
    with checked_hall() as hall:
        hall.open(2)
        hall.play(lambda table: table.seq < 10)
        hall.server.kill()
        hall.board.hang_up()
        hall.server.start()
        hall.reconnect()
        hall.add_spectators(1)
        hall.play(lambda table: table.finished < 2)
    assert hall.tally.matches == 4


def test_a_run_fails_if_the_journal_lacks_a_move(checked_hall):
    with pytest.raises(NopError, match=r"journal has \(9, 0\)"), checked_hall() as hall:
        hall.open(1)
        hall.play(lambda table: table.seq < 10)
        hall.server.kill()
        with closing(sqlite3.connect(hall.server.data / "nop.sqlite3")) as db, db:
            db.execute("DELETE FROM moves WHERE seq = 10")
