"""The real server and client logic and real SQLite, on a wire and a clock that tests control."""

import heapq
from collections import deque
from dataclasses import dataclass, field
from itertools import count
from math import inf
from random import Random

from nopclient.connection.events import Changed, Finished
from nopclient.connection.session import Session
from nopcore.decks.builtin import builtin_deck
from nopcore.errors import NopError
from nopcore.games import GAMES
from nopcore.protocol.codec import pack, read_reply
from nopcore.protocol.replies import Refused
from nopcore.protocol.requests import Join, Setup
from nopserver.clock import AwakeClock
from nopserver.core import ServerCore
from nopserver.delivery.outbox import Undelivered
from nopserver.delivery.roster import Connection
from nopserver.limits import Limits
from nopserver.store.journal import Journal

HOST_KEY = "key of the host"


@dataclass(order=True)
class Alarm:
    when: float
    number: int
    ring: object = field(compare=False)

    def cancel(self):
        self.ring = None


class Clock:
    def __init__(self):
        self.now, self.alarms, self._numbers = 0.0, [], count()

    def time(self):
        return self.now

    def wall_time(self):
        return 1_800_000_000 + self.now

    def call_later(self, delay, callback):
        alarm = Alarm(self.now + delay, next(self._numbers), callback)
        heapq.heappush(self.alarms, alarm)
        return alarm

    def ring_next(self, until):
        """False if nothing is due by then."""
        if not self.alarms or self.alarms[0].when > until:
            return False
        alarm = heapq.heappop(self.alarms)
        self.now = max(self.now, alarm.when)
        if alarm.ring is not None:
            alarm.ring()
        return True


class Notebook:
    """A client's folder, in memory."""

    def __init__(self):
        self.terms, self.records = {}, []

    def keep_terms(self, pledge, terms):
        self.terms[pledge] = terms

    def kept_terms(self, pledge):
        return self.terms.get(pledge)

    def drop_terms(self, pledge):
        self.terms.pop(pledge, None)

    def save_record(self, record):
        self.records.append(record)


class Window:
    """One client. `up` and `down` hold what is on its way; `received` is all that has come."""

    def __init__(self, world, name, key, password, notebook, address, **hello):
        self.world, self.key, self.notebook, self.address = world, key, notebook, address
        self.news, self.received, self.failure = [], [], None
        self.session = Session(
            name,
            password,
            notebook,
            self.news.append,
            world.clock.time,
            world.rng.randbytes,
            **hello,
        )
        self.connection, self.up, self.down = None, deque(), deque()
        self.stalled = False

    def connect(self):
        self.drop(noticed=False)
        self.connection = Connection(self.world.rng.randbytes(17), self.key, self.address)
        self.world.windows_by_connection[self.connection] = self
        self.world.dispatcher.open(self.connection)
        self.session.connected(self.up.append)
        return self

    def drop(self, noticed=True):
        """The connection breaks, and the server may not know."""
        connection, self.connection = self.connection, None
        self.up.clear()
        self.down.clear()
        self.session.disconnected()
        if self.world.windows_by_connection.pop(connection, None) and noticed:
            self.world.dispatcher.close(connection)
            self.world.dispatcher.flush()

    def push(self):
        self.world.dispatcher.receive(self.connection, self.up.popleft())

    def pull(self):
        self.received.append(self.down.popleft())
        try:
            self.session.receive(self.received[-1])
        except NopError as error:
            self.failure = error
            self.drop()

    def ask(self, command):
        """Send a command and let all that follows happen. Gives the refusal, if any."""
        return self._refusal_after(lambda: self.session.request(command))

    def send_raw(self, message):
        data = message if isinstance(message, bytes) else pack(message)
        before = len(self.received)
        self.up.append(data)
        self.world.settle()
        return self.received[before:]

    def move(self, move=None):
        move = self.world.rng.choice(self.view.legal) if move is None else move
        return self._refusal_after(lambda: self.session.play(move))

    def _refusal_after(self, act):
        before = len(self.news)
        act()
        self.world.settle()
        return next((news for news in self.news[before:] if isinstance(news, Refused)), None)

    def heard(self, kind):
        return [news for news in self.news if isinstance(news, kind)]

    @property
    def view(self):
        return self.session.view

    @property
    def table(self):
        return self.session.table

    @property
    def match(self):
        return self.heard(Changed)[-1].match

    @property
    def finished(self):
        return next(reversed(self.heard(Finished)), None)


class World:
    def __init__(self, folder, seed=0, password="", decks=(), door_token="", solo=False, **limits):
        self.rng, self.clock = Random(seed), Clock()
        self.path = folder / "nop.sqlite3"
        self.password, self.decks, self.limits = password, decks, Limits(**limits)
        self.windows, self.windows_by_connection, self.searches = [], {}, []
        self.random_bytes = self.rng.randbytes
        self._notebooks, self.door_token, self.solo = {}, door_token, solo
        self._start()

    def _start(self):
        self.journal = Journal(self.path)
        # These restarts lose the process, never the machine.
        self.journal.db.execute("PRAGMA synchronous = OFF")
        decks = [*map(builtin_deck, GAMES), *self.decks]
        self.server = ServerCore(
            "attic",
            self.password,
            decks,
            self.limits,
            self,
            AwakeClock(self.clock),
            self.journal,
            self.search,
            lambda count: self.random_bytes(count),
            door_token=self.door_token,
            host_key=HOST_KEY,
            solo=self.solo,
        )
        self.dispatcher = self.server.dispatcher
        self.dispatcher.flush()

    def restart(self, down_for=0, reconnect=True):
        """As after `kill -9`: what was not committed is gone."""
        connected = [window for window in self.windows if window.connection]
        for window in connected:
            window.drop(noticed=False)
        self.journal.close()
        self.clock.alarms.clear()
        self.clock.now += down_for
        self._start()
        if reconnect:
            for window in connected:
                window.connect()
            self.settle()

    def freeze(self, seconds):
        """As after SIGSTOP and SIGCONT, with the timers first: nothing sent has been read yet."""
        self.clock.now += seconds
        while self.clock.ring_next(self.clock.now):
            pass

    def fill_disk(self, full=True):
        self.journal.db.execute(f"PRAGMA query_only = {int(full)}")

    # The server's wire and its bot pool

    def send(self, connection, data):
        if (window := self.windows_by_connection.get(connection)) is not None:
            if window.stalled:
                return Undelivered.FULL
            window.down.append(data)
        return None

    def sent(self):
        pass

    def hang_up(self, connection):
        if (window := self.windows_by_connection.get(connection)) is not None:
            window.drop(noticed=False)

    def search(self, level, game, sight, seed, done):
        self.searches.append((game, sight, done))
        return Alarm(0, 0, None)

    # What tests do

    def table(self, name="T"):
        """The server's own table of that name, if it has one."""
        return self.server.tables.by_name.get(name.lower())

    def window(self, name, key=None, password="", address="10.0.0.1", **hello):
        key = key or f"key of {name}"
        notebook = self._notebooks.setdefault(key, Notebook())
        self.windows.append(Window(self, name, key, password, notebook, address, **hello))
        return self.windows[-1]

    def arrive(self, name, **how):
        window = self.window(name, **how).connect()
        self.settle()
        return window

    def nopadmin(self, request):
        """Ask as `nopadmin` does. Gives the answer, which may be a refusal."""
        window = Window(self, "", HOST_KEY, "", None, "127.0.0.1")
        window.connection = Connection(self.rng.randbytes(17), HOST_KEY, window.address)
        self.windows_by_connection[window.connection] = window
        self.dispatcher.open(window.connection)
        self.dispatcher.receive(window.connection, pack(request))
        self.dispatcher.flush()
        self.settle()
        (answer,) = map(read_reply, window.down)
        window.drop()
        return answer

    def seat(self, *names, table="T", game="nop", bots=0, seats=None, auto=True, **options):
        """People at one table, whose match begins if that fills it."""
        spelled = {name: str(value) for name, value in options.items()}
        setup = Setup(game, seats or len(names) + bots, bots, spelled, auto)
        windows = [self.arrive(name) for name in names]
        for window in windows:
            code = windows[0].table.code if windows[0].table else ""
            assert window.ask(Join(table, code, setup=setup)) is None
        return windows

    def settle(self):
        """Time passes only while the backlog rests, a few milliseconds at once."""
        while True:
            busy = [w for w in self.windows if w.connection and (w.up or w.down)]
            if not busy and not (self.server.backlog and self.clock.ring_next(inf)):
                return
            for window in busy:
                while window.up and window.connection:
                    window.push()
            self.dispatcher.flush()
            for window in self.windows:
                while window.down:
                    window.pull()

    def wait(self, seconds):
        """Let time pass, with every connected client pinging as it should."""
        end = self.clock.now + seconds
        while True:
            until = min(end, self.clock.now + 4)
            while self.clock.ring_next(until):
                self.settle()
            self.clock.now = max(self.clock.now, until)
            for window in self.windows:
                if window.session.online:
                    window.session.ping()
            self.settle()
            if until >= end:
                return

    def play(self, windows, moves=10_000):
        """Random moves until the match ends, or that many have been made."""
        results = len(windows[0].heard(Finished))
        for _ in range(moves):
            if len(windows[0].heard(Finished)) > results or windows[0].view.winners:
                return
            if mover := next((window for window in windows if window.view.legal), None):
                assert mover.move() is None
            else:
                self.wait(1.5)
