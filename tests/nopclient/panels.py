"""A panel with every kind of part, and an addon that opens it, to try the front ends on."""

from functools import partial

from nopclient.games.interface import Prompt
from nopclient.model import visit
from nopclient.model.addon import Addon, Offer
from nopclient.model.controls import Field
from nopclient.model.panel import (
    Button,
    Copyable,
    Grid,
    GridColumn,
    Heading,
    Panel,
    Row,
    TextField,
    Trend,
)
from nopcore.errors import NopError

NAMES = ("Anna", "[b]<i>Bruno</i>", "Massimiliano III")


class Sampler(Panel):
    def __init__(self, panels):
        self._panels, self.size, self.done = panels, "small", []

    def title(self):
        return "Sampler"

    def parts(self):
        yield Prompt(f"Done: {', '.join(self.done) or 'nothing'}. The size is {self.size}.")
        sizes = {"small": "Small", "large": "Large"}
        yield Field("size", "Size", "How large?", self.size, sizes, partial(setattr, self, "size"))
        yield Button("fail", "Fail", self._fail, "It never works.")
        yield TextField("word", "Type a word.", "Send", self.done.append)
        yield Heading("Players")
        columns = [GridColumn("#", numbers=True), GridColumn("Player"), GridColumn("Wins", True)]
        rows = [
            Row(name, (str(place), name, str(120 // place)), partial(self._confirm, name))
            for place, name in enumerate(NAMES, 1)
        ]
        yield Grid(columns, rows)
        yield Trend("Rating", [1500, 1460, 1580, 1620, 1590, 1710])
        yield Copyable("ABC-123")

    def _fail(self):
        raise NopError("That did not work.")

    def _confirm(self, name):
        self._panels.confirm("Sure?", f"Crown {name}?", "Crown", partial(self.done.append, name))


class SampleAddon(Addon):
    def __init__(self, state):
        self._panels, self.asking = state.panels, True

    def menu(self):
        yield Button("sampler", "Sampler", lambda: self._panels.open(Sampler(self._panels)))

    def offers(self):
        if self.asking:
            answer = partial(setattr, self, "asking", False)
            answers = [Button("yes", "Gladly", answer), Button("no", "Not now", answer)]
            yield Offer("tea", "Bruno offers you tea.", answers)


def use_sample_addon(monkeypatch):
    monkeypatch.setattr(visit, "ADDONS", [SampleAddon, visit.TournamentsAddon])
