"""The benchmark's driver still speaks the protocol, and its check can fail. Nothing is timed."""

import re
import sqlite3
import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest

from nopcore.errors import NopError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's counters")


@pytest.fixture
def checked_driver(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "scripts")
    return import_module("nopbench.driver").checked_driver


def test_the_driver_plays_rematches_with_spectators_and_through_a_restart(checked_driver):
    with checked_driver() as driver:
        driver.open(2)
        driver.play(lambda table: table.seq < 10)
        driver.server.kill()
        driver.multiplexer.hang_up()
        driver.server.start()
        driver.reconnect()
        driver.add_spectators(1)
        driver.play(lambda table: table.finished < 2)
    assert driver.tally.matches == 4


def test_each_flood_still_speaks_the_protocol(checked_driver):
    config = import_module("nopbench.config").RunConfig(peers=False, solo=0.1, shrink=50)
    kinds = import_module("nopbench.floods").KINDS
    names = [figure.name for figure in import_module("nopbench.abuse").abuse(config)]
    rates = [re.fullmatch(r"p99: (.*) \((.*) requests/s\)", name) for name in names]
    assert tuple(rate[1] for rate in rates if rate and rate[2] != "0") == kinds


def test_a_run_fails_if_the_journal_lacks_a_move(checked_driver):
    with pytest.raises(NopError, match=r"journal has \(9, 0\)"), checked_driver() as driver:
        driver.open(1)
        driver.play(lambda table: table.seq < 10)
        driver.server.kill()
        with closing(sqlite3.connect(driver.server.data / "nop.sqlite3")) as db, db:
            db.execute("DELETE FROM moves WHERE seq = 10")


def test_driven_pages_play_both_games_at_the_browser_door(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "scripts")
    from nopbench.config import RunConfig
    from nopbench.web import measure_door
    from nopbench.web_table import AT_ONCE

    one_table = RunConfig(peers=False, warm=0.25, measure=2, shrink=50)
    # It raises unless the journal holds just the moves that the pages saw.
    figures = {line.name: line.value for line in measure_door(one_table, AT_ONCE)}
    assert figures["Sent for a move and seat, NOP, mean"] > 0
    assert figures["Sent for a move and seat, Vaticano, mean"] > 0
    first_visit = figures["A first visit, to a table of six"]
    assert 0 < first_visit < figures["The same, with every static file"]
