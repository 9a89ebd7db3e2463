"""Practice matches played through the model alone."""

from random import Random

from nopclient.games.interface import Prompt
from nopclient.model.panel import Copyable, PanelStack
from nopclient.reviewing.background import BackgroundReviewer
from nopcore.bots import choose
from nopcore.bots.search import finish


class SteppedReviewer(BackgroundReviewer):
    """Its searches need no event loop, and wait until `run` is called."""

    def __init__(self, profile):
        super().__init__(profile)
        self.searches = {}

    def think(self, steps, then):
        self.searches[steps] = then
        return lambda: self.searches.pop(steps)

    def run(self):
        while self.searches:
            steps, then = self.searches.popitem()
            then(finish(steps))


def stack_with(layer, profile=None):
    panels = PanelStack(lambda: None)
    panels.reviewer = SteppedReviewer(profile)
    panels.open(layer)
    return panels


def await_turn(model):
    while model.bot_is_due or model.thinking:
        model.bot_moves()
        model.panels.reviewer.run()


def play(model, moves=10_000, level="normal"):
    """Until the match is over, or the player has made that many moves and may make the next."""
    await_turn(model)
    for _ in range(moves):
        if model.over:
            break
        view = model.view
        model.play(choose(level, view.game, view.sight, Random(view.seq)))
        await_turn(model)
    return model


def press(panels, button):
    """Gives what is in front afterwards."""
    control = next(one for one in panels.top.controls() if one.id == button)
    (getattr(control, "run", None) or control.open)()
    return panels.front


def text_of(panel):
    return " ".join(part.text for part in panel.shown() if isinstance(part, Prompt | Copyable))
