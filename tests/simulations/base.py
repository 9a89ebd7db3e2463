"""Clients and a server stepped in a seeded order, the faults between, and what must hold."""

from collections import Counter
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from nopclient.connection.events import Changed, Finished
from nopclient.connection.view import MatchView
from nopcore.decks.check import check_deck
from nopcore.protocol.codec import pack, read_reply
from nopcore.protocol.requests import Play
from nopcore.protocol.table import ADJOURN, PAUSE, PLAY_ON, AskTable, Vote
from nopcore.record import holders, replay
from tests.world import World

MOST_STEPS = 200_000
CALM_AFTER_STEPS, CALM_SECONDS = 3000, 65
"""A restart starts every wait afresh, so the longer ones need a spell without faults to end."""
FAULTS = {
    "dropped connection": 3,
    "silently dropped connection": 2,
    "repeated request": 3,
    "old move sent again": 2,
    "delayed link": 3,
    "stalled reader": 1,
    "server restart": 2,
    "client restart": 1,
    "full disk": 0.5,
    "long absence": 0.5,
}
_SEATED = pack("seated")
_read_deck, _checked_decks = cache(read_reply), set()


@contextmanager
def decks_read_once():
    """Reading and checking the same deck again at each reconnection took half of the time."""

    def read(data):
        return _read_deck(data) if data[6:13] == _SEATED else read_reply(data)

    def check(deck, version):
        if (packed := pack((deck, version))) not in _checked_decks:
            check_deck(deck, version)
            _checked_decks.add(packed)

    with (
        patch("nopclient.connection.session.read_reply", read),
        patch("nopcore.record.check_deck", check),
    ):
        yield


class FaultSimulation:
    """A subclass says who comes, what they want, when it is over, and what must then be true.

    `faults` counts what went wrong, and `covered` what the players did in the meantime.
    """

    resigns = 0.0
    """The chance of resigning at each decision."""

    def __init__(self, folder, seed):
        self.world = World(folder, seed, grace_seconds=6)
        self.rng = self.world.rng
        self.faults, self.covered = Counter(), Counter()
        self.rate, self.asks = self.rng.choice([0.02, 0.05, 0.1]), self.rng.choice([0, 0.01, 0.02])
        self.windows, self.sent = [], {}
        self.held_until, self.stalled_until, self.disk_full_until = {}, {}, 0
        self.pinged = self.calm_until = 0
        self._paused_at = {}

    def is_over(self):
        raise NotImplementedError

    def is_done(self, window):
        """It has all that it came for, and is left alone."""
        return False

    def attend(self, window):
        """Do what this player wants besides moves and votes. True if it asked for anything."""
        raise NotImplementedError

    def start_anew(self, window):
        """False if its client cannot be restarted now."""
        raise NotImplementedError

    def check(self):
        raise NotImplementedError

    def run(self):
        with decks_read_once():
            for step in range(1, MOST_STEPS):
                if self.is_over():
                    self.world.dispatcher.flush()
                    self.check()
                    self.world.journal.close()
                    return self
                if step % CALM_AFTER_STEPS == 0 and self.calm_until < self.world.clock.now:
                    self.calm_until = self.world.clock.now + CALM_SECONDS
                if self.rng.random() < self.rate and self.calm_until < self.world.clock.now:
                    self._fault()
                else:
                    self._step()
                self._check_pauses()
        raise AssertionError("it never ended")

    # One step of one client, or of the clock

    def _step(self):
        world, window = self.world, self.rng.choice(self.windows)
        assert window.failure is None
        held = self.held_until.get(window, 0) > world.clock.now
        if held or self.is_done(window) or self.rng.random() < 0.1:
            self._let_time_pass()
        elif window.connection is None:
            window.connect()
        elif window.up:
            # Flushing is left for later, so that a restart can come between a move and its commit.
            window.push()
        elif window.down:
            window.pull()
        elif window.session.online and (self.attend(window) or self._take_part_in_polls(window)):
            pass
        elif window.view and window.view.legal:
            self._move(window)
        elif self.calm_until > world.clock.now:
            self._let_time_pass()
        else:
            world.dispatcher.flush()

    def _move(self, window):
        if self.rng.random() < self.resigns:
            window.session.resign()
            return
        view, move = window.view, self.rng.choice(window.view.legal)
        self.sent.setdefault(window, []).append(
            (view.seat, Play(window.match, view.decision, move))
        )
        window.session.play(move)

    def _take_part_in_polls(self, window):
        view, table, luck = window.view, window.table, self.rng.random()
        if not (view and view.playing and table.phase == "playing") or luck > 0.5:
            return False
        if table.poll and view.seat in table.poll.awaited:
            request = Vote(table.poll.id, luck > 0.03)
        elif table.pause and not table.poll and luck < 0.03:
            request = AskTable(window.match, PLAY_ON)
        elif luck < self.asks:
            request = AskTable(window.match, self.rng.choice([PAUSE, PAUSE, ADJOURN]))
        else:
            return False
        window.session.request(request)
        return True

    def _let_time_pass(self):
        world = self.world
        world.dispatcher.flush()
        until = world.clock.now + self.rng.choice([0.05, 0.2, 0.5])
        stood_in, paused = self._stood_in(), self._paused()
        while world.clock.ring_next(until):
            before, stood_in = stood_in, self._stood_in()
            for live, number in stood_in - before:
                assert number in live.match.to_act and live not in paused, "a needless stand-in"
            # A stand-in's seat has no vote, so its coming may itself begin a pause.
            paused = self._paused()
        world.clock.now = until
        world.fill_disk(until < self.disk_full_until)
        for window in self.windows:
            window.stalled = until < self.stalled_until.get(window, 0)
            if window.session.online and until > self.pinged + 4:
                window.session.ping()
            elif window.connection and not window.session.online and until > self.pinged + 4:
                window.drop()
        if until > self.pinged + 4:
            self.pinged = until

    def _playing(self):
        return [table for table in self.world.server.tables.by_name.values() if table.live]

    def _paused(self):
        return {table.live for table in self._playing() if table.live.pause}

    def _stood_in(self):
        return {
            (table.live, number)
            for table in self._playing()
            for number, seat in enumerate(table.seating.seats)
            if seat.stand_in
        }

    # The faults

    def _fault(self):
        world, rng, window = self.world, self.rng, self.rng.choice(self.windows)
        (fault,) = rng.choices(list(FAULTS), list(FAULTS.values()))
        now, live = world.clock.now, window.connection and not self.is_done(window)
        match fault:
            case "dropped connection" if live:
                window.drop()
            case "silently dropped connection" if live:
                window.drop(noticed=False)
            case "repeated request" if live and window.up:
                window.up.insert(1, window.up[0])
            case "old move sent again" if live and window.session.online and window in self.sent:
                window.up.append(pack(rng.choice(self.sent[window])[1]))
            case "delayed link" if live:
                self.held_until[window] = now + rng.uniform(0, 3)
            case "stalled reader" if live:
                window.stalled, self.stalled_until[window] = True, now + rng.uniform(0, 2)
            case "server restart":
                self._restart_server()
            case "client restart" if live and self.start_anew(window):
                pass
            case "full disk":
                self.disk_full_until = now + rng.uniform(0, 3)
                world.fill_disk()
            case "long absence" if live:
                window.drop()
                self.held_until[window] = now + rng.uniform(5, 12)
            case _:
                return
        self.faults[fault] += 1

    def _restart_server(self):
        def state():
            return {
                table.live.terms.match: (
                    table.live.pause,
                    table.live.handovers,
                    [(seat.name, seat.resigned) for seat in table.seating.seats],
                )
                for table in self._playing()
            }

        world = self.world
        before, stored = state(), not (world.journal._writes or world.journal._moves)
        adjourned = any(table.adjourned for table in self._playing())
        world.restart(self.rng.uniform(0, 7 * 86400 if adjourned else 100), reconnect=False)
        self.disk_full_until = self.calm_until = 0
        assert not stored or state() == before, "a restart lost a pause or a handover"
        if not stored:
            self._paused_at = {}
        self.covered["restart during a pause"] += any(pause for pause, *_ in state().values())

    # What must hold

    def _check_pauses(self):
        before, self._paused_at = self._paused_at, {}
        for table in self._playing():
            if (live := table.live).pause is not None:
                match, now = live.terms.match, (live.pause, len(live.match.moves))
                self._paused_at[match] = now
                if match in before and before[match][0] == live.pause:
                    assert before[match] == now, "a move was made during a pause"
                else:
                    self.covered["adjournment" if table.adjourned else "pause"] += 1

    def check_what_was_seen(self, record):
        """Every view of the match is true, and shows only a hand that its window held by then."""
        transcript, shown = record.transcript, {}
        terms = transcript.terms
        for window in self.world.windows:
            results = [r for r in window.heard(Finished) if r.record.transcript.terms == terms]
            assert len(results) <= 1
            for result in results:
                assert result.record == record
                # Faults do call off deals. That doubt is raised last, when all else is found true.
                assert result.doubt is None or result.doubt.code == "called-off"
            views = [change.view for change in window.heard(Changed) if change.match == terms.match]
            assert len({view.seat for view in views} - {None}) <= 1, "it saw two hands"
            for view in views:
                shown.setdefault(view.seq, []).append((window.session.name, view))
        for match in replay(record):
            seq = len(match.moves)
            for name, view in shown.pop(seq, []):
                true = MatchView.of(match, terms.table, view.seats, view.seat)
                assert (view.public, view.private) == (true.public, true.private)
                assert view.seat is None or view.winners or _held(transcript, view.seat, seq, name)
        assert not shown, "a move was announced and then lost"
        return match


def _held(transcript, seat, seq, name):
    """A seat that changed hands after that move had both holders at it."""
    earlier = [handover for handover in transcript.handovers if handover.seq < seq]
    then = [h.name for h in transcript.handovers if (h.seat, h.seq) == (seat, seq)]
    return name in (holders(transcript.terms, earlier)[seat].name, *then)
