"""One match under faults, which its players pause and adjourn, and latecomers join."""

from nopclient.connection.events import Changed, Finished
from nopcore.games import GAMES
from nopcore.protocol.replies import Refused, TableInfo
from nopcore.protocol.requests import Join, Setup
from nopcore.protocol.table import TAKE_SEAT, AskTable
from tests.simulations.base import FaultSimulation


class MatchSimulation(FaultSimulation):
    def __init__(self, folder, seed):
        super().__init__(folder, seed)
        world, rng = self.world, self.rng
        game = rng.choice(list(GAMES))
        seats = rng.choice(GAMES[game].seat_range[:3])
        bots = rng.randrange(seats)
        options = {"pace": "0.1", "clock": rng.choice(["0", "0", "2"])}
        if "target" in [option.name for option in GAMES[game].options]:
            options["target"] = "3"
        self.resigns = rng.choice([0, 0, 0.02])
        self.windows = [world.window(f"P{number}") for number in range(seats - bots)]
        for window in self.windows:
            window.session.request(Join("T", setup=Setup(game, seats, bots, options)))
        self.windows += [world.window(f"Late{n}") for n in range(rng.choice([0, 0, 1, 2]))]

    def is_done(self, window):
        view = window.view
        return bool(view.winners and window.finished if view else window.news and window.finished)

    def is_over(self):
        table = self.world.table()
        if table is not None and table.live:
            return False
        # A latecomer may have come too late to see anything.
        waiting = [window for window in self.windows if not self.is_done(window)]
        return all(w.session.name.startswith("Late") and not w.heard(Changed) for w in waiting)

    def attend(self, window):
        view, table, luck = window.view, window.table, self.rng.random()
        if table is None and window.session.name.startswith("Late") and luck < 0.2:
            window.session.request(Join("T", watch=True))
        elif view and view.seat is None and not table.poll and luck < 0.1:
            seat = self.rng.randrange(len(view.seats))
            window.session.request(AskTable(window.match, TAKE_SEAT, seat))
        else:
            return False
        return True

    def start_anew(self, old):
        """A new client knows of no match, so it could not ask for the result of one that ended."""
        table = self.world.table()
        if not (old.view and table and table.live) or self.world.server.committer.trouble:
            return False
        old.drop(noticed=self.rng.random() < 0.5)
        self.sent.pop(old, None)
        new = self.windows[self.windows.index(old)] = self.world.window(old.session.name)
        new.session.request(Join("T", watch=old.view.seat is None))
        new.connect()
        while new.connection and new.view is None and (new.up or new.down):
            new.push() if new.up else new.pull()
            self.world.dispatcher.flush()
        if new.view is None:
            # The match ended, or paused, under the newcomer. The old window carries on.
            new.drop()
            self.windows[self.windows.index(new)] = old
        return True

    def check(self):
        result = self.windows[0].finished
        match = self.check_what_was_seen(result.record)
        handovers = result.record.transcript.handovers
        assert not (handovers and result.ratings)
        for window in self.world.windows:
            for table in window.heard(TableInfo):
                assert table.handovers == handovers[: len(table.handovers)], "a handover was lost"
        for window in self.windows:
            if window.heard(Finished):
                self._check_told_once(window, match)
        self.covered.update(match=1, handover=len(handovers))

    def _check_told_once(self, window, match):
        told = [event for change in window.heard(Changed) for event in change.events]
        # A snapshot of a long match has only its latest events.
        assert told == match.events or (len(told) >= 400 and told == match.events[-len(told) :])
        refused = {refusal.decision for refusal in window.heard(Refused)}
        for seat, play in self.sent.get(window, []):
            made = [move for mover, move in match.moves if mover == seat]
            assert (
                made[play.decision : play.decision + 1] == [play.move] or play.decision in refused
            )
