"""Real worker processes, on a clock that the test moves."""

import asyncio
import multiprocessing
import os
import signal
from contextlib import closing
from functools import partial
from random import Random

import pytest

from nopcore import bots
from nopcore.match import Match
from nopserver.table import bot_pool
from nopserver.table.bot_pool import LOG_SECONDS, PATIENCE_SECONDS, BotPool
from tests.nopcore.bots.play import usual
from tests.processes import PATIENCE
from tests.world import Clock


class Searches:
    """Asks a pool of one worker for the first move of a duel, with seeds 0, 1 and so on."""

    def __init__(self):
        self.clock, self.match = Clock(), Match(usual("vaticano"), bytes(32))
        self.pool, self.moves, self.asked = BotPool(self.clock, workers=1), {}, []
        self._news = asyncio.Event()

    def ask(self, count):
        for n in range(len(self.asked), len(self.asked) + count):
            game, sight = self.match.game, self.match.sight(0)
            done = partial(self._done, n)
            self.asked.append(self.pool.search("hard", game, sight, bytes([n]), done))

    def _done(self, number, move):
        self.moves[number] = move
        self._news.set()

    def chosen_by(self, level, numbers):
        game, sight = self.match.game, self.match.sight(0)
        return {n: bots.choose(level, game, sight, Random(bytes([n]))) for n in numbers}

    def wait(self, seconds):
        until = self.clock.now + seconds
        while self.clock.ring_next(until):
            pass
        self.clock.now = until

    async def answered(self, count):
        async with asyncio.timeout(PATIENCE):
            while len(self.moves) < count:
                self._news.clear()
                await self._news.wait()


@pytest.fixture
async def searches():
    with closing((made := Searches()).pool):
        yield made


async def test_searches_queue_for_a_worker_and_give_hards_own_moves(searches, caplog):
    searches.ask(6)
    await searches.answered(6)
    assert searches.moves == searches.chosen_by("hard", range(6))
    assert (searches.pool.moves, caplog.text) == ({"search": 6, "quick": 0, "normal": 0}, "")


async def test_past_the_wait_the_quick_move_is_made_counted_and_logged(searches, caplog):
    searches.ask(4)
    searches.wait(PATIENCE_SECONDS - 0.1)
    assert not searches.moves
    searches.wait(0.2)
    assert searches.moves == searches.chosen_by(bots.QUICK, range(4))
    searches.wait(3 * LOG_SECONDS)
    assert [record.args for record in caplog.records] == [(1,), (3,)]
    searches.ask(1)
    await searches.answered(5)
    assert searches.pool.moves == {"search": 1, "quick": 4, "normal": 0}


async def test_a_search_that_starts_late_is_given_its_time(searches):
    searches.ask(2)
    searches.wait(PATIENCE_SECONDS - 0.1)
    await searches.answered(1)
    searches.wait(PATIENCE_SECONDS - 0.1)
    await searches.answered(2)
    assert searches.pool.moves["search"] == 2


async def test_the_queue_has_a_limit_and_a_cancelled_search_leaves_it(searches, monkeypatch):
    monkeypatch.setattr(bot_pool, "MOST_WAITING", 1)
    searches.ask(3)
    assert searches.moves == {2: None}
    searches.asked[0].cancel()
    searches.asked[1].cancel()
    searches.ask(1)
    await searches.answered(2)
    assert searches.moves.keys() == {2, 3}
    assert searches.pool.moves == {"search": 1, "quick": 0, "normal": 1}


@pytest.mark.parametrize(("how", "lost"), [(signal.SIGKILL, 1), (signal.SIGINT, 0)])
async def test_a_signal_to_a_starting_worker_costs_one_search_at_most(searches, how, lost):
    others = set(multiprocessing.active_children())
    searches.ask(3)
    (worker,) = set(multiprocessing.active_children()) - others
    os.kill(worker.pid, how)
    await searches.answered(3)
    assert searches.pool.moves == {"search": 3 - lost, "quick": lost, "normal": 0}
