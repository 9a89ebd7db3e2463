"""One match under many seeded faults, and the check that none of them did harm.

`scripts/faults` runs this for as many faults as asked.
"""

import logging
import sys
import tempfile
from collections import Counter
from pathlib import Path

from nopclient.connection.events import Changed, Finished
from nopclient.connection.view import MatchView
from nopcore.games import GAMES
from nopcore.protocol.codec import pack
from nopcore.protocol.replies import Refused
from nopcore.protocol.requests import Join, Play, Setup
from nopcore.record import replay
from tests.world import World

MOST_STEPS = 20_000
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


class FaultSimulation:
    def __init__(self, folder, seed):
        self.world = world = World(folder, seed, grace_seconds=6)
        self.rng = rng = world.rng
        self.faults, self.rate = Counter(), rng.choice([0.02, 0.05, 0.1])
        game = rng.choice(list(GAMES))
        seats = rng.choice(GAMES[game].seat_range[:3])
        bots = rng.randrange(seats)
        options = {"pace": "0.1", "clock": rng.choice(["0", "0", "2"])}
        if "target" in [option.name for option in GAMES[game].options]:
            options["target"] = "3"
        self.entrance = Join("T", setup=Setup(game, seats, bots, options))
        self.windows = [world.window(f"P{number}") for number in range(seats - bots)]
        for window in self.windows:
            window.session.request(self.entrance)
        self.held_until, self.stalled_until, self.disk_full_until = {}, {}, 0
        self.sent = {}
        self.pinged = 0

    def run(self):
        for _ in range(MOST_STEPS):
            if all(window.finished for window in self.windows):
                self.world.dispatcher.flush()
                self._check()
                self.world.journal.close()
                return self.faults
            if self.rng.random() < self.rate:
                self._fault()
            else:
                self._step()
        raise AssertionError("the match never ended")

    def _step(self):
        world, window = self.world, self.rng.choice(self.windows)
        assert window.failure is None
        held = self.held_until.get(window, 0) > world.clock.now
        if held or window.finished or self.rng.random() < 0.1:
            self._let_time_pass()
        elif window.connection is None:
            window.connect()
        elif window.up:
            # Flushing is left for later, so that a restart can come between a move and its commit.
            window.push()
        elif window.down:
            window.pull()
        elif window.view and window.view.legal:
            move = self.rng.choice(window.view.legal)
            self.sent.setdefault(window, []).append(Play(window.match, window.view.decision, move))
            window.session.play(move)
        else:
            world.dispatcher.flush()

    def _let_time_pass(self):
        world = self.world
        world.dispatcher.flush()
        until = world.clock.now + self.rng.choice([0.05, 0.2, 0.5])
        stood_in = self._stood_in()
        while world.clock.ring_next(until):
            before, stood_in = stood_in, self._stood_in()
            for number in stood_in - before:
                assert number in world.table().live.match.to_act, "a needless stand-in"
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

    def _stood_in(self):
        seats = table.seating.seats if (table := self.world.table()) else ()
        return {number for number, seat in enumerate(seats) if seat.stand_in}

    def _fault(self):
        world, rng, window = self.world, self.rng, self.rng.choice(self.windows)
        (fault,) = rng.choices(list(FAULTS), list(FAULTS.values()))
        now, live = world.clock.now, window.connection and not window.finished
        match fault:
            case "dropped connection" if live:
                window.drop()
            case "silently dropped connection" if live:
                window.drop(noticed=False)
            case "repeated request" if live and window.up:
                window.up.insert(1, window.up[0])
            case "old move sent again" if live and window.session.online and window in self.sent:
                window.up.append(pack(rng.choice(self.sent[window])))
            case "delayed link" if live:
                self.held_until[window] = now + rng.uniform(0, 3)
            case "stalled reader" if live:
                window.stalled, self.stalled_until[window] = True, now + rng.uniform(0, 2)
            case "server restart":
                world.restart(rng.uniform(0, 100), reconnect=False)
                self.disk_full_until = 0
            case "client restart" if live and self._match_will_wait_for(window):
                self._start_anew(window)
            case "full disk":
                self.disk_full_until = now + rng.uniform(0, 3)
                world.fill_disk()
            case "long absence" if live:
                window.drop()
                self.held_until[window] = now + rng.uniform(5, 12)
            case _:
                return
        self.faults[fault] += 1

    def _match_will_wait_for(self, window):
        """A new client knows of no match, so it could not ask for the result of one that ended."""
        table = self.world.table()
        return window.view and table and table.live and not self.world.server.committer.trouble

    def _start_anew(self, old):
        old.drop(noticed=self.rng.random() < 0.5)
        self.sent.pop(old, None)
        new = self.windows[self.windows.index(old)] = self.world.window(old.session.name)
        new.session.request(Join("T"))
        new.connect()
        while new.connection and new.view is None and (new.up or new.down):
            new.push() if new.up else new.pull()
            self.world.dispatcher.flush()
        if new.view is None:
            # The match ended, or paused, under the newcomer. The old window carries on.
            new.drop()
            self.windows[self.windows.index(new)] = old

    def _check(self):
        results = [window.finished for window in self.windows]
        # Faults do call off deals. That doubt is raised last, when all else has been found true.
        assert not [r.doubt for r in results if r.doubt and r.doubt.code != "called-off"]
        assert all(result.record == results[0].record for result in results)
        record = results[0].record
        shown = {}
        for window in self.world.windows:
            assert len(window.heard(Finished)) <= 1
            for change in window.heard(Changed):
                shown.setdefault(change.view.seq, []).append(change.view)
        for match in replay(record):
            for view in shown.pop(len(match.moves), []):
                true = MatchView.of(match, "T", view.seats, view.seat)
                assert (view.public, view.private) == (true.public, true.private)
        assert not shown, "a move was announced and then lost"
        for window in self.windows:
            self._check_told_once(window, match)

    def _check_told_once(self, window, match):
        told = [event for change in window.heard(Changed) for event in change.events]
        assert told == match.events
        made = [move for seat, move in match.moves if seat == window.view.seat]
        refused = {refusal.decision for refusal in window.heard(Refused)}
        for play in self.sent.get(window, []):
            assert (
                made[play.decision : play.decision + 1] == [play.move] or play.decision in refused
            )


def main(wanted):
    logging.disable()
    faults, seed = Counter(), 1_000_000
    while faults.total() < wanted:
        with tempfile.TemporaryDirectory() as folder:
            try:
                faults += FaultSimulation(Path(folder), seed).run()
            except AssertionError as error:
                error.add_note(f"seed {seed}")
                raise
        seed += 1
    print(f"{faults.total():,} faults in {seed - 1_000_000:,} matches did no harm:")
    for fault, number in faults.most_common():
        print(f"{number:>9,}  {fault}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
