"""People who use the model alone, with no front end, on the real server logic."""

from contextvars import Context

from nopclient.address import Address
from nopclient.i18n import set_language
from nopclient.model.panel import Button, Row, TextField
from nopclient.model.state import VisitState
from nopclient.model.visit import Visit
from nopclient.storage.profile import Profile
from nopcore.protocol.requests import Browse


class Visitor:
    """One session, in a context and a language of its own. `told` is what it was told."""

    def __init__(self, room, name, language, **how):
        self._room, self._context, self.told = room, Context(), []
        self._context.run(set_language, language)
        self.window = room.world.arrive(name, **how)
        profile = Profile(room.world.path.parent / "homes" / name)
        self.state = VisitState(self.window.session, Address("attic"), self, False, profile)
        self.visit = Visit(self.state)

    @property
    def screen(self):
        return self.visit.screen

    def do(self, intent, *args):
        """Act or read in this session, and let all that follows happen."""
        answer = self._context.run(intent, *args)
        self._room.settle()
        return answer

    def send(self, command):
        self.do(self.state.send, command)

    def offers(self):
        return [offer.text for offer in self.do(self.state.more.offers)]

    def menu(self):
        return [button.id for button in self.do(self.state.more.menu)]

    def shown(self, kind):
        """The top panel's parts of one kind."""
        return [part for part in self.do(self.state.panels.top.shown) if isinstance(part, kind)]

    def control(self, key):
        """The top panel's control that has this id or this label."""
        controls = self.do(lambda: list(self.state.panels.top.controls()))
        (found,) = [one for one in controls if key in (one.id, getattr(one, "label", None))]
        return found

    def choose(self, *keys, typed=None):
        """Use controls in turn, from More if no panel is open. `typed` goes into a text field."""
        for key in keys:
            if self.state.panels.top is None:
                self.do(self.state.more.open)
            match self.control(key):
                case TextField(submit=submit):
                    self.do(submit, typed)
                case Button(run=run) | Row(open=run):
                    self.do(run)

    def catch_up(self):
        events, self.window.news[:] = list(self.window.news), []
        for event in events:
            self._context.run(self.visit.hear, event)
        return bool(events)

    def redraw(self):
        pass

    def tell(self, text):
        self.told.append(text)

    def announce(self, title, text):
        self.told.append(text)


class Room:
    """Visitors to one server."""

    def __init__(self, world):
        self.world, self._visitors = world, []

    def enter(self, name, language="en", **how):
        self._visitors.append(visitor := Visitor(self, name, language, **how))
        visitor.send(Browse())
        return visitor

    def settle(self, seconds=0):
        self.world.wait(seconds) if seconds else self.world.settle()
        while [visitor for visitor in self._visitors if visitor.catch_up()]:
            self.world.settle()
