"""All that two clients and their server say in one match, taken before it is encrypted."""

import tempfile
from math import inf
from pathlib import Path
from random import Random

from nopcore.protocol import requests as asks
from nopcore.protocol.chat import AskPeople, SayTo
from nopcore.protocol.players import AskDevices, AskProfile
from nopcore.protocol.table import AskTable, Vote
from tests.world import World


def answer_all(world):
    """Have the server send its answers, also to a request that had to wait its turn."""
    world.dispatcher.flush()
    while world.server.backlog and world.clock.ring_next(inf):
        world.dispatcher.flush()


class RecordedWorld(World):
    """It answers one request at a time, so that the same answers can be had again."""

    def __init__(self, folder):
        super().__init__(folder)
        self.said, secret = [], Random(1).randbytes(32)
        self.random_bytes = lambda count: secret[:count]

    def settle(self):
        while sender := next((window for window in self.windows if window.up), None):
            self._note("from", sender, sender.up[0])
            sender.push()
            answer_all(self)
            for window in self.windows:
                while window.down:
                    self._note("to", window, window.down[0])
                    window.pull()

    def _note(self, way, window, data):
        self.said.append({way: window.key.removeprefix("key of "), "hex": data.hex()})


def record_exchange(game):
    with tempfile.TemporaryDirectory() as folder:
        world = RecordedWorld(Path(folder))
        anna, bo = world.arrive("Anna"), world.arrive("Bo")
        for request in asks.Browse(), asks.Say("ciao"), SayTo("Bo", "ready?"), AskPeople():
            assert anna.ask(request) is None
        setup = asks.Setup(game, 2, options={"target": "3"} if game == "nop" else {})
        for window in anna, bo:
            assert window.ask(asks.Join("T", setup=setup)) is None
        for question in "pause", "play-on":
            assert anna.ask(AskTable(1, question)) is None
            assert bo.ask(Vote(bo.table.poll.id, True)) is None
        world.play([anna, bo])
        looks = asks.AskHistory(), asks.AskRatings(game), AskProfile(game, "Anna"), AskDevices()
        for request in looks:
            assert anna.ask(request) is None
        world.journal.close()
    return world.said
